"""Each phone's language: its browser's, unless it has chosen another."""

import re
from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from wsgiref.types import StartResponse, WSGIEnvironment

from babel import Locale
from flask import Blueprint, Flask, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Request

from companion import translations
from companion.core.language import ENGLISH, Language, speaking
from companion.core.words import sentence_case
from companion.tables import keys
from companion.web.context import PLAY
from companion.web.http.errors import FOR_PROGRAMS

routes = Blueprint("languages", __name__)

_COOKIE = "language"
_A_TABLE = re.compile(rf"/{PLAY}/{keys.KEY.pattern}")


def _tags() -> tuple[str, ...]:
    return ENGLISH.tag, *translations.files()


def offered() -> dict[str, str]:
    """Each language's tag, and its name for itself."""
    return {tag: _own_name(tag) for tag in _tags()}


@cache
def _own_name(tag: str) -> str:
    return sentence_case(Locale.parse(tag, sep="-").display_name or tag)


@cache
def language(tag: str) -> Language:
    """Read when the first phone asks for it, which holds the others up once, for some 60 ms.

    Not in a thread: Babel imports modules as it reads, and two threads that meet at gevent's import lock can hang.
    """
    if tag == ENGLISH.tag:
        return ENGLISH
    return translations.language_of(translations.read(translations.files()[tag]))


def _tag_for(asking: Request) -> str:
    if asking.path.startswith(FOR_PROGRAMS):
        return ENGLISH.tag
    # Werkzeug's `best_match` would give "de-AT, en" English, since only that matches exactly.
    for wish in (asking.cookies.get(_COOKIE, ""), *(tag for tag, quality in asking.accept_languages if quality)):
        if near := [tag for tag in _tags() if tag.partition("-")[0] == wish.lower().partition("-")[0]]:
            return next((tag for tag in near if tag.lower() == wish.lower()), near[0])
    return ENGLISH.tag


@routes.post("/language")
def choose() -> ResponseReturnValue:
    tag, then = request.form.get("language", ""), request.form.get("then", "")
    if tag not in _tags():
        abort(400)
    response = redirect(then if _A_TABLE.fullmatch(then) else url_for("home.home"), 303)
    response.set_cookie(_COOKIE, tag, timedelta(days=400), secure=request.is_secure, httponly=True, samesite="Lax")
    return response


def install(app: Flask) -> None:
    """A body that is streamed is drawn after this has returned, so it has to keep its language itself."""
    answer = app.wsgi_app

    def in_its_language(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        with speaking(language(_tag_for(Request(environ, populate_request=False, shallow=True)))):
            return answer(environ, start)

    app.wsgi_app = in_its_language  # type: ignore[method-assign, assignment]
    app.register_blueprint(routes)

"""The invitation code, without which strangers can start nothing on a server that has one."""

import hmac
import re
from urllib.parse import unquote_plus

from flask import Blueprint, abort, current_app, make_response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.core.messages import Message, in_english
from companion.core.names import name_key
from companion.web.context import services
from companion.web.http import guards, rates
from companion.web.http.errors import speaks_json

routes = Blueprint("invitation", __name__)

_FIELD = "invitation"
_NEEDED = Message("This server needs its invitation code. Send it as Authorization: Bearer CODE.")
_WRONG = Message("That is not this server's code.")
_TOO_MANY = Message("Too many wrong invitation codes have been tried from this network. Try again later.")
_LINK = re.compile(r"/invite\?code=([^&#\s]+)")
_DASHES = re.compile("[-\u2010-\u2015]")


def _code() -> str:
    return services().settings.invite_code or ""


def _mark(code: str) -> str:
    """Stands for a code in the cookie, which its phone can read. Marks have one length, so comparing tells nothing."""
    secret = current_app.config["SECRET_KEY"].encode()
    return hmac.new(secret, f"invitation {code}".encode(errors="replace"), "sha256").hexdigest()


def _as_heard(code: str) -> str:
    """Whoever is told a code across a table cannot hear its capitals, its dashes or how its accents are encoded."""
    return name_key(_DASHES.sub(" ", code)) or code


def _guess(given: str, wanted: str) -> bool | None:
    """Whether it is right, or None past the limit on wrong ones."""
    return rates.guess_invitation(lambda: hmac.compare_digest(_mark(given), _mark(wanted)))


def code_in_link(text: str) -> str:
    """An app on the iOS home screen has cookies of its own and opens no links, so they are pasted into it."""
    return unquote_plus(link[1]) if (link := _LINK.search(text)) else ""


def _require_bearer() -> None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    # WSGI reads a header's bytes as Latin-1.
    token = token.encode("latin-1", "replace").decode(errors="replace").strip() if scheme.lower() == "bearer" else ""
    right = bool(token) and _guess(token, _code())
    if right is None:
        abort(429, _TOO_MANY)
    if not right:
        abort(make_response({"error": in_english(_NEEDED), "code": "invite-needed"}, 403))


def _require_typed(typed: str, to: str) -> None:
    """Admits the phone for good, or else asks with a form that is posted to `to`, with all that was posted here."""
    typed = code_in_link(typed) or typed.strip()
    right = bool(typed) and _guess(_as_heard(typed), _as_heard(_code()))
    if right:
        session["invited"], session.permanent = _mark(_code()), True
        return
    problem, status = (_TOO_MANY, 429) if right is None else (_WRONG if typed else None, 403)
    file = guards.takes_a_file()
    kept = [] if file else [one for one in request.form.items(multi=True) if one[0] != _FIELD]
    page = render_template("invitation.html", to=to, kept=kept, typed=typed, problem=problem, file=file)
    abort(make_response(page, status))


def _is_admitted() -> bool:
    return not _code() or hmac.compare_digest(session.get("invited", ""), _mark(_code()))


def require() -> None:
    """Ends the request unless its phone or program has given the code. A form then goes on once the code is in."""
    if _is_admitted():
        return
    if speaks_json():
        _require_bearer()
    elif request.method != "POST":
        _require_typed("", url_for("invitation.enter", then=request.full_path.rstrip("?")))
    elif guards.takes_a_file():
        _require_typed("", url_for("invitation.enter"))
    else:
        _require_typed(request.form.get(_FIELD, ""), request.path)


@routes.route("/invite", methods=["GET", "POST"])
def enter() -> ResponseReturnValue:
    """The form's address, and with `?code=` the link. It leads on at once, so the code leaves the address bar."""
    typed, then = request.form.get(_FIELD) or request.args.get("code", ""), request.args.get("then", "")
    # Only the setup page sends a phone here and wants it back.
    then = then if then.startswith("/new/") and then.isprintable() else url_for("home.home")
    if not _is_admitted():
        _require_typed(typed, url_for("invitation.enter", then=then))
    return redirect(then, 303)

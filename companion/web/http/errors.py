"""Every failure as a sentence, in the form that its request expects."""

from contextlib import suppress

from flask import Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.core.messages import Message, Text, joined
from companion.core.refusal import Refusal
from companion.groups import access
from companion.groups.access import Deleted
from companion.groups.service import NoSuchGroup
from companion.tables import keys
from companion.tables.errors import NoSuchTable, StoreError, Unplayable
from companion.web.context import PLAY, tables_of

FOR_PROGRAMS = ("/api/", "/health")
_SENTENCES = {
    400: Message("That request could not be read."),
    404: Message("There is no such page."),
    405: Message("That cannot be done at this address."),
    413: Message("That is too large to be accepted."),
}
_CODES = {
    403: "other-site",
    404: "not-found",
    405: "wrong-method",
    413: "too-large",
    429: "too-many-requests",
    503: "too-many-streams",
}


def try_again(error: StoreError) -> Text:
    return joined("sentences", error.message, Message("Try again in a moment."))


def speaks_json() -> bool:
    return request.path.startswith(FOR_PROGRAMS) or request.path.endswith(("/taps", "/events", "/held"))


def _reply(status: int, code: str, message: Text, deleted: Deleted | None = None) -> ResponseReturnValue:
    headers = {"Retry-After": "2"} if status == 503 else {}
    if speaks_json():
        return {"error": str(message), "code": code}, status, headers
    template = "sheets/error.html" if "/sheet/" in request.path else "error.html"
    return render_template(template, message=message, status=status, deleted=deleted), status, headers


def _unexpected(error: Exception) -> ResponseReturnValue:
    # The route's pattern, not its path, which holds the table's key.
    current_app.logger.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return _reply(
        500, "server-error", Message("Something went wrong on the server. Everything that was saved before is safe.")
    )


def _http(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    return _reply(status, _CODES.get(status, "bad-request"), _SENTENCES.get(status) or error.description or "")


def _unplayable(error: Unplayable) -> ResponseReturnValue:
    if request.endpoint not in ("pages.play", "pages.screen"):
        return _reply(422, error.code, error.message)
    plays = (request.view_args or {}).get("access", PLAY) == PLAY
    return render_template("unplayable.html", table=error.table, message=error.message, plays=plays)


def _gone(message: Text, code: str) -> ResponseReturnValue:
    """A page that is opened by the playing link of something deleted offers to bring it back."""
    deleted, key = None, (request.view_args or {}).get("key", "")
    if request.method == "GET" and keys.KEY.fullmatch(key):
        with suppress(StoreError):
            deleted = next(iter(access.deleted(tables_of(), key=key)), None)
    why = (
        Message("It has been deleted.")
        if deleted
        else Message("It may have been deleted, or the link replaced or cut short.")
    )
    return _reply(404, code, joined("sentences", message, why), deleted)


def install(app: Flask) -> None:
    app.register_error_handler(
        NoSuchTable, lambda _: _gone(Message("There is no table at this link."), "no-such-table")
    )
    app.register_error_handler(
        NoSuchGroup, lambda _: _gone(Message("There is no group at this link."), "no-such-group")
    )
    app.register_error_handler(Unplayable, _unplayable)
    app.register_error_handler(Refusal, lambda refusal: _reply(422, refusal.code, refusal.message))
    app.register_error_handler(StoreError, lambda error: _reply(503, "database-unavailable", try_again(error)))
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(Exception, _unexpected)

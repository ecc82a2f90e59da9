"""The invitation code, without which strangers can start nothing on a server that has one."""

import hmac

from flask import Blueprint, abort, current_app, make_response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.core.messages import Message, in_english
from companion.web.context import services
from companion.web.http import guards, rates
from companion.web.http.errors import speaks_json

routes = Blueprint("invitation", __name__)

_FIELD = "invitation"
_NEEDED = Message("This server needs its invitation code. Send it as Authorization: Bearer CODE.")


def _mark(code: str) -> str:
    """Stands for a code in the cookie, which its phone can read. Marks have one length, so comparing tells nothing."""
    secret = current_app.config["SECRET_KEY"].encode()
    return hmac.new(secret, f"invitation {code.strip()}".encode(errors="replace"), "sha256").hexdigest()


def _is_right(mark: str) -> bool:
    return hmac.compare_digest(mark, _mark(services().settings.invite_code or ""))


def _admits(typed: str) -> bool:
    if right := bool(typed) and rates.guess_invitation(lambda: _is_right(_mark(typed))):
        session["invited"], session.permanent = _mark(typed), True
    return right


def _bearer() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    # WSGI reads a header's bytes as Latin-1.
    return token.encode("latin-1", "replace").decode(errors="replace") if scheme.lower() == "bearer" else ""


def _page(to: str, wrong: bool) -> str:
    """Its form is posted to `to`, with all that was posted to get here."""
    kept = [] if guards.takes_a_file() else [one for one in request.form.items(multi=True) if one[0] != _FIELD]
    return render_template("invitation.html", to=to, kept=kept, wrong=wrong)


def require() -> None:
    """Ends the request unless its phone or program has given the code. A form then goes on once the code is in."""
    if not services().settings.invite_code or _is_right(session.get("invited", "")):
        return
    if speaks_json():
        if not _admits(_bearer()):
            abort(make_response({"error": in_english(_NEEDED), "code": "invite-needed"}, 403))
    elif request.method != "POST" or guards.takes_a_file():
        then = request.full_path.rstrip("?") if request.method != "POST" else None
        abort(make_response(_page(url_for("invitation.enter", then=then), wrong=False), 403))
    elif not _admits(typed := request.form.get(_FIELD, "")):
        abort(make_response(_page(request.path, wrong=bool(typed)), 403))


@routes.route("/invite", methods=["GET", "POST"])
def enter() -> ResponseReturnValue:
    """The form's address, and with `?code=` the link. It leads on at once, so the code leaves the address bar."""
    typed, then = request.form.get(_FIELD) or request.args.get("code", ""), request.args.get("then", "")
    # Only the setup page sends a phone here and wants it back.
    then = then if then.startswith("/new/") and then.isprintable() else url_for("home.home")
    if not typed or (services().settings.invite_code and not _admits(typed)):
        return _page(url_for("invitation.enter", then=then), wrong=bool(typed)), 403
    return redirect(then, 303)

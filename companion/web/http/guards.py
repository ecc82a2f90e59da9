"""Headers, the refusal of other sites' posts, and the limit on a body's size."""

from flask import Flask, Response, abort, request

from companion.core.messages import Message
from companion.web.context import services
from companion.web.http.errors import speaks_json

MAX_REQUEST_BYTES = 64_000
# A form's fields have limits in characters, the largest being a setup's. One character can take 12 bytes to send.
MAX_FORM_BYTES = 1_000_000
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
# These call `limit_body` themselves, once they know that the sender may send so much.
_TAKING_A_FILE = ("home.import_record", "groups.files.upload", "api.create_table", "api.add_plays")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    # "no-referrer" would also turn the Origin of our own posts into "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}


def _refuse_other_sites() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    # Browsers send Origin with every post. Sec-Fetch-Site is missing on plain http, and programs send neither.
    origin, public = request.headers.get("Origin"), services().settings.public_url
    foreign = origin is not None and origin != public and origin.partition("://")[2] != request.host
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        abort(403, Message("This came from another site, so it was not carried out."))


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def allow_drawn_images(response: Response) -> Response:
    """For a page that shows and saves what it has drawn on a canvas."""
    policy = _HEADERS["Content-Security-Policy"]
    response.headers["Content-Security-Policy"] = f"{policy}; img-src 'self' blob:; connect-src 'self' blob:"
    return response


def limit_body(most: int) -> None:
    if request.content_length is not None:
        request.max_content_length = most
    elif request.method == "POST":
        # Werkzeug cuts a chunked body off at the limit, without a word. One more byte tells.
        request.max_content_length = most + 1
        if len(request.get_data()) > most:
            abort(413)


def takes_a_file() -> bool:
    return request.endpoint in _TAKING_A_FILE


def _limit_other_bodies() -> None:
    if not takes_a_file():
        limit_body(MAX_FORM_BYTES if request.mimetype in _FORMS and not speaks_json() else MAX_REQUEST_BYTES)


def install(app: Flask) -> None:
    app.config["MAX_FORM_MEMORY_SIZE"] = MAX_FORM_BYTES
    app.before_request(_refuse_other_sites)
    app.before_request(_limit_other_bodies)
    app.after_request(_add_headers)

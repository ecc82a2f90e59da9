"""Headers, the refusal of other sites' posts, and rate limits."""

from flask import Flask, Response, abort, request
from limits import parse_many

from companion.core.documents import MAX_BYTES
from companion.web.context import services

MAX_REQUEST_BYTES = 64_000

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    # "no-referrer" would also turn the Origin of our own posts into "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def _refuse_other_sites() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    # Browsers send Origin with every post. Sec-Fetch-Site is missing on plain http, and programs send neither.
    origin, public = request.headers.get("Origin"), services().settings.public_url
    foreign = origin is not None and origin != public and origin.partition("://")[2] != request.host
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        abort(403, "This came from another site, so it was not carried out.")


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def install(app: Flask) -> None:
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)


def allow_a_record() -> None:
    request.max_content_length = MAX_BYTES


def count_new_table() -> None:
    limiter, rates = services().limiter, parse_many(services().settings.new_tables)
    if not all(limiter.hit(rate, "new-table", str(request.remote_addr)) for rate in rates):
        abort(429, "Too many tables have been started from this network. Try again in an hour.")


def check_code_guesses() -> None:
    limiter, rates = services().limiter, parse_many(services().settings.wrong_codes)
    if not all(limiter.test(rate, "wrong-code", str(request.remote_addr)) for rate in rates):
        abort(429, "Too many wrong codes have come from this network. Try later, or ask for the table's link.")


def count_wrong_code() -> None:
    for rate in parse_many(services().settings.wrong_codes):
        services().limiter.hit(rate, "wrong-code", str(request.remote_addr))

"""Server-sent events. The first holds the whole live part, so a phone never needs a replay; the rest, what differs."""

import zlib
from collections.abc import Iterator

from flask import Blueprint, Response, abort, current_app, request
from pydantic_core import to_json

from companion.core.language import speaking, spoken
from companion.core.messages import Message
from companion.tables.following import Follower, Silence, follow, has_room
from companion.tables.table import Table
from companion.web import assets
from companion.web.context import PLAY, PLAY_OR_WATCH, phone, phone_tag, services, table_for
from companion.web.phone.view import view_of
from companion.web.screen.live import Live, draw_live

routes = Blueprint("streams", __name__)

HEARTBEAT_SECONDS = 4
# Added to the window's bits, this makes zlib write gzip.
_GZIP = 16
_SILENCES = {
    Silence.UNCHANGED: b"event: beat\ndata:well\n\n",
    Silence.DATABASE_DOWN: b"event: beat\ndata:ailing\n\n",
    Silence.DELETED: b"event: gone\ndata:gone\n\n",
}


def _change(**parts: object) -> bytes:
    return b"event: change\ndata:%b\n\n" % to_json(parts)


def _gzipped(events: Iterator[bytes]) -> Iterator[bytes]:
    """Every open stream keeps a packer, so it is a small one: 24 kB of buffers, where zlib's default has 256."""
    packer = zlib.compressobj(2, wbits=_GZIP + 12, memLevel=4)
    for event in events:
        yield packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()


@routes.get(f"{PLAY_OR_WATCH}/events")
def events(access: str, key: str) -> Response:
    table, tables, settings = table_for(access, key), services().tables, services().settings
    me = phone()
    follower: Follower = "watcher" if access != PLAY else "guest" if table.seat_of(me) is None else "player"
    if not has_room(tables, table, follower, settings.most_streams, settings.most_streams_a_table):
        abort(503, Message("Too many screens are connected. Close one, or try again in a moment."))
    acting, shared = request.args.get("as", type=int), "screen" in request.args
    templates, tag, on_the_page = current_app.jinja_env, phone_tag(), request.args.get("shown")
    last: Live | None = None

    @speaking(spoken())
    def event(now: Table | Silence) -> bytes:
        nonlocal last
        if isinstance(now, Silence):
            return _SILENCES[now]
        live = draw_live(templates, view_of(now, access, me, acting, shared), last)
        before, last = last, live._replace(regions={})  # a thousand streams must not keep their HTML
        if before:
            return _change(facts=live.facts, regions=live.regions)
        regions = {} if on_the_page == live.digest else live.regions
        return _change(facts=live.facts | {"phone": tag}, regions=regions, build=assets.page_build())

    news = follow(tables, table.id, table.key, follower, HEARTBEAT_SECONDS, settings.computer_pause)
    body: Iterator[bytes] = map(event, news)
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
    if request.accept_encodings["gzip"]:
        body, headers["Content-Encoding"] = _gzipped(body), "gzip"
    response = Response(body, mimetype="text/event-stream", headers=headers)
    response.call_on_close(news.close)
    return response

"""Server-sent events. Each carries the whole live part of the page, so a phone never needs a replay."""

import zlib
from collections.abc import Iterator

from flask import Blueprint, Response, abort, current_app, request

from companion.tables.following import Follower, Silence, follow, has_room
from companion.tables.table import Table
from companion.web.addresses import addresses
from companion.web.context import PLAY, PLAY_OR_WATCH, phone, services, table_for
from companion.web.live import render_live, view_of

routes = Blueprint("streams", __name__)

HEARTBEAT_SECONDS = 4
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


def _event(name: str, data: str) -> bytes:
    lines = data.replace("\r", "\n").replace("\n", "\ndata:")
    return f"event: {name}\ndata:{lines}\n\n".encode()


_SILENCES = {
    Silence.UNCHANGED: _event("beat", "well"),
    Silence.DATABASE_DOWN: _event("beat", "ailing"),
    Silence.DELETED: _event("gone", "gone"),
}


def _gzipped(events: Iterator[bytes]) -> Iterator[bytes]:
    """Each event is packed alone: a compressor kept for every open stream would cost 256 kB."""
    header, checksum, size = _GZIP_HEADER, 0, 0
    for event in events:
        packer = zlib.compressobj(2, wbits=-13, memLevel=5)
        packed = header + packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH)
        header, checksum, size = b"", zlib.crc32(event, checksum), size + len(event)
        del packer, event
        yield packed
    yield header + b"\x03\x00" + checksum.to_bytes(4, "little") + (size % 2**32).to_bytes(4, "little")


@routes.get(f"{PLAY_OR_WATCH}/events")
def events(access: str, key: str) -> Response:
    table, tables, settings = table_for(access, key), services().tables, services().settings
    templates, me, at = current_app.jinja_env, phone(), addresses(table, access)
    follower: Follower = "watcher" if access != PLAY else "guest" if table.seat_of(me) is None else "player"
    if not has_room(tables, table, follower, settings.most_streams, settings.most_streams_a_table):
        abort(503, "Too many screens are connected. Close one, or try again in a moment.")
    acting, shared = request.args.get("as", type=int), "screen" in request.args

    def event(news: Table | Silence) -> bytes:
        if isinstance(news, Silence):
            return _SILENCES[news]
        return _event("state", render_live(templates, view_of(news, at, me, acting, shared)))

    news = follow(tables, table.id, table.key, follower, HEARTBEAT_SECONDS)
    body: Iterator[bytes] = map(event, news)
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
    if request.accept_encodings["gzip"]:
        body, headers["Content-Encoding"] = _gzipped(body), "gzip"
    response = Response(body, mimetype="text/event-stream", headers=headers)
    response.call_on_close(news.close)
    return response

"""Server-sent events. Each carries the whole live part of the page, so a phone never needs a replay."""

import zlib
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, abort, current_app, request

from companion.store.errors import StoreError
from companion.tables.service import NoSuchTable, Tables
from companion.tables.table import Table
from companion.web.context import EITHER_DOOR, PLAY, phone, services, table_behind
from companion.web.live import render_live, view_of

routes = Blueprint("streams", __name__)

HEARTBEAT_SECONDS = 4
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


def _event(name: str, data: str) -> bytes:
    lines = data.replace("\r", "\n").replace("\n", "\ndata:")
    return f"event: {name}\ndata:{lines}\n\n".encode()


def _events(tables: Tables, table_id: str, key: str, kind: str, render: Callable[[Table], str]) -> Iterator[bytes]:
    subscription, sent = tables.hub.subscribe(table_id, kind), None
    try:
        while not tables.hub.closed:
            subscription.changed.clear()
            stale, subscription.stale = subscription.stale, False
            try:
                table = tables.open(key, trust_cache=not stale)
            except NoSuchTable:
                yield _event("gone", "gone")
                return
            except StoreError:
                subscription.stale = True
                yield _event("beat", "ailing")
            else:
                event = _event("beat", "well") if table.head == sent else _event("state", render(table))
                sent = table.head
                del table  # a waiting stream must not keep an old version alive
                yield event
            subscription.changed.wait(HEARTBEAT_SECONDS)
    finally:
        tables.hub.unsubscribe(subscription)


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


@routes.get(f"{EITHER_DOOR}/events")
def events(door: str, key: str) -> Response:
    table, tables, settings = table_behind(door, key), services().tables, services().settings
    templates, me, hub = current_app.jinja_env, phone(), tables.hub
    kind = "watcher" if door != PLAY else "guest" if table.seat_of(me) is None else "player"
    # Those who only look on can never take more than half of a worker's streams from those who play.
    crowded = kind != "player" and hub.counts.total() - hub.counts["player"] >= settings.most_streams / 2
    if (
        crowded
        or hub.counts.total() >= settings.most_streams
        or hub.listeners(table.id, kind) >= settings.most_streams_a_table
    ):
        abort(503, "Too many screens are connected. Close one, or try again in a moment.")
    acting, shared = request.args.get("as", type=int), "screen" in request.args
    body = _events(
        tables, table.id, table.key, kind, lambda now: render_live(templates, view_of(now, door, me, acting, shared))
    )
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
    if request.accept_encodings["gzip"]:
        body, headers["Content-Encoding"] = _gzipped(body), "gzip"
    return Response(body, mimetype="text/event-stream", headers=headers)

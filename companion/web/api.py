"""The JSON API."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.core.documents import MAX_BYTES, read_json
from companion.core.history import Change
from companion.core.record import check_envelope, explain
from companion.core.refusal import Json, Refusal
from companion.core.scores import summary
from companion.tables import keys
from companion.tables.errors import Unplayable
from companion.tables.exports import record_json
from companion.web import guards
from companion.web.addresses import play_url
from companion.web.context import tables_of
from companion.web.invites import origins

routes = Blueprint("api", __name__)


@routes.get("/health")
def health() -> Json:
    tables_of().check_health()
    return {"status": "ok"}


@routes.post("/api/tables")
@guards.takes_a_record
def create_table() -> ResponseReturnValue:
    guards.limit_body(MAX_BYTES)
    guards.count_new_table()
    try:
        table = tables_of().import_file(request.get_data())
    except Refusal as refusal:
        return {"error": explain(refusal), "code": refusal.code, "entry": refusal.entry}, 422
    return {"key": table.key, "url": origins()[0] + play_url(table.key)}, 201


@routes.get("/api/tables/<key>")
def table_summary(key: str) -> Json:
    try:
        return summary(tables_of().open(key).replay)
    except Unplayable as why:
        players = [{"name": player.name} for player in why.table.replay.setup.players]
        return {"game": why.table.game.id, "players": players, "unplayable": {"message": why.message, "code": why.code}}


@routes.get("/api/tables/<key>/record")
def table_record(key: str) -> Response:
    return Response(record_json(tables_of().open_as_stored(key)), mimetype="application/json")


@routes.post("/api/tables/<key>/entries")
def add_entry(key: str) -> ResponseReturnValue:
    tables_of().open(key, trust_cache=True)  # an unknown table is a 404 whatever the body holds
    sent = {"id": keys.new_id(), **check_envelope(read_json(request.get_data()))}
    change = Change(op="add", id=sent["id"], entries=[sent], before=request.args.get("before"))
    table, is_new = tables_of().change(key, change, anyway=True)
    return summary(table.replay), 201 if is_new else 200

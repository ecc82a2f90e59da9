"""The JSON API."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.core.changes import Change
from companion.core.documents import MAX_BYTES, read_json
from companion.core.messages import in_english
from companion.core.record import check_envelope, explain
from companion.core.refusal import Json, Refusal
from companion.core.scores import summary
from companion.core.validation import Model
from companion.groups import importing
from companion.groups.statistics import Career, by_person
from companion.tables import keys
from companion.tables.computers import catch_up
from companion.tables.errors import Unplayable
from companion.tables.exports import record_json
from companion.tables.table import Table
from companion.tables.threads import in_thread
from companion.web.context import groups_of, play_url, services, tables_of
from companion.web.groups.files import read_upload
from companion.web.groups.visit import group_url
from companion.web.http import guards, invitation, rates
from companion.web.http.transfer import body_as
from companion.web.pages.invites import origins

routes = Blueprint("api", __name__)


def _refused_file(refusal: Refusal) -> ResponseReturnValue:
    return {"error": in_english(explain(refusal)), "code": refusal.code, "entry": refusal.entry}, 422


def _moved_on(table: Table) -> Table:
    return catch_up(tables_of(), table, services().settings.computer_pause)


@routes.get("/health")
def health() -> Json:
    tables_of().check_health()
    return {"status": "ok"}


@routes.post("/api/tables")
def create_table() -> ResponseReturnValue:
    invitation.require()
    guards.limit_body(MAX_BYTES)
    rates.count_creation()
    try:
        table = tables_of().import_file(request.get_data())
    except Refusal as refusal:
        return _refused_file(refusal)
    return {"key": table.key, "url": origins()[0] + play_url(table.key)}, 201


@routes.get("/api/tables/<key>")
def table_summary(key: str) -> Json:
    try:
        return summary(_moved_on(tables_of().open(key)).replay)
    except Unplayable as why:
        players = [{"name": player.name} for player in why.table.replay.setup.players]
        return {
            "game": why.table.game.id,
            "players": players,
            "unplayable": {"message": in_english(why.message), "code": why.code},
        }


@routes.get("/api/tables/<key>/record")
def table_record(key: str) -> Response:
    table = _moved_on(tables_of().open_as_stored(key))
    return Response(record_json(tables_of(), table), mimetype="application/json")


@routes.post("/api/tables/<key>/entries")
def add_entry(key: str) -> ResponseReturnValue:
    tables_of().open(key, trust_cache=True)  # an unknown table is a 404 whatever the body holds
    sent = {"id": keys.new_id(), **check_envelope(read_json(request.get_data()))}
    change = Change(op="add", id=sent["id"], entries=[sent], before=request.args.get("before"))
    table, is_new = tables_of().change(key, change, anyway=True)
    return summary(table.replay), 201 if is_new else 200


class _NewGroup(Model):
    name: str


@routes.post("/api/groups")
def create_group() -> ResponseReturnValue:
    invitation.require()
    wanted = body_as(_NewGroup)
    rates.count_creation()
    group = groups_of().create(wanted.name)
    return {"key": group.key, "url": origins()[0] + group_url(group)}, 201


@routes.get("/api/groups/<key>")
def group_summary(key: str) -> Json:
    ledger = groups_of().ledger(group := groups_of().open(key))
    careers = in_thread(lambda: by_person(ledger.counting), slow=ledger.is_large)
    played = ((person, careers.get(person.id, Career())) for person in ledger.people.listed.values())
    players = [{"name": person.name, "plays": career.plays, "wins": career.wins} for person, career in played]
    return {"name": group.name, "plays": len(ledger.counting), "players": players}


@routes.post("/api/groups/<key>/plays")
def add_plays(key: str) -> ResponseReturnValue:
    group = groups_of().open(key)
    try:
        plan = read_upload(group)
    except Refusal as refusal:
        return _refused_file(refusal)
    list(importing.save(groups_of(), group, plan))
    more: Json = {"updated": plan.updated, "kept": plan.kept, "unread": list(map(in_english, plan.unread))}
    return {"added": plan.added, "known": plan.known} | {name: value for name, value in more.items() if value}

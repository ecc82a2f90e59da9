"""A group's first page, which lists its plays, and the page of one play."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from companion.core.messages import Text
from companion.groups import details, table_plays
from companion.groups.edits import Fields
from companion.groups.ledger import Selection
from companion.groups.plays import Play
from companion.web.context import groups_of
from companion.web.groups.sharing import share_page
from companion.web.groups.visit import TO_KEEP, TO_READ, Visit
from companion.web.http.paging import paged

routes = Blueprint("plays", __name__)

_MOST_SUGGESTED, _MOST_LIKELY, _LATELY = 40, 100, 500


def _running(at: Visit) -> list[Play]:
    return [play for play in at.tonight if not play.finished]


@routes.get(TO_READ)
def home(at: Visit) -> str:
    chosen = Selection(*(request.args.get(name, "") for name in Selection._fields))
    running = [] if any(chosen) else _running(at)
    above = {play.id for play in running}
    plays = [play for play in reversed(chosen.of(at.ledger.shown)) if play.id not in above]
    deleted = at.ledger.by_id.get(request.args.get("deleted", "")) if at.keeps else None
    return at.show(
        "plays",
        running=running,
        tonight=None if any(chosen) else at.evening,
        plays=paged(plays, "plays", 25),
        count=len(plays),
        chosen=chosen,
        deleted=deleted if deleted and deleted.status == "deleted" else None,
    )


@routes.get(f"{TO_KEEP}/tonight")
def tonight(at: Visit) -> str:
    """An open page asks for this now and then, to offer a table that has started since."""
    return at.show("tonight", running=_running(at)[:1])


def _page(at: Visit, play_id: str, edited: Fields, problem: Text = "") -> str:
    locations = dict.fromkeys(one.location for one in reversed(at.ledger.shown[-_LATELY:]) if one.location)
    stored = details.fields_of(found := at.play(play_id))
    form = {"stored": stored, "fields": stored | dict(edited), "problem": problem}
    hidden = [person for person in at.ledger.people.listed.values() if person.hidden]
    likely = [*at.ledger.regulars(), *hidden][:_MOST_LIKELY]
    return at.show("play", play=found, locations=list(locations)[:_MOST_SUGGESTED], likely=likely, **form)


@routes.get(f"{TO_READ}/plays/<play_id>")
def play(at: Visit, play_id: str) -> str:
    return _page(at, play_id, {})


@routes.post(f"{TO_KEEP}/plays/<play_id>")
def change(at: Visit, play_id: str) -> ResponseReturnValue:
    posted = request.form
    sent = {name: posted[name] for name in ("date", "location", "note")} | {"ignored": "on" * ("ignored" in posted)}
    form = at.form(**sent, **{details.person_field(seat): one for seat, one in enumerate(posted.getlist("person"))})
    try:
        details.change(groups_of(), at.group, at.play(play_id).id, form)
    except details.Overtaken as refusal:
        return _page(Visit(at.access, at.key), play_id, form.edited, refusal.message), 409
    return at.go("plays.play", play_id=play_id)


@routes.post(f"{TO_KEEP}/plays/<play_id>/<any(delete, restore):deed>")
def delete(at: Visit, play_id: str, deed: str) -> ResponseReturnValue:
    groups_of().set_deleted(at.group, found := at.play(play_id), deed == "delete")
    table_plays.follow_missed_corrections(groups_of(), at.group, [found])
    return at.go(deleted=play_id) if deed == "delete" else at.go("plays.play", play_id=play_id)


@routes.get(f"{TO_READ}/plays/<play_id>/share")
def share(at: Visit, play_id: str) -> ResponseReturnValue:
    found = at.play(play_id)
    return share_page(found, at.url("plays.play", play_id=play_id)) if found.finished else abort(404)

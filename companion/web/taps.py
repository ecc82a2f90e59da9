"""Taps from a phone's outbox. A tap keeps its id however often it is sent, and so counts once."""

import time
from typing import Annotated, Literal

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion import chance
from companion.core.correction import SEATS
from companion.core.entry import entry
from companion.core.history import ENVELOPE, Change, Item, Unreadable, carried_over, entry_json, read_entry
from companion.core.refusal import Json, Refusal
from companion.core.validation import Model
from companion.groups.seats import learn_who
from companion.tables.dealing import with_luck
from companion.tables.judge import Question
from companion.tables.table import Table
from companion.tables.times import timestamp
from companion.tables.withdrawal import withdraw
from companion.web.addresses import addresses
from companion.web.context import PLAY, phone, services, tables_of
from companion.web.transfer import body_as
from companion.web.view import view_for

routes = Blueprint("taps", __name__)

_MOST_AT_ONCE = 20
_RIVAL_WINDOW = 6
_LONGEST_WAIT = 365 * 24 * 60 * 60


class Tap(Model):
    id: Annotated[str, Field(pattern=r"^[\w-]{1,48}$")]
    op: Literal["add", "amend", "undo", "redo", "sit", "pass"] = "add"
    entries: Annotated[list[Json], Field(max_length=_MOST_AT_ONCE)] = []
    before: str | None = None
    targets: Annotated[list[str], Field(max_length=_MOST_AT_ONCE)] = []
    seat: int | None = None
    roll: dict[str, Annotated[int, Field(ge=2, le=100)]] = {}
    anyway: bool = False
    # The phase that was on the screen, and how many seconds the tap has waited on the phone.
    phase: str | None = None
    waited: Annotated[int, Field(ge=0)] = 0
    # How often the setup had been corrected on that screen, since a correction can move seats and routes.
    corrections: Annotated[int, Field(ge=0)] | None = None
    # Taken back while it waited, when the phone could not know whether it had arrived.
    withdrawn: bool = False


def _carried_over(tap: Tap, table: Table) -> Tap:
    """The tap as it would have been made on today's setup."""
    if tap.corrections is None:
        return tap
    entries, seat = tap.entries, tap.seat
    for correction in filter(None, table.history.corrections[tap.corrections :]):
        # A roll is not whole without its die, which the server is yet to throw.
        carried = [carried_over(read_entry(table.game, sent | tap.roll), correction) for sent in entries]
        if gone := next((one for one in carried if isinstance(one, Unreadable) and one.words), None):
            raise Refusal(f"{gone.words}. {gone.reason}", code="removed-from-setup")
        entries, seat = list(map(entry_json, carried)), seat if seat is None else correction.index(SEATS, seat)
    return tap.model_copy(update={"entries": entries, "seat": seat, "corrections": len(table.history.setup_changes)})


def _change(tap: Tap, by: int | None) -> Change:
    if bool(tap.entries) != (tap.op in ("add", "amend")) or bool(tap.targets) != (tap.op in ("amend", "undo", "redo")):
        raise Refusal("That tap was incomplete. Reload the page and try again.", code="incomplete-tap")
    if tap.op in ("sit", "pass"):
        return Change(op=tap.op, id=tap.id, phone=phone(), seat=tap.seat)
    late = {"at": timestamp(tables_of().clock() - min(tap.waited, _LONGEST_WAIT))} if tap.waited else {}
    entries = [
        {name: value for name, value in sent.items() if name not in ENVELOPE}
        | late
        | {"id": f"{tap.id}.{index}" if index else tap.id}
        for index, sent in enumerate(tap.entries)
    ]
    targets = tap.targets[:1] if tap.op == "amend" else tap.targets
    return Change(op=tap.op, id=tap.id, by=by, entries=entries, before=tap.before, targets=targets)


def _ways_forward(tap: Tap, refusal: Refusal) -> list[tuple[str, Json]]:
    again = tap.model_dump(exclude={"id", "waited"}, exclude_defaults=True)
    if isinstance(refusal, Question):
        return [(label, again | fields) for label, fields in refusal.answers]
    if refusal.entry is None or not tap.entries:
        return []
    earlier, rest = tap.entries[: refusal.entry], tap.entries[refusal.entry :]
    return [(fix.label, again | {"entries": [*earlier, *fix.entries, *rest[fix.instead :]]}) for fix in refusal.fixes]


def _refused(table: Table, tap: Tap, refusal: Refusal) -> str:
    view, what, rival = view_for(table, addresses(table, PLAY)), "", ""
    if tap.entries:
        refused = read_entry(table.game, tap.entries[-1])
        what = view.describe(Item("", refused))
        if refusal.code != "written-twice":  # that question names the other phone itself
            recent = (step.item for step in table.replay.steps[-_RIVAL_WINDOW:] if step.counts)
            rival = next((view.author(item.by) or "Someone" for item in recent if item.entry == refused), "")
    # When another phone has just logged the very same, a correction would only log it twice.
    ways = [] if rival and not isinstance(refusal, Question) else _ways_forward(tap, refusal)
    return render_template("live/refusal.html", v=view, refusal=refusal, what=what, rival=rival, ways=ways)


@routes.post(f"/{PLAY}/<key>/taps")
def tap(key: str) -> ResponseReturnValue:
    tables = tables_of()
    tables.open(key, trust_cache=True)  # an unknown table is a 404 whatever the body holds
    sent = body_as(Tap)

    def change(table: Table) -> Change | None:
        if sent.id in table.history.ids:
            return None
        tapped = _change(_carried_over(sent, table), table.seat_of(phone()))
        return with_luck(table, tapped, sent.roll, chance.luck_of(table.id, current_app.config["SECRET_KEY"]))

    if sent.withdrawn:
        return {"version": withdraw(tables, key, sent.id, phone()).version}
    try:
        with services().background.urgent():
            table, _ = tables.change_with(key, change, sent.anyway, sent.phase)
    except Refusal as refusal:
        table = tables.open(key)
        if refusal.code == "game-ended" and sent.op == "add" and sent.entries == [entry("finish")]:
            return {"version": table.version}  # another phone has done what this one wanted
        html = _refused(table, _carried_over(sent, table), refusal)
        reply = {"error": refusal.message, "code": refusal.code, "html": html}
        return reply, 409 if isinstance(refusal, Question) else 422
    if sent.op == "sit":
        learn_who(services().groups, table, phone())
    time.sleep(0)  # the streams go first: the new state matters more to the table than this receipt
    return {"version": table.version}

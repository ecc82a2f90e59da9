"""Taps from a phone's outbox. A tap keeps its id however often it is sent, and so counts once."""

import time
from typing import Annotated, Literal

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion import chance
from companion.core.changes import Change
from companion.core.correction import SEATS, Correction
from companion.core.items import Item, Unreadable, body_of, carried_over, entry_json, read_entry
from companion.core.messages import Message
from companion.core.refusal import Json, Refusal
from companion.core.validation import Model
from companion.groups.seats import learn_who
from companion.groups.table_plays import follow_correction
from companion.tables.clashes import DoneAlready
from companion.tables.corrections import choosing, undoing
from companion.tables.dealing import with_luck
from companion.tables.errors import Answer, Question
from companion.tables.seen import Seen
from companion.tables.table import Table
from companion.tables.times import timestamp
from companion.tables.withdrawal import withdraw
from companion.web.context import PLAY, phone, services, tables_of
from companion.web.http.transfer import body_as
from companion.web.phone.view import view_for

routes = Blueprint("taps", __name__)

_MOST_AT_ONCE = 20
_MOST_UNANSWERED = 50
_LONGEST_WAIT = 365 * 24 * 60 * 60


class Tap(Model):
    id: Annotated[str, Field(pattern=r"^[\w-]{1,48}$")]
    op: Literal["add", "amend", "undo", "redo", "sit", "pass", "choose"] = "add"
    entries: Annotated[list[Json], Field(max_length=_MOST_AT_ONCE)] = []
    before: str | None = None
    targets: Annotated[list[str], Field(max_length=_MOST_AT_ONCE)] = []
    seat: int | None = None
    # The faction or the like that the seat chooses.
    role: Annotated[str, Field(max_length=48)] = ""
    roll: dict[str, Annotated[int, Field(ge=2, le=100)]] = {}
    anyway: bool = False
    # The version and the phase that its player had seen, and the entries of earlier taps that wait for an answer.
    seen: int | None = None
    phase: str | None = None
    unanswered: Annotated[list[Json], Field(max_length=_MOST_UNANSWERED)] = []
    # How many seconds the tap has waited on the phone.
    waited: Annotated[int, Field(ge=0)] = 0
    # How often the setup had been corrected on that screen, since a correction can move seats and routes.
    corrections: Annotated[int, Field(ge=0)] | None = None
    # Taken back while it waited, when the phone could not know whether it had arrived.
    withdrawn: bool = False


def _since(table: Table, corrections: object) -> Correction | None:
    """The way to today's setup from the one after so many corrections."""
    later = table.history.corrections[corrections:] if isinstance(corrections, int) else ()
    return next(filter(None, later), None)


def _seen(tap: Tap, table: Table) -> Seen:
    def today(sent: Json) -> Json:
        earlier = read_entry(table.game, {name: value for name, value in sent.items() if name != "corrections"})
        correction = _since(table, sent.get("corrections"))
        return entry_json(carried_over(earlier, correction) if correction else earlier)

    return Seen(tap.seen, tap.phase, list(map(today, tap.unanswered)))


def _carried_over(tap: Tap, table: Table) -> Tap:
    """The tap as it would have been made on today's setup."""
    if not (correction := _since(table, tap.corrections)):
        return tap
    # A roll is not whole without its die, which the server is yet to throw.
    carried = [carried_over(read_entry(table.game, sent | tap.roll), correction) for sent in tap.entries]
    if gone := next((one for one in carried if isinstance(one, Unreadable) and one.words), None):
        raise Refusal(Message("{entry}. {reason}", entry=gone.words, reason=gone.reason), code="removed-from-setup")
    seat = tap.seat if tap.seat is None else correction.index(SEATS, tap.seat)
    today = {"entries": list(map(entry_json, carried)), "seat": seat, "corrections": len(table.history.setup_changes)}
    return tap.model_copy(update=today)


def _change(tap: Tap, by: int | None) -> Change:
    if bool(tap.entries) != (tap.op in ("add", "amend")) or bool(tap.targets) != (tap.op in ("amend", "undo", "redo")):
        raise Refusal(Message("That tap was incomplete. Reload the page and try again."), code="incomplete-tap")
    if tap.op in ("sit", "pass"):
        return Change(op=tap.op, id=tap.id, phone=phone(), seat=tap.seat)
    late = {"at": timestamp(tables_of().clock() - min(tap.waited, _LONGEST_WAIT))} if tap.waited else {}
    entries = [
        body_of(sent) | late | {"id": f"{tap.id}.{index}" if index else tap.id}
        for index, sent in enumerate(tap.entries)
    ]
    targets = tap.targets[:1] if tap.op == "amend" else tap.targets
    return Change(op=tap.op, id=tap.id, by=by, phone=phone(), entries=entries, before=tap.before, targets=targets)


def _ways_forward(table: Table, tap: Tap, refusal: Refusal) -> list[Answer]:
    again = tap.model_dump(exclude={"id", "waited", "unanswered"}, exclude_defaults=True)
    if isinstance(refusal, Question):
        return [(label, again | fields) for label, fields in refusal.answers]
    if refusal.entry is None or not tap.entries:
        return []
    earlier, rest = tap.entries[: refusal.entry], tap.entries[refusal.entry :]
    ways: list[Answer] = [
        (fix.label, again | {"entries": [*earlier, *fix.entries, *rest[fix.instead :]]}) for fix in refusal.fixes
    ]
    # A payment that was worked out from an older screen must not cost the move.
    if rest[1:] and (part := read_entry(table.game, rest[0])).leads_in and part.dispensable:
        ways.append((Message("Log the move without that"), again | {"entries": [*earlier, *rest[1:]]}))
    return ways


def _refused(table: Table, tap: Tap, refusal: Refusal) -> Json:
    view = view_for(table, PLAY)
    what = view.describe(Item("", read_entry(table.game, tap.entries[-1]))) if tap.entries else ""
    ways = _ways_forward(table, tap, refusal)
    html = render_template("live/refusal.html", v=view, refusal=refusal, what=what, ways=ways)
    numbering = {"corrections": len(table.history.setup_changes)}
    unanswered = [sent | numbering for sent in refusal.unanswered] if isinstance(refusal, Question) else []
    meant = {"unanswered": unanswered} if unanswered else {}
    return {"error": str(refusal.message), "code": refusal.code, "html": html} | meant


@routes.post(f"/{PLAY}/<key>/taps")
def tap(key: str) -> ResponseReturnValue:
    tables = tables_of()
    table = tables.open(key, trust_cache=True)  # an unknown table is a 404 whatever the body holds
    sent = body_as(Tap)
    seen = _seen(sent, table)

    def change(table: Table) -> Change | None:
        if sent.id in table.history.ids:
            return None
        if sent.op == "undo" and sent.targets and (correction := table.history.setup_change(sent.targets[0])):
            return undoing(table, correction, sent.id, table.seat_of(phone()))
        if sent.op == "choose":
            return choosing(table, _carried_over(sent, table).seat, sent.role, sent.id, table.seat_of(phone()))
        tapped = _change(_carried_over(sent, table), table.seat_of(phone()))
        return with_luck(table, tapped, sent.roll, chance.luck_of(table.id, current_app.config["SECRET_KEY"]))

    if sent.withdrawn:
        if (table := withdraw(tables, key, sent.id, phone())).history.setup_change(sent.id):
            follow_correction(services().groups, table)
        return {"version": table.version}
    try:
        table, is_new = tables.change_with(key, change, sent.anyway, seen)
    except DoneAlready:
        return {"version": tables.open(key).version}
    except Refusal as refusal:
        table = tables.open(key)
        return _refused(table, _carried_over(sent, table), refusal), 409 if isinstance(refusal, Question) else 422
    if is_new and sent.op == "undo" and table.history.setup_change(sent.id):
        follow_correction(services().groups, table)
    if sent.op == "sit":
        learn_who(services().groups, table, phone())
    time.sleep(0)  # the streams go first: the new state matters more to the table than this receipt
    return {"version": table.version}

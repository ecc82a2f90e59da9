"""Correcting a table's setup from the fields of its page, and undoing that."""

from companion import chance
from companion.core.changes import Change, LastSeen
from companion.core.correction import SEATS, Moved
from companion.core.messages import Message
from companion.core.refusal import Json, Refusal
from companion.core.setup_changes import SetupChange
from companion.core.setup_form import Values, merged
from companion.tables import keys
from companion.tables.service import Tables
from companion.tables.table import Table


class Overtaken(Exception):
    """Another correction has moved the rows that these fields belong to."""


def fields(table: Table) -> Values:
    seen = {"corrections": str(len(table.history.setup_changes))}
    return table.game.setup_form.from_setup(table.history.setup) | seen


def _with_later_corrections(table: Table, values: Values) -> Values:
    """The fields, with what other phones have corrected while their page was open."""
    seen = values["corrections"]
    if not (later := table.history.setup_changes[int(seen) :] if seen.isdecimal() and len(seen) < 9 else ()):
        return values
    moves = (places for one in later for places in (one.change.moved or {}).values())
    in_place = all(places == list(range(len(places))) for places in moves)
    if not in_place or not (both := merged(table.game.setup_form.from_setup(later[0].was), values, fields(table))):
        raise Overtaken
    return both


def _returned(table: Table, setup: Json, moved: Moved) -> list[tuple[LastSeen, int]]:
    """Whatever is new in this setup and was in an earlier one, as it was last seen."""
    form, changes = table.game.setup_form, table.history.setup_changes
    gone = {place for one in changes for place, _ in one.gone}
    known_as = {
        (place.part, form.identity(changes[place.correction].was, place.part, place.was_at)): place
        for place in sorted(gone)
    }
    new = ((part, index) for part in moved for index in range(len(setup.get(part, ()))) if index not in moved[part])
    found = ((known_as.pop((part, form.identity(setup, part, index)), None), index) for part, index in new)
    return [(place, index) for place, index in found if place]


def _hand_back_secrets(table: Table, setup: Json, returned: list[tuple[LastSeen, int]]) -> None:
    """What no page shows, such as a first hand of cards, nobody can type in again. Its owner's entries depend on it."""
    for place, index in returned:
        was = table.history.setup_changes[place.correction].was[place.part][place.was_at]
        for field in table.game.setup_model.secret_fields:
            if isinstance(was, dict) and was.get(field) is not None:
                setup[place.part][index][field] = was[field]


def correct(tables: Tables, key: str, values: Values, phone: str, anyway: bool) -> None:
    def correction(table: Table) -> Change | None:
        form, current = table.game.setup_form, _with_later_corrections(table, values)
        setup = form.corrected(table.history.setup, current, chance.new_rng())
        parsed = table.game.parse_setup(setup)
        if not table.objection and parsed.model_dump() == table.replay.setup.model_dump():
            return None
        moved, by = form.moved(table.history.setup, current), table.seat_of(phone)
        returned = _returned(table, setup, moved)
        _hand_back_secrets(table, setup, returned)
        return Change(op="setup", id=keys.new_id(), by=by, setup=setup, moved=moved, returned=returned)

    tables.change_with(key, correction, anyway)


def choosing(table: Table, seat: int | None, role: str, change_id: str, by: int | None) -> Change | None:
    """A player's choice of a faction or the like. It is made on the latest setup, so of two alike the later fails."""
    if seat is None or seat not in table.state.seats:
        raise Refusal(Message("That seat is no longer at this table."), code="unknown-seat")
    setup = table.game.setup_form.with_role(table.history.setup, seat, role, chance.new_rng())
    moved: Moved = {SEATS: list(table.state.seats)}
    return (
        Change(op="setup", id=change_id, by=by, seat=seat, setup=setup, moved=moved, returned=[])
        if setup != table.history.setup
        else None
    )


def undoing(table: Table, undone: SetupChange, change_id: str, by: int | None) -> Change | None:
    """The correction that goes back to the setup before that one, with everything where it was then."""
    if not undone.can_be_undone_from(table.history.setup):
        return None
    moved: Moved = {}
    for part, places in undone.today.items():
        back = {today: then for then, today in enumerate(places)}
        moved[part] = [back.get(index) for index in range(len(table.history.setup.get(part, ())))]
    back_then = Change(op="setup", id=change_id, by=by, setup=undone.was, moved=moved, returned=undone.gone)
    return back_then.but(targets=[undone.change.id], seat=undone.change.seat)

"""Correcting a table's setup, from the fields of its page."""

from companion import chance
from companion.core.history import Change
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


def correct(tables: Tables, key: str, values: Values, phone: str, anyway: bool) -> None:
    def correction(table: Table) -> Change | None:
        form, current = table.game.setup_form, _with_later_corrections(table, values)
        setup = form.corrected(table.history.setup, current, chance.new_rng())
        parsed = table.game.parse_setup(setup)
        if not table.objection and parsed.model_dump() == table.replay.setup.model_dump():
            return None
        moved = form.moved(table.history.setup, current)
        return Change(op="setup", id=keys.new_id(), by=table.seat_of(phone), setup=setup, moved=moved)

    tables.change_with(key, correction, anyway)

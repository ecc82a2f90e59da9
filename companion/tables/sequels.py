"""From one table to the next, with no new scan."""

from contextlib import suppress

from companion.core.history import Change
from companion.core.names import name_key
from companion.core.refusal import Json, Refusal
from companion.tables import keys
from companion.tables.errors import NoSuchTable, StoreError
from companion.tables.service import Tables
from companion.tables.table import Table
from companion.tables.times import NIGHT, within


def offer(tables: Tables, key: str, sequel: Table) -> None:
    """Shows the way to the sequel on a table's phones. The sequel has started, whether or not this works."""
    with suppress(NoSuchTable, Refusal, StoreError):
        tables.change(key, Change(op="next", id=keys.new_id(), sequel={"key": sequel.key, "title": sequel.title}))


def withdraw(tables: Tables, sequel: Table) -> None:
    """Takes the way to a table off the phones of all that lead to it."""

    def withdrawal(table: Table) -> Change | None:
        offered = table.history.sequel
        return Change(op="next", id=keys.new_id()) if offered and offered["key"] == sequel.key else None

    with suppress(StoreError):
        for row in tables.store.leading_to(sequel.id):
            with suppress(NoSuchTable, Refusal):
                tables.change_with(row.key, withdrawal)


def on_offer(table: Table, now: float) -> Json | None:
    """For one night, so that an old link does not lead to a table for ever."""
    sequel = table.history.sequel
    return sequel if sequel and within(NIGHT, sequel["at"], now) else None


def sit(tables: Tables, table: Table, phone: str, name: str) -> Table:
    """Gives a phone that has no seat the one of this name, if that is free. Otherwise its player is asked."""

    def sitting(table: Table) -> Change | None:
        seats = [
            seat for seat, player in enumerate(table.replay.setup.players) if name_key(player.name) == name_key(name)
        ]
        if len(seats) != 1 or seats[0] in table.history.phones or table.seat_of(phone) is not None:
            return None
        return Change(op="sit", id=keys.new_id(), phone=phone, seat=seats[0])

    with suppress(Refusal, StoreError):
        return tables.change_with(table.key, sitting)[0]
    return table

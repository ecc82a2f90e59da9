"""Leading phones from one table to the next, its sequel, without scanning a new QR code."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from companion.core.changes import Change
from companion.core.messages import in_english
from companion.core.names import name_key
from companion.core.refusal import Refusal
from companion.tables import keys
from companion.tables.errors import NoSuchTable, StoreError
from companion.tables.service import Tables
from companion.tables.table import Table
from companion.tables.times import NIGHT, moment, within


class NextTable(NamedTuple):
    """The way from a table to its sequel, as the first one's log holds it."""

    key: str
    title: str
    # Who may take it. They are settled when it is made, so that taking a seat later gains nothing.
    phones: list[str]
    # Whether every player of tonight's table goes on. Only then may a screen that all can see show the link.
    everyone: bool
    rematch: bool


def _ended_earlier(table: Table, now: float) -> bool:
    ended = table.step(table.replay.phase).item.at if table.state.finished else None
    return bool(moment(ended)) and not within(NIGHT, ended, now)


def begun_tonight(tables: Tables, table: Table) -> bool:
    """Goes by when the table was made, which nobody can change with an old link."""
    now = tables.clock()
    return within(NIGHT, table.created_at, now) and not _ended_earlier(table, now)


def played_tonight(tables: Tables, table: Table, witness: str) -> bool:
    """An older table counts only if the `witness` phone's player has moved tonight: anyone else may be a stranger."""
    seat, now = table.seat_of(witness), tables.clock()
    own = None if seat is None else table.history.latest.get(seat)
    moved = own is not None and own.op == "add" and own.at_the_end and within(NIGHT, own.at, now)
    return begun_tonight(tables, table) or (moved and not _ended_earlier(table, now))


def offer(
    tables: Tables,
    table: Table,
    sequel: Table,
    seats: Collection[int],
    starter: str,
    rival: Callable[[Table], Table | None] | None = None,
) -> Table | None:
    """Shows the way to the sequel on the phones of these seats. The sequel has started, whether or not this works.

    For a rematch, `rival` looks for one that came first, in the same step. If it finds one, that is returned instead.
    """
    first = None

    def offering(table: Table) -> Change | None:
        nonlocal first
        if first := rival and rival(table):
            return None
        going = seats if played_tonight(tables, table, starter) else ()
        phones = {starter, *(phone for seat, phone in table.history.phones.items() if seat in going)}
        fields = {
            "key": sequel.key,
            "title": in_english(sequel.title),
            "phones": " ".join(sorted(phones)),
            "everyone": "yes" * (len(going) == len(table.state.seats)),
            "rematch": "yes" * (bool(rival) or name_key(in_english(sequel.title)) == name_key(in_english(table.title))),
        }
        return Change(op="next", id=keys.new_id(), sequel=fields)

    with suppress(NoSuchTable, Refusal, StoreError):
        if tables.change_with(table.key, offering)[1]:
            tables.store.set_leads_to(table.id, sequel.id)
    return first


def withdraw(tables: Tables, sequel: Table) -> None:
    """Takes the way to a table off the phones of all that lead to it."""

    def withdrawal(table: Table) -> Change | None:
        offered = offer_at(table, tables.clock())
        return Change(op="next", id=keys.new_id()) if offered and offered.key == sequel.key else None

    with suppress(StoreError):
        for row in tables.store.leading_to(sequel.id):
            with suppress(NoSuchTable, Refusal):
                tables.change_with(row.key, withdrawal)


def offer_at(table: Table, now: float) -> NextTable | None:
    """For one night, so that an old link does not lead to a table for ever."""
    if not (stored := table.history.sequel) or not within(NIGHT, stored["at"], now):
        return None
    phones, everyone, rematch = (stored.get(name, "") for name in ("phones", "everyone", "rematch"))
    return NextTable(stored["key"], stored["title"], phones.split(), bool(everyone), bool(rematch))


def shown_at(table: Table, seat: int | None, shared: bool, now: float) -> NextTable | None:
    """What is offered to the phone in this seat, or to a screen for the whole table."""
    if not (offered := offer_at(table, now)):
        return None
    theirs = offered.everyone if shared else seat is not None and table.history.phones.get(seat) in offered.phones
    return offered if theirs else None


def running_rematch(tables: Tables, table: Table) -> Table | None:
    with suppress(NoSuchTable):
        if (offered := offer_at(table, tables.clock())) and offered.rematch:
            sequel = tables.open_as_stored(offered.key)
            return None if sequel.state.finished else sequel
    return None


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

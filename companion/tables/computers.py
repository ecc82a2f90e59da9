"""Moving for the seats that the app plays. Whoever has the table open does it, so there is nothing to restart."""

import logging

from companion import chance
from companion.core.changes import Change
from companion.core.items import BY_COMPUTER
from companion.core.refusal import Refusal
from companion.tables import keys
from companion.tables.dealing import with_luck
from companion.tables.errors import StoreError
from companion.tables.service import Tables
from companion.tables.table import Table
from companion.tables.threads import give_way, in_thread

# A table of computers alone could keep one request going for thousands of moves.
_MOST_AT_ONCE = 500

_log = logging.getLogger(__name__)


def may_move(table: Table) -> bool:
    return bool(table.state.computers) and not (table.state.finished or table.state.counting)


def _next_move(tables: Tables, table: Table) -> Change | None:
    luck = chance.luck_of(table.id, tables.signing_secret())
    if not (move := in_thread(lambda: table.game.next_computer_move(table.state, luck))):
        return None
    name = BY_COMPUTER + keys.new_id()
    entries = [sent | {"id": f"{name}.{index}" if index else name} for index, sent in enumerate(move.entries)]
    return with_luck(table, Change(op="add", id=name, entries=entries), move.roll or {}, luck)


def move(tables: Tables, seen: Table) -> Table | None:
    """Makes the move that is due at this version, unless anyone has changed the table since. Returns the table then.

    So it is made once, however many phones and workers try. After a StoreError it can simply be tried again.
    """
    try:
        table, moved = tables.change_with(
            seen.key, lambda now: _next_move(tables, now) if now.head == seen.head else None, anyway=True
        )
    except Refusal as refusal:
        _log.error("A computer's move at the table %s was refused: %s", seen.id, refusal.code)
        return None
    return table if moved else None


def catch_up(tables: Tables, table: Table, pause: float) -> Table:
    """For a program that reads the table. If a move is overdue, nobody is watching, so the rest need no pause."""
    if not may_move(table) or tables.clock() - tables.row(table.key).changed_at < 1.5 * pause:
        return table
    try:
        for _ in range(_MOST_AT_ONCE):
            if not (after := move(tables, table)):
                break
            table = after
            give_way()
    except StoreError:  # a full disk must not keep a table from being read
        return table
    return tables.open(table.key)

"""How far a table can grow. Its record must always be one that can be imported, and a full one must still end."""

from companion.core.changes import Change
from companion.core.documents import MAX_BYTES, MAX_VALUES, values_in
from companion.core.messages import Message
from companion.core.record import MAX_ENTRIES, RESERVE, settles
from companion.core.refusal import Refusal
from companion.tables.table import Table

MAX_CHANGES = 3 * MAX_ENTRIES
MAX_SETUP_CORRECTIONS = 200
# The weight of a log at which it takes no more moves, no more entries at all, and is not imported. The gaps are for
# what a record adds to its entries: ids, times, authors, the setup.
_FULL, _BRIMFUL, _TOO_HEAVY = (MAX_BYTES * percent // 100 for percent in (78, 83, 93))
_BYTES_A_VALUE = MAX_BYTES // MAX_VALUES
# Up to this many values, as in nearly every tap, a quick estimate will do, which also counts commas inside texts.
_FEW_VALUES = 50


def weight(body: str) -> int:
    """A stored change's share of the limits on a record, in bytes. Many small values weigh more than their text."""
    size = len(body.encode())
    return max(size, _BYTES_A_VALUE * values_in(body, max(_FEW_VALUES, size // _BYTES_A_VALUE)))


def check_import(table: Table) -> None:
    if table.weight > _TOO_HEAVY:
        raise Refusal(Message("This record is larger than a table can be."), code="too-large")


def check_room(table: Table, change: Change, body: str) -> None:
    if change.op == "setup" and len(table.history.setup_changes) >= MAX_SETUP_CORRECTIONS:
        raise Refusal(
            Message(
                "A setup can be corrected {most} times. Export the record and import it to go on.",
                most=MAX_SETUP_CORRECTIONS,
            ),
            code="too-many-corrections",
        )
    if [sent.get("kind") for sent in change.entries] == ["finish"] and table.version < MAX_CHANGES + 2 * RESERVE:
        return
    added = change.entries[:-1] if change.op == "amend" else change.entries
    added = added + change.redeal.cards if change.redeal else added
    entries, heavy = len(table.history.items) + len(added), table.weight + weight(body)
    if table.version >= MAX_CHANGES + RESERVE or (
        change.entries and (entries > MAX_ENTRIES + RESERVE or heavy > _BRIMFUL)
    ):
        raise Refusal(
            Message("This table's log has no room left. Finish the game, or export the record and import it to go on."),
            code="no-room",
        )
    moves = [sent for sent in added if not settles(table.game, sent)]
    if change.op == "amend" and table.step(change.targets[0]).item.entry.settles:
        moves += [sent for sent in change.entries[-1:] if not settles(table.game, sent)]
    if moves and (entries > MAX_ENTRIES or table.version >= MAX_CHANGES or heavy > _FULL):
        raise Refusal(
            Message("This table is full, and takes no more moves. It can still be corrected, counted and finished."),
            code="table-full",
        )

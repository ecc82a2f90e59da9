"""Taking back a tap that may or may not have arrived."""

from companion.core.changes import Change
from companion.core.items import entry_json
from companion.tables.corrections import undoing
from companion.tables.service import Tables
from companion.tables.table import Table


def _reversals(table: Table, tap_id: str, by: int | None) -> list[Change]:
    """What reverses the tap, as far as nobody has touched its entries since."""
    added: list[str] = []
    revised: dict[str, list[str]] = {"undo": [], "redo": [], "amend": []}
    for item in (item for item in table.history.items if not item.by_computer):
        last = item.revisions[-1] if item.revisions else None
        if last and last.change == tap_id and last.op in revised and not last.follows:
            revised[last.op].append(item.id)
        elif item.change == tap_id and not item.undone and (not last or last.change in (tap_id, f"{tap_id}~amend")):
            added.append(item.id)
    found = []
    latest = table.history.setup_changes[-1:]
    if latest and latest[0].change.id == tap_id and (back := undoing(table, latest[0], f"{tap_id}~setup", by)):
        found.append(back)
    for target in revised["amend"]:
        if was := table.step(target).item.revisions[-1].was:
            entries = [entry_json(was) | {"id": f"{tap_id}~amend"}]
            found.append(Change(op="amend", id=f"{tap_id}~amend", by=by, targets=[target], entries=entries))
    if targets := added + revised["redo"]:
        found.append(Change(op="undo", id=f"{tap_id}~undo", by=by, targets=targets))
    if revised["undo"]:
        found.append(Change(op="redo", id=f"{tap_id}~redo", by=by, targets=revised["undo"]))
    return found


def withdraw(tables: Tables, key: str, tap_id: str, phone: str) -> Table:
    """Afterwards the tap does not count, whether it came before this, comes after it, or never does."""

    def next_step(table: Table) -> Change | None:
        if tap_id not in table.history.ids:
            # An empty change that takes the tap's id, so that the tap is ignored if it arrives later.
            return Change(op="sit", id=tap_id)
        return next(iter(_reversals(table, tap_id, table.seat_of(phone))), None)

    changed = True
    while changed:  # each step has an id of its own, so it is taken once at most
        table, changed = tables.change_with(key, next_step, anyway=True)
    return table

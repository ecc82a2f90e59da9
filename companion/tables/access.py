"""Deleting a table, bringing it back, and replacing its links."""

from companion.store import access
from companion.store.access import DAYS_KEPT as DAYS_KEPT
from companion.tables import keys, sequels
from companion.tables.errors import NoSuchTable
from companion.tables.service import Tables
from companion.tables.table import Table


def _close(tables: Tables, table: Table) -> None:
    """After its key has stopped working: ends its streams, and takes its link off the tables before it."""
    tables.forget(table.id, table.key)
    sequels.withdraw(tables, table)


def delete(tables: Tables, table: Table) -> None:
    access.delete_table(tables.store, table.key, tables.clock())
    _close(tables, table)


def restore(tables: Tables, key: str) -> Table:
    """Succeeds too if another phone has just restored it."""
    if keys.KEY.fullmatch(key):
        access.restore_table(tables.store, key, tables.clock())
    return tables.open_as_stored(key)


def replace_links(tables: Tables, table: Table, phone: str) -> str:
    """Returns the new playing key, which only this phone and the table's group can then find. Seats stay."""
    if not access.replace_table_keys(tables.store, table.key, key := keys.new_key(), keys.new_key(), phone):
        raise NoSuchTable
    _close(tables, table)
    return key

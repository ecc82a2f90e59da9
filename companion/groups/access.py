"""Deleting a table or a group, bringing it back, and replacing its links."""

import math
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from companion.groups.service import Group, Groups
from companion.groups.table_plays import follow_missed_corrections
from companion.store import access
from companion.store.access import DAYS_KEPT as DAYS_KEPT
from companion.tables import keys, sequels
from companion.tables.digests import listed
from companion.tables.errors import NoSuchTable, StoreError
from companion.tables.service import Tables
from companion.tables.table import Table

_PURGE_EVERY = 60 * 60


class Deleted(NamedTuple):
    """A table or a group that can be brought back."""

    is_group: bool
    key: str
    title: str
    names: list[str]
    until: datetime


def _close(tables: Tables, table: Table) -> None:
    """After its key has stopped working: ends its streams, and takes its link off the tables before it."""
    tables.forget(table.id, table.key)
    sequels.withdraw(tables, table)


def delete_table(tables: Tables, table: Table) -> None:
    access.delete_table(tables.store, table.key, tables.clock())
    _close(tables, table)


def restore_table(tables: Tables, key: str) -> Table:
    """Succeeds too if another phone has just restored it."""
    if keys.KEY.fullmatch(key):
        access.restore_table(tables.store, key, tables.clock())
    return tables.open_as_stored(key)


def replace_table_links(tables: Tables, table: Table, phone: str) -> str:
    """Returns the new playing key, which only this phone and the table's group can then find. Seats stay."""
    if not access.replace_table_keys(tables.store, table.key, key := keys.new_key(), keys.new_key(), phone):
        raise NoSuchTable
    _close(tables, table)
    return key


def delete_group(groups: Groups, group: Group) -> None:
    tables = groups.tables
    for table_id, key in groups.store.in_turn(
        group, lambda: access.delete_group(tables.store, group.id, tables.clock())
    ):
        tables.forget(table_id, key)


def restore_group(groups: Groups, key: str) -> Group:
    """Succeeds too if another phone has just restored it."""
    if keys.KEY.fullmatch(key):
        access.restore_group(groups.tables.store, key, groups.tables.clock())
    group = groups.open(key)
    follow_missed_corrections(groups, group, groups.ledger(group).by_id.values())
    return group


def replace_group_links(groups: Groups, group: Group, phone: str) -> Group:
    key, watch_key = keys.new_key(), keys.new_key()
    groups.store.in_turn(group, lambda: access.replace_group_keys(groups.tables.store, group.id, key, watch_key, phone))
    return groups.open(key)


def deleted(tables: Tables, key: str | None = None, phone: str | None = None) -> list[Deleted]:
    """The latest first: all, or what had this playing key, or what was on this phone's list."""
    found = []
    for row in access.restorable(tables.store, tables.clock(), key, phone):
        until = datetime.fromtimestamp(row.deleted_at or 0, UTC) + timedelta(days=DAYS_KEPT)
        if isinstance(row, Group):
            found.append(Deleted(True, row.key, row.name, [], until))
        else:
            for table in listed([row], tables.games):
                found.append(Deleted(False, row.key, table.title, [one["name"] for one in table.players], until))
    return sorted(found, key=lambda one: one.until, reverse=True)


class Purger:
    """Can be called at any rate. At most once an hour it removes what was deleted too long ago."""

    def __init__(self, tables: Tables, clears_unplayed: bool = False) -> None:
        self._tables, self._clears_unplayed, self._due = tables, clears_unplayed, -math.inf

    def __call__(self) -> None:
        if (now := self._tables.clock()) >= self._due:
            self._due = now + _PURGE_EVERY
            with suppress(StoreError):  # a full disk must not keep a page from opening
                access.purge(self._tables.store, now)
                if self._clears_unplayed:
                    access.clear_unplayed(self._tables.store, now)

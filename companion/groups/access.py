"""Deleting a group, bringing it back and replacing its links; and what a phone can still bring back."""

import math
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from companion.groups.service import Group, Groups
from companion.groups.table_plays import follow_missed_corrections
from companion.store import access
from companion.store.models import TableRow
from companion.tables import keys
from companion.tables.errors import StoreError
from companion.tables.listing import listed
from companion.tables.service import Tables

_PURGE_EVERY = 60 * 60


class Deleted(NamedTuple):
    """A table or a group that can be brought back."""

    is_group: bool
    key: str
    title: str
    names: list[str]
    until: datetime


def delete(groups: Groups, group: Group) -> None:
    tables = groups.tables
    for table_id, key in groups.store.in_turn(
        group, lambda: access.delete_group(tables.store, group.id, tables.clock())
    ):
        tables.forget(table_id, key)


def restore(groups: Groups, key: str) -> Group:
    """Succeeds too if another phone has just restored it."""
    if keys.KEY.fullmatch(key):
        access.restore_group(groups.tables.store, key, groups.tables.clock())
    group = groups.open(key)
    follow_missed_corrections(groups, group, groups.ledger(group).by_id.values())
    return group


def replace_links(groups: Groups, group: Group, phone: str) -> Group:
    key, watch_key = keys.new_key(), keys.new_key()
    groups.store.in_turn(group, lambda: access.replace_group_keys(groups.tables.store, group.id, key, watch_key, phone))
    return groups.open(key)


def _described(tables: Tables, rows: Iterable[TableRow | Group | None]) -> list[Deleted]:
    found = []
    for row in filter(None, rows):
        until = datetime.fromtimestamp(row.deleted_at or 0, UTC) + timedelta(days=access.DAYS_KEPT)
        if isinstance(row, Group):
            found.append(Deleted(True, row.key, row.name, [], until))
        else:
            for table in listed([row], tables.games):
                found.append(Deleted(False, row.key, table.title, [one["name"] for one in table.players], until))
    return sorted(found, key=lambda one: one.until, reverse=True)


def deleted_for(tables: Tables, phone: str) -> list[Deleted]:
    """What was on this phone's list, the latest first."""
    return _described(tables, access.deleted_on_the_lists_of(tables.store, phone, tables.clock()))


def all_deleted(tables: Tables) -> list[Deleted]:
    return _described(tables, access.all_deleted(tables.store, tables.clock()))


def deleted_at(tables: Tables, key: str) -> Deleted | None:
    """The deleted table or group that had this playing key, if it can still be restored."""
    if not keys.KEY.fullmatch(key):
        return None
    store, now = tables.store, tables.clock()
    row = access.deleted(store, TableRow, key, now) or access.deleted(store, Group, key, now)
    return next(iter(_described(tables, [row])), None)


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

"""Who can still reach a table or a group: deleting, bringing back, purging, and new keys."""

import hmac
import secrets
from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, select, update
from sqlmodel import col

from companion.store.models import ChangeRow, GroupRow, MemberRow, PlayRow, SettingRow, TableRow, VisitRow
from companion.store.tables import Row, Store, atomic

DAYS_KEPT = 30
VISITED = select(VisitRow).where(col(VisitRow.table_id) == TableRow.id).exists()
_NOT_DELETED = col(TableRow.deleted_at).is_(None)


def _cutoff(now: float) -> float:
    return now - DAYS_KEPT * 24 * 60 * 60


def _restorable(model: type[TableRow] | type[GroupRow], now: float) -> ColumnElement[bool]:
    return col(model.deleted_at) > _cutoff(now)


def _in_group(group_id: str) -> ColumnElement[bool]:
    return col(TableRow.id).in_(select(col(PlayRow.table_id)).filter_by(group_id=group_id))


@atomic
def _change_tables(store: Store, /, *conditions: ColumnElement[bool], **values: object) -> Sequence[tuple[str, str]]:
    """Tells other workers of each table that changed, and returns those tables' ids and keys."""
    changed = store.read(
        update(TableRow).where(*conditions).values(values).returning(col(TableRow.id), col(TableRow.key))
    )
    for table_id, _ in changed:
        store.notify(table_id)
    return changed


def delete_table(store: Store, key: str, now: float) -> None:
    _change_tables(store, col(TableRow.key) == key, _NOT_DELETED, deleted_at=now)


def restore_table(store: Store, key: str, now: float) -> None:
    _change_tables(store, col(TableRow.key) == key, _restorable(TableRow, now), deleted_at=None)


def restorable(store: Store, now: float, key: str | None = None, phone: str | None = None) -> list[TableRow | GroupRow]:
    """What is deleted and can be brought back: all of it, what has this key, or what was on this phone's list."""

    def found(model: type[Row], listing: type[MemberRow | VisitRow]) -> list[Row]:
        query = select(model).where(_restorable(model, now))
        query = query if key is None else query.filter_by(key=key)
        return store.rows(query if phone is None else query.join(listing).filter_by(phone=phone))

    return [*found(GroupRow, MemberRow), *found(TableRow, VisitRow)]


@atomic
def replace_table_keys(store: Store, old_key: str, key: str, watch_key: str, phone: str) -> bool:
    """False if the old key opens nothing. The table leaves other phones' lists, which would give them the new one."""
    changed = _change_tables(
        store, col(TableRow.key) == old_key, _NOT_DELETED, key=key, watch_key=watch_key, code=None, code_until=0
    )
    for table_id, _ in changed:
        store.write(delete(VisitRow).filter_by(table_id=table_id).where(col(VisitRow.phone) != phone))
    return bool(changed)


@atomic
def delete_group(store: Store, group_id: str, now: float) -> Sequence[tuple[str, str]]:
    """With it go those of its tables that are on no phone's list. Returns their ids and keys."""
    store.write(update(GroupRow).filter_by(id=group_id).values(deleted_at=now))
    return _change_tables(store, _in_group(group_id), ~VISITED, _NOT_DELETED, deleted_at=now)


@atomic
def restore_group(store: Store, key: str, now: float) -> None:
    """With the tables that went with it, which were deleted at the same moment."""
    if group := store.first(select(GroupRow).filter_by(key=key).where(_restorable(GroupRow, now))):
        store.write(update(GroupRow).filter_by(id=group.id).values(deleted_at=None))
        _change_tables(store, _in_group(group.id), col(TableRow.deleted_at) == group.deleted_at, deleted_at=None)


@atomic
def replace_group_keys(store: Store, group_id: str, key: str, watch_key: str, phone: str) -> None:
    """The group leaves other phones' lists, which would give them the new key."""
    store.write(update(GroupRow).filter_by(id=group_id).values(key=key, watch_key=watch_key))
    store.write(delete(MemberRow).filter_by(group_id=group_id).where(col(MemberRow.phone) != phone))


@atomic
def purge(store: Store, now: float) -> None:
    """Removes for good what can no longer be brought back. Logs, plays and people follow their rows."""
    for model in (GroupRow, TableRow):
        expired = col(model.deleted_at) <= _cutoff(now)
        if store.scalar(select(select(model).where(expired).exists())):  # a read first, which takes no lock
            store.write(delete(model).where(expired))


def clear_unplayed(store: Store, now: float) -> None:
    """Removes idle tables at which nobody made an entry, not even an undone one. A group keeps its own."""
    played = select(ChangeRow).where(
        col(ChangeRow.table_id) == TableRow.id,
        col(ChangeRow.body).contains('"entries"'),
        ~col(TableRow.demo) | (col(ChangeRow.number) > 1),  # a demo's first change holds the moves that it came with
    )
    in_a_group = select(PlayRow).where(col(PlayRow.table_id) == TableRow.id)
    idle = col(TableRow.changed_at) <= _cutoff(now)
    unplayed = idle, _NOT_DELETED, ~in_a_group.exists(), ~played.exists()
    for table_id in store.column(select(col(TableRow.id)).where(*unplayed)):  # a read first, which takes no lock
        store.write(delete(TableRow).filter_by(id=table_id).where(*unplayed))


def host_key(store: Store) -> str:
    """Opens the host's page. It follows from the secret, so a command that must change nothing can show it."""
    salt = store.scalar(select(col(SettingRow.value)).filter_by(name="host")) or ""
    return hmac.new(store.secret().encode(), f"host {salt}".encode(), "sha256").hexdigest()[:32]


def replace_host_key(store: Store) -> None:
    salt = {"value": secrets.token_hex(16)}
    store.write(
        store.upsert(SettingRow).values(name="host", **salt).on_conflict_do_update(index_elements=["name"], set_=salt)
    )

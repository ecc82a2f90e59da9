"""Who can still reach a table or a group: deleting, bringing back, purging, and new keys."""

from sqlalchemy import ColumnElement, Connection, delete, select, update
from sqlmodel import col

from companion.store.models import GroupRow, MemberRow, PlayRow, TableRow, VisitRow
from companion.store.tables import Row, Store

DAYS_KEPT = 30


def _cutoff(now: float) -> float:
    return now - DAYS_KEPT * 24 * 60 * 60


def _restorable(model: type[TableRow] | type[GroupRow], now: float) -> ColumnElement[bool]:
    return col(model.deleted_at) > _cutoff(now)


def _in_group(group_id: str) -> ColumnElement[bool]:
    return col(TableRow.id).in_(select(col(PlayRow.table_id)).filter_by(group_id=group_id))


def _change_tables(store: Store, *conditions: ColumnElement[bool], **values: object) -> list[tuple[str, str]]:
    """Tells other workers of each table that changed, and returns those tables' ids and keys."""
    change = update(TableRow).where(*conditions).values(values).returning(col(TableRow.id), col(TableRow.key))

    def work(connection: Connection) -> list[tuple[str, str]]:
        changed = [(table_id, key) for table_id, key in connection.execute(change)]
        for table_id, _ in changed:
            store.notify(connection, table_id)
        return changed

    return store.run(work)


def delete_table(store: Store, key: str, now: float) -> None:
    _change_tables(store, col(TableRow.key) == key, col(TableRow.deleted_at).is_(None), deleted_at=now)


def restore_table(store: Store, key: str, now: float) -> None:
    _change_tables(store, col(TableRow.key) == key, _restorable(TableRow, now), deleted_at=None)


def deleted(store: Store, model: type[Row], key: str, now: float) -> Row | None:
    return next(iter(store.rows(select(model).filter_by(key=key).where(_restorable(model, now)))), None)


def deleted_on_the_lists_of(store: Store, phone: str, now: float) -> list[TableRow | GroupRow]:
    groups = select(GroupRow).join(MemberRow).filter_by(phone=phone).where(_restorable(GroupRow, now))
    tables = select(TableRow).join(VisitRow).filter_by(phone=phone).where(_restorable(TableRow, now))
    return [*store.rows(groups), *store.rows(tables)]


def replace_table_keys(store: Store, old_key: str, key: str, watch_key: str, phone: str) -> bool:
    """False if the old key opens nothing. The table leaves other phones' lists, which would give them the new one."""

    def work(connection: Connection) -> bool:
        opened = col(TableRow.key) == old_key, col(TableRow.deleted_at).is_(None)
        changed = _change_tables(store, *opened, key=key, watch_key=watch_key, code=None, code_until=0)
        for table_id, _ in changed:
            connection.execute(delete(VisitRow).filter_by(table_id=table_id).where(col(VisitRow.phone) != phone))
        return bool(changed)

    return store.run(work)


def delete_group(store: Store, group_id: str, now: float) -> list[tuple[str, str]]:
    """With it go those of its tables that are on no phone's list. Returns their ids and keys."""
    visited = select(VisitRow).where(col(VisitRow.table_id) == TableRow.id).exists()

    def work(connection: Connection) -> list[tuple[str, str]]:
        connection.execute(update(GroupRow).filter_by(id=group_id).values(deleted_at=now))
        return _change_tables(store, _in_group(group_id), ~visited, col(TableRow.deleted_at).is_(None), deleted_at=now)

    return store.run(work)


def restore_group(store: Store, key: str, now: float) -> None:
    """With the tables that went with it, which were deleted at the same moment."""

    def work(connection: Connection) -> None:
        if group := deleted(store, GroupRow, key, now):
            connection.execute(update(GroupRow).filter_by(id=group.id).values(deleted_at=None))
            _change_tables(store, _in_group(group.id), col(TableRow.deleted_at) == group.deleted_at, deleted_at=None)

    store.run(work)


def replace_group_keys(store: Store, group_id: str, key: str, watch_key: str, phone: str) -> None:
    """The group leaves other phones' lists, which would give them the new key."""

    def work(connection: Connection) -> None:
        connection.execute(update(GroupRow).filter_by(id=group_id).values(key=key, watch_key=watch_key))
        connection.execute(delete(MemberRow).filter_by(group_id=group_id).where(col(MemberRow.phone) != phone))

    store.run(work)


def purge(store: Store, now: float) -> None:
    """Removes for good what can no longer be brought back. Logs, plays and people follow their rows."""

    def work(connection: Connection) -> None:
        for model in (GroupRow, TableRow):
            expired = col(model.deleted_at) <= _cutoff(now)
            if connection.scalar(select(select(model).where(expired).exists())):  # a read first, which takes no lock
                connection.execute(delete(model).where(expired))

    store.run(work)

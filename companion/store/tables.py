"""Reading and appending tables' logs."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from typing import TypeVar

from sqlalchemy import (
    Connection,
    Engine,
    Executable,
    Select,
    Text,
    bindparam,
    case,
    delete,
    func,
    insert,
    inspect,
    literal,
    select,
    text,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import Session
from sqlmodel import SQLModel, col

from companion.store.errors import store_error
from companion.store.hub import CHANNEL
from companion.store.models import ChangeRow, CounterRow, GroupRow, SettingRow, TableRow, VisitRow

T = TypeVar("T")
Row = TypeVar("Row", TableRow, GroupRow)
M = TypeVar("M", bound=SQLModel)

CODE_LIFE = 24 * 60 * 60
# A change's head is this many characters from the start of its JSON. They include its id, so they identify it.
HEAD_LENGTH = 120
_LOCKED_PATIENCE = 2.0

# The transaction that this thread or greenlet is in.
_current: ContextVar[Connection | None] = ContextVar("transaction", default=None)

_NOT_DELETED = col(TableRow.deleted_at).is_(None)
# Another worker may have deleted a table, or replaced its key, since this one cached it.
_STILL_OPENS = _NOT_DELETED, col(TableRow.key) == func.coalesce(bindparam("opened_by", type_=Text), col(TableRow.key))
# Built once: on the path of every tap, building a statement costs more than running it.
_ADVANCE = (
    update(TableRow)
    .where(col(TableRow.id) == bindparam("table"), col(TableRow.version) == bindparam("expected"), *_STILL_OPENS)
    .values(
        version=col(TableRow.version) + 1,
        digest=bindparam("new_digest"),
        changed_at=bindparam("now"),
        code_until=case((col(TableRow.code_until) > bindparam("now"), bindparam("until")), else_=0.0),
    )
)
_TABLES = select(TableRow).where(_NOT_DELETED).order_by(col(TableRow.changed_at).desc())
_BY_KEY = select(TableRow).where(col(TableRow.key) == bindparam("key"), _NOT_DELETED)
_APPEND = insert(ChangeRow)
_HEAD = select(func.substr(col(ChangeRow.body), 1, HEAD_LENGTH)).where(
    col(ChangeRow.table_id) == bindparam("table"), col(ChangeRow.number) == bindparam("after")
)
_VERSION = select(col(TableRow.version), _HEAD.scalar_subquery()).where(
    col(TableRow.id) == bindparam("table"), *_STILL_OPENS
)
_CHANGES = (
    select(col(ChangeRow.body))
    .where(col(ChangeRow.table_id) == bindparam("table"), col(ChangeRow.number) > bindparam("after"))
    .order_by(col(ChangeRow.number))
)


def insert_table(connection: Connection, row: TableRow, changes: Sequence[str]) -> None:
    connection.execute(insert(TableRow), row.model_dump() | {"version": len(changes)})
    for number, body in enumerate(changes, 1):
        connection.execute(_APPEND, {"table_id": row.id, "number": number, "body": body})


class Diverged(Exception):
    """The stored log is no longer the one that was read before: the database has been set back."""


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        # Whether other processes may be writing to the database too.
        self.shared = engine.dialect.name == "postgresql"
        # Sent with this process's notifications, so that it can ignore its own.
        self.origin = secrets.token_hex(8)

    def run(self, work: Callable[[Connection], T]) -> T:
        """One transaction, which is on disk when this returns. Store calls inside `work` join it."""
        if (outer := _current.get()) and outer.engine is self.engine:
            return work(outer)
        deadline = time.monotonic() + _LOCKED_PATIENCE
        while True:
            try:
                with self.engine.begin() as connection:
                    token = _current.set(connection)
                    try:
                        return work(connection)
                    finally:
                        _current.reset(token)
            except IntegrityError:
                raise
            except (DBAPIError, PoolTimeout) as error:
                # Only SQLite's errors have this name.
                busy = isinstance(error, DBAPIError) and getattr(error.orig, "sqlite_errorname", "").startswith(
                    "SQLITE_BUSY"
                )
                if not busy or time.monotonic() > deadline:
                    raise store_error(error) from error
                time.sleep(0.02)

    def _write(self, statement: Executable) -> int | None:
        """The number of rows written, or None where a key or a unique value stood in the way."""
        try:
            return self.run(lambda connection: connection.execute(statement).rowcount)
        except IntegrityError:
            return None

    def notify(self, connection: Connection, table_id: str) -> None:
        if self.shared:
            connection.execute(select(func.pg_notify(CHANNEL, f"{self.origin} {table_id}")))

    def rows(self, query: Select[M], **values: object) -> list[M]:
        """The models that a query selects."""

        def work(connection: Connection) -> list[M]:
            with Session(connection) as session:  # which builds rows several times quicker than their class does
                return list(session.scalars(query, values))

        return self.run(work)

    def ping(self) -> None:
        self.run(lambda connection: connection.execute(text("SELECT 1 FROM setting LIMIT 1")).all())

    def secret(self) -> str:
        """Made on first use, and the same for every worker and host."""
        query = select(col(SettingRow.value)).where(col(SettingRow.name) == "secret")
        while not (stored := self.run(lambda connection: connection.scalar(query))):
            self._write(insert(SettingRow).values(name="secret", value=secrets.token_hex(32)))
        return stored

    def create(self, row: TableRow, changes: Sequence[str]) -> None:
        self.run(lambda connection: insert_table(connection, row, changes))

    def append(self, table_id: str, version: int, body: str, digest: str, now: float, key: str | None = None) -> bool:
        """Adds the change that follows `version`. False if another writer got there first, or `key` is out of date."""

        def work(connection: Connection) -> bool:
            values = {
                "table": table_id,
                "opened_by": key,
                "expected": version,
                "new_digest": digest,
                "now": now,
                "until": now + CODE_LIFE,
            }
            if not connection.execute(_ADVANCE, values).rowcount:
                return False
            connection.execute(_APPEND, {"table_id": table_id, "number": version + 1, "body": body})
            self.notify(connection, table_id)
            return True

        return self.run(work)

    def set_digest(self, table_id: str, version: int, digest: str) -> None:
        """Does nothing if the table has gone on since that version. It does not count as a change."""
        unchanged = update(TableRow).where(col(TableRow.id) == table_id, col(TableRow.version) == version)
        self._write(unchanged.values(digest=digest))

    def log(self, table_id: str) -> Sequence[str]:
        return self.run(lambda connection: connection.scalars(_CHANGES, {"table": table_id, "after": 0}).all())

    def changes(self, table_id: str, key: str, after: int, head: str) -> Sequence[str] | None:
        """Those after the number `after`; None if the table is deleted or has a new key.

        `head` is how that change began when it was read. If it differs now, the database has been set back.
        """

        def work(connection: Connection) -> Sequence[str] | None:
            where = {"table": table_id, "after": after}
            if (stored := connection.execute(_VERSION, where | {"opened_by": key}).first()) is None:
                return None
            if (stored[1] or "") != head:
                raise Diverged
            return connection.scalars(_CHANGES, where).all() if stored[0] > after else ()

        return self.run(work)

    def discard(self, table_id: str) -> None:
        """For a table whose key nobody has been given."""
        self._write(delete(TableRow).filter_by(id=table_id))

    def by_key(self, key: str) -> TableRow | None:
        return next(iter(self.rows(_BY_KEY, key=key)), None)

    def by_watch_key(self, watch_key: str) -> TableRow | None:
        return next(iter(self.rows(_TABLES.where(col(TableRow.watch_key) == watch_key))), None)

    def by_code(self, code: str, now: float) -> TableRow | None:
        query = _TABLES.where(col(TableRow.code) == code, col(TableRow.code_until) > now)
        return next(iter(self.rows(query)), None)

    def all_tables(self) -> list[TableRow]:
        return sorted(self.in_any_schema(TableRow), key=lambda row: row.changed_at, reverse=True)

    def in_any_schema(self, model: type[Row]) -> list[Row]:
        """All that are not deleted, also in a database whose older schema lacks columns or the whole table."""

        def work(connection: Connection) -> list[Row]:
            schema, name = inspect(connection), str(model.__tablename__)
            if not schema.has_table(name):
                return []
            stored = select(*(getattr(model, column["name"]) for column in schema.get_columns(name)))
            return [model(**row) for row in connection.execute(stored).mappings() if row.get("deleted_at") is None]

        return self.run(work)

    def leading_to(self, table_id: str) -> list[TableRow]:
        return self.rows(_TABLES.where(col(TableRow.leads_to) == table_id))

    def set_leads_to(self, table_id: str, sequel_id: str) -> None:
        self._write(update(TableRow).filter_by(id=table_id).values(leads_to=sequel_id))

    def visited_by(self, phone: str) -> list[TableRow]:
        visited = select(col(VisitRow.table_id)).where(col(VisitRow.phone) == phone)
        return self.rows(_TABLES.where(col(TableRow.id).in_(visited)))

    def renew_code(self, table_id: str, code: str, now: float, until: float) -> None:
        """Does nothing if the table has a live code, or another table has this one."""
        lapsed = update(TableRow).where(col(TableRow.id) == table_id, col(TableRow.code_until) <= now)
        self._write(lapsed.values(code=code, code_until=until))

    def add_visit(self, phone: str, table_id: str, key: str | None = None) -> None:
        """Does nothing if `key` has been replaced, since the phone's list would then give away the new one."""
        known = select(VisitRow).where(col(VisitRow.phone) == phone, col(VisitRow.table_id) == table_id)
        if not self.run(lambda connection: connection.execute(known).first()):
            opened = select(literal(phone), col(TableRow.id)).where(col(TableRow.id) == table_id, *_STILL_OPENS)
            visit = opened.params(opened_by=key).with_for_update(read=True)
            self._write(insert(VisitRow).from_select(["phone", "table_id"], visit))

    def remove_visit(self, phone: str, table_id: str) -> None:
        self._write(delete(VisitRow).where(col(VisitRow.phone) == phone, col(VisitRow.table_id) == table_id))

    def counter(self, name: str, now: float) -> int:
        running = select(col(CounterRow.hits)).where(col(CounterRow.name) == name, col(CounterRow.until) > now)
        return self.run(lambda connection: connection.scalar(running)) or 0

    def count(self, lasting: Mapping[str, float], now: float) -> None:
        """Adds one to each of these counters. One that is not running starts, and lasts that many seconds."""
        upsert = (postgresql if self.shared else sqlite).insert(CounterRow)
        rows = [{"name": name, "hits": 1, "until": now + seconds} for name, seconds in sorted(lasting.items())]

        def work(connection: Connection) -> None:
            connection.execute(
                upsert.values(rows).on_conflict_do_update(
                    index_elements=["name"], set_={"hits": col(CounterRow.hits) + 1}
                )
            )

        self._write(delete(CounterRow).where(col(CounterRow.until) <= now))
        self.run(work)

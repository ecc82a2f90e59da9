"""Reading and appending tables' logs."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Concatenate, ParamSpec, TypeVar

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

P = ParamSpec("P")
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
        code_until=case(
            (col(TableRow.code_until) > bindparam("until"), col(TableRow.code_until)),  # renewed since `now`
            (col(TableRow.code_until) > bindparam("now"), bindparam("until")),
            else_=0.0,
        ),
    )
)
_TABLES = select(TableRow).where(_NOT_DELETED).order_by(col(TableRow.changed_at).desc())
_BY_KEY = select(TableRow).where(col(TableRow.key) == bindparam("key"), _NOT_DELETED)
_APPEND = insert(ChangeRow)
_HEAD = select(func.substr(col(ChangeRow.body), 1, HEAD_LENGTH)).where(
    col(ChangeRow.table_id) == bindparam("table"), col(ChangeRow.number) == bindparam("after")
)
_LOG = select(col(ChangeRow.body)).where(col(ChangeRow.table_id) == bindparam("table")).order_by(col(ChangeRow.number))
# A table with nothing new gives one row without a body, and one that no longer opens gives none.
_CHANGES = (
    select(_HEAD.correlate(None).scalar_subquery(), col(ChangeRow.body))
    .select_from(TableRow)
    .outerjoin(ChangeRow, (col(ChangeRow.table_id) == TableRow.id) & (col(ChangeRow.number) > bindparam("after")))
    .where(col(TableRow.id) == bindparam("table"), *_STILL_OPENS)
    .order_by(col(ChangeRow.number))
)


class Diverged(Exception):
    """The stored log is no longer the one that was read before: the database has been set back."""


def atomic(work: Callable[Concatenate["Store", P], T]) -> Callable[Concatenate["Store", P], T]:
    """Makes all statements of a function one transaction."""

    def whole(store: "Store", /, *args: P.args, **named: P.kwargs) -> T:
        return store.run(lambda _: work(store, *args, **named))

    return whole


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        # Whether other processes may be writing to the database too.
        self.shared = engine.dialect.name == "postgresql"
        # Sent with this process's notifications, so that it can ignore its own.
        self.origin = secrets.token_hex(8)
        self.upsert = (postgresql if self.shared else sqlite).insert
        self._without_begin = engine.execution_options(isolation_level="AUTOCOMMIT") if self.shared else engine

    def run(self, work: Callable[[Connection], T], one_statement: bool = False) -> T:
        """One transaction, which is on disk when this returns. Store calls inside `work` join it.

        With `one_statement`, PostgreSQL is spared the round trips of BEGIN and COMMIT.
        """
        if (outer := _current.get()) and outer.engine is self.engine:
            return work(outer)
        deadline = time.monotonic() + _LOCKED_PATIENCE
        while True:
            try:
                with (self._without_begin if one_statement else self.engine).begin() as connection:
                    token = _current.set(connection)
                    try:
                        return work(connection)
                    finally:
                        _current.reset(token)
            except IntegrityError:
                raise
            except (DBAPIError, PoolTimeout) as error:
                # Only SQLite's errors have this name.
                name = getattr(error.orig, "sqlite_errorname", "") if isinstance(error, DBAPIError) else ""
                if not name.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise store_error(error) from error
                time.sleep(0.02)

    def write(self, statement: Executable, /, **values: object) -> int:
        """Returns the number of rows written."""
        return self.run(lambda connection: connection.execute(statement, values).rowcount)

    def read(self, query: Executable, /, **values: object) -> Sequence[Any]:
        return self.run(lambda connection: connection.execute(query, values).all())

    def column(self, query: Executable, /, **values: object) -> list[Any]:
        return [row[0] for row in self.read(query, **values)]

    def scalar(self, query: Executable) -> Any:
        return self.run(lambda connection: connection.scalar(query))

    def notify(self, table_id: str) -> None:
        if self.shared:
            self.read(select(func.pg_notify(CHANNEL, f"{self.origin} {table_id}")))

    def rows(self, query: Select[M], **values: object) -> list[M]:
        """The models that a query selects."""

        def work(connection: Connection) -> list[M]:
            with Session(connection) as session:  # which builds rows several times quicker than their class does
                return list(session.scalars(query, values))

        return self.run(work)

    def first(self, query: Select[M], **values: object) -> M | None:
        return next(iter(self.rows(query, **values)), None)

    def ping(self) -> None:
        self.read(text("SELECT 1 FROM setting LIMIT 1"))

    def secret(self) -> str:
        """Made on first use, and the same for every worker and host."""
        while not (stored := self.first(select(SettingRow).filter_by(name="secret"))):
            self.write(
                self.upsert(SettingRow).values(name="secret", value=secrets.token_hex(32)).on_conflict_do_nothing()
            )
        return stored.value

    @atomic
    def create(self, row: TableRow, changes: Sequence[str]) -> None:
        self.write(insert(TableRow), **row.model_dump() | {"version": len(changes)})
        for number, body in enumerate(changes, 1):
            self.write(_APPEND, table_id=row.id, number=number, body=body)

    @atomic
    def append(self, table_id: str, version: int, body: str, digest: str, now: float, key: str | None = None) -> bool:
        """Adds the change that follows `version`. False if another writer got there first, or `key` is out of date."""
        until = now + CODE_LIFE
        if not self.write(
            _ADVANCE, table=table_id, opened_by=key, expected=version, new_digest=digest, now=now, until=until
        ):
            return False
        self.write(_APPEND, table_id=table_id, number=version + 1, body=body)
        self.notify(table_id)
        return True

    def set_digest(self, table_id: str, version: int, digest: str) -> None:
        """Does nothing if the table has gone on since that version. It does not count as a change."""
        self.write(update(TableRow).filter_by(id=table_id, version=version).values(digest=digest))

    def log(self, table_id: str) -> list[str]:
        return self.column(_LOG, table=table_id)

    def changes(self, table_id: str, key: str, after: int, head: str) -> Sequence[str] | None:
        """Those after the number `after`; None if the table is deleted or has a new key.

        `head` is how that change began when it was read. If it differs now, the database has been set back.
        """
        values = {"table": table_id, "after": after, "opened_by": key}
        if not (found := self.run(lambda connection: connection.execute(_CHANGES, values).all(), one_statement=True)):
            return None
        if (found[0][0] or "") != head:
            raise Diverged
        return [body for _, body in found if body]

    def discard(self, table_id: str) -> None:
        """For a table whose key nobody has been given."""
        self.write(delete(TableRow).filter_by(id=table_id))

    def by_key(self, key: str) -> TableRow | None:
        return self.first(_BY_KEY, key=key)

    def by_watch_key(self, watch_key: str) -> TableRow | None:
        return self.first(_TABLES.filter_by(watch_key=watch_key))

    def by_code(self, code: str, now: float) -> TableRow | None:
        return self.first(_TABLES.filter_by(code=code).where(col(TableRow.code_until) > now))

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
        return self.rows(_TABLES.filter_by(leads_to=table_id))

    def set_leads_to(self, table_id: str, sequel_id: str) -> None:
        self.write(update(TableRow).filter_by(id=table_id).values(leads_to=sequel_id))

    def visited_by(self, phone: str) -> list[TableRow]:
        return self.rows(_TABLES.join(VisitRow).filter_by(phone=phone))

    def renew_code(self, table_id: str, code: str, now: float, until: float) -> None:
        """Does nothing if the table has a live code, or another table has this one."""
        lapsed = update(TableRow).filter_by(id=table_id).where(col(TableRow.code_until) <= now)
        with suppress(IntegrityError):
            self.write(lapsed.values(code=code, code_until=until))

    def add_visit(self, phone: str, table_id: str, key: str | None = None) -> None:
        """Does nothing if `key` has been replaced, since the phone's list would then give away the new one."""
        if not self.read(select(VisitRow).filter_by(phone=phone, table_id=table_id)):
            opened = select(literal(phone), col(TableRow.id)).where(col(TableRow.id) == table_id, *_STILL_OPENS)
            visit = opened.params(opened_by=key).with_for_update(read=True)
            with suppress(IntegrityError):
                self.write(insert(VisitRow).from_select(["phone", "table_id"], visit))

    def remove_visit(self, phone: str, table_id: str) -> None:
        self.write(delete(VisitRow).filter_by(phone=phone, table_id=table_id))

    def counter(self, name: str, now: float) -> int:
        return self.scalar(select(col(CounterRow.hits)).filter_by(name=name).where(col(CounterRow.until) > now)) or 0

    def count(self, lasting: Mapping[str, float], now: float) -> None:
        """Adds one to each of these counters. One that is not running starts, and lasts that many seconds."""
        rows = [{"name": name, "hits": 1, "until": now + seconds} for name, seconds in sorted(lasting.items())]
        self.write(delete(CounterRow).where(col(CounterRow.until) <= now))
        self.write(
            self.upsert(CounterRow)
            .values(rows)
            .on_conflict_do_update(index_elements=["name"], set_={"hits": col(CounterRow.hits) + 1})
        )

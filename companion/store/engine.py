"""Connecting to the database."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from companion.store.errors import StoreError
from companion.store.sqlite_files import DURABLE

_POSTGRES_OPTIONS = {
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
    "options": "-c lock_timeout=3s -c synchronous_commit=on",
}
# No overflow: such a connection is closed after each use, so every burst of taps would start new server processes.
_POSTGRES_POOL = {"pool_size": 15, "max_overflow": 0, "pool_use_lifo": True, "pool_pre_ping": True, "pool_timeout": 5}


def parse_url(database: str) -> URL:
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        raise StoreError("The database must be a URL such as sqlite:///tables.db or postgresql://host/name.") from None
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise StoreError(f"The database must be SQLite or PostgreSQL, not {backend}.")
    if url.database in (None, "", ":memory:"):
        raise StoreError("A SQLite database needs a file, as in sqlite:///tables.db.")
    return url.set(drivername="sqlite")


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.executescript(DURABLE)
    connection.execute("PRAGMA foreign_keys=ON")


def connect(database: str) -> Engine:
    # Parameters hold tables' keys, which must not reach a log.
    url = parse_url(database)
    if sqlite_file(url):
        # SQLite's own waiting would freeze every greenlet, so the store sleeps and retries instead.
        engine = create_engine(url, connect_args={"timeout": 0}, hide_parameters=True, pool_use_lifo=True)
        event.listen(engine, "connect", _tune_sqlite)
        return engine
    options = {name: value for name, value in _POSTGRES_OPTIONS.items() if name not in url.query}
    try:
        return create_engine(url, connect_args=options, hide_parameters=True, **_POSTGRES_POOL)
    except ImportError:
        raise StoreError("PostgreSQL needs its driver: pip install 'psycopg[binary]'.") from None

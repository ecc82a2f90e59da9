"""Consistent copies. A backup is a SQLite file, whichever database it came from."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, MetaData
from sqlalchemy.engine import URL

from companion import paths
from companion.store.engine import connect, sqlite_file
from companion.store.errors import StoreError
from companion.store.sqlite_files import DURABLE

_BATCH = 2000


def backup_folder(url: URL) -> Path:
    """Where the backups go that nobody asked for: beside a SQLite file, or else in the data folder."""
    file = sqlite_file(url)
    return file.parent if file else paths.data_folder()


def copy_rows(source: Connection, target: Connection, schema: MetaData) -> None:
    for table in schema.sorted_tables:
        rows = source.execute(table.select().execution_options(yield_per=_BATCH)).mappings()
        for batch in rows.partitions():
            target.execute(table.insert(), [dict(row) for row in batch])


def _dump(engine: Engine, file: Path) -> None:
    copy = connect(paths.database_url(file))
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as source, copy.begin() as target:
        # Reflected, because a copy made before a migration has an older schema than the models.
        schema = MetaData()
        schema.reflect(source)
        for table in schema.tables.values():
            for column in table.columns:
                column.type = column.type.as_generic()
        schema.create_all(target)
        copy_rows(source, target, schema)
    copy.dispose()


def back_up(engine: Engine, file: Path) -> None:
    """Safe while serving. The file appears whole or not at all, and is private: it holds every key."""
    if file.exists():
        raise StoreError(f"{file} exists already. Choose another name, or remove it first.")
    partial = file.with_name(f"{file.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        if source_file := sqlite_file(engine.url):
            with closing(sqlite3.connect(source_file)) as source, closing(sqlite3.connect(partial)) as target:
                target.executescript(DURABLE)
                source.backup(target)
                target.execute("PRAGMA journal_mode=DELETE")
        else:
            _dump(engine, partial)
        os.replace(partial, file)
    except OSError as error:
        raise StoreError(f"Cannot write {file}: {error.strerror}.") from None
    finally:
        if partial.exists():
            partial.unlink()

"""Restoring a backup into an empty database."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from sqlalchemy import Engine, func, inspect, select
from sqlmodel import SQLModel

from companion import paths
from companion.store.backup import back_up, copy_rows
from companion.store.engine import sqlite_file
from companion.store.errors import StoreError
from companion.store.hub import SERVING_LOCK
from companion.store.models import GroupRow, TableRow
from companion.store.schema import migrate, opened
from companion.store.sqlite_files import claimed


@contextmanager
def _without_a_server(engine: Engine) -> Iterator[None]:
    """A running server would go on signing seats with the secret that a restore replaces."""
    file = sqlite_file(engine.url)
    with claimed(file) if file else nullcontext(), engine.begin() as connection:
        if not file and not connection.scalar(select(func.pg_try_advisory_xact_lock(SERVING_LOCK))):
            raise StoreError("Another server is using this database. Stop it first, or give --database.")
        yield


def restore(file: Path, engine: Engine) -> int:
    """Copies a backup into a database that has no tables or groups. Returns how many tables it now has."""
    count = select(func.count()).select_from(TableRow)
    with _without_a_server(engine), tempfile.TemporaryDirectory() as folder:
        # An older backup is migrated in a copy, and stays as it is.
        working_copy = Path(folder, "backup.db")
        with opened(paths.database_url(file), create=False) as original:
            if not inspect(original).has_table("game_table"):
                raise StoreError(f"{file} is not a Table Companion backup.")
            back_up(original, working_copy)
        with opened(paths.database_url(working_copy)) as backup:
            migrate(backup)
            migrate(engine)
            with backup.connect() as source, engine.begin() as target:
                if target.scalar(select(func.count()).select_from(GroupRow)):
                    raise StoreError("That database has groups already. Restore into a new one with --database.")
                if target.scalar(count):
                    raise StoreError("That database has tables already. Restore into a new one with --database.")
                for table in reversed(SQLModel.metadata.sorted_tables):
                    target.execute(table.delete())
                copy_rows(source, target, SQLModel.metadata)
                return target.scalar(count) or 0

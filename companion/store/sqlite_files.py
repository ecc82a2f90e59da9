"""A SQLite database as files on disk. Free of SQLAlchemy, which must not load before gevent has patched."""

import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

from companion.store.errors import StoreError


def file_of(database: str) -> Path | None:
    scheme, _, file = database.partition("?")[0].partition(":///")
    return Path(unquote(file)) if scheme.startswith("sqlite") and file not in ("", ":memory:") else None


def claim(file: Path) -> sqlite3.Connection:
    """Keeps servers off the file until the result is closed: their phones would not hear of our changes."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(f"{file.resolve()}.lock", timeout=1)
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except (OSError, RuntimeError, sqlite3.Error) as error:
        if "is locked" in str(error):
            raise StoreError("Another server is using this database. Stop it first, or give --database.") from None
        raise StoreError(
            f"Cannot write to {file.parent}. Choose another place with --database sqlite:///FILE."
        ) from None
    return lock


def checkpoint(file: Path) -> None:
    """Moves what the `-wal` file holds into the database, so that a copy of the one file has every game."""
    if file.exists():
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

"""A SQLite database as files on disk, for the process that starts the workers.

It must not load SQLAlchemy before gevent has patched, nor SQLite before it forks, which is unsafe on macOS.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import unquote

from fasteners import InterProcessLock

from companion.store.errors import StoreError, store_error

# Without `fullfsync`, macOS calls a write done while it is still in the drive's cache.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"


def file_of(database: str) -> Path | None:
    scheme, _, file = database.partition("?")[0].partition(":///")
    return Path(unquote(file)) if scheme.startswith("sqlite") and file not in ("", ":memory:") else None


@contextmanager
def claimed(file: Path) -> Iterator[None]:
    """Keeps other servers off the file: their phones would not hear of our changes."""
    try:
        lock = InterProcessLock(f"{file.resolve()}.lock")
        free = lock.acquire(timeout=1)
    except (OSError, RuntimeError):
        raise StoreError(
            f"Cannot write to {file.parent}. Choose another place with --database sqlite:///FILE."
        ) from None
    if not free:
        raise StoreError("Another server is using this database. Stop it first, or give --database.")
    try:
        yield
    finally:
        lock.release()


def checkpoint(file: Path) -> None:
    """Moves what the `-wal` file holds into the database, so that a copy of the one file has every game."""
    import sqlite3

    if not file.exists():
        return
    try:
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(DURABLE)
            busy, written, moved = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if not busy or moved == written >= 0:
            return
        reason = "Another program is using the database."
    except sqlite3.Error as error:
        reason = str(store_error(error))
    raise StoreError(
        f"{reason} Keep {file.resolve()} and {file.resolve().name}-wal together: the first is not whole without the "
        "second, which holds the latest games. Once that is put right, start and stop the server to make them one file."
    )

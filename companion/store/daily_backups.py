"""The backups that a server makes by itself: one a day, of which a week's are kept."""

import hashlib
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from fasteners import InterProcessLock
from sqlalchemy import URL, Engine

from companion.store.backup import back_up, backup_folder
from companion.store.engine import sqlite_file
from companion.store.errors import StoreError

KEPT = 7


def _prefix(url: URL) -> str:
    """Several databases may have their backups in one folder."""
    if file := sqlite_file(url):
        return f"{file.name.removesuffix('.db')}-daily"
    which = url.render_as_string(hide_password=True)
    return f"postgresql-{hashlib.sha256(which.encode()).hexdigest()[:8]}-daily"


def _by_day(folder: Path, prefix: str) -> dict[date, Path]:
    found = {}
    for file in folder.iterdir():
        with suppress(ValueError):
            day = date.fromisoformat(file.stem.removeprefix(f"{prefix}-"))
            if file.name == f"{prefix}-{day}.backup":
                found[day] = file
    return dict(sorted(found.items()))


def kept(url: URL) -> dict[date, Path]:
    folder = backup_folder(url)
    return _by_day(folder, _prefix(url)) if folder.is_dir() else {}


def _fingerprint(backup: Path) -> int | None:
    """Equal for equal rows in any order, and None for a damaged file."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(backup)) as connection:
        if connection.execute("PRAGMA quick_check").fetchone() == ("ok",):
            tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            rows = ((table, row) for (table,) in tables for row in connection.execute(f'SELECT * FROM "{table}"'))
            return sum(int.from_bytes(hashlib.sha256(repr(row).encode()).digest()) for row in rows)
    return None


def _back_up(engine: Engine, folder: Path, prefix: str, today: date, only_if_changed: bool) -> None:
    backups = _by_day(folder, prefix)
    if today in backups:
        return
    # A wrong clock may have dated one in the future. It does not count among those that are kept.
    earlier = [file for day, file in backups.items() if day < today]
    if (file := sqlite_file(engine.url)) and shutil.disk_usage(folder).free < 2 * file.stat().st_size:
        raise StoreError(f"The disk of {folder} is nearly full, and the games need what is left.")
    copy = folder / f"{prefix}.new"
    copy.unlink(missing_ok=True)  # left by a server that was killed
    try:
        back_up(engine, copy)
        if (contents := _fingerprint(copy)) is None:
            raise StoreError(f"The database is damaged. Its earlier backups in {folder} are kept.")
        if only_if_changed and earlier and contents == _fingerprint(earlier[-1]):
            return
        os.replace(copy, folder / f"{prefix}-{today}.backup")
    finally:
        copy.unlink(missing_ok=True)
    for old in earlier[: -(KEPT - 1)]:
        old.unlink()


def back_up_daily(engine: Engine, today: date, only_if_changed: bool = False) -> None:
    """Makes the day's backup, unless there is one or another process is making it."""
    folder, prefix = backup_folder(engine.url), _prefix(engine.url)
    lock = InterProcessLock(folder / f"{prefix}.lock")
    try:
        if lock.acquire(blocking=False):
            try:
                _back_up(engine, folder, prefix, today, only_if_changed)
            finally:
                lock.release()
    except OSError as error:
        raise StoreError(f"Cannot write to {folder}: {error.strerror}.") from None

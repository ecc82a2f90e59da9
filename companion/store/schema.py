"""Opening a database, and bringing it to this version's schema."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, select, text
from sqlalchemy.exc import SQLAlchemyError

from companion import paths
from companion.store.backup import back_up, backup_folder
from companion.store.engine import connect, parse_url, sqlite_file
from companion.store.errors import StoreError, store_error

_MIGRATION_LOCK = 0x7AB1E


@contextmanager
def opened(database: str, create: bool = True) -> Iterator[Engine]:
    """An engine for a command, whose failures come out as one sentence."""
    if file := sqlite_file(parse_url(database)):
        if not create and not file.is_file():
            raise StoreError(f"There is no database at {file}.")
        try:
            if not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.touch(mode=0o600)
        except OSError as error:
            raise StoreError(
                f"Cannot write to {file.parent} ({error.strerror}). Choose another place with --database sqlite:///FILE."
            ) from None
    engine = connect(database)
    try:
        yield engine
    except (SQLAlchemyError, sqlite3.Error) as error:
        raise StoreError(
            f"{store_error(error)} It is {file or engine.url.render_as_string().partition('?')[0]}."
        ) from None
    finally:
        engine.dispose()


def _upgrade_sqlite(connection: Connection, config: Config) -> None:
    # Alembic rebuilds a table by dropping it, which would cascade. The pragma only works outside a transaction.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    connection.detach()  # so that it never serves again with that setting
    # The driver opens no transaction for schema changes, so a failed migration would stay half done.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    orphans = len(connection.exec_driver_sql("PRAGMA foreign_key_check").all())
    command.upgrade(config, "head")
    if len(connection.exec_driver_sql("PRAGMA foreign_key_check").all()) > orphans:
        raise StoreError("The upgrade would have cut logs off from their tables, so nothing was changed.")


def _revision(connection: Connection, scripts: ScriptDirectory) -> str | None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreError("This database is from a newer Table Companion. Upgrade the program; nothing was changed.")
    return current


def migrate(engine: Engine, scripts: Path = paths.MIGRATIONS) -> Path | None:
    """Returns where the database was copied to, if it had to change."""
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    directory, file, copy = ScriptDirectory.from_config(config), sqlite_file(engine.url), None
    with engine.begin() as connection:
        if not file:
            # Several hosts may start at once.
            connection.execute(text("SET LOCAL lock_timeout = 0"))
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        if (current := _revision(connection, directory)) != directory.get_current_head():
            if current:
                folder = backup_folder(engine.url)
                folder.mkdir(parents=True, exist_ok=True)
                copy = (
                    folder / f"{file.stem if file else 'postgresql'}-{current}-{time.strftime('%Y%m%d-%H%M%S')}.backup"
                )
                back_up(engine, copy)
            config.attributes["connection"] = connection
            if file:
                _upgrade_sqlite(connection, config)
            else:
                command.upgrade(config, "head")
    if file:
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    return copy


def require_known(engine: Engine) -> None:
    """For a command that only reads tables and their logs, which every schema so far holds alike.

    It does not migrate, since a server of an older version may be using the database.
    """
    with engine.connect() as connection:
        if not _revision(connection, ScriptDirectory(str(paths.MIGRATIONS))):
            raise StoreError("This is not a Table Companion database, or it has never been served.")

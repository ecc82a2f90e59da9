import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text
from sqlmodel import SQLModel

from companion import paths
from companion.settings import Settings
from companion.store.backup import back_up
from companion.store.errors import StoreError
from companion.store.restore import restore
from companion.store.schema import migrate, opened
from companion.web import create_app
from companion.web.context import tables_of
from tests.support.records import random_gaia, scored
from tests.support.web import create

STORED = Path(__file__).parents[1] / "stored"


def next_version(folder, body):
    scripts = shutil.copytree(paths.MIGRATIONS, folder / "migrations")
    head = max(script.name[:4] for script in (scripts / "versions").glob("*.py"))
    source = f"from alembic import op\nrevision = 'next'\ndown_revision = '{head}'\ndef upgrade():\n    {body}\n"
    (scripts / "versions" / "next.py").write_text(source)
    return scripts


def test_the_migrations_give_the_schema_of_the_models(database):
    with opened(database) as engine:
        assert migrate(engine) is None
        with engine.connect() as connection:
            assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_a_copy_is_made_before_a_migration_and_can_be_restored(make_app, database, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "data_folder", lambda: tmp_path)
    key = create(make_app(database).test_client(), random_gaia(1, rounds=1))
    with opened(database) as engine:
        copy = migrate(engine, next_version(tmp_path, "op.execute('DELETE FROM table_change')"))
    with opened(f"sqlite:///{tmp_path}/restored.db") as engine:
        assert restore(copy, engine) == 1
    restored = make_app(f"sqlite:///{tmp_path}/restored.db").test_client()
    assert restored.get(f"/api/tables/{key}").json == scored(random_gaia(1, rounds=1))


def test_a_failed_migration_leaves_the_schema_as_it_was(database, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "data_folder", lambda: tmp_path)
    with opened(database) as engine:
        migrate(engine)
        with pytest.raises(ZeroDivisionError):
            migrate(engine, next_version(tmp_path, "op.execute('CREATE TABLE half (done INTEGER)'); 1 / 0"))
        assert not inspect(engine).has_table("half")


def test_a_newer_database_is_refused_untouched(tmp_path, sqlite_url):
    with closing(sqlite3.connect(tmp_path / "tables.db")) as connection:
        connection.executescript(
            "CREATE TABLE alembic_version (version_num TEXT); INSERT INTO alembic_version VALUES ('9999')"
        )
    before = (tmp_path / "tables.db").read_bytes()
    with pytest.raises(StoreError, match="newer"), opened(sqlite_url) as engine:
        migrate(engine)
    assert (tmp_path / "tables.db").read_bytes() == before
    assert [path.name for path in tmp_path.iterdir()] == ["tables.db"]


def test_a_backup_restores_into_either_database_with_its_seats(make_app, database, tmp_path):
    source = make_app(f"sqlite:///{tmp_path}/source.db")
    key = create(source.test_client(), random_gaia(1, rounds=1))
    back_up(tables_of(source).store.engine, tmp_path / "backup")
    with opened(database) as engine:
        restore(tmp_path / "backup", engine)
        with pytest.raises(StoreError, match="has tables already"):
            restore(tmp_path / "backup", engine)
    target = make_app(database)
    assert target.secret_key == source.secret_key
    path = f"/api/tables/{key}/record"
    assert target.test_client().get(path).json == source.test_client().get(path).json


def test_a_backup_overwrites_nothing(app, tmp_path):
    (tmp_path / "mine").write_text("precious")
    with pytest.raises(StoreError, match="exists already"):
        back_up(tables_of(app).store.engine, tmp_path / "mine")
    assert (tmp_path / "mine").read_text() == "precious"


def test_sqlite_syncs_every_commit(sqlite_url, migrated, tmp_path):
    """Not with the `app` of the other tests, which does not wait for the disk."""
    shutil.copy(migrated, tmp_path / "tables.db")
    engine = tables_of(create_app(Settings(database=sqlite_url))).store.engine
    with engine.connect() as connection:
        names = "synchronous", "fullfsync", "journal_mode"
        assert [connection.scalar(text(f"PRAGMA {name}")) for name in names] == [2, 1, "wal"]
    engine.dispose()


@pytest.mark.parametrize("release", sorted(STORED.glob("format-*")), ids=lambda folder: folder.name)
def test_what_a_release_stored_opens_whole(make_app, tmp_path, release):
    shutil.copy(release / "tables.db", tmp_path / "old.db")
    client = make_app(f"sqlite:///{tmp_path}/old.db").test_client()
    for game in ("gaia", "truckin"):
        record = json.loads((release / f"{game}.json").read_text(encoding="utf-8"))
        key, expected = record.pop("key"), record.pop("scores")
        assert client.get(f"/api/tables/{key}/record").json == record
        assert [player["score"] for player in client.get(f"/api/tables/{key}").json["players"]] == expected
        assert [player["score"] for player in scored(record)["players"]] == expected
        assert client.get(f"/t/{key}").status_code == client.get(f"/t/{key}/sheet/log").status_code == 200
    assert client.get("/").text.count('class="open"') == 2


def rows_of(file):
    with closing(sqlite3.connect(file)) as connection:
        queries = ("id, key, setup FROM game_table", "* FROM table_change", "* FROM visit", "* FROM setting")
        return [sorted(connection.execute(f"SELECT {query}")) for query in queries]


def test_a_migration_that_rebuilds_the_tables_keeps_every_log_and_seat(tmp_path, sqlite_url):
    shutil.copy(STORED / "format-1" / "tables.db", tmp_path / "tables.db")
    before = rows_of(tmp_path / "tables.db")
    rebuild = "with op.batch_alter_table('game_table', recreate='always') as table: table.drop_column('demo')"
    with opened(sqlite_url) as engine:
        migrate(engine, next_version(tmp_path, rebuild))
        assert rows_of(tmp_path / "tables.db") == before and all(before)
        with engine.begin() as connection:
            connection.execute(text("DELETE FROM game_table"))
    assert rows_of(tmp_path / "tables.db")[:3] == [[], [], []]


def test_a_migration_that_orphans_logs_is_taken_back(tmp_path, sqlite_url):
    shutil.copy(STORED / "format-1" / "tables.db", tmp_path / "tables.db")
    before = rows_of(tmp_path / "tables.db")
    with pytest.raises(StoreError, match="nothing was changed"), opened(sqlite_url) as engine:
        migrate(engine, next_version(tmp_path, "op.execute('DELETE FROM game_table')"))
    assert rows_of(tmp_path / "tables.db") == before


@pytest.mark.parametrize("name", ["a%20b.backup", "what?.backup", "a b#1@é.backup"])
def test_a_backup_of_any_name_restores(tmp_path, sqlite_url, name):
    shutil.copy(STORED / "format-1" / "tables.db", tmp_path / name)
    with opened(sqlite_url) as engine:
        assert restore(tmp_path / name, engine) == 2


def test_the_data_folder_can_have_any_name(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "data_folder", lambda: tmp_path / "50%25?")
    with opened(paths.default_database()):
        assert [file.name for file in (tmp_path / "50%25?").iterdir()] == ["tables.db"]


@pytest.mark.parametrize(
    ("user", "name", "sentence"),
    [
        ("guarded:wrong", None, "refused the user or the password"),
        ("guarded", None, "wants a password"),
        ("nobody_full", None, "has no such user"),
        ("tests", "blockade", "has no such database"),
        ("guarded:right", None, "lacks a right"),
    ],
)
def test_each_way_of_being_turned_away_by_postgresql_has_its_sentence(cluster, user, name, sentence):
    server, _, own = cluster.new_database().replace("tests@", f"{user}@").rpartition("/")
    with pytest.raises(StoreError, match=sentence), opened(f"{server}/{name or own}") as engine:
        migrate(engine)

"""What each version stored opens whole. `write.py` made the folders, and `said.json` is what that version answered."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import pytest
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from click.testing import CliRunner
from sqlalchemy import MetaData

from companion import paths
from companion.cli import main
from companion.core.entry import entry
from companion.games import GAMES
from companion.store.backup import copy_rows
from companion.store.restore import restore
from companion.store.schema import opened
from companion.web.context import tables_of
from tests.support.groups import Group
from tests.support.records import scored
from tests.support.web import ids, tap

each_version = pytest.mark.parametrize("folder", sorted(Path(__file__).parent.glob("schema-*")), ids=lambda f: f.name)


def said(folder):
    return json.loads((folder / "said.json").read_text(encoding="utf-8"))


def cut_to(now, was):
    """What is said now, without the fields that have been added since."""
    if isinstance(was, dict):
        return {name: cut_to(now[name], part) for name, part in was.items()}
    return [cut_to(*pair) for pair in zip(now, was, strict=True)] if isinstance(was, list) else now


def figures(summary):
    """A summary without its sentences, which may be reworded."""
    return summary | {"warnings": [], "not_counting": [one["id"] for one in summary["not_counting"]]}


def assert_group_whole(client, group):
    url = f"/g/{group['key']}"
    assert cut_to(client.get(f"/api/groups/{group['key']}").json, group["summary"]) == group["summary"]
    assert cut_to(client.get(f"{url}/group.json").json, group["file"]) == group["file"]
    assert url in client.get("/").text and ">you<" in client.get(f"{url}/people").text
    assert "Deleted plays" in client.get(f"{url}/more").text
    assert client.get(f"{group['read']}/statistics").status_code == 200
    twin = Group(client.application)
    twin.add(group["file"])
    assert cut_to(twin.summary, group["summary"]) == group["summary"]


def assert_brought_back_whole(client, gone):
    home = client.get("/").text
    assert {client.get(link).status_code for link in (*gone["replaced"], gone["table"], gone["group"])} == {404}
    for link in (gone["table"], gone["group"]):
        assert f"{link}/restore" in home and client.post(f"{link}/restore").location == link
    assert cut_to(client.get(f"{gone['group']}/group.json").json, gone["file"]) == gone["file"]


def assert_whole(app, folder):
    client, tables = app.test_client(), said(folder)["tables"]
    # The cookie's signature is dated, and the fixture has to outlive it.
    app.config["PERMANENT_SESSION_LIFETIME"] = 100 * 365 * 24 * 3600
    client.set_cookie(*said(folder)["cookie"])
    if gone := said(folder).get("gone"):
        tables_of(app).clock = lambda: gone["at"]  # or what was deleted would be purged
    listed = re.findall(r'class="open" href="/t/(\w+)"', client.get("/").text + client.get("/?running=2").text)
    assert set(listed) == set(tables)
    if gone:
        assert_brought_back_whole(client, gone)
    if group := said(folder).get("group"):
        assert_group_whole(client, group)
    for key, table in tables.items():
        record, was = client.get(f"/api/tables/{key}/record").json, table["record"]
        assert (record["setup"], record["entries"]) == (was["setup"], was["entries"])
        assert [one["entry"] for one in record.get("not_counting", ())] == [
            one["entry"] for one in was.get("not_counting", ())
        ]
        summary = figures(table["summary"])
        assert cut_to(figures(client.get(f"/api/tables/{key}").json), summary) == summary
        assert cut_to(scored(was)["players"], summary["players"]) == summary["players"]
        latest = [f"/sheet/entry?id={quote(entry_id)}" for entry_id in ids(client, key)[-12:]]
        for page in ("", "/screen", "/setup", "/sheet/log", "/scores.csv", *latest):
            assert client.get(f"/t/{key}{page}").status_code == 200, page
        # The phone still has its seat, and so is the author of what it logs.
        sent = entry("place", 1) if was["setup"].get("scoring") == "places" else entry("points", 0, vp=1)
        assert tap(client, key, sent, id="today").status_code == 200
        assert client.get(f"/api/tables/{key}/record").json["entries"][-1]["by"] in (0, 1)


@pytest.mark.slow
@each_version
def test_the_database_opens_whole(make_app, sqlite_url, tmp_path, folder):
    shutil.copy(folder / "tables.db", tmp_path / "tables.db")
    assert_whole(make_app(sqlite_url), folder)


@each_version
@pytest.mark.slow
def test_it_is_restored_whole_into_either_database(make_app, database, folder):
    with opened(database) as engine:
        restore(folder / "tables.db", engine)
    assert_whole(make_app(database), folder)


def in_postgresql(cluster, file):
    """A database as that version left it in PostgreSQL, which is then migrated in place and not in a copy."""
    config, schema = Config(), MetaData()
    config.set_main_option("script_location", str(paths.MIGRATIONS))
    with (
        opened(f"sqlite:///{file}") as stored,
        opened(database := cluster.new_database()) as engine,
        stored.connect() as source,
        engine.begin() as target,
    ):
        config.attributes["connection"] = target
        command.upgrade(config, MigrationContext.configure(source).get_current_revision())
        schema.reflect(target, only=lambda name, _: name != "alembic_version")
        copy_rows(source, target, schema)
    return database


@each_version
def test_postgresql_is_migrated_whole(make_app, cluster, tmp_path, monkeypatch, folder):
    monkeypatch.setattr(paths, "data_folder", lambda: tmp_path)
    assert_whole(make_app(in_postgresql(cluster, shutil.copy(folder / "tables.db", tmp_path / "old.db"))), folder)


def test_the_first_release_s_tables_are_migrated_whole_in_postgresql(make_app, cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "data_folder", lambda: tmp_path)
    release = Path(__file__).with_name("format-1")
    client = make_app(in_postgresql(cluster, shutil.copy(release / "tables.db", tmp_path / "old.db"))).test_client()
    for file in (release / "gaia.json", release / "truckin.json"):
        record = json.loads(file.read_text(encoding="utf-8"))
        key, scores = record.pop("key"), record.pop("scores")
        assert client.get(f"/api/tables/{key}/record").json == record
        assert [player["score"] for player in client.get(f"/api/tables/{key}").json["players"]] == scores


@each_version
def test_its_tables_are_listed_without_a_change_to_it(sqlite_url, tmp_path, folder):
    shutil.copy(folder / "tables.db", tmp_path / "tables.db")
    result = CliRunner().invoke(main, ["tables", "--database", sqlite_url, "--public-url", "https://games.test"])
    assert result.exit_code == 0, result.output
    assert all(f"https://games.test/t/{key}" in result.stdout for key in said(folder)["tables"])
    assert "Space Truckin', finished: Ann, 李" in result.stdout
    assert (tmp_path / "tables.db").read_bytes() == (folder / "tables.db").read_bytes()


@each_version
def test_it_holds_every_kind_of_change(folder):
    with closing(sqlite3.connect(f"{(folder / 'tables.db').as_uri()}?immutable=1", uri=True)) as connection:
        changes = [json.loads(body) for (body,) in connection.execute("SELECT body FROM table_change")]
    later = {"next", "pass"} if "group" in said(folder) else set()
    assert {change["op"] for change in changes} >= {"add", "amend", "undo", "redo", "setup", "sit", *later}
    fields = {name for change in changes for part in (change, *change.get("entries", ())) for name in part}
    assert fields >= ({"before"} if folder.name == "schema-0001" else {"before", "moved", "was", "asked"})


def test_the_newest_holds_every_kind_of_entry():
    """A new kind needs a new folder before it is released."""
    records = [table["record"] for table in said(max(Path(__file__).parent.glob("schema-*")))["tables"].values()]
    stored = {(record["game"], sent["kind"]) for record in records for sent in record["entries"]}
    assert {(game.id, kind) for game in GAMES.values() for kind in game.kinds} - stored == set()

"""Deleting, bringing back and purging; and replacing links."""

import re
import time

import pytest
from click.testing import CliRunner
from sqlalchemy import text

from companion.cli import main
from companion.core.entry import entry
from companion.web.context import tables_of
from tests.support.forms import forms_in
from tests.support.groups import Group, bg_export, bg_play
from tests.support.records import finished, pad, row
from tests.support.web import create, seated, tap, text_of

DAY = 24 * 60 * 60
EVERYONE = {"for": "everyone"}


@pytest.fixture
def app(make_app, database):
    return make_app(database)


def days_later(app, days):
    tables_of(app).clock = lambda: time.time() + days * DAY


def rows_in(app, *tables):
    with tables_of(app).store.engine.connect() as connection:
        return [connection.scalar(text(f"SELECT count(*) FROM {table}")) for table in tables]


def scores(client, key):
    return [player["score"] for player in client.get(f"/api/tables/{key}").json["players"]]


def add_to(group, key):
    group.get()
    group_id = tables_of(group.app).store.run(
        lambda link: link.scalar(text("SELECT id FROM play_group WHERE key = :key"), {"key": group.key})
    )
    assert group.client.post(f"/t/{key}/group", data={"group": group_id}).status_code == 303


def test_a_deleted_table_comes_back_whole_in_a_tap(app, client):
    key = create(client, pad(row(1, 2, 3)))
    ann, watch, record = seated(app, key, 0), tables_of(app).open(key).watch_key, f"/api/tables/{key}/record"
    before, code = client.get(record).json, tables_of(app).join_code(tables_of(app).open(key))
    home = client.post(f"/t/{key}/delete", data=EVERYONE, follow_redirects=True).text
    assert "Undo" in text_of(home) and 'class="open"' not in home
    assert (client.get(record).json["code"], tap(ann, key, row(1, 1, 1)).status_code) == ("no-such-table", 404)
    assert client.post("/join", data={"code": code}).status_code == 404
    assert key not in client.get(f"/w/{watch}").text + app.test_client().get("/").text
    assert client.post(f"/t/{watch}/restore").status_code == 404
    days_later(app, 29.9)
    assert all(f"/t/{key}/restore" in forms_in(page) for page in (home, ann.get("/").text, ann.get(f"/t/{key}").text))
    assert [phone.post(f"/t/{key}/restore").location for phone in (ann, client)] == [f"/t/{key}"] * 2
    assert client.get(record).json == before and 'data-mine="0"' in ann.get(f"/t/{key}").text


def test_after_30_days_what_was_deleted_is_purged_and_nothing_else(app, group):
    group.add(finished(pad(row(1, 2, 3))))
    kept, deleted = group.start("Ann"), group.start("Bo")
    group.client.post(f"/t/{deleted}/delete", data=EVERYONE)
    group.post("/delete", **EVERYONE)
    days_later(app, 29.9)
    assert text_of(group.client.get("/").text).count("Bring it back") == 2
    assert rows_in(app, "game_table", "play_group", "play") == [3, 1, 3]
    days_later(app, 30.1)
    assert "Bring it back" not in group.client.get("/").text
    assert rows_in(app, "game_table", "visit", "table_change") == [1, 1, 0]
    assert rows_in(app, "play_group", "play", "person", "member") == [0, 0, 0, 0]
    assert [group.client.post(f"{path}/restore").status_code for path in (f"/t/{deleted}", group.url)] == [404, 404]
    assert group.client.get(f"/t/{kept}").status_code == 200


def test_a_deleted_group_comes_back_with_the_tables_that_went_with_it(app, group):
    group.add(bg_export(bg_play(0, (0, "1", 1))))
    group.add(finished(pad(row(1, 2, 3))))
    group.add(finished(pad(row(4, 5, 6))))
    gone_before = group.ledger.shown[-1].table.key
    app.test_client().post(f"/t/{gone_before}/delete", data=EVERYONE)
    bo, read_only, before = group.phone_of("Bo"), group.read_only, group.get("/group.json")
    group.post("/delete", **EVERYONE)
    assert group.summary["code"] == "no-such-group" and group.key not in bo.get(read_only).text
    assert all(f"{group.url}/restore" in forms_in(bo.get(path).text) for path in ("/", group.url))
    assert bo.post(f"{group.url}/restore").location == group.url
    assert group.get("/group.json") == before and ">you<" in bo.get(f"{group.url}/people").text
    assert bo.get(f"/t/{gone_before}").status_code == 404


def test_a_group_brings_back_a_table_that_a_guest_has_deleted(app, group):
    key, [play] = group.start("Ann", "Bo"), group.ledger.shown
    tap(group.client, key, row(1, 2), entry("finish"))
    group.post(f"/plays/{play.id}", date="2024-01-01", location="Pub", note="Close")
    before = group.get("/plays.csv")
    app.test_client().post(f"/t/{key}/delete", data=EVERYONE)
    assert group.summary["plays"] == 0 and play.id in group.get("/more")
    group.post(f"/plays/{play.id}/restore")
    assert group.get("/plays.csv") == before and scores(group.client, key) == [1, 2]


@pytest.mark.parametrize("deleted", ["play", "group"])
def test_a_table_takes_its_date_place_and_note_to_another_group(app, group, deleted):
    key, [play], other = group.start("Ann", "Bo"), group.ledger.shown, Group(app)
    group.post(f"/plays/{play.id}", date="2024-01-01", location="Pub", note="Close")
    group.post(f"/plays/{play.id}/delete" if deleted == "play" else "/delete", **EVERYONE)
    add_to(other, key)
    assert [(one.date, one.location, one.note) for one in other.ledger.shown] == [("2024-01-01", "Pub", "Close")]
    assert [seat.person for seat in other.ledger.shown[0].seats] == [other.person("Ann"), other.person("Bo")]


def test_the_command_lists_nothing_that_is_deleted(group, database):
    group.client.post(f"/t/{group.start('Ann')}/delete", data=EVERYONE)
    group.post("/delete", **EVERYONE)
    listed = CliRunner().invoke(main, ["tables", "--database", database, "--public-url", "https://x.test"])
    assert listed.stdout.splitlines()[:-1] == ["There are no tables yet."]


def test_a_table_s_old_links_and_code_open_nothing_on_any_worker(make_app, database, app, group):
    old, other = group.start("Ann", "Bo"), make_app(database)
    table, guest, watcher = tables_of(app).open(old), seated(other, old, 1), app.test_client()
    code = tables_of(app).join_code(table)
    assert f"/t/{old}/links" in guest.get(f"/t/{old}/sheet/invite").text
    assert group.client.get(f"/t/{old}/links").status_code == 200
    with watcher.get(f"/w/{table.watch_key}/events") as stream:
        next(stream.response)
        new = group.client.post(f"/t/{old}/links").location.removeprefix("/t/")
        assert next(stream.response).startswith(b"event: gone")
    tried = (
        tap(guest, old, row(9, 9)),
        guest.get(f"/t/{old}"),
        guest.get(f"/w/{table.watch_key}"),
        guest.post("/join", data={"code": code}),
        guest.post(f"/t/{old}/restore"),
        guest.post(f"/t/{old}/links"),
    )
    assert {reply.status_code for reply in tried} == {404} and scores(guest, new) == [0, 0]
    tables_of(other).note_visit("late", table)
    assert new not in guest.get("/").text and tables_of(other).visited_by("late") == []
    assert new in group.client.get("/").text and new in group.get()
    assert 'data-mine="1"' in guest.get(f"/t/{new}").text


def test_a_group_s_old_links_open_nothing_and_its_other_phones_lose_it(group):
    group.add(bg_export(bg_play(0, (0, "1", 1))))
    bo, old, before = group.phone_of("Bo"), (group.url, group.read_only), group.get("/plays.csv")
    assert f"{group.url}/links" in group.get("/invite") and "Replace the links?" in group.get("/links")
    new = re.match(r"/g/\w+", group.post("/links").location)[0]
    assert [bo.get(link).status_code for link in old] == [404, 404]
    assert bo.post(f"{old[0]}/restore").status_code == 404
    assert "Thursdays" not in bo.get("/").text and new in group.client.get("/").text
    assert bo.get(f"{new}/plays.csv").text == before

"""What a later file changes, and that a group takes whatever a group exports."""

import io
import json
from zipfile import ZipFile

import pytest

from companion.core.entry import entry
from companion.groups import files, importing
from companion.web.context import groups_of
from tests.support.groups import Group, bg_export, bg_play, winners
from tests.support.records import finished, pad, row
from tests.support.web import text_of

OLD = bg_export(bg_play(0, (0, "", 0), (1, "", 0), modificationDate="2020-01-01 20:00:00"))
NEW = bg_export(bg_play(1, (0, "5", 0), (2, "9", 1), uuid="P-0", comments="Hm", modificationDate="2020-01-02 08:00:00"))


def the_play(group):
    (play,) = group.ledger.shown
    return play.date, play.note, winners(play)


def test_a_play_follows_the_newer_file_and_not_an_older_one(make_app, database):
    group = Group(make_app(database))
    group.add(OLD)
    assert group.send(NEW).json == {"added": 0, "known": 1, "updated": 1}
    assert [group.send(file).json for file in (NEW, OLD)] == [{"added": 0, "known": 1}] * 2
    assert the_play(group) == ("2020-01-02", "Hm", ["Cy"])


def test_one_that_was_changed_here_stays_and_the_report_says_so(app, group):
    group.add(OLD)
    group.post(f"/plays/{group.ledger.shown[0].id}", date="2020-01-01", location="", note="Mine")
    twin = Group(app)
    twin.add(group.get("/group.json").encode())
    for one in (group, twin):
        assert "1 play differs from the file" in text_of(one.client.post(f"{one.url}/import", json=NEW).text)
        assert the_play(one) == ("2020-01-01", "Mine", [])


def test_a_play_goes_on_following_in_a_group_that_has_moved(app, group):
    group.add(OLD)
    twin, third = Group(app), Group(app)
    for one in (twin, third):
        one.add(group.get("/group.json").encode())
    twin.add(NEW)
    third.add(twin.get("/group.json").encode())
    assert the_play(twin) == the_play(third) == ("2020-01-02", "Hm", ["Cy"])


def test_a_play_with_no_note_of_how_it_came_follows_if_only_its_result_differs(group):
    group.add(OLD)
    groups = groups_of(group.app)
    groups.store.change_play(groups.open(group.key).id, group.ledger.shown[0].id, origin=None)
    assert "updated" not in group.send(NEW).json
    group.add(bg_export(bg_play(0, (0, "1", 0), (1, "2", 1))))
    assert the_play(group) == ("2020-01-01", "", ["Bo"])


@pytest.mark.parametrize("played_on_here", [False, True])
def test_a_table_that_was_running_follows_unless_it_was_played_on(make_app, database, played_on_here):
    group = Group(app := make_app(database))
    key, twin = group.start("Ann", "Bo"), Group(app)
    group.client.post(f"/api/tables/{key}/entries", json=row(1, 2))
    twin.add(running := group.get("/group.json").encode())
    if played_on_here:
        twin.client.post(f"/api/tables/{twin.ledger.shown[0].table.key}/entries", json=row(7, 7))
    for sent in (row(5, 0), entry("finish")):
        group.client.post(f"/api/tables/{key}/entries", json=sent)
    assert [twin.add(group.get("/group.json").encode()), twin.add(running)] == [(0, 1)] * 2
    assert twin.players[0] == (("Ann", 0, 0) if played_on_here else ("Ann", 1, 1))


def test_an_exported_demo_stays_a_demo(app, group, client):
    key = client.post("/demo/truckin").location[3:]
    client.post(f"/api/tables/{key}/entries", json=entry("finish"))
    record = client.get(f"/api/tables/{key}/record").json
    assert record["demo"] is True and client.get(f"/t/{key}/record.json").json == record
    copy = client.post("/api/tables", json=record).json["key"]
    assert client.get(f"/api/tables/{copy}/record").json["demo"] is True
    twin = Group(app)
    assert (group.add(record), twin.add(group.get("/group.json").encode())) == ((1, 0), (1, 0))
    assert [(one.ledger.shown[0].status, one.players) for one in (group, twin)] == [("demo", [])] * 2


@pytest.fixture(params=[("MAX_BYTES", 2500), ("MAX_VALUES", 400)])
def archive(request, group, monkeypatch):
    group.add(bg_export(*(bg_play(0, (0, "3", 1), (1, "2", 0), uuid=f"{n}", comments="é" * 50) for n in range(12))))
    group.add(finished(pad(row(1, 2, 3))))
    monkeypatch.setattr(files, *request.param)
    reply = group.client.get(f"{group.url}/group.json")
    assert "Thursdays.zip" in reply.headers["Content-Disposition"]
    return reply.data


def test_a_group_beyond_the_limits_of_one_file_is_exported_in_parts(app, group, archive):
    whole, by_part, parts = Group(app), Group(app), ZipFile(io.BytesIO(archive))
    assert (whole.add(archive), whole.add(archive)) == ((13, 0), (0, 13))
    assert sum(by_part.add(parts.read(name))[0] for name in parts.namelist()) == 13
    assert whole.get("/plays.csv") == by_part.get("/plays.csv") == group.get("/plays.csv")


def test_an_archive_that_is_damaged_or_too_large_adds_nothing(app, archive, monkeypatch):
    twin, middle = Group(app), len(archive) * 2 // 3
    for damaged in (archive[:middle], archive[:middle] + bytes(40) + archive[middle + 40 :]):
        assert twin.send(damaged).json["code"] == "not-plays"
    monkeypatch.setattr(files, "MAX_PARTS", 1)
    assert twin.send(archive).json["code"] == "too-large" and twin.players == []


def test_a_total_beyond_any_score_is_exported_as_text_where_there_is_no_record(app, group, monkeypatch):
    group.add(finished(pad(row(999_999_999, 1, 2), row(1, 1, 2))))
    monkeypatch.setattr("companion.groups.exporting._record", lambda groups, play: None)
    twin = Group(app)
    twin.add(group.get("/group.json").encode())
    assert [(seat.score, seat.typed) for seat in twin.ledger.shown[0].seats] == [(None, "1000000000"), (2, ""), (4, "")]


def test_a_change_made_while_a_file_is_being_read_is_kept(group):
    group.add(OLD)
    groups = groups_of(group.app)
    plan = importing.read(groups, opened := groups.open(group.key), json.dumps(NEW).encode())
    group.post(f"/plays/{group.ledger.shown[0].id}", date="2020-01-01", location="", note="Mine")
    list(importing.save(groups, opened, plan))
    assert the_play(group) == ("2020-01-01", "Mine", [])

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from companion.core.entry import entry
from companion.store import log
from companion.web.context import tables_of
from tests.support.records import gaia_begun, truckin
from tests.support.web import create, ids, points, seated, tap, taps_in, text_of

MINE = entry("mine", 0, planet="2-ice")


@pytest.fixture
def key(client):
    return create(client, gaia_begun())


@pytest.fixture
def ann(app, key):
    return seated(app, key, 0)


def test_a_resent_tap_counts_once_even_after_its_undo(ann, key):
    assert [tap(ann, key, MINE, id="a").status_code for _ in range(2)] == [200, 200]
    assert points(ann, key) == [12, 10]
    tap(ann, key, op="undo", targets=["a"])
    assert tap(ann, key, MINE, id="a").status_code == 200
    assert points(ann, key) == [10, 10]


def test_a_resent_roll_is_not_rolled_again(client):
    key = create(client, truckin(entry("stage", 0, stage="attack")))
    assert [tap(client, key, entry("roll", 0), roll={"die": 6}, id="a").status_code for _ in range(2)] == [200, 200]
    _, rolled = client.get(f"/api/tables/{key}/record").json["entries"]
    assert 1 <= rolled["die"] <= 6


def test_a_refusal_offers_the_correction_and_then_the_entry(ann, key):
    refused = tap(ann, key, entry("upgrade", 0, planet="1-terra", to="lab"))
    assert refused.status_code == 422
    missed_step = taps_in(refused.json["html"])[0]
    assert [sent["to"] for sent in missed_step["entries"]] == ["trading-station", "lab"]
    assert tap(ann, key, **missed_step).status_code == 200


def test_a_change_that_breaks_a_later_entry_asks_first(ann, key):
    tap(ann, key, MINE, id="a")
    tap(ann, key, entry("upgrade", 0, planet="2-ice", to="trading-station"), id="b")
    asked = tap(ann, key, op="undo", targets=["a"])
    assert (asked.status_code, ids(ann, key)[-2:]) == (409, ["a", "b"])
    assert tap(ann, key, **taps_in(asked.json["html"])[0]).status_code == 200
    assert "Not counting: A trading station is an upgrade of a mine" in text_of(ann.get(f"/t/{key}/sheet/log").text)
    tap(ann, key, op="redo", targets=["a"])
    assert ids(ann, key)[-2:] == ["a", "b"]


def test_undoing_a_round_that_two_phones_sent_undoes_it(app, ann, key):
    tap(ann, key, entry("round", number=2), id="a")
    tap(seated(app, key, 1), key, entry("round", number=2))
    tap(ann, key, op="undo", targets=["a"])
    assert ann.get(f"/api/tables/{key}").json["round"] == 1


def test_a_tap_that_arrives_a_round_late_asks_only_if_that_matters(ann, key):
    tap(ann, key, entry("round", number=2))
    assert tap(ann, key, entry("points", 0, vp=1), round=1).status_code == 200
    asked = tap(ann, key, MINE, round=1)
    assert asked.status_code == 409
    tap(ann, key, **taps_in(asked.json["html"])[0])
    assert points(ann, key) == [13, 10]


def test_a_forgotten_entry_goes_in_before_its_player_passed(ann, key):
    tap(ann, key, entry("pass", 1), id="bo")
    tap(ann, key, entry("pass", 0), id="ann")
    tap(ann, key, entry("round", number=2))
    offered = taps_in(ann.get(f"/t/{key}/sheet/mine?into=1&seat=0").text)
    assert {one["before"] for one in offered} == {"ann"}


def test_a_seat_can_be_taken_over_and_the_log_says_who_entered(app, ann, key):
    new_phone = seated(app, key, 0)
    assert "Who are you?" in ann.get(f"/t/{key}").text
    tap(new_phone, key, entry("points", 1, vp=2))
    assert "entered by Ann" in text_of(ann.get(f"/t/{key}/sheet/log").text)


def test_a_locked_database_is_a_503_and_the_tap_counts_later(ann, key, tmp_path, monkeypatch):
    monkeypatch.setattr(log, "_LOCKED_PATIENCE", 0.05)
    with closing(sqlite3.connect(tmp_path / "tables.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = tap(ann, key, MINE, id="a")
        assert (waiting.status_code, "locked" in waiting.json["error"]) == (503, True)
        assert ann.get(f"/t/{key}").status_code == 200
    assert points(ann, key) == [10, 10]
    assert tap(ann, key, MINE, id="a").status_code == 200


def test_a_full_disk_is_a_503_and_loses_nothing_acknowledged(app, ann, key):
    event.listen(tables_of(app).store.engine, "checkout", lambda raw, *_: raw.execute("PRAGMA max_page_count = 1"))
    replies = [tap(ann, key, entry("points", 0, vp=1, note="x" * 400)) for _ in range(30)]
    assert (replies[-1].status_code, "disk is full" in replies[-1].json["error"]) == (503, True)
    assert points(ann, key)[0] == 10 + sum(reply.status_code == 200 for reply in replies)

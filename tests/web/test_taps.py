import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from companion import chance
from companion.chance import new_rng
from companion.core.entry import entry
from companion.core.luck import Luck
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


def test_every_face_of_the_die_comes_up_and_shows_on_both_phones(app, client, monkeypatch):
    faces = set()
    for seed in range(25):
        monkeypatch.setattr(chance, "luck_of", lambda *table, seed=seed: Luck(str(seed)))
        key = create(client, truckin(entry("stage", 0, stage="attack")))
        tap(ann := seated(app, key, 0), key, entry("roll", 0), roll={"die": 6})
        if (die := client.get(f"/api/tables/{key}/record").json["entries"][-1]["die"]) not in faces:
            faces.add(die)
            for phone in (ann, seated(app, key, 1)):
                assert f"The die shows {die}:" in text_of(phone.get(f"/t/{key}").text)
    assert faces == {1, 2, 3, 4, 5, 6}


def test_outside_the_tests_no_two_draws_are_alike():
    assert new_rng().getrandbits(128) != new_rng().getrandbits(128)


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
    first_round = ids(ann, key)[-1]
    tap(ann, key, entry("round", number=2))
    for harmless in (entry("points", 0, vp=1), entry("round", number=2)):
        assert tap(ann, key, harmless, phase=first_round).status_code == 200
    asked = tap(ann, key, MINE, phase=first_round)
    assert asked.status_code == 409
    tap(ann, key, **taps_in(asked.json["html"])[0])
    assert points(ann, key) == [13, 10]


def test_a_late_tile_is_asked_about_although_it_scores_nothing_itself(ann, key):
    first_round = ids(ann, key)[-1]
    tap(ann, key, entry("round", number=2), entry("mine", 0, planet="3-gaia"))
    asked = tap(ann, key, entry("tech", 0, tile="gaia-mine-3"), phase=first_round)
    tap(ann, key, **taps_in(asked.json["html"])[0])
    assert points(ann, key) == [13, 10]


def test_a_late_pass_goes_into_the_round_that_it_left(ann, key):
    first_round = ids(ann, key)[-1]
    tap(ann, key, entry("round", number=2), id="two")
    assert tap(ann, key, entry("pass", 0, booster="labs"), id="pass", phase=first_round).status_code == 200
    assert ids(ann, key)[-2:] == ["pass", "two"]


def test_a_change_that_another_phone_has_changed_again_has_no_undo(app, ann, key):
    tap(ann, key, entry("points", 0, vp=1), id="a")
    tap(ann, key, entry("points", 0, vp=2), op="amend", targets=["a"])
    tap(seated(app, key, 1), key, entry("points", 0, vp=3), op="amend", targets=["a"])
    assert [one for one in taps_in(ann.get(f"/t/{key}").text) if one.get("op")] == []


def test_a_forgotten_entry_goes_in_before_its_player_passed(ann, key):
    first_round = ids(ann, key)[-1]
    tap(ann, key, entry("pass", 1), id="bo")
    tap(ann, key, entry("pass", 0), id="ann")
    tap(ann, key, entry("round", number=2))
    offered = taps_in(ann.get(f"/t/{key}/sheet/mine?into={first_round}&seat=0").text)
    assert {one["before"] for one in offered} == {"ann"}


def test_a_forgotten_route_goes_into_its_stage(client):
    key = create(client, truckin(entry("stage", 0, stage="control", id="a"), entry("stage", 1, stage="ship", id="b")))
    assert "Ann drew the Control stage" in client.get(f"/t/{key}/sheet/forgotten").text
    offered = taps_in(client.get(f"/t/{key}/sheet/moves?into=a&seat=1").text)
    assert {"entries": [entry("control", 1, route=2)], "before": "b"} in offered


def test_a_change_has_a_receipt_that_takes_it_back_and_is_news_to_the_others(app, ann, key):
    tap(ann, key, MINE, id="a")
    for _ in range(4):
        tap(ann, key, entry("points", 1, vp=1))
    tap(ann, key, entry("mine", 1, planet="3-ice"), op="amend", targets=["a"])
    assert "Bo built a mine on ice in sector 3 Round 1, changed by Ann" in text_of(
        seated(app, key, 1).get(f"/t/{key}").text
    )
    [back] = [one for one in taps_in(ann.get(f"/t/{key}").text) if one.get("op")]
    tap(ann, key, **back)
    assert points(ann, key) == [12, 14]


def test_a_seat_can_be_taken_over_and_the_log_says_who_entered(app, ann, key):
    new_phone = seated(app, key, 0)
    assert "Who are you?" in ann.get(f"/t/{key}").text
    tap(new_phone, key, entry("points", 1, vp=2))
    assert "entered by Ann" in text_of(ann.get(f"/t/{key}/sheet/log").text)


def test_a_locked_database_is_a_503_and_the_tap_counts_later(ann, key, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.store.tables._LOCKED_PATIENCE", 0.05)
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


def test_a_late_move_that_is_impossible_now_can_only_count_back_then(client):
    key = create(client, truckin(entry("stage", 0, stage="control", id="a"), entry("stage", 1, stage="ship", id="b")))
    [answer] = taps_in(tap(client, key, entry("control", 0, route=0), phase="a").json["html"])
    assert (answer["before"], tap(client, key, **answer).status_code) == ("b", 200)


def test_a_change_that_was_taken_back_says_so(ann, key):
    tap(ann, key, entry("points", 0, vp=1), id="a")
    for vp in (2, 1):
        tap(ann, key, entry("points", 0, vp=vp), op="amend", targets=["a"])
    assert "Changed back: +1 Ann got +1 by hand" in text_of(ann.get(f"/t/{key}").text)


def test_a_pass_of_the_round_before_is_no_second_pass(app, ann, key):
    tap(seated(app, key, 1), key, entry("pass", 1, booster="labs"))
    tap(ann, key, entry("round", number=2))
    assert tap(ann, key, entry("pass", 1, booster="mines")).status_code == 200


def test_two_phones_may_both_say_that_a_trucker_is_done(app, client):
    key = create(client, truckin(entry("stage", 0, stage="control")))
    ann, bo = seated(app, key, 0), seated(app, key, 1)
    done = entry("done", 0)
    for phone, sent in ((ann, done), (bo, done), (ann, entry("control", 0, route=0)), (bo, done)):
        assert tap(phone, key, sent).status_code == 200

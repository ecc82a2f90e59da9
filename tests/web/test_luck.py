"""Undo gives no second try at a die or a card."""

import pytest

from companion import chance
from companion.chance import luck_of
from companion.core.entry import entry
from companion.web.context import tables_of
from tests.support.records import truckin, truckin_cards
from tests.support.web import create, seated, tap, taps_in, text_of

ATTACK, DEMAND = (entry("stage", 0, stage=stage) for stage in ("attack", "demand"))


@pytest.fixture(autouse=True)
def real_luck(monkeypatch, seeded_chance):
    monkeypatch.setattr(chance, "luck_of", luck_of)


def entries(client, key):
    return client.get(f"/api/tables/{key}/record").json["entries"]


def hands(client, key):
    return [player["hand"] for player in client.get(f"/api/tables/{key}").json["players"]]


def undo(client, key, sent):
    assert tap(client, key, op="undo", targets=[sent["id"]]).status_code == 200


def test_a_roll_comes_up_again_however_it_is_taken_back(client):
    dice = set()
    for _ in range(12):
        key = create(client, truckin(ATTACK))
        tap(client, key, entry("roll", 0), roll={"die": 6})
        stage, first = entries(client, key)
        tap(client, key, entry("roll", 0), roll={"die": 6}, op="amend", targets=[first["id"]])
        assert entries(client, key)[-1]["die"] == first["die"]
        undo(client, key, first)
        undo(client, key, stage)
        tap(client, key, DEMAND, entry("stage", 1, stage="attack"))
        tap(client, key, entry("roll", 1), roll={"die": 6})
        assert entries(client, key)[-1]["die"] == first["die"]
        dice.add(first["die"])
    assert len(dice) > 1


def test_a_deal_is_undone_whole_and_comes_again_after_a_restart(make_app, client):
    key = create(client, truckin_cards(draws=5))
    before = hands(client, key)
    tap(client, key, DEMAND)
    dealt = hands(client, key)
    assert [sum(hand.values()) for hand in dealt] == [9, 9]
    for taken_back in (0, 3):
        undo(client, key, entries(client, key)[taken_back])
        assert (entries(client, key), hands(client, key)) == ([], before)
        client = make_app().test_client()
        tap(client, key, DEMAND)
        assert hands(client, key) == dealt


def test_the_receipt_and_the_log_speak_of_the_stage_and_redo_brings_its_cards_back(app, client):
    key = create(client, truckin_cards(draws=9))
    phone = seated(app, key, 0)
    tap(phone, key, DEMAND)
    dealt = hands(client, key)
    for op in ("undo", "redo"):
        page = phone.get(f"/t/{key}").text
        assert "Ann drew the Demand stage" in text_of(page.partition("<footer")[2])
        assert "drew a card" not in page + phone.get(f"/t/{key}/sheet/log").text
        assert tap(phone, key, **next(sent for sent in taps_in(page) if sent.get("op") == op)).status_code == 200
    assert hands(client, key) == dealt


def test_the_app_discards_for_the_slow_and_undo_gives_the_choice_back(client):
    key = create(client, truckin_cards(ATTACK, hands=({}, {"food": 4, "ships": 4, "fuel": 4})))
    onward = entry("stage", 1, stage="control")
    tap(client, key, onward)
    halved = hands(client, key)
    assert sum(halved[1].values()) == 6
    assert tap(client, key, entry("discard", 1, cards={"food": 4, "fuel": 2})).json["code"] == "wrong-stage"
    undo(client, key, entries(client, key)[-1])
    assert sum(hands(client, key)[1].values()) == 12
    tap(client, key, onward)
    assert hands(client, key) == halved


def test_a_resent_tap_deals_once_and_a_program_deals_for_itself(app, client):
    key = create(client, truckin_cards())
    assert client.post(f"/api/tables/{key}/entries", json=DEMAND).status_code == 201
    assert len(entries(client, key)) == 1
    for _ in range(2):
        tap(client, key, entry("demand", 0, planet=1, colour="red"), id="chip")
    assert [sent["kind"] for sent in entries(client, key)] == ["stage", "draw", "draw", "demand"]
    assert tables_of(app).open(key).version == 2


def sizes(client, key):
    return [sum(hand.values()) for hand in hands(client, key)]


def test_a_stage_that_is_changed_to_demand_deals_what_drawing_it_would_have(client):
    key = create(client, truckin_cards(draws=3))
    before = hands(client, key)
    tap(client, key, DEMAND, id="drawn")
    dealt = hands(client, key)
    for stage, held in ((ATTACK, before), (DEMAND, dealt), (DEMAND, dealt), (ATTACK, before), (DEMAND, dealt)):
        assert tap(client, key, stage, op="amend", targets=["drawn"]).status_code == 200
        assert hands(client, key) == held
        for op, after in (("undo", before), ("redo", held)):
            assert tap(client, key, op=op, targets=["drawn"]).status_code == 200
            assert hands(client, key) == after
    assert client.get(f"/api/tables/{key}").json["not_counting"] == []


def test_an_earlier_stage_deals_into_its_own_place_and_after_a_restart_too(make_app, client):
    key = create(client, truckin_cards(ATTACK | {"id": "first"}, entry("stage", 1, stage="control"), draws=2))
    assert tap(client, key, DEMAND, op="amend", targets=["first"]).status_code == 200
    restarted = make_app().test_client()
    assert [sent["kind"] for sent in entries(restarted, key)] == ["stage", *["draw"] * 4, "stage"]
    assert (sizes(restarted, key), restarted.get(f"/api/tables/{key}").json["warnings"]) == ([6, 6], [])


@pytest.mark.parametrize(("drawn", "changed"), [(ATTACK, DEMAND), (DEMAND, ATTACK)])
def test_a_change_of_stage_that_is_withdrawn_leaves_the_hands_as_they_were(client, drawn, changed):
    key = create(client, truckin_cards(draws=3))
    tap(client, key, drawn, id="drawn")
    before = entries(client, key)
    for withdrawn in (False, True):
        tap(client, key, changed, op="amend", targets=["drawn"], id="change", withdrawn=withdrawn)
    assert entries(client, key) == before
    for op in ("undo", "redo"):
        tap(client, key, op=op, targets=["drawn"])
    assert entries(client, key) == before

"""A whole move is undone as one, and a charge that can only help needs no tap."""

import pytest

from companion.core.entry import entry
from tests.support.gaia_moves import counted, deliver, has, levels, mine, use
from tests.support.records import finished, on_the_map
from tests.support.stocks import convert, stocked
from tests.support.web import create, seated, tap, taps_in

# Bo's mine on 2 volcanic is near the first two, and not near the third.
NEAR, ALSO_NEAR, FAR = mine("2-titanium"), mine("2-swamp"), mine("3-gaia")
CHARGE = entry("charge", 1, power=1, planet="2-titanium")


class Table:
    def __init__(self, app, record):
        self.client, self.before = app.test_client(), len(record["entries"])
        self.key = create(self.client, record)
        self.phone = seated(app, self.key, 0)

    def tap(self, *entries, **fields):
        reply = tap(self.phone, self.key, *entries, **fields)
        assert reply.status_code == 200, reply.json

    @property
    def logged(self):
        entries = self.client.get(f"/api/tables/{self.key}/record").json["entries"][self.before :]
        return [{name: value for name, value in sent.items() if name not in ("id", "at", "by")} for sent in entries]


def test_a_free_charge_is_logged_once_and_follows_its_move(app):
    table = Table(app, stocked())
    for _ in range(2):
        table.tap(NEAR, id="a")
        assert table.logged == [NEAR, CHARGE]
    table.tap(op="undo", targets=["a"])
    assert table.logged == []
    table.tap(op="redo", targets=["a"])
    assert table.logged == [NEAR, CHARGE]
    table.tap(ALSO_NEAR, op="amend", targets=["a"])
    assert table.logged == [ALSO_NEAR, CHARGE | {"planet": "2-swamp"}]
    table.tap(FAR, op="amend", targets=["a"])
    assert table.logged == [FAR]
    table.tap(NEAR, op="amend", targets=["a"])
    assert table.logged == [NEAR, CHARGE]


def test_a_changed_move_brings_its_free_charge(app):
    table = Table(app, stocked())
    table.tap(FAR, id="a")
    table.tap(NEAR, op="amend", targets=["a"])
    assert table.logged == [NEAR, CHARGE]


def test_the_receipt_is_about_the_move(app):
    table = Table(app, stocked())
    table.tap(NEAR, id="a")
    undos = [one["targets"] for one in taps_in(table.phone.get(f"/t/{table.key}").text) if one.get("op") == "undo"]
    assert undos == [["a"]]


def with_bo_as(faction, *entries):
    return on_the_map(*entries, factions=("terrans", faction), options={"track_resources": True})


@pytest.mark.parametrize(
    "record",
    [
        stocked(has("2-volcanic", "trading-station", seat=1)),
        stocked(counted(1, bowl_1=0, bowl_2=0)),
        stocked(hide_resources=True),
        on_the_map(options={"track_bowls": True}),
        with_bo_as("itars", counted(1, bowl_1=0)),
        with_bo_as("taklons", counted(1, bowl_1=0, brainstone=2, institutes=1)),
    ],
    ids=["it costs", "no room", "given up", "only bowls", "the Itars may burn", "the Taklons choose"],
)
def test_other_charges_are_left_to_their_player(app, record):
    table = Table(app, record)
    table.tap(NEAR)
    assert table.logged == [NEAR]


def test_a_charge_that_has_shrunk_to_a_free_one_needs_no_tap(app):
    table = Table(app, stocked(has("2-volcanic", "lab", seat=1), counted(1, bowl_1=0, bowl_2=1)))
    table.tap(NEAR)
    assert table.logged == [NEAR, CHARGE]


def test_a_record_and_the_api_give_their_own_charges(app):
    table = Table(app, stocked(ALSO_NEAR))
    assert table.client.post(f"/api/tables/{table.key}/entries", json=NEAR).status_code < 300
    assert table.logged == [NEAR]


def test_undoing_a_move_takes_back_its_action_and_conversions(app):
    table, whole = Table(app, stocked()), [convert("qic", "ore"), use("booster-range"), FAR]
    table.tap(convert("ore", "credits"))
    table.tap(*whole, id="a")
    table.tap(op="undo", targets=["a.2"])
    assert table.logged == [convert("ore", "credits")]
    table.tap(op="redo", targets=["a.2"])
    assert table.logged[1:] == whole


def test_after_the_last_pass_nobody_is_asked_to_count(app):
    ended = stocked(entry("round", number=6), entry("pass", 0), entry("pass", 1))
    table = Table(app, ended)
    page = table.phone.get(f"/t/{table.key}").text
    assert ("Everyone counts" in page, "left over" in page, "Show the result" in page) == (False, True, True)
    table = Table(app, finished(ended))
    assert "Provisional" not in table.phone.get(f"/t/{table.key}").text


TWO_SHIPS = levels(trade_volume=2), counted(ships=2), *[entry("ship", 0, planet="2-ice")] * 2
BURN, MOVE_SHIPS, MOVE_ALL = entry("power", 0, move="burn", amount=1), use("move-ships"), use("power-move-all")


def flight(to, *boosts):
    """Ann's ships have a range of 2."""
    return entry("fly", 0, to=to, boosts=list(boosts) or None) | {"from": [1, -1]}


SHORT, LONG = flight([0, 0]), flight([1, 3], "qic")
LANDING = [convert("qic", "ore"), NEAR | {"by_ship": True, "from": [1, -1]}]


@pytest.mark.parametrize(
    ("stock", "first", "second", "logged"),
    [
        ({}, [MOVE_SHIPS, SHORT], [MOVE_SHIPS, deliver("2-volcanic")], [deliver("2-volcanic")]),
        ({}, [MOVE_ALL], [MOVE_SHIPS, SHORT], [SHORT]),
        ({"bowl_3": 2}, [BURN, MOVE_ALL, SHORT], [BURN, MOVE_ALL, SHORT], [SHORT]),
        ({}, [MOVE_SHIPS, LONG], [MOVE_SHIPS, LONG], [flight([1, 3])]),
        ({}, [MOVE_SHIPS, LONG], [MOVE_SHIPS, flight([1, 2], "power")], [flight([1, 2])]),
        ({}, [MOVE_SHIPS, LONG], [flight([1, 4], "qic", "power")], [flight([1, 4], "power")]),
        ({}, [MOVE_SHIPS, SHORT], [MOVE_SHIPS, LONG], [LONG]),
        ({"ore": 6}, [MOVE_SHIPS, SHORT], [LANDING[0], MOVE_SHIPS, LANDING[1]], [*LANDING, CHARGE]),
    ],
    ids=["tile", "action alone", "burn", "QIC", "no power after it", "power too", "first QIC", "own conversion"],
)
def test_ships_that_are_moved_offline_pay_for_one_move(app, stock, first, second, logged):
    table = Table(app, stocked(*TWO_SHIPS, counted(**stock)))
    table.tap(*first)
    table.tap(*second, id="b")
    assert table.logged == [*first, *logged]
    table.tap(op="undo", targets=["b.1" if logged[1:] else "b"])
    assert table.logged == first


def test_a_landing_whose_ship_has_left_is_offered_to_another_ship(app):
    table = Table(app, stocked(*TWO_SHIPS[:-1], entry("ship", 0, planet="3-terra")))
    delivery = deliver("2-volcanic") | {"from": [1, -1]}
    table.tap(MOVE_SHIPS, SHORT)
    refusal = tap(table.phone, table.key, MOVE_SHIPS, delivery).json["html"]
    assert "Ship 2, sector 3, 1 power and 1 QIC" in refusal
    table.tap(**taps_in(refusal)[1])
    # Six hexes are beyond every boost, but the table is the truth.
    assert table.logged == [MOVE_SHIPS, SHORT, delivery | {"from": [4, 0], "boosts": ["qic", "power"]}]


def test_a_new_action_is_paid_though_a_ship_was_left_standing(app):
    before = [MOVE_SHIPS, SHORT, entry("research", 1, track="economy")]
    table = Table(app, stocked(*TWO_SHIPS, *before))
    table.tap(MOVE_ALL, SHORT)
    assert table.logged == [MOVE_ALL, SHORT]


@pytest.mark.parametrize("reached", [levels(trade_bonus=1), levels(trade_volume=5)], ids=["reward", "wild token"])
def test_a_held_planet_gets_the_deliveries_that_a_new_level_brings(app, reached):
    table = Table(app, stocked(*TWO_SHIPS, wild_tokens=True))
    held = table.phone.post(f"/t/{table.key}/held", json={}).json["fresh"]
    table.tap(reached)
    fresh = table.phone.post(f"/t/{table.key}/held", json={"tags": [tag for tag, _ in held.values()]}).json["fresh"]
    assert [address for address in fresh if address.endswith("planet=2-volcanic")]

"""Gaia Project on its map, through the screens."""

import pytest
from playwright.sync_api import expect

from tests.games.gaia.map.test_map_rules import STRONG, built
from tests.support import map_taps
from tests.support.records import on_the_map, random_gaia, scored

SAFARI = (390, 664)
BUDGETS = {
    "mine": 2,
    "upgrade": 2,
    "research": 2,
    "charge": 1,
    # One more than with the reward of last time.
    "deliver": 3,
    "receive": 1,
    "pass": 2,
    "smaller-charge": 2,
    "ship": 1,
    "tech": 1,
}


@pytest.fixture
def table(new_phone, server):
    def table(record):
        key = server.create(record)
        return [new_phone(size=SAFARI).sit(key, player["name"]) for player in record["setup"]["players"]]

    return table


def test_a_round_is_played_on_the_map_within_the_budgets(table, server):
    record = random_gaia(5, rounds=2, turns=3, players=2, with_map=True)
    phones = table(record | {"entries": []})
    taps, scrolls = map_taps.play(phones, record)
    assert {kind: max(taps[kind]) for kind, most in BUDGETS.items() if taps[kind] and max(taps[kind]) > most} == {}
    assert min(taps["mine"]) == min(taps["deliver"]) == 2 and not +scrolls
    assert server.summary(phones[0].key)["players"] == scored(record)["players"]


def test_a_lab_takes_four_taps_with_its_tile_and_step_and_its_neighbour_one(table):
    ann, bo = table(on_the_map(built("2-ice", "trading-station"), built("2-volcanic", "lab", 1), spaceships=False))
    with ann.budget(4):
        map_taps.Player(ann).planet("2-ice").tap("Lab")
        ann.taps_through("7 VP", "Science")
    with bo.budget(1):
        bo.tap("Charge 2")
    ann.shows_points(17, 9)


def test_a_federation_is_taken_as_suggested_or_adjusted_hex_by_hex(table, server):
    ann, _ = table(on_the_map(*STRONG, spaceships=False))
    with ann.budget(3):
        ann.tap("Federate").shows("Power 7 of 7, satellites 1", "#sheet")
        ann.tap("12 VP")
    suggested = server.entries(ann.key)[-1]["hexes"]
    ann.taps_through("Undo", "Federate")
    placed, other = ("1,-2", "0,-1") if [1, -2] in suggested else ("0,-1", "1,-2")
    ann.tap(ann.sheet.locator(f"path[data-hex='{placed}']")).shows("in one piece", "#sheet")
    ann.tap(ann.sheet.locator(f"path[data-hex='{other}']")).shows("Tap a hex", "#sheet")
    ann.tap("12 VP").shows_points(22, 10)
    assert {*map(tuple, server.entries(ann.key)[-1]["hexes"])} ^ {*map(tuple, suggested)} == {(1, -2), (0, -1)}


def test_the_rules_are_searched(phone):
    phone.open("/rules/gaia").page.get_by_label("Search the rules").fill("BRAINSTONE bowl")
    expect(phone.page.locator("details:visible summary")).to_have_text(["Factions", "Final scoring"])
    phone.page.get_by_label("Search the rules").fill("")
    expect(phone.page.locator("details[hidden], details[open]")).to_have_count(0)

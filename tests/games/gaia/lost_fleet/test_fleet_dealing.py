"""What the expansion lays out, and the setups that it refuses."""

from itertools import combinations
from random import Random

import pytest

from companion.games.gaia.board.dealing import is_legal
from companion.games.gaia.board.hexes import distance
from companion.games.gaia.lost_fleet import dealing
from companion.games.gaia.lost_fleet.components import space
from tests.support.fleet_moves import HARD, duel, fleet
from tests.support.labelled import fault_in
from tests.support.records import replay_of

WRECKS = {"twilight", "rebellion", "tf-mars", "eclipse"}


@pytest.mark.parametrize(("players", "sectors", "deep", "single"), [(2, 7, 6, 6), (3, 9, 8, 8), (4, 10, 8, 10)])
def test_the_empty_map_has_a_place_for_each_tile(players, sectors, deep, single):
    laid, small = dealing.empty_map(players)
    assert [(tile.sector, tile.turn) for tile in laid] == [("", 0)] * sectors
    assert [(name, len(hexes)) for name, hexes in small] == [("", 3)] * deep + [("", 1)] * single
    heights = [q + 2 * r for _, [(q, r)] in small[deep:]]
    assert heights == sorted(heights)


@pytest.mark.parametrize(("players", "middle"), [(2, [(0, 0)]), (3, [(0, 0)]), (4, [(0, 0), (5, -4)])])
@pytest.mark.parametrize("seed", range(3))
def test_a_dealt_map_has_low_sectors_in_the_middle_and_its_wrecks_apart(players, middle, seed):
    laid, small = dealing.deal_map(Random(seed), players, ())
    assert is_legal(laid) and {tile.sector for tile in laid if tile.at in middle} <= {"1", "2", "3", "4"}
    wrecks = {name: hexes[0] for name, hexes in small if name in WRECKS}
    assert wrecks.keys() == (WRECKS - {"rebellion"} if players == 2 else WRECKS)
    assert all(distance(*two) > 3 for two in combinations(wrecks.values(), 2))
    deep = {name.removesuffix("b") for name, hexes in small if len(hexes) == 3}
    assert deep == {str(tile) for tile in range(11, 17 if players == 2 else 19)}


@pytest.mark.parametrize(("players", "asteroids", "empty"), [(2, 2, 0), (3, 2, 1), (4, 4, 1)])
def test_the_single_hexes(players, asteroids, empty):
    hexes = space.single_hexes(players)
    assert (sum("asteroid" in name for name in hexes), hexes.count(space.EMPTY_HEX)) == (asteroids, empty)
    assert ("twilight" in hexes, "rebellion" in hexes) == (True, players > 2)


@pytest.mark.parametrize(
    ("eleven", "players", "sixteen"),
    [
        # With the two single ones, the solid sides have five asteroids, and 12b is a sixth.
        (("11", "12", "13", "14", "15"), 2, "16b"),
        (("11", "12b", "13", "14", "15"), 2, "16"),
        (("11", "12", "13", "14", "15"), 3, "16"),
    ],
)
def test_two_players_turn_16_over_for_fewer_than_six_asteroids(eleven, players, sixteen):
    assert space.with_enough_asteroids((*eleven, "16"), players, ("asteroids", "sectors")) == (*eleven, sixteen)


def test_three_players_add_sectors_9_and_10_and_a_hex_for_the_lost_planet():
    two, three = replay_of(duel()).setup, replay_of(fleet()).setup
    assert set(three.sectors_in_play) - set(two.sectors_in_play) == {"9", "10", "17", "18"}
    assert ("x-lost" in two.planets, "x-lost" in three.planets) == (False, True)


def test_each_wreck_has_a_token_and_all_but_the_twilight_a_tile():
    drawn = dealing.deal_layout(Random(1), 2, ["mine-3"])
    assert (drawn["tokens"].keys(), drawn["tiles"].keys()) == (WRECKS - {"rebellion"}, {"tf-mars", "eclipse"})
    assert (len(drawn["artifacts"]), drawn["advanced"]) == (2, "mine-3")


@pytest.mark.parametrize("homes", [["terra"], ["terra", "ice", "swamp"]])
def test_hard_colours_are_the_homes_filled_up_to_three(homes):
    one, other = map(set, dealing.deal_hard_colours(Random(1), homes).values())
    assert (len(one), len(other), one & other) == (3, 3, set(homes))


@pytest.mark.parametrize(
    ("drawn", "code"),
    [
        ({"tokens": {"rebellion": "tech"}}, "not-in-play"),
        ({"tiles": {"twilight": "range-1"}}, "wrong-place"),
        ({"artifacts": ["rescore", "rescore"]}, "drawn-twice"),
        ({"tokens": {"twilight": "tech", "eclipse": "tech"}}, "drawn-twice"),
        ({"tiles": {"tf-mars": "range-1", "eclipse": "range-1"}}, "drawn-twice"),
        ({"advanced": "mine-3"}, "drawn-twice"),
    ],
)
def test_a_layout_that_the_box_does_not_allow(drawn, code):
    assert fault_in(duel(fleet_layout=drawn, layout={"advanced": {"gaia": "mine-3"}})) == (code, "fleet_layout")


@pytest.mark.parametrize(
    ("faction", "hard", "code"), [("itars", HARD, "wrong-faction"), ("moweyds", HARD[:2], "tile-count")]
)
def test_hard_colours_are_three_and_for_two_factions_only(faction, hard, code):
    record = fleet(others=[faction])
    record["setup"]["players"][1]["hard"] = hard
    assert fault_in(record) == (code, "hard")

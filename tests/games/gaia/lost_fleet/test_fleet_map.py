"""The expansion's map: dealing it, copying it, and what follows from it."""

from itertools import combinations
from random import Random

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.core.screen import Ask
from companion.games.gaia import GAIA
from companion.games.gaia.board.hexes import distance, neighbours
from companion.games.gaia.lost_fleet.demo import random_setup
from companion.games.gaia.starmap import federations
from companion.tables import corrections
from companion.web.context import tables_of
from tests.support.fleet_moves import MAP, duel, explore, mapped, ring, sheet
from tests.support.gaia_moves import BO, federation, has, levels, mine, tech, upgrade, use
from tests.support.gists import gist, receipt, told
from tests.support.outcomes import accepted, player, refusal
from tests.support.records import gaia_begun, replay_of
from tests.support.web import create, text_of

HOME = has("1-terra")


@pytest.mark.parametrize(("players", "large", "deep", "single"), [(2, 7, 6, 6), (3, 9, 8, 8), (4, 10, 8, 10)])
def test_a_draw_is_a_whole_setup_on_a_map_without_gaps(players, large, deep, single):
    for seed in range(8):
        setup = GAIA.parse_setup(random_setup(GAIA, Random(seed), players, {}))
        galaxy, drawn = setup.galaxy, setup.fleet_layout
        assert len(galaxy.tile_at) == 19 * large + 3 * deep + single
        inner = [tile.hexes[0] for tile in galaxy.small]
        assert all(at in galaxy.tile_at for hole in inner[deep:] for at in neighbours(hole))
        assert all(distance(*two) > 3 for two in combinations(galaxy.landmarks, 2))
        assert {planet.id for planet in setup.planets.values() if not planet.lost} == set(galaxy.hex_of)
        ships = 3 if players == 2 else 4
        assert (len(drawn.tokens), len(drawn.tiles), len(drawn.artifacts)) == (ships, ships - 1, players)
        assert drawn.advanced and setup.economy


def test_a_draw_for_two_turns_tile_16_over_if_asteroids_score_and_are_few():
    form, seen = GAIA.setup_form, set()
    values = {"lost_fleet": "on", "players.0.name": "A", "players.1.name": "B", "final_tiles.0": "asteroids"}
    for seed in range(25):
        laid = {place.split(",")[0] for place in form.act(values, "draw-all", Random(seed))["map"].split()}
        # Apart from 16, only the solid sides of 12 and 15 have no asteroid.
        seen.add((len({"12", "15"} & laid), "16" in laid))
    assert (2, True) not in seen and {(2, False), (0, True)} <= seen


def test_hard_colours_are_drawn_round_the_homes_in_play():
    factions = {f"players.{row}.faction": name for row, name in enumerate(("moweyds", "xenos", "itars", "tinkeroids"))}
    drawn = [random_setup(GAIA, Random(seed), 4, factions)["players"] for seed in range(5)]
    assert all({"desert", "ice"} < set(players[seat]["hard"]) for players in drawn for seat in (0, 3))
    assert any(players[0]["hard"] != players[3]["hard"] for players in drawn)


def test_the_table_says_which_hex_holds_which_planet():
    hex_of = replay_of(mapped()).setup.galaxy.hex_of
    assert (hex_of["11-protoplanet"], hex_of["11-asteroid"], hex_of["x-asteroid"]) == ((4, -7), (4, -6), (3, -1))


@pytest.mark.parametrize(
    ("tile", "code"),
    [
        ({"sector": "12", "at": [20, 0]}, "wrong-fields"),
        ({"sector": "12", "at": [20, 0], "also": [[21, 0], [22, 0]]}, "wrong-fields"),
        ({"sector": "9", "at": [20, 0], "also": [[21, 0]]}, "wrong-fields"),
        ({"sector": "11b", "at": [20, 0], "also": [[21, 0], [20, 1]]}, "drawn-twice"),
        ({"sector": "twilight", "at": [20, 0]}, "drawn-twice"),
        ({"sector": "rebellion", "at": [20, 0]}, "not-in-play"),
        ({"sector": "12", "at": [0, 0], "also": [[1, 0], [0, 1]]}, "sectors-overlap"),
        ({"sector": "19", "at": [20, 0]}, "unknown-id"),
    ],
)
def test_small_tiles_that_cannot_be_laid(tile, code):
    with pytest.raises(Refusal) as refused:
        replay_of(mapped(map=[*MAP, tile]))
    assert refused.value.code == code


def test_a_map_of_large_sectors_alone_leaves_the_other_planets_in_play():
    assert accepted(mapped(mine("13-asteroid"), mine("x-protoplanet"), explore("eclipse"), map=MAP[:7]))


def test_distance_counts_by_itself_to_the_farther_academy():
    def measured(*entries):
        return player(mapped(*entries, ann="ambas"))["counts"]["distance"]

    institute, near = has("1-terra", "institute"), has("1-swamp", "knowledge-academy")
    far = has("11-protoplanet", "lab"), upgrade("11-protoplanet", "action-academy")
    assert [measured(institute), measured(near), measured(institute, near), measured(institute, near, *far)] == [
        0,
        0,
        2,
        6,
    ]
    assert measured(institute, near, has("1-oxide"), has("1-volcanic"), entry("swap", 0, planet="1-volcanic")) == 3


def test_nothing_goes_on_a_ship_s_hex():
    assert told(mapped(HOME, federation(hexes=[[1, -1], [2, -2], [2, -3]]))) == "not-empty: twilight"
    assert refusal(mapped(mine("1-lost", hex=[2, -3]))).code == "not-empty"
    state = replay_of(mapped(has("1-oxide", "institute"), has("4-ice", "lab"), has("1-volcanic", "lab"))).state
    assert (found := federations.suggestions(state, 0)) and all((1, 2) not in hexes for hexes in found)


def test_exploring_says_its_qic_and_a_ship_gives_no_range():
    assert receipt(mapped(HOME, explore("twilight"))) == "pay-range(qic=1) shuttle(place=1)"
    assert receipt(mapped(HOME, use("gleens-range"), explore("twilight"), ann="gleens")) == "shuttle(place=1)"
    assert player(mapped(HOME, explore("twilight")))["in_range"] == player(mapped(HOME))["in_range"]


def test_the_range_tile_adds_one_until_it_is_covered():
    assert "x-asteroid" in player(mapped(HOME, tech("range-1")))["in_range"]
    assert "x-asteroid" not in player(mapped(HOME, tech("range-1"), tech("mine-3", "range-1")))["in_range"]


def test_a_ring_raises_a_neighbour_s_charge_to_six():
    ringed = has("1-terra", "institute"), tech("big-buildings-4"), ring("1-terra")
    assert player(mapped(*ringed, mine("1-volcanic", BO), ann="moweyds"))["offer"] == 6


@pytest.mark.parametrize(
    ("entries", "planet", "shown"),
    [
        ([], "x-protoplanet", [("vp=6", "credits=2 ore=10 qic=2 steps=3 range-qic=2")]),
        ([levels(gaia=1)], "x-asteroid", [("", "qic=1 uses-gaiaformer range-qic=1")]),
        ([use("giants-steps")], "1-swamp", [("", "credits=2 ore=1 qic=1 free-steps=2 range-qic=1")]),
        ([use("twilight-range")], "3-gaia", [("", "credits=2 ore=1 qic=2 gaia-fee")]),
        (
            [explore("eclipse"), levels(navigation=2)],
            "x-asteroid",
            [("", "needs-gaiaformer"), ("", "credits=6")],
        ),
    ],
)
def test_a_planet_shows_its_price(entries, planet, shown):
    ways = sheet(mapped(HOME, *entries, ann="space-giants"), "planet", planet=planet).data.ways
    choices = [way.choice for way in ways if not way.look.octagon]
    assert [(gist(choice.label), gist(choice.detail)) for choice in choices if len(choice.entries) == 1] == shown


def test_a_setup_comes_back_from_its_form_as_it_was():
    setup = random_setup(
        GAIA, Random(1), 3, {"players.0.faction": "moweyds", "players.1.faction": "xenos", "players.2.faction": "itars"}
    )
    assert GAIA.setup_form.to_setup(GAIA.setup_form.from_setup(setup), Random(0)) == setup


def test_a_satellite_in_deep_space_moves_with_its_tile(client):
    key = create(client, mapped(has("11-asteroid"), federation(hexes=[[4, -6], [5, -7]])))
    values = corrections.fields(tables_of(client.application).open(key))
    turned = values["map"].replace("11,4,-7,4,-6,5,-7", "11,5,-7,4,-7,4,-6")
    assert client.post(f"/t/{key}/setup", data=values | {"map": turned, "action": "anyway"}).status_code == 303
    assert client.get(f"/api/tables/{key}/record").json["entries"][-1]["hexes"] == [[4, -7], [4, -6]]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"economy": ""}, "“The Economy overlay” needs 1 choice"),
        ({"map": "1,0,0,0"}, "not a map of The Lost Fleet for 2 players"),
        ({"fleet_layout.artifacts.1": ""}, "needs 2 choices, and has 1"),
        ({f"players.0.hard.{n}": colour for n, colour in enumerate(("terra", "ice", "swamp"))}, "always hard: desert"),
    ],
)
def test_the_setup_page_says_what_is_wrong(client, change, said):
    chosen = {
        "players.0.name": "Ann",
        "players.0.faction": "moweyds",
        "players.1.name": "Bo",
        "players.1.faction": "xenos",
    }
    values = GAIA.setup_form.act(chosen | {"lost_fleet": "on"}, "draw-all", Random(0)) | {"seed": ""}
    assert client.post("/new/gaia", data=values).status_code == 303
    reply = client.post("/new/gaia", data=values | change)
    assert reply.status_code == 422 and said in text_of(reply.text)


def test_names_on_the_wrong_seats_are_put_right_beside_hard_colours(client):
    key = create(client, duel(has("1-terra"), ann="moweyds"))
    values = corrections.fields(tables_of(client.application).open(key))
    reply = client.post(
        f"/t/{key}/setup", data=values | {"players.0.name": "Bo", "players.1.name": "Ann", "action": "anyway"}
    )
    assert reply.status_code == 303 and client.get(f"/api/tables/{key}/record").json["entries"][-1]["seat"] == 0


def test_the_expansion_is_switched_on_in_mid_game(client):
    key = create(client, gaia_begun(mine("2-ice")))
    values = corrections.fields(tables_of(client.application).open(key)) | {"lost_fleet": "on", "economy": "points"}
    assert client.post(f"/t/{key}/setup", data=values).status_code == 303
    assert client.post(f"/api/tables/{key}/entries", json=explore("eclipse")).json["players"][0]["vp"] == 10 + 2 - 5


def test_without_a_map_the_page_asks_only_which_deep_space_tiles_are_turned_over(client):
    fields = {"map": "", "sector.12b": "on", "sector.18b": "on"}
    setup = random_setup(GAIA, Random(0), 2, fields)
    assert setup["sectors"] == ["1", "2", "3", "4", "5b", "6b", "7b", "11", "12b", "13", "14", "15", "16"]
    key = create(client, duel() | {"setup": setup})
    page = client.post(f"/t/{key}/setup", data=GAIA.setup_form.from_setup(setup) | {"action": "open:map"}).text
    assert 'name="sector.12b" checked' in page and 'type="checkbox" name="sector.11"' not in page


@pytest.mark.parametrize(("qic", "at_once"), [(1, True), (0, False)])
def test_exploring_that_the_stock_cannot_pay_is_not_logged_by_one_tap(qic, at_once):
    record = mapped(HOME, entry("tally", 0, counts={"qic": qic}), options={"track_resources": True})
    assert (
        bool(GAIA.sheets["wreck"](replay_of(record).state, Ask(0, {"at": "twilight"})).data.explore.entries) == at_once
    )


@pytest.mark.parametrize(("ann", "with_a_tile"), [("space-giants", [True, True]), ("darkanians", [True, False])])
def test_the_card_says_that_the_giants_institute_brings_a_tile(ann, with_a_tile):
    ways = sheet(mapped(has("1-terra", "trading-station"), ann=ann), "planet", planet="1-terra").data.ways
    assert [bool(way.look.remark) for way in ways] == with_a_tile

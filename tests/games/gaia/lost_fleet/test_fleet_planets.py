"""The new planets, the factions and the changes to others. Every figure is worked out from the rules."""

import pytest

from companion.core.entry import entry
from companion.games.gaia.base.view.prompts import setup_steps
from companion.games.gaia.lost_fleet.rules.mines import hard_colours
from tests.support.fleet_moves import artifact, duel, explore, fleet, ring, sheet
from tests.support.gaia_moves import (
    BO,
    booster,
    brought,
    counted,
    gained,
    has,
    income,
    levels,
    mine,
    tech,
    upgrade,
    use,
)
from tests.support.gists import codes, gist, receipt, warnings
from tests.support.outcomes import accepted, player, refusal
from tests.support.records import gaia, replay_of

INSTITUTE = has("1-swamp", "institute")
BOWLS = {"track_bowls": True}


def test_a_protoplanet_takes_three_steps_and_pays_six_but_not_for_a_starting_mine():
    assert gained(fleet(mine("11-protoplanet"))) == 6
    assert gained(fleet(mine("x-protoplanet"), tile="terraform-2")) == 6 + 3 * 2
    assert gained(fleet(entry("start", 0, planet="11-protoplanet"), ann="moweyds", tile="mine-2")) == 0


@pytest.mark.parametrize(
    ("built", "left"),
    [
        (mine("11-asteroid"), 1),
        (mine("11-asteroid", eclipse=True), 2),
        (entry("start", 0, planet="11-asteroid"), 2),
        (artifact("asteroid-mine"), 2),
    ],
)
def test_only_an_ordinary_mine_on_an_asteroid_uses_up_a_gaiaformer(built, left):
    assert gained(fleet(levels(gaia=3), booster("gaiaformers"), built, entry("pass", 0))) == 3 * left


def test_an_asteroid_takes_no_steps_and_without_a_gaiaformer_is_warned_about_and_uses_none():
    record = fleet(mine("11-asteroid"), tile="terraform-2")
    assert (gained(record), codes(record)) == (0, ["no-gaiaformer"])
    assert gained(fleet(mine("11-asteroid"), levels(gaia=1), booster("gaiaformers"), entry("pass", 0))) == 3
    spent = fleet(levels(gaia=1), mine("11-asteroid"), entry("gaiaformer", 0, planet="1-transdim"))
    assert codes(spent) == ["no-gaiaformer"]


def test_a_shared_mine_counts_for_deep_space_alone():
    hosts = has("11-protoplanet", seat=BO), has("13-asteroid", seat=BO)
    record = fleet(*hosts, mine("11-protoplanet"), mine("13-asteroid"), ann="lantids")
    counts = player(record)["counts"]
    assert (player(record)["vp"], counts["deep-space"], counts["asteroids"], counts["planet-types"]) == (10, 2, 0, 0)
    assert not warnings(record)


def test_deep_space_and_single_hexes_are_no_sectors():
    counts = player(fleet(has("1-terra"), has("11-asteroid"), has("12-lost"), has("x-asteroid")))["counts"]
    assert (counts["sectors"], counts["deep-space"], counts["asteroids"]) == (1, 2, 2)


@pytest.mark.parametrize(
    ("players", "planet", "there"),
    [
        (2, "17-transdim", False),
        (3, "17-transdim", True),
        (3, "8-terra", False),
        (3, "5b-ice", True),
        (4, "5-ice", True),
        (3, "x-asteroid-3", False),
        (4, "x-asteroid-4", True),
        (2, "x-lost", False),
        (3, "x-lost", True),
    ],
)
def test_the_usual_map_follows_the_number_of_players(players, planet, there):
    assert accepted(fleet(has(planet), others=("geodens", "xenos", "itars")[: players - 1])) == there


def test_two_players_turn_tile_16_over_for_the_asteroids_tile():
    assert accepted(duel(has("16b-asteroid-2"), final_tiles=["asteroids", "sectors"]))
    assert accepted(duel(has("16-protoplanet"))) and accepted(duel(has("x-asteroid-2"), sectors=["1", "12b"]))


@pytest.mark.parametrize(
    ("faction", "tracks", "bowls", "paid"),
    [
        ("tinkeroids", ["science"], [4, 2], {"ore": 1, "knowledge": 2, "charge": 4, "tokens": 1}),
        (
            "darkanians",
            ["navigation", "economy"],
            [4, 2],
            {"credits": 2, "ore": 1, "knowledge": 1, "charge": 5, "tokens": 1},
        ),
        ("moweyds", ["gaia"], [4, 4], {"ore": 1, "knowledge": 1, "charge": 4, "tokens": 1}),
        ("space-giants", ["navigation"], [4, 4], {"ore": 1, "knowledge": 1, "charge": 6, "tokens": 1}),
        ("ivits", [], [2, 2], {"ore": 1, "knowledge": 1, "qic": 1, "charge": 4, "tokens": 1}),
        ("lantids", [], [4, 0], {"ore": 1, "knowledge": 1, "charge": 4, "tokens": 1}),
    ],
)
def test_a_faction_s_start_and_its_income_with_the_institute(faction, tracks, bowls, paid):
    begun = player(duel(ann=faction, options=BOWLS) | {"entries": []})
    assert ([name for name, level in begun["research"].items() if level], begun["bowls"]["tokens"][:2]) == (
        tracks,
        bowls,
    )
    assert income(duel(INSTITUTE, ann=faction)) == paid


def test_the_base_game_keeps_its_own_rows():
    assert player(gaia(factions=("ivits", "geodens"), options=BOWLS))["bowls"]["tokens"][:2] == [2, 4]
    assert "vp" not in player(gaia())["income"]
    assert not accepted(gaia(counted(planet_types=10))) and accepted(fleet(counted(planet_types=11, mines=11)))
    assert not accepted(gaia(entry("charge", 0, power=6))) and accepted(fleet(entry("charge", 0, power=6)))


@pytest.mark.parametrize(
    ("faction", "steps"),
    [("tinkeroids", [1, 3, 0]), ("moweyds", [1, 3, 0]), ("darkanians", [1, 1, 0]), ("space-giants", [2, 2, 0])],
)
def test_steps_to_an_easy_colour_a_hard_one_and_a_gaia_planet(faction, steps):
    scored = [gained(fleet(mine(on), ann=faction, tile="terraform-2")) for on in ("1-terra", "1-swamp", "3-gaia")]
    assert scored == [2 * each for each in steps]


def test_without_hard_colours_the_homes_in_play_are_hard_and_the_rest_is_warned_about():
    for planet, vp, warned in (("1-volcanic", 6, []), ("1-terra", 2, ["setup-lacks"])):
        record = fleet(mine(planet), ann="moweyds", tile="terraform-2")
        del record["setup"]["players"][0]["hard"]
        assert (gained(record), codes(record)) == (vp, warned)


def test_new_factions_place_after_the_mines_and_before_the_ivits():
    steps = setup_steps(replay_of(fleet(ann="ivits", others=("tinkeroids", "xenos", "moweyds"))).state)
    assert [(step.seat, step.piece.id) for step in steps[:6]] == [
        *[(2, "mine")] * 3,
        (1, "institute"),
        (3, "mine"),
        (0, "institute"),
    ]


def test_the_tinkeroids_have_one_tile_a_round_and_each_once():
    def own(*entries):
        spaces = sheet(fleet(*entries, ann="tinkeroids"), "actions").data.spaces
        return [gist(space.choice.label) for space in spaces if space.kind == "own"]

    assert own() == ["count=1", "charge=4", "qic=1"]
    assert own(use("tinker-qic")) == ["qic=1"]
    assert own(use("tinker-qic"), entry("round", number=2)) == ["count=1", "charge=4"]
    assert own(entry("round", number=4)) == ["count=3", "knowledge=3", "qic=2"]
    assert codes(fleet(use("tinker-qic"), use("tinker-charge"), ann="tinkeroids")) == ["action-not-held"]
    assert refusal(fleet(use("tinker-qic"))).code == "wrong-faction"


def test_ships_start_on_the_tinkeroids_institute():
    record = fleet(INSTITUTE, entry("round", number=2), ann="tinkeroids", spaceships=True)
    assert player(record)["ships"] == 3


@pytest.mark.parametrize(
    ("planet", "paid"), [("2-ice", True), ("11-protoplanet", True), ("1-terra", False), ("x-protoplanet", False)]
)
def test_the_darkanians_institute_pays_for_a_first_planet_in_a_sector(planet, paid):
    assert receipt(fleet(INSTITUTE, mine(planet), ann="darkanians")) == "take(credits=2 knowledge=1)" * paid
    assert not receipt(fleet(mine(planet), ann="darkanians"))


def test_the_moweyds_are_first_on_the_t_f_mars_for_nothing():
    record = fleet(explore("tf-mars", BO), ann="moweyds")
    assert (player(record)["vp"], receipt(record)) == (10, "shuttle(place=2) charge(power=2)")
    assert refusal(fleet(explore("tf-mars"), ann="moweyds")).code == "explored-before"


def test_a_ring_adds_two_through_upgrades_and_a_delivery_can_charge_six():
    def moweyds(*entries):
        return fleet(INSTITUTE, has("1-terra"), *entries, ann="moweyds", spaceships=True)

    ringed = moweyds(ring("1-terra"), upgrade("1-terra", "trading-station"))
    assert player(ringed)["counts"]["culture"] - player(moweyds())["counts"]["culture"] == 2 + 1
    delivered = tech("big-buildings-4"), ring("1-swamp"), entry("deliver", BO, planet="1-swamp", rewards=["knowledge"])
    assert gained(moweyds(*delivered, entry("receive", 0, take="charge", power=6))) == -5


@pytest.mark.parametrize(
    ("entries", "code"),
    [
        ([ring("1-swamp"), ring("1-swamp")], "ring-there"),
        ([ring("1-terra")], "structure-missing"),
        ([counted(rings=6), ring("1-swamp")], "none-left"),
        ([ring("1-swamp", BO)], "wrong-faction"),
        ([counted(BO, rings=1)], "wrong-faction"),
    ],
)
def test_rings_that_are_refused(entries, code):
    assert refusal(fleet(INSTITUTE, *entries, ann="moweyds")).code == code


def test_a_ring_needs_the_institute_and_is_placed_once_a_round():
    assert codes(fleet(has("1-terra"), ring("1-terra"), ann="moweyds")) == ["action-not-held"]
    assert codes(fleet(INSTITUTE, has("1-terra"), ring("1-swamp"), ring("1-terra"), ann="moweyds")) == ["action-used"]


def test_the_space_giants_have_two_free_steps_and_a_tile_with_their_institute():
    built = fleet(use("giants-steps"), mine("1-terra"), ann="space-giants")
    assert receipt(built) == "pay-and-range(credits=2 ore=1)"
    assert brought(fleet(has("1-terra", "trading-station"), upgrade("1-terra", "institute"), ann="space-giants")) == [
        "tech"
    ]


@pytest.mark.parametrize(
    ("players", "planet", "paid"),
    [
        (2, "1-terra", "take(knowledge=2)"),
        (2, "3-terra", "take(knowledge=2)"),
        (2, "1-oxide", ""),
        (3, "1-terra", ""),
        (3, "3-terra", "take(knowledge=2) charge(power=1)"),
        (4, "3-terra", "take(knowledge=2)"),
    ],
)
def test_the_lantids_institute_pays_more_at_a_smaller_table(players, planet, paid):
    others = ("geodens", "xenos", "itars")[: players - 1]
    assert receipt(fleet(INSTITUTE, has("3-terra", seat=BO), mine(planet), ann="lantids", others=others)) == paid


def test_the_xenos_buy_a_token_for_bowl_three():
    bought = entry("ore-for-token", 0)
    assert player(fleet(bought, ann="xenos", options=BOWLS))["bowls"]["tokens"] == [2, 4, 1, 0]
    assert refusal(fleet(bought)).code == "wrong-faction"


def test_the_gleens_have_two_more_range_once_a_round():
    assert brought(fleet(use("gleens-range"), ann="gleens")) == ["granted"]
    assert codes(fleet(use("gleens-range"), use("gleens-range"), ann="gleens")) == ["action-used"]


@pytest.mark.parametrize("built", [mine("11-protoplanet"), mine("11-asteroid"), artifact("asteroid-mine")])
def test_the_new_types_pay_the_geodens(built):
    assert "take(knowledge=3)" in receipt(fleet(INSTITUTE, built, ann="geodens", others=["xenos"]))


def test_a_hard_colour_that_is_also_an_opponent_s_home_is_listed_once():
    assert hard_colours(replay_of(duel(ann="tinkeroids")).state, 0) == ("volcanic", "swamp", "ice")

"""Tiles, tokens, the overlay and final scoring. Every figure is worked out from the rules."""

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from tests.games.gaia.lost_fleet.test_fleet_planets import BOWLS
from tests.support.fleet_moves import action, artifact, duel, explore, fleet, ring
from tests.support.gaia_moves import (
    BO,
    booster,
    brought,
    counted,
    federation,
    gained,
    has,
    levels,
    mine,
    more_income,
    step,
    tech,
    upgrade,
    use,
)
from tests.support.gists import codes, receipt
from tests.support.outcomes import player, refusal
from tests.support.records import gaia, replay_of

# Two deep space sectors, two asteroids, three types and two big buildings.
BOARD = has("11-asteroid", "institute"), has("x-asteroid", "action-academy"), has("15-protoplanet"), has("1-terra")
PASS = entry("pass", 0)


@pytest.mark.parametrize(
    ("entries", "vp"),
    [
        ([tech("now-big-buildings")], 2 * 6),
        ([tech("now-deep-space")], 2 * 4),
        ([tech("now-sectors")], 1 * 2),
        ([tech("pass-deep-space"), PASS], 2 * 2),
        ([tech("pass-asteroids"), PASS], 2 * 2),
        ([tech("terraform-2"), mine("1-volcanic")], 3 * 2),
        ([tech("qic-action-4"), action("tech")], 4),
        ([tech("qic-action-4"), action("planet-types")], 4 + 2 + 3),
        ([tech("qic-action-4"), use("rebellion-goods")], 0),
        ([booster("planet-types"), PASS], 3),
        ([booster("deep-space"), PASS], 2 * 2),
    ],
)
def test_what_tiles_and_boosters_score(entries, vp):
    assert gained(fleet(*BOARD, *entries)) == vp


@pytest.mark.parametrize(
    ("name", "paid"),
    [
        ("gaiaformers", {"ore": 1}),
        ("planet-types", {"ore": 1}),
        ("deep-space", {"credits": 3}),
        ("instant-gaia", {"charge": 2}),
    ],
)
def test_a_booster_s_income(name, paid):
    assert more_income(fleet(booster(name))) == paid


@pytest.mark.parametrize(
    ("tile", "planet", "vp"),
    [
        ("new-sector-3", "2-ice", 3),
        ("new-sector-3", "17-transdim", 3),
        ("new-sector-3", "1-swamp", 0),
        ("new-sector-3", "x-asteroid-2", 0),
        ("new-sector-3", "3-desert", 3),
        ("new-type-3", "2-ice", 3),
        ("new-type-3", "3-terra", 0),
        ("new-type-3", "3-desert", 0),
    ],
)
def test_round_tiles_for_new_sectors_and_types(tile, planet, vp):
    assert gained(fleet(*BOARD, has("3-desert", seat=BO), mine(planet), ann="lantids", tile=tile)) == vp


def test_a_shared_mine_does_not_use_a_type_up():
    assert (
        gained(fleet(has("3-desert", seat=BO), mine("3-desert"), mine("1-desert"), ann="lantids", tile="new-type-3"))
        == 3
    )


def test_a_lab_scores_in_its_round():
    assert gained(fleet(has("1-terra", "trading-station"), upgrade("1-terra", "lab"), tile="lab-4")) == 4


def test_the_free_mine_of_a_tile_leaves_its_research_step_open():
    taken = explore("eclipse"), tech("mine-two-steps")
    assert brought(fleet(*taken)) == ["granted", "research"]
    built = fleet(*taken, mine("1-volcanic"))
    assert (receipt(built), brought(built)) == ("pay-and-range(ore=3)", ["research"])
    assert receipt(fleet(tech("ore-knowledge"))) == "take(ore=1 knowledge=3)"


def test_tiles_and_tokens_need_the_wreck_that_they_lie_on():
    drawn = {
        "fleet_layout": {"tokens": {"eclipse": "gold-12"}, "tiles": {"eclipse": "range-1", "tf-mars": "ore-knowledge"}}
    }
    for taken in (tech("range-1"), federation("gold-12")):
        assert codes(duel(taken)) == codes(duel(explore("tf-mars"), taken, **drawn)) == ["not-explored"]
        assert codes(duel(explore("tf-mars"), taken)) == codes(duel(explore("eclipse"), taken, **drawn)) == []
    assert codes(duel(explore("twilight"), tech("range-1"))) == ["not-explored"]
    assert codes(duel(explore("eclipse"), tech("mine-two-steps"), **drawn)) == ["not-in-play"]


@pytest.mark.parametrize(
    ("token", "vp", "taken", "follows"),
    [
        ("gold-12", 12, "", []),
        ("8-credits", 8, "take(credits=8)", []),
        ("7-tokens", 7, "take(ready-tokens=2)", []),
        ("4-knowledge", 4, "take(knowledge=4)", []),
        ("4-ore-qic", 4, "take(ore=2 qic=1)", []),
        ("tech", 0, "", ["tech"]),
        ("far-mine", 0, "", ["granted"]),
        ("three-step-mine", 0, "", ["granted"]),
    ],
)
def test_a_gold_token_pays_is_green_and_exists_once(token, vp, taken, follows):
    record = fleet(federation(token), tile="federation-5")
    assert (gained(record), receipt(record), brought(record)) == (vp + 5, taken, follows)
    again = fleet(federation(token), step("science"), action("rescore", token=token))
    assert (gained(again), brought(again)) == (vp, follows)
    assert not codes(fleet(federation(token), levels(science=4), step("science")))
    assert refusal(fleet(federation(token, BO), federation(token))).code == "none-left"


def test_what_the_gold_tokens_mines_still_cost():
    assert receipt(fleet(federation("far-mine"), mine("1-terra"))) == "pay(ore=6)"
    assert receipt(fleet(federation("three-step-mine"), mine("11-protoplanet"))) == "pay-and-range()"
    assert player(fleet(federation("7-tokens"), options=BOWLS))["bowls"]["tokens"] == [2, 4, 2, 0]


@pytest.mark.parametrize("layout", [{"advanced": "now-mines"}, {}])
def test_the_seventh_tile_needs_25_points_for_two_and_three_ships_for_more(layout):
    def warned(table, *entries, **more):
        taking = federation("6-knowledge"), tech("ore-qic"), *entries, tech("now-mines", "ore-qic")
        return codes(table(*taking, fleet_layout=layout | more))

    ships = explore("twilight"), explore("eclipse"), explore("tf-mars")
    assert warned(duel, counted(vp=24)) == warned(fleet, *ships[:2], counted(vp=25)) == ["level-missing"]
    assert warned(duel, counted(vp=25)) == warned(fleet, *ships) == warned(fleet, counted(vp=25), needs="points") == []


@pytest.mark.parametrize(
    ("side", "level", "paid"),
    [
        ("charge", 3, {"credits": 2, "ore": 1, "charge": 3}),
        ("charge", 4, {"credits": 2, "ore": 2, "charge": 2}),
        ("points", 2, {"credits": 2, "ore": 1, "charge": 2}),
        ("points", 3, {"credits": 3, "ore": 1, "vp": 1}),
        ("points", 4, {"credits": 4, "ore": 2, "vp": 1}),
    ],
)
def test_the_economy_overlay(side, level, paid):
    assert more_income(fleet(levels(economy=level), economy=side)) == paid
    twice = fleet(levels(economy=level), *[entry("round", number=2)] * 2, economy=side)
    assert player(twice)["vp"] == 10 + paid.get("vp", 0)


def test_level_three_of_the_overlay_still_charges_and_an_unknown_side_is_warned_about():
    assert "charge(power=3)" in receipt(fleet(levels(economy=2), step("economy"), economy="points"))
    assert codes(fleet(levels(economy=3), entry("round", number=2), economy=None)) == ["setup-lacks"]


@pytest.mark.parametrize(
    ("tile", "neutral"), [("asteroids", 3), ("deep-space", 3), ("distance", 8), ("planet-types", 6)]
)
def test_a_tie_with_the_neutral_player_on_a_final_tile(tile, neutral):
    record = duel(entry("tally", 0, counts={tile: neutral}), final_tiles=[tile, "satellites"])
    assert player(record)["final"]["tiles"][0] == (18 + 12) // 2


def test_culture_level_from_a_score_sheet():
    figures = counted(mines=4, artifact_mines=1, rings=2, used_gaiaformers=1, research={"gaia": 3})
    # Three mines, two rings, one gaiaformer and the ship of Trading Volume 0.
    assert player(fleet(figures, ann="moweyds", spaceships=True))["counts"]["culture"] == 3 + 4 + 1 + 1


@pytest.mark.parametrize(
    "move",
    [
        explore("twilight"),
        artifact("deep-space"),
        ring("1-terra"),
        mine("11-asteroid"),
        mine("1-terra", eclipse=True),
        tech("range-1"),
        federation("gold-12"),
        action("tech"),
        booster("deep-space"),
        counted(asteroids=1),
    ],
)
def test_its_moves_are_refused_without_it(move):
    assert refusal(gaia(move)).code == "module-off"


def seated(*players):
    return {"players": [{"name": f"P{n}", "faction": faction, **more} for n, (faction, more) in enumerate(players)]}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (seated(("tinkeroids", {}), ("darkanians", {})), "shared-home"),
        (seated(("moweyds", {}), ("space-giants", {})), "shared-home"),
        (seated(("moweyds", {"hard": ["ice", "ice", "terra"]}), ("xenos", {})), "tile-count"),
        (seated(("moweyds", {"hard": ["ice", "gaia", "terra"]}), ("xenos", {})), "unknown-id"),
        (seated(("xenos", {"hard": ["ice", "swamp", "terra"]}), ("itars", {})), "wrong-faction"),
        ({"lost_fleet": False}, "module-off"),
        ({"lost_fleet": False, "economy": None, "sectors": ["1", "11"]}, "module-off"),
        ({"lost_fleet": False, "economy": None, "final_tiles": ["distance", "sectors"]}, "module-off"),
        ({"economy": "both"}, "wrong-value"),
        ({"sectors": ["11", "11b"]}, "drawn-twice"),
        ({"layout": {"tech": {"science": "range-1"}}}, "wrong-place"),
        ({"layout": {"token": "gold-12"}}, "unknown-id"),
        ({"fleet_layout": {"tokens": {"rebellion": "tech"}}}, "not-in-play"),
        ({"fleet_layout": {"tokens": {"twilight": "tech", "eclipse": "tech"}}}, "drawn-twice"),
        ({"fleet_layout": {"tiles": {"twilight": "range-1"}}}, "wrong-place"),
        ({"fleet_layout": {"artifacts": ["rescore", "rescore"]}}, "drawn-twice"),
        ({"fleet_layout": {"advanced": "mine-3"}, "layout": {"advanced": {"science": "mine-3"}}}, "drawn-twice"),
    ],
    ids=str,
)
def test_setups_that_are_refused(change, code):
    record = duel()
    with pytest.raises(Refusal) as refused:
        replay_of(record | {"setup": record["setup"] | change})
    assert refused.value.code == code

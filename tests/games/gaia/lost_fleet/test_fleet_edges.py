"""The expansion's rules at their limits, and what its receipts say."""

import pytest

from companion.core.entry import entry
from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.components.tracks import TRACKS
from companion.games.gaia.lost_fleet.components.tiles import overlaid
from companion.games.gaia.lost_fleet.state import holdings
from tests.support.alone import ADVANCED
from tests.support.fleet_moves import artifact, duel, explore, fleet, mapped, ring
from tests.support.gaia_moves import ANN, BO, counted, federation, has, income, levels, mine, tech, upgrade, use
from tests.support.gists import codes, fixes, lines, receipt, told
from tests.support.moves import resources
from tests.support.outcomes import player
from tests.support.records import replay_of

ABOARD = explore("twilight")
BOWLS = {"options": {"track_bowls": True}}
INSTITUTE = has("1-terra", "institute")


def ann_in(record):
    return replay_of(record).state.players[ANN]


def round_(number):
    return entry("round", number=number)


@pytest.mark.parametrize("move", [explore("eclipse"), artifact("credits-ore"), ring("1-terra")])
def test_no_move_follows_a_pass(move):
    assert codes(fleet(INSTITUTE, ABOARD, entry("pass", ANN), move, ann="moweyds")) == ["already-passed"]


@pytest.mark.parametrize(("vp", "warned"), [(5, []), (4, ["too-few-points"])])
def test_exploring_takes_five_points(vp, warned):
    record = fleet(counted(vp=vp), ABOARD)
    assert (codes(record), lines(record)) == (warned, [(ANN, -5, "exploring", "")])


def test_the_itars_need_a_token_to_explore_and_the_taklons_keep_no_stone_that_is_gone():
    assert codes(fleet(counted(bowl_1=0, bowl_2=0), ABOARD, ann="itars", **BOWLS)) == ["too-few-tokens"]
    assert player(fleet(counted(brainstone=0), ABOARD, ann="taklons", **BOWLS))["bowls"]["brainstone"] == 0


def test_exploring_is_the_move_that_a_range_action_brings():
    record = fleet(use("gleens-range"), mine("1-terra", BO), ABOARD, ann="gleens")
    assert (ann_in(record).follow_ups, replay_of(record).state.moved_last) == ([], BO)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([artifact("asteroid-mine")], [(ANN, 7, "artifacts", "artifact")]),
        ([federation("12"), artifact("rescore", token="12")], [(ANN, 12, "artifacts", "token-again")]),
    ],
)
def test_an_artifact_s_points_are_a_line_of_their_own(entries, expected):
    assert lines(fleet(ABOARD, *entries)) == expected


@pytest.mark.parametrize(("standing", "knowledge"), [([INSTITUTE], 3), ([], 0), ([INSTITUTE, has("11-asteroid")], 0)])
def test_an_artifact_s_mine_is_a_new_type_for_the_geodens_institute(standing, knowledge):
    record = fleet(*standing, ABOARD, artifact("asteroid-mine"), ann="geodens", others=["itars"])
    assert resources(record).get("knowledge", 0) == knowledge


def test_an_artifact_s_income():
    taken = fleet(ABOARD, artifact("income-ore-knowledge"))
    assert "more-income(" in receipt(taken) and income(taken) == {"ore": 1 + 1, "knowledge": 2 + 1}


def test_two_tokens_come_into_bowl_3_with_each_income_and_only_once():
    entries = counted(bowl_1=6, bowl_2=0, bowl_3=1), ABOARD, artifact("income-tokens"), round_(2)
    record, twice = fleet(*entries, **BOWLS), fleet(*entries, round_(2), **BOWLS)
    assert player(record)["bowls"]["tokens"] == player(twice)["bowls"]["tokens"] == [0, 0, 3, 0]
    assert (income(record)["tokens"], ann_in(record).received.tokens, ann_in(record).received.others) == (2, 2, ())
    assert resources(record, ANN)["ready-tokens"] == 2


def test_the_xenos_token_costs_an_ore():
    record = fleet(entry("ore-for-token", ANN), ann="xenos", **BOWLS)
    assert resources(record) == {"ore": -1, "ready-tokens": 1} and receipt(record).startswith("pay(ore=1) ")


def test_a_ring_s_receipt_and_the_ways_on_from_its_refusals():
    assert receipt(fleet(INSTITUTE, ring("1-terra"), ann="moweyds")) == "ring(power=2)"
    assert fixes(fleet(ring("1-terra"), ann="moweyds")) == [[has("1-terra"), ring("1-terra")]]
    assert fixes(fleet(INSTITUTE, counted(rings=6), ring("1-terra"), ann="moweyds"))[0][0] == counted(rings=5)


@pytest.mark.parametrize(
    ("faction", "old", "new", "due"),
    [
        ("space-giants", "trading-station", "institute", 1),
        ("space-giants", "mine", "trading-station", 0),
        ("firaks", "trading-station", "institute", 0),
    ],
)
def test_only_the_space_giants_institute_brings_a_tile(faction, old, new, due):
    assert len(ann_in(fleet(has("1-terra", old), upgrade("1-terra", new), ann=faction)).follow_ups) == due


def test_the_tinkeroids_second_three_tiles_are_for_rounds_4_to_6():
    third, fourth = (holdings(ann_in(fleet(round_(number), ann="tinkeroids"))).tinkering for number in (3, 4))
    assert "tinker-step" in third and "tinker-three-steps" in fourth


@pytest.mark.parametrize(
    ("level", "side", "number", "warned"),
    [(3, None, 2, True), (4, None, 2, True), (5, None, 2, False), (3, "points", 2, False), (3, None, 1, False)],
)
def test_an_income_on_the_overlay_needs_its_side(level, side, number, warned):
    assert ("setup-lacks" in codes(fleet(levels(economy=level), round_(number), economy=side))) == warned


def test_the_overlay_s_points_are_in_the_summary():
    assert income(fleet(levels(economy=3), economy="points"))["vp"] == 1


def test_a_mine_in_a_new_sector_scores_its_round_tile():
    assert lines(fleet(mine("11-protoplanet"), tile="new-sector-3"))[0][1] == 3


def test_the_lantids_second_reward_needs_their_institute():
    assert "knowledge" not in resources(duel(mine("1-terra"), ann="lantids"))


def test_only_an_asteroid_of_one_s_own_takes_a_gaiaformer():
    former = levels(gaia=1)
    own = fleet(former, mine("11-asteroid"))
    assert resources(own) == {"gaiaformers": -1} and "give-up-gaiaformer()" in receipt(own)
    assert "gaiaformers" not in resources(fleet(former, mine("1-terra")))
    assert "gaiaformers" not in resources(
        fleet(former, has("11-asteroid", seat=BO), mine("11-asteroid"), ann="lantids")
    )
    assert (codes(fleet(mine("11-asteroid"))), codes(fleet(mine("1-terra")))) == (["no-gaiaformer"], [])


@pytest.mark.parametrize("academy", ["knowledge-academy", "action-academy"])
def test_the_distance_is_from_the_institute_to_either_academy(academy):
    def measured(*entries):
        return player(mapped(*entries))["counts"]["distance"]

    # Terra is at 1,-1 and oxide at 0,2.
    assert (measured(INSTITUTE, has("1-oxide", academy)), measured(has("1-oxide", academy))) == (3, 0)
    by_hand = INSTITUTE, counted(distance=9)
    assert (measured(*by_hand, has("1-oxide")), measured(*by_hand, has("1-oxide", academy))) == (9, 3)
    assert measured(*by_hand, has("1-oxide", None)) == 9


@pytest.mark.parametrize(
    ("tile", "layout", "vp", "warned"),
    [
        # With all six tracks known, any other tile is the seventh, which needs 25 points and no level.
        ("pass-asteroids", ADVANCED, 25, []),
        ("pass-asteroids", ADVANCED, 24, ["level-missing"]),
        ("mine-3", ADVANCED, 25, ["level-missing"]),
        ("pass-asteroids", {}, 25, []),
    ],
)
def test_which_advanced_tile_is_the_seventh(tile, layout, vp, warned):
    ready = tech("ore-qic"), federation("8-qic"), counted(vp=vp)
    assert codes(duel(*ready, tech(tile, covers="ore-qic"), layout={"advanced": layout})) == warned


def test_level_4_does_not_serve_for_the_seventh_nor_for_a_tile_that_is_not_in_play():
    def warned(tile, **setup):
        return codes(duel(tech("ore-qic"), federation("8-qic"), levels(gaia=4), tech(tile, covers="ore-qic"), **setup))

    assert (warned("pass-asteroids"), warned("pass-asteroids", layout={"advanced": ADVANCED})) == (
        [],
        ["level-missing"],
    )
    drawn = {"layout": {"advanced": ADVANCED}, "fleet_layout": {"advanced": "terraform-2"}}
    assert warned("pass-asteroids", **drawn) == ["not-in-play"]


@pytest.mark.parametrize(
    ("side", "third", "fourth"),
    [
        ("charge", Gain(credits=2, ore=1, charge=3), Gain(credits=2, ore=2, charge=2)),
        ("points", Gain(credits=3, ore=1, vp=1), Gain(credits=4, ore=2, vp=1)),
    ],
)
def test_the_overlay_covers_levels_3_and_4_alone(side, third, fourth):
    printed = TRACKS["economy"]
    covered = overlaid(side, printed).levels
    assert (covered[:3], covered[5:]) == (printed.levels[:3], printed.levels[5:])
    assert (covered[3].income, covered[4].income) == (third, fourth)


@pytest.mark.parametrize(
    ("entries", "begins"),
    [
        ([ABOARD, ABOARD], "explored-before: name=Ann"),
        ([ABOARD, explore("eclipse"), explore("tf-mars"), explore("rebellion")], "none-left: name=Ann most=3"),
        ([artifact("credits-ore", BO), artifact("credits-ore")], "artifact-taken: name=Bo"),
        ([ring("1-terra")], "structure-missing: name=Ann"),
    ],
)
def test_a_refusal_says_whose_pieces_it_is_about(entries, begins):
    assert told(fleet(*entries, ann="moweyds" if entries[0]["kind"] == "ring" else "firaks")).startswith(begins)


def test_a_round_that_two_phones_begin_pays_the_artifact_once():
    assert resources(fleet(ABOARD, artifact("income-tokens"), round_(2), round_(2))) == {}

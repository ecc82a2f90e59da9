"""What a move brings with it: when it can be taken, what it costs, and when it lapses."""

import pytest

from companion.core.entry import entry
from tests.support.fleet_moves import explore, fleet
from tests.support.gaia_moves import ANN, BO, ROUND_1, federation, has, levels, mine, step, table, tech, upgrade, use
from tests.support.gists import codes, lines, receipt
from tests.support.moves import resources
from tests.support.outcomes import refusal
from tests.support.records import replay_of

PASSED = entry("pass", ANN, booster="range")
GAIAFORMER = entry("gaiaformer", ANN, planet="1-transdim")


def due(record):
    return [offer.kind for offer in replay_of(record).state.players[ANN].follow_ups]


@pytest.mark.parametrize(
    "move", [federation(), tech("ore-qic"), step("science"), mine("1-terra"), use("power-ore"), GAIAFORMER]
)
def test_no_move_follows_a_pass(move):
    assert "already-passed" in codes(table(ROUND_1, PASSED, move))


@pytest.mark.parametrize(
    "entries",
    [
        [has("1-terra", "trading-station"), upgrade("1-terra", "lab"), tech("ore-qic")],
        [tech("ore-qic"), step("science")],
        [use("power-one-step"), mine("1-terra")],
        [levels(terraforming=4), step("terraforming"), federation()],
    ],
)
def test_but_what_a_late_move_brings_is_not_warned_of_again(entries):
    assert "already-passed" not in codes(table(ROUND_1, PASSED, *entries))


def test_the_token_of_terraforming_5_is_used_up_and_leaves_the_tile_s_step():
    entries = ROUND_1, levels(terraforming=4), tech("ore-qic"), use("power-ore"), step("terraforming")
    assert (due(table(*entries)), due(table(*entries, federation()))) == (["federation"], [])


@pytest.mark.parametrize(
    ("brings", "late", "own"),
    [
        ([levels(terraforming=4), step("terraforming")], federation(), federation(satellites=2)),
        ([levels(navigation=4), step("navigation")], mine("1-lost"), mine("1-terra")),
    ],
)
def test_a_prize_that_is_logged_late_is_no_move_and_a_like_move_is_one(brings, late, own):
    moved_on = ROUND_1, *brings, use("power-one-step")
    assert (due(table(*moved_on, late)), due(table(*moved_on, use("qic-tech"), own))) == (["granted"], [])


def test_the_lost_planet_leaves_an_action_s_free_step_alone():
    assert resources(table(ROUND_1, use("power-one-step"), mine("1-lost"))) == {}


def test_a_ship_builds_without_an_action_s_free_step_and_leaves_it_due():
    record = table(ROUND_1, has("1-terra"), use("power-one-step"), mine("1-swamp", by_ship=True))
    assert (resources(record), due(record)) == ({"credits": -2, "ore": -1 - 3, "ships": -1}, ["granted"])


def test_a_wreck_s_upgrade_is_free_once():
    opening = explore("rebellion"), has("1-terra"), has("1-swamp"), use("rebellion-station")
    first, second = upgrade("1-terra", "trading-station"), upgrade("1-swamp", "trading-station")
    assert resources(fleet(*opening, first)) == {}
    assert resources(fleet(*opening, first, second)) == {"credits": -6, "ore": -2}


def test_that_upgrade_is_part_of_the_action_and_passes_no_turn():
    opening = explore("rebellion"), has("1-terra"), use("rebellion-station"), step("science", BO)
    assert replay_of(fleet(*opening, upgrade("1-terra", "trading-station"))).state.moved_last == BO


def test_a_wreck_s_project_takes_no_tokens_but_one_by_ship_does():
    opening = explore("tf-mars"), levels(gaia=1), use("tf-mars-project")
    assert resources(fleet(*opening, GAIAFORMER)) == {}
    assert resources(fleet(*opening, GAIAFORMER | {"by_ship": True}, spaceships=True))["tokens"] == -6


def test_the_double_turn_gives_two_more_moves():
    entries = ROUND_1, use("double-turn"), step("science"), step("science")
    left = [replay_of(table(*entries[:end])).state.players[ANN].extra_turns for end in (2, 3, 4)]
    assert left == [2, 1, 0]


def test_a_gaiaformer_needs_an_empty_planet_and_holds_it():
    assert refusal(table(ROUND_1, has("1-transdim", seat=BO), GAIAFORMER)).code == "planet-taken"
    assert refusal(table(ROUND_1, GAIAFORMER | {"seat": BO}, GAIAFORMER)).code == "planet-taken"
    assert codes(table(ROUND_1, GAIAFORMER | {"seat": BO}, mine("1-transdim"))) == ["other-owner"]


def test_the_lost_planet_is_expected_from_navigation_5_on():
    warned = [codes(table(ROUND_1, levels(navigation=level), mine("1-lost"))) for level in (4, 5)]
    assert warned == [["level-missing"], []]


def test_a_tile_that_was_not_logged_is_remembered_into_the_next_round_and_a_step_is_not():
    entries = has("1-terra", "trading-station"), tech("ore-qic"), upgrade("1-terra", "lab"), entry("round", number=2)
    assert [offer.kind for offer in replay_of(table(ROUND_1, *entries)).state.players[ANN].skipped] == ["tech"]


def test_a_second_pass_only_changes_the_booster():
    again = table(ROUND_1, has("1-terra"), entry("pass", ANN, booster="mines"), PASSED)
    assert (lines(again), receipt(again)) == ([], "second-pass()")


def test_a_structure_that_is_taken_off_keeps_its_points():
    assert receipt(table(ROUND_1, mine("1-terra"), has("1-terra", None))) == "points-stay()"
    assert receipt(table(has("1-terra"), has("1-terra", None))) == ""

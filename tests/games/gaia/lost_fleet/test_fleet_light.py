"""The expansion where less than every move is logged, and what even a full log must ask."""

import pytest

from companion.core.entry import entry
from companion.games.gaia import GAIA
from tests.support.fleet_moves import artifact, duel, explore, fleet, mapped, sheet
from tests.support.gaia_moves import booster, counted, gained, has, more_income, prompts, upgrade
from tests.support.gists import codes, receipt, section
from tests.support.outcomes import player
from tests.support.records import gaia

PASS = entry("pass", 0)
DISTANCE = ["distance", "satellites"]


def by_round(*entries, **setup):
    return fleet(*entries, **{"options": {"by_round": True}, "final_tiles": ["structures", "satellites"], **setup})


def cells(record, name, part):
    return {field.keys[-1]: field.value for field in section(sheet(record, name).form, part)}


@pytest.mark.parametrize(
    ("held", "read", "vp"),
    [
        ("gaiaformers", {"used_gaiaformers": 1, "research": {"gaia": 4}}, 2 * 3),
        ("deep-space", {"deep_space": 3}, 3 * 2),
        ("planet-types", {"planet_types": 11}, 11),
    ],
)
def test_passing_scores_the_booster_by_the_tally(held, read, vp):
    assert gained(by_round(booster(held), counted(**read), PASS)) == vp


def test_artifacts_that_are_read_pay_income_and_count_as_mines():
    assert more_income(by_round(counted(artifact_income=True, artifact_tokens=True))) == {
        "ore": 1,
        "knowledge": 1,
        "tokens": 2,
    }
    assert not more_income(by_round(artifact("income-tokens"), counted(artifact_tokens=True)))
    read = counted(board_mines=0, artifact_mines=2)
    assert not more_income(by_round(read, ann="tinkeroids"))
    assert gained(by_round(booster("mines"), read, PASS, ann="tinkeroids")) == 2


def test_a_move_that_is_logged_all_the_same_says_how_the_marker_moves():
    assert receipt(by_round(explore("twilight"))).endswith("marker-back(vp=5)")
    assert codes(by_round(explore("twilight"), artifact("deep-space"))) == ["not-logged"]


def test_the_count_alone_needs_no_more_setup_and_asks_for_what_the_tiles_count():
    values = {"players.0.name": "Ann", "players.0.faction": "moweyds", "players.1.name": "Bo", "lost_fleet": "on"}
    values |= {"spaceships": "on", "options.score_sheet": "on", "final_tiles.0": "distance", "final_tiles.1": "culture"}
    record = gaia() | {"setup": GAIA.setup_form.to_setup(values, None)}
    asked = cells(record, "count", "score")
    assert asked.items() >= {"distance": None, "rings": 0, "used-gaiaformers": 0, "artifact-mines": 0}.items()


def test_without_a_map_the_distance_is_asked_for_whenever_it_may_have_changed():
    def asks(record):
        in_play = any(prompt.key.startswith("distance") for prompt in prompts(record))
        assert in_play == ("distance" in cells(record, "count", "leftovers"))
        return in_play

    both = has("1-terra", "institute"), has("2-ice", "action-academy"), has("3-ice", "lab")
    given = sheet(duel(*both, final_tiles=DISTANCE), "distance").groups[0].choices[6].to
    assert asks(duel(*both, final_tiles=DISTANCE)) and not asks(duel(*both, given, final_tiles=DISTANCE))
    assert player(duel(*both, given, final_tiles=DISTANCE))["counts"]["distance"] == 7
    assert asks(duel(*both, given, upgrade("3-ice", "knowledge-academy"), final_tiles=DISTANCE))
    assert not any(map(asks, (duel(*both), duel(both[0], final_tiles=DISTANCE), mapped(*both, final_tiles=DISTANCE))))

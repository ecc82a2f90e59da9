"""Exploring, the wrecks' actions and the artifacts. Every figure is worked out from the rules."""

import pytest

from companion.core.entry import entry
from companion.games.gaia.lost_fleet.offers import artifacts
from tests.games.gaia.lost_fleet.test_fleet_planets import BOWLS
from tests.support.fleet_moves import action, artifact, duel, explore, fleet
from tests.support.gaia_moves import (
    BO,
    CY,
    brought,
    counted,
    federation,
    gained,
    has,
    income,
    levels,
    mine,
    more_income,
    step,
    tech,
    upgrade,
    use,
)
from tests.support.gists import codes, receipt, told
from tests.support.outcomes import player, refusal
from tests.support.records import replay_of

TWILIGHT = explore("twilight")


@pytest.mark.parametrize(
    ("faction", "vp", "more"),
    [
        ("firaks", -5, ""),
        ("baltaks", -7, ""),
        ("taklons", -5, " stone-to-gaia-area()"),
        ("nevlas", -5, " discard(tokens=1)"),
        ("itars", -5, " discard(tokens=1)"),
    ],
)
def test_what_exploring_costs(faction, vp, more):
    record = fleet(TWILIGHT, ann=faction, others=["xenos"])
    assert (gained(record), receipt(record)) == (vp, f"shuttle(place=1){more}")


def test_later_arrivals_charge_two_two_and_three_for_no_points():
    arrivals = [explore("eclipse", seat) for seat in range(4)]
    record = fleet(*arrivals, others=("geodens", "xenos", "ambas"), options=BOWLS)
    assert [player(record, seat)["bowls"]["tokens"][:3] for seat in range(4)] == [
        [2, 4, 0],
        [0, 6, 0],
        [0, 6, 0],
        [0, 5, 1],
    ]
    assert {player(record, seat)["vp"] for seat in range(4)} == {5}


def test_tracked_bowls_pay_for_exploring_and_for_an_artifact():
    assert player(fleet(TWILIGHT, ann="taklons", options=BOWLS))["bowls"]["brainstone"] == 4
    assert player(fleet(TWILIGHT, ann="nevlas", options=BOWLS))["bowls"]["tokens"] == [1, 4, 0, 0]
    assert player(fleet(TWILIGHT, artifact("credits-ore"), ann="terrans", options=BOWLS))["bowls"]["tokens"] == [
        0,
        2,
        0,
        0,
    ]
    assert codes(fleet(TWILIGHT, artifact("credits-ore"), ann="nevlas", options=BOWLS)) == ["too-few-tokens"]


def test_exploring_that_is_refused():
    assert refusal(fleet(TWILIGHT, TWILIGHT)).code == "explored-before"
    assert told(duel(explore("rebellion"))) == "not-in-play: rebellion"
    assert refusal(duel(TWILIGHT, explore("eclipse"), explore("tf-mars"))).code == "none-left"
    assert refusal(fleet(TWILIGHT, explore("eclipse"), explore("tf-mars"), explore("rebellion"))).code == "none-left"


def test_exploring_with_too_few_points_costs_in_full():
    record = fleet(counted(vp=3), TWILIGHT)
    assert (player(record)["vp"], codes(record)) == (-2, ["too-few-points"])


@pytest.mark.parametrize(
    ("wreck", "taken", "told", "follows"),
    [
        ("twilight", use("twilight-lab"), "pay(power=3 ore=2)", ["granted"]),
        ("twilight", use("twilight-range"), "pay(knowledge=1)", ["granted"]),
        ("rebellion", action("tech"), "pay(qic=3)", ["tech"]),
        ("rebellion", use("rebellion-station"), "pay(power=3 ore=1)", ["granted"]),
        ("rebellion", use("rebellion-goods"), "pay(knowledge=2) take(credits=2 qic=1)", []),
        ("tf-mars", action("standard-tiles"), "pay(qic=2)", []),
        ("tf-mars", use("tf-mars-project"), "pay(power=2)", ["granted"]),
        ("tf-mars", use("tf-mars-step"), "pay(credits=3)", ["granted"]),
        ("eclipse", action("planet-types"), "pay(qic=2)", []),
        ("eclipse", use("eclipse-research"), "pay(power=3 knowledge=2)", ["research"]),
        ("eclipse", mine("11-asteroid", eclipse=True), "pay-and-range(credits=6)", []),
    ],
)
def test_an_action_says_its_price_and_is_for_one_explorer_a_round(wreck, taken, told, follows):
    record = fleet(explore(wreck), taken)
    assert (receipt(record), brought(record), codes(record)) == (told, follows, [])
    assert codes(fleet(taken)) == ["not-explored"]
    by_bo = taken | {"seat": BO} | ({"planet": "13-asteroid"} if "planet" in taken else {})
    assert codes(fleet(explore(wreck), explore(wreck, BO), by_bo, taken)) == ["action-used"]
    assert not codes(fleet(explore(wreck), explore(wreck, BO), by_bo, entry("round", number=2), taken))


def test_the_actions_that_score():
    assert gained(fleet(has("1-terra"), has("x-asteroid"), action("planet-types"))) == 2 + 2
    assert gained(fleet(federation("8-qic"), action("rescore", token="8-qic"))) == 8
    tiles = tech("ore-qic"), tech("charge-4"), tech("action-ore", "charge-4")
    assert gained(fleet(*tiles, action("standard-tiles"))) == 2 + 2
    assert gained(fleet(*tiles, action("standard-tiles"), spaceships=True)) == 2 + 3


def test_the_research_board_s_qic_action_is_covered_and_the_eclipse_builds_only_on_asteroids():
    assert codes(fleet(use("qic-tech"))) == ["not-in-play"]
    assert refusal(fleet(mine("1-terra", eclipse=True))).code == "wrong-fields"


def test_the_twilight_s_lab_scores_and_brings_its_tile():
    record = fleet(
        TWILIGHT, has("1-terra", "trading-station"), use("twilight-lab"), upgrade("1-terra", "lab"), tile="lab-4"
    )
    assert (gained(record), brought(record)) == (4, ["tech"])


def test_an_instant_project_takes_no_tokens():
    record = fleet(levels(gaia=1), use("tf-mars-project"), entry("gaiaformer", 0, planet="1-transdim"))
    assert (receipt(record), brought(record)) == ("instant-project()", [])


def test_better_terms_end_with_the_player_s_next_move():
    assert not receipt(fleet(use("tf-mars-step"), step("science"), mine("1-terra")))


@pytest.mark.parametrize(
    ("name", "vp", "taken"),
    [
        ("asteroid-mine", 7, ""),
        ("protoplanet-mine", 7, ""),
        ("science-levels", 3 * 2, ""),
        ("gaia-levels", 3 * 4, ""),
        ("high-tracks", 3 * 2, ""),
        ("deep-space", 3 * 1, ""),
        ("planet-types", 3 + 2, ""),
        ("knowledge-qic", 0, " take(knowledge=3 qic=1)"),
        ("credits-ore", 0, " take(credits=5 ore=2)"),
        ("ore-credits", 0, " take(credits=3 ore=3)"),
    ],
)
def test_what_an_artifact_pays_at_once(name, vp, taken):
    board = levels(science=2, gaia=4, economy=3), has("11-asteroid"), has("11-protoplanet")
    record = fleet(TWILIGHT, *board, artifact(name))
    assert (gained(record), receipt(record), codes(record)) == (vp, f"discard(tokens=6){taken}", [])


def test_an_artifact_scores_a_held_token_again():
    assert gained(fleet(federation("7-ore"), artifact("rescore", token="7-ore"), tile="federation-5")) == 7
    assert codes(fleet(TWILIGHT, artifact("rescore", token="7-ore"))) == ["token-not-held"]
    assert refusal(fleet(artifact("deep-space", token="12"))).code == "wrong-fields"


def test_artifacts_that_pay_income():
    assert more_income(fleet(artifact("income-ore-knowledge"))) == {"ore": 1, "knowledge": 1}
    assert more_income(fleet(artifact("income-tokens"))) == {"tokens": 2}
    paid = fleet(artifact("income-tokens"), entry("round", number=2), options=BOWLS)
    assert player(paid)["bowls"]["tokens"] == [0, 0, 2, 0]


def test_an_artifact_exists_once_and_needs_the_twilight():
    assert refusal(fleet(artifact("deep-space", CY), artifact("deep-space"))).code == "artifact-taken"
    assert codes(fleet(explore("eclipse"), artifact("deep-space"))) == ["not-explored"]
    assert codes(fleet(TWILIGHT, artifact("deep-space"), fleet_layout={"artifacts": ["rescore"]})) == ["not-in-play"]


@pytest.mark.parametrize(("tile", "vp"), [("mine-2", 2), ("new-type-3", 3), ("new-sector-3", 0), ("terraform-2", 0)])
def test_an_artifact_s_mine_counts_as_built(tile, vp):
    assert gained(fleet(artifact("protoplanet-mine"), tile=tile)) == 7 + vp
    offered = artifacts(replay_of(fleet(tile=tile)).state, 0)
    assert [one.points for one in offered if one.move.artifact == "protoplanet-mine"] == [7 + vp]


def test_an_artifact_s_mine_stands_nowhere():
    before, after = fleet(spaceships=True), fleet(artifact("asteroid-mine"), spaceships=True)
    grown = {name for name, count in player(after)["counts"].items() if count != player(before)["counts"][name]}
    assert (grown, income(after)) == ({"structures", "planet-types", "asteroids"}, income(before))
    assert gained(fleet(counted(mines=7), artifact("asteroid-mine"), mine("1-terra"), tile="mine-2")) == 2

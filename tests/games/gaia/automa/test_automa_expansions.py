import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from tests.support.alone import (
    ANN,
    AUTOMA,
    FIRST_MAP,
    FLEET,
    TILES,
    alone,
    automa_in,
    built,
    its,
    scores,
    turn,
    under_way,
)
from tests.support.gaia_moves import counted, deliver, levels, use
from tests.support.outcomes import refusal, warnings
from tests.support.records import replay_of

MINE, UPGRADE, COVER = 4, 11, 14
RIM = its("6b-desert")
# These leave it the asteroid at 2 steps, the protoplanet at 3 and 6b terra at 3.
CROWDED = [entry("place", ANN, planet=name, building="mine") for name in ("6b-gaia", "6b-transdim-2")]


def fleet(*entries, **setup):
    return under_way(*entries, **FLEET | setup)


def aboard(record):
    return replay_of(record).state.parts["lost_fleet"]


def passing(tile, round, **setup):
    tiles = [*TILES[: round - 1], tile, *TILES[round:]]
    cards = map(turn, (4, 7, 13, *[6, 9, 11, 14][:round], 5))
    return scores(under_way(turn(1, 2), *cards, round=round, round_tiles=tiles, **setup))


@pytest.mark.parametrize(
    ("level", "vp"), [("automalein", 0), ("automa", 15), ("automaechtig", 20), ("ultoma", 25), ("alptrauma", 10)]
)
def test_its_starting_points_with_the_fleet(level, vp):
    assert automa_in(alone(level=level, **FLEET))["vp"] == vp


def test_the_twilight_is_left_out_and_the_player_has_two_shuttles():
    explore = [entry("explore", ANN, wreck=wreck) for wreck in ("rebellion", "eclipse", "tf-mars", "twilight")]
    assert aboard(fleet(*explore[:2])) == {"rebellion": [ANN], "tf-mars": [], "eclipse": [AUTOMA, ANN]}
    assert refusal(fleet(*explore[:3])).code == "none-left"
    assert refusal(fleet(explore[3])).code == "not-in-play"
    assert refusal(fleet(entry("artifact", ANN, artifact="credits-ore"))).code == "not-in-play"


def test_the_moweyds_are_first_on_the_t_f_mars():
    assert aboard(alone(ann="moweyds", **FLEET | {"wreck": "tf-mars"}))["tf-mars"] == [ANN, AUTOMA]


@pytest.mark.parametrize("lacking", [{"wreck": None}, {"wreck": "twilight"}, {"map": FIRST_MAP}])
def test_the_setup_needs_its_shuttle_and_the_small_tiles(lacking):
    with pytest.raises(Refusal) as refused:
        replay_of(alone(**FLEET | lacking))
    assert refused.value.code == "missing-field"


def test_an_asteroid_is_two_steps_and_a_protoplanet_three_and_pays_nothing():
    assert built(fleet(RIM, *CROWDED, turn(13, MINE))) == {"x-asteroid": "mine"}
    taken = [entry("place", ANN, planet=name, building="mine") for name in ("x-asteroid", "6b-terra")]
    record = fleet(RIM, *CROWDED, *taken, turn(13, MINE))
    assert (built(record), scores(record)) == ({"x-protoplanet": "mine"}, 1)


@pytest.mark.parametrize(
    ("tile", "planet"), [("asteroids", "x-asteroid"), ("deep-space", "x-asteroid"), ("sectors", "6b-gaia")]
)
def test_what_the_fleet_s_final_tiles_prefer(tile, planet):
    # Both lone planets are 2 from deep space, and the asteroid has fewer steps. Neither is in a sector.
    assert built(fleet(RIM, turn(7, MINE), final_tiles=[tile, "satellites"])) == {planet: "mine"}


def test_for_the_distance_it_upgrades_far_from_its_institute_until_it_has_an_academy():
    standing = [its("1-terra", "institute"), its("1-swamp"), RIM]
    tiles = {"final_tiles": ["satellites", "distance"]}
    assert built(fleet(*standing, turn(7, UPGRADE), **tiles)) == {"6b-desert": "trading-station"}
    academy = its("1-oxide", "knowledge-academy")
    assert built(fleet(*standing, academy, turn(7, UPGRADE), **tiles)) == {"1-swamp": "trading-station"}
    far = fleet(standing[0], its("6b-desert", "lab"), turn(7, UPGRADE), **tiles)
    assert automa_in(far)["counts"]["distance"] == 10


def test_a_cover_explores_a_ship_or_covers_an_action_there_with_its_left_neighbour():
    # From the right: the T F Mars, the Eclipse's three actions, the Rebellion.
    explored = fleet(turn(6, COVER))
    assert (aboard(explored)["tf-mars"], automa_in(explored)["covered"], scores(explored)) == ([AUTOMA], [], 3)
    assert automa_in(fleet(turn(13, COVER)))["covered"] == ["eclipse-mine", "eclipse-research"]
    assert automa_in(fleet(turn(4, COVER)))["covered"] == ["planet-types"]
    assert automa_in(fleet(use("eclipse-research"), turn(13, COVER)))["covered"] == ["eclipse-mine"]


@pytest.mark.parametrize(("tile", "vp"), [("lab-4", [4, 8]), ("new-sector-3", [3, 6]), ("new-type-3", [4, 6])])
def test_passing_on_the_fleet_s_tiles(tile, vp):
    assert [passing(tile, round, **FLEET) for round in (3, 4)] == vp


@pytest.mark.parametrize("tile", ["delivery-3", "delivery-4"])
def test_passing_on_a_delivery_tile(tile):
    assert [passing(tile, round, spaceships=True) for round in (3, 4)] == [3, 6]


def test_it_has_no_ships_and_answers_no_delivery():
    record = under_way(its("1-terra"), deliver("1-terra"), spaceships=True)
    assert (automa_in(record)["ships"], warnings(record), replay_of(record).steps[-1].outcome.to_answer) == (0, [], ())


def test_it_leaves_the_added_tracks_and_actions_alone():
    record = under_way(turn(6, 17), turn(COVER), spaceships=True)
    automa = automa_in(record)
    assert (automa["research"]["science"], automa["covered"]) == (1, ["power-2-knowledge"])
    assert refusal(under_way(levels(AUTOMA, trade_bonus=1), spaceships=True)).code == "wrong-seat"


def test_its_trade_tokens_are_its_satellites_and_its_culture_is_what_it_has():
    standing = its("1-terra", "institute"), its("1-swamp"), counted(AUTOMA, satellites=5), levels(AUTOMA, gaia=5)
    counts = automa_in(under_way(*standing, spaceships=True))["counts"]
    assert (counts["trade-tokens"], counts["culture"]) == (5, 3 + 1 + 2 + 1)

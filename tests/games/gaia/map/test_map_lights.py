"""What the map points out, and how pieces share a hex."""

from companion.core.entry import entry
from companion.games.gaia.starmap.drawing import centre
from companion.games.gaia.starmap.lights import BOOSTED, IN_RANGE, OPEN, lights
from companion.games.gaia.starmap.pieces import pieces_of
from tests.games.gaia.map.test_map_rules import built
from tests.games.gaia.map.test_map_screens import screen
from tests.support.records import on_the_map, replay_of


def test_planets_are_lit_by_what_it_takes_to_reach_them_and_only_for_the_player_to_move():
    # Ann's range is 1. From her mine on 2 ice, 2 desert is one hex away and 2 titanium two.
    state = replay_of(on_the_map(spaceships=False)).state
    lit, waiting = lights(state, 0, to_move=True), lights(state, 0, to_move=False)
    assert (lit["2-desert"], lit["2-titanium"]) == (OPEN, BOOSTED)
    assert not {"2-ice", "2-volcanic", "7-swamp"} & lit.keys()
    assert waiting["2-desert"] == IN_RANGE and set(waiting.values()) == {IN_RANGE}


def test_ships_of_two_players_on_one_hex_each_keep_to_a_corner():
    def ships(*flights):
        placed = entry("ship", 0, planet="2-ice"), entry("ship", 1, planet="2-volcanic")
        everyone = pieces_of(replay_of(on_the_map(*placed, *flights)).state)
        return [(one.at, one.kind, one.crowded) for own in everyone for one in own.pieces if one.icon == "ship"]

    ann, bo = (entry("fly", seat, to=[0, -1]) | {"from": at} for seat, at in enumerate(([1, -1], [-1, -1])))
    assert ships(ann) == [(centre((0, -1)), "ship", False), (centre((-1, -1)), "moored", False)]
    assert ships(ann, bo) == [(centre((0, -1)), "ship", True)] * 2


def test_an_offered_charge_shows_its_points_and_the_bowls_afterwards():
    entries = built("2-volcanic", "lab", 1), entry("mine", 0, planet="2-titanium")
    prompt = next(one for one in screen(1, *entries, options={"track_bowls": True}).prompts if one.cause)
    (answer,), before = prompt.picture.data.answers, prompt.picture.data.bowls
    assert (prompt.cause.seat, answer.amount, answer.points) == (0, 2, -1)
    assert answer.bowls.room == before.room - 2

"""What becomes of entries when the setup is corrected, and when a computer takes a seat."""

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.games import GAMES
from tests.support.corrected import carried
from tests.support.outcomes import refusal
from tests.support.records import replay_of, truckin, truckin_cards

ANN, BO = 0, 1
BOARD = truckin()


def test_a_route_of_the_setup_follows_its_index_and_one_opened_in_play_its_planets():
    moved = {"routes": [1, 0, 2, 3], "planets": [1, 0, 2, 3]}
    routes = [carried(entry("control", ANN, route=route), BOARD, BOARD, **moved)["route"] for route in (0, 3, 301, 99)]
    assert routes == [1, 3, 300, 99]


def test_none_of_a_colour_that_is_gone_is_dropped_from_a_load():
    red = truckin(colours=["red"], planets=[{"name": name} for name in ("Ash", "Birch", "Cedar", "Dun")])
    loads = {"red": 0, "blue": 0}, {"red": 1, "blue": 1}
    assert [carried(entry("load", ANN, cargo=one), BOARD, red)["cargo"] for one in loads] == [{"red": 0}, loads[1]]


def test_a_correction_of_the_board_outlives_its_player_and_one_of_their_freighter_does_not():
    gone = {"players": [None, 0]}
    assert carried(entry("adjust", ANN, chips=3), BOARD, BOARD, **gone) == entry("adjust", 0, chips=3)
    assert carried(entry("adjust", BO, chips=3), BOARD, BOARD, players=[1, 0])["seat"] == 0
    for own in ({"freighter": 1}, {"hold": {"red": 1}}):
        with pytest.raises(Refusal):
            carried(entry("adjust", ANN, **own), BOARD, BOARD, **gone)


@pytest.mark.parametrize(
    ("sent", "params"),
    [
        (entry("adjust", ANN, route=2, mined=True), {"route": "2"}),
        (entry("adjust", ANN, planet=1), {"planet": "1"}),
        (entry("adjust", ANN, freighter=1), {"freighter": "1"}),
        (entry("adjust", ANN, chips=0), {"supply": "1"}),
        (entry("rules", route=2, length=3), {"route": "2"}),
        (entry("rules", rounds=3), {"figures": "1"}),
        (entry("rules", cards=False), {}),
        (entry("bot", ANN), {"computers": "1"}),
    ],
)
def test_a_correction_is_changed_on_the_sheet_that_made_it(sent, params):
    assert GAMES["truckin"].parse_entry(sent).sheet_params() == params


def test_a_computer_takes_a_seat_once_and_hands_it_back():
    easy, person = entry("bot", BO, bot="easy"), entry("bot", BO)
    replay = replay_of(truckin_cards(easy, easy, person, person, easy))
    assert [step.outcome.redundant for step in replay.steps] == [False, True, False, True, False]
    assert replay.state.bots == {BO: "easy"} and replay_of(truckin(person)).state.bots == {}


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (truckin(entry("bot", BO, bot="easy")), "cards-on-paper"),
        (truckin_cards(entry("bot", BO, bot="easy"), entry("rules", cards=False)), "cards-on-paper"),
        (truckin_cards(entry("take-hand", ANN)), "cards-on-phones"),
        (truckin(entry("adjust", ANN, hold={"green": 1})), "unknown-colour"),
        (truckin(entry("adjust", ANN, planet=0, demand={"green": 1})), "unknown-colour"),
        (truckin(entry("adjust", ANN, planet=4)), "unknown-planet"),
    ],
)
def test_refused(record, code):
    assert refusal(record).code == code

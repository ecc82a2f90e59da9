from collections import Counter
from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.games import GAMES
from companion.games.truckin.components import COLOURS
from companion.games.truckin.offers import sales
from companion.games.truckin.rules.order import busy
from companion.games.truckin.view.moves import moves_of
from tests.support.moves import figures_in
from tests.support.records import NAMES, finished, random_truckin, replay_of, scored, truckin
from tests.support.sparing import quick_with
from tests.support.web import create, text_of


def stage(seat, name):
    return entry("stage", seat, stage=name)


OWNED = [stage(0, "control"), entry("control", 0, route=0)]
DEMANDED = [*OWNED, stage(1, "demand"), entry("demand", 1, planet=1, colour="red")]
DEMANDED += [stage(1, "demand"), entry("demand", 1, planet=1, colour="red")]
ARRIVED = [*DEMANDED, stage(0, "ship"), entry("move", 0, route=0)]


def test_the_best_sale_comes_first():
    offered = sales(replay_of(truckin(*ARRIVED)).state, 0)
    assert [(sale.move.cargo, sale.points) for sale in offered] == [({"red": 3}, 6), ({"red": 2}, 4), ({"red": 1}, 2)]


def test_the_result_says_what_was_sold_where(client):
    key = create(client, finished(truckin(*ARRIVED, entry("sell", 0, cargo={"red": 3}))))
    assert "Demand 2 × 3 red at Birch = 6" in text_of(client.get(f"/t/{key}").text)


def test_the_rules_page_gives_prices_without_a_discount(client):
    page = text_of(client.get("/rules/truckin").text)
    assert "Length 4 Control: 2 food and 2 ships. Protect: 3 mines. Fly: 3 fuel." in page


def test_a_second_done_is_redundant_and_a_further_move_takes_it_back():
    done = entry("done", 0)
    assert [step.outcome.redundant for step in replay_of(truckin(*ARRIVED, done, done)).steps[-2:]] == [False, True]
    assert busy(replay_of(truckin(*ARRIVED, done)).state) == []
    assert busy(replay_of(truckin(*ARRIVED, done, entry("move", 0, route=0))).state) == [0]


def test_being_done_shows_but_takes_no_move_away():
    state = replay_of(truckin(*OWNED)).state
    assert busy(state) == [1]
    state = replay_of(truckin(*OWNED, entry("done", 1))).state
    assert busy(state) == []
    assert list(moves_of(state, 1).routes) == [2]


def test_a_tally_replaces_points_but_not_the_map():
    record = truckin(*OWNED, entry("tally", 0, counts={"routes": [5, 4], "sales": [[2, 3]]}))
    assert scored(record)["players"][0]["score"] == 15
    assert replay_of(record).state.owners == {0: 0}


def test_a_galaxy_in_pieces_is_refused_with_the_planets_that_are_cut_off():
    with pytest.raises(Refusal) as refused:
        replay_of(truckin(routes=[{"a": 0, "b": 1, "length": 2}, {"a": 2, "b": 3, "length": 2}]))
    assert refused.value.code == "galaxy-not-connected"
    assert figures_in(refused.value.message)[-3:] == ["Ash", "Cedar", "Dun"]


@pytest.mark.parametrize("seed", quick_with(range(12), 1, 3))
def test_cargo_and_chips_are_conserved(seed):
    record = random_truckin(seed, 80, NAMES[: 2 + seed % 4], COLOURS[: 1 + seed % 5])
    bot = Autoplayer(GAMES["truckin"], record["setup"], Random(0))
    dealt = sum((Counter(planet["cargo"]) for planet in record["setup"]["planets"]), Counter())
    for logged in record["entries"]:
        bot.log(logged)
        sold = [sale for player in bot.state.players for sale in player.sales]
        places = [*bot.state.cargo, *(player.hold for player in bot.state.players)]
        assert min(count for place in places for count in place.values()) >= 0
        assert sum(map(Counter, places + [{sale.colour: sale.cargo} for sale in sold]), Counter()) == dealt
        on_planets = sum(sum(chips.values()) for chips in bot.state.demand)
        assert bot.state.chips + on_planets + sum(sale.demand for sale in sold) == 40
    assert sold


def test_the_board_can_be_set_to_what_the_table_shows():
    moves = entry("adjust", 0, freighter=2, hold={"red": 1}, chips=9), entry("adjust", 0, planet=1, demand={"blue": 2})
    state = replay_of(truckin(*moves)).state
    assert (state.players[0].at, state.players[0].hold, state.chips) == (2, {"red": 1, "blue": 2}, 9)
    assert (state.demand[1], state.points) == ({"red": 0, "blue": 2}, [0, 0])


@pytest.mark.parametrize(
    ("owner", "owners", "points"), [(1, {0: 1}, [0, 3]), (0, {0: 0}, [3, 0]), (-1, {}, [0, 0]), (None, {0: 0}, [3, 0])]
)
def test_a_route_s_points_go_with_its_corrected_owner(owner, owners, points):
    record = truckin(*OWNED, entry("adjust", 0, route=0, owner=owner))
    state = replay_of(record).state
    assert (state.owners, state.points) == (owners, points)
    assert [player["routes"] for player in scored(record)["players"]] == points


@pytest.mark.parametrize("counted", [{0: []}, {1: [3]}, {0: [], 1: [3]}])
def test_a_route_s_points_move_once_when_a_tally_has_moved_them_already(counted):
    tallies = [entry("tally", seat, counts={"routes": lengths}) for seat, lengths in counted.items()]
    assert replay_of(truckin(*OWNED, *tallies, entry("adjust", 0, route=0, owner=1))).state.points == [0, 3]


@pytest.mark.parametrize(
    ("correction", "board"),
    [
        ({"route": 0, "attack_ship": "away", "mined": False}, (None, None, set())),
        ({"route": 0, "attack_ship": "there"}, (0, None, {0})),
        ({"route": 1, "attack_ship": "blocking"}, (1, 1, {0})),
        ({"route": 1, "attack_ship": "away", "mined": True}, (0, 0, {0, 1})),
    ],
)
def test_mines_and_the_attack_ship_can_be_set(correction, board):
    blocked_and_mined = entry("adjust", 0, route=0, attack_ship="blocking", mined=True)
    state = replay_of(truckin(blocked_and_mined, entry("adjust", 0, **correction))).state
    assert (state.attack_ship, state.blocked, state.mined) == board

from collections import Counter
from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.games import GAMES
from companion.games.truckin.components import COLOURS, Cost, control_cost, protect_cost, travel_cost
from companion.games.truckin.view.moves import moves_of, sales
from companion.games.truckin.view.screen import busy
from tests.support.records import NAMES, random_truckin, replay_of, scored, truckin


def stage(seat, name):
    return entry("stage", seat, stage=name)


OWNED = [stage(0, "control"), entry("control", 0, route=0)]
DEMANDED = [*OWNED, stage(1, "demand"), entry("demand", 1, planet=1, colour="red")]
DEMANDED += [stage(1, "demand"), entry("demand", 1, planet=1, colour="red")]
ARRIVED = [*DEMANDED, stage(0, "ship"), entry("move", 0, route=0)]
ROLLED = [*OWNED, stage(1, "attack"), entry("roll", 1, die=6)]


def test_costs_by_length():
    lengths = (2, 3, 4, 5)
    assert [control_cost(n) for n in lengths] == [Cost(1, 1), Cost(1, 2), Cost(2, 2), Cost(2, 2)]
    assert [protect_cost(n).mines for n in lengths] == [2, 2, 3, 3]
    assert [travel_cost(n).fuel for n in lengths] == [2, 2, 3, 3]
    assert [travel_cost(n, cheap_fuel=True).fuel for n in lengths] == [1, 1, 2, 2]


def test_a_sale_scores_demand_times_cargo_and_the_drawer_saves_once():
    moves = [entry("sell", 0, cargo={"red": 3}), entry("load", 0, cargo={"blue": 1}), entry("move", 0, route=0)]
    player = scored(truckin(*ARRIVED, *moves))["players"][0]
    assert (player["routes"], player["sales"], player["at"], player["hold"]) == (3, 6, 0, {"red": 1, "blue": 3})
    assert player["paid"] == {"food": 1, "ships": 1, "mines": 0, "fuel": 3}


def test_the_best_sale_comes_first():
    best = sales(replay_of(truckin(*ARRIVED)).state, 0)[0]
    assert (best.label, best.detail, best.primary) == ("Sell 3 red", "2 × 3 = +6", True)


def test_mines_keep_a_route_open_once():
    moves = [*OWNED, stage(1, "protect"), entry("protect", 0, route=0), stage(1, "attack"), entry("roll", 1, die=5)]
    state = replay_of(truckin(*moves, entry("attack", 1, route=0))).state
    assert (state.mined, state.blocked, state.attack_ship) == (set(), None, 0)


def test_being_done_shows_but_takes_no_move_away():
    state = replay_of(truckin(*OWNED)).state
    assert busy(state) == [1]
    state = replay_of(truckin(*OWNED, entry("done", 1))).state
    assert busy(state) == []
    assert list(moves_of(state, 1).routes) == [2]


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        ([stage(1, "ship")], "Ann is next"),
        ([*OWNED, entry("control", 0, route=1)], "one route in a Control stage"),
        ([*OWNED, entry("control", 1, route=0)], "one owner"),
        ([*OWNED, entry("control", 1, route=9)], "no route 9"),
        ([stage(0, "demand"), entry("demand", 1, planet=0, colour="red")], "who drew the stage"),
        ([stage(0, "demand"), entry("demand", 0, planet=0, colour="pink")], "pink"),
        ([*DEMANDED, entry("demand", 1, planet=1, colour="red")], "one chip"),
        ([*DEMANDED, stage(0, "ship"), entry("load", 0, cargo={"red": 1})], "arrives"),
        ([*ARRIVED, entry("move", 0, route=1)], "routes that they control"),
        ([*ARRIVED, entry("load", 0, cargo={"blue": 2})], "holds 2 red and 1 blue"),
        ([*ARRIVED, entry("load", 0, cargo={"red": 1}), entry("load", 0, cargo={"red": 1})], "once"),
        ([*ARRIVED, entry("sell", 0, cargo={"blue": 1})], "in demand"),
        ([*ROLLED, entry("roll", 1, die=1)], "rolled once"),
        ([*ROLLED, entry("clear", 1)], "3 or 4"),
        ([*ROLLED, entry("attack", 1, route=0), entry("attack", 1, route=1)], "moves once"),
        ([entry("adjust", 0, route=9, mined=True)], "no route 9"),
        ([entry("adjust", 0, route=0, owner=2)], "no seat 2"),
        ([entry("adjust", 0, mined=False)], "go with a “route”"),
    ],
)
def test_an_illegal_move_is_told_its_rule(moves, rule):
    with pytest.raises(Refusal, match=rule) as refused:
        replay_of(truckin(*moves))
    assert refused.value.entry == len(moves) - 1


def test_the_ends():
    assert not scored(truckin(*OWNED))["over"]
    assert scored(truckin(*OWNED, stage(1, "ship"), options={"rounds": 1}))["over"]
    one_route = {"routes": [{"a": 0, "b": 1, "length": 2}], "demand_chips": 0}
    one_route["planets"] = [{"name": "Ash"}, {"name": "Birch", "cargo": {"red": 1}}, {"name": "Cedar"}]
    one_route["routes"].append({"a": 1, "b": 2, "length": 2})
    one_route["players"] = [{"name": "Ann", "home": 0}, {"name": "Bo", "home": 2}]
    assert not scored(truckin(*OWNED, **one_route))["over"]
    assert scored(truckin(*OWNED, entry("control", 1, route=1), **one_route))["over"]
    emptied = [*OWNED, stage(1, "ship"), entry("move", 0, route=0), entry("load", 0, cargo={"red": 1})]
    assert scored(truckin(*emptied, **one_route))["over"]


def test_a_tally_replaces_points_but_not_the_map():
    record = truckin(*OWNED, entry("tally", 0, counts={"routes": [5, 4], "sales": [[2, 3]]}))
    assert scored(record)["players"][0]["score"] == 15
    assert replay_of(record).state.owners == {0: 0}


def test_a_galaxy_in_pieces_is_refused_with_the_planets_that_are_cut_off():
    with pytest.raises(Refusal, match=r"not connected.*Ash to Cedar or Dun"):
        replay_of(truckin(routes=[{"a": 0, "b": 1, "length": 2}, {"a": 2, "b": 3, "length": 2}]))


@pytest.mark.parametrize("seed", range(12))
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

"""Each rule and ruling of Space Truckin', with values worked out from the rules.

The galaxy: Ash –3– Birch –4– Cedar –5– Dun are routes 0 to 2, and Ash –2– Cedar is route 3. Ann starts at Ash with
4 red and 2 blue, and Bo at Dun with 1 red. Birch has 2 red and 1 blue, Cedar 1 blue, and the supply 5 chips.
"""

from collections import Counter
from random import Random

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.games import GAMES
from companion.games.truckin.components import STAGES
from tests.support.languages import english_in, no_words, values_of
from tests.support.moves import figures_in, resources
from tests.support.outcomes import lines, player, refusal
from tests.support.records import NAMES, replay_of, scored, truckin
from tests.support.sparing import quick_with

ANN, BO = 0, 1
CARDS = ("food", "ships", "mines", "fuel")
ASH, BIRCH, CEDAR, DUN = range(4)


def stage(seat, name):
    return entry("stage", seat, stage=name)


def on(kind, seat, route):
    return entry(kind, seat, route=route)


def owns(seat, *routes):
    return [entry("adjust", 0, route=route, owner=seat) for route in routes]


def board(**fields):
    return entry("adjust", 0, **fields)


def load(**cargo):
    return entry("load", ANN, cargo=cargo)


def sell(**cargo):
    return entry("sell", ANN, cargo=cargo)


def rolled(die):
    return [stage(ANN, "attack"), entry("roll", ANN, die=die)]


def paid(record, seat=ANN):
    return {card: count for card, count in player(record, seat)["paid"].items() if count}


def told(record):
    """The code of its refusal, and the names and numbers that it gives."""
    refused = refusal(record)
    return refused.code, *figures_in(refused.message)


def fixes(record):
    return [[*fix.entries, *record["entries"][-1:] * (not fix.instead)] for fix in refusal(record).fixes]


def outcome(record):
    return replay_of(record).steps[-1].outcome


def warnings(record):
    return [warning.id for warning in outcome(record).warnings]


def with_lengths(*entries, lengths, **setup):
    routes = [route | {"length": n} for route, n in zip(truckin()["setup"]["routes"], lengths, strict=True)]
    return truckin(*entries, routes=routes, **setup)


# Ann has flown to Birch, which wants 3 red and 2 blue.
AT_BIRCH = [*owns(ANN, 0, 1), board(planet=BIRCH, demand={"red": 3, "blue": 2}), stage(ANN, "ship"), on("move", ANN, 0)]


@pytest.mark.parametrize("seed", quick_with(range(20), 0, 1))
def test_the_author_s_galaxy(seed):
    names = {f"players.{n}.name": NAMES[n] for n in range(3)}
    form = GAMES["truckin"].setup_form
    setup = form.to_setup(form.blank() | names | {"galaxy": ""}, Random(seed))
    assert sorted(Counter((route["b"] - route["a"]) % 9 for route in setup["routes"]).items()) == [(2, 9), (5, 9)]
    assert {route["length"] for route in setup["routes"]} <= {2, 3, 4, 5}
    assert [sum(planet["cargo"].values()) for planet in setup["planets"]] == [6] * 9
    assert (len(setup["colours"]), setup["demand_chips"]) == (3, 40)
    assert len({seated["home"] for seated in setup["players"]}) == 3


def test_a_freighter_starts_at_home_with_all_its_cargo():
    nothing_paid = {"score": 0, "place": 1, "routes": 0, "sales": 0, "paid": dict.fromkeys(CARDS, 0)}
    assert scored(truckin())["players"] == [
        {"name": "Ann", "at": ASH, "hold": {"red": 4, "blue": 2}, **nothing_paid},
        {"name": "Bo", "at": DUN, "hold": {"red": 1, "blue": 0}, **nothing_paid},
    ]
    back_home = truckin(*AT_BIRCH, on("move", ANN, 0), load(red=1))
    assert refusal(back_home).code == "load-too-large"


def test_a_score_sheet_has_no_board():
    record = truckin(entry("tally", BO, counts={"routes": [2, 5], "sales": [[4, 3], [1, 1]]}), planets=[], routes=[])
    assert (player(record, BO)["score"], player(record, BO)["at"], scored(record)["over"]) == (20, None, False)
    assert player(record)["hold"] == {"red": 0, "blue": 0}
    assert replay_of(truckin(planets=[], routes=[])).state.counting
    drawn = truckin(stage(ANN, "ship"), planets=[], routes=[])
    assert told(drawn) == ("no-galaxy",)


@pytest.mark.parametrize(
    ("length", "food", "ships", "mines", "fuel"),
    [(1, 0, 1, 2, 1), (2, 1, 1, 2, 2), (3, 1, 2, 2, 2), (4, 2, 2, 3, 3), (5, 2, 2, 3, 3), (12, 6, 5, 5, 7)],
)
def test_costs_round_down(length, food, ships, mines, fuel):
    # Ann draws Control and Bo the others, so that nobody has a discount.
    moves = [stage(ANN, "control"), on("control", BO, 2), *owns(ANN, 0), stage(BO, "protect"), on("protect", ANN, 0)]
    moves += [stage(BO, "ship"), on("move", ANN, 0)]
    for cheap in (False, True):
        record = with_lengths(*moves, lengths=[length] * 4, options={"cheap_fuel": cheap})
        assert player(record, BO)["paid"] == {"food": food, "ships": ships, "mines": 0, "fuel": 0}
        assert player(record, ANN)["paid"] == {"food": 0, "ships": 0, "mines": mines, "fuel": fuel - cheap}


def test_stages_are_drawn_in_turn_from_a_marker_that_moves_on():
    three = [{"name": name, "home": home} for home, name in enumerate(NAMES[:3])]
    drawers = [0, 1, 2, 1, 2, 0, 2, 0, 1, 0]
    draws = [stage(seat, ("demand", "ship", "attack")[index % 3]) for index, seat in enumerate(drawers)]
    assert [scored(truckin(*draws[:n], players=three))["round"] for n in range(11)] == [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4]
    for index, draw in enumerate(draws):
        early = draw | {"seat": (draw["seat"] + 1) % 3}
        assert refusal(truckin(*draws[:index], early, players=three)).code == "out-of-turn"


def test_a_demand_stage_moves_one_chip_from_the_supply_to_any_planet():
    def demanded(chips):
        moves = [stage(ANN, "demand"), entry("demand", ANN, planet=BIRCH, colour="blue"), stage(BO, "control")]
        return [board(chips=chips), *moves, stage(BO, "demand"), entry("demand", BO, planet=BIRCH, colour="blue")]

    sold = [*owns(ANN, 0), stage(ANN, "ship"), on("move", ANN, 0), sell(blue=1)]
    assert player(truckin(*demanded(2), *sold))["sales"] == 2
    assert told(truckin(*demanded(1))) == ("no-chips",)


def test_a_route_scores_its_length_and_the_drawer_pays_a_ship_less():
    record = truckin(stage(ANN, "control"), on("control", ANN, 0), on("control", BO, 2))
    assert [(one["routes"], one["score"], one["place"]) for one in scored(record)["players"]] == [(3, 3, 2), (5, 5, 1)]
    assert (paid(record), paid(record, BO)) == ({"food": 1, "ships": 1}, {"food": 2, "ships": 2})
    assert (lines(record), resources(record)) == ([(BO, 5, "routes", "")], {"food": -2, "ships": -2})


@pytest.mark.parametrize(
    ("held", "route", "allowed"),
    [([], 0, True), ([], 3, True), ([], 1, False), ([0], 1, True), ([0], 2, False), ([0, 1], 2, True), ([2], 1, False)],
)
def test_a_route_must_touch_home_or_an_unbroken_chain_from_it(held, route, allowed):
    record = truckin(*owns(ANN, *held), stage(ANN, "control"), on("control", ANN, route))
    assert lines(record)[0][0] == ANN if allowed else refusal(record).code == "off-the-network"


def test_a_chain_grows_with_each_route_taken_and_breaks_with_one_that_is_lost():
    first = [stage(ANN, "control"), on("control", BO, 2), stage(BO, "demand"), stage(BO, "control")]
    assert player(truckin(*first, on("control", BO, 1)), BO)["routes"] == 5 + 4
    assert refusal(truckin(*first, *owns(-1, 2), on("control", BO, 1))).code == "off-the-network"
    assert refusal(truckin(*first, *owns(ANN, 2), on("control", BO, 1))).code == "off-the-network"
    assert refusal(truckin(*owns(BO, 0), stage(ANN, "control"), on("control", ANN, 1))).code == "off-the-network"


def test_each_flight_is_paid_for_and_the_drawer_saves_one_fuel_once():
    assert (paid(truckin(*AT_BIRCH)), figures_in(outcome(truckin(*AT_BIRCH)).notes)) == ({"fuel": 1}, ["Birch", 1])
    there_and_back = truckin(*AT_BIRCH, on("move", ANN, 1), on("move", ANN, 1))
    assert (paid(there_and_back), player(there_and_back)["at"]) == ({"fuel": 1 + 3 + 3}, BIRCH)


def test_another_s_flight_or_a_free_one_leaves_the_drawer_s_discount():
    moves = [*owns(ANN, 0, 1), *owns(BO, 2), stage(ANN, "ship"), on("move", BO, 2), on("move", ANN, 0)]
    assert (paid(truckin(*moves)), paid(truckin(*moves), BO)) == ({"fuel": 1}, {"fuel": 3})
    cheap = {"lengths": [1, 4, 4, 4], "options": {"cheap_fuel": True}}
    assert resources(with_lengths(*moves, **cheap)) == {}
    assert paid(with_lengths(*moves, on("move", ANN, 1), on("move", ANN, 1), **cheap)) == {"fuel": 0 + 1 + 2}


@pytest.mark.parametrize(("there", "most"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_load_is_up_to_half_rounded_up(there, most):
    moves = [*AT_BIRCH, board(planet=BIRCH, cargo={"red": there, "blue": 0})]
    assert player(truckin(*moves, load(red=most)))["hold"] == {"red": 4 + most, "blue": 2}
    assert refusal(truckin(*moves, load(red=most + 1))).code == "load-too-large"


def test_a_load_is_of_any_colours_leaves_the_planet_and_fits_any_hold():
    moves = [*AT_BIRCH, board(hold={"red": 99}), load(red=1, blue=1)]
    assert player(truckin(*moves))["hold"] == {"red": 100, "blue": 3}
    assert resources(truckin(*moves)) == {"cargo-red": 1, "cargo-blue": 1}
    again = [*moves, on("move", ANN, 0), on("move", ANN, 0)]
    assert told(truckin(*again, load(blue=1))) == ("not-on-planet", "Birch", 1, "red")


@pytest.mark.parametrize(
    ("cargo", "points"),
    [({"red": 1}, 3), ({"red": 3}, 9), ({"blue": 2}, 4), ({"red": 2, "blue": 1}, 8), ({"red": 0, "blue": 1}, 2)],
)
def test_a_sale_scores_demand_times_cargo(cargo, points):
    ann = player(truckin(*AT_BIRCH, sell(**cargo)))
    assert (ann["sales"], ann["score"]) == (points, 3 + 4 + points)
    assert ann["hold"] == {"red": 4 - cargo.get("red", 0), "blue": 2 - cargo.get("blue", 0)}


def test_only_the_chips_of_the_colours_sold_leave_the_game():
    again = [*AT_BIRCH, sell(red=1, blue=0), on("move", ANN, 0), on("move", ANN, 0)]
    sold = truckin(*again, sell(red=0, blue=2))
    assert (figures_in(lines(sold)), resources(sold)) == ([ANN, 4, "sales", 2, 2, "blue"], {"cargo-blue": -2})
    assert told(truckin(*again, sell(red=1))) == ("no-demand", "Birch", "red")
    anew = [stage(BO, "demand"), entry("demand", BO, planet=BIRCH, colour="red"), stage(BO, "ship")]
    assert lines(truckin(*again, *anew, *[on("move", ANN, 0)] * 2, sell(red=2)))[0][1] == 1 * 2
    none_return = truckin(*again, board(chips=0), *owns(BO, 2, 3), sell(blue=1))
    assert scored(none_return)["over"]


def test_loading_and_selling_come_in_either_order():
    for moves in ([load(blue=1), sell(blue=2)], [sell(blue=2), load(blue=1)]):
        assert player(truckin(*AT_BIRCH, *moves))["hold"] == {"red": 4, "blue": 1}
    assert player(truckin(*AT_BIRCH, load(blue=1), sell(blue=3)))["sales"] == 6


def test_any_number_of_routes_are_mined_and_the_drawer_saves_one_mine_once():
    moves = [*owns(ANN, 0, 1), *owns(BO, 2), stage(ANN, "protect"), on("protect", BO, 2), on("protect", ANN, 0)]
    record = truckin(*moves, *owns(BO, 3), on("protect", BO, 3), on("protect", ANN, 1))
    assert (paid(record), paid(record, BO), resources(record)) == ({"mines": 4}, {"mines": 5}, {"mines": -3})


def can_fly(*entries, drawer=BO):
    """Whether Ann can fly from Ash to Birch after these."""
    try:
        return player(truckin(*owns(ANN, 0), *entries, stage(drawer, "ship"), on("move", ANN, 0)))["at"] == BIRCH
    except Refusal as refused:
        assert refused.code == "route-blocked"
        return False


BLOCKED = board(route=0, attack_ship="blocking")


@pytest.mark.parametrize("die", [5, 6])
def test_a_5_or_6_blocks_any_route_and_frees_the_last(die):
    assert not can_fly(*rolled(die), on("attack", ANN, 0))
    assert can_fly(BLOCKED, *rolled(die), on("attack", ANN, 2))
    assert not can_fly(BLOCKED, *rolled(die))


def test_a_mined_route_loses_its_mines_and_stays_open():
    mined = [stage(ANN, "protect"), on("protect", ANN, 0), stage(BO, "attack"), entry("roll", BO, die=5)]
    hit = [*mined, on("attack", BO, 0)]
    assert can_fly(*hit)
    assert outcome(truckin(*owns(ANN, 0), *hit)).notes != outcome(truckin(*rolled(5), on("attack", ANN, 0))).notes
    assert not can_fly(*hit, stage(BO, "attack"), entry("roll", BO, die=6), on("attack", BO, 0), drawer=ANN)


@pytest.mark.parametrize("die", [3, 4])
def test_a_3_or_4_takes_the_attack_ship_off_and_a_later_5_brings_it_back(die):
    cleared = [BLOCKED, *rolled(die), entry("clear", ANN)]
    assert can_fly(*cleared)
    later = [*cleared, stage(BO, "demand"), stage(BO, "attack")]
    assert not can_fly(*later, entry("roll", BO, die=5), on("attack", BO, 0), drawer=ANN)
    assert refusal(truckin(*later, entry("roll", BO, die=3), entry("clear", BO))).code == "no-attack-ship"


@pytest.mark.parametrize(
    ("die", "move"), [*((n, "attack") for n in (1, 2, 3, 4)), *((n, "clear") for n in (1, 2, 5, 6))]
)
def test_no_other_roll_moves_the_attack_ship(die, move):
    sent = on("attack", ANN, 1) if move == "attack" else entry("clear", ANN)
    assert refusal(truckin(BLOCKED, *rolled(die), sent)).code == "wrong-roll"


def test_a_blocked_route_is_taken_scores_links_a_chain_and_is_mined_in_vain():
    taken = [BLOCKED, stage(ANN, "control"), on("control", ANN, 0), stage(BO, "protect"), on("protect", ANN, 0)]
    chained = [*taken, stage(BO, "control"), on("control", ANN, 1)]
    assert player(truckin(*chained))["score"] == 3 + 4
    assert refusal(truckin(*chained, stage(ANN, "ship"), on("move", ANN, 0))).code == "route-blocked"


def test_the_game_is_over_with_the_last_cargo_and_the_last_arrival_still_sells():
    last = [*AT_BIRCH, board(planet=BIRCH, cargo={"red": 1, "blue": 0}), board(planet=CEDAR, cargo={"blue": 0})]
    assert not scored(truckin(*last))["over"]
    summary = scored(truckin(*last, load(red=1), sell(red=3)))
    assert (summary["over"], summary["finished"], summary["players"][ANN]["sales"]) == (True, False, 9)


@pytest.mark.parametrize(("routes", "chips", "over"), [(4, 0, True), (4, 1, False), (3, 0, False)])
def test_the_game_is_over_with_every_route_taken_and_no_chip_left(routes, chips, over):
    assert scored(truckin(*owns(ANN, *range(routes)), board(chips=chips)))["over"] is over


def test_agreed_rounds_end_with_their_last_stage():
    draws, two = [stage(ANN, "ship"), stage(BO, "demand"), stage(BO, "ship"), stage(ANN, "demand")], {"rounds": 2}
    assert [scored(truckin(*draws[:n], options=two))["over"] for n in range(5)] == [False] * 4 + [True]
    more = truckin(*draws, stage(ANN, "ship"), options=two)
    assert told(more) == ("no-rounds-left", 2)
    assert fixes(more) == [[entry("finish")], [entry("rules", rounds=3), stage(ANN, "ship")]]


def test_a_table_stops_at_any_time_and_ties_share_the_place():
    summary = scored(truckin(*owns(ANN, 0, 3), *owns(BO, 2), entry("finish")))
    assert (summary["finished"], [(one["score"], one["place"]) for one in summary["players"]]) == (True, [(5, 1)] * 2)


NOT_THE_DRAWER, NO_PINK = ("not-the-drawer", "Ann"), ("unknown-colour", "“pink”", "red", "blue")
NO_ROUTE, NO_PLANET = ("unknown-route", 4), ("unknown-planet", 4)
CHIP = entry("demand", ANN, planet=DUN, colour="red")


@pytest.mark.parametrize(
    ("move", "name"),
    [
        (CHIP, "demand"),
        (on("control", ANN, 0), "control"),
        (on("move", ANN, 0), "ship"),
        (load(red=1), "ship"),
        (sell(red=1), "ship"),
        (on("protect", ANN, 0), "protect"),
        (entry("roll", ANN, die=1), "attack"),
        (on("attack", ANN, 0), "attack"),
        (entry("clear", ANN), "attack"),
    ],
)
def test_a_move_outside_its_stage_offers_to_draw_that(move, name):
    assert (told(truckin(move)), fixes(truckin(move))) == (("wrong-stage",), [[stage(ANN, name), move]])
    late = truckin(stage(ANN, "ship" if name == "demand" else "demand"), move)
    assert (told(late), fixes(late)) == (("wrong-stage",), [[stage(BO, name), move]])
    assert values_of(refusal(late).fixes[0].label) == {"stage": STAGES[name].name, "name": "Bo"}
    assert fixes(truckin(stage(ANN, name), late["entries"][0] | {"seat": BO}, move, options={"rounds": 1})) == []


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([stage(BO, "ship")], ("out-of-turn", "Ann")),
        ([stage(ANN, "ship"), stage(BO, "ship")], ("stage-taken",)),
        ([entry("done", ANN)], ("no-stage",)),
        ([stage(ANN, "demand"), CHIP | {"seat": BO}], NOT_THE_DRAWER),
        ([stage(ANN, "demand"), CHIP | {"colour": "pink"}], NO_PINK),
        ([stage(ANN, "demand"), CHIP | {"planet": 4}], NO_PLANET),
        ([stage(ANN, "demand"), CHIP, CHIP], ("chip-placed",)),
        ([stage(ANN, "control"), on("control", ANN, 4)], NO_ROUTE),
        ([stage(ANN, "control"), on("control", ANN, 0), on("control", BO, 0)], ("route-taken", "Ann", "Ash", "Birch")),
        ([stage(ANN, "control"), on("control", ANN, 0), on("control", ANN, 3)], ("one-route-a-stage", "Ann")),
        ([stage(ANN, "control"), on("control", BO, 0)], ("off-the-network", "Ash", "Birch")),
        ([*AT_BIRCH, on("move", ANN, 4)], NO_ROUTE),
        ([*owns(BO, 3), stage(ANN, "ship"), on("move", ANN, 3)], ("not-own-route", "Ann", "Ash", "Cedar")),
        ([*AT_BIRCH, *owns(ANN, 3), on("move", ANN, 3)], ("freighter-elsewhere", "Birch", "Ash", "Cedar")),
        ([BLOCKED, *AT_BIRCH], ("route-blocked", "Ash", "Birch")),
        ([stage(ANN, "ship"), load(red=1)], ("no-arrival",)),
        ([*AT_BIRCH, load(red=1), load(red=1)], ("no-arrival",)),
        ([*AT_BIRCH, load(pink=1)], NO_PINK),
        ([*AT_BIRCH, load(red=0)], ("no-cargo-picked",)),
        ([*AT_BIRCH, load(red=2, blue=1)], ("load-too-large", 2, "Birch")),
        ([*AT_BIRCH, load(blue=2)], ("not-on-planet", "Birch", 2, "red", 1, "blue")),
        ([*AT_BIRCH, stage(BO, "demand"), stage(BO, "ship"), sell(red=1)], ("no-arrival",)),
        ([*AT_BIRCH, sell(red=1), sell(blue=1)], ("no-arrival",)),
        ([*AT_BIRCH, sell(pink=1)], NO_PINK),
        ([*AT_BIRCH, sell(red=0)], ("no-cargo-picked",)),
        ([*AT_BIRCH, sell(red=2, blue=2)], ("sale-too-large", 3)),
        ([*AT_BIRCH, sell(blue=3)], ("not-in-hold", "Ann", 4, "red", 2, "blue")),
        ([stage(ANN, "protect"), on("protect", ANN, 4)], NO_ROUTE),
        ([stage(ANN, "protect"), on("protect", ANN, 0)], ("not-own-route", "Ann", "Ash", "Birch")),
        ([*owns(ANN, 0), stage(ANN, "protect"), *[on("protect", ANN, 0)] * 2], ("route-mined", "Ash", "Birch")),
        ([stage(ANN, "attack"), entry("roll", BO, die=1)], NOT_THE_DRAWER),
        ([*rolled(2), entry("roll", ANN, die=6)], ("die-rolled", 2)),
        ([stage(ANN, "attack"), on("attack", ANN, 0)], ("die-not-rolled", 5, 6)),
        ([*rolled(5), entry("clear", ANN)], ("wrong-roll", 3, 4, 5)),
        ([*rolled(5), on("attack", BO, 0)], NOT_THE_DRAWER),
        ([*rolled(5), on("attack", ANN, 4)], NO_ROUTE),
        ([*rolled(5), on("attack", ANN, 0), on("attack", ANN, 1)], ("attack-ship-moved",)),
        ([BLOCKED, *rolled(3), entry("clear", BO)], NOT_THE_DRAWER),
        ([BLOCKED, *rolled(3), entry("clear", ANN), BLOCKED, entry("clear", ANN)], ("attack-ship-moved",)),
        ([*rolled(3), entry("clear", ANN)], ("no-attack-ship",)),
        *(([board(**{part: {"pink": 1}}, planet=ASH)], NO_PINK) for part in ("hold", "cargo", "demand")),
        *(([board(**{part: 4})], NO_PLANET) for part in ("freighter", "planet")),
        *(([board(**{part: {"red": 1}})], ("missing-field",)) for part in ("cargo", "demand")),
        ([board(route=4)], NO_ROUTE),
        ([board(route=0, owner=2)], ("unknown-seat", 2)),
        ([board(mined=False)], ("missing-field",)),
    ],
)
def test_what_is_forbidden_is_refused_with_its_rule(moves, why):
    with no_words():
        assert told(truckin(*moves)) == why
    assert english_in(refusal(truckin(*moves)), [*NAMES, "Ash", "Birch", "Cedar", "Dun"]) == set()


def test_a_corrected_owner_moves_the_route_s_points():
    assert figures_in(lines(truckin(*owns(ANN, 0), *owns(BO, 0)))) == [ANN, -3, "routes", "Ann", BO, 3, "routes", "Bo"]
    assert player(with_lengths(*owns(ANN, 0, 1), *owns(BO, 2), *owns(BO, 0), lengths=[3] * 4))["routes"] == 3


def tally(was=None, **counts):
    return entry("tally", ANN, counts=counts, was=was)


def test_a_count_replaces_only_the_lists_that_it_has():
    sold = [*AT_BIRCH, sell(red=2, blue=1)]
    assert lines(truckin(*sold, tally(routes=[5, 5], sales=[[2, 3]]))) == [
        (ANN, 3, "routes", ""),
        (ANN, -2, "sales", ""),
    ]
    for counts, expected in (({"routes": [5]}, (5, 8)), ({"sales": []}, (7, 0)), ({}, (7, 8))):
        ann = player(record := truckin(*sold, tally(**counts)))
        assert (ann["routes"], ann["sales"], warnings(record)) == (*expected, [])


def test_a_count_that_says_what_it_saw_changes_only_those_lines():
    before = tally(routes=[3, 3, 3, 4], sales=[[2, 2], [3, 1]])
    edit = tally({"routes": [3, 3], "sales": [[2, 2]]}, routes=[5], sales=[[1, 1]])
    ann = player(record := truckin(before, edit))
    assert (ann["routes"], ann["sales"], warnings(record)) == (3 + 4 + 5, 3 + 1, [])
    for gone in (tally({"routes": [9]}, routes=[]), tally({"sales": [[9, 1]]}, sales=[])):
        assert warnings(truckin(before, gone)) == ["line-gone"]
        assert player(truckin(before, gone))["score"] == 13 + 7


@pytest.mark.parametrize(("name", "line", "most"), [("routes", 1, 90), ("sales", [1, 1], 999)])
def test_counts_cannot_add_lines_without_end(name, line, most):
    one_more = tally({name: []}, **{name: [line]})
    assert player(truckin(tally(**{name: [line] * (most - 1)}), one_more))["score"] == most
    assert told(truckin(tally(**{name: [line] * most}), one_more)) == ("too-many-lines", 90, 999)

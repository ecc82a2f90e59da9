"""Other rules and routes from now on. Ash–Birch is 3 long, Birch–Cedar 4, Cedar–Dun 5 and Ash–Cedar 2."""

from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.screen import Ask, Link, Viewer
from companion.games.truckin import TRUCKIN
from companion.games.truckin.components import stages
from companion.games.truckin.demo import play_stage
from companion.games.truckin.setup import MOST_ROUTES, route_between
from companion.games.truckin.view.galaxy import galaxy
from companion.games.truckin.view.moves import Moves
from tests.support.choices import offered
from tests.support.moves import figures_in, resources
from tests.support.outcomes import player, refusal
from tests.support.records import random_truckin, replay_of, ring_galaxy, scored, truckin, truckin_cards

ANN, BO = 0, 1
ASH_DUN = 300
# Round 1: Ann has Ash–Birch, Bo has Cedar–Dun, and it is the Ship stage.
BEGUN = [
    entry("stage", ANN, stage="control"),
    entry("control", ANN, route=0),
    entry("control", BO, route=2),
    entry("stage", BO, stage="ship"),
]
CONTROL_AGAIN = entry("stage", BO, stage="control")


def rules(**fields):
    return entry("rules", **fields)


def scores(record):
    return [one["score"] for one in scored(record)["players"]]


def state_of(record):
    return replay_of(record).state


def screen_of(record, seat):
    return TRUCKIN.screen(TRUCKIN.seen_by(state_of(record), seat), Viewer(seat, (seat,)))


def sheet_of(record, name, **params):
    return TRUCKIN.sheets[name](TRUCKIN.seen_by(state_of(record), ANN), Ask(ANN, params))


def test_no_change_alters_a_point_of_a_game_in_round_12_and_the_game_goes_on():
    record = random_truckin(1, 36, cards=True, draws=4, rounds=15)
    state, before = state_of(record), scores(record)
    used, other, *_ = state.owners
    assert state.round == 12 and min(before) > 0
    bot = Autoplayer(TRUCKIN, record["setup"], Random(0))
    bot.log(*record["entries"])
    for change in (
        rules(route=used, length=0),
        rules(route=other, length=9),
        rules(route=route_between(0, 1), length=2),
        rules(draws=1, rounds=0),
        rules(cards=False, cheap_fuel=True),
    ):
        bot.log(change)
        assert scores(record | {"entries": bot.entries}) == before
    for _ in range(30):
        play_stage(bot)
    assert bot.state.round == 22 and route_between(0, 1) in bot.state.owners and used not in bot.state.owners


def test_a_new_length_sets_later_prices_and_points():
    assert resources(truckin(*BEGUN, rules(route=0, length=8), entry("move", ANN, route=0))) == {"fuel": -5}
    taken = [rules(route=0, length=8), rules(route=1, length=6), CONTROL_AGAIN, entry("control", ANN, route=1)]
    assert scores(truckin(*BEGUN, *taken)) == [3 + 6, 5]


def test_a_closed_route_cannot_be_used_and_links_no_chain():
    closed = [*BEGUN, entry("adjust", ANN, route=0, mined=True, attack_ship="blocking"), rules(route=0, length=0)]
    state = state_of(truckin(*closed))
    assert (state.points, state.owners, state.mined, state.attack_ship, state.free_routes) == (
        [3, 5],
        {2: BO},
        set(),
        None,
        2,
    )
    assert refusal(truckin(*closed, entry("move", ANN, route=0))).code == "route-closed"
    assert refusal(truckin(*closed, CONTROL_AGAIN, entry("control", ANN, route=1))).code == "off-the-network"
    assert scores(truckin(*closed, rules(route=0, length=4), CONTROL_AGAIN, entry("control", ANN, route=0))) == [7, 5]


def test_the_die_can_still_attack_when_the_first_route_is_closed():
    rolled = [rules(route=0, length=0), entry("stage", ANN, stage="attack"), entry("roll", ANN, die=6)]
    assert TRUCKIN.awaited(state_of(truckin(*rolled))) == [ANN]


def test_a_new_route_is_taken_and_flown():
    flown = [entry("stage", ANN, stage="control"), entry("control", ANN, route=ASH_DUN), BEGUN[-1]]
    record = truckin(rules(route=ASH_DUN, length=7), *flown, entry("move", ANN, route=ASH_DUN))
    assert (player(record)["routes"], player(record)["at"]) == (7, 3)
    replay = replay_of(record)
    assert figures_in(replay.describe(replay.steps[0].item)) == ["Ash", "Dun", 7]
    assert refusal(truckin(*flown[:2])).code == "unknown-route"


def test_correcting_an_owner_moves_the_points_that_the_route_scored():
    longer, to_bo = rules(route=0, length=8), entry("adjust", ANN, route=0, owner=BO)
    assert scores(truckin(*BEGUN, longer, to_bo)) == [0, 8]
    assert scores(truckin(*BEGUN, longer, to_bo, entry("adjust", ANN, route=0, owner=ANN))) == [3, 5]
    as_long = [rules(route=0, length=0), rules(route=3, length=3), entry("adjust", ANN, route=3, owner=ANN)]
    assert scores(truckin(*BEGUN, *as_long)) == [3 + 3, 5]


def test_draws_change_with_the_next_demand_stage():
    first = truckin_cards(entry("stage", ANN, stage="demand"), rules(draws=1), draws=3)
    assert state_of(first).due("demand") == {ANN: 3, BO: 3}
    second = truckin_cards(rules(draws=1), entry("stage", ANN, stage="demand"), draws=3)
    assert state_of(second).due("demand") == {ANN: 1, BO: 1}


def test_the_last_round_is_moved_or_lifted():
    assert [scored(truckin(*BEGUN, rules(rounds=n), options={"rounds": 1}))["over"] for n in (0, 1, 2)] == [
        False,
        True,
        False,
    ]
    assert scored(truckin(*BEGUN, rules(rounds=1)))["over"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (rules(rounds=1), "rounds-played"),
        (rules(cards=True), "cards-on-paper"),
        (rules(route=2, length=0), "galaxy-not-connected"),
        (rules(route=1), "missing-field"),
        (rules(length=1), "missing-field"),
        (rules(route=ASH_DUN, length=0), "unknown-route"),
        *((rules(route=number, length=2), "unknown-route") for number in (4, 101, 102, 400)),
    ],
)
def test_what_cannot_be_changed(change, code):
    assert refusal(truckin(*BEGUN, CONTROL_AGAIN, change)).code == code


def test_a_galaxy_takes_no_more_routes_in_play_than_in_its_setup():
    numbers = [route_between(a, b) for a in range(30) for b in range(a)][: MOST_ROUTES - 30 + 1]
    assert refusal(ring_galaxy(30, *(rules(route=number, length=2) for number in numbers))).code == "galaxy-full"


def test_a_change_that_two_phones_make_is_made_once():
    twice = replay_of(truckin(*[rules(route=0, length=0, draws=2)] * 2))
    assert [step.outcome.redundant for step in twice.steps] == [False, True]


def test_nothing_on_the_map_moves_when_routes_change():
    def marks(*changes):
        drawn = galaxy(state_of(random_truckin(1, 0) | {"entries": list(changes)}), Moves())
        return [(p.x, p.y) for p in drawn.planets], {r.number: (r.path, r.at) for r in drawn.routes}

    (planets, routes), (planets_now, routes_now) = marks(), marks(rules(route=4, length=0), rules(route=100, length=2))
    assert routes_now.pop(100) and routes.pop(4)
    assert (planets_now, routes_now) == (planets, routes)


def test_the_printed_game_is_the_one_that_is_played_now():
    printed = TRUCKIN.printable(state_of(truckin(rules(route=0, length=0, rounds=7), rules(route=1, length=9))))
    assert ([route.length for route in printed["galaxy"].routes], printed["rounds"]) == ([9, 5, 2], 7)


def test_every_change_on_offer_is_an_entry_that_is_accepted():
    record = truckin_cards(rules(route=3, length=0), rules(route=ASH_DUN, length=2), draws=2)
    choices, changes = offered(sheet_of(record, "rules")), []
    for choice in choices:
        if isinstance(choice.to, Link):
            choices += offered(sheet_of(record, "rules", **{name: str(n) for name, n in choice.to.params.items()}))
        for change in choice.entries:
            changes.append(change)
            replay_of(record | {"entries": [*record["entries"], change]})
    for wanted in (rules(draws=1, rounds=0), rules(draws=4, rounds=24), rules(cards=False), rules(route=3, length=2)):
        assert wanted in changes
    assert {change["route"] for change in changes if "route" in change} == {0, 1, 2, 3, ASH_DUN, 301}


def test_each_player_takes_their_own_hand_from_the_paper_cards():
    hands = ({"food": 2, "ships": 2}, {"fuel": 3})
    paper = [*BEGUN[:2], rules(cards=False)]
    shown = [screen_of(truckin_cards(*paper, hands=hands), seat) for seat in (ANN, BO, None)]
    assert [[card.icon for card in one.tray.data.hand.heaps] for one in shown[:2]] == [["food", "ships"], ["fuel"] * 3]
    assert shown[2].tray.data.hand is None
    taken = [screen.tray.data.buttons[0].choice.to for screen in shown[:2]]
    assert TRUCKIN.awaited(state_of(truckin_cards(*paper, taken[0], hands=hands))) == [BO]
    done = truckin_cards(*paper, *taken, entry("control", BO, route=2), hands=hands)
    assert (resources(done), state_of(done).has_secrets) == ({"food": -2, "ships": -2}, False)


def test_no_tap_in_the_dock_ends_the_last_stage_while_somebody_can_move():
    last = truckin(*BEGUN, options={"rounds": 1})
    for seat in (ANN, BO):
        assert [choice.to for choice in screen_of(last, seat).dock] == [entry("done", seat)]
    asked = sheet_of(last, "stage")
    assert figures_in(asked.note) == ["Bo", "Ann"]
    assert [choice.to for choice in offered(asked)] == [rules(rounds=2), entry("finish")]
    over = truckin(*BEGUN, entry("done", ANN), entry("done", BO), options={"rounds": 1})
    assert screen_of(over, ANN).tray.data.buttons[0].choice.to == entry("finish")


@pytest.mark.parametrize(("left", "last_cards", "promised"), [(8, None, [4]), (5, 5, [5]), (0, 0, [])])
def test_the_demand_stage_promises_no_more_cards_than_the_deck_has(left, last_cards, promised):
    hands, card = ({"food": 15, "ships": 15}, {"mines": 15, "fuel": 15 - left}), stages(4, last_cards)["demand"]
    assert screen_of(truckin_cards(hands=hands, draws=4), ANN).tray.data.buttons[0].choice.detail == card.gist
    assert figures_in(offered(sheet_of(truckin_cards(hands=hands, draws=4), "stage"))[0].detail) == promised
    drawn = truckin_cards(entry("stage", ANN, stage="demand"), hands=hands, draws=4)
    assert figures_in(screen_of(drawn, BO).tray.data.lines[0]) == promised

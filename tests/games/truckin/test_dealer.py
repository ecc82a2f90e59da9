"""What the app deals, discards and hides. Each hand begins with 2 food and 2 ships."""

from collections import Counter
from random import Random

import pytest

from companion.core.entry import entry
from companion.core.luck import Luck
from companion.games.truckin import new_galaxy
from companion.games.truckin.cards import FACE_DOWN
from companion.games.truckin.components import stages
from companion.games.truckin.dealer import conceal, dealer
from companion.games.truckin.rules.order import awaited
from tests.support.gists import gist, warnings
from tests.support.labelled import assert_is_text
from tests.support.records import replay_of, scored, truckin_cards

ANN, BO = 0, 1
LUCK = Luck("table")
LARGE = ({"food": 5, "ships": 4}, {"food": 1})


def stage(seat, name):
    return entry("stage", seat, stage=name)


def draw(seat, card):
    return entry("draw", seat, card=card)


def state_of(*entries, **setup):
    return replay_of(truckin_cards(*entries, **setup)).state


def kinds(entries):
    return [(one["kind"], one["seat"]) for one in entries]


def test_cards_that_are_drawn_add_up_in_the_hand_and_show_to_their_player_alone():
    state = state_of(stage(ANN, "demand"), draw(ANN, "food"), draw(ANN, "food"), draw(BO, "fuel"), draws=2)
    assert (state.cards.hands[ANN]["food"], state.cards.drawn_in_all) == (4, 3)
    assert [conceal(state, seat).cards.fresh for seat in (ANN, BO)] == [{ANN: {"food": 2}}, {BO: {"fuel": 1}}]


def test_the_cards_go_round_the_table_and_each_has_its_own_luck():
    dealt = dealer(state_of(draws=6), stage(ANN, "demand"), LUCK)
    assert kinds(dealt) == [("stage", ANN), *[("draw", ANN), ("draw", BO)] * 6]
    assert len({one["card"] for one in dealt[1:]}) > 2


def test_the_chip_comes_after_the_cards_that_were_still_due():
    chip = entry("demand", ANN, planet=1, colour="red")
    assert kinds(dealer(state_of(stage(ANN, "demand"), draw(ANN, "food")), chip, LUCK)) == [
        ("draw", BO),
        ("demand", ANN),
    ]
    assert dealer(state_of(stage(ANN, "demand")), entry("done", ANN), LUCK) == [entry("done", ANN)]


def test_whoever_has_not_discarded_is_awaited_and_then_loses_half_at_random():
    rolled = stage(ANN, "attack"), entry("roll", ANN, die=1)
    assert awaited(state_of(*rolled, hands=LARGE)) == [ANN]
    discard, _ = moving_on = dealer(state_of(*rolled, hands=LARGE), stage(BO, "ship"), LUCK)
    assert (sum(discard["cards"].values()), discard["at_random"]) == (4, True)
    state = state_of(*rolled, *moving_on, hands=LARGE)
    assert [conceal(state, seat).cards.taken for seat in (ANN, BO)] == [{ANN: discard["cards"]}, {}]
    assert conceal(state, ANN).cards.pile == {FACE_DOWN: 4}


def test_all_may_know_who_can_move():
    assert conceal(state_of(stage(ANN, "control"), hands=({"food": 2, "ships": 2}, {})), BO).able == {ANN}


def test_going_over_to_paper_each_player_sees_only_their_own_hand_and_takes_it_once():
    paper = entry("rules", cards=False)
    seen = conceal(state_of(paper), ANN)
    assert seen.hands_to_take == {ANN: {"food": 2, "ships": 2}, BO: {}} and seen.setup.players[BO].hand is None
    steps = replay_of(truckin_cards(paper, *[entry("take-hand", ANN)] * 2)).steps
    assert [step.outcome.redundant for step in steps[1:]] == [False, True]


@pytest.mark.parametrize(("draws", "left", "values"), [(3, None, "count=3"), (3, 2, "count=2"), (3, 0, "")])
def test_the_demand_card_says_how_many_are_dealt(draws, left, values):
    card = stages(draws, left)["demand"]
    for text in card:
        assert_is_text(text)
    assert gist(card.line) == gist(card.rule) == values


@pytest.mark.parametrize(("draws", "last"), [(26, None), (27, 53)])
def test_a_demand_stage_knows_if_the_deck_and_the_pile_are_too_few(draws, last):
    # Ann's route puts a food card on the pile, so 53 are left to draw.
    paid = stage(ANN, "control"), entry("control", ANN, route=3), stage(BO, "demand")
    assert state_of(*paid, draws=draws).turn.last_cards == last


def test_moving_on_before_all_have_drawn_is_warned_of():
    assert warnings(truckin_cards(stage(ANN, "demand"), draw(ANN, "food"), stage(BO, "ship"))) == [
        "cards-due: names=Bo"
    ]


def test_a_stage_knows_whether_it_is_played_for_the_first_time():
    drawn = stage(ANN, "ship"), stage(BO, "control"), stage(BO, "ship")
    assert [state_of(*drawn[:end]).turn.first for end in (1, 2, 3)] == [True, True, False]


def test_only_with_a_computer_does_the_summary_say_who_is_awaited():
    playing = stage(ANN, "control"), entry("bot", BO, bot="easy")
    summary = scored(truckin_cards(*playing))
    assert (summary["awaited"], summary["in_stage"]) == ([ANN], True)
    assert "awaited" not in scored(truckin_cards(playing[0]))


def test_the_author_s_galaxy_has_six_cargo_a_planet_and_routes_to_the_second_and_fifth():
    board = new_galaxy.deal(Random(1), ["Ann", "Bo", "Cy"], ["red", "blue"])
    assert [sum(planet["cargo"].values()) for planet in board["planets"]] == [6] * 9
    assert Counter((route["b"] - route["a"]) % 9 for route in board["routes"]) == {2: 9, 5: 9}
    assert {route["length"] for route in board["routes"]} == {2, 3, 4, 5} and new_galaxy.could_be_dealt(board)


@pytest.mark.parametrize(
    ("part", "change"),
    [("planets", {"name": "Ash"}), ("planets", {"cargo": {"red": 7}}), ("routes", {"b": 1}), ("routes", {"length": 6})],
)
def test_one_change_makes_it_a_table_s_own(part, change):
    board = new_galaxy.deal(Random(1), ["Ann", "Bo"], ["red"])
    board[part][0] |= change
    assert not new_galaxy.could_be_dealt(board)


def test_a_newcomer_is_dealt_four_of_the_cards_that_nobody_holds():
    holder = {"hand": {"food": 15, "ships": 15, "mines": 15, "fuel": 7}}
    assert new_galaxy.with_hands(Random(1), [holder, {}, {}, {}]) == [
        holder,
        *[{"hand": {"fuel": 4}}] * 2,
        {"hand": {}},
    ]

"""The app holds the cards. The figures are worked out from the rules."""

from collections import Counter

import pytest

from companion.core.entry import entry
from companion.core.luck import Luck
from companion.core.refusal import Refusal
from companion.core.screen import Viewer
from companion.games.truckin import TRUCKIN
from tests.support.languages import values_of
from tests.support.outcomes import refusal
from tests.support.records import random_truckin, replay_of, scored, truckin, truckin_cards
from tests.support.sparing import quick_with

DEMAND, CONTROL, ATTACK = (entry("stage", 0, stage=stage) for stage in ("demand", "control", "attack"))
NINE = {"food": 4, "mines": 5}
# Only one fuel is left in the deck.
NEARLY_ALL = ({"food": 15, "ships": 15}, {"mines": 15, "fuel": 14})


def hands(record):
    return [{card: n for card, n in player["hand"].items() if n} for player in scored(record)["players"]]


def dealt(record, sent, seed=0):
    return TRUCKIN.dealer(replay_of(record).state, sent, Luck(str(seed)))


def test_moves_pay_from_the_hand_after_the_drawer_s_discount():
    moves = [CONTROL, entry("control", 0, route=0), entry("stage", 1, stage="ship"), entry("move", 0, route=0)]
    moves += [entry("stage", 1, stage="protect"), entry("protect", 0, route=0)]
    record = truckin_cards(*moves, hands=({"food": 1, "ships": 1, "fuel": 3, "mines": 2}, {}))
    assert scored(record)["players"][0]["hand"] == {"food": 0, "ships": 0, "mines": 0, "fuel": 1}
    assert replay_of(record).state.cards.pile == Counter(food=1, ships=1, fuel=2, mines=2)


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (truckin_cards(CONTROL, entry("control", 1, route=2), hands=({}, {"food": 2, "ships": 1})), "cannot-pay"),
        (truckin_cards(CONTROL, entry("draw", 0, card="food")), "wrong-stage"),
        (truckin_cards(DEMAND, *[entry("draw", 0, card="food")] * 3, draws=2), "cards-drawn"),
        (truckin_cards(DEMAND, entry("draw", 0, card="food"), hands=NEARLY_ALL), "not-in-deck"),
        (truckin_cards(DEMAND, entry("draw", 0, card="gold")), "unknown-id"),
        (truckin(DEMAND, entry("draw", 0, card="food")), "cards-on-paper"),
        (truckin_cards(ATTACK, entry("discard", 0, cards={"food": 3}), hands=({"food": 7}, {})), "nothing-to-discard"),
        (truckin_cards(ATTACK, entry("discard", 0, cards={"mines": 5}), hands=(NINE, {})), "wrong-discard"),
        (truckin_cards(ATTACK, entry("discard", 0, cards={"fuel": 4}), hands=(NINE, {})), "not-in-hand"),
        (truckin_cards(DEMAND, entry("discard", 0, cards={"mines": 4}), hands=(NINE, {})), "wrong-stage"),
        (truckin_cards(hands=({"food": 8}, {"food": 8})), "not-in-deck"),
        (truckin(options={"cards": True}), "no-hand"),
        (truckin_cards(draws=0), "wrong-value"),
    ],
)
def test_what_the_cards_forbid_is_refused(record, code):
    with pytest.raises(Refusal) as refused:
        replay_of(record)
    assert (refused.value.code, refused.value.entry) == (
        code,
        len(record["entries"]) - 1 if record["entries"] else None,
    )


def test_a_hand_is_halved_once_however_large_it_stays():
    record = truckin_cards(ATTACK, entry("discard", 0, cards={"food": 15}), hands=NEARLY_ALL)
    assert hands(record)[0] == {"ships": 15}
    record["entries"].append(entry("discard", 0, cards={"ships": 7}))
    assert refusal(record).code == "nothing-to-discard"


def test_an_empty_deck_is_made_from_the_pile_and_with_neither_nobody_draws():
    record = truckin_cards(CONTROL, entry("control", 0, route=3), hands=NEARLY_ALL, draws=2)
    record["entries"] += dealt(record, entry("stage", 1, stage="demand"))
    assert record["entries"][3:] == [entry("draw", 0, card="fuel"), entry("draw", 1, card="food")]
    record["entries"].append(entry("stage", 1, stage="ship"))
    assert scored(record)["warnings"] == []


def test_a_stage_that_is_left_with_cards_due_warns_and_the_dealer_leaves_none():
    record, onward = truckin_cards(ATTACK, hands=(NINE, {"fuel": 7})), entry("stage", 1, stage="demand")
    discard, *rest = dealt(record, onward)
    assert (discard["seat"], sum(discard["cards"].values()), discard["at_random"]) == (0, 4, True)
    assert [sent["kind"] for sent in rest] == ["stage", "draw", "draw"]
    assert scored(record | {"entries": [ATTACK, discard, *rest]})["warnings"] == []
    [warning] = replay_of(record | {"entries": [ATTACK, onward]}).steps[-1].outcome.warnings
    assert (warning.id, values_of(warning)) == ("cards-due", {"names": ("Ann",)})


def test_the_same_cards_come_whoever_draws_the_stage():
    at_once = dealt(truckin_cards(draws=5), DEMAND)[1:]
    assert at_once == dealt(truckin_cards(CONTROL, draws=5), entry("stage", 1, stage="demand"))[1:]
    assert at_once != dealt(truckin_cards(draws=5), DEMAND, seed=1)[1:]


def test_cards_come_up_as_often_as_the_deck_holds_them():
    state = replay_of(truckin_cards(hands=({"food": 15}, {"ships": 10, "mines": 5}))).state
    drawn = Counter(TRUCKIN.dealer(state, DEMAND, Luck(str(seed)))[1]["card"] for seed in range(1200))
    assert drawn == pytest.approx({"ships": 200, "mines": 400, "fuel": 600}, abs=50)


@pytest.mark.parametrize("seed", quick_with(range(3), 0))
def test_no_card_is_ever_lost_or_made(seed):
    record = random_truckin(seed, 60, cards=True, draws=4)
    state = TRUCKIN.start(TRUCKIN.parse_setup(record["setup"]))
    for sent in record["entries"]:
        TRUCKIN.apply(state, TRUCKIN.parse_entry(sent))
        heaps = [*state.cards.hands, state.cards.deck, state.cards.pile]
        assert min(count for heap in heaps for count in [0, *heap.values()]) == 0
        assert sum(heaps, Counter()) == Counter(food=15, ships=15, mines=15, fuel=15)
    assert state.cards.drawn_in_all > 60


def test_what_the_hand_can_pay_is_offered_and_the_rest_says_what_is_missing():
    state = replay_of(truckin_cards(CONTROL, hands=({"food": 1}, {}))).state
    screen = TRUCKIN.screen(TRUCKIN.seen_by(state, 0), Viewer(0, (0,)))
    assert [choice.to for choice in screen.moves[0].choices] == [entry("control", 0, route=3)]
    assert [(price.length, price.cards, price.missing) for price in screen.tray.data.prices] == [
        (2, {"food": 1}, {}),
        (3, {"food": 1, "ships": 1}, {"ships": 1}),
    ]


def test_a_concealed_state_holds_nothing_of_other_hands():
    one, other = (replay_of(truckin_cards(hands=({"food": 4}, hand))).state for hand in ({"fuel": 4}, {"mines": 4}))
    assert [TRUCKIN.seen_by(one, seat) == TRUCKIN.seen_by(other, seat) for seat in (0, None, 1)] == [True, True, False]

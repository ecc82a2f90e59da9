"""The Automa's rules at their limits: the deck, closed tracks, and what a setup lacks."""

import pytest

from companion.core.entry import entry
from companion.core.luck import Luck
from companion.games.gaia.automa import deck
from tests.support.alone import (
    ADVANCED,
    ANN,
    AUTOMA,
    BOOSTERS,
    FIRST_MAP,
    FLEET,
    GAIA,
    alone,
    automa_in,
    built,
    its,
    start,
    turn,
    under_way,
)
from tests.support.gaia_moves import counted, has, levels, use
from tests.support.labelled import fault_in
from tests.support.outcomes import player, refusal
from tests.support.records import replay_of

FIXED = {1, 2, 4, 5, 7, 13}
LUCKS = [Luck(str(seed)) for seed in range(60)]


def next_entries(record):
    state = replay_of(record).state
    return [GAIA.next_computer_move(state, luck).entries[0] for luck in LUCKS]


def test_in_round_1_the_deck_has_the_fixed_cards_and_one_more():
    state = replay_of(under_way(round=1)).state
    pairs = [deck.draw(state, luck) for luck in LUCKS]
    assert all(first != second and {first, second} & FIXED for first, second in pairs)
    assert {card for pair in pairs for card in pair} > FIXED


def test_a_card_that_has_joined_stays_in_the_deck():
    used_up = under_way(turn(6, 1), turn(4), turn(5), round=1)
    assert {card for luck in LUCKS for card in deck.draw(replay_of(used_up).state, luck)} == {2, 7, 13}
    assert refusal(under_way(turn(6, 1), turn(4), turn(8), round=1)).code == "not-in-the-deck"


def test_each_round_and_each_card_is_drawn_anew():
    def first_cards(*entries, **setup):
        state = replay_of(under_way(*entries, **setup)).state
        return [deck.draw(state, luck) for luck in LUCKS]

    # One card in twelve would be alike by chance, and nearly all if the rounds shared their luck.
    assert sum(one[0] == other[0] for one, other in zip(first_cards(round=5), first_cards(), strict=True)) < 15


def test_the_app_s_own_entries_are_accepted_and_turn_up_different_cards():
    own = entry("start", ANN, planet="4-oxide"), entry("start", ANN, planet="1-oxide")
    first, second = next_entries(alone(own[0])), next_entries(alone(own[0], start()))
    boosters = next_entries(alone(own[0], start(), start(), own[1]))
    assert first != second and len({one["card"] for one in boosters}) > 10
    assert len(automa_in(alone(own[0], first[0], second[0], own[1], boosters[0]))["planets"]) == 2
    assert replay_of(under_way(use("power-ore"), next_entries(under_way(use("power-ore")))[0])).steps[-1].outcome.deeds


def test_going_on_alone_it_does_not_wait_for_a_free_charge():
    assert next_entries(under_way(its("3-terra"), has("3-desert"), entry("pass", ANN), turn(7, 1)))


def test_three_cards_left_are_not_fewer_than_three():
    assert replay_of(under_way(turn(7, 4), turn(13), turn(1), round=1)).state.passed == []


def test_a_round_that_two_phones_begin_leaves_its_cards_turned_up():
    assert refusal(under_way(turn(7, 4), entry("round", number=6), turn(7))).code == "not-in-the-deck"


def test_on_level_4_a_track_is_open_for_its_tile_though_the_top_is_taken():
    record = under_way(levels(AUTOMA, science=4), levels(ANN, science=5), turn(7, 15))
    assert replay_of(record).state.players[AUTOMA].covered == [ADVANCED["science"]]


def test_a_new_lab_is_far_from_its_institute_too():
    standing = its("1-terra", "institute"), its("1-swamp", "trading-station"), its("6b-desert", "trading-station")
    record = under_way(*standing, turn(7, 11), final_tiles=["satellites", "distance"], **FLEET)
    assert built(record) == {"6b-desert": "lab"}


def test_one_tally_corrects_all_that_can_be():
    automa = automa_in(under_way(counted(AUTOMA, vp=30, satellites=2, research={"gaia": 3})))
    assert (automa["vp"], automa["counts"]["satellites"], automa["research"]["gaia"]) == (30, 2, 3)


def test_only_its_seat_has_its_planets_its_passing_points_and_no_count_to_make():
    replay = replay_of(record := under_way(round=1))
    assert "planets" not in player(record) and replay.state.counted == {AUTOMA}
    assert replay.game.to_come(replay.state) == {ANN: 0, AUTOMA: 4}


ANN_S, ITS = alone()["setup"]["players"]


@pytest.mark.parametrize(
    ("record", "code", "field"),
    [
        (alone() | {"setup": alone()["setup"] | {"players": [ITS, ANN_S]}}, "wrong-fields", "players"),
        (
            alone() | {"setup": alone()["setup"] | {"players": [ANN_S, ITS | {"bid": 1}]}},
            "wrong-fields",
            "players.1.bid",
        ),
        (alone(automa="ambas"), "wrong-faction", "players.1.faction"),
        (alone(options={"score_sheet": True}), "wrong-fields", "options"),
        (alone(map=None), "missing-field", "map"),
        (alone(round_tiles=None), "missing-field", "round_tiles"),
        (alone(layout={"advanced": ADVANCED}), "missing-field", "layout.boosters"),
        (alone(layout={"boosters": BOOSTERS}), "missing-field", "layout.advanced"),
        (alone(**FLEET | {"map": FIRST_MAP}), "missing-field", "map"),
        (alone(**FLEET | {"wreck": None}), "missing-field", "players.1.wreck"),
        (alone(**FLEET, fleet_layout={"artifacts": ["rescore", "deep-space"]}), "not-in-play", "fleet_layout"),
    ],
)
def test_a_refused_setup_names_the_field_at_fault(record, code, field):
    assert fault_in(record) == (code, field)

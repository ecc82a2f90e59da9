"""Setting out, the deck, passing, final scoring, and what a record may hold."""

from collections import Counter

import pytest

from companion.core.entry import entry
from companion.core.luck import Luck
from companion.core.refusal import Refusal
from companion.core.scores import score_sheet
from companion.games.gaia.automa import deck
from tests.support.alone import (
    ADVANCED,
    ANN,
    AUTOMA,
    BOOSTERS,
    FIRST_MAP,
    TILES,
    alone,
    automa_in,
    built,
    first_booster,
    its,
    scores,
    start,
    turn,
    under_way,
)
from tests.support.gaia_moves import booster, counted, federation, has, levels, mine, use
from tests.support.outcomes import accepted, refusal, warnings
from tests.support.records import finished, gaia, replay_of, scored

# Round 1 at the usual difficulty has seven cards. Card 2 has the pass mark, and leaves one.
TO_THE_PASS = turn(7, 5), turn(1), turn(4), turn(13), turn(2)


def test_the_rules_example():
    opening = [entry("start", ANN, planet="4-oxide"), start(3), start(8), entry("start", ANN, planet="1-oxide")]
    opening += [first_booster(12), booster("terraform"), entry("round", number=1), use("power-ore")]
    moves = [TO_THE_PASS[0], entry("pass", ANN, booster="mines"), *TO_THE_PASS[1:]]
    automa = automa_in(alone(*opening, *moves, final_tiles=["sectors", "structures"]))
    mines = dict.fromkeys(("7b-swamp", "3-desert", "4-titanium"), "mine")
    assert automa["planets"] == {"4-swamp": "trading-station", **mines}
    assert (automa["vp"], automa["booster"], automa["counts"]["satellites"]) == (19, "terraform", 2)
    assert automa["covered"] == ["power-2-knowledge", "power-tokens"]


@pytest.mark.parametrize(("level", "vp"), [("automalein", 0), ("automa", 10), ("alptrauma", 10)])
def test_its_starting_points_are_there_from_the_start_and_add_up(level, vp):
    record = alone(level=level)
    assert automa_in(record)["vp"] == vp
    assert [row.values for row in score_sheet(replay_of(record)).played] == [[10, vp]]


def test_of_two_middles_the_nearer_counts():
    # Each of two sectors is a middle. Their swamps are 1 from their centres, so the reading decides.
    two = [tile for tile in FIRST_MAP if tile["sector"] in ("1", "4")]
    assert [built(alone(start(card), map=two)) for card in (1, 4)] == [{"1-swamp": "mine"}, {"4-swamp": "mine"}]


def test_it_places_two_starting_mines_and_the_xenos_three():
    assert refusal(alone(start(), start(), start())).code == "too-many-starts"
    assert len(automa_in(alone(start(), start(), start(), automa="xenos"))["planets"]) == 3


def test_without_an_empty_home_planet_it_plays_on_with_fewer_mines():
    taken = [has(planet) for planet in ("1-swamp", "2-swamp", "4-swamp")]
    assert refusal(alone(*taken, start(), start())).code == "too-many-starts"
    assert accepted(alone(*taken, start(), first_booster(), entry("round", number=1), turn(1, 4)))


def test_its_first_booster_is_in_the_card_s_place_and_the_fifth_of_four_is_the_first():
    assert automa_in(alone(first_booster(5)))["booster"] == "qic-credits"
    assert automa_in(alone(booster("mines"), first_booster(5)))["booster"] == "labs"
    assert refusal(alone(first_booster(), first_booster())).code == "booster-held"


def test_the_pass_mark_counts_only_with_fewer_than_three_cards_left():
    state = replay_of(under_way(turn(7, 4), turn(13), turn(5), round=1)).state
    assert (deck.cards_left(state), state.passed) == (3, [])
    record = under_way(turn(7, 4), turn(13), turn(5), turn(1), round=1)
    assert (replay_of(record).state.passed, scores(record), built(record)) == ([AUTOMA], 4, {})


def test_it_passes_with_an_empty_deck_by_its_last_card():
    record = under_way(turn(1, 2), turn(5), turn(4), turn(13), turn(7), turn(11), turn(), round=1)
    assert (scores(record), automa_in(record)["booster"]) == (4, "terraform")


@pytest.mark.parametrize(("round", "vp"), [(1, 4), (2, 2), (3, 0), (4, 6), (5, 2), (6, 6)])
def test_passing_pays_the_round_tile_s_figure_and_nothing_of_its_booster(round, vp):
    reserve = [6, 9, 11, 14, 15, 17][:round]
    record = under_way(its("1-terra"), turn(1, 2), *map(turn, (4, 7, 13, *reserve, 5)), round=round)
    assert scores(record) == vp and (automa_in(record)["booster"] is None) == (round == 6)
    before_it = replay_of(record | {"entries": record["entries"][:-1]})
    assert before_it.game.to_come(before_it.state)[AUTOMA] == vp


def test_a_booster_that_is_handed_back_goes_to_the_right_end():
    # The row is range, terraform, qic-credits, and then terraform, qic-credits, labs. Card 13 takes the third.
    assert automa_in(under_way(entry("pass", ANN, booster="range"), *TO_THE_PASS, round=1))["booster"] == "labs"


def test_it_begins_the_next_round_if_it_passed_first():
    entries = [*TO_THE_PASS, entry("pass", ANN, booster="mines"), entry("round", number=2)]
    assert replay_of(under_way(*entries, round=1)).state.to_move == AUTOMA


@pytest.mark.parametrize(
    ("entries", "code"),
    [
        ([turn(7)], "wrong-fields"),
        ([turn(7, 4), turn(1, 2)], "wrong-fields"),
        ([turn(7, 4), turn()], "wrong-fields"),
        ([turn(7, 7)], "not-in-the-deck"),
        ([turn(7, 4), turn(7)], "not-in-the-deck"),
        ([turn(7, 6), turn(8)], "not-in-the-deck"),
        ([turn(7, 6), entry("round", number=2), turn(8, 9)], "not-in-the-deck"),
        ([turn(7, 18)], "wrong-value"),
        ([*TO_THE_PASS, turn(3)], "already-passed"),
        ([turn(7, 4) | {"seat": ANN}], "wrong-seat"),
        ([mine("1-terra", AUTOMA)], "wrong-seat"),
        ([entry("pass", AUTOMA, booster="range")], "wrong-seat"),
        ([counted(AUTOMA, ore=3)], "wrong-seat"),
        ([entry("pass", ANN)], "not-in-the-row"),
        ([entry("pass", ANN, booster="mines")], "not-in-the-row"),
        ([booster("gaia-planets")], "not-in-the-row"),
        ([federation(), federation(), federation()], "none-left"),
        ([its("1-terra"), mine("1-terra")], "planet-taken"),
    ],
)
def test_refused(entries, code):
    assert refusal(under_way(*entries, round=1)).code == code


def test_refused_before_its_time_and_without_it():
    assert refusal(alone(start(), start(), first_booster(), turn(1, 4))).code == "not-set-out"
    assert refusal(alone(start(), first_booster(), entry("round", number=1), turn(1, 4))).code == "not-set-out"
    assert refusal(under_way(turn(1, 2), level="automalein")).code == "not-in-the-deck"
    assert refusal(gaia(start())).code == "module-off"


@pytest.mark.parametrize("going_on", [entry("round", number=4), entry("count")])
def test_going_on_before_its_pass_is_warned_of_even_if_that_pays_nothing(going_on):
    record = under_way(entry("pass", ANN, booster="range"), going_on, round=3)
    assert [one.partition(":")[0] for one in warnings(record)] == ["not-passed"] and scores(record) == 0


def test_corrections_set_off_nothing():
    put_right = [entry("points", AUTOMA, vp=2), its("1-terra"), booster("range", AUTOMA), counted(AUTOMA, satellites=3)]
    automa = automa_in(under_way(*put_right, automa="geodens", level="alptrauma"))
    assert (automa["vp"], automa["booster"], automa["counts"]["satellites"]) == (12, "range", 3)


def _without(field):
    record = alone()
    del record["setup"][field]
    return record


def _seated(change):
    record = alone()
    return record | {"setup": record["setup"] | {"players": change(record["setup"]["players"])}}


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (_without("map"), "missing-field"),
        (_without("round_tiles"), "missing-field"),
        (alone(layout={"boosters": BOOSTERS[:4], "advanced": ADVANCED}), "missing-field"),
        (alone(layout={"boosters": BOOSTERS}), "missing-field"),
        (alone(automa="ambas"), "wrong-faction"),
        (alone(level="easy"), "unknown-id"),
        (alone(wreck="eclipse"), "wrong-fields"),
        (alone(options={"score_sheet": True}), "wrong-fields"),
        (alone(options={"by_round": True}), "wrong-fields"),
        (alone(options={"trade_only": True}, spaceships=True), "wrong-fields"),
        (_seated(lambda players: players[::-1]), "wrong-fields"),
        (_seated(lambda players: [*players, {"name": "Cy", "faction": "itars"}]), "wrong-fields"),
        (_seated(lambda players: [players[0], players[1] | {"bid": 1}]), "wrong-fields"),
    ],
)
def test_a_setup_that_it_cannot_play_is_refused(record, code):
    with pytest.raises(Refusal) as refused:
        replay_of(record)
    assert refused.value.code == code


def test_final_scoring_needs_no_count_of_its_own():
    standing = [its(planet) for planet in ("1-terra", "2-ice", "3-ice")]
    setup = {"final_tiles": ["federated-structures", "sectors"], "round_tiles": TILES}
    record = finished(under_way(*standing, levels(AUTOMA, gaia=5, science=3), counted(ore=0), **setup))
    automa = automa_in(record)
    assert (automa["counts"]["federated-structures"], automa["counts"]["sectors"]) == (2, 3)
    assert automa["final"] == {"tiles": [12, 12], "research": 16, "resources": 0}
    assert not scored(record)["provisional"]


def test_with_resources_in_the_app_it_has_none():
    automa = automa_in(under_way(its("3-terra"), turn(7, 4), options={"track_resources": True}))
    assert not any((*automa["resources"].values(), *automa["income"].values(), *automa["bowls"]["tokens"]))
    assert automa["planets"].keys() == {"3-terra", "3-gaia"}


def test_its_draws_have_the_odds_of_a_shuffled_deck():
    # In round 2, card 6 has joined, and one of the ten others will have: eight cards in all.
    state = replay_of(under_way(turn(7, 6), entry("round", number=2), round=1)).state
    drawn = Counter(deck.draw(state, Luck(str(seed)))[1] for seed in range(2400))
    known = (1, 2, 4, 5, 6, 7, 13)
    assert all(240 < drawn[card] < 360 for card in known)
    assert len(drawn) == 17 and all(10 < drawn[card] < 55 for card in drawn.keys() - known)

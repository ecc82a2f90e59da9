"""Cells, the clock and the result, without a table."""

import pytest

from companion.core.entry import entry
from companion.games.pad.rules import contest
from tests.support.gists import codes, gist
from tests.support.outcomes import accepted
from tests.support.records import finished, pad, replay_of, row

PAIR = {"teams": ("A", "A", "B")}
START, PAUSE = entry("start-clock"), entry("pause")


def state_of(*entries, **setup):
    return replay_of(pad(*entries, **setup)).state


def outcome_of(*entries, **setup):
    return replay_of(pad(*entries, **setup)).steps[-1].outcome


def test_shares_of_one_row_add_up_and_a_second_share_opens_the_next_row():
    shares = row("1.5", shares=True), row(None, "2", shares=True), row("4", shares=True)
    state = state_of(*shares, **PAIR)
    assert (state.rows, state.points, state.lacking(1)) == ({1: (3.5, None), 2: (4, None)}, [7.5, 7.5, 0], [2])
    assert state_of(row("0", "2", shares=True), **PAIR).cell(1, 0) == "2"


def test_a_team_s_score_replaces_its_shares_and_keeps_the_sum_as_typed():
    assert state_of(row("1", "2", shares=True), row(None, "3+4", round=1), **PAIR).cell(1, 0) == "3+4"


@pytest.mark.parametrize(
    ("was", "now", "notes"),
    [
        (row("5"), row("7", round=1), ["names=Ann score=5"]),
        (row("5"), row("2+3", round=1), []),
        (row(None, "5"), row("7", round=1), []),
        (row("5"), row("7", round=1, shares=True), []),
    ],
)
def test_a_score_that_is_written_over_is_named(was, now, notes):
    assert list(map(gist, outcome_of(was, now).notes)) == notes


def test_only_a_round_s_line_has_a_round():
    [in_a_round] = outcome_of(row("5")).lines
    [in_a_category] = outcome_of(row("5", category=1), scoring="categories", categories=["Birds", "Eggs"]).lines
    assert (in_a_round.round, in_a_round.label, in_a_category.round) == (1, "", None)


def test_the_last_round_is_the_200th_and_a_doubtful_number_is_warned_of():
    assert accepted(pad(row("1", round=200))) and not accepted(pad(row("1", round=200), row("1")))
    assert (codes(pad(row("12.500"))), codes(pad(row("12.5")))) == (["doubtful-score"], [])


def test_points_by_hand_add_up_for_the_whole_side():
    state = state_of(entry("points", 0, vp=3), entry("points", 1, vp=4), **PAIR)
    assert (state.by_hand, state.points) == ({0: 7, 1: 7}, [7, 7, 0])


@pytest.mark.parametrize(("wins", "warned"), [("lowest", ["no-score"]), ("highest", [])])
def test_finishing_warns_of_a_blank_column_only_if_it_would_win(wins, warned):
    record = finished(pad(row("5", "7"), wins=wins))
    assert (codes(record), replay_of(record).state.finished) == (warned, True)


@pytest.mark.parametrize(
    ("entries", "winners"),
    [
        ([entry("winner", 0, tie_break=True)], {0}),
        ([entry("winner", 0, tie_break=True), row(None, "1")], None),
        ([entry("winner", 0, tie_break=True), entry("winner", 0), row(None, "1")], {0}),
        ([entry("winner", 0), entry("winner", 0, won=False)], None),
    ],
)
def test_a_tie_break_holds_only_while_the_totals_tie(entries, winners):
    assert contest(state_of(row("5", "5"), *entries, names=("Ann", "Bo"))).winners == winners


@pytest.mark.parametrize(
    ("going_on", "scoring"),
    [
        (row("1"), "rounds"),
        (entry("points", 0, vp=1), "rounds"),
        (entry("winner", 0), "winner"),
        (entry("place", 0), "places"),
        (entry("first", player=1), "rounds"),
        (START, "rounds"),
    ],
)
def test_any_entry_ends_a_pause(going_on, scoring):
    assert state_of(START, PAUSE).paused and state_of(START, PAUSE, going_on, scoring=scoring).paused is False


def test_what_two_phones_both_send_counts_once():
    sent = ([START], [START, START], [START, PAUSE, START], [START, PAUSE], [START, PAUSE, PAUSE])
    assert [outcome_of(*entries).redundant for entries in sent] == [False, True, False, False, True]
    assert outcome_of(entry("place", 0), entry("place", 0), scoring="places").redundant


def test_the_result_tells_what_was_played_and_who_began():
    record = pad(entry("first", player=3), title="Root ", expansions=["Riverfolk"], together=True)
    record["setup"]["players"][0]["plays_as"] = "Cats"
    told = contest(replay_of(record).state)
    assert (told.title, told.expansions, told.roles) == ("Root", ("Riverfolk",), ["Cats", "", ""])
    assert (told.together, told.has_points, told.first_player, told.timed) == (True, True, 2, True)
    plain = contest(state_of(scoring="winner"))
    assert (plain.has_points, plain.first_player, plain.timed) == (False, 0, False)

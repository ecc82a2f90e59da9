"""Where scores go when the players or the teams are corrected, and what two phones' scores for one row can mean."""

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.games.pad import PAD
from tests.support.corrected import carried
from tests.support.labelled import assert_explained
from tests.support.records import pad, row

THREE, TWO = pad(), pad(names=("Bo", "Cy"))
WITHOUT_ANN = {"players": [None, 0, 1]}


def teams(*letters):
    return pad(names=("Ann", "Bo", "Cy", "Di")[: len(letters)], teams=letters)


def test_scores_follow_their_players_and_their_category():
    assert carried(row("1", "2", "3"), THREE, THREE, players=[2, 0, 1]) == row("2", "3", "1")
    assert carried(row("1", "2", "3"), THREE, TWO, **WITHOUT_ANN) == row("2", "3")
    assert carried(row("1", category=0), THREE, THREE, categories=[1, 0]) == row("1", category=1)


@pytest.mark.parametrize("sent", [row("1"), entry("winner", 0), entry("first", player=1)])
def test_an_entry_of_a_player_who_has_left_does_not_count(sent):
    with pytest.raises(Refusal) as refused:
        carried(sent, THREE, TWO, **WITHOUT_ANN)
    assert_explained(refused.value)
    assert refused.value.code == "removed-from-setup"


def test_the_first_player_follows_their_seat_and_a_seat_that_never_was_stays():
    assert carried(entry("first", player=3), THREE, TWO, **WITHOUT_ANN)["player"] == 2
    assert carried(row(None, None, None, "4"), THREE, THREE) == row(None, None, None, "4")


@pytest.mark.parametrize(
    ("now", "moved", "heir"),
    [
        (teams("A", "B", "B"), [None, 0, 1, 2], 0),  # Ann leaves, and Bo keeps the team's score
        (teams("B", "A", "B", "B"), [0, 1, 2, 3], 1),  # she changes sides, and he keeps it
        (teams("C", "C", "B", "B"), [0, 1, 2, 3], 0),  # the team is renamed
        (teams("C", "C", "A", "A"), [0, 1, 2, 3], 0),  # and its old name goes to the others
        (teams("B", "B", "B", "A"), [0, 1, 2, 3], 3),  # both join the others, and Di takes the team over
        (teams("B", "A"), [None, None, 0, 1], 1),  # both leave, and Di takes it over
    ],
)
def test_a_team_s_win_stays_with_the_team(now, moved, heir):
    assert carried(entry("winner", 0), teams("A", "A", "B", "B"), now, players=moved)["seat"] == heir


def test_a_team_s_cell_stays_one_cell():
    was = teams("A", "A", "B", "B")
    assert carried(row("5", None, "7"), was, was) == row("5", None, "7")
    assert carried(row("5"), was, teams("A", "B", "B"), players=[None, 0, 1, 2]) == row("5")


def test_players_who_become_a_team_add_up_their_scores():
    joined = teams("A", "A", "B")
    assert carried(row("1", "2", "3"), THREE, joined) == row("1", "2", "3", shares=True)
    assert carried(row("1", "2", "3"), THREE, joined, joins_scores=False) == row("1", "2", "3")
    # A team's cell clears its mates' shares, and shares go with their own players.
    grown = carried(row("5"), joined, teams("A", "A", "A"))
    assert (grown["scores"], grown["shares"]) == ({"0": "5", "1": None}, True)
    assert carried(row("1", "2", shares=True), joined, teams("A", "B"), **WITHOUT_ANN) == row("2", shares=True)


def meanings(mine, theirs, round=1):
    found = PAD.parse_entry(mine).meanings_after(PAD.parse_entry(theirs), round)
    return found and [sent for _, sent in found]


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        (row("1", round=1), row("2", round=1), [row("1", round=1), row("1")]),
        (row("1", round=1), row("2"), [row("1", round=1), row("1")]),
        (row("1", round=2), row("2"), None),
        (row("1", round=1), row(None, "2", round=1), None),
        (row("1", round=1), entry("pause"), None),
        (row("1", round=1, shares=True), row(None, "2", round=1), [row("1", round=1, shares=True)]),
        (row("1", round=1, shares=True), row(None, "2", round=1, shares=True), None),
        (row("1", category=37), row("2", category=37), [row("1", category=index) for index in (37, 38, 39)]),
    ],
)
def test_a_score_for_a_cell_that_is_taken_replaces_it_or_is_for_a_later_row(mine, theirs, expected):
    assert meanings(mine, theirs) == expected


def test_the_same_number_typed_otherwise_is_the_same():
    def label(*typed):
        return PAD.parse_entry(row(*typed, round=1)).meanings_after(PAD.parse_entry(row("3", round=1)), 1)[0][0]

    assert label("1+2") == label("3", "9") != label("4")


def test_a_row_that_is_inserted_moves_the_later_ones_down():
    def moved(sent, inserted):
        return PAD.parse_entry(sent).making_room_for(PAD.parse_entry(inserted), 1).round

    assert [moved(row("1", round=number), row("2", round=2)) for number in (1, 2, 3, None)] == [1, 3, 4, None]
    assert moved(row("1", round=2), row("2")) == moved(row("1", round=2), entry("pause")) == 2
    assert [PAD.parse_entry(row("1", round=number)).pinned(4) for number in (None, 2)] == [{"round": 4}, {}]


def test_equal_scores_are_two_scores_and_an_equal_win_is_one():
    score, win, other = map(PAD.parse_entry, (row("1"), entry("winner", 0), entry("winner", 1)))
    assert (score.may_repeat(score), win.may_repeat(win), win.may_repeat(other)) == (False, True, False)

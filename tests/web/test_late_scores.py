"""A score keeps the row that its player meant, whatever has happened at the table meanwhile."""

import pytest

from companion.core.entry import entry
from tests.support.records import NAMES, pad, row
from tests.support.web import answers, tap, totals
from tests.web.test_clashes import BIRDS, state, table
from tests.web.test_undoing_corrections import IN_TEAMS, save

__all__ = ["table"]

TWO_ROUNDS = pad(row(1, 2, 3, round=1, id="first"), row(10, 20, 30, round=2, id="second"))


def column(phone, key, seat):
    now = state(phone, key)
    return [now.cell(number, seat) for number in range(1, now.round + 1)]


@pytest.mark.parametrize(
    ("answer", "expected"), [("It is the same", ["1", "5", "10"]), ("Mine is the next round", ["1", "5", "5", "10"])]
)
def test_a_forgotten_round_that_two_phones_insert_is_asked_about(table, answer, expected):
    key, ann, bo, then = table(TWO_ROUNDS)
    tap(ann, key, row(5, 5, 5), before="second", **then)
    asked = tap(bo, key, row(5, 5, 5), before="second", **then)
    assert tap(bo, key, **answers(asked)[answer]).status_code == 200
    assert column(ann, key, 0) == expected


def test_two_who_each_insert_their_own_forgotten_score_fill_one_round(table):
    key, ann, bo, then = table(TWO_ROUNDS)
    tap(ann, key, row(5), before="second", **then)
    assert tap(bo, key, row(None, 6), before="second", **then).status_code == 200
    assert (column(ann, key, 0), column(ann, key, 1)) == (["1", "5", "10"], ["2", "6", "20"])


def test_rounds_that_two_phones_insert_in_different_places_both_count(table):
    key, ann, bo, then = table(TWO_ROUNDS)
    tap(ann, key, row(5, 5, 5), before="first", **then)
    assert tap(bo, key, row(7, 7, 7), before="second", **then).status_code == 200
    assert column(ann, key, 0) == ["5", "1", "7", "10"]


def test_a_changed_cell_follows_its_round_past_an_insertion(table):
    key, ann, bo, then = table(TWO_ROUNDS)
    tap(ann, key, row(5, 5, 5), before="second", **then)
    assert tap(bo, key, row(None, 25, round=2), **then).status_code == 200
    assert column(ann, key, 1) == ["2", "5", "25"]


def test_it_follows_once_only_if_it_is_asked_about(table):
    key, ann, bo, then = table(TWO_ROUNDS)
    tap(ann, key, row(None, 24, round=2), **then)
    tap(ann, key, row(5, 5, 5), before="second", **then)
    tap(bo, key, **answers(tap(bo, key, row(None, 25, round=2), **then))["Mine replaces it"])
    assert column(ann, key, 1) == ["2", "5", "25"]


def test_an_undo_that_a_phone_had_not_seen_does_not_double_its_round(table):
    key, ann, bo, then = table(pad(row(1, 2, 3, round=1, id="first")))
    tap(ann, key, row(10, 20, 30))
    tap(ann, key, op="undo", targets=["first"])
    tap(bo, key, **answers(tap(bo, key, row(10, 20, 30), **then))["It is the same"])
    assert totals(ann, key) == [10, 20, 30]


@pytest.mark.parametrize(
    ("answer", "expected"), [("Mine replaces it", [1, 20, 3]), ("Mine is the next round", [2, 22, 6])]
)
def test_a_round_that_clashes_and_arrives_after_the_end_can_still_count(table, answer, expected):
    key, ann, bo, then = table(pad())
    tap(ann, key, row(1, 2, 3))
    tap(ann, key, entry("finish"))
    assert tap(bo, key, **answers(tap(bo, key, row(1, 20, 3), **then))[answer]).status_code == 200
    assert (totals(ann, key), state(ann, key).finished) == (expected, True)


def test_after_the_end_only_categories_that_exist_are_offered(table):
    key, ann, bo, then = table(pad(**BIRDS))
    tap(ann, key, row(1, 2, 3, category=2))
    tap(ann, key, entry("finish"))
    assert list(answers(tap(bo, key, row(4, 5, 6, category=2), **then))) == ["Mine replaces it"]


def test_rounds_that_arrive_after_the_end_keep_their_rows(table):
    key, ann, bo, then = table(pad())
    for sent in (row(1), row(2, 20), entry("finish")):
        tap(ann, key, sent)
    first = tap(bo, key, row(None, 10), **then)
    second = tap(bo, key, row(None, 20), unanswered=first.json["unanswered"], **then)
    assert tap(bo, key, unanswered=second.json["unanswered"], **answers(first)["Count it back then"]).status_code == 200
    assert tap(bo, key, **answers(second)["It is the same"]).status_code == 200
    assert column(ann, key, 1) == ["10", "20"]


def test_a_round_from_before_the_teams_were_made_can_be_answered_for(table):
    key, ann, bo, then = table(pad(names=NAMES[:4]))
    tap(ann, key, row(1, 2, 3, 4))
    save(ann, key, **IN_TEAMS)
    tap(bo, key, **answers(tap(bo, key, row(1, 2, 3, 5), corrections=0, **then))["Mine replaces it"])
    assert totals(ann, key) == [4, 7, 4, 7]


def test_an_own_score_that_arrives_after_teams_were_made_is_not_added_to_the_team_s_unasked(table):
    key, ann, bo, then = table(pad(names=NAMES[:4]))
    save(ann, key, **IN_TEAMS)
    tap(ann, key, row(40, 60))
    asked = tap(bo, key, row(None, None, None, 25), corrections=0, **then)
    assert (list(answers(asked)), totals(ann, key)) == (["Add mine to it"], [40, 60, 40, 60])


def test_a_score_that_waits_for_its_answer_follows_its_player_to_another_seat(table):
    key, ann, bo, then = table(pad())
    tap(ann, key, row(None, 5))
    waiting = tap(bo, key, row(None, 5), corrections=0, **then).json["unanswered"]
    save(ann, key, players__0__name="")
    assert tap(bo, key, row(None, 7), corrections=0, unanswered=waiting, **then).status_code == 200
    assert column(bo, key, 0) == ["5", "7"]

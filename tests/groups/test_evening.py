"""An evening at a group's own tables, and what the group's pages make of it."""

import time
from datetime import datetime, timedelta

import pytest

from companion.core.entry import entry
from companion.web.context import tables_of
from tests.support.groups import bg_export, bg_play
from tests.support.records import row
from tests.support.web import tap, text_of
from tests.web.test_undoing_corrections import save

END = entry("finish")


def play(group, *entries, names=("Ann", "Bo"), **fields):
    key = group.start(*names, **fields)
    for sent in entries:
        tap(group.client, key, sent)
    return key


def champions(page):
    return text_of(page.partition('champion">')[2].partition("</section>")[0])


@pytest.mark.parametrize("hours", [-12, 0, 14])
def test_tonight_has_its_champion_in_every_time_zone(group, hours):
    now = (datetime.now() + timedelta(hours=hours)).isoformat(timespec="seconds")
    for scores in (row(1, 2), row(3, 4), row(6, 5)):
        play(group, scores, END, now=now)
    assert champions(group.get()) == "Tonight's champion Bo 2 of 3 won"


def test_a_game_that_is_ended_a_week_later_does_not_make_that_evening_tonight(app, group):
    tables_of(app).clock = lambda: time.time() - timedelta(days=7).total_seconds()
    key = play(group, row(1, 2), now=(datetime.now() - timedelta(days=7)).isoformat(timespec="seconds"))
    tables_of(app).clock = time.time
    tap(group.client, key, END)
    assert "Tonight" not in group.get() + group.get("/statistics")


@pytest.mark.parametrize("date", ["2020-01-01", "2999-01-01"])
def test_a_play_that_is_given_another_date_leaves_tonight(group, date):
    play(group, row(1, 2), END)
    [moved] = group.ledger.shown
    group.post(f"/plays/{moved.id}", date=date, location="", note="", person=[seat.person for seat in moved.seats])
    assert "Tonight" not in group.get()
    play(group, row(2, 1), END)
    assert champions(group.get()) == "Tonight's champion Ann 1 of 1 won"


def test_a_hidden_champion_is_not_named_and_crowns_nobody_else(group):
    for scores in (row(1, 2), row(3, 4), row(6, 5)):
        play(group, scores, END)
    group.post(f"/people/{group.person('Bo')}/hide")
    pages = text_of(group.get()) + text_of(group.get("/statistics"))
    assert "champion" not in pages and "Most wins" not in pages


def test_equal_winners_share_most_wins(group):
    for scores in (row(1, 2), row(4, 3)):
        play(group, scores, END)
    assert "1 Most wins Bo Ann" in text_of(group.get("/statistics"))


@pytest.mark.parametrize(("entries", "is_back"), [([], True), ([row(1, 2), END], False)])
def test_a_hidden_latecomer_is_back_unless_the_game_is_over(group, entries, is_back):
    group.post("/people", name="Cy")
    group.post(f"/people/{group.person('Cy')}/hide")
    save(group.client, play(group, *entries), players__2__name="Cy")
    assert group.ledger.shown[-1].seat_of(group.person("Cy"))
    assert group.ledger.people.is_shown(group.person("Cy")) == is_back


def test_a_play_without_scores_went_neither_way(group):
    group.add(bg_export(bg_play(0, (0, "70", 1), (1, "90", 0), game="Golf")))
    play(group, entry("place", 1), END, title="Golf", scoring="places")
    assert "the other way" not in group.get("/statistics?game=golf")


def test_a_score_sheet_without_scores_has_no_totals(group):
    key = play(group, entry("place", 1), END, scoring="places")
    assert group.client.get(f"/t/{key}/scores.csv").text.splitlines()[1:] == ['"Ann","","",2', '"Bo","","",1']

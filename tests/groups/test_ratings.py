from random import Random

import pytest

from companion.groups import ratings, statistics
from companion.groups.overview import by_name
from companion.web.context import tables_of
from tests.support.groups import bg_export, bg_play
from tests.support.records import finished, pad, row
from tests.support.web import create, text_of


def test_two_winners_are_rated_above_third_place(group):
    group.add(bg_export(bg_play(0, (0, "9", 1), (1, "9", 1), (2, "5", 0), (3, "1", 0))))
    (step,) = ratings.rate(group.ledger.counting)
    # Each beaten opponent gives half of 32/3.
    assert [round(step.skills[seat.person]) for seat in step.play.seats] == [1011, 1011, 995, 984]


def test_a_better_place_never_gives_less_and_a_last_place_never_raises_a_rating():
    rng = Random(1)
    for _ in range(1500):
        sides = [[f"{side}-{n}" for n in range(rng.choice((1, 1, 2, 3)))] for side in range(rng.randint(2, 7))]
        skills = {person: rng.uniform(300, 1700) for side in sides for person in side if rng.random() < 0.8}
        others, me = [rng.randrange(2, 10, 2) for _ in sides[1:]], sides[0][0]
        before = round(skills.get(me, ratings.START))
        shown = {
            place: round(ratings.after(list(zip([place, *others], sides, strict=True)), skills)[me])
            for place in range(1, 10)
        }
        assert list(shown.values()) == sorted(shown.values(), reverse=True)
        assert shown[min(others)] >= before >= shown[max(others)]


@pytest.mark.parametrize("odd_one", range(3))
def test_a_game_that_was_scored_both_ways_keeps_to_its_usual_way(group, odd_one):
    results = [((0, "70", 1), (1, "90", 0))] * 2
    results.insert(odd_one, ((0, "5", 0), (1, "8", 1)))
    group.add(
        bg_export(*(bg_play(n, *one, game="Golf", scoringSetting=int(n == odd_one)) for n, one in enumerate(results)))
    )
    plays = group.ledger.counting
    ann = statistics.by_person(plays)[group.person("Ann")]
    assert (ann.plays, ann.best, ann.average) == (3, 70, 70)
    assert [seat.score for _, seat in statistics.top_scores(plays)] == [70, 70, 90, 90]
    assert "The lowest wins. Scores of plays that went the other" in text_of(group.get("/statistics?game=golf"))


def test_so_do_a_phone_s_own_statistics(app, client):
    records = pad(row(5, 8, 1)), pad(row(90, 70, 80), wins="lowest"), pad(row(60, 70, 80), wins="lowest")
    tables = [tables_of(app).open(create(client, finished(record))) for record in records]
    ann = by_name(map(tables_of(app).listed, tables))["Hearts"]["Ann"][""]
    assert (ann.plays, ann.wins, ann.best, ann.average) == (3, 1, 60, 75)
    newest_first = map(tables_of(app).listed, tables[1::-1])
    assert by_name(newest_first)["Hearts"]["Ann"][""].best == 90  # between equals, the latest play's way holds

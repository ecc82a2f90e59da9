import re

import pytest

from companion.core.entry import entry
from companion.groups import ratings, statistics
from companion.groups.ledger import Selection
from tests.support.groups import GUEST, bg_export, bg_play, long_history
from tests.support.records import finished, gaia
from tests.support.web import text_of

HISTORY = bg_export(
    bg_play(0, (0, "70", 1), (1, "90", 0), game="Golf"),
    bg_play(1, (0, "60", 1), (1, "80", 0), (2, "80", 0), (GUEST, "99", 0), game="Golf"),
    bg_play(2, (0, "", 1), (1, "", 1), game="Pandemic"),
    bg_play(40, *((n, None, n % 2, {"team": str(n % 2)}) for n in range(4)), usesTeams=True),
    bg_play(41, (0, "1", 1), (1, "2", 0), game="Golf", ignored=True),
    bg_play(42, (0, "65", 1), (1, "oops", 0), game="Golf"),
)


@pytest.fixture
def plays(group):
    group.add(HISTORY)
    return group.ledger.counting


def test_a_career(group, plays):
    ann = statistics.by_person(plays)[group.person("Ann")]
    assert (ann.plays, ann.wins, ann.streak, ann.longest_streak) == (5, 4, 1, 3)
    assert (ann.contested_wins, ann.expected) == (3, 1 / 2 + 1 / 4 + 1 / 2 + 1 / 2)
    bo = statistics.by_person(Selection("golf").of(plays))[group.person("Bo")]
    assert (bo.plays, bo.best, bo.average) == (3, 80, 85)


def test_head_to_head_leaves_out_team_mates_and_guests(group, plays):
    met = statistics.head_to_head(plays, group.person("Bo"))
    assert {one.other: one[2:] for one in met} == {group.person("Ann"): (1, 0, 3), group.person("Cy"): (1, 1, 0)}


def test_rivalries_are_those_of_head_to_head_with_the_most_met_first(group, plays):
    people = list(map(group.person, ("Ann", "Bo", "Cy")))
    found = statistics.rivalries(plays, people)
    assert [sum(met[2:]) for met in found] == [4, 2, 1]
    assert all(met in statistics.head_to_head(plays, met.one) for met in found)


def test_win_rates_are_in_order_and_one_lucky_evening_does_not_lead(group):
    usual = [bg_play(day, (0, "", day < 3), (1, "", day >= 3)) for day in range(8)]
    together = bg_play(9, (0, "", 1), (1, "", 1), game="Pandemic")
    group.add(bg_export(*usual, together, bg_play(10, (0, "", 0), (1, "", 0), (2, "", 1), (3, "", 0))))
    ranked = statistics.by_win_rate(statistics.by_person(group.ledger.counting))
    assert [person for person, _ in ranked] == list(map(group.person, ("Bo", "Ann", "Cy", "Di")))
    assert [career.won_of for _, career in ranked] == [(5, 9), (3, 9), (1, 1), (0, 1)]
    assert ranked[0][1].chance == pytest.approx(100 * (8 / 2 + 1 / 4) / 9)


def test_averages_by_number_of_players(group, plays):
    golf = Selection("golf").of(plays)
    averages = [(one.title, one.plays, one.career.average, one.winners.average) for one in statistics.by_size(golf)]
    assert averages == [(2, 2, (70 + 90 + 65) / 3, 67.5), (4, 1, (60 + 80 + 80 + 99) / 4, 60)]
    assert [one.career.average for one in statistics.by_size(golf, group.person("Bo"))] == [90, 80]


def test_average_scores_lead_with_the_best_and_games_say_when_they_were_last_played(group, plays):
    averages = text_of(group.get("/statistics?game=golf")).partition("Average score The lowest wins.")[2]
    assert re.findall("Ann|Bo|Cy", averages)[:3] == ["Ann", "Cy", "Bo"]
    assert "Golf last played 2020-02-12 3" in text_of(group.get("/statistics"))


def test_an_evening_goes_on_past_midnight_and_equal_winners_share_it(group):
    won = {"01 20:00": 2, "02 19:00": 0, "02 21:00": 1, "02 23:00": 1, "03 01:00": 0}
    for number, (time, winner) in enumerate(won.items()):
        seats = ((seat, "", seat == winner) for seat in range(3))
        group.add(bg_export(bg_play(number, *seats, playDate=f"2020-01-{time}:00")))
    plays, ann, bo = group.ledger.counting, group.person("Ann"), group.person("Bo")
    assert statistics.last_evening(plays[:-1]) == ("2020-01-02", 3, [bo], 2)
    assert statistics.last_evening(plays) == ("2020-01-02", 4, [ann, bo], 2)
    assert "Tonight" not in group.get() + group.get("/statistics")


@pytest.mark.parametrize("play", [bg_play(0), bg_play(0, (GUEST, "0", 1)), bg_play(0, (0, "-3", 0), (1, "", 0))])
def test_one_play_of_any_kind_has_its_statistics(group, play):
    group.add(bg_export(play))
    for query in ("", "game=azul"):
        assert "1 play" in text_of(group.get(f"/statistics?{query}"))
        assert group.get(f"/statistics?{query}&person={group.person('Ann')}")


def test_gaia_project_has_deliveries_and_culture_level_where_they_were_counted(group):
    for tokens, tiles in (
        (3, ["trade-tokens", "culture"]),
        (6, ["trade-tokens", "sectors"]),
        (0, ["sectors", "structures"]),
    ):
        ann = {"ore": 6, "labs": 2} | ({"trade-tokens": tokens} if tokens else {})
        counts = entry("tally", 0, counts=ann), entry("tally", 1, counts={"ore": 1})
        group.add(finished(gaia(*counts, final_tiles=tiles, options={"score_sheet": True})))
    page = text_of(group.get("/statistics?game=gaia+project"))
    assert "6 Most deliveries Ann" in page and "Average deliveries Ann 4.5" in page
    # Two labs, the Terrans' gaiaformer and an income of one ship.
    assert "6 Best Culture Level Ann" in page and "Average Culture Level Ann 6" in page


def test_records_and_periods(plays):
    assert [seat.score for _, seat in statistics.top_scores(Selection("golf").of(plays))] == [60, 65, 70, 80, 80]
    assert len(Selection(since="2020-01-02", until="2020-02-10").of(plays)) == 3
    assert statistics.over_time(plays) == {"2020-01": 3, "2020-02": 2}


def test_ratings_are_elo_s_and_a_period_builds_on_what_came_before(group, plays):
    ann = group.person("Ann")
    contested = [play for play in plays if play.sides]
    latest, course = ratings.over_time(ratings.rate(contested), [ann], "2020-01-02", "2020-01-31")
    # 16 for beating Bo. Then, of 32/3 each, 45.4% from Bo at 984 and 47.7% from each of two newcomers.
    expected = 1000 + 16 + 15
    assert (latest[ann], course) == (expected, [("2020-01-02", [expected])])


def test_ratings_that_were_kept_follow_a_change_of_the_past(group):
    group.add(long_history(12))
    plays = group.ledger.counting
    changed = plays[:5] + plays[6:]
    assert ratings.rate(changed, ratings.rate(plays)) == ratings.rate(changed)


def test_gaia_project_has_factions_and_sources(group):
    for vp, factions in ((30, ("terrans", "geodens")), (50, ("terrans", "xenos"))):
        counts = (entry("tally", seat, counts={"ore": 6}) for seat in (0, 1))
        group.add(finished(gaia(entry("points", 0, vp=vp), *counts, factions=factions)))
    page = text_of(group.get("/statistics?game=gaia+project"))
    assert "Terrans 2 of 2" in page and "Xenos 0 of 1" in page and "By hand everyone 20 40" in page
    assert "By hand everyone 20 0" in text_of(group.get(f"/statistics?game=gaia+project&person={group.person('Bo')}"))


def test_a_person_s_rating_is_charted_over_their_own_plays(group):
    group.add(bg_export(*(bg_play(day, (0, "", 1), (1 + (day > 1), "", 0)) for day in range(4))))
    plays = sorted(group.ledger.shown, key=lambda play: play.date)
    _, course = ratings.over_time(ratings.rate(plays), [group.person("Cy")], "", "")
    assert [day for day, _ in course] == ["2020-01-03", "2020-01-04"]

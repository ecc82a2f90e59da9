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
    assert met == {group.person("Ann"): (1, 0, 3), group.person("Cy"): (1, 1, 0)}


def test_records_and_periods(plays):
    assert [seat.score for _, seat in statistics.top_scores(Selection("golf").of(plays))] == [60, 65, 70, 80, 80]
    assert len(Selection(since="2020-01-02", until="2020-02-10").of(plays)) == 3
    assert statistics.over_time(plays) == {"2020-01": 3, "2020-02": 2}


def test_ratings_are_elo_s_and_a_period_builds_on_what_came_before(group, plays):
    ann = group.person("Ann")
    contested = [play for play in plays if play.sides]
    rated = statistics.rated(contested, ratings.rate(contested), [ann], "2020-01-02", "2020-01-31")
    # 16 for beating Bo. Then, of 32/3 each, 45.4% from Bo at 984 and 47.7% from each of two newcomers.
    expected = 1000 + 16 + 15
    assert (rated.latest[ann], rated.course) == (expected, [("2020-01-02", [expected])])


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
    assert "Terrans 2 2" in page and "Xenos 1 0" in page and "By hand 40 all: 20" in page
    assert "By hand 0 all: 20" in text_of(group.get(f"/statistics?game=gaia+project&person={group.person('Bo')}"))


def test_a_person_s_rating_is_charted_over_their_own_plays(group):
    group.add(bg_export(*(bg_play(day, (0, "", 1), (1 + (day > 1), "", 0)) for day in range(4))))
    plays = sorted(group.ledger.shown, key=lambda play: play.date)
    rated = statistics.rated(plays, ratings.rate(plays), [group.person("Cy")], "", "")
    assert [day for day, _ in rated.course] == ["2020-01-03", "2020-01-04"]

"""The length of a game, and each player's time."""

from datetime import UTC, datetime, timedelta

from companion.core.entry import entry
from companion.core.items import Item, Revision
from companion.games.gaia import GAIA
from companion.tables.durations import durations
from tests.support.records import gaia, replay_of

START = datetime(2026, 3, 1, 18, tzinfo=UTC)


def timed(*entries, undone=None):
    """Each entry with its minute. `undone` has the minutes at which some were taken back, by their own."""

    def at(minute):
        return (START + timedelta(minutes=minute)).isoformat()

    def item(minute, sent):
        revisions = (Revision("undo", "", None, at(undone[minute])),) if minute in (undone or ()) else ()
        return Item("", GAIA.parse_entry(sent), at=at(minute), undone=bool(revisions), revisions=revisions)

    return durations(replay_of(gaia()).then(item(*one) for one in entries))


def step(seat, track="science"):
    return entry("research", seat, track=track)


BEGIN, END = (0, entry("round", number=1)), entry("finish")


def test_the_wait_for_a_move_is_its_player_s():
    assert timed(BEGIN, (4, step(0)), (5, step(1)), (12, step(0)), (15, END)) == (15, {0: 11, 1: 1})


def test_a_meal_is_nobody_s_turn_and_a_night_is_no_part_of_the_game():
    night = 14 * 60
    found = timed(BEGIN, (4, step(0)), (64, step(1)), (night, step(0)), (night + 3, step(1)), (night + 4, END))
    assert found == (68, {0: 4, 1: 3})


def test_points_by_hand_are_no_turn_and_what_follows_the_end_is_left_out():
    by_hand = entry("points", 1, vp=1)
    assert timed(BEGIN, (4, step(0)), (6, by_hand), (7, END), (20, by_hand)) == (7, {0: 4})


def test_a_forgotten_move_that_is_added_after_the_end_takes_no_time():
    assert timed(BEGIN, (4, step(0)), (30, step(1)), (7, END)) == (7, {0: 4})


def test_the_clock_stands_still_between_an_end_and_the_reopened_game():
    assert timed(BEGIN, (4, step(0)), (7, END), (200, END), undone={7: 199}) == (8, {0: 4})
    assert timed(BEGIN, (4, step(0)), (7, END), (27, step(1)), (29, step(0)), (30, END), undone={7: 26}) == (
        11,
        {0: 6, 1: 1},
    )


def test_an_end_by_mistake_costs_the_game_no_time():
    assert timed(BEGIN, (4, step(0)), (7, END), (20, step(1)), (60, END), undone={7: 7}) == (60, {0: 4, 1: 13})

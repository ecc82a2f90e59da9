"""What a finished game gives to a group's statistics."""

import pytest

from companion.core.entry import entry
from companion.core.record import read_record
from companion.games import GAMES
from tests.support.records import gaia

ROUND = entry("round", number=1)
MINE = entry("start", 0, planet="1-terra")
DELIVERY = entry("deliver", 0, planet="2-ice", rewards=["knowledge"], owner=1, building="lab")
TILES = ["sectors", "structures"]


def feats(*entries, final_tiles=TILES, **setup):
    state = read_record(gaia(*entries, final_tiles=final_tiles, **setup), GAMES).replay.state
    return [feat.of(state, 0) for feat in GAMES["gaia"].feats.values()]


def test_a_logged_game_has_both():
    # The Terrans' Culture Level: a mine, a gaiaformer and an income of one ship.
    assert feats(MINE, ROUND, DELIVERY) == [1, 3]


def test_a_table_that_logs_only_the_trade_has_its_deliveries():
    assert feats(ROUND, DELIVERY, options={"trade_only": True}) == [1, None]


def test_a_final_count_has_what_its_tiles_asked_for():
    count, sheet = entry("tally", 0, counts={"trade-tokens": 6, "labs": 2}, final=True), {"score_sheet": True}
    deliveries, culture = feats(count, final_tiles=["trade-tokens", "culture"], options=sheet)
    assert (deliveries, culture) == (6, 2 * 2 + 1 + 1)


@pytest.mark.parametrize("setup", [{}, {"options": {"score_sheet": True}}])
def test_what_nobody_counted_is_not_taken_for_zero(setup):
    assert feats(entry("tally", 0, counts={"vp": 80}, final=True), **setup) == [None, None]


def test_a_game_without_spaceships_has_neither():
    assert feats(MINE, ROUND, spaceships=False) == [None, None]

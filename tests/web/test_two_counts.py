"""Two phones count for one player, unaware of each other. No figure is lost."""

import pytest

from companion.core.entry import entry
from tests.support.records import gaia_begun, scored, truckin
from tests.support.web import answers, points, tap, taps_in, totals
from tests.web.test_clashes import THREE, table

__all__ = ["table"]


def counted(seat=2, **counts):
    return entry("tally", seat, counts=counts, final=True)


def totals_with(*tallies):
    return [player["score"] for player in scored(gaia_begun(entry("count"), *tallies, factions=THREE))["players"]]


def test_different_figures_complete_each_other(table):
    key, ann, bo, then = table(gaia_begun(entry("count"), factions=THREE))
    tap(ann, key, counted(credits=9), **then)
    assert tap(bo, key, counted(0, credits=3), counted(ore=6), **then).status_code == 200
    assert totals(ann, key) == totals_with(counted(0, credits=3), counted(credits=9, ore=6))


def test_a_figure_that_replaces_another_leaves_the_rest_of_that_count(table):
    key, ann, bo, then = table(gaia_begun(entry("count"), factions=THREE))
    tap(ann, key, counted(credits=9, ore=6), **then)
    [replace] = answers(tap(bo, key, counted(credits=3), **then)).values()
    assert tap(bo, key, **replace).status_code == 200
    assert totals(ann, key) == totals_with(counted(credits=3, ore=6))


def test_a_route_that_two_phones_add_to_a_count_may_be_one_or_two(table):
    key, ann, bo, then = table(truckin())
    added = entry("tally", 0, counts={"routes": [4]}, was={"routes": []})
    tap(ann, key, added, **then)
    asked = tap(bo, key, added, **then)
    assert totals(ann, key) == [4, 0]
    tap(bo, key, **answers(asked)["It happened twice"])
    assert totals(ann, key) == [8, 0]


@pytest.mark.parametrize("way", ["trade_only", "score_sheet"])
@pytest.mark.parametrize("seat", [0, 1])
def test_markers_that_were_put_in_place_offline_leave_a_final_count_as_it_is(table, way, seat):
    key, ann, bo, then = table(gaia_begun(options={way: True}))
    [placed] = (
        one["entries"] for one in taps_in(ann.get(f"/t/{key}").text) if one.get("entries") == [entry("markers")]
    )
    tap(bo, key, *[entry("count")] * (way == "trade_only"), counted(seat, vp=90, credits=9))
    before = totals(ann, key)
    assert tap(ann, key, *placed, **then).status_code == 200
    assert points(ann, key)[seat] == 90 and totals(ann, key) == before


def test_a_figure_from_before_the_count_does_not_take_the_whole_count_s_place(table):
    key, ann, bo, then = table(gaia_begun(factions=THREE))
    tap(ann, key, entry("count"), counted(credits=9, ore=6))
    [replace] = answers(tap(bo, key, entry("tally", 2, counts={"credits": 3, "knowledge": 9}), **then)).values()
    assert tap(bo, key, **answers(tap(bo, key, **replace))["Just now"]).status_code == 200
    assert totals(ann, key) == totals_with(counted(credits=3, ore=6, knowledge=9))

"""Records that tally each board at each pass, and what holds wherever not every move is logged."""

from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.screen import Ask, Viewer
from companion.games.gaia import GAIA
from companion.games.gaia.base.rules.tallies import tracked
from tests.support.gaia_moves import (
    ANN,
    BO,
    ROUND_1,
    booster,
    counted,
    deliver,
    gained,
    has,
    income,
    levels,
    step,
    table,
    tech,
)
from tests.support.gists import codes, lines, receipt, told, warnings
from tests.support.outcomes import player
from tests.support.records import random_gaia, replay_of, scored
from tests.support.sparing import quick_with

BY_ROUND, ONLY_TRADE = {"by_round": True}, {"trade_only": True}
TO_BO = {"owner": BO, "building": "lab"}


def by_round(*entries, **setup):
    return table(*entries, options=BY_ROUND, **setup)


def sheet(record, name, **params):
    return GAIA.sheets[name](replay_of(record).state, Ask(ANN, params))


def test_passing_scores_the_booster_and_the_tiles_from_the_figures_read():
    read = counted(vp=31, labs=2, planet_types=4, tiles=["pass-planet-types", "seven-points"])
    record = by_round(booster("labs"), ROUND_1, read, entry("pass", ANN, booster="mines"))
    assert player(record)["vp"] == 31 + 2 * 3 + 4
    assert lines(by_round(ROUND_1, read)) == [(ANN, 21, "marker", "")]


@pytest.mark.parametrize(
    ("counts", "paid"),
    [
        ({}, {"ore": 3, "knowledge": 2}),
        ({"mines": 5, "lost_planet": True}, {"ore": 4, "knowledge": 2}),
        ({"mines": 5, "lost_planet": False}, {"ore": 5, "knowledge": 2}),
        ({"mines": 0, "academies": 1, "knowledge_academies": 1}, {"ore": 1, "knowledge": 4}),
        ({"mines": 0, "academies": 1, "knowledge_academies": 0}, {"ore": 1, "knowledge": 2}),
        ({"mines": 0, "knowledge_academies": 1, "action_academies": 1}, {"ore": 1, "knowledge": 4}),
        ({"mines": 0, "tiles": ["income-credits"]}, {"credits": 4, "ore": 1, "knowledge": 2}),
    ],
)
def test_income_follows_from_the_starting_mines_and_then_from_the_board(counts, paid):
    assert income(by_round(counted(**counts))) == paid


def test_the_gleens_get_qic_once_the_board_shows_their_action_academy():
    def paid(knowledge):
        read = counted(mines=0, academies=1, knowledge_academies=knowledge)
        return income(by_round(booster("qic-credits"), read, ann="gleens"))

    assert "qic" not in paid(1) and paid(0)["qic"] == 1


@pytest.mark.parametrize(("navigation", "mines"), [(4, 8), (5, 9)])
def test_the_lost_planet_follows_from_navigation(navigation, mines):
    read = counted(board_mines=8, research={"navigation": navigation})
    record = by_round(booster("mines"), ROUND_1, read, read, entry("pass", ANN))
    assert (gained(record), income(record)["ore"]) == (mines, 8)


def test_tiles_replace_the_list_and_pay_nothing():
    record = by_round(counted(tiles=["income-credits"]), counted(tiles=["seven-points", "now-mines"]))
    assert (player(record)["vp"], income(record).get("credits")) == (10, None)
    assert tracked(replay_of(record).state, ANN, "advanced-tiles") == 1


@pytest.mark.parametrize(
    ("tiles", "code"),
    [
        ("ore-qic", "wrong-value"),
        ([1], "wrong-value"),
        (["no"], "unknown-id"),
        (["ore-qic"] * 2, "wrong-value"),
        (["delivery-2"], "module-off"),
    ],
)
def test_a_bad_list_of_tiles_is_refused(tiles, code):
    assert told(by_round(counted(tiles=tiles), spaceships=False)).startswith(code)


def test_such_a_table_goes_on_with_the_trade_or_else_with_the_final_count():
    assert [replay_of(by_round(ROUND_1, spaceships=on)).state.counting for on in (True, False)] == [False, True]


def test_a_fully_logged_count_gets_no_warning_after_going_over():
    assert warnings(by_round(has("1-terra"), ROUND_1, entry("action", ANN, action="planet-types"))) == []


def test_what_is_logged_between_checks_says_how_far_to_move_the_marker():
    delivered = deliver("1-terra", **TO_BO)
    assert receipt(by_round(delivered, tile="delivery-3")).endswith("marker-forward(vp=3)")
    answer = entry("receive", BO, take="charge", power=2)
    record = by_round(counted(BO, vp=0), delivered, answer, tile="delivery-3")
    assert (receipt(record), warnings(record)) == ("marker-back(vp=1)", [])


def test_a_score_is_shown_as_one_only_where_it_is_the_marker():
    def partial(options):
        return list(
            GAIA.screen(replay_of(table(ROUND_1, entry("pass", BO), options=options)).state, Viewer(ANN)).partial
        )

    assert (partial({}), partial(BY_ROUND), partial(ONLY_TRADE)) == ([], [ANN, BO], [ANN, BO])


@pytest.mark.parametrize("way", ["by_round", "score_sheet"])
@pytest.mark.parametrize("seed", [1, 2])
def test_going_over_to_a_lighter_way_loses_nothing(way, seed):
    full = random_gaia(seed, rounds=3, turns=3, with_map=seed == 1, track_bowls=seed == 2)
    lighter = full | {"setup": full["setup"] | {"options": full["setup"]["options"] | {way: True}}}
    assert scored(lighter)["players"] == scored(full)["players"]
    assert all(warning in scored(full)["warnings"] for warning in scored(lighter)["warnings"])


def test_a_starting_institute_that_is_logged_is_not_also_assumed():
    started = entry("start", ANN, planet="1-oxide")
    full, lighter = (table(started, ann="ivits", options=options) for options in ({}, BY_ROUND))
    assert player(lighter)["counts"] == player(full)["counts"]


@pytest.mark.parametrize("seed", quick_with([1, 2, 3], 1))
def test_reading_each_board_gives_what_the_full_log_gives(seed):
    full = random_gaia(seed, turns=4)
    log, read = (
        Autoplayer(GAIA, full["setup"], Random(0)),
        Autoplayer(GAIA, full["setup"] | {"options": BY_ROUND}, Random(0)),
    )
    figures = ["vp", "board-mines", "trading-stations", "labs", "institutes", "knowledge-academies", "action-academies"]
    figures += ["planet-types", "gaia-planets", "federation-tokens"]
    for sent in full["entries"]:
        if sent["kind"] == "pass":
            own = log.state.players[seat := sent["seat"]]
            counts = {name: tracked(log.state, seat, name) for name in figures}
            read.log(entry("tally", seat, counts=counts | {"research": own.research, "tiles": own.tiles}))
        log.log(sent)
        if sent["kind"] in ("booster", "round", "pass"):
            read.log(sent)
        if sent["kind"] == "pass":
            logged, tallied = (GAIA.summary(bot.state)["players"][seat] for bot in (log, read))
            assert (tallied["vp"], tallied["income"]) == (logged["vp"], logged["income"])


@pytest.mark.parametrize("options", [BY_ROUND, ONLY_TRADE])
def test_what_counts_unlogged_pieces_gets_a_warning_and_a_green_token_needs_none(options):
    def warned(*entries):
        return codes(table(ROUND_1, *entries, options=options))

    assert warned(levels(science=4), tech("now-mines", covers="move-ships")) == ["not-logged"]
    assert warned(levels(gaia=4), step("gaia")) == ["not-logged"]
    assert warned(entry("action", ANN, action="planet-types")) == ["not-logged"]
    assert warned(levels(science=4), step("science")) == warned(tech("seven-points")) == []

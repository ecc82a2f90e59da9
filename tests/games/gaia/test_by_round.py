"""Logging once a round, and what is mended where only trade is logged."""

from random import Random

import pytest

from companion.core.autoplay import Autoplayer, offered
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
    prompts,
    step,
    table,
    tech,
)
from tests.support.gists import codes, gist, lines, receipt, told, warnings
from tests.support.outcomes import player
from tests.support.records import random_gaia, replay_of, scored

BY_ROUND, ONLY_TRADE = {"by_round": True}, {"trade_only": True}
TO_BO = {"owner": BO, "building": "lab"}


def by_round(*entries, **setup):
    return table(*entries, options=BY_ROUND, **setup)


def sheet(record, name, **params):
    return GAIA.sheets[name](replay_of(record).state, Ask(ANN, params))


def cells(record, section="counts"):
    return {field.keys[-1]: field.value for field in sheet(record, "pass").form.sections[section]}


def test_passing_scores_the_booster_and_the_tiles_from_the_figures_read():
    read = counted(vp=31, labs=2, planet_types=4, tiles=["pass-planet-types", "seven-points"])
    record = by_round(booster("labs"), ROUND_1, read, entry("pass", ANN, booster="mines"))
    assert player(record)["vp"] == 31 + 2 * 3 + 4
    assert receipt(record) == "marker-to(vp=41)"
    told_to_do = prompts(record)[0]
    assert gist(told_to_do.text) == "forward=10 to=41"
    assert gist(told_to_do.detail).startswith("booster vp=6 tech-tile vp=4 ore=4")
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


def test_the_check_asks_only_for_what_the_tiles_in_play_count():
    tiles = {"final_tiles": ["structures", "satellites"]}
    assert cells(by_round(booster("range"), ROUND_1, **tiles)) == {"vp": 10, "satellites": 0}
    assert cells(by_round(booster("gaia-planets"), ROUND_1, **tiles)) == {"vp": 10, "satellites": 0, "gaia-planets": 0}


def test_a_figure_that_was_not_read_last_round_has_to_be_filled_in():
    def after(*read):
        second = entry("round", number=2), *read, entry("round", number=3)
        return by_round(booster("gaia-planets"), ROUND_1, counted(gaia_planets=1), *second)

    assert cells(after())["gaia-planets"] is None
    assert cells(after(counted(gaia_planets=2)))["gaia-planets"] == 2
    assert cells(after(), "with-a-tile") == {"federation-tokens": None, "planet-types": None}


def test_an_untouched_check_keeps_every_figure_and_the_tiles_that_it_does_not_show():
    read = counted(
        vp=20, mines=4, labs=1, academies=1, knowledge_academies=1, sectors=3, tiles=["seven-points", "income-credits"]
    )
    before = by_round(booster("range"), ROUND_1, read)
    tally, _ = offered(sheet(before, "pass"))[0].entries
    assert tally["counts"]["tiles"] == ["seven-points", "income-credits"]
    assert player(by_round(booster("range"), ROUND_1, read, tally)) == player(before)


def test_without_a_booster_the_check_asks_for_it_first():
    asked = sheet(by_round(ROUND_1), "pass")
    assert not asked.form and {sent["kind"] for choice in offered(asked) for sent in choice.entries} == {"booster"}


def test_a_round_that_is_left_without_a_check_gets_a_warning():
    record = by_round(ROUND_1, entry("pass", BO), entry("round", number=2))
    assert codes(record) == ["not-passed"]
    assert [prompts(record, seat)[0].key.startswith("unpassed.") for seat in (ANN, BO)] == [True, False]


def test_a_fully_logged_count_gets_no_warning_after_going_over():
    assert warnings(by_round(has("1-terra"), ROUND_1, entry("action", ANN, action="planet-types"))) == []


def test_the_marker_s_move_is_not_reworded_by_a_later_charge():
    passed = booster("mines"), ROUND_1, entry("pass", ANN)
    assert gist(prompts(by_round(*passed))[0].text) == "forward=2 to=12"
    assert not [one for one in prompts(by_round(*passed, entry("charge", ANN, power=2))) if "marker" in one.key]


@pytest.mark.parametrize("options", [BY_ROUND, ONLY_TRADE])
def test_a_delivery_shows_what_it_assumes_and_each_is_changed_in_one_tap(options):
    def assumed(*entries):
        held, bonus = sheet(table(*entries, ROUND_1, options=options), "deliver", planet="1-terra").groups[-2:]
        return dict(zip(("tile", "booster", *range(6)), (*held.choices, *bonus.choices), strict=True))

    def pays(*entries):
        return gained(table(*entries, ROUND_1, deliver("1-terra", **TO_BO), options=options))

    tile, held = (assumed()[name].to for name in ("tile", "booster"))
    assert (pays(), pays(tile), pays(held), pays(tile, held)) == (0, 2, 3, 5)
    assert [name for name, choice in assumed(tile, held).items() if choice.primary] == ["tile", "booster", 0]
    undone = [assumed(tile, held)[name].to for name in ("tile", "booster")]
    assert pays(tile, held, *undone) == 0
    assert player(table(assumed()[3].to, options=options))["research"]["trade-bonus"] == 3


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

    assert (partial({}), partial(BY_ROUND), partial(ONLY_TRADE)) == ([], [ANN], [ANN, BO])


@pytest.mark.parametrize("way", ["by_round", "score_sheet"])
@pytest.mark.parametrize("seed", [1, 2])
def test_going_over_to_a_lighter_way_loses_nothing(way, seed):
    full = random_gaia(seed, rounds=3, turns=3, with_map=seed == 1, track_bowls=seed == 2)
    lighter = full | {"setup": full["setup"] | {"options": full["setup"]["options"] | {way: True}}}
    assert scored(lighter)["players"] == scored(full)["players"]
    assert scored(lighter)["warnings"] == scored(full)["warnings"]


def test_a_starting_institute_that_is_logged_is_not_also_assumed():
    started = entry("start", ANN, planet="1-oxide")
    full, lighter = (table(started, ann="ivits", options=options) for options in ({}, BY_ROUND))
    assert player(lighter)["counts"] == player(full)["counts"]


@pytest.mark.parametrize("seed", [1, 2, 3])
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


def test_where_only_trade_is_logged_the_booster_is_asked_for_in_each_round():
    def asked_and_warned(*entries):
        record = table(booster("deliveries"), ROUND_1, *entries, deliver("1-terra", **TO_BO), options=ONLY_TRADE)
        return (
            any(prompt.key.startswith("booster.") for prompt in prompts(record)),
            bool(warnings(record)),
            gained(record),
        )

    second = entry("round", number=2)
    assert asked_and_warned() == (False, False, 3)
    assert asked_and_warned(second) == (True, True, 3)
    assert asked_and_warned(second, booster("deliveries")) == (False, False, 3)
    assert asked_and_warned(second, booster("range")) == (False, False, 0)

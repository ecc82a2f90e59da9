"""The Trade board, the table that logs only the trade, and going over to it."""

from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.screen import Ask, Viewer
from companion.games.gaia import GAIA
from companion.games.gaia.base.view.screen import awaited
from tests.support.choices import offered
from tests.support.gaia_moves import (
    ANN,
    BO,
    CY,
    ROUND_1,
    booster,
    counted,
    deliver,
    gained,
    has,
    levels,
    prompts,
    table,
)
from tests.support.gists import receipt
from tests.support.languages import values_of
from tests.support.outcomes import player
from tests.support.records import gaia_begun, on_the_map, replay_of
from tests.support.stocks import stocked

ONLY_TRADE, RACES = {"trade_only": True}, ["trade-tokens", "culture"]
TO_BO = {"owner": BO, "building": "lab"}


def only_trade(*entries, **setup):
    return table(ROUND_1, *entries, options=ONLY_TRADE, **setup)


def sheet(record, name, seat=ANN, **params):
    return GAIA.sheets[name](replay_of(record).state, Ask(seat, params))


def screen(record):
    return GAIA.screen(replay_of(record).state, Viewer(ANN, (ANN,)))


def then(record, *entries):
    return record | {"entries": [*record["entries"], *entries]}


def cells(shown):
    return {field.keys[-1]: field.value for fields in shown.form.sections.values() for field in fields}


def standing(race):
    return [(runner.seat, runner.reached, runner.vp) for runner in race.runners]


@pytest.mark.parametrize("record", [gaia_begun(), on_the_map(), stocked(), on_the_map(options={"ships_off_map": True})])
def test_trade_is_in_the_dock(record):
    assert "trade" in [getattr(choice.to, "sheet", "") for choice in screen(record).dock]


def test_both_races_end_in_points_only_if_their_tiles_are_in_play():
    moves = has("1-terra", "institute"), has("2-ice", seat=BO), ROUND_1, deliver("2-ice")
    board = sheet(table(*moves, final_tiles=RACES), "trade").data
    assert standing(board.tokens) == [(None, 8, 18), (ANN, 1, 12), (BO, 0, 0)]
    assert standing(board.culture) == [(None, 20, 18), (ANN, 3 + 1, 12), (BO, 1 + 1, 6)]
    assert [(part.name.id, part.value) for part in board.culture.runners[1].parts] == [
        ("power-values", 3),
        ("ship-income", 1),
    ]
    assert standing(sheet(table(*moves), "trade").data.tokens) == [(ANN, 1, None), (BO, 0, None)]


def test_the_next_level_is_the_step_unless_another_player_is_on_top():
    record = table(ROUND_1, levels(trade_bonus=2, trade_volume=4), levels(BO, trade_volume=5))
    bonus, volume = sheet(record, "trade").data.lanes
    assert (bonus.levels, volume.levels, volume.choice) == ([2, 0], [4, 5], None)
    assert player(then(record, *bonus.choice.entries))["research"]["trade-bonus"] == 3


def test_a_step_that_the_stock_cannot_pay_as_it_is_shows_the_payment_first():
    def step(knowledge):
        return sheet(stocked(counted(knowledge=knowledge)), "trade").data.lanes[0].choice

    assert step(4).primary and step(4).entries[-1]["track"] == "trade-bonus"
    assert not step(0).primary and step(0).to.sheet == "pay"


def test_ships_on_a_map_show_their_sectors_and_fly_in_turn():
    ships = [entry("ship", ANN, planet=planet) for planet in ("2-ice", "3-terra")]
    record = on_the_map(*ships, levels(trade_volume=2))
    fleet = sheet(record, "trade").data.fleet
    assert ([berth.place for berth in fleet.berths], fleet.in_supply, fleet.range) == (["2", "3"], 1, 2)
    flown = then(record, entry("use", ANN, action="move-ships"), entry("fly", ANN, to=[1, 0], **{"from": [1, -1]}))
    [flying] = sheet(flown, "trade").data.fleet.moves
    second = sheet(flown, "trade").data.fleet.berths[flying.to.params["ship"] - 1]
    assert flying.primary and second.place == "3"


def test_a_delivery_shows_what_it_assumes_and_each_is_changed_in_one_tap():
    def assumed(*entries):
        record = table(*entries, options=ONLY_TRADE, tile="delivery-4")
        shown = sheet(record, "deliver", planet="1-terra").data
        assert shown.points == gained(then(record, deliver("1-terra", **TO_BO)))
        return shown

    tile, held = (one.choice.to for one in assumed().held)
    assert [assumed(*some).points for some in ([], [tile], [held], [tile, held])] == [4, 6, 7, 9]
    assert assumed(tile, held, *(one.choice.to for one in assumed(tile, held).held)).points == 4
    assert [choice.primary for choice in assumed(assumed().levels[3].to).levels].index(True) == 3


def test_a_delivery_leaves_out_what_the_log_rules_out():
    to_ann = deliver("2-ice", seat=BO, owner=ANN, building="mine")
    to_cy = deliver("3-ice", seat=BO, owner=CY, building="mine")
    record = only_trade(deliver("1-terra", **TO_BO), to_ann, to_cy, others=["geodens", "xenos"])

    def planets(**params):
        return {choice.to.params.get("planet") for choice in offered(sheet(record, "deliver", **params))}

    def owners(planet, **params):
        return sorted({one.to["owner"] for one in sheet(record, "deliver", planet=planet, **params).form.submits})

    assert planets() & {"1-terra", "2-ice", "3-ice", "4-ice"} == {"3-ice", "4-ice"}
    assert planets(among="all") - planets() == {"2-ice"}
    assert (owners("3-ice"), owners("3-ice", among="all"), owners("4-ice")) == ([CY], [BO, CY], [BO, CY])


def test_a_phone_holds_a_delivery_s_sheet_anew_when_what_it_assumes_changes():
    def held(*entries):
        record = only_trade(*entries)
        [one] = [move for move in GAIA.usual_offers(replay_of(record).state, ANN) if "'1-terra'" in str(move.sheets)]
        assert one.sheets[-1] in [choice.to for choice in offered(sheet(record, "deliver"))]
        return str(one.sheets[-1])

    changes = booster("deliveries"), counted(tiles=["delivery-2"]), levels(trade_bonus=3)
    assert len({held(), *map(held, changes)}) == 4


def test_starting_the_next_round_hands_the_boosters_back():
    record = only_trade(booster("deliveries"))
    second = then(record, *screen(record).dock[-1].entries)
    assert replay_of(second).state.round == 2
    assert [gained(then(one, deliver("1-terra", **TO_BO))) for one in (record, second)] == [3, 0]


def test_culture_level_is_counted_at_any_time_and_remembered():
    def culture(record):
        race = screen(record).regions["trade"].data.culture
        return [(runner.reached, runner.as_of, runner.vp) for runner in race.runners if runner.seat is not None]

    record = only_trade(final_tiles=RACES)
    assert culture(record) == [(None, None, None)] * 2
    [saved] = offered(sheet(record, "count", tile="culture"))[0].entries
    saved["counts"] |= {"labs": 2, "satellites": 5}
    record = then(record, saved, entry("round", number=2))
    assert culture(record)[0] == (4 + 2 + 1, 1, None)
    assert cells(sheet(record, "count")).items() >= {"vp": None, "labs": 2, "satellites": 5}.items()


def test_going_over_says_where_to_put_the_markers_and_asks_for_no_points_again():
    def gone_over(*entries, options=ONLY_TRADE):
        return gaia_begun(entry("round", number=2), deliver("1-volcanic"), *entries, options=options)

    assert "marker" not in receipt(gone_over())
    placing = prompts(gone_over())[0]
    assert [values_of(place)["vp"] for place in values_of(placing.text)["places"]] == [13, 10]
    assert placing.text == prompts(gone_over(options={"score_sheet": True}))[0].text
    placed = gone_over(*placing.choices[0].entries, deliver("2-volcanic", **TO_BO))
    assert receipt(placed).endswith("marker-forward(vp=3)") and not prompts(placed)
    assert cells(sheet(placed, "count"))["vp"] is None


def test_no_standing_on_a_final_tile_is_shown_until_everyone_has_counted():
    def known(*seats, **options):
        counts = [entry("tally", seat, counts={}, final=True) for seat in seats]
        record = table(entry("count"), *counts, options=options, final_tiles=RACES)
        return [race.ranks is not None for race in screen(record).board.races]

    assert known(ANN, score_sheet=True) == [False, False]
    assert known(ANN, trade_only=True) == [True, False]
    assert known(ANN, BO, score_sheet=True) == known() == [True, True]


def test_the_introduction_is_offered_while_the_table_is_set_up():
    def is_offered(record):
        return any(prompt.key == "introduction" for prompt in prompts(record))

    assert is_offered(table()) and is_offered(table(options=ONLY_TRADE))
    assert not is_offered(table(spaceships=False)) and not is_offered(table(ROUND_1))


def test_the_demo_of_the_lost_fleet_starts_on_the_visitor_s_turn():
    setup, entries = GAIA.more_demos["lost_fleet"][1](GAIA, Random(0))
    assert awaited(replay_of(gaia_begun() | {"setup": setup, "entries": entries}).state) == [0]


def test_the_demo_is_played_once_and_each_visitor_gets_a_copy(monkeypatch):
    first = GAIA.demo(GAIA, Random(1))
    monkeypatch.delattr("companion.games.gaia.demo.up_to_the_visitor")
    GAIA.demo(GAIA, Random(2))[1].clear()
    assert first[1] and GAIA.demo(GAIA, Random(3)) == first


@pytest.mark.slow
def test_the_demo_starts_on_the_visitor_s_turn_and_leads_through_a_delivery():
    setup, entries = GAIA.demo(GAIA, Random(0))
    bot = Autoplayer(GAIA, setup, Random(0))

    def first_prompt():
        return GAIA.screen(bot.state, Viewer(0, (0, 1, 2, 3))).prompts[0].key

    bot.log(*entries)
    assert (awaited(bot.state), first_prompt()) == ([0], "lead.fly")
    assert bot.take([move for move in bot.offers(0) if move.move.kind == "deliver"])
    assert first_prompt() == "lead.answer"
    assert any(bot.take([move for move in bot.offers(seat) if move.move.kind == "receive"]) for seat in (1, 2, 3))
    assert first_prompt() == "lead.race"

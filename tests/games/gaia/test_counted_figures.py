"""Figures that are read off the table, and the tables of components that are worked out."""

from random import Random

import pytest

from companion.core.entry import entry
from companion.games.gaia import GAIA
from companion.games.gaia.base import count_questions, final
from companion.games.gaia.base.components.planets import planets_in
from companion.games.gaia.base.counts import spare_gaiaformers
from companion.games.gaia.base.rules.tallies import tracked
from companion.games.gaia.base.setup_parts import draw_tiles
from tests.support.corrected import carried
from tests.support.gaia_moves import ANN, BO, ROUND_1, counted, has, income, levels, step, table, tech
from tests.support.gists import codes, receipt, told
from tests.support.languages import values_of
from tests.support.outcomes import player
from tests.support.records import replay_of


def setup_of(**setup):
    return GAIA.parse_setup(table(**setup)["setup"])


@pytest.mark.parametrize(
    ("entries", "knowledge"),
    [
        ([], 0),
        ([has("1-terra", "knowledge-academy")], 2),
        ([has("1-terra", "action-academy")], 0),
        ([counted(academies=2)], 2),
        ([counted(academies=1, knowledge_academies=1)], 2),
        ([counted(academies=1, knowledge_academies=0)], 0),
        ([has("1-terra", "knowledge-academy"), counted(academies=0)], 0),
    ],
)
def test_only_the_knowledge_academy_pays_however_it_was_counted(entries, knowledge):
    assert income(table(*entries))["knowledge"] == 2 + knowledge


def test_a_gaiaformer_is_spare_unless_it_is_placed_or_converted():
    ann = replay_of(table(ROUND_1, levels(gaia=4), entry("gaiaformer", ANN, planet="1-transdim"))).state.players[ANN]
    ann.converted_gaiaformers = 1
    assert spare_gaiaformers(ann) == 3 - 1 - 1


@pytest.mark.parametrize(("faction", "institutes", "culture"), [("bescods", 1, 2), ("bescods", 0, 1), ("firaks", 1, 1)])
def test_a_mine_on_titanium_is_worth_more_only_with_the_bescods_institute(faction, institutes, culture):
    standing = [has("1-terra", "institute")] * institutes
    before, after = (player(table(*standing, *more, ann=faction)) for more in ([], [has("2-titanium")]))
    assert after["counts"]["culture"] - before["counts"]["culture"] == culture


@pytest.mark.parametrize("tiles", [["sectors", "satellites"], ["culture", "sectors"]])
def test_the_nevlas_are_asked_for_their_institute_once(tiles):
    assert count_questions.asked(setup_of(ann="nevlas", final_tiles=tiles), ANN).count("institutes") == 1


def test_the_factions_that_a_final_count_must_know():
    rules = setup_of().rules
    known = {name for name, faction in rules.factions.items() if count_questions.counts_differently(rules, faction)}
    assert {"nevlas", "taklons", "bescods", "ivits"} <= known and not known & {"terrans", "geodens", "firaks"}


def test_a_count_of_the_mines_settles_the_structures():
    def unknown(**counts):
        state = replay_of(table(counted(**counts), options={"score_sheet": True})).state
        return "structures" in final.unknown_figures(state, ANN)

    assert (unknown(mines=3), unknown(ore=1)) == (False, True)


def test_the_result_names_the_expansion_and_who_is_not_counted():
    contest = final.contest(replay_of(table(counted(BO, ore=1))).state)
    assert (len(contest.expansions), contest.uncounted) == (1, [ANN])


@pytest.mark.parametrize("figure", ["mines", "board_mines"])
def test_by_round_a_count_of_mines_replaces_those_that_were_assumed(figure):
    record = table(counted(**{figure: 5}), has("1-terra"), options={"by_round": True})
    assert player(record)["counts"]["structures"] == 6


@pytest.mark.parametrize(
    ("entries", "note"),
    [
        ([entry("charge", ANN, power=2)], "marker-back(vp=1)"),
        ([entry("charge", ANN, power=1)], ""),
        ([levels(trade_bonus=1), step("trade-bonus")], "level(level=2) take-prize("),
    ],
)
def test_with_the_score_on_the_cardboard_the_receipt_says_what_to_do(entries, note):
    notes = receipt(table(*entries, options={"trade_only": True}))
    assert notes.startswith(note) and bool(notes) == bool(note)


@pytest.mark.parametrize(
    ("counts", "values"),
    [
        ({"research": 3}, "value=“3”"),
        ({"research": {"gaia": 6}}, "low=0 high=5 value=“6”"),
        ({"big-buildings-4": 1}, "field=“big-buildings-4” value=“1”"),
        ({"labs": 4}, "low=0 high=3 value=“4”"),
    ],
)
def test_a_figure_beyond_what_the_box_has_is_refused(counts, values):
    refused = told(table(entry("tally", ANN, counts=counts)))
    assert refused.startswith("wrong-value") and refused.endswith(values)


@pytest.mark.parametrize(
    ("bo_s", "counts", "warned"),
    [
        (tech("mine-3", seat=BO), {"tiles": ["mine-3"]}, ["tile-taken"]),
        (tech("mine-3"), {"tiles": ["mine-3"]}, []),
        (tech("ore-qic", seat=BO), {"tiles": ["ore-qic", "mine-3"]}, []),
        (levels(BO, gaia=5), {"research": {"gaia": 5}}, ["top-taken"]),
        (levels(BO, gaia=4), {"research": {"gaia": 5}}, []),
    ],
)
def test_a_count_of_what_only_one_player_can_have_is_warned_of(bo_s, counts, warned):
    assert codes(table(bo_s, counted(**counts))) == warned


def test_a_count_of_the_tiles_uncovers_those_that_it_names():
    covering = tech("mine-3", covers="move-ships"), tech("ore-qic"), tech("pass-labs", covers="ore-qic")
    assert replay_of(table(*covering, counted(tiles=["ore-qic"]))).state.players[ANN].covered == ["move-ships"]


def test_a_count_of_one_academy_leaves_the_other():
    state = replay_of(table(has("1-terra", "knowledge-academy"), counted(action_academies=1))).state
    assert [tracked(state, ANN, name) for name in ("academies", "knowledge-academies", "action-academies")] == [2, 1, 1]


def test_a_count_of_the_board_s_mines_adds_the_lost_planet_which_pays_no_income():
    record = table(counted(board_mines=4, research={"navigation": 5}))
    assert (player(record)["counts"]["structures"], income(record)["ore"]) == (5, 1 + 3)


def test_a_draw_has_all_that_the_rulebook_lays_out():
    drawn = draw_tiles(Random(1), 3, setup_of().rules)
    layout = drawn["layout"]
    assert (len(drawn["round_tiles"]), len(drawn["final_tiles"]), len(layout["boosters"])) == (6, 2, 3 + 3)
    assert (len(layout["tech"]), len(layout["advanced"])) == (8, 8) and layout["token"] not in ("gleens", "spaceship")


def test_a_sector_numbers_its_second_planet_of_a_type_and_has_room_for_the_lost_planet():
    planets = planets_in("7", "there", ["gaia", "swamp", "gaia"], {"gaia": "green", "swamp": "brown"})
    assert [(one.id, one.printed) for one in planets] == [
        ("7-gaia", "gaia"),
        ("7-swamp", "swamp"),
        ("7-gaia-2", "gaia"),
        ("7-lost", "lost"),
    ]
    assert {(one.sector, one.place, values_of(one.name)["place"]) for one in planets} == {("7", "there", "there")}
    assert values_of(planets[0].name)["type"] == "green" and planets[0].name != planets[2].name


def test_a_final_count_remembers_what_it_was_asked_if_a_correction_needs_more():
    was, other_tile = table(), table(final_tiles=["structures", "satellites"])
    count = entry("tally", ANN, counts={"sectors": 4}, final=True)
    assert carried(count, was, was) == count and carried(counted(ore=1), was, other_tile) == counted(ore=1)
    corrected = carried(count, was, other_tile)
    assert "sectors" in corrected["asked"] and "satellites" not in corrected["asked"]
    assert carried(corrected, other_tile, was) == corrected


def test_a_count_of_the_nevlas_institute_alone_changes_no_structure():
    record = table(counted(structures=9), entry("tally", ANN, counts={"institutes": 1}, final=True), ann="nevlas")
    assert player(record)["counts"]["structures"] == 9

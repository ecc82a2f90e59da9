"""Final scoring, with values worked out from the rules."""

import pytest

from companion.core.entry import entry
from companion.core.scores import score_sheet
from companion.core.screen import Ask
from tests.support.gaia_moves import (
    ANN,
    BO,
    booster,
    counted,
    deliver,
    federation,
    has,
    levels,
    step,
    table,
    tech,
    upgrade,
)
from tests.support.gists import gist, lines
from tests.support.outcomes import accepted, player
from tests.support.records import replay_of, scored


@pytest.mark.parametrize(
    ("counts", "points"),
    [
        ([4, 3, 2, 1], [18, 12, 6, 0]),
        ([1, 2, 3], [6, 12, 18]),
        ([4, 4, 2, 1], [15, 15, 6, 0]),
        ([4, 3, 3, 1], [18, 9, 9, 0]),
        ([4, 3, 1, 1], [18, 12, 3, 3]),
        ([2, 2, 2, 1], [12, 12, 12, 0]),
        ([3, 1, 1, 1], [18, 6, 6, 6]),
        ([1, 1, 1, 1], [9, 9, 9, 9]),
        ([1, 0, 0], [18, 0, 0]),
        ([0, 0, 0, 0], [0, 0, 0, 0]),
    ],
)
def test_places_on_a_final_tile_are_shared_evenly_and_0_scores_nothing(counts, points):
    tallies = [counted(seat, sectors=count) for seat, count in enumerate(counts)]
    players = scored(table(*tallies, others=["geodens", "xenos", "itars"][: len(counts) - 1]))["players"]
    assert [one["final"]["tiles"] for one in players] == [[0, vp] for vp in points]
    assert [one["score"] for one in players] == [10 + vp for vp in points]


@pytest.mark.parametrize(
    ("tile", "figure", "beside", "neutral"),
    [
        ("structures", "mines", {"labs": 3}, 11 - 3),
        ("federated-structures", "federated-structures", {}, 10),
        ("planet-types", "planet-types", {}, 5),
        ("gaia-planets", "gaia-planets", {}, 4),
        ("sectors", "sectors", {}, 6),
        ("satellites", "satellites", {}, 8),
        ("trade-tokens", "trade-tokens", {}, 8),
        ("culture", "advanced-tiles", {}, 20 - 1),  # a ship as income is the other 1
    ],
)
def test_with_two_players_a_neutral_one_takes_a_place(tile, figure, beside, neutral):
    tiles = [tile, "sectors" if tile == "structures" else "structures"]
    records = (table(counted(**{figure: neutral + more}, **beside), final_tiles=tiles) for more in (-1, 0, 1))
    assert [player(record)["final"]["tiles"][0] for record in records] == [12, 15, 18]


def test_what_each_final_tile_counts():
    built = [has("1-terra"), has("3-terra", "trading-station"), has("3-gaia", "lab"), has("3-transdim", "institute")]
    built += [has("4-ice", "action-academy"), has("4-lost"), has("9-ice", seat=BO), deliver("9-ice")]
    joined = [federation(satellites=3, structures=2), federation(satellites=2, structures=3), federation()]
    assert player(table(*built, *joined, entry("space-station", ANN), ann="ivits"))["counts"] == {
        "structures": 6,
        "federated-structures": 5,
        "planet-types": 4,
        "gaia-planets": 2,
        "sectors": 3,
        "satellites": 5 + 1,
        "trade-tokens": 1,
        "culture": (1 + 2 + 2 + 3 + 3 + 1) + 1 + 5 // 2 + 3 * 3 + 1,
    }


BIG = [has("1-terra", "institute"), has("2-titanium", "knowledge-academy"), has("3-titanium")]


@pytest.mark.parametrize(
    ("faction", "moves", "adds"),
    [
        ("firaks", [counted(mines=3, trading_stations=2, labs=1)], 3 + 4 + 2),
        ("firaks", BIG, 3 + 3 + 1),
        ("firaks", [*BIG, tech("big-buildings-4")], 4 + 4 + 1),
        ("firaks", [*BIG, counted(big_buildings_4=True)], 4 + 4 + 1),
        ("firaks", [*BIG, tech("big-buildings-4"), counted(big_buildings_4=False)], 3 + 3 + 1),
        ("firaks", [*BIG, tech("big-buildings-4"), tech("mine-3", "big-buildings-4")], 3 + 3 + 1 + 1),
        ("bescods", BIG, 3 + 4 + 2),
        ("bescods", BIG[1:], 3 + 1),
        ("bescods", [has("2-titanium", "institute")], 4),
        ("ivits", [counted(space_stations=3, satellites=1)], 3),
        ("firaks", [counted(satellites=7)], 3),
        ("firaks", [federation("12"), federation("7-ore")], 6),
        ("gleens", [has("1-terra", "trading-station"), upgrade("1-terra", "institute")], 3 + 3),
        ("firaks", [levels(trade_volume=3), booster("extra-ship")], 2 - 1),
        ("firaks", [levels(trade_volume=4), step("trade-volume")], (4 - 1) + 1 + 3),
        *(("firaks", [levels(gaia=level)], owned) for level, owned in ((1, 1), (2, 1), (3, 2), (4, 3), (5, 3 + 1))),
        ("firaks", [levels(science=5, economy=5, navigation=4)], 2),
        ("firaks", [tech("ore-qic"), tech("mine-3"), tech("pass-labs")], 2),
    ],
)
def test_each_part_of_culture_level(faction, moves, adds):
    # Everyone has 1 for the ship that they get as income.
    assert player(table(*moves, ann=faction))["counts"]["culture"] == 1 + adds


@pytest.mark.parametrize(
    ("faction", "left", "resources"),
    [
        ("firaks", {"credits": 40, "ore": 20, "knowledge": 17, "qic": 2}, 79),
        ("firaks", {"bowl_1": 9, "gaia_area": 9}, 0),
        ("firaks", {"bowl_2": 5, "bowl_3": 4}, 2 + 4),
        ("nevlas", {"bowl_2": 5, "bowl_3": 4}, 2 + 4),
        ("nevlas", {"bowl_2": 5, "bowl_3": 4, "institutes": 1, "qic": 1}, 2 * (2 + 4) + 1),
        ("itars", {"bowl_3": 4, "institutes": 1}, 4),
        ("taklons", {"brainstone": 3, "bowl_2": 2}, 3 + 1),
        ("taklons", {"brainstone": 2, "bowl_2": 1}, 3),
        ("taklons", {"brainstone": 2, "bowl_2": 2}, 3),
        ("taklons", {"brainstone": 2, "bowl_2": 3}, 3 + 1),
        ("taklons", {"brainstone": 2, "bowl_3": 1}, 1),
        ("taklons", {"brainstone": 1, "bowl_2": 2}, 1),
        ("taklons", {"brainstone_in_gaia": True}, 0),
    ],
)
def test_leftovers_score_1_for_3_after_the_best_conversions(faction, left, resources):
    # With 0, 1 and 2 more, the points tell the exact worth.
    for more in range(3):
        ann = player(table(counted(**left | {"credits": left.get("credits", 0) + more}), ann=faction))
        assert ann["final"]["resources"] == (resources + more) // 3


def test_the_total_less_the_bid_decides_and_ties_share_the_place():
    ann = counted(vp=100, mines=4, sectors=7, ore=8, research={"science": 5, "trade-bonus": 3, "gaia": 2})
    record = table(ann, counted(BO, vp=118, mines=5))
    record["setup"]["players"][ANN]["bid"] = 12
    assert [(one["score"], one["place"]) for one in scored(record)["players"]] == [(130, 1), (130, 1)]
    sheet = score_sheet(replay_of(record))
    assert [(row.label.id, row.values, [*map(gist, row.details)]) for row in sheet.final] == [
        ("structures", [6, 12], ["count=4 neutral=11", "count=5 neutral=11"]),
        ("sectors", [18, 0], ["count=7 neutral=6", "count=0 neutral=6"]),
        ("research-levels", [16, 0], ["4 × 4", "0 × 4"]),
        ("leftovers", [2, 0], ["8 ÷ 3", "0 ÷ 3"]),
        ("bid", [-12, 0], ["", ""]),
    ]
    assert [row.label.id for row in sheet.by_source[-4:]] == ["final-tiles", "research-levels", "leftovers", "bid"]
    assert [gist(row.details[0]) for row in score_sheet(replay_of(table(others=["geodens", "xenos"]))).final] == [
        *("count=0", "count=0", "0 × 4", "0 ÷ 3")
    ]


def test_the_count_begins_when_everyone_has_passed_in_round_6():
    def counting(number, *seats):
        return replay_of(table(entry("round", number=number), *(entry("pass", seat) for seat in seats))).state.counting

    assert [counting(6, ANN, BO), counting(6, ANN, ANN), counting(5, ANN, BO)] == [True, False, False]


def test_a_reading_of_the_score_track_replaces_the_points():
    assert lines(table(counted(vp=95))) == [(ANN, -10, "opening", ""), (ANN, 95, "track-read", "")]
    assert lines(table(counted(vp=95), counted(vp=90))) == [(ANN, -5, "track-read", "")]
    assert lines(table(federation(), counted(vp=25))) == [(ANN, 3, "track-corrected", "")]


def test_a_count_says_what_a_corrected_setup_needs_beyond_it():
    def missing(*moves, asked=(), **setup):
        final = entry("tally", ANN, counts={"ore": 1, "research": {"gaia": 1}}, final=True, asked=asked)
        replay = replay_of(table(*moves, final, final_tiles=["federated-structures", "sectors"], **setup))
        return {seat: [name.id for name in names] for seat, names in replay.game.missing_figures(replay.state).items()}

    assert missing(asked=None) == {}
    assert missing(has("1-terra")) == {ANN: ["federated-structures"]}
    for unlogged in (missing(), missing(has("1-terra"), options={"trade_only": True})):
        assert {"sectors", "science", "credits"} <= set(unlogged[ANN])
        assert not {"ore", "gaia"} & set(unlogged[ANN])


def test_a_count_uncovers_the_power_value_tile_only_if_it_says_so():
    covered = [tech("big-buildings-4"), tech("mine-3", "big-buildings-4"), tech("pass-labs", "move-ships")]
    for uncovered in (True, False):
        moves = [*covered, counted(big_buildings_4=uncovered)]
        assert accepted(table(*moves, tech("now-mines", "big-buildings-4"))) is uncovered
        assert not accepted(table(*moves, tech("now-mines", "move-ships")))


def test_the_count_starts_from_what_the_log_shows():
    replay = replay_of(table(*BIG, tech("big-buildings-4"), entry("count"), final_tiles=["culture", "sectors"]))
    form = replay.game.sheets["count"](replay.state, Ask(ANN)).form
    shown = {field.keys[-1]: field.value for fields in form.sections.values() for field in fields}
    assert [shown[name] for name in ("vp", "big-buildings-4", "academies", "sectors")] == [10, True, 1, 3]

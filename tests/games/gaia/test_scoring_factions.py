"""Every faction, structure and research level, with values worked out from the rules."""

import pytest

from companion.core.entry import entry
from companion.games.gaia.base.view.prompts import setup_steps
from tests.support.gaia_moves import (
    ANN,
    BO,
    ROUND_1,
    booster,
    brought,
    counted,
    federation,
    gained,
    has,
    income,
    levels,
    mine,
    more_income,
    step,
    table,
    tech,
    upgrade,
    use,
)
from tests.support.gists import lines, receipt, warnings
from tests.support.outcomes import player, refusal
from tests.support.records import replay_of

WHEEL = ("terra", "oxide", "volcanic", "desert", "swamp", "titanium", "ice")
PLANETS = dict(
    zip(WHEEL, ("1-terra", "2-oxide", "2-volcanic", "2-desert", "2-swamp", "2-titanium", "2-ice"), strict=True)
)
USUAL, CHARGE_AND_TOKEN = {"ore": 1, "knowledge": 1}, {"charge": 4, "tokens": 1}
INSTITUTE = has("10-terra", "institute")
BOWLS = {"track_bowls": True}
# Home, level 1, bowls I and II, income with that level, and the institute's.
FACTIONS = {
    "terrans": ("terra", "gaia", [4, 4], USUAL, CHARGE_AND_TOKEN),
    "lantids": ("terra", None, [4, 0], USUAL, {"charge": 4}),
    "xenos": ("desert", "intelligence", [2, 4], USUAL, {"charge": 4, "qic": 1}),
    "gleens": ("desert", "navigation", [2, 4], USUAL, {"charge": 4, "ore": 1}),
    "taklons": ("swamp", None, [2, 4], USUAL, CHARGE_AND_TOKEN),
    "ambas": ("swamp", "navigation", [2, 4], {"ore": 2, "knowledge": 1}, {"charge": 4, "tokens": 2}),
    "hadsch-hallas": ("oxide", "economy", [2, 4], USUAL | {"credits": 3 + 2, "charge": 1}, CHARGE_AND_TOKEN),
    "ivits": ("oxide", None, [2, 4], USUAL | {"qic": 1}, CHARGE_AND_TOKEN),
    "geodens": ("volcanic", "terraforming", [2, 4], USUAL, CHARGE_AND_TOKEN),
    "baltaks": ("volcanic", "gaia", [2, 2], USUAL, CHARGE_AND_TOKEN),
    "firaks": ("titanium", None, [2, 4], {"ore": 1, "knowledge": 2}, CHARGE_AND_TOKEN),
    "bescods": ("titanium", None, [2, 4], {"ore": 1}, {"charge": 4, "tokens": 2}),
    "nevlas": ("ice", "science", [2, 4], {"ore": 1, "knowledge": 1 + 1}, CHARGE_AND_TOKEN),
    "itars": ("ice", None, [4, 4], USUAL | {"tokens": 1}, CHARGE_AND_TOKEN),
}


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_faction_s_board(faction):
    home, track, bowls, pays, institute = FACTIONS[faction]
    start = player(record := table(ann=faction, options=BOWLS))
    assert (start["vp"], start["ships"], income(record)) == (10, 1, pays)
    assert {name: level for name, level in start["research"].items() if level} == ({track: 1} if track else {})
    assert start["bowls"] == {"tokens": [*bowls, 0, 0], "brainstone": int(faction == "taklons")}
    assert more_income(table(INSTITUTE, ann=faction)) == institute
    from_home = WHEEL[WHEEL.index(home) :] + WHEEL[: WHEEL.index(home)]
    points = [gained(table(mine(PLANETS[kind]), ann=faction, tile="terraform-2")) for kind in from_home]
    assert points == [0, 2, 4, 6, 6, 4, 2]


@pytest.mark.parametrize(
    ("faction", "planets", "pays"),
    [
        ("firaks", ["2-titanium", "3-titanium", "4-titanium"], {"ore": 1}),
        ("xenos", ["1-desert", "2-desert", "3-desert", "5-desert"], {"ore": 1}),
        ("ivits", ["1-oxide", "2-oxide"], CHARGE_AND_TOKEN),
    ],
)
def test_starting_pieces_score_nothing_and_one_more_is_odd(faction, planets, pays):
    starts = [entry("start", ANN, planet=planet) for planet in planets]
    first = table(starts[0], ann=faction, tile="mine-2")
    assert (more_income(first), gained(first)) == (pays, 0)
    assert warnings(table(*starts[:-1], ann=faction)) == []
    too_many = table(*starts, ann=faction)
    assert refusal(too_many).code == "none-left" if faction == "ivits" else warnings(too_many) != []


def test_the_order_of_placement():
    state = replay_of(table(ann="ivits", others=["xenos", "terrans"])).state
    assert [f"{state.name(one.seat)[0]} {one.piece.id}" for one in setup_steps(state)] == [
        *("B mine", "C mine", "C mine", "B mine", "B mine", "A institute"),
        *("A ship", "B ship", "C ship", "C booster", "B booster", "A booster"),
    ]


SITES = ("1-terra", "1-desert", "1-swamp", "1-oxide", "1-volcanic", "2-ice", "3-ice", "4-ice", "5-ice")


@pytest.mark.parametrize(
    ("faction", "building", "resource", "each"),
    [
        ("firaks", "mine", "ore", [1, 1, 0, 1, 1, 1, 1, 1]),
        ("firaks", "trading-station", "credits", [3, 4, 4, 5]),
        ("firaks", "lab", "knowledge", [1, 1, 1]),
        ("firaks", "knowledge-academy", "knowledge", [2]),
        ("firaks", "action-academy", "knowledge", [0]),
        ("bescods", "trading-station", "knowledge", [1, 1, 1, 1]),
        ("bescods", "lab", "credits", [3, 4, 5]),
        ("nevlas", "lab", "charge", [2, 2, 2]),
        ("itars", "knowledge-academy", "knowledge", [3]),
    ],
)
def test_a_structure_s_income_and_supply(faction, building, resource, each):
    built = [has(planet, building) for planet in SITES]
    added = [more_income(table(*built[: n + 1], ann=faction)) for n in range(len(each))]
    assert added == [{resource: amount} if amount else {} for amount in each]
    assert refusal(table(*built[: len(each) + 1], ann=faction)).code == "none-left"


def test_both_academies_stand_together():
    both = [has("1-terra", "action-academy"), has("2-ice", "knowledge-academy")]
    assert more_income(table(*both)) == more_income(table(counted(academies=2))) == {"knowledge": 2}
    assert warnings(table(*both, use("academy"))) == []
    assert warnings(table(both[1], use("academy"))) != []


BUILDINGS = ("mine", "trading-station", "lab", "institute", "knowledge-academy", "action-academy")
ACADEMIES = ["knowledge-academy", "action-academy"]


@pytest.mark.parametrize(
    ("faction", "after_station", "after_lab"),
    [
        ("terrans", ["lab", "institute"], ACADEMIES),
        ("bescods", ["lab", *ACADEMIES], ["institute"]),
        ("firaks", ["lab", "institute"], ["trading-station", *ACADEMIES]),
    ],
)
def test_the_tree_of_upgrades(faction, after_station, after_lab):
    tree = {"mine": ["trading-station"], "trading-station": after_station, "lab": after_lab}
    for standing in BUILDINGS:
        for to in BUILDINGS:
            record = table(has("1-terra", standing), upgrade("1-terra", to), ann=faction)
            if to not in tree.get(standing, ()):
                assert refusal(record).code in ("structure-missing", "no-such-upgrade")
            elif (standing, to) != ("lab", "trading-station"):
                assert brought(record) == ["tech"] * (to in ("lab", *ACADEMIES))
                assert income(record) == income(table(has("1-terra", to), ann=faction))


def test_the_lost_planet_is_a_mine_but_for_supply_and_income():
    record = table(*map(has, SITES[:8]), levels(navigation=5), mine("6-lost"), tile="mine-2")
    assert (gained(record), more_income(record), warnings(record)) == (2, {}, [])
    assert [player(record)["counts"][tile] for tile in ("structures", "planet-types", "sectors")] == [9, 7, 5]
    assert gained(table(has("6-lost"), booster("mines"), entry("pass", ANN))) == 1
    assert more_income(table(has("6-lost"), has("1-terra"))) == {"ore": 1}


def test_a_lantid_guest_is_a_mine_that_takes_no_steps():
    for tile, planet, vp in (("mine-2", "2-swamp", 2), ("terraform-2", "2-swamp", 0), ("gaia-mine-4", "3-gaia", 0)):
        assert gained(table(has(planet, seat=BO), mine(planet), ann="lantids", tile=tile)) == vp
    on_the_lost = [has("6-lost", seat=BO), mine("6-lost")]
    assert (more_income(record := table(*on_the_lost, ann="lantids")), warnings(record)) == ({"ore": 1}, [])
    assert refusal(table(*map(has, SITES[:8]), *on_the_lost, ann="lantids")).code == "none-left"
    taken_back = [has("2-ice", seat=BO), mine("2-ice"), has("2-ice", None), upgrade("2-ice", "trading-station")]
    assert refusal(table(*taken_back, ann="lantids")).code == "structure-missing"
    own_type = [INSTITUTE, has("1-terra", seat=BO), mine("1-terra")]
    assert receipt(table(*own_type, ann="lantids")) == "take(knowledge=2)"


def test_the_gleens_score_gaia_planets_and_get_a_token_with_their_institute():
    assert lines(table(mine("3-gaia"), ann="gleens")) == [(ANN, 2, "faction", "gleens")]
    built = [has("1-desert", "trading-station"), upgrade("1-desert", "institute")]
    record = table(*built, ann="gleens", tile="federation-5")
    assert (gained(record), receipt(record)) == (
        5,
        "take-token() take(credits=2 ore=1 knowledge=1)",
    )
    assert warnings(table(*built, levels(gaia=4), step("gaia"), ann="gleens")) == []
    assert gained(table(built[0], upgrade("1-desert", "lab"), ann="gleens", tile="federation-5")) == 0
    assert receipt(table(tech("ore-qic"), ann="gleens")) == "take(ore=2)"


def test_the_ambas_swap_once_a_round_for_no_points():
    swap = [INSTITUTE, has("1-swamp"), entry("swap", ANN, planet="1-swamp")]
    for tile in ("mine-2", "big-building-5"):
        assert (gained(record := table(*swap, ann="ambas", tile=tile)), warnings(record)) == (0, [])
    assert more_income(table(*swap, upgrade("10-terra", "trading-station"), ann="ambas")) == {"credits": 3, "ore": -1}
    assert more_income(table(*swap, ann="ambas")) == {}
    assert warnings(table(*swap, entry("swap", ANN, planet="10-terra"), ann="ambas"))[0].startswith("action-used")
    without = table(*swap[1:], ann="ambas")
    assert (more_income(without), warnings(without)[0].partition(":")[0]) == ({}, "action-not-held")


def test_the_ivits_place_a_space_station_a_round_which_is_no_structure():
    station = entry("space-station", ANN)
    ann = player(record := table(INSTITUTE, station, ann="ivits"))
    assert ([ann["counts"][tile] for tile in ("satellites", "structures", "sectors")], warnings(record)) == (
        [1, 1, 1],
        [],
    )
    assert warnings(table(INSTITUTE, station, station, ann="ivits"))[0].startswith("action-used")
    assert player(table(*[station] * 6, ann="ivits"))["counts"]["satellites"] == 6
    assert refusal(table(*[station] * 7, ann="ivits")).code == "none-left"


def test_the_baltaks_navigate_only_with_their_institute():
    assert warnings(table(step("navigation"), ann="baltaks")) == ["action-not-held: name=Ann"]
    assert warnings(table(INSTITUTE, step("navigation"), ann="baltaks")) == []
    assert warnings(table(step("science"), ann="baltaks")) == warnings(table(step("navigation"))) == []


def test_the_firaks_step_back_scores_as_a_trading_station_and_brings_a_step():
    back = [INSTITUTE, has("1-terra", "lab"), has("2-ice", "lab"), upgrade("1-terra", "trading-station")]
    record = table(*back, tile="trading-station-4")
    assert (gained(record), brought(record), warnings(record)) == (4, ["research"], [])
    assert warnings(table(*back, upgrade("2-ice", "trading-station")))[0].startswith("action-used")
    assert warnings(table(*back[1:]))[0].startswith("action-not-held")


def test_the_bescods_step_on_a_lowest_track():
    record = table(
        levels(terraforming=1, navigation=1, gaia=2, economy=1, trade_bonus=1), use("lowest-step"), ann="bescods"
    )
    assert (brought(record), warnings(record)) == (["intelligence", "science", "trade-volume"], [])


LEVELS = {
    "terraforming": ["take(ore=2)", "", "", "take(ore=2)", ""],
    "navigation": ["take(qic=1)", "", "take(qic=1)", "", ""],
    "intelligence": [f"take(qic={qic})" for qic in (1, 1, 2, 2, 4)],
    "gaia": ["take-gaiaformer()", "take(tokens=3)", "take-gaiaformer()", "take-gaiaformer()", ""],
    "economy": ["", "", "", "", "take(credits=6 ore=3) charge(power=6)"],
    "science": ["", "", "", "", "take(knowledge=9)"],
    "trade-bonus": [""] * 5,
    "trade-volume": ["", "", "", "", "place-ships(count=1) take-token()"],
}
BRINGS = {
    ("terraforming", 5): ["federation"],
    ("navigation", 5): ["mine"],
    ("trade-bonus", 2): ["tech"],
    ("trade-bonus", 4): ["tech"],
    ("trade-volume", 4): ["navigation", "intelligence"],
}


@pytest.mark.parametrize("track", LEVELS)
def test_what_each_level_brings_once(track):
    for level, takes in enumerate(LEVELS[track], 1):
        record = table(federation("7-ore"), *[step(track)] * level)
        said = [
            f"level(level={level})",
            "flip-token()" * (level == 5),
            takes,
            "charge(power=3)" * (level == 3),
        ]
        assert receipt(record) == " ".join(filter(None, said))
        assert (brought(record), warnings(record)) == (BRINGS.get((track, level), []), [])
        assert gained(record) == (4 if (track, level) == ("gaia", 5) else 0)
        assert player(record)["final"]["research"] == [0, 0, 4, 8, 12][level - 1]
    assert refusal(table(*[step(track)] * 6)).code == "top-level"
    assert refusal(table(counted(BO, research={track: 5}), *[step(track)] * 5)).code == "top-taken"


def test_what_each_level_pays_as_income():
    economy = [(2, 0, 1), (2, 1, 2), (3, 1, 3), (4, 2, 4), (0, 0, 0)]
    for level, pays, knowledge, ships in zip(range(1, 6), economy, (1, 2, 3, 4, 0), (1, 2, 2, 3, 4), strict=True):
        paid = more_income(table(levels(economy=level, science=level, trade_volume=level)))
        names = ("credits", "ore", "charge", "knowledge", "ships")
        assert [paid.get(name, 0) for name in names] == [*pays, knowledge, ships - 1]


def test_the_top_of_the_gaia_track_scores_4_and_1_per_gaia_planet():
    record = table(has("3-gaia"), has("6-transdim-2"), has("1-terra"), levels(gaia=4), step("gaia"))
    assert lines(record) == [(ANN, 4 + 2, "research", "gaia")]


def test_what_a_level_brings_can_be_taken_after_passing_and_keeps_the_rest_on_offer():
    passed = [ROUND_1, entry("pass", ANN), federation("7-ore"), levels(terraforming=4, navigation=4, trade_bonus=1)]
    for track, taken in (
        ("terraforming", federation()),
        ("navigation", mine("1-lost")),
        ("trade-bonus", tech("ore-qic")),
    ):
        assert warnings(table(*passed, step(track), taken)) == []
        both = table(*passed[2:], tech("four-first-steps"), step(track), taken)
        assert "science" in brought(both) and not {"federation", "mine", "tech"} & set(brought(both))
    assert warnings(table(*passed, tech("ore-qic"), step("science"))) == []
    assert warnings(table(*passed, step("navigation"), mine("1-terra")))[0].startswith("already-passed")
    assert brought(table(*passed, tech("four-first-steps"), step("navigation"), mine("1-terra"))) == []
    assert warnings(table(*passed, tech("four-first-steps"), step("navigation"), step("gaia"))) == []
    assert gained(table(*passed[1:], step("terraforming"), federation("8-qic"), tile="federation-5")) == 8 + 5


def test_what_a_level_brings_comes_first_and_lasts_for_the_round():
    offers = [levels(trade_bonus=1), tech("four-first-steps"), step("trade-bonus")]
    assert brought(table(*offers))[0] == "tech"
    assert brought(table(*offers, tech("ore-qic")))[0] == "research"
    assert brought(table(*offers, ROUND_1)) == []

"""Stocks, prices and conversions. Ann has mines on 2 ice at 1,-1 and on 3 terra; Bo has one on 2 volcanic."""

from random import Random

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.games.gaia import GAIA
from tests.support.fleet_moves import fleet
from tests.support.gaia_moves import booster, counted, federation, has, levels, mine, step, tech, upgrade, use
from tests.support.outcomes import player, refusal
from tests.support.records import finished, gaia, on_the_map, replay_of, scored
from tests.support.stocks import bowls, change, codes, convert, stock, stocked

STARTING = {
    **dict.fromkeys(("terrans", "taklons", "hadsch-hallas", "ivits"), (15, 4, 3, 1)),
    **dict.fromkeys(("xenos", "ambas"), (15, 4, 3, 2)),
    **dict.fromkeys(("nevlas", "tinkeroids"), (15, 4, 2, 1)),
    "lantids": (13, 4, 3, 1),
    "gleens": (15, 5, 3, 0),
    "geodens": (15, 6, 3, 1),
    "baltaks": (15, 4, 3, 0),
    "firaks": (15, 3, 2, 1),
    "bescods": (15, 4, 3, 1),
    "itars": (15, 5, 3, 1),
    "darkanians": (15, 7, 3, 2),
    "moweyds": (15, 6, 5, 2),
    "space-giants": (15, 6, 3, 2),
}
INSTITUTE, STATION, LAB = (has("3-terra", building) for building in ("institute", "trading-station", "lab"))
SHIP = entry("ship", 0, planet="2-ice")
BY_SHIP = {"by_ship": True, "from": [1, -1]}
PROJECT = entry("gaiaformer", 0, planet="2-transdim")


@pytest.mark.parametrize("faction", STARTING)
def test_starting_stocks_with_the_lost_fleet(faction):
    assert stock(stocked(ann=faction, lost_fleet=True) | {"entries": []}) == STARTING[faction]


def test_the_bescods_start_with_1_knowledge_in_the_base_game():
    assert stock(stocked(ann="bescods") | {"entries": []}) == (15, 4, 1, 1)


# By name: the entries, and what the last one does to the credits, ore, knowledge and QIC of the Terrans.
# 2 titanium is 2 hexes from Ann's mine and takes 2 steps; 2 oxide is 3 hexes away and takes 1.
PRICES = {
    "steps at 3 ore": ([mine("2-titanium")], (-2, -7, 0, -1)),
    "steps at 2 ore": ([levels(terraforming=2), mine("2-titanium")], (-2, -5, 0, -1)),
    "steps at 1 ore": ([levels(terraforming=3), mine("2-titanium")], (-2, -3, 0, -1)),
    "range": ([mine("2-oxide")], (-2, -4, 0, -1)),
    "navigation": ([levels(navigation=4), mine("2-oxide")], (-2, -4, 0, 0)),
    "a Gaia planet": ([levels(navigation=5), mine("3-gaia")], (-2, -1, 0, -1)),
    "a transdim planet": ([mine("10-transdim")], (-2, -1, 0, 0)),
    "the Lost Planet": ([levels(navigation=5), mine("2-lost", hex=[0, 0])], (0, 0, 0, 0)),
    "the booster's step": ([use("booster-step"), mine("2-titanium")], (-2, -4, 0, -1)),
    "one step": ([use("power-one-step"), mine("2-titanium")], (-2, -4, 0, -1)),
    "two steps": ([use("power-two-steps"), mine("2-titanium")], (-2, -1, 0, -1)),
    "two actions do not add up": ([use("booster-step"), use("power-one-step"), mine("2-titanium")], (-2, -4, 0, -1)),
    "free steps lapse": ([use("power-two-steps"), step("economy"), mine("2-titanium")], (-2, -7, 0, -1)),
    "free steps wait for others": (
        [use("power-two-steps"), step("economy", seat=1), convert("qic", "ore"), mine("2-titanium")],
        (-2, -1, 0, -1),
    ),
    "the booster's range": ([use("booster-range"), mine("2-oxide")], (-2, -4, 0, 0)),
    "range for power": ([use("power-range"), mine("2-oxide")], (-2, -4, 0, 0)),
    "range for knowledge": ([use("range-for-knowledge")], (0, 0, -1, 0)),
    "its 2 hexes": ([use("range-for-knowledge"), mine("2-oxide")], (-2, -4, 0, 0)),
    "1 hex is too few": ([use("booster-short-range"), mine("2-oxide")], (-2, -4, 0, -1)),
    "a project's range": ([PROJECT], (0, 0, 0, -1)),
    "a project with range": ([use("booster-range"), PROJECT], (0, 0, 0, 0)),
    "by ship": ([SHIP, mine("2-oxide", **BY_SHIP)], (-2, -4, 0, 0)),
    "a ship has no free steps": ([SHIP, use("power-two-steps"), mine("2-titanium", **BY_SHIP)], (-2, -7, 0, 0)),
    "a ship's QIC": ([SHIP, mine("2-oxide", boosts=["qic"], **BY_SHIP)], (-2, -4, 0, -1)),
    "a trading station alone": ([upgrade("3-terra", "trading-station")], (-6, -2, 0, 0)),
    "a trading station by a neighbour": ([upgrade("2-ice", "trading-station")], (-3, -2, 0, 0)),
    "a lab": ([STATION, upgrade("3-terra", "lab")], (-5, -3, 0, 0)),
    "the institute": ([STATION, upgrade("3-terra", "institute")], (-6, -4, 0, 0)),
    "an academy": ([LAB, upgrade("3-terra", "action-academy")], (-6, -6, 0, 0)),
    "a step": ([step("economy")], (0, 0, -4, 0)),
    "a tile's step": ([tech("seven-points"), step("economy")], (0, 0, 0, 0)),
    "a bought step": ([tech("seven-points"), step("economy") | {"bought": True}], (0, 0, -4, 0)),
    "a late step": ([step("economy") | {"late": True}], (0, 0, 0, 0)),
    "a step that has lapsed": ([tech("seven-points"), mine("2-titanium"), step("economy")], (0, 0, -4, 0)),
    "a step after a ship": ([SHIP, tech("seven-points"), mine("2-titanium", **BY_SHIP), step("economy")], (0, 0, 0, 0)),
    "a tile for QIC": ([use("qic-tech")], (0, 0, 0, -4)),
    "planet types": ([entry("action", 0, action="planet-types")], (0, 0, 0, -2)),
    "a token again": ([entry("action", 0, action="rescore", token="7-ore")], (0, 2, 0, -3)),
}


@pytest.mark.parametrize("case", PRICES)
def test_prices(case):
    entries, expected = PRICES[case]
    assert change(stocked(*entries)) == expected


@pytest.mark.parametrize(
    ("faction", "entries", "expected"),
    [
        ("gleens", [levels(navigation=5), mine("3-gaia")], (-2, -2, 0, 0)),
        ("lantids", [mine("2-volcanic")], (-2, -1, 0, -1)),
        ("ivits", [federation("8-qic", satellites=2)], (0, 0, 0, -1)),
        ("ivits", [use("booster-range"), entry("space-station", 0, hex=[-2, 1])], (0, 0, 0, -1)),
        ("firaks", [LAB, upgrade("3-terra", "trading-station")], (0, 0, 0, 0)),
        ("bescods", [use("lowest-step"), step("economy")], (0, 0, 0, 0)),
    ],
)
def test_a_faction_s_prices(faction, entries, expected):
    assert change(stocked(*entries, ann=faction)) == expected


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([mine("11-protoplanet")], (-2, -10, 0, 0)),
        ([mine("11-asteroid")], (0, 0, 0, 0)),
        ([mine("11-asteroid", eclipse=True)], (-6, 0, 0, 0)),
        ([use("tf-mars-step")], (-3, 0, 0, 0)),
        ([use("tf-mars-step"), mine("2-titanium")], (-2, -4, 0, -1)),
        ([tech("mine-two-steps"), mine("2-titanium")], (0, 0, 0, -1)),
        ([federation("far-mine"), mine("2-oxide")], (0, -3, 0, 0)),
        ([use("rebellion-station"), upgrade("3-terra", "trading-station")], (0, 0, 0, 0)),
        ([use("eclipse-research"), step("economy")], (0, 0, 0, 0)),
        ([entry("ore-for-token", 0)], (0, -1, 0, 0)),
    ],
)
def test_the_lost_fleet_s_prices(entries, expected):
    faction = "xenos" if entries[0]["kind"] == "ore-for-token" else "terrans"
    assert change(stocked(*entries, ann=faction, lost_fleet=True)) == expected


@pytest.mark.parametrize(("action", "qic"), [("booster-range", 0), ("twilight-range", 0), ("power-range", -1)])
def test_which_range_serves_for_exploring(action, qic):
    record = stocked(has("1-oxide"), use(action), entry("explore", 0, wreck="eclipse"), lost_fleet=True)
    record["setup"]["map"] = [tile for tile in record["setup"]["map"] if tile["sector"] in ("1", "2", "3")]
    record["setup"]["map"].append({"sector": "eclipse", "at": [-2, -1]})
    assert change(record) == (0, 0, 0, qic)


@pytest.mark.parametrize(
    ("faction", "pay", "get", "goods", "tokens"),
    [
        ("xenos", "power", "qic", (0, 0, 0, 1), [8, 4, 4, 0]),
        ("xenos", "power", "knowledge", (0, 0, 1, 0), [8, 4, 4, 0]),
        ("xenos", "power", "ore", (0, 1, 0, 0), [7, 4, 5, 0]),
        ("xenos", "power", "credits", (1, 0, 0, 0), [5, 4, 7, 0]),
        ("xenos", "qic", "ore", (0, 1, 0, -1), [4, 4, 8, 0]),
        ("xenos", "knowledge", "credits", (1, 0, -1, 0), [4, 4, 8, 0]),
        ("xenos", "ore", "credits", (1, -1, 0, 0), [4, 4, 8, 0]),
        ("xenos", "ore", "token", (0, -1, 0, 0), [5, 4, 8, 0]),
        ("gleens", "power", "qic", (0, 1, 0, 0), [8, 4, 4, 0]),
        ("hadsch-hallas", "credits", "qic", (-4, 0, 0, 1), [4, 4, 8, 0]),
        ("hadsch-hallas", "credits", "knowledge", (-4, 0, 1, 0), [4, 4, 8, 0]),
        ("hadsch-hallas", "credits", "ore", (-3, 1, 0, 0), [4, 4, 8, 0]),
        ("nevlas", "token", "knowledge", (0, 0, 1, 0), [4, 4, 7, 1]),
        ("nevlas", "power", "ore-credit", (1, 1, 0, 0), [6, 4, 6, 0]),
        ("baltaks", "gaiaformer", "qic", (0, 0, 0, 1), [4, 4, 8, 0]),
    ],
)
def test_conversions(faction, pay, get, goods, tokens):
    record = stocked(INSTITUTE, convert(pay, get), ann=faction)
    assert (change(record), bowls(record), codes(record)) == (goods, tokens, [])


@pytest.mark.parametrize(("get", "times", "spent"), [("ore", 1, 2), ("ore", 2, 3), ("credits", 2, 1)])
def test_the_nevlas_spend_one_entry_s_power_as_one_sum(get, times, spent):
    assert bowls(stocked(INSTITUTE, convert("power", get, times), ann="nevlas"))[2] == 8 - spent


@pytest.mark.parametrize(("get", "most"), [("qic", 1), ("knowledge", 1), ("ore", 2), ("credits", 6)])
def test_the_terrans_have_a_gaia_power_for_each_token_that_came_back(get, most):
    returned = INSTITUTE, counted(gaia_area=6), entry("round", number=2)
    used = stocked(*returned, convert("gaia-power", get, most))
    assert (sum(change(used)), codes(used), bowls(used)) == (most, [], bowls(stocked(*returned)))
    assert codes(stocked(*returned, convert("gaia-power", get, most + 1))) == ["cannot-pay"]


def test_a_converted_gaiaformer_is_back_with_the_next_round():
    once = convert("gaiaformer", "qic")
    assert (
        codes(stocked(once, once, ann="baltaks")) == codes(stocked(once, PROJECT, ann="baltaks")) == ["no-gaiaformer"]
    )
    assert codes(stocked(once, entry("round", number=2), once, ann="baltaks")) == []


def test_a_gaiaformer_pays_its_tokens_once_and_never_with_the_brainstone():
    moved = entry("power", 0, move="gaia", amount=2, bowl=3)
    assert bowls(stocked(PROJECT)) == [0, 2, 8, 6]
    assert bowls(stocked(moved, PROJECT)) == [0, 4, 6, 6]
    short = stocked(levels(gaia=1), counted(bowl_1=5, bowl_2=0, bowl_3=0, brainstone=1), PROJECT, ann="taklons")
    assert (codes(short), player(short)["bowls"]) == (["too-few-tokens"], {"tokens": [0, 0, 0, 5], "brainstone": 1})


def test_a_boost_spends_a_power():
    flight = entry("fly", 0, to=[0, 0], boosts=["power", "qic"]) | {"from": [1, -1]}
    assert (bowls(stocked(SHIP, flight)), change(stocked(SHIP, flight))) == ([5, 4, 7, 0], (0, 0, 0, -1))
    assert codes(stocked(SHIP, counted(bowl_3=0), flight)) == ["too-little-power"]
    assert change(stocked(entry("fly", 0, boosts=["qic"]), ships_off_map=True)) == (0, 0, 0, -1)


def test_limits():
    assert stock(stocked(counted(credits=28), use("power-credits")))[0] == 30
    assert stock(stocked(counted(ore=15, knowledge=15), entry("round", number=2)))[1:3] == (15, 15)
    assert stock(stocked(counted(credits=40), use("power-credits")))[0] == 40


def test_a_move_that_cannot_be_paid_counts_with_one_warning():
    record = stocked(counted(credits=1, ore=0), mine("2-titanium"))
    assert (stock(record), codes(record)) == ((0, 0, 10, 4), ["cannot-pay"])
    again = stocked(counted(qic=1), entry("action", 0, action="rescore", token="8-qic"))
    assert stock(again)[3] == 1


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (stocked(counted(bowl_3=2), convert("power", "ore")), "too-little-power"),
        (stocked(counted(bowl_3=0), convert("token", "knowledge"), ann="nevlas"), "too-few-tokens"),
        (stocked(convert("credits", "ore"), ann="hadsch-hallas"), "action-not-held"),
    ],
)
def test_a_conversion_that_lacks_something_counts_with_a_warning(record, code):
    assert (codes(record), max(change(record))) == ([code], 1)


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (on_the_map(convert("power", "ore")), "option-off"),
        (on_the_map(mine("2-oxide", by_ship=True, boosts=["qic"])), "option-off"),
        (stocked(convert("ore", "qic")), "wrong-value"),
        (stocked(convert("credits", "qic")), "wrong-faction"),
        (stocked(mine("2-oxide", boosts=["qic"])), "wrong-fields"),
        (stocked(mine("2-oxide", by_ship=True, boosts=["qic", "qic"])), "wrong-value"),
        (stocked(step("gaia") | {"bought": True, "late": True}), "wrong-fields"),
        (stocked(entry("fly", 0, boosts=["qic"])), "missing-field"),
    ],
)
def test_refusals(record, code):
    assert refusal(record).code == code


@pytest.mark.parametrize("record", [gaia(), fleet()])
def test_resources_need_a_map(record):
    with pytest.raises(Refusal) as refused:
        GAIA.parse_setup(record["setup"] | {"options": {"track_resources": True}})
    assert refused.value.field == "map"


def test_the_final_count_takes_the_leftovers_from_the_stock():
    ended = finished(stocked(counted(credits=1), ann="baltaks"))
    # 1 + 10 + 10 + 5 in the stock, 8 + 2 in the bowls, and a gaiaformer.
    assert (player(ended)["final"]["resources"], scored(ended)["provisional"]) == (37 // 3, False)
    assert player(finished(stocked(counted(credits=0), ann="baltaks")))["final"]["resources"] == 36 // 3


@pytest.mark.parametrize("option", ["hide_resources", "by_round", "score_sheet", "trade_only"])
def test_a_table_that_gives_up_its_stocks_keeps_its_entries_and_is_asked_for_leftovers(option):
    burn = entry("power", 0, move="burn", amount=1)
    entries = counted(ore=0), burn, convert("power", "ore"), mine("2-titanium"), booster("labs"), entry("pass", 0)
    ended = finished(stocked(*entries, **{option: True}))
    assert all(one.counts for one in replay_of(ended).steps)
    assert ("resources" in player(ended), scored(ended)["provisional"]) == (False, True)
    assert ("bowls" in player(ended)) == (option != "hide_resources")
    assert "cannot-pay" not in [warning["code"] for warning in scored(ended)["warnings"]]


def test_a_new_table_on_a_map_has_resources_and_can_give_them_up():
    form, rng = GAIA.setup_form, Random(0)
    values = form.act(
        form.act(form.blank() | {"players.0.name": "A", "players.1.name": "B"}, "deal", rng), "draw-all", rng
    )
    setup = form.to_setup(values, rng)
    assert setup["options"] == {"track_resources": True}
    assert form.to_setup(values | {"map": "", "seed.map": ""}, rng)["options"] == {}
    assert form.to_setup(form.act(values, "log:trade_only", rng), rng)["options"] == {"trade_only": True}
    given_up = form.corrected(setup, form.from_setup(setup) | {"options.track_resources": ""}, rng)
    assert given_up["options"] == {"track_resources": True, "hide_resources": True}
    assert form.corrected(given_up, form.from_setup(given_up), rng) == given_up
    assert form.corrected(given_up, form.from_setup(setup), rng) == setup

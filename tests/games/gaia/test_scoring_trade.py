"""Ships, deliveries and charges, with values worked out from the rules."""

from itertools import combinations

import pytest

from companion.core.entry import entry
from companion.core.screen import Ask
from tests.support.gaia_moves import (
    ANN,
    BO,
    CY,
    ROUND_1,
    counted,
    deliver,
    gained,
    has,
    levels,
    mine,
    prompts,
    step,
    table,
    tech,
)
from tests.support.gists import gist, lines, receipt, warnings
from tests.support.outcomes import accepted, player, refusal
from tests.support.records import replay_of
from tests.support.web import create, seated, text_of

THEIRS = has("9-ice", seat=BO)
BOWLS, WILD = {"track_bowls": True}, {"wild_tokens": True}
LEAVE = "leave-token()"


def answer(take, power=None, seat=BO, **more):
    return entry("receive", seat, take=take, power=power, **more)


@pytest.mark.parametrize(
    ("level", "from_none", "fleet"), [(0, 1, 3), (1, 1, 3), (2, 2, 3), (3, 2, 3), (4, 3, 3), (5, 4, 4)]
)
def test_ship_income_is_placed_as_far_as_the_fleet_allows(level, from_none, fleet):
    def after_income(ships):
        return player(table(levels(trade_volume=level), counted(ships=ships), ROUND_1))["ships"]

    assert [after_income(0), after_income(fleet - 1), after_income(fleet), after_income(4)] == [
        from_none,
        fleet,
        fleet,
        4,
    ]


def test_ships_are_placed_in_turn_order_and_stand_in_the_income():
    moves = [ROUND_1, entry("pass", BO), counted(ships=0), levels(trade_volume=2), entry("round", number=2)]
    assert receipt(table(*moves)) == "ship-income(count=1 name=Bo count=2 name=Ann)"
    assert receipt(table(counted(ships=3), has("9-ice", "lab", BO), ROUND_1)) == ("ship-income(name=Bo)")
    assert receipt(table(counted(ships=3), counted(BO, ships=3), ROUND_1)) == ""
    income = [levels(trade_volume=4), ROUND_1]
    assert gist(prompts(table(*income))[0].beside.data.words) == "ore=1 knowledge=2 ships=2"
    for move in (mine("1-terra"), deliver("9-ice"), entry("pass", ANN)):
        assert not any(prompt.key.startswith("income.") for prompt in prompts(table(THEIRS, *income, move)))


@pytest.mark.parametrize(
    ("faction", "pieces", "placed"),
    [
        ("firaks", [has("1-terra")], True),
        ("firaks", [has("1-lost")], True),
        ("firaks", [has("1-terra", "institute")], False),
        ("ivits", [has("1-terra", "institute")], True),
        ("ivits", [has("1-terra", "lab")], False),
        ("lantids", [THEIRS, has("9-ice")], False),
        ("lantids", [THEIRS, has("9-ice"), has("1-terra", "institute")], True),
    ],
)
def test_ships_need_a_site_whatever_their_source(faction, pieces, placed):
    assert player(table(*pieces, ROUND_1, ann=faction))["ships"] == 1 + placed
    assert player(table(*pieces, tech("two-ships"), ann=faction))["ships"] == 1 + 2 * placed


def test_a_ship_leaves_the_map_when_it_builds_or_delivers():
    for move, left in ((mine("1-terra"), 2), (mine("1-terra", by_ship=True), 1), (deliver("9-ice"), 1)):
        assert (player(record := table(THEIRS, ROUND_1, move))["ships"], warnings(record)) == (left, [])
    none = [counted(ships=0), mine("1-terra", by_ship=True)]
    assert warnings(table(*none)) == ["no-ship: name=Ann"]
    assert player(table(*none, ROUND_1))["ships"] == 1


REWARDS = {"knowledge": 2, "credits": 3, "ore": 1, "qic": 1}


@pytest.mark.parametrize(("level", "choices"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 4)])
def test_a_delivery_pays_one_reward_of_its_level(level, choices):
    for index, (reward, amount) in enumerate(REWARDS.items()):
        record = table(THEIRS, levels(trade_bonus=level), deliver("9-ice", reward))
        assert (
            receipt(record) == f"take({reward}={amount}) {LEAVE}"
            if index < choices
            else refusal(record).code == "wrong-reward"
        )
    assert not accepted(table(THEIRS, levels(trade_bonus=level), deliver("9-ice", "knowledge", "credits")))


def test_at_level_5_it_pays_two_different_ones():
    top = [THEIRS, levels(trade_bonus=5)]
    assert all(accepted(table(*top, deliver("9-ice", *pair))) for pair in combinations(reversed(REWARDS), 2))
    assert receipt(table(*top, deliver("9-ice", "qic", "credits"))) == f"take(credits=3 qic=1) {LEAVE}"
    assert not any(accepted(table(*top, deliver("9-ice", *wrong))) for wrong in (["ore"], ["ore", "ore"]))


@pytest.mark.parametrize(
    ("owner", "building", "planet", "extra", "value"),
    [
        ("geodens", "mine", "9-ice", [], 1),
        ("geodens", "trading-station", "9-ice", [], 2),
        ("geodens", "lab", "9-ice", [tech("big-buildings-4", seat=BO)], 2),
        ("geodens", "institute", "9-titanium", [], 3),
        ("geodens", "action-academy", "9-ice", [], 3),
        ("geodens", "knowledge-academy", "9-ice", [tech("big-buildings-4", seat=BO)], 4),
        ("geodens", "institute", "9-ice", [tech("big-buildings-4", seat=BO), tech("mine-3", "big-buildings-4", BO)], 3),
        ("bescods", "mine", "9-titanium", [], 1),
        ("bescods", "mine", "9-titanium", [has("1-terra", "institute", BO)], 2),
        ("bescods", "institute", "9-ice", [], 3),
        ("bescods", "institute", "9-titanium", [counted(BO, institutes=0), tech("big-buildings-4", seat=BO)], 5),
    ],
)
def test_the_owner_may_charge_the_structure_s_power_value(owner, building, planet, extra, value):
    moves, seats = [has(planet, building, BO), *extra, deliver(planet)], {"ann": "terrans", "others": [owner]}
    assert gained(table(*moves, answer("charge", value), **seats), BO) == 1 - value
    assert refusal(table(*moves, answer("charge", value + 1), **seats)).code == "charge-too-large"


def test_the_owner_takes_a_charge_a_token_or_nothing_once():
    moves = [has("9-ice", "lab", BO), deliver("9-ice")]
    for sent, bowls, vp in (
        (answer("charge", 2), [0, 6], -1),
        (answer("token"), [3, 4], 0),
        (answer("nothing"), [2, 4], 0),
        (answer("nothing", 0), [2, 4], 0),
    ):
        record = table(*moves, sent, options=BOWLS)
        assert (player(record, BO)["bowls"]["tokens"][:2], gained(record, BO)) == (bowls, vp)
        assert not accepted(table(*moves, sent, sent))
    assert not accepted(table(*moves, answer("token", seat=ANN)))
    assert warnings(table(counted(BO, bowl_1=0, bowl_2=0), *moves, answer("token"), options=BOWLS)) == []


def test_an_answer_goes_to_the_oldest_delivery_that_fits():
    moves = [THEIRS, has("1-terra", "lab", BO), deliver("9-ice"), deliver("1-terra")]
    assert not accepted(table(*moves, answer("charge", 2)))
    assert accepted(table(*moves, answer("charge", 2, planet="1-terra", sender=ANN), answer("token", planet="9-ice")))
    assert accepted(table(*moves, answer("token"), answer("charge", 2)))
    assert not accepted(table(*moves, answer("token", sender=BO)))
    assert gist(prompts(table(ROUND_1, *moves[:3]), BO)[0].text) == "name=Ann 9-ice"


def test_a_planet_that_is_not_logged_is_named_with_its_owner_and_building():
    named = deliver("9-ice", owner=BO, building="lab")
    assert prompts(table(named), BO)[0].choices[0].to["power"] == 2
    assert gained(table(named, answer("charge", 5)), BO) == -4
    assert player(table(named), BO)["counts"]["structures"] == 0
    assert warnings(table(THEIRS, named)) == []
    assert gained(table(has("9-ice"), deliver("9-ice", seat=BO), answer("charge", 1, ANN))) == 0


def test_a_delivery_s_charge_brings_the_taklons_no_token():
    moves = [has("9-ice", "institute"), deliver("9-ice", seat=BO), answer("charge", 3, ANN)]
    assert receipt(table(*moves, ann="taklons")) == ""


def test_each_player_delivers_once_to_a_planet_with_15_tokens():
    assert accepted(table(THEIRS, deliver("9-ice"), deliver("9-ice", seat=CY), others=["geodens", "xenos"]))
    assert not accepted(table(THEIRS, deliver("9-ice"), ROUND_1, deliver("9-ice")))
    assert player(table(THEIRS, counted(trade_tokens=14), deliver("9-ice")))["counts"]["trade-tokens"] == 15
    assert not accepted(table(THEIRS, counted(trade_tokens=15), deliver("9-ice")))


def test_on_a_shared_planet_the_lantids_deliver_and_never_receive():
    shared, seats = [THEIRS, mine("9-ice")], {"ann": "lantids", "others": ["geodens", "xenos"]}
    assert accepted(table(*shared, deliver("9-ice"), answer("token"), **seats))
    assert not accepted(table(*shared, deliver("9-ice", seat=CY), answer("token", seat=ANN), **seats))


def test_five_wild_tokens_come_with_trading_volume_5_and_count_as_trade_tokens():
    top = [levels(trade_volume=4), step("trade-volume")]
    assert receipt(table(*top, options=WILD)).endswith("take-wild-tokens(count=5)")
    assert not any("wild" in receipt(one) for one in (table(*top), table(*top, step("gaia"), options=WILD)))
    planets = ("1-terra", "1-desert", "1-swamp", "1-oxide", "2-ice", "3-ice")
    moves = [*top, counted(trade_tokens=14), *(has(planet, seat=BO) for planet in planets)]
    wilds = [deliver(planet, wild=True) for planet in planets]
    fifth = table(*moves, *wilds[:4], counted(ships=1), wilds[4], options=WILD)
    assert (warnings(fifth), receipt(fifth)) == ([], "take(knowledge=2) leave-wild-token()")
    assert player(table(*moves, *wilds[:5], deliver("3-ice"), options=WILD))["counts"]["trade-tokens"] == 20
    assert not accepted(table(*moves, *wilds, options=WILD))
    assert not accepted(table(*moves, wilds[0], deliver("1-terra"), options=WILD))
    assert accepted(table(counted(trade_tokens=20), options=WILD))


@pytest.mark.parametrize("power", range(6))
def test_a_neighbour_s_charge_costs_one_less_than_it_gives(power):
    cost = max(0, power - 1)
    assert lines(table(entry("charge", ANN, power=power))) == [(ANN, -cost, "charges", "")] * bool(cost)
    assert warnings(table(counted(vp=cost), entry("charge", ANN, power=power))) == []
    assert bool(warnings(table(counted(vp=cost - 1), entry("charge", ANN, power=power)))) is (cost > 0)


def test_a_free_delivery_charge_needs_no_points_but_room():
    moves = [has("9-ice", "lab", BO), counted(BO, vp=0), deliver("9-ice"), answer("charge", 2)]
    assert warnings(table(*moves)) == ["too-few-points: name=Bo"]
    free = {"free_delivery_charge": True}
    assert warnings(table(*moves, options=free)) == []
    assert gained(table(entry("charge", ANN, power=2), options=free)) == -1
    assert warnings(table(counted(BO, bowl_1=0, bowl_2=1), *moves, options=free | BOWLS))[0].startswith("bowls-full")


@pytest.mark.parametrize(
    ("faction", "bowls", "first", "room"),
    [
        ("firaks", {}, None, 3),
        ("firaks", {}, True, 3),
        ("taklons", {"brainstone": 1}, None, 5),
        ("taklons", {"brainstone": 2}, None, 4),
        ("taklons", {"brainstone": 3}, None, 3),
        ("taklons", {"brainstone": 3, "bowl_2": 0}, True, 4),
    ],
)
def test_a_charge_fits_what_the_bowls_can_take(faction, bowls, first, room):
    def too_large(power):
        held = counted(**{"bowl_1": 1, "bowl_2": 1, "institutes": 1} | bowls)
        return bool(
            warnings(table(held, entry("charge", ANN, power=power, token_first=first), ann=faction, options=BOWLS))
        )

    assert [power for power in range(6) if not too_large(power)] == list(range(room + 1))


def test_the_screen_counts_the_wild_tokens_left_and_remembers_a_named_owner(app, client):
    named = deliver("9-ice", owner=BO, building="lab", wild=True)
    key = create(client, table(ROUND_1, levels(trade_volume=5), named, others=["geodens", "xenos"], options=WILD))
    assert "4 wild" in text_of(seated(app, key, ANN).get(f"/t/{key}/sheet/trade").text)
    replay = replay_of(table(named, others=["geodens", "xenos"], options=WILD))
    sheet = replay.game.sheets["deliver"](replay.state, Ask(CY, {"planet": "9-ice"}))
    assert {choice.to["owner"] for choice in sheet.form.submits} == {BO}
    assert [choice.to["building"] for choice in sheet.form.submits if choice.primary] == ["lab"]

"""What a player may choose to pay with. Ann's ship stands on 2 ice at 1,-1, with a range of 1."""

import pytest

from companion.core.kit import Ask, entry
from companion.games.gaia import GAIA
from companion.games.gaia.spaceships.fleet import ship_range
from tests.support.gaia_moves import counted, deliver, has, levels, use
from tests.support.gists import receipt
from tests.support.outcomes import player
from tests.support.records import on_the_map, replay_of
from tests.support.stocks import bowls, codes, stock, stocked

SHIP = entry("ship", 0, planet="2-ice")


def sheet(record, name, params):
    return GAIA.sheets[name](replay_of(record).state, Ask(0, {key: str(value) for key, value in params.items()}))


def then(record, *entries):
    return record | {"entries": [*record["entries"], *entries]}


@pytest.mark.parametrize(
    ("held", "left"),
    [
        ({"bowl_3": 4, "qic": 1}, [(1, [5, 4, 3]), (0, [4, 4, 4])]),
        # Burning one token pays for the power.
        ({"bowl_3": 0, "qic": 1}, [(0, [4, 4, 0]), (1, [5, 2, 0])]),
    ],
)
def test_one_hex_more_into_empty_space_takes_a_power_or_a_qic_as_the_player_likes(held, left):
    record = stocked(SHIP, counted(**held))
    targets = sheet(record, "fly", {"ship": 1}).data.targets
    [way] = (one.choice.to for one in targets if getattr(one.choice.to, "params", {}).get("to") == "0,1")
    [group] = sheet(record, way.sheet, way.params).groups
    flown = [then(record, *choice.entries) for choice in group.choices if choice.primary]
    assert [(stock(one)[3], bowls(one)[:3]) for one in flown] == left
    assert all(player(one)["ships_at"] == [[0, 1]] and not codes(one) for one in flown)


@pytest.mark.parametrize("action", [[], [use("booster-range")]])
def test_the_brainstone_can_go_into_a_gaia_project_that_tokens_alone_could_pay(action):
    record = stocked(levels(gaia=3), counted(bowl_1=3, bowl_2=0, bowl_3=4, brainstone=1), ann="taklons")
    moved = entry("power", 0, move="gaia", amount=4, brainstone=True)
    assert [moved] in [choice.entries for group in sheet(record, "power", {}).groups for choice in group.choices]
    formed = then(record, moved, *action, entry("gaiaformer", 0, planet="2-transdim"))
    assert (bowls(formed)[:3], set(codes(formed)) - {"action-not-held"}) == ([0, 0, 4], set())


def test_a_boost_that_the_stock_lacks_is_left_out_where_the_other_will_do():
    card = sheet(stocked(SHIP, counted(qic=0)), "planet", {"planet": "2-volcanic"}).data
    moves = {(way.choice.entries[-1]["kind"], *way.choice.entries[-1].get("boosts", ())) for way in card.ways}
    assert moves == {("deliver", "power"), ("fly", "power")}


@pytest.mark.parametrize(("boost", "reach"), [("power", 2), ("qic", 4)])
def test_only_a_qic_takes_the_next_ship_further(boost, reach):
    flight = entry("fly", 0, to=[1, 2], boosts=[boost]) | {"from": [1, -1]}
    record = stocked(levels(trade_volume=2), counted(ships=2), SHIP, SHIP, use("move-ships"), flight)
    assert ship_range(replay_of(record).state, 0) == reach
    assert receipt(record) == f"paid({boost}=1)"


def test_a_delivery_that_is_changed_can_get_another_reward():
    earlier = has("2-desert", seat=1), deliver("2-desert", "knowledge")
    record = stocked(levels(trade_bonus=1, navigation=2), counted(ships=2), *earlier, SHIP)
    [target] = (one for one in sheet(record, "fly", {"from": "1,-1"}).data.targets if one.id == "-1_-1")
    ways = sheet(record, target.choice.to.sheet, target.choice.to.params).data.ways
    assert [way.choice.entries[-1].get("rewards") for way in ways[:2]] == [["knowledge"], ["credits"]]


@pytest.mark.parametrize(("taken", "lit"), [("power-ore", True), ("power-move-all", False)])
def test_a_ship_with_no_action_left_can_be_logged_but_is_not_lit(taken, lit):
    record = stocked(counted(qic=0), SHIP, use("move-ships"), entry("done", 0), use(taken, seat=1))
    [way] = (
        way
        for way in sheet(record, "planet", {"planet": "2-volcanic"}).data.ways
        if way.choice.entries[-1].get("rewards")
    )
    offered = {one.move.kind for one in GAIA.offers(replay_of(record).state, 0)}
    assert way.choice.primary == ("deliver" in offered) == ("fly" in offered) == lit


def test_with_only_the_bowls_in_the_app_a_qic_spares_the_power_and_takes_the_next_ship_further():
    ready = levels(trade_volume=2), counted(ships=2, bowl_1=0, bowl_2=0, bowl_3=2), SHIP, SHIP
    record = on_the_map(*ready, options={"track_bowls": True})
    [group] = sheet(record, "fly", {"ship": 1, "to": "1,2"}).groups
    flown = [then(record, *choice.entries) for choice in group.choices]
    assert [(bowls(one)[:3], ship_range(replay_of(one).state, 0)) for one in flown] == [([1, 0, 1], 2), ([0, 0, 2], 4)]

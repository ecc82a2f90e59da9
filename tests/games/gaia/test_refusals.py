"""Each refusal: its code, the ids and values that it names, and its ways on."""

import pytest

from companion.core.entry import entry
from tests.support.gaia_moves import (
    ANN,
    BO,
    ROUND_1,
    booster,
    counted,
    deliver,
    federation,
    has,
    levels,
    mine,
    step,
    table,
    tech,
    upgrade,
    use,
)
from tests.support.gists import fixes, told
from tests.support.records import replay_of

THEIRS, GUEST = has("9-ice", seat=BO), [has("9-ice", seat=BO), mine("9-ice")]
LANTIDS, AMBAS = {"ann": "lantids"}, {"ann": "ambas"}
BOWLS, WILD = {"options": {"track_bowls": True}}, {"options": {"wild_tokens": True}}
LABS = [has(planet, "lab") for planet in ("1-terra", "2-ice", "3-ice")]
WILDS = [deliver(f"{sector}-ice", owner=BO, building="mine", wild=True) for sector in (2, 3, 4, 5, 8, 9)]
BOOSTERS = {"layout": {"boosters": ["mines", "labs", "range", "terraform", "ore-tokens"]}}


def swap(planet):
    return entry("swap", ANN, planet=planet)


def power(move, amount=1):
    return entry("power", ANN, move=move, amount=amount)


def answer(take, **more):
    return entry("receive", BO, take=take, **more)


def refused(moves, gist, ways=(), **setup):
    """`ways` are the entries that each fix logs ahead of the refused one."""
    return pytest.param(table(*moves, **setup), gist, ways, id=gist.partition(":")[0])


REFUSALS = [
    refused(
        [THEIRS, mine("9-ice")],
        "planet-taken: name=Bo mine 9-ice",
        [[has("9-ice", None, BO)]],
    ),
    refused(
        [has("9-ice", "lab"), mine("9-ice")],
        "planet-taken: name=Ann lab 9-ice",
        [[has("9-ice", None)]],
        **LANTIDS,
    ),
    *(
        refused(
            [THEIRS, move],
            "planet-taken: name=Bo mine 9-ice",
            [[has("9-ice", None, BO)]],
            **LANTIDS,
        )
        for move in (has("9-ice", "lab"), entry("start", ANN, planet="9-ice"))
    ),
    refused(
        [*LABS, has("4-ice", "knowledge-academy"), has("5-ice"), has("5-ice", "lab")],
        "none-left: name=Ann lab",
        [[sent | {"building": "action-academy"}] for sent in LABS],
    ),
    refused(
        [has("1-terra", "institute"), has("2-ice", "trading-station"), upgrade("2-ice", "institute")],
        "none-left: name=Ann institute",
        [[has("1-terra", None)]],
    ),
    refused(
        [has("1-lost"), has("1-terra"), counted(mines=9), mine("2-ice")],
        "none-left: name=Ann mine",
        [[counted(mines=8)], [has("1-terra", "trading-station")]],
    ),
    refused(
        [has("1-lost", seat=BO), has("1-lost"), *GUEST, counted(mines=8), mine("2-ice")],
        "none-left: name=Ann mine",
        [[counted(mines=7)], [has("1-lost", None)], [has("9-ice", None)]],
        **LANTIDS,
    ),
    refused(
        [counted(institutes=1), has("1-terra", "institute")],
        "none-left: name=Ann institute",
        [[counted(institutes=0)]],
    ),
    refused([has("1-lost", "lab")], "only-a-mine"),
    refused([has("1-lost"), has("1-lost", "lab")], "only-a-mine: name=Ann 1-lost"),
    refused([*GUEST, has("9-ice", "lab")], "only-a-mine: name=Ann 9-ice", **LANTIDS),
    refused([has("1-terra"), upgrade("1-terra", "mine")], "no-such-upgrade"),
    refused([has("1-lost"), upgrade("1-lost", "trading-station")], "only-a-mine"),
    refused(
        [*GUEST, upgrade("9-ice", "trading-station")],
        "only-a-mine",
        [[has("9-ice", None, BO), has("9-ice")]],
        **LANTIDS,
    ),
    refused(
        [*GUEST, has("9-ice", None, BO), upgrade("9-ice", "trading-station")],
        "only-a-mine",
        [[has("9-ice")]],
        **LANTIDS,
    ),
    refused(
        [has("1-terra"), upgrade("1-terra", "institute")],
        "structure-missing: institute trading-station mine name=Ann 1-terra",
        [[upgrade("1-terra", "trading-station")], [has("1-terra", "trading-station")]],
    ),
    refused(
        [THEIRS, upgrade("9-ice", "trading-station")],
        "structure-missing: trading-station mine name=Ann 9-ice",
        [[has("9-ice", None, BO), has("9-ice")]],
    ),
    refused([swap("1-terra")], "wrong-faction: ambas name=Ann firaks"),
    refused([has("1-lost"), swap("1-lost")], "only-a-mine", **AMBAS),
    refused(
        [has("1-terra", "lab"), swap("1-terra")],
        "structure-missing: lab name=Ann 1-terra",
        [[has("1-terra")]],
        **AMBAS,
    ),
    refused([entry("space-station", ANN)], "wrong-faction: ivits name=Ann firaks"),
    refused(
        [counted(space_stations=6), entry("space-station", ANN)],
        "none-left: most=6",
        [[counted(space_stations=5)]],
        ann="ivits",
    ),
    refused([mine("5b-ice")], "not-on-map: sector=5b"),
    refused(
        [has("1-lost", seat=BO), mine("2-lost")],
        "lost-planet-placed: sector=1",
        [[has("1-lost", None, BO)]],
    ),
    refused(
        [levels(science=5), step("science")],
        "top-level: name=Ann",
        [[levels(science=4)]],
    ),
    refused(
        [levels(BO, science=5), levels(science=4), step("science")],
        "top-taken: name=Bo",
        [[levels(BO, science=4)]],
    ),
    *(
        refused(moves, f"tile-taken: name={who}")
        for moves, who in (
            ([tech("seven-points", seat=BO), tech("seven-points"), tech("seven-points")], "Ann"),
            ([tech("seven-points"), tech("mine-3", "seven-points"), tech("seven-points")], "Ann"),
            ([tech("mine-3", seat=BO), tech("mine-3")], "Bo"),
        )
    ),
    refused([tech("ore-qic", "move-ships")], "wrong-fields"),
    refused(
        [tech("mine-3", "seven-points"), tech("now-mines", "seven-points")],
        "tile-covered",
    ),
    refused(
        [federation("spaceship")],
        "needs-no-entry",
    ),
    refused(
        [federation(), federation(), federation(seat=BO), federation()],
        "none-left: vp=12",
    ),
    *(
        refused([sent], "wrong-fields")
        for sent in (entry("action", ANN, action="rescore"), entry("action", ANN, action="planet-types", token="12"))
    ),
    refused([use("lowest-step")], "wrong-faction: bescods name=Ann firaks"),
    refused([entry("round", number=2), ROUND_1], "round-over: round=2"),
    refused([counted(space_stations=1)], "wrong-faction: ivits name=Ann firaks"),
    refused(
        [power("burn")],
        "option-off",
    ),
    refused(
        [power("knowledge")],
        "wrong-faction: nevlas name=Ann firaks",
        **BOWLS,
    ),
    refused([power("tech")], "wrong-faction: itars name=Ann firaks", **BOWLS),
    refused(
        [power("spend")],
        "too-few-tokens: name=Ann tokens=2 two=4 three=0",
        ann="taklons",
        **BOWLS,
    ),
    refused(
        [entry("income-order", ANN, order=0)],
        "income-settled: name=Ann",
    ),
    refused([deliver("9-ice", owner=BO)], "wrong-fields"),
    refused(
        [has("9-ice"), deliver("9-ice")],
        "own-planet: name=Ann 9-ice",
        [[has("9-ice", None), THEIRS]],
    ),
    refused(
        [deliver("9-ice", owner=ANN, building="mine")],
        "own-planet: name=Ann 9-ice",
    ),
    refused(
        [deliver("9-ice")],
        "no-owner: 9-ice",
        [[THEIRS]],
    ),
    refused([deliver("9-ice", owner=2, building="mine")], "no-such-seat: owner=2 9-ice"),
    refused(WILDS[:1], "option-off"),
    refused(WILDS[:1] * 2, "wild-token-there: 2-ice", **WILD),
    refused(WILDS, "none-left: name=Ann count=5", **WILD),
    refused(
        [THEIRS, deliver("9-ice"), deliver("9-ice")],
        "delivered-before: name=Ann 9-ice",
    ),
    refused(
        [THEIRS, WILDS[0], counted(trade_tokens=16), deliver("9-ice")],
        "none-left: name=Ann most=15",
        [[counted(trade_tokens=15)]],
        **WILD,
    ),
    refused(
        [THEIRS, deliver("9-ice", "ore")],
        "wrong-reward: level=0 knowledge=2 name=Ann ore=1",
        [[levels(trade_bonus=level)] for level in (3, 4)],
    ),
    refused(
        [THEIRS, deliver("9-ice") | {"rewards": []}],
        "wrong-reward: level=0 knowledge=2 name=Ann",
    ),
    refused([answer("token")], "no-delivery: name=Bo"),
    *(
        refused(
            [THEIRS, deliver("9-ice"), sent],
            "wrong-fields",
        )
        for sent in (answer("charge"), answer("token", power=1))
    ),
    refused(
        [counted(trade_tokens=16)],
        "option-off: count=15",
    ),
]


@pytest.mark.parametrize(("record", "gist", "ways"), REFUSALS)
def test_a_refusal_says_why_and_offers_the_corrections_that_let_it_through(record, gist, ways):
    *before, last = record["entries"]
    assert told(record) == gist
    assert fixes(record) == [[*entries, last] for entries in ways]
    for entries in ways:
        assert replay_of(record | {"entries": [*before, *entries, last]}).steps[-1].counts


def test_refusals_that_offer_another_entry_in_its_place():
    seventh = table(entry("round", number=7))
    assert told(seventh) == "no-such-round: rounds=6"
    assert fixes(seventh) == [[entry("count")]]
    too_much = table(THEIRS, deliver("9-ice"), answer("charge", power=2))
    assert told(too_much) == "charge-too-large: 9-ice most=1"
    assert fixes(too_much) == [[answer("charge", power=1, planet="9-ice", sender=ANN)]]


def test_the_same_pass_again_is_refused_as_made_already():
    record = table(*[entry("pass", ANN, booster="terraform")] * 2, **BOOSTERS)
    assert (told(record), fixes(record)) == ("same-booster: name=Ann", [])


def test_passing_for_the_booster_that_is_held_offers_each_other_one_in_play():
    record = table(booster("terraform"), passing := entry("pass", ANN, booster="terraform"), **BOOSTERS)
    assert told(record) == "same-booster: name=Ann"
    assert fixes(record) == [[booster(name), passing] for name in ("mines", "labs", "range", "ore-tokens")]

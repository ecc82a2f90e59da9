"""Each warning: its code, and the ids and values that it names."""

import pytest

from companion.core.entry import entry
from tests.games.gaia.test_refusals import (
    BOOSTERS,
    BOWLS,
    GUEST,
    LABS,
    LANTIDS,
    THEIRS,
    WILD,
    WILDS,
    power,
    swap,
)
from tests.support.gaia_moves import (
    ANN,
    BO,
    CY,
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
from tests.support.gists import warnings
from tests.support.records import replay_of


def warned(moves, gist, **setup):
    return pytest.param(table(*moves, **setup), gist, id=gist.partition(":")[0])


GREEN_AND_HIGH = [federation("7-ore"), levels(science=4)]
TRACKS = ("terraforming", "navigation", "intelligence", "gaia", "economy", "science")
ADVANCED = ("now-mines", "now-sectors", "pass-labs", "research-2", "action-ore", "action-knowledge")
PASSED = "already-passed: name=Ann round=1"
WARNINGS = [
    warned([entry("start", ANN, planet="1-terra")], "not-home: firaks titanium"),
    warned(
        [entry("start", ANN, planet=f"{sector}-titanium") for sector in (2, 3, 4)],
        "too-many-starts: firaks",
    ),
    warned(
        [levels(navigation=4), mine("1-lost")],
        "level-missing: name=Ann",
    ),
    warned(
        [levels(science=4), step("science")],
        "no-green-token: name=Ann",
    ),
    warned(
        [*GREEN_AND_HIGH, tech("ore-qic"), tech("mine-3", "ore-qic")],
        "not-in-play",
        spaceships=False,
        layout={"advanced": dict(zip(TRACKS, ADVANCED, strict=True))},
    ),
    warned(
        [federation("7-ore"), tech("mine-3", "move-ships")],
        "level-missing: name=Ann",
    ),
    warned(
        [*GREEN_AND_HIGH, tech("mine-3")],
        "cover-not-held",
    ),
    warned([federation(satellites=7)], "too-few-tokens: name=Ann", **BOWLS),
    warned(
        [federation("7-ore"), entry("action", ANN, action="rescore", token="12")],
        "token-not-held: name=Ann",
    ),
    warned(
        [counted(bowl_3=1, brainstone=3), use("power-ore", brainstone=False)],
        "too-little-power: name=Ann power=4",
        ann="taklons",
        **BOWLS,
    ),
    warned(
        [levels(BO, science=5), levels(science=5, gaia=5)],
        "top-taken",
    ),
    warned(
        [counted(gaia_area=4), ROUND_1, power("tech", 4)],
        "action-not-held: name=Ann",
        ann="itars",
        **BOWLS,
    ),
    warned([use("move-ships")] * 2, "action-used: name=Ann"),
    warned(
        [entry("space-station", ANN)],
        "action-not-held: name=Ann",
        ann="ivits",
    ),
    warned(
        [entry("action", ANN, action="five-points")],
        "action-not-held: name=Ann",
    ),
    warned(
        [THEIRS, deliver("9-ice", owner=CY, building="lab")],
        "other-owner: mine name=Bo 9-ice",
        others=["geodens", "xenos"],
    ),
    warned(WILDS[:1], "level-missing: name=Ann", **WILD),
    warned([THEIRS, counted(ships=0), deliver("9-ice")], "no-ship: name=Ann"),
    *(
        warned(
            [has("1-terra"), booster("mines"), ROUND_1, onward],
            "not-passed: name=Ann round=1 vp=1",
        )
        for onward in (entry("round", number=2), entry("count"))
    ),
    *(
        warned([THEIRS, has("1-terra"), has("2-ice", "institute"), ROUND_1, entry("pass", ANN), move], PASSED, ann=ann)
        for ann, move in (
            ("firaks", mine("3-ice")),
            ("firaks", upgrade("1-terra", "trading-station")),
            ("firaks", step("gaia")),
            ("firaks", tech("ore-qic")),
            ("firaks", federation()),
            ("firaks", use("power-ore")),
            ("firaks", deliver("9-ice")),
            ("firaks", entry("pass", ANN)),
            ("ambas", swap("1-terra")),
            ("ivits", entry("space-station", ANN)),
        )
    ),
]


@pytest.mark.parametrize(("record", "gist"), WARNINGS)
def test_what_only_lacks_a_precondition_counts_with_a_warning(record, gist):
    assert warnings(record) == [gist]


@pytest.mark.parametrize("taking", [booster, lambda name: entry("pass", ANN, booster=name)])
def test_a_booster_that_is_held_or_not_in_play_is_warned_of(taking):
    held = table(booster("range", BO), taking("range"), **BOOSTERS)
    assert warnings(held) == ["booster-held: name=Bo"]
    boxed = table(taking("terraform"), layout={"boosters": ["mines", "labs", "range", "qic-credits", "ore-tokens"]})
    assert warnings(boxed) == ["not-in-play"]
    assert warnings(table(booster("range", BO), taking("mines"), **BOOSTERS)) == []


@pytest.mark.parametrize(
    "record",
    [
        table(federation(satellites=7)),
        table(federation(satellites=7), ann="ivits", **BOWLS),
        table(use("power-ore")),
        table(levels(science=5), levels(science=5), levels(BO, science=4)),
        table(counted(space_stations=0, trade_tokens=0, research={"trade-bonus": 0}), spaceships=False),
        table(has("1-terra"), booster("mines"), ROUND_1, ROUND_1),
        table(has("1-terra"), booster("mines"), ROUND_1, entry("count"), entry("count")),
        table(has("1-terra"), booster("mines"), ROUND_1, entry("count"), options={"trade_only": True}),
        table(has("1-terra"), booster("mines"), ROUND_1),
        table(*GUEST, has("9-ice"), has("9-ice", None), has("9-ice", None), **LANTIDS),
        table(*LABS, LABS[0]),
    ],
)
def test_what_is_in_order_gets_no_warning(record):
    assert warnings(record) == []


@pytest.mark.parametrize("sent", [ROUND_1, entry("count")])
def test_what_two_phones_both_send_is_redundant_the_second_time(sent):
    assert [one.outcome.redundant for one in replay_of(table(sent, sent)).steps] == [False, True]
    assert replay_of(table(sent)).state.counting is (sent != ROUND_1)

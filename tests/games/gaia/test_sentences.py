"""What players and programs are told: each refusal with its ways on, and each warning."""

import pytest

from companion.core.entry import entry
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
from tests.support.outcomes import fixes, told, warnings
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


def refused(moves, sentence, ways=None, **setup):
    """`ways` are the entries that each fix logs ahead of the refused one."""
    return pytest.param(table(*moves, **setup), sentence, ways or {}, id=sentence.partition(":")[0])


REFUSALS = [
    refused(
        [THEIRS, mine("9-ice")],
        "planet-taken: Bo already has a mine on 9 ice.",
        {"Bo has nothing there": [has("9-ice", None, BO)]},
    ),
    refused(
        [has("9-ice", "lab"), mine("9-ice")],
        "planet-taken: Ann already has a lab on 9 ice.",
        {"Ann has nothing there": [has("9-ice", None)]},
        **LANTIDS,
    ),
    *(
        refused(
            [THEIRS, move],
            "planet-taken: Bo already has a mine on 9 ice.",
            {"Bo has nothing there": [has("9-ice", None, BO)]},
            **LANTIDS,
        )
        for move in (has("9-ice", "lab"), entry("start", ANN, planet="9-ice"))
    ),
    refused(
        [*LABS, has("4-ice", "knowledge-academy"), has("5-ice"), has("5-ice", "lab")],
        "none-left: Ann has all 3 labs on the map already, by the log.",
        {
            f"Ann has an action academy on {sent['planet'].replace('-', ' ')}": [sent | {"building": "action-academy"}]
            for sent in LABS
        },
    ),
    refused(
        [has("1-terra", "institute"), has("2-ice", "trading-station"), upgrade("2-ice", "institute")],
        "none-left: Ann has the institute on the map already, by the log.",
        {"Ann has nothing on 1 terra": [has("1-terra", None)]},
    ),
    refused(
        [has("1-lost"), has("1-terra"), counted(mines=9), mine("2-ice")],
        "none-left: Ann has all 8 mines on the map already, by the log.",
        {
            "The count had one too many": [counted(mines=8)],
            "Ann has a trading station on 1 terra": [has("1-terra", "trading-station")],
        },
    ),
    refused(
        [has("1-lost", seat=BO), has("1-lost"), *GUEST, counted(mines=8), mine("2-ice")],
        "none-left: Ann has all 8 mines on the map already, by the log.",
        {
            "The count had one too many": [counted(mines=7)],
            "Ann has nothing on the Lost Planet in sector 1": [has("1-lost", None)],
            "Ann has nothing on 9 ice": [has("9-ice", None)],
        },
        **LANTIDS,
    ),
    refused(
        [counted(institutes=1), has("1-terra", "institute")],
        "none-left: Ann has the institute on the map already, by the log.",
        {"The count had one too many": [counted(institutes=0)]},
    ),
    refused([has("1-lost", "lab")], "only-a-mine: The Lost Planet holds a mine and nothing else."),
    refused(
        [has("1-lost"), has("1-lost", "lab")], "only-a-mine: Ann can have only a mine on the Lost Planet in sector 1."
    ),
    refused([*GUEST, has("9-ice", "lab")], "only-a-mine: Ann can have only a mine on 9 ice.", **LANTIDS),
    refused([has("1-terra"), upgrade("1-terra", "mine")], "no-such-upgrade: A mine is built, not upgraded to."),
    refused([has("1-lost"), upgrade("1-lost", "trading-station")], "only-a-mine: The Lost Planet cannot be upgraded."),
    refused(
        [*GUEST, upgrade("9-ice", "trading-station")],
        "only-a-mine: A mine on a shared planet cannot be upgraded.",
        {"Nobody else is there": [has("9-ice", None, BO), has("9-ice")]},
        **LANTIDS,
    ),
    refused(
        [*GUEST, has("9-ice", None, BO), upgrade("9-ice", "trading-station")],
        "only-a-mine: A mine on a shared planet cannot be upgraded.",
        {"Nobody else is there": [has("9-ice")]},
        **LANTIDS,
    ),
    refused(
        [has("1-terra"), upgrade("1-terra", "institute")],
        "structure-missing: An institute is an upgrade of a trading station. The log shows a mine for Ann on 1 terra.",
        {
            "Log the missed upgrade to a trading station": [upgrade("1-terra", "trading-station")],
            "A trading station stood there (no points)": [has("1-terra", "trading-station")],
        },
    ),
    refused(
        [THEIRS, upgrade("9-ice", "trading-station")],
        "structure-missing: A trading station is an upgrade of a mine. The log shows nothing for Ann on 9 ice.",
        {"A mine stood there (no points)": [has("9-ice", None, BO), has("9-ice")]},
    ),
    refused([swap("1-terra")], "wrong-faction: Only the Ambas can swap their institute. Ann plays the Firaks."),
    refused([has("1-lost"), swap("1-lost")], "only-a-mine: The institute cannot move to the Lost Planet.", **AMBAS),
    refused(
        [has("1-terra", "lab"), swap("1-terra")],
        "structure-missing: The institute swaps with a mine. The log shows a lab for Ann on 1 terra.",
        {"A mine stood there (no points)": [has("1-terra")]},
        **AMBAS,
    ),
    refused(
        [entry("space-station", ANN)], "wrong-faction: Only the Ivits can place space stations. Ann plays the Firaks."
    ),
    refused(
        [counted(space_stations=6), entry("space-station", ANN)],
        "none-left: All 6 space stations are placed already.",
        {"One was still left": [counted(space_stations=5)]},
        ann="ivits",
    ),
    refused(
        [mine("5b-ice")], "not-on-map: Sector 5b is not on this table's map. The sectors can be changed in the setup."
    ),
    refused(
        [has("1-lost", seat=BO), mine("2-lost")],
        "lost-planet-placed: The Lost Planet already lies in sector 1.",
        {"It does not": [has("1-lost", None, BO)]},
    ),
    refused(
        [levels(science=5), step("science")],
        "top-level: Ann is on level 5 of Science, and there is no level 6.",
        {"Ann was on level 4": [levels(science=4)]},
    ),
    refused(
        [levels(BO, science=5), levels(science=4), step("science")],
        "top-taken: Bo is on level 5 of Science, and level 5 holds one player.",
        {"Bo was on level 4": [levels(BO, science=4)]},
    ),
    *(
        refused(moves, f"tile-taken: {who} already has the tile “{tile}”. If not, change that entry in the log.")
        for moves, who, tile in (
            ([tech("seven-points", seat=BO), tech("seven-points"), tech("seven-points")], "Ann", "7 VP"),
            ([tech("seven-points"), tech("mine-3", "seven-points"), tech("seven-points")], "Ann", "7 VP"),
            ([tech("mine-3", seat=BO), tech("mine-3")], "Bo", "3 VP a mine"),
        )
    ),
    refused([tech("ore-qic", "move-ships")], "wrong-fields: Only an advanced tile covers another tile."),
    refused(
        [tech("mine-3", "seven-points"), tech("now-mines", "seven-points")],
        "tile-covered: The tile “7 VP” is covered already. Pick another.",
    ),
    refused(
        [federation("spaceship")],
        "needs-no-entry: That token comes by itself with Trading Volume 5, and needs no entry.",
    ),
    refused(
        [federation(), federation(), federation(seat=BO), federation()],
        "none-left: All three tokens “12 VP” are taken. If not, change one of those entries in the log.",
    ),
    *(
        refused([sent], "wrong-fields: A “token” goes with the action “rescore”, and with no other.")
        for sent in (entry("action", ANN, action="rescore"), entry("action", ANN, action="planet-types", token="12"))
    ),
    refused([use("lowest-step")], "wrong-faction: Only the Bescods have that action. Ann plays the Firaks."),
    refused(
        [entry("round", number=2), ROUND_1], "round-over: Round 2 has begun. To go back, undo its start in the log."
    ),
    refused(
        [counted(space_stations=1)], "wrong-faction: Only the Ivits can count “Space stations”. Ann plays the Firaks."
    ),
    refused(
        [power("burn")],
        "option-off: This table keeps its power bowls on the faction boards. That can be changed in the setup.",
    ),
    refused(
        [power("knowledge")],
        "wrong-faction: Only the Nevlas can turn a token into knowledge. Ann plays the Firaks.",
        **BOWLS,
    ),
    refused(
        [power("tech")], "wrong-faction: Only the Itars can buy a tile with tokens. Ann plays the Firaks.", **BOWLS
    ),
    refused(
        [power("spend")],
        "too-few-tokens: Ann's bowls hold 2 + stone / 4 / 0, which does not allow that. "
        "If the faction board shows otherwise, correct the figures under More.",
        ann="taklons",
        **BOWLS,
    ),
    refused(
        [entry("income-order", ANN, order=0)],
        "income-settled: Ann's bowls have been used since the income. Correct the figures under More.",
    ),
    refused([deliver("9-ice", owner=BO)], "wrong-fields: A delivery's “owner” and “building” come together."),
    refused(
        [has("9-ice"), deliver("9-ice")],
        "own-planet: Ann owns 9 ice, and a delivery goes to another player's planet.",
        {"Bo has a mine there": [has("9-ice", None), THEIRS]},
    ),
    refused(
        [deliver("9-ice", owner=ANN, building="mine")],
        "own-planet: Ann owns 9 ice, and a delivery goes to another player's planet.",
    ),
    refused(
        [deliver("9-ice")],
        "no-owner: The log shows nobody on 9 ice, and a delivery needs an owner.",
        {"Bo has a mine there": [THEIRS]},
    ),
    refused([deliver("9-ice", owner=2, building="mine")], "no-such-seat: There is no seat 2 to own 9 ice."),
    refused(WILDS[:1], "option-off: This table plays without wild tokens. They can be turned on in the setup."),
    refused(WILDS[:1] * 2, "wild-token-there: A planet holds one wild token, and 2 ice has one already.", **WILD),
    refused(WILDS, "none-left: Ann has placed all 5 wild tokens.", **WILD),
    refused(
        [THEIRS, deliver("9-ice"), deliver("9-ice")],
        "delivered-before: Ann has delivered to 9 ice before, and each planet takes a player's token once.",
    ),
    refused(
        [THEIRS, WILDS[0], counted(trade_tokens=16), deliver("9-ice")],
        "none-left: Ann has placed all 15 trade tokens.",
        {"One was still left": [counted(trade_tokens=15)]},
        **WILD,
    ),
    refused(
        [THEIRS, deliver("9-ice", "ore")],
        "wrong-reward: At Trading Bonus 0, a delivery pays 2 knowledge; Ann asked for 1 ore.",
        {f"Ann is on level {level}": [levels(trade_bonus=level)] for level in (3, 4)},
    ),
    refused(
        [THEIRS, deliver("9-ice") | {"rewards": []}],
        "wrong-reward: At Trading Bonus 0, a delivery pays 2 knowledge; Ann asked for nothing.",
    ),
    refused([answer("token")], "no-delivery: No delivery like that waits for Bo's answer. It may be answered already."),
    *(
        refused(
            [THEIRS, deliver("9-ice"), sent],
            "wrong-fields: “power” goes with taking the charge, and with nothing else.",
        )
        for sent in (answer("charge"), answer("token", power=1))
    ),
    refused(
        [counted(trade_tokens=16)],
        "option-off: A player has 15 trade tokens. Wild tokens can be turned on in the setup.",
    ),
]


@pytest.mark.parametrize(("record", "sentence", "ways"), REFUSALS)
def test_a_refusal_says_why_and_offers_the_corrections_that_let_it_through(record, sentence, ways):
    *before, last = record["entries"]
    assert told(record) == sentence
    assert list(fixes(record).items()) == [(label, [*entries, last]) for label, entries in ways.items()]
    for entries in ways.values():
        assert replay_of(record | {"entries": [*before, *entries, last]}).steps[-1].counts


def test_refusals_that_offer_another_entry_in_its_place():
    seventh = table(entry("round", number=7))
    assert told(seventh) == "no-such-round: The game has 6 rounds."
    assert fixes(seventh) == {"Begin the final count": [entry("count")]}
    too_much = table(THEIRS, deliver("9-ice"), answer("charge", power=2))
    assert told(too_much) == "charge-too-large: The structure on 9 ice gives a charge of 1 at most."
    assert fixes(too_much) == {"Charge 1": [answer("charge", power=1, planet="9-ice", sender=ANN)]}


def test_the_same_pass_again_is_refused_as_made_already():
    record = table(*[entry("pass", ANN, booster="terraform")] * 2, **BOOSTERS)
    assert (told(record), fixes(record)) == ("same-booster: Ann has passed already, and taken “Free step”.", {})


def test_passing_for_the_booster_that_is_held_offers_each_other_one_in_play():
    record = table(booster("terraform"), passing := entry("pass", ANN, booster="terraform"), **BOOSTERS)
    assert told(record) == "same-booster: Ann holds the booster “Free step”, and passing takes a different one."
    assert list(fixes(record).values()) == [
        [booster(name), passing] for name in ("mines", "labs", "range", "ore-tokens")
    ]
    assert "It was “Range”" in fixes(record)


def warned(moves, sentence, **setup):
    return pytest.param(table(*moves, **setup), sentence, id=sentence.partition(":")[0])


GREEN_AND_HIGH = [federation("7-ore"), levels(science=4)]
TRACKS = ("terraforming", "navigation", "intelligence", "gaia", "economy", "science")
ADVANCED = ("now-mines", "now-sectors", "pass-labs", "research-2", "action-ore", "action-knowledge")
PASSED = "already-passed: Ann has already passed in round 1."
WARNINGS = [
    warned([entry("start", ANN, planet="1-terra")], "not-home: The Firaks start on titanium planets."),
    warned(
        [entry("start", ANN, planet=f"{sector}-titanium") for sector in (2, 3, 4)],
        "too-many-starts: The Firaks start with 2 mines.",
    ),
    warned(
        [levels(navigation=4), mine("1-lost")],
        "level-missing: The Lost Planet needs Navigation 5, which the log does not show for Ann.",
    ),
    warned(
        [levels(science=4), step("science")],
        "no-green-token: This flips a green federation token, and the log shows none for Ann.",
    ),
    warned(
        [*GREEN_AND_HIGH, tech("ore-qic"), tech("mine-3", "ore-qic")],
        "not-in-play: The setup does not have this advanced tile in play.",
        spaceships=False,
        layout={"advanced": dict(zip(TRACKS, ADVANCED, strict=True))},
    ),
    warned(
        [federation("7-ore"), tech("mine-3", "move-ships")],
        "level-missing: An advanced tile needs level 4 on its track, which the log does not show for Ann.",
    ),
    warned(
        [*GREEN_AND_HIGH, tech("mine-3")],
        "cover-not-held: An advanced tile covers a standard tile, and the log does not show this one.",
    ),
    warned(
        [federation(satellites=7)], "too-few-tokens: Ann's bowls held too few tokens for these satellites.", **BOWLS
    ),
    warned(
        [federation("7-ore"), entry("action", ANN, action="rescore", token="12")],
        "token-not-held: The log does not show that federation token for Ann.",
    ),
    warned(
        [counted(bowl_3=1, brainstone=3), use("power-ore", brainstone=False)],
        "too-little-power: Ann's bowls held less than 4 power.",
        ann="taklons",
        **BOWLS,
    ),
    warned(
        [levels(BO, science=5), levels(science=5, gaia=5)],
        "top-taken: Level 5 holds one player, and two are on it in Science. Check both counts.",
    ),
    warned(
        [counted(gaia_area=4), ROUND_1, power("tech", 4)],
        "action-not-held: The log does not show the institute of Ann.",
        ann="itars",
        **BOWLS,
    ),
    warned([use("move-ships")] * 2, "action-used: Ann has already used this action in this round."),
    warned(
        [entry("space-station", ANN)],
        "action-not-held: The log does not show the institute that gives Ann this action.",
        ann="ivits",
    ),
    warned(
        [entry("action", ANN, action="five-points")],
        "action-not-held: The log does not show the tile, booster or building that gives Ann this action.",
    ),
    warned(
        [THEIRS, deliver("9-ice", owner=CY, building="lab")],
        "other-owner: The log shows a mine of Bo on 9 ice.",
        others=["geodens", "xenos"],
    ),
    warned(
        WILDS[:1], "level-missing: Wild tokens come with Trading Volume 5, which the log does not show for Ann.", **WILD
    ),
    warned([THEIRS, counted(ships=0), deliver("9-ice")], "no-ship: The log shows no ship on the map for Ann."),
    *(
        warned(
            [has("1-terra"), booster("mines"), ROUND_1, onward],
            "not-passed: Ann did not pass in round 1, which would score 1 VP. If they did, add it in the log.",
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


@pytest.mark.parametrize(("record", "sentence"), WARNINGS)
def test_what_only_lacks_a_precondition_counts_with_a_warning(record, sentence):
    assert warnings(record) == [sentence]


@pytest.mark.parametrize("taking", [booster, lambda name: entry("pass", ANN, booster=name)])
def test_a_booster_that_is_held_or_not_in_play_is_warned_of(taking):
    held = table(booster("range", BO), taking("range"), **BOOSTERS)
    assert warnings(held) == ["booster-held: The log shows the booster “Range” with Bo."]
    boxed = table(taking("terraform"), layout={"boosters": ["mines", "labs", "range", "qic-credits", "ore-tokens"]})
    assert warnings(boxed) == ["not-in-play: The setup does not have the booster “Free step” in play."]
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

"""The lines and notes by which a stock changes, and the ways to pay at their limits."""

import pytest

from companion.core.entry import entry
from companion.games.gaia.base.asking import offer
from companion.games.gaia.stocks.paying import Purse
from companion.games.gaia.stocks.state import account
from tests.support.gaia_moves import ANN, counted, federation, has, levels, mine, step, use
from tests.support.gists import receipt
from tests.support.outcomes import player, refusal
from tests.support.records import on_the_map, replay_of
from tests.support.stocks import codes, convert, stocked

NOTHING = counted(credits=0, ore=0, knowledge=0, qic=0, bowl_1=0, bowl_2=0, bowl_3=0)
INSTITUTE = has("2-ice", "institute")


def moved(record):
    return [(one.resource, one.amount, one.source.id) for one in replay_of(record).steps[-1].outcome.resources]


def account_of(record):
    return account(replay_of(record).state.players[ANN])


@pytest.mark.parametrize(
    ("entries", "lines", "notes"),
    [
        ([counted(ore=7)], [("ore", -3, "corrected")], ""),
        ([convert("qic", "ore")], [("qic", -1, "conversions"), ("ore", 1, "conversions")], "paid(qic=1) got(ore=1)"),
        (
            [counted(ore=14), use("power-ore")],
            [("power", -4, "actions"), ("ore", 2, "actions"), ("ore", -1, "wasted")],
            "paid(power=4) got(ore=2) wasted(name=Ann ore=1)",
        ),
        (
            [counted(knowledge=1), step("science")],
            [("knowledge", -4, "research"), ("knowledge", 3, "unpaid")],
            "level(level=1) paid(knowledge=4)",
        ),
    ],
)
def test_an_entry_s_lines_add_up_to_its_change_of_the_stock(entries, lines, notes):
    assert (moved(stocked(*entries)), receipt(stocked(*entries))) == (lines, notes)


def test_an_income_has_no_note_of_what_was_got():
    assert "got(" not in receipt(stocked(entry("round", number=2)))


@pytest.mark.parametrize(
    ("since", "count", "lacked"),
    [
        ([], 1, "knowledge"),
        ([use("power-ore")], 2, "bowl-3"),
        ([counted(bowl_3=1), convert("power", "credits")], 0, "knowledge"),
        ([entry("round", number=1)], 1, "knowledge"),
        ([entry("round", number=2)], 0, "knowledge"),
    ],
)
def test_moves_that_fell_short_are_counted_until_a_correction_or_the_next_round(since, count, lacked):
    own = account_of(stocked(NOTHING, step("science"), *since))
    assert (own.fell_short, own.lacked) == (count, lacked)


@pytest.mark.parametrize(("faction", "vp"), [("baltaks", 1), ("terrans", 0)])
def test_only_the_bal_t_aks_spare_gaiaformers_are_leftovers(faction, vp):
    assert player(stocked(NOTHING, counted(ore=2), ann=faction))["final"]["resources"] == vp


def test_each_converted_gaiaformer_is_gone_for_the_round():
    one = convert("gaiaformer", "qic")
    assert [codes(stocked(levels(gaia=3), *[one] * times, ann="baltaks")) for times in (2, 3)] == [
        [],
        ["no-gaiaformer"],
    ]


def test_the_terrans_have_a_power_for_each_token_that_returns():
    returning = INSTITUTE, entry("power", ANN, move="gaia", amount=4), entry("round", number=2)
    since = [], [convert("gaia-power", "ore")], [convert("gaia-power", "ore", 2)], [entry("done", ANN)]
    assert [account_of(stocked(*returning, *entries)).gaia_power for entries in since] == [4, 1, 0, 0]
    assert account_of(stocked(*returning, ann="firaks")).gaia_power == 0


def test_a_conversion_takes_the_last_token_but_not_a_brainstone_that_is_kept():
    assert codes(stocked(counted(bowl_3=1), convert("token", "knowledge"), ann="nevlas")) == []
    kept = convert("power", "ore") | {"brainstone": False}
    assert codes(stocked(counted(bowl_3=0, brainstone=3), kept, ann="taklons")) == ["too-little-power"]


def test_a_flight_needs_ships():
    record = on_the_map(entry("fly", ANN, boosts=["qic"]), spaceships=False, options={"track_resources": True})
    assert refusal(record).code == "module-off"


def payments(move, *entries, ann="terrans", **holds):
    state = replay_of(stocked(*entries, NOTHING, counted(**holds), ann=ann)).state
    return Purse(state, ANN)(offer(state, move))


def ways(move, *entries, **holds):
    return [[*payment.entries] for payment in payments(move, *entries, **holds) if not payment.missing]


def burn(amount):
    return entry("power", ANN, move="burn", amount=amount)


SATELLITES = federation(satellites=2)


@pytest.mark.parametrize(
    ("move", "holds", "expected"),
    [
        (step("science"), {"knowledge": 4}, [[]]),
        (step("science"), {"knowledge": 2, "bowl_3": 8}, [[convert("power", "knowledge", 2)]]),
        (step("science"), {"knowledge": 2, "bowl_3": 7}, []),
        (step("science"), {"knowledge": 2, "bowl_3": 7, "bowl_2": 2}, [[burn(1), convert("power", "knowledge", 2)]]),
        (step("science"), {"knowledge": 2, "bowl_3": 2, "ann": "nevlas"}, [[convert("token", "knowledge", 2)]]),
        (SATELLITES, {"bowl_1": 1, "qic": 1}, [[convert("qic", "ore"), convert("ore", "token")]]),
        (
            SATELLITES,
            {"ore": 1, "ann": "baltaks"},
            [[convert("gaiaformer", "qic"), convert("qic", "ore"), convert("ore", "token", 2)]],
        ),
        (federation(satellites=4), {"bowl_3": 3}, [[convert("power", "ore"), convert("ore", "token")]]),
        # A conversion is not paid for by another, and burning leaves fewer tokens.
        (convert("ore", "credits"), {"qic": 1}, []),
        (convert("power", "credits"), {"bowl_2": 2}, [[burn(1)]]),
        (federation(satellites=6), {"bowl_2": 5}, []),
        (use("power-ore", brainstone=False), {"bowl_3": 3, "brainstone": 3, "ann": "taklons"}, []),
        (use("power-ore"), {"bowl_3": 1, "brainstone": 3, "ann": "taklons"}, [[]]),
        (
            use("power-ore", brainstone=False),
            {"bowl_3": 3, "bowl_2": 2, "brainstone": 3, "ann": "taklons"},
            [[burn(1)]],
        ),
    ],
)
def test_the_ways_to_pay(move, holds, expected):
    assert ways(move, **holds) == expected


@pytest.mark.parametrize(
    ("move", "holds", "missing"),
    [
        (mine("2-oxide"), {"credits": 2}, {"ore": 1 + 3, "qic": 1}),
        (use("power-ore"), {"bowl_3": 1}, {"power": 3}),
        (use("power-ore", brainstone=False), {"bowl_3": 1, "brainstone": 3, "ann": "taklons"}, {"power": 3}),
        (convert("token", "knowledge"), {"ore": 0, "ann": "nevlas"}, {"tokens": 1}),
    ],
)
def test_what_is_missing(move, holds, missing):
    assert [payment.missing for payment in payments(move, **holds)] == [missing]


def test_the_bal_t_aks_cannot_convert_a_gaiaformer_that_is_needed_or_gone():
    project = entry("gaiaformer", ANN, planet="2-transdim")
    assert ways(project, ann="baltaks", bowl_1=6) == []
    assert ways(project, levels(gaia=3), ann="baltaks", bowl_1=6) == [[convert("gaiaformer", "qic")]]
    one = convert("gaiaformer", "qic")
    assert [payment.missing for payment in payments(one, one, ann="baltaks", ore=0)] == [{"gaiaformers": 1}]


@pytest.mark.parametrize(
    ("entries", "holds", "power"),
    [
        ([], {"bowl_2": 8}, 4),
        ([], {"bowl_2": 3, "brainstone": 2, "ann": "taklons"}, 3 + 1),
        ([INSTITUTE], {"bowl_2": 4, "ann": "nevlas"}, 2 * 2),
    ],
)
def test_burning_says_how_much_power_it_brings(entries, holds, power):
    assert payments(use("power-ore"), *entries, **holds)[0].exchanges[0][2] == {"power": power}

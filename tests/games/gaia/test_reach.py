"""All that the rules accept without a warning can be reached through the screens.

That all that is offered is accepted is in `test_offers.py`.
"""

from itertools import combinations, product
from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.games.gaia import GAIA
from tests.games.test_offers import everything_offered
from tests.support.records import gaia_begun, random_gaia

ALL_RULES = GAIA.setup_model.all_rules
BUILDINGS = ("mine", "trading-station", "lab", "institute", "knowledge-academy", "action-academy")
REWARDS = [list(chosen) for count in (1, 2) for chosen in combinations(("knowledge", "credits", "ore", "qic"), count)]
MAYBE = (None, True)


def candidates(state, seat):
    """Every entry of play, but those whose figures are typed into a form, or that repeat a smaller one."""
    planets = state.setup.planets
    domains = {
        "start": {"planet": planets},
        "mine": {"planet": planets, "by_ship": MAYBE},
        "upgrade": {"planet": planets, "to": BUILDINGS},
        "swap": {"planet": planets},
        "space-station": {},
        "research": {"track": ALL_RULES.tracks},
        "tech": {"tile": ALL_RULES.tech_tiles, "covers": (None, *ALL_RULES.standard_tiles)},
        "federation": {"token": ALL_RULES.tokens},
        "action": {"action": ALL_RULES.actions, "token": (None, *ALL_RULES.tokens)},
        "use": {"action": ALL_RULES.actions, "brainstone": (*MAYBE, False)},
        # A charge is taken in full, so the Taklons take their token for none only when their bowls are full.
        "charge": {"power": range(bool(state.players[seat].bowls.room), 6), "token_first": MAYBE},
        "deliver": {"planet": planets, "rewards": REWARDS, "wild": MAYBE},
        "receive": {"take": ("charge", "token", "nothing"), "power": (None, *range(1, 6))},
        "booster": {"booster": ALL_RULES.boosters},
        "pass": {"booster": (None, *ALL_RULES.boosters)},
    }
    for kind, fields in domains.items():
        yield from (entry(kind, seat, **dict(zip(fields, values, strict=True))) for values in product(*fields.values()))
    amounts = {"spend": range(1, 8), "burn": range(1, 8), "gaia": (3, 4, 6), "tech": (4,), "knowledge": (1, 2)}
    for move, some in (amounts | {"charge": (1,), "gain": (1,), "discard": (1,)}).items():
        yield from (entry("power", seat, move=move, amount=n, brainstone=b) for n in some for b in (*MAYBE, False))
    yield from (entry("place", seat, planet=planet) | {"building": b} for planet in planets for b in (None, *BUILDINGS))
    yield from (entry("round", number=state.round + 1), entry("count"))


def result(state, entries):
    """What these entries leave and say, and their warnings."""
    trial = state.copy()
    outcomes = [GAIA.apply(trial, GAIA.parse_entry(sent)) for sent in entries]
    return (trial, outcomes[-1].notes), outcomes[-1].warnings


def out_of_reach(state, seat):
    # Otherwise a move that does nothing, such as a charge into full bowls, would differ by settling the income.
    state = state.copy()
    state.players[seat].settle_income()
    offered = [choice.entries for choice in everything_offered(GAIA, state, seat)]
    by_kind, missed, accepted = {}, [], 0
    for sent in candidates(state, seat):
        try:
            GAIA.parse_entry(sent)
        except Refusal:
            continue
        if not state.rules.book.allows(state, sent):
            continue
        accepted += 1
        # A ship's move comes with its action.
        if [sent] in offered or any(entries[1:] == [sent] and entries[0]["kind"] == "use" for entries in offered):
            continue
        if (kind := sent["kind"]) not in by_kind:
            by_kind[kind] = [result(state, entries)[0] for entries in offered if entries[-1]["kind"] == kind]
        reached, warnings = result(state, [sent])
        if not warnings and reached[0] != state and reached not in by_kind[kind]:
            missed.append(sent)
    assert accepted > 20
    return missed


@pytest.mark.slow
@pytest.mark.parametrize(
    "choices",
    [
        {"seed": 1, "turns": 9, "wild_tokens": True},
        {"seed": 2, "players": 2, "spaceships": False, "turns": 9},
        {"seed": 3, "track_bowls": True},
        {"seed": 14, "players": 3, "track_bowls": True, "free_delivery_charge": True},
    ],
    ids=str,
)
def test_every_move_that_the_rules_accept_is_on_offer(choices):
    record, rng = random_gaia(**choices), Random(0)
    bot = Autoplayer(GAIA, record["setup"], rng)
    for index, logged in enumerate(record["entries"]):
        if bot.state.round and index % 45 == 0:
            assert out_of_reach(bot.state, rng.choice(bot.state.seats)) == []
        bot.log(logged)


@pytest.mark.parametrize("placed", [0, 15])
def test_a_wild_token_can_go_wherever_the_rules_let_it(placed):
    figures = entry("tally", 0, counts={"research": {"trade-volume": 5}, "trade-tokens": placed})
    record = gaia_begun(figures, options={"wild_tokens": True})
    bot = Autoplayer(GAIA, record["setup"], Random(0))
    bot.log(*record["entries"])
    assert out_of_reach(bot.state, 0) == []


def test_the_brainstone_can_be_spent_or_kept_wherever_the_rules_allow():
    bowls = entry("tally", 0, counts={"bowl-3": 6, "brainstone": 3})
    record = gaia_begun(bowls, factions=("taklons", "geodens"), options={"track_bowls": True})
    bot = Autoplayer(GAIA, record["setup"], Random(0))
    bot.log(*record["entries"])
    assert out_of_reach(bot.state, 0) == []

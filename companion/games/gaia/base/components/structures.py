"""The structures of a faction board."""

from dataclasses import dataclass

from companion.core.kit import Term, Text
from companion.games.gaia.base.components.effects import TECH_TILE, FollowUp, Gain, When
from companion.games.gaia.base.components.phrases import NO_THING

SPACE_STATIONS = 6


@dataclass(frozen=True, slots=True)
class Structure:
    # As in "mine" and "a mine".
    name: Term
    one: Term

    supply: int
    power: int
    # The tally figure that counts it.
    figure: str
    price: Gain
    scores: When | None = None
    brings: FollowUp | None = None

    @property
    def big(self) -> bool:
        return self.scores is When.BIG_BUILDING


def _academy(name: Term, one: Term) -> Structure:
    return Structure(
        name,
        one,
        supply=1,
        power=3,
        figure="academies",
        price=Gain(credits=6, ore=6),
        scores=When.BIG_BUILDING,
        brings=TECH_TILE,
    )


STRUCTURES = {
    "mine": Structure(
        Term("mine", "mine"),
        Term("mine", "a mine"),
        supply=8,
        power=1,
        figure="mines",
        price=Gain(credits=2, ore=1),
    ),
    "trading-station": Structure(
        Term("trading-station", "trading station"),
        Term("trading-station", "a trading station"),
        supply=4,
        power=2,
        figure="trading-stations",
        price=Gain(credits=6, ore=2),
        scores=When.TRADING_STATION,
    ),
    "lab": Structure(
        Term("lab", "lab"),
        Term("lab", "a lab"),
        supply=3,
        power=2,
        figure="labs",
        price=Gain(credits=5, ore=3),
        scores=When.LAB,
        brings=TECH_TILE,
    ),
    "institute": Structure(
        Term("institute", "institute"),
        Term("institute", "an institute"),
        supply=1,
        power=3,
        figure="institutes",
        price=Gain(credits=6, ore=4),
        scores=When.BIG_BUILDING,
    ),
    "knowledge-academy": _academy(
        Term("knowledge-academy", "knowledge academy"), Term("knowledge-academy", "a knowledge academy")
    ),
    "action-academy": _academy(Term("action-academy", "action academy"), Term("action-academy", "an action academy")),
}
HIGHEST_POWER_VALUE = 5

UPGRADES_FROM = {
    "trading-station": "mine",
    "lab": "trading-station",
    "institute": "trading-station",
    "knowledge-academy": "lab",
    "action-academy": "lab",
}


def a_structure(building: str | None) -> Text:
    return STRUCTURES[building].one if building else NO_THING

"""The expansion's pieces as tables."""

from enum import Enum
from itertools import combinations
from typing import NamedTuple

from companion.core.words import listing, plural
from companion.games.gaia.base.components.actions import Action
from companion.games.gaia.base.components.effects import (
    NOTHING,
    TECH_TILE,
    Effect,
    FollowUp,
    Gain,
    Resource,
    When,
    points,
)
from companion.games.gaia.base.components.figures import Figure
from companion.games.gaia.base.components.tiles import Tile, Token
from companion.games.gaia.base.components.tracks import Level, Track

TRADE_TOKENS = 15
WILD_TOKENS = 5
MOST_VISITED = 8
QIC_RANGE_BOOST = 2
STARTING_TILE, DELIVERY_TILE, DELIVERY_BOOSTER = "move-ships", "delivery-2", "deliveries"
SHIPS = Resource("ships", "ship", "ships")
REWARDS = {"knowledge": Gain(knowledge=2), "credits": Gain(credits=3), "ore": Gain(ore=1), "qic": Gain(qic=1)}


class Trade(Enum):
    """When the expansion's tiles pay, and per what."""

    DELIVERY = "per delivery"
    HIGHEST_LEVEL = "level of your highest track"
    LEVELS = "research level"
    TRADE_TOKENS = "trade token placed"
    VISITED = "planet of yours that holds a trade token (8 at most)"


ICONS: dict[Enum, str] = {
    Trade.DELIVERY: "ships",
    Trade.HIGHEST_LEVEL: "upgrade",
    Trade.LEVELS: "research",
    Trade.TRADE_TOKENS: "trade",
    Trade.VISITED: "trade",
}


def ships(count: int) -> Gain:
    return Gain(others=((SHIPS, count),))


class Bonus(NamedTuple):
    """A level of Trading Bonus: a delivery pays `picks` of the first `choices` rewards."""

    choices: int
    picks: int = 1

    @property
    def options(self) -> list[tuple[str, ...]]:
        return list(combinations(list(REWARDS)[: self.choices], self.picks))

    @property
    def words(self) -> str:
        rewards = [str(reward) for reward in REWARDS.values()][: self.choices]
        return (
            f"a delivery pays two of {listing(rewards)}"
            if self.picks > 1
            else f"a delivery pays {listing(rewards, 'or')}"
        )


class Volume(NamedTuple):
    """A level of Trading Volume. `ships` are placed as income, and moved by the starting tile."""

    ships: int
    extra_range: int
    fleet: int = 3

    @property
    def words(self) -> str:
        return f"place and move {plural(self.ships, 'ship')}" + (
            f", +{self.extra_range} range" if self.extra_range else ""
        )


BONUS = (Bonus(1), Bonus(2), Bonus(2), Bonus(3), Bonus(4), Bonus(4, picks=2))
VOLUME = (Volume(1, 0), Volume(1, 1), Volume(2, 1), Volume(2, 2), Volume(3, 2), Volume(4, 3, fleet=4))

TRACKS = {
    "trade-bonus": Track(
        "Trading Bonus",
        tuple(Level(brings=TECH_TILE if level in (2, 4) else None, words=row.words) for level, row in enumerate(BONUS)),
        featured=True,
        short="Bonus",
    ),
    "trade-volume": Track(
        "Trading Volume",
        tuple(
            Level(
                ships(1) if level == 5 else NOTHING,
                brings=FollowUp("research", ("navigation", "intelligence")) if level == 4 else None,
                token="spaceship" if level == 5 else None,
                income=ships(row.ships),
                words=row.words,
            )
            for level, row in enumerate(VOLUME)
        ),
        featured=True,
        short="Volume",
    ),
}

ACTIONS = {
    "power-move-all": Action("move all ships", power=3, picture=(("ships", "all"),)),
    "power-qic": Action(gain=Gain(qic=1), power=3),
    "power-range": Action("+3 range for a mine or gaiaformer", power=5, picture=(("range", "+3"),)),
    "booster-short-range": Action("+1 range for a mine or gaiaformer", picture=(("range", "+1"),)),
    "booster-move-all": Action("move all ships", picture=(("ships", "all"),)),
    "move-ships": Action("move ships", picture=(("ships", ""), ("range", ""))),
    "range-for-knowledge": Action("+2 range for 1 knowledge", picture=(("knowledge", "−1"), ("range", "+2"))),
    "five-points": Action(gain=Gain(vp=5), kind="action"),
    "double-turn": Action("1 QIC, 1 ore and two actions", Gain(ore=1, qic=1)),
}

ROUND_TILES = {
    "delivery-3": Tile("3 VP a delivery", points(Trade.DELIVERY, 3)),
    "delivery-4": Tile("4 VP a delivery", points(Trade.DELIVERY, 4)),
}

BOOSTERS = {
    DELIVERY_BOOSTER: Tile("Deliveries", points(Trade.DELIVERY, 3), action="booster-short-range"),
    "extra-ship": Tile("Extra ship", income=ships(1), action="booster-move-all"),
    "highest-level": Tile("Highest level", points(When.PASS, 1, Trade.HIGHEST_LEVEL), Gain(knowledge=2)),
}

STANDARD_TILES = {
    STARTING_TILE: Tile("Move ships", action="move-ships", other="everyone starts with it", held_from_start=True),
    DELIVERY_TILE: Tile("2 VP a delivery", points(Trade.DELIVERY, 2)),
    "range-for-knowledge": Tile("Range for knowledge", action="range-for-knowledge"),
    "knowledge-per-visited": Tile("Knowledge per visit", Effect(When.TAKEN, Gain(knowledge=1), Trade.VISITED)),
}

ADVANCED_TILES = {
    "now-research-levels": Tile("Research levels now", points(When.TAKEN, 1, Trade.LEVELS)),
    "now-trade-tokens": Tile("Trade tokens now", points(When.TAKEN, 1, Trade.TRADE_TOKENS)),
    "four-first-steps": Tile(
        "Four first steps",
        brings=(FollowUp("research", first_steps=True),) * 4,
        other="up to four steps from level 0 to level 1, at once",
        picture=(("research", "4 × 0→1"),),
    ),
    "two-ships": Tile("Two ships", Effect(When.TAKEN, ships(2)), other="move them with +4 range"),
    "action-five-points": Tile("5 VP action", action="five-points"),
    "action-double-turn": Tile("Double turn", action="double-turn"),
}

TOKENS = {"spaceship": Token(NOTHING, comes_with="Trading Volume 5")}

FIGURES = {
    "trade-tokens": Figure("Trade tokens placed", TRADE_TOKENS + WILD_TOKENS, icon="trade", short="Trade tokens"),
    "ships": Figure("Ships on the map", VOLUME[-1].fleet, icon="ships"),
}

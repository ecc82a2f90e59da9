"""Round tiles, boosters, tech tiles, federation tokens and final tiles."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

from companion.core.words import sentence_case
from companion.games.gaia.components.actions import ACTIONS
from companion.games.gaia.components.effects import NOTHING, Effect, FollowUp, Gain, Per, When, points

ROUNDS = 6
OPENING_POINTS = 10
EXTRA_BOOSTERS = 3
FINAL_TILE_POINTS = (18, 12, 6, 0)


@dataclass(frozen=True)
class Tile:
    """`name` is what players call it; `text` is made from what it does."""

    name: str
    effect: Effect | None = None
    income: Gain = NOTHING
    action: str | None = None
    brings: tuple[FollowUp, ...] = ()
    other: str = ""
    copies: int = 1
    expansion: bool = False

    @cached_property
    def text(self) -> str:
        parts = (
            any(self.income) and f"income: {self.income}",
            self.effect and str(self.effect),
            self.action and f"action: {ACTIONS[self.action].name}",
            self.other,
        )
        return sentence_case("; ".join(part for part in parts if part))


ROUND_TILES = {
    "terraform-2": Tile("2 VP a terraforming step", points(When.TERRAFORM, 2)),
    "research-2": Tile("2 VP a research step", points(When.RESEARCH, 2)),
    "mine-2": Tile("2 VP a mine", points(When.MINE, 2)),
    "gaia-mine-3": Tile("3 VP a Gaia mine", points(When.GAIA_MINE, 3)),
    "gaia-mine-4": Tile("4 VP a Gaia mine", points(When.GAIA_MINE, 4)),
    "trading-station-3": Tile("3 VP a trading station", points(When.TRADING_STATION, 3)),
    "trading-station-4": Tile("4 VP a trading station", points(When.TRADING_STATION, 4)),
    "big-building-5": Tile("5 VP per institute or academy", points(When.BIG_BUILDING, 5), copies=2),
    "federation-5": Tile("5 VP a federation", points(When.FEDERATION, 5)),
    "delivery-3": Tile("3 VP a delivery", points(When.DELIVERY, 3), expansion=True),
    "delivery-4": Tile("4 VP a delivery", points(When.DELIVERY, 4), expansion=True),
}

BOOSTERS = {
    "ore-knowledge": Tile("Ore and knowledge", income=Gain(ore=1, knowledge=1)),
    "ore-tokens": Tile("Ore and tokens", income=Gain(ore=1, tokens=2)),
    "qic-credits": Tile("QIC and credits", income=Gain(credits=2, qic=1)),
    "terraform": Tile("Free step", income=Gain(credits=2), action="booster-step"),
    "range": Tile("Range", income=Gain(charge=2), action="booster-range"),
    "mines": Tile("Mines", points(When.PASS, 1, Per.MINES), Gain(ore=1)),
    "trading-stations": Tile("Trading stations", points(When.PASS, 2, Per.TRADING_STATIONS), Gain(ore=1)),
    "labs": Tile("Labs", points(When.PASS, 3, Per.LABS), Gain(knowledge=1)),
    "big-buildings": Tile("Big buildings", points(When.PASS, 4, Per.BIG_BUILDINGS), Gain(charge=4)),
    "gaia-planets": Tile("Gaia planets", points(When.PASS, 1, Per.GAIA_PLANETS), Gain(credits=4)),
    "deliveries": Tile("Deliveries", points(When.DELIVERY, 3), action="booster-short-range", expansion=True),
    "extra-ship": Tile("Extra ship", income=Gain(ships=1), action="booster-move-all", expansion=True),
    "highest-level": Tile("Highest level", points(When.PASS, 1, Per.HIGHEST_LEVEL), Gain(knowledge=2), expansion=True),
}

POWER_4_TILE = "big-buildings-4"
STARTING_TILE = "move-ships"

STANDARD_TILES = {
    "ore-qic": Tile("Ore and QIC", Effect(When.TAKEN, Gain(ore=1, qic=1))),
    "knowledge-per-type": Tile("Knowledge per type", Effect(When.TAKEN, Gain(knowledge=1), Per.PLANET_TYPES)),
    "seven-points": Tile("7 VP", points(When.TAKEN, 7)),
    POWER_4_TILE: Tile("Power value 4", other="the institute and academies have power value 4"),
    "gaia-mine-3": Tile("3 VP a Gaia mine", points(When.GAIA_MINE, 3)),
    "income-ore-charge": Tile("Ore income", income=Gain(ore=1, charge=1)),
    "income-knowledge-credit": Tile("Knowledge income", income=Gain(credits=1, knowledge=1)),
    "income-credits": Tile("Credit income", income=Gain(credits=4)),
    "charge-4": Tile("Charge 4", action="charge-4"),
    STARTING_TILE: Tile("Move ships", action="move-ships", other="everyone starts with it", expansion=True),
    "delivery-2": Tile("2 VP a delivery", points(When.DELIVERY, 2), expansion=True),
    "range-for-knowledge": Tile("Range for knowledge", action="range-for-knowledge", expansion=True),
    "knowledge-per-visited": Tile(
        "Knowledge per visit", Effect(When.TAKEN, Gain(knowledge=1), Per.VISITED), expansion=True
    ),
}

ADVANCED_TILES = {
    "now-mines": Tile("Mines now", points(When.TAKEN, 2, Per.MINES)),
    "now-sectors": Tile("Sectors now", points(When.TAKEN, 2, Per.SECTORS)),
    "now-gaia-planets": Tile("Gaia planets now", points(When.TAKEN, 2, Per.GAIA_PLANETS)),
    "now-trading-stations": Tile("Trading stations now", points(When.TAKEN, 4, Per.TRADING_STATIONS)),
    "now-federations": Tile("Federations now", points(When.TAKEN, 5, Per.FEDERATIONS)),
    "now-ore-per-sector": Tile("Ore per sector", Effect(When.TAKEN, Gain(ore=1), Per.SECTORS)),
    "pass-federations": Tile("Federations on passing", points(When.PASS, 3, Per.FEDERATIONS)),
    "pass-labs": Tile("Labs on passing", points(When.PASS, 3, Per.LABS)),
    "pass-planet-types": Tile("Planet types on passing", points(When.PASS, 1, Per.PLANET_TYPES)),
    "research-2": Tile("2 VP a research step", points(When.RESEARCH, 2)),
    "mine-3": Tile("3 VP a mine", points(When.MINE, 3)),
    "trading-station-3": Tile("3 VP a trading station", points(When.TRADING_STATION, 3)),
    "action-qic-credits": Tile("QIC and credits action", action="qic-credits"),
    "action-ore": Tile("Ore action", action="ore"),
    "action-knowledge": Tile("Knowledge action", action="knowledge"),
    "now-research-levels": Tile("Research levels now", points(When.TAKEN, 1, Per.LEVELS), expansion=True),
    "now-trade-tokens": Tile("Trade tokens now", points(When.TAKEN, 1, Per.TRADE_TOKENS), expansion=True),
    "four-first-steps": Tile(
        "Four first steps",
        brings=(FollowUp("research", first_steps=True),) * 4,
        other="up to four steps from level 0 to level 1, at once",
        expansion=True,
    ),
    "two-ships": Tile("Two ships", Effect(When.TAKEN, Gain(ships=2)), other="move them with +4 range", expansion=True),
    "action-five-points": Tile("5 VP action", action="five-points", expansion=True),
    "action-double-turn": Tile("Double turn", action="double-turn", expansion=True),
}
TECH_TILES = STANDARD_TILES | ADVANCED_TILES


@dataclass(frozen=True, slots=True)
class Token:
    gain: Gain
    green: bool = True
    # Set for the tokens that come with something else, and are never picked.
    comes_with: str = ""
    expansion: bool = False

    @property
    def name(self) -> str:
        if not self.gain.vp:
            return f"token from {self.comes_with}"
        return ", ".join(filter(None, [f"{self.gain.vp} VP", str(self.gain._replace(vp=0))]))


TOKEN_COPIES = 3
FEDERATION_TOKENS = {
    "12": Token(Gain(vp=12), green=False),
    "8-qic": Token(Gain(vp=8, qic=1)),
    "8-tokens": Token(Gain(vp=8, tokens=2)),
    "7-ore": Token(Gain(vp=7, ore=2)),
    "7-credits": Token(Gain(vp=7, credits=6)),
    "6-knowledge": Token(Gain(vp=6, knowledge=2)),
    "gleens": Token(Gain(credits=2, ore=1, knowledge=1), comes_with="the Gleens' institute"),
    "spaceship": Token(NOTHING, comes_with="Trading Volume 5", expansion=True),
}
SUPPLY_TOKENS = {name: token for name, token in FEDERATION_TOKENS.items() if not token.comes_with}


@dataclass(frozen=True, slots=True)
class FinalTile:
    name: str
    neutral: int
    # The tally figures that its count is made of.
    figures: tuple[str, ...]
    expansion: bool = False


_BUILDINGS = ("mines", "trading-stations", "labs", "institutes", "academies")
_CULTURE = ("big-buildings-4", "titanium-structures", "space-stations", "satellites", "federation-tokens")

FINAL_TILES = {
    "structures": FinalTile("Structures", 11, _BUILDINGS),
    "federated-structures": FinalTile("Federated structures", 10, ("federated-structures",)),
    "planet-types": FinalTile("Planet types", 5, ("planet-types",)),
    "gaia-planets": FinalTile("Gaia planets", 4, ("gaia-planets",)),
    "sectors": FinalTile("Sectors", 6, ("sectors",)),
    "satellites": FinalTile("Satellites", 8, ("satellites", "space-stations")),
    "trade-tokens": FinalTile("Trade tokens", 8, ("trade-tokens",), expansion=True),
    "culture": FinalTile("Culture Level", 20, (*_BUILDINGS, *_CULTURE, "advanced-tiles"), expansion=True),
}


class Component(Protocol):
    @property
    def expansion(self) -> bool: ...

    @property
    def name(self) -> str: ...


C = TypeVar("C", bound=Component)


def in_box(table: Mapping[str, C], spaceships: bool) -> dict[str, C]:
    """The rows of a table that a game with or without the expansion has."""
    return {name: row for name, row in table.items() if spaceships or not row.expansion}


def marked(row: Component) -> str:
    return f"{sentence_case(row.name)} ✦" if row.expansion else sentence_case(row.name)

"""Round tiles, boosters, tech tiles, federation tokens and final tiles."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from companion.core.kit import Message, Text, capital, joined
from companion.games.gaia.base.components.actions import Action
from companion.games.gaia.base.components.effects import NOTHING, Effect, FollowUp, Gain, Per, Picture, When, points

ROUNDS = 6
OPENING_POINTS = 10
EXTRA_BOOSTERS = 3
FINAL_TILE_POINTS = (18, 12, 6, 0)


@dataclass(frozen=True, slots=True)
class Tile:
    """`name` is what players call it; `text` is made from what it does."""

    name: Text
    effect: Effect | None = None
    income: Gain = NOTHING
    action: str | None = None
    brings: tuple[FollowUp, ...] = ()
    other: Text = ""
    copies: int = 1
    held_from_start: bool = False
    picture: Picture = ()
    range: int = 0
    # For a standard tile that is not dealt to the research board. Its module offers it.
    apart: bool = False

    def text(self, actions: Mapping[str, Action]) -> Text:
        parts = (
            Message("income: {gain}", gain=self.income.words) if any(self.income) else None,
            self.effect.words if self.effect else None,
            Message("action: {action}", action=actions[self.action].name) if self.action else None,
            self.other,
        )
        return capital(joined("semicolons", *parts))


ROUND_TILES = {
    "terraform-2": Tile(Message("2 VP a terraforming step"), points(When.TERRAFORM, 2)),
    "research-2": Tile(Message("2 VP a research step"), points(When.RESEARCH, 2)),
    "mine-2": Tile(Message("2 VP a mine"), points(When.MINE, 2)),
    "gaia-mine-3": Tile(Message("3 VP a Gaia mine"), points(When.GAIA_MINE, 3)),
    "gaia-mine-4": Tile(Message("4 VP a Gaia mine"), points(When.GAIA_MINE, 4)),
    "trading-station-3": Tile(Message("3 VP a trading station"), points(When.TRADING_STATION, 3)),
    "trading-station-4": Tile(Message("4 VP a trading station"), points(When.TRADING_STATION, 4)),
    "big-building-5": Tile(Message("5 VP per institute or academy"), points(When.BIG_BUILDING, 5), copies=2),
    "federation-5": Tile(Message("5 VP a federation"), points(When.FEDERATION, 5)),
}

BOOSTERS = {
    "ore-knowledge": Tile(Message("Ore and knowledge"), income=Gain(ore=1, knowledge=1)),
    "ore-tokens": Tile(Message("Ore and tokens"), income=Gain(ore=1, tokens=2)),
    "qic-credits": Tile(Message("QIC and credits"), income=Gain(credits=2, qic=1)),
    "terraform": Tile(Message("Free step"), income=Gain(credits=2), action="booster-step"),
    "range": Tile(Message("Range"), income=Gain(charge=2), action="booster-range"),
    "mines": Tile(Message("Mines"), points(When.PASS, 1, Per.MINES), Gain(ore=1)),
    "trading-stations": Tile(Message("Trading stations"), points(When.PASS, 2, Per.TRADING_STATIONS), Gain(ore=1)),
    "labs": Tile(Message("Labs"), points(When.PASS, 3, Per.LABS), Gain(knowledge=1)),
    "big-buildings": Tile(Message("Big buildings"), points(When.PASS, 4, Per.BIG_BUILDINGS), Gain(charge=4)),
    "gaia-planets": Tile(Message("Gaia planets"), points(When.PASS, 1, Per.GAIA_PLANETS), Gain(credits=4)),
}

POWER_4_TILE = "big-buildings-4"

STANDARD_TILES = {
    "ore-qic": Tile(Message("Ore and QIC"), Effect(When.TAKEN, Gain(ore=1, qic=1))),
    "knowledge-per-type": Tile(Message("Knowledge per type"), Effect(When.TAKEN, Gain(knowledge=1), Per.PLANET_TYPES)),
    "seven-points": Tile(Message("7 VP"), points(When.TAKEN, 7)),
    POWER_4_TILE: Tile(
        Message("Power value 4"),
        other=Message("the institute and academies have power value 4"),
        picture=(("institute", ""), ("charge", "4")),
    ),
    "gaia-mine-3": Tile(Message("3 VP a Gaia mine"), points(When.GAIA_MINE, 3)),
    "income-ore-charge": Tile(Message("Ore income"), income=Gain(ore=1, charge=1)),
    "income-knowledge-credit": Tile(Message("Knowledge income"), income=Gain(credits=1, knowledge=1)),
    "income-credits": Tile(Message("Credit income"), income=Gain(credits=4)),
    "charge-4": Tile(Message("Charge 4"), action="charge-4"),
}

ADVANCED_TILES = {
    "now-mines": Tile(Message("Mines now"), points(When.TAKEN, 2, Per.MINES)),
    "now-sectors": Tile(Message("Sectors now"), points(When.TAKEN, 2, Per.SECTORS)),
    "now-gaia-planets": Tile(Message("Gaia planets now"), points(When.TAKEN, 2, Per.GAIA_PLANETS)),
    "now-trading-stations": Tile(Message("Trading stations now"), points(When.TAKEN, 4, Per.TRADING_STATIONS)),
    "now-federations": Tile(Message("Federations now"), points(When.TAKEN, 5, Per.FEDERATIONS)),
    "now-ore-per-sector": Tile(Message("Ore per sector"), Effect(When.TAKEN, Gain(ore=1), Per.SECTORS)),
    "pass-federations": Tile(Message("Federations on passing"), points(When.PASS, 3, Per.FEDERATIONS)),
    "pass-labs": Tile(Message("Labs on passing"), points(When.PASS, 3, Per.LABS)),
    "pass-planet-types": Tile(Message("Planet types on passing"), points(When.PASS, 1, Per.PLANET_TYPES)),
    "research-2": Tile(Message("2 VP a research step"), points(When.RESEARCH, 2)),
    "mine-3": Tile(Message("3 VP a mine"), points(When.MINE, 3)),
    "trading-station-3": Tile(Message("3 VP a trading station"), points(When.TRADING_STATION, 3)),
    "action-qic-credits": Tile(Message("QIC and credits action"), action="qic-credits"),
    "action-ore": Tile(Message("Ore action"), action="ore"),
    "action-knowledge": Tile(Message("Knowledge action"), action="knowledge"),
}


@dataclass(frozen=True, slots=True)
class Token:
    gain: Gain
    green: bool = True
    # Set for the tokens that come with something else, and are never picked.
    comes_with: Text = ""
    # For one that is not in the supply: it exists once, and its module says who may take it.
    apart: bool = False
    brings: FollowUp | None = None
    words: Text = ""
    picture: Picture = ()

    @property
    def name(self) -> Text:
        if self.words:
            return self.words
        if not self.gain.vp:
            return Message("token from {source}", source=self.comes_with)
        return joined("commas", Gain(vp=self.gain.vp).words, self.gain._replace(vp=0).words)


TOKEN_COPIES = 3
FEDERATION_TOKENS = {
    "12": Token(Gain(vp=12), green=False),
    "8-qic": Token(Gain(vp=8, qic=1)),
    "8-tokens": Token(Gain(vp=8, tokens=2)),
    "7-ore": Token(Gain(vp=7, ore=2)),
    "7-credits": Token(Gain(vp=7, credits=6)),
    "6-knowledge": Token(Gain(vp=6, knowledge=2)),
    "gleens": Token(Gain(credits=2, ore=1, knowledge=1), comes_with=Message("the Gleens' institute")),
}


@dataclass(frozen=True, slots=True)
class FinalTile:
    name: Text
    icon: str
    neutral: int
    # The tally figures that its count is made of.
    figures: tuple[str, ...]
    # For a count that is more than their sum.
    count: Callable[[Any], int] | None = None
    # Whether the log has it even at a table that does not log every move.
    always_known: bool = False
    # The tracks whose exact level its count needs, even below level 3.
    tracks: tuple[str, ...] = ()


BUILDINGS = ("mines", "trading-stations", "labs", "institutes", "academies")

FINAL_TILES = {
    "structures": FinalTile(Message("Structures"), "institute", 11, ("structures",)),
    "federated-structures": FinalTile(Message("Federated structures"), "federation", 10, ("federated-structures",)),
    "planet-types": FinalTile(Message("Planet types"), "types", 5, ("planet-types",)),
    "gaia-planets": FinalTile(Message("Gaia planets"), "gaia-mine", 4, ("gaia-planets",)),
    "sectors": FinalTile(Message("Sectors"), "sector", 6, ("sectors",)),
    "satellites": FinalTile(Message("Satellites"), "satellite", 8, ("satellites", "space-stations")),
}

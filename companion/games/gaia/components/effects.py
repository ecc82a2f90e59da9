"""The vocabulary of tiles: what is gained, when, and per what."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from companion.core.words import listing, plural


class Gain(NamedTuple):
    credits: int = 0
    ore: int = 0
    knowledge: int = 0
    qic: int = 0
    charge: int = 0
    tokens: int = 0
    ships: int = 0
    vp: int = 0

    def times(self, count: int) -> "Gain":
        return Gain(*(amount * count for amount in self))

    def parts(self) -> list[tuple[str, str]]:
        """Each resource that is gained, by its id and in words."""
        nouns = {"credits": "credit", "tokens": "power token", "ships": "ship"}
        masses = {"qic": "QIC", "vp": "VP", "charge": "power charge"}
        return [
            (name, plural(amount, nouns[name]) if name in nouns else f"{amount} {masses.get(name, name)}")
            for name, amount in zip(self._fields, self, strict=True)
            if amount
        ]

    def __str__(self) -> str:
        return listing(words for _, words in self.parts())


NOTHING = Gain()


def total(*gains: Gain) -> Gain:
    return Gain(*map(sum, zip(*gains, strict=True)))


class When(Enum):
    TAKEN = "at once"
    PASS = "on passing"
    TERRAFORM = "per terraforming step"
    RESEARCH = "per research step"
    MINE = "per mine built"
    GAIA_MINE = "per mine built on a Gaia planet"
    TRADING_STATION = "per upgrade to a trading station"
    BIG_BUILDING = "per upgrade to an institute or academy"
    FEDERATION = "per federation token gained"
    DELIVERY = "per delivery"


class Per(Enum):
    MINES = "mine"
    TRADING_STATIONS = "trading station"
    LABS = "lab"
    BIG_BUILDINGS = "institute and academy"
    GAIA_PLANETS = "Gaia planet"
    PLANET_TYPES = "planet type"
    SECTORS = "sector"
    FEDERATIONS = "federation token"
    HIGHEST_LEVEL = "level of your highest track"
    LEVELS = "research level"
    TRADE_TOKENS = "trade token placed"
    VISITED = "planet of yours that holds a trade token (8 at most)"


@dataclass(frozen=True, slots=True)
class Effect:
    when: When
    gain: Gain
    per: Per | None = None

    def __str__(self) -> str:
        return f"{self.gain}{f' per {self.per.value}' if self.per else ''} {self.when.value}"


def points(when: When, vp: int, per: Per | None = None) -> Effect:
    return Effect(when, Gain(vp=vp), per)


class FollowUp(NamedTuple):
    """Something that a player may now take by choice, as an entry of its own."""

    kind: str
    tracks: tuple[str, ...] = ()
    # For the tile that gives steps only from level 0.
    first_steps: bool = False


TECH_TILE = FollowUp("tech")
ANY_STEP = FollowUp("research")
LOST_PLANET = FollowUp("mine")
TRACK_TOKEN = FollowUp("federation")

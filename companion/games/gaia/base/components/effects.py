"""The vocabulary of tiles: what is gained, when, and per what."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from companion.core.words import listing, plural


class Resource(NamedTuple):
    id: str
    one: str
    many: str


_RESOURCES = (
    Resource("credits", "credit", "credits"),
    Resource("ore", "ore", "ore"),
    Resource("knowledge", "knowledge", "knowledge"),
    Resource("qic", "QIC", "QIC"),
    Resource("charge", "power charge", "power charge"),
    Resource("tokens", "power token", "power tokens"),
    Resource("vp", "VP", "VP"),
)


class Gain(NamedTuple):
    credits: int = 0
    ore: int = 0
    knowledge: int = 0
    qic: int = 0
    charge: int = 0
    tokens: int = 0
    vp: int = 0
    # What modules add.
    others: tuple[tuple[Resource, int], ...] = ()

    def times(self, count: int) -> "Gain":
        return total(*[self] * count)

    def of(self, resource: Resource) -> int:
        return dict(self.others).get(resource, 0)

    def amounts(self) -> list[tuple[Resource, int]]:
        return [pair for pair in (*zip(_RESOURCES, self[:-1], strict=True), *self.others) if pair[1]]

    def parts(self) -> list[tuple[str, str]]:
        """Each resource that is gained, by its id and in words."""
        return [(resource.id, plural(amount, resource.one, resource.many)) for resource, amount in self.amounts()]

    def __str__(self) -> str:
        return _in_words(self)


# The same few gains are named on every receipt.
@lru_cache(maxsize=1024)
def _in_words(gain: Gain) -> str:
    return listing(words for _, words in gain.parts())


NOTHING = Gain()


def total(*gains: Gain) -> Gain:
    if len(some := [gain for gain in gains if gain != NOTHING]) == 1:
        return some[0]
    *amounts, listed = zip(NOTHING, *some, strict=True)
    others: dict[Resource, int] = {}
    for resource, amount in chain.from_iterable(listed):
        others[resource] = others.get(resource, 0) + amount
    return Gain._make((*map(sum, amounts), tuple(others.items())))


class When(Enum):
    TAKEN = "at once"
    PASS = "on passing"
    TERRAFORM = "per terraforming step"
    RESEARCH = "per research step"
    MINE = "per mine built"
    GAIA_MINE = "per mine built on a Gaia planet"
    TRADING_STATION = "per upgrade to a trading station"
    LAB = "per lab built"
    BIG_BUILDING = "per upgrade to an institute or academy"
    FEDERATION = "per federation token gained"


class Per(Enum):
    MINES = "mine"
    TRADING_STATIONS = "trading station"
    LABS = "lab"
    BIG_BUILDINGS = "institute and academy"
    GAIA_PLANETS = "Gaia planet"
    PLANET_TYPES = "planet type"
    SECTORS = "sector"
    FEDERATIONS = "federation token"


@dataclass(frozen=True, slots=True)
class Effect:
    # A `When` and a `Per`, or a module's own.
    when: Enum
    gain: Gain
    per: Enum | None = None

    def __str__(self) -> str:
        return f"{self.gain}{f' per {self.per.value}' if self.per else ''} {self.when.value}"


def points(when: Enum, vp: int, per: Enum | None = None) -> Effect:
    return Effect(when, Gain(vp=vp), per)


ANY_DISTANCE = 999


class Grant(NamedTuple):
    """A move that a tile, a token or an action brings, on better terms than usual."""

    words: str
    # The kinds of entry that can use it, and for an upgrade what to.
    kinds: tuple[str, ...] = ("mine",)
    to: str = ""
    # Without its usual price. Steps and range still cost.
    free: bool = False
    steps: int = 0
    range: int = 0


class FollowUp(NamedTuple):
    """Something that a player may now take by choice, as an entry of its own."""

    kind: str
    tracks: tuple[str, ...] = ()
    # For the tile that gives steps only from level 0.
    first_steps: bool = False
    grant: Grant | None = None

    def grants(self, kind: str, to: str = "") -> bool:
        return self.grant is not None and kind in self.grant.kinds and to == self.grant.to


TECH_TILE = FollowUp("tech")
ANY_STEP = FollowUp("research")
LOST_PLANET = FollowUp("mine")
TRACK_TOKEN = FollowUp("federation")


def granted(grant: Grant) -> FollowUp:
    return FollowUp("granted", grant=grant)


# An icon and a figure or sign beside it, for what a picture cannot be made of by itself.
Picture = tuple[tuple[str, str], ...]
ICONS: dict[Enum, str] = {
    When.TERRAFORM: "step",
    When.RESEARCH: "research",
    When.MINE: "mine",
    When.GAIA_MINE: "gaia-mine",
    When.TRADING_STATION: "trading-station",
    When.LAB: "lab",
    When.BIG_BUILDING: "institute",
    When.FEDERATION: "federation",
    Per.MINES: "mine",
    Per.TRADING_STATIONS: "trading-station",
    Per.LABS: "lab",
    Per.BIG_BUILDINGS: "institute",
    Per.GAIA_PLANETS: "planet-gaia",
    Per.PLANET_TYPES: "types",
    Per.SECTORS: "sector",
    Per.FEDERATIONS: "federation",
}

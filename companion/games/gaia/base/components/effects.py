"""The vocabulary of tiles: what is gained, when, and per what."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from companion.core.kit import Counted, Message, Term, Text
from companion.games.gaia.base.components.phrases import all_of


class Resource(NamedTuple):
    id: str
    # An amount of it in words. A module's is no lambda, since a state that holds one is copied by pickling.
    counted: Callable[[int], Text]


_RESOURCES = (
    Resource("credits", lambda count: Counted("{count} credit", "{count} credits", count=count)),
    Resource("ore", lambda count: Counted("{count} ore", "{count} ore", count=count)),
    Resource("knowledge", lambda count: Counted("{count} knowledge", "{count} knowledge", count=count)),
    Resource("qic", lambda count: Counted("{count} QIC", "{count} QIC", count=count)),
    Resource("charge", lambda count: Counted("{count} power charge", "{count} power charge", count=count)),
    Resource("tokens", lambda count: Counted("{count} power token", "{count} power tokens", count=count)),
    Resource("vp", lambda count: Counted("{count} VP", "{count} VP", count=count)),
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

    @property
    def goods(self) -> dict[str, int]:
        """What goes into a stock."""
        return {"credits": self.credits, "ore": self.ore, "knowledge": self.knowledge, "qic": self.qic}

    def of(self, resource: Resource) -> int:
        return dict(self.others).get(resource, 0)

    def amounts(self) -> list[tuple[Resource, int]]:
        return [pair for pair in (*zip(_RESOURCES, self[:-1], strict=True), *self.others) if pair[1]]

    def parts(self) -> list[Term]:
        """Each amount, under its resource's id."""
        return [Term(resource.id, resource.counted(amount)) for resource, amount in self.amounts()]

    @property
    def words(self) -> Text:
        """Empty for nothing."""
        return _in_words(self)


# The same few gains are named on every receipt.
@lru_cache(maxsize=1024)
def _in_words(gain: Gain) -> Text:
    return all_of(*gain.parts())


NOTHING = Gain()


def total(*gains: Gain) -> Gain:
    if len(some := [gain for gain in gains if gain != NOTHING]) == 1:
        return some[0]
    *amounts, listed = zip(NOTHING, *some, strict=True)
    others: dict[Resource, int] = {}
    for resource, amount in chain.from_iterable(listed):
        others[resource] = others.get(resource, 0) + amount
    return Gain._make((*map(sum, amounts), tuple(others.items())))


class Worded(Enum):
    """Rules tell its members apart by identity. Each carries the words that players read for it, and maybe an icon."""

    words: Text
    icon: str
    # For a thing that tiles pay per: the figures that it rests on. None if every table knows it, whatever it logs.
    figures: tuple[str, ...] | None

    def __new__(cls, words: Text, icon: str = "", figures: tuple[str, ...] | None = None) -> "Worded":
        member = object.__new__(cls)
        member._value_, member.words, member.icon, member.figures = len(cls.__members__), words, icon, figures
        return member


class When(Worded):
    # `Effect.words` has phrases of its own for these two.
    TAKEN = ""
    PASS = ""
    TERRAFORM = Message("terraforming step"), "step"
    RESEARCH = Message("research step"), "research"
    MINE = Message("mine built"), "mine"
    GAIA_MINE = Message("mine built on a Gaia planet"), "gaia-mine"
    TRADING_STATION = Message("upgrade to a trading station"), "trading-station"
    LAB = Message("lab built"), "lab"
    BIG_BUILDING = Message("upgrade to an institute or academy"), "institute"
    FEDERATION = Message("federation token gained"), "federation"


class Per(Worded):
    MINES = Message("mine"), "mine", ("mines",)
    TRADING_STATIONS = Message("trading station"), "trading-station", ("trading-stations",)
    LABS = Message("lab"), "lab", ("labs",)
    BIG_BUILDINGS = Message("institute and academy"), "institute", ("institutes", "academies")
    GAIA_PLANETS = Message("Gaia planet"), "planet-gaia", ("gaia-planets",)
    PLANET_TYPES = Message("planet type"), "types", ("planet-types",)
    SECTORS = Message("sector"), "sector", ("sectors",)
    FEDERATIONS = Message("federation token"), "federation", ("federation-tokens",)


@dataclass(frozen=True, slots=True)
class Effect:
    # A `When` and a `Per`, or a module's own.
    when: Worded
    gain: Gain
    per: Worded | None = None

    @property
    def words(self) -> Text:
        gain = self.gain.words
        if self.per:
            gain = Message("{gain} per {thing}", gain=gain, thing=self.per.words)
        if self.when is When.TAKEN:
            return Message("{gain} at once", gain=gain)
        if self.when is When.PASS:
            return Message("{gain} on passing", gain=gain)
        return Message("{gain} per {thing}", gain=gain, thing=self.when.words)


def points(when: Worded, vp: int, per: Worded | None = None) -> Effect:
    return Effect(when, Gain(vp=vp), per)


ANY_DISTANCE = 999


class Grant(NamedTuple):
    """A move that a tile, a token or an action brings, on better terms than usual."""

    words: Text
    # The kinds of entry that can use it, and for an upgrade what to.
    kinds: tuple[str, ...] = ("mine",)
    to: str = ""
    # Whether the structure itself costs nothing. Terraforming and range still cost, beyond these free steps and hexes.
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

    @property
    def can_be_late(self) -> bool:
        """Whether it can still be logged after the player has moved on."""
        return self.kind in ("tech", "research", "mine", "federation")

    def grants(self, kind: str, to: str = "") -> bool:
        return self.grant is not None and kind in self.grant.kinds and to == self.grant.to


TECH_TILE = FollowUp("tech")
ANY_STEP = FollowUp("research")
LOST_PLANET = FollowUp("mine")
TRACK_TOKEN = FollowUp("federation")


def granted(grant: Grant) -> FollowUp:
    return FollowUp("granted", grant=grant)


def mine_with(steps: int, free: bool = False) -> FollowUp:
    if free:
        words = Counted("a free mine with {count} free step", "a free mine with {count} free steps", count=steps)
    else:
        words = Counted("a mine with {count} free step", "a mine with {count} free steps", count=steps)
    return granted(Grant(words, free=free, steps=steps))


def more_range(hexes: int, *other_kinds: str) -> FollowUp:
    return granted(Grant(Message("+{range} range", range=hexes), ("mine", "gaiaformer", *other_kinds), range=hexes))


# Pairs of an icon and its caption, for a tile whose picture cannot be worked out from its effect.
Picture = tuple[tuple[str, Text], ...]

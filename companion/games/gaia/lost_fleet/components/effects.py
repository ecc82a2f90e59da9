"""What the expansion adds to the vocabulary of tiles."""

from enum import Enum

from companion.core.messages import Term
from companion.core.words import plural
from companion.games.gaia.base.components.effects import Effect, FollowUp, Gain, Grant, Resource, granted, points

READY_TOKENS = Resource("ready-tokens", "new token in bowl III", "new tokens in bowl III")

EXPLORING = Term("exploring", "Exploring")
ARTIFACTS = Term("artifacts", "Artifacts")
PROTOPLANETS = Term("protoplanets", "Protoplanet")


class Fleet(Enum):
    """When the expansion's tiles pay, and per what."""

    NEW_SECTOR = "per mine in a sector, or deep space, where you had nothing"
    NEW_TYPE = "per mine on a planet type that you did not have"
    PROTOPLANET = "per mine built on a protoplanet"
    QIC_ACTION = "per QIC action of a ship"
    ASTEROIDS = "asteroid"
    DEEP_SPACE = "deep space sector"
    GAIAFORMERS = "gaiaformer"
    STANDARD_TILES = "standard tile"
    SCIENCE_LEVELS = "level in Science"
    GAIA_LEVELS = "level in Gaia Project"
    HIGH_TRACKS = "track at level 3 or more"


ICONS: dict[Enum, str] = {
    Fleet.NEW_SECTOR: "new-sector",
    Fleet.NEW_TYPE: "new-type",
    Fleet.QIC_ACTION: "qic",
    Fleet.ASTEROIDS: "planet-asteroid",
    Fleet.DEEP_SPACE: "deep-space",
    Fleet.GAIAFORMERS: "gaiaformer",
    Fleet.SCIENCE_LEVELS: "knowledge",
    Fleet.GAIA_LEVELS: "planet-gaia",
    Fleet.HIGH_TRACKS: "research",
}
EFFECTS: dict[Term, Effect] = {PROTOPLANETS: points(Fleet.PROTOPLANET, 6)}

INSTANT_PROJECT = granted(Grant("an instant Gaia project", ("gaiaformer",), free=True))


def ready_tokens(count: int) -> Gain:
    return Gain(others=((READY_TOKENS, count),))


def mine_with(steps: int, free: bool = False) -> FollowUp:
    words = f"a {'free ' if free else ''}mine with {plural(steps, 'free step')}"
    return granted(Grant(words, free=free, steps=steps))


def more_range(hexes: int) -> FollowUp:
    return granted(Grant(f"+{hexes} range", ("mine", "gaiaformer", "explore"), range=hexes))

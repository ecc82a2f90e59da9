"""What the expansion adds to the vocabulary of tiles."""

from enum import Enum

from companion.core.kit import Counted, Message, Term, Text
from companion.games.gaia.base.components.effects import Gain, Grant, Resource, Worded, granted, points


def _in_ready_tokens(count: int) -> Text:
    return Counted("{count} new token in bowl III", "{count} new tokens in bowl III", count=count)


READY_TOKENS = Resource("ready-tokens", _in_ready_tokens)

EXPLORING = Term("exploring", "Exploring")
ARTIFACTS = Term("artifacts", "Artifacts")
PROTOPLANETS = Term("protoplanets", "Protoplanet")


class Fleet(Worded):
    """When the expansion's tiles pay, and per what."""

    NEW_SECTOR = Message("mine in a sector, or deep space, where you had nothing")
    NEW_TYPE = Message("mine on a planet type that you did not have")
    PROTOPLANET = Message("mine built on a protoplanet")
    QIC_ACTION = Message("QIC action of a ship")
    ASTEROIDS = Message("asteroid")
    DEEP_SPACE = Message("deep space sector")
    GAIAFORMERS = Message("gaiaformer")
    STANDARD_TILES = Message("standard tile")
    SCIENCE_LEVELS = Message("level in Science")
    GAIA_LEVELS = Message("level in Gaia Project")
    HIGH_TRACKS = Message("track at level 3 or more")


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
EFFECTS = [(points(Fleet.PROTOPLANET, 6), PROTOPLANETS, Term("protoplanet", "protoplanet"))]

INSTANT_PROJECT = granted(Grant(Message("an instant Gaia project"), ("gaiaformer",), free=True))


def ready_tokens(count: int) -> Gain:
    return Gain(others=((READY_TOKENS, count),))

"""What the expansion adds to the vocabulary of tiles."""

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

    NEW_SECTOR = Message("mine in a sector, or deep space, where you had nothing"), "new-sector"
    NEW_TYPE = Message("mine on a planet type that you did not have"), "new-type"
    PROTOPLANET = Message("mine built on a protoplanet")
    QIC_ACTION = Message("QIC action of a ship"), "qic"
    ASTEROIDS = Message("asteroid"), "planet-asteroid", ("asteroids",)
    DEEP_SPACE = Message("deep space sector"), "deep-space", ("deep-space",)
    GAIAFORMERS = Message("gaiaformer"), "gaiaformer", ("used-gaiaformers",)
    STANDARD_TILES = Message("standard tile"), "", ()
    SCIENCE_LEVELS = Message("level in Science"), "knowledge"
    GAIA_LEVELS = Message("level in Gaia Project"), "planet-gaia"
    HIGH_TRACKS = Message("track at level 3 or more"), "research"


EFFECTS = [(points(Fleet.PROTOPLANET, 6), PROTOPLANETS, Term("protoplanet", "protoplanet"))]

INSTANT_PROJECT = granted(Grant(Message("an instant Gaia project"), ("gaiaformer",), free=True))


def ready_tokens(count: int) -> Gain:
    return Gain(others=((READY_TOKENS, count),))

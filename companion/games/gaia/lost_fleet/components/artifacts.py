"""The Twilight's artifacts."""

from dataclasses import dataclass

from companion.core.kit import Message, Text
from companion.games.gaia.base.components.effects import NOTHING, Effect, Gain, Per, When, points
from companion.games.gaia.base.components.tiles import Tile
from companion.games.gaia.lost_fleet.components.effects import Fleet, ready_tokens
from companion.games.gaia.lost_fleet.components.space import TYPE_NAMES

ARTIFACT_TOKENS = 6
RESCORE = "rescore"


@dataclass(frozen=True, slots=True)
class Artifact(Tile):
    # What it pays beside its effect, and the type of the mine that it stands for.
    bonus: Gain = NOTHING
    mine: str = ""
    # For one with a lasting effect: the tally figure that counts it.
    figure: str = ""


def _mine(name: Text, kind: str) -> Artifact:
    words = Message("a mine of the type {type} that stands nowhere", type=TYPE_NAMES[kind])
    return Artifact(
        name,
        points(When.TAKEN, 7),
        other=words,
        picture=(("mine", ""), (f"planet-{kind}", "")),
        mine=kind,
        figure="artifact-mines",
    )


def _goods(gain: Gain) -> Artifact:
    return Artifact(gain.words, Effect(When.TAKEN, gain))


ARTIFACTS = {
    "asteroid-mine": _mine(Message("Asteroid mine"), "asteroid"),
    "protoplanet-mine": _mine(Message("Protoplanet mine"), "protoplanet"),
    "science-levels": Artifact(Message("Science levels"), points(When.TAKEN, 3, Fleet.SCIENCE_LEVELS)),
    "gaia-levels": Artifact(Message("Gaia levels"), points(When.TAKEN, 3, Fleet.GAIA_LEVELS)),
    "high-tracks": Artifact(Message("Tracks at 3 or more"), points(When.TAKEN, 3, Fleet.HIGH_TRACKS)),
    "deep-space": Artifact(Message("Deep space"), points(When.TAKEN, 3, Fleet.DEEP_SPACE)),
    "planet-types": Artifact(
        Message("Planet types"),
        points(When.TAKEN, 1, Per.PLANET_TYPES),
        other=Message("3 VP more"),
        picture=(("vp", "+3"),),
        bonus=Gain(vp=3),
    ),
    RESCORE: Artifact(
        Message("A token again"), other=Message("a held federation token pays again"), picture=(("federation", "2 ×"),)
    ),
    "knowledge-qic": _goods(Gain(knowledge=3, qic=1)),
    "credits-ore": _goods(Gain(credits=5, ore=2)),
    "ore-credits": _goods(Gain(credits=3, ore=3)),
    "income-ore-knowledge": Artifact(
        Message("Ore and knowledge income"), income=Gain(ore=1, knowledge=1), figure="artifact-income"
    ),
    "income-tokens": Artifact(Message("Token income"), income=ready_tokens(2), figure="artifact-tokens"),
}

"""The research tracks, level by level."""

from dataclasses import dataclass
from enum import Enum

from companion.core.words import listing, plural
from companion.games.gaia.base.components.effects import (
    LOST_PLANET,
    NOTHING,
    TRACK_TOKEN,
    FollowUp,
    Gain,
    Per,
)

TOP_LEVEL = 5
CHARGING_LEVEL = 3
LEVEL_CHARGE = Gain(charge=3)
VP_PER_HIGH_LEVEL = 4
LAST_UNSCORED_LEVEL = 2
# By level: the ore for a terraforming step, and the tokens for a Gaia project.
STEP_ORE = (3, 3, 2, 1, 1, 1)
PROJECT_TOKENS = (6, 6, 6, 4, 3, 3)


@dataclass(frozen=True, slots=True)
class Level:
    once: Gain = NOTHING
    vp_per: Enum | None = None
    brings: FollowUp | None = None
    token: str | None = None
    income: Gain = NOTHING
    range: int = 0
    gaiaformers: int = 0
    # What a player has while on this level, where the fields above do not say it.
    words: str = ""

    @property
    def lasting(self) -> str:
        parts = (
            any(self.income) and f"{self.income} as income",
            self.range and f"range {self.range}",
            self.gaiaformers and plural(self.gaiaformers, "gaiaformer"),
        )
        return self.words or ", ".join(part for part in parts if part)

    @property
    def on_arrival(self) -> str:
        parts = [str(self.once)] if any(self.once) else []
        if self.vp_per:
            parts.append(f"1 VP per {self.vp_per.value}")
        if self.token:
            parts.append(f"the {self.token} federation token")
        if self.brings:
            named = {"tech": "a tech tile", "mine": "the Lost Planet", "federation": "the federation token there"}
            parts.append(named.get(self.brings.kind) or f"a step in {listing(self.brings.tracks, 'or')}")
        return listing(parts)


@dataclass(frozen=True, slots=True)
class Track:
    name: str
    levels: tuple[Level, ...]
    # Shown on the play screen, and ahead of the others.
    featured: bool = False
    # For the head of a narrow column.
    short: str = ""

    def text(self, level: int) -> str:
        row = self.levels[level]
        once = [row.on_arrival, str(LEVEL_CHARGE) if level == CHARGING_LEVEL else ""]
        at_once = ", ".join(filter(None, once))
        return "; ".join(filter(None, [row.lasting, at_once and f"{at_once} (once)"])) or "nothing"


TRACKS = {
    "terraforming": Track(
        "Terraforming",
        (Level(), Level(Gain(ore=2)), Level(), Level(), Level(Gain(ore=2)), Level(brings=TRACK_TOKEN)),
        short="Terra.",
    ),
    "navigation": Track(
        "Navigation",
        (
            Level(range=1),
            Level(Gain(qic=1), range=1),
            Level(range=2),
            Level(Gain(qic=1), range=2),
            Level(range=3),
            Level(range=4, brings=LOST_PLANET),
        ),
        short="Nav.",
    ),
    "intelligence": Track("Intelligence", tuple(Level(Gain(qic=qic)) for qic in (0, 1, 1, 2, 2, 4)), short="Intel."),
    "gaia": Track(
        "Gaia Project",
        (
            Level(),
            Level(gaiaformers=1),
            Level(Gain(tokens=3), gaiaformers=1),
            Level(gaiaformers=2),
            Level(gaiaformers=3),
            Level(Gain(vp=4), Per.GAIA_PLANETS, gaiaformers=3),
        ),
        short="Gaia",
    ),
    "economy": Track(
        "Economy",
        (
            Level(),
            Level(income=Gain(credits=2, charge=1)),
            Level(income=Gain(credits=2, ore=1, charge=2)),
            Level(income=Gain(credits=3, ore=1, charge=3)),
            Level(income=Gain(credits=4, ore=2, charge=4)),
            Level(Gain(credits=6, ore=3, charge=6)),
        ),
        short="Econ.",
    ),
    "science": Track(
        "Science", (*(Level(income=Gain(knowledge=n)) for n in range(5)), Level(Gain(knowledge=9))), short="Sci."
    ),
}

"""The research tracks, level by level."""

from dataclasses import dataclass

from companion.core.kit import Counted, Message, Text, joined
from companion.games.gaia.base.components.effects import (
    LOST_PLANET,
    NOTHING,
    TRACK_TOKEN,
    FollowUp,
    Gain,
    Per,
    Picture,
    Worded,
)
from companion.games.gaia.base.components.phrases import NO_THING, all_of

TOP_LEVEL = 5
STEP_KNOWLEDGE = 4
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
    vp_per: Worded | None = None
    brings: FollowUp | None = None
    token: str | None = None
    income: Gain = NOTHING
    range: int = 0
    gaiaformers: int = 0
    # What a player has while on this level, where the fields above do not say it.
    words: Text = ""
    # What `brings` or `token` is called.
    prize: Text = ""
    # For the research board: what it adds to the level below, where the fields above do not say it.
    picture: Picture = ()

    @property
    def lasting(self) -> Text:
        formers = Counted("{count} gaiaformer", "{count} gaiaformers", count=self.gaiaformers)
        return self.words or joined(
            "commas",
            Message("{gain} as income", gain=self.income.words) if any(self.income) else None,
            Message("range {range}", range=self.range) if self.range else None,
            formers if self.gaiaformers else None,
        )

    @property
    def on_arrival(self) -> Text:
        per = Message("1 VP per {thing}", thing=self.vp_per.words) if self.vp_per else None
        return all_of(self.once.words, per, self.prize)


@dataclass(frozen=True, slots=True)
class Track:
    name: Text
    levels: tuple[Level, ...]
    # Its steps are logged even at a table that does not log every move.
    featured: bool = False

    def text(self, level: int) -> Text:
        row = self.levels[level]
        once = joined("commas", row.on_arrival, LEVEL_CHARGE.words if level == CHARGING_LEVEL else None)
        return joined("semicolons", row.lasting, once and Message("{gain} (once)", gain=once)) or NO_THING


def _step_costs(level: int) -> Picture:
    return ("ore", str(STEP_ORE[level])), ("step", "/")


TRACKS = {
    "terraforming": Track(
        Message("Terraforming"),
        (
            Level(picture=_step_costs(0)),
            Level(Gain(ore=2)),
            Level(picture=_step_costs(2)),
            Level(picture=_step_costs(3)),
            Level(Gain(ore=2)),
            Level(brings=TRACK_TOKEN, prize=Message("the federation token there")),
        ),
    ),
    "navigation": Track(
        Message("Navigation"),
        (
            Level(range=1),
            Level(Gain(qic=1), range=1),
            Level(range=2),
            Level(Gain(qic=1), range=2),
            Level(range=3),
            Level(range=4, brings=LOST_PLANET, prize=Message("the Lost Planet")),
        ),
    ),
    "intelligence": Track(Message("Intelligence"), tuple(Level(Gain(qic=qic)) for qic in (0, 1, 1, 2, 2, 4))),
    "gaia": Track(
        Message.in_context("research track", "Gaia Project"),
        (
            Level(),
            Level(gaiaformers=1),
            Level(Gain(tokens=3), gaiaformers=1),
            Level(gaiaformers=2),
            Level(gaiaformers=3),
            Level(Gain(vp=4), Per.GAIA_PLANETS, gaiaformers=3),
        ),
    ),
    "economy": Track(
        Message("Economy"),
        (
            Level(),
            Level(income=Gain(credits=2, charge=1)),
            Level(income=Gain(credits=2, ore=1, charge=2)),
            Level(income=Gain(credits=3, ore=1, charge=3)),
            Level(income=Gain(credits=4, ore=2, charge=4)),
            Level(Gain(credits=6, ore=3, charge=6)),
        ),
    ),
    "science": Track(
        Message("Science"),
        (*(Level(income=Gain(knowledge=n)) for n in range(5)), Level(Gain(knowledge=9))),
    ),
}

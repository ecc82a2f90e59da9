"""The research tracks, level by level."""

from dataclasses import dataclass

from companion.core.words import listing, plural
from companion.games.gaia.components.effects import (
    LOST_PLANET,
    NOTHING,
    TECH_TILE,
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

TRADE_TOKENS = 15
WILD_TOKENS = 5
QIC_RANGE_BOOST = 2
REWARDS = {"knowledge": Gain(knowledge=2), "credits": Gain(credits=3), "ore": Gain(ore=1), "qic": Gain(qic=1)}


@dataclass(frozen=True, slots=True)
class Level:
    once: Gain = NOTHING
    vp_per: Per | None = None
    brings: FollowUp | None = None
    token: str | None = None
    income: Gain = NOTHING
    range: int = 0
    extra_range: int = 0
    gaiaformers: int = 0
    rewards: tuple[str, ...] = ()
    picks: int = 1
    fleet: int = 3

    @property
    def lasting(self) -> str:
        """What a player has while on this level."""
        parts = []
        if self.income.ships:
            parts.append(f"place and move {plural(self.income.ships, 'ship')}")
        elif any(self.income):
            parts.append(f"{self.income} as income")
        if self.range:
            parts.append(f"range {self.range}")
        if self.extra_range:
            parts.append(f"+{self.extra_range} range")
        if self.gaiaformers:
            parts.append(plural(self.gaiaformers, "gaiaformer"))
        if self.rewards:
            options = [str(REWARDS[reward]) for reward in self.rewards]
            pays = f"two of {listing(options)}" if self.picks > 1 else listing(options, "or")
            parts.append(f"a delivery pays {pays}")
        return ", ".join(parts)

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
    expansion: bool = False

    def text(self, level: int) -> str:
        row = self.levels[level]
        once = [row.on_arrival, str(LEVEL_CHARGE) if level == CHARGING_LEVEL else ""]
        at_once = ", ".join(filter(None, once))
        return "; ".join(filter(None, [row.lasting, at_once and f"{at_once} (once)"])) or "nothing"


_K, _KC, _KCO, _ALL = (tuple(REWARDS)[:count] for count in (1, 2, 3, 4))

TRACKS = {
    "terraforming": Track(
        "Terraforming",
        (Level(), Level(Gain(ore=2)), Level(), Level(), Level(Gain(ore=2)), Level(brings=TRACK_TOKEN)),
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
    ),
    "intelligence": Track("Intelligence", tuple(Level(Gain(qic=qic)) for qic in (0, 1, 1, 2, 2, 4))),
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
    ),
    "science": Track("Science", (*(Level(income=Gain(knowledge=n)) for n in range(5)), Level(Gain(knowledge=9)))),
    "trade-bonus": Track(
        "Trading Bonus",
        (
            Level(rewards=_K),
            Level(rewards=_KC),
            Level(rewards=_KC, brings=TECH_TILE),
            Level(rewards=_KCO),
            Level(rewards=_ALL, brings=TECH_TILE),
            Level(rewards=_ALL, picks=2),
        ),
        expansion=True,
    ),
    "trade-volume": Track(
        "Trading Volume",
        (
            Level(income=Gain(ships=1)),
            Level(income=Gain(ships=1), extra_range=1),
            Level(income=Gain(ships=2), extra_range=1),
            Level(income=Gain(ships=2), extra_range=2),
            Level(income=Gain(ships=3), extra_range=2, brings=FollowUp("research", ("navigation", "intelligence"))),
            Level(Gain(ships=1), token="spaceship", income=Gain(ships=4), extra_range=3, fleet=4),
        ),
        expansion=True,
    ),
}

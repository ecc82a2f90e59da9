"""The structures of a faction board."""

from dataclasses import dataclass

from companion.games.gaia.base.components.effects import TECH_TILE, FollowUp, Gain, When

SPACE_STATIONS = 6
_ACADEMY = Gain(credits=6, ore=6)


@dataclass(frozen=True, slots=True)
class Structure:
    name: str
    supply: int
    power: int
    # The tally figure that counts it.
    figure: str
    price: Gain
    scores: When | None = None
    brings: FollowUp | None = None

    @property
    def big(self) -> bool:
        return self.scores is When.BIG_BUILDING


STRUCTURES = {
    "mine": Structure("mine", 8, 1, "mines", Gain(credits=2, ore=1)),
    "trading-station": Structure(
        "trading station", 4, 2, "trading-stations", Gain(credits=6, ore=2), When.TRADING_STATION
    ),
    "lab": Structure("lab", 3, 2, "labs", Gain(credits=5, ore=3), When.LAB, TECH_TILE),
    "institute": Structure("institute", 1, 3, "institutes", Gain(credits=6, ore=4), When.BIG_BUILDING),
    "knowledge-academy": Structure("knowledge academy", 1, 3, "academies", _ACADEMY, When.BIG_BUILDING, TECH_TILE),
    "action-academy": Structure("action academy", 1, 3, "academies", _ACADEMY, When.BIG_BUILDING, TECH_TILE),
}
HIGHEST_POWER_VALUE = 5

UPGRADES_FROM = {
    "trading-station": "mine",
    "lab": "trading-station",
    "institute": "trading-station",
    "knowledge-academy": "lab",
    "action-academy": "lab",
}

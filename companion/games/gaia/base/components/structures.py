"""The structures of a faction board."""

from dataclasses import dataclass

from companion.games.gaia.base.components.effects import TECH_TILE, FollowUp, When

SPACE_STATIONS = 6


@dataclass(frozen=True, slots=True)
class Structure:
    name: str
    supply: int
    power: int
    # The tally figure that counts it.
    figure: str
    scores: When | None = None
    brings: FollowUp | None = None

    @property
    def big(self) -> bool:
        return self.scores is When.BIG_BUILDING


STRUCTURES = {
    "mine": Structure("mine", 8, 1, "mines"),
    "trading-station": Structure("trading station", 4, 2, "trading-stations", When.TRADING_STATION),
    "lab": Structure("lab", 3, 2, "labs", brings=TECH_TILE),
    "institute": Structure("institute", 1, 3, "institutes", When.BIG_BUILDING),
    "knowledge-academy": Structure("knowledge academy", 1, 3, "academies", When.BIG_BUILDING, TECH_TILE),
    "action-academy": Structure("action academy", 1, 3, "academies", When.BIG_BUILDING, TECH_TILE),
}
HIGHEST_POWER_VALUE = 5

UPGRADES_FROM = {
    "trading-station": "mine",
    "lab": "trading-station",
    "institute": "trading-station",
    "knowledge-academy": "lab",
    "action-academy": "lab",
}

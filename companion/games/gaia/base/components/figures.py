"""The figures that a tally can set."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.games.gaia.base.components.factions import Ability


class Sum(Enum):
    POWER_VALUE = auto()
    GAIAFORMERS = auto()
    MINES_FROM_THE_BOARD = auto()


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    high: int
    low: int = 0
    icon: str = ""
    hint: str = ""
    # Only a faction with this ability can have any; only one with that is asked.
    only: Enum | None = None
    asked_of: Enum | None = None
    switch: bool = False
    # What each one adds to sums that are worked out from other figures.
    adds: tuple[tuple[Sum, int], ...] = ()
    # For where there is little room.
    short: str = ""
    # Whether it depends on where a player starts, and so is not known before it is first read.
    open_at_first: bool = False


FIGURES = {
    "vp": Figure("Score track", 9999, -9999, hint="before final scoring", short="Marker"),
    "mines": Figure("Mines", 9, icon="mine", hint="with shared ones and the Lost Planet"),
    "board-mines": Figure("Mines", 8, icon="mine", hint="taken from the faction board"),
    "lost-planet": Figure("The Lost Planet", 1, switch=True),
    "trading-stations": Figure("Trading stations", 4, icon="trading-station"),
    "labs": Figure("Labs", 3, icon="lab"),
    "institutes": Figure("Institute", 1, icon="institute"),
    "academies": Figure("Academies", 2, icon="knowledge-academy"),
    "knowledge-academies": Figure("Knowledge academy", 1, icon="knowledge-academy"),
    "action-academies": Figure("Action academy", 1, icon="action-academy"),
    "structures": Figure("Structures", 25, hint="all of them, with shared mines and the Lost Planet"),
    "space-stations": Figure("Space stations", 6, only=Ability.SPACE_STATIONS),
    "satellites": Figure("Satellites", 99),
    "titanium-structures": Figure("Structures on titanium", 19, asked_of=Ability.TITANIUM_POWER, short="On titanium"),
    "federation-tokens": Figure("Federation tokens", 20, icon="federation"),
    "advanced-tiles": Figure("Advanced tiles", 21, icon="tile"),
    "big-buildings-4": Figure("The power value 4 tile, uncovered", 1, switch=True, short="Power value 4"),
    "federated-structures": Figure(
        "Structures in federations", 19, hint="with those that joined later", short="Federated"
    ),
    "planet-types": Figure("Planet types", 9),
    "gaia-planets": Figure("Gaia planets", 19),
    "sectors": Figure("Sectors", 10, open_at_first=True),
    "credits": Figure("Credits", 999, icon="credits"),
    "ore": Figure("Ore", 999, icon="ore"),
    "knowledge": Figure("Knowledge", 999, icon="knowledge"),
    "qic": Figure("QIC", 999, icon="qic"),
    "bowl-1": Figure("Tokens in bowl I", 999, icon="tokens"),
    "bowl-2": Figure("Tokens in bowl II", 999, icon="tokens", short="Bowl II"),
    "bowl-3": Figure("Tokens in bowl III", 999, icon="tokens", short="Bowl III"),
    "gaia-area": Figure("Tokens in the Gaia area", 999, icon="tokens"),
    "brainstone": Figure("Brainstone's bowl", 3, only=Ability.BRAINSTONE, short="Brainstone"),
    "brainstone-in-gaia": Figure("The brainstone is in the Gaia area", 1, only=Ability.BRAINSTONE, switch=True),
}
RESOURCES = ("credits", "ore", "knowledge", "qic")
BOWL_FIGURES = {"bowl-1": 1, "bowl-2": 2, "bowl-3": 3, "gaia-area": 4}

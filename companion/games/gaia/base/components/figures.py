"""The figures that a tally can set."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.core.kit import Message, Text
from companion.games.gaia.base.components.factions import Ability


class Sum(Enum):
    POWER_VALUE = auto()
    GAIAFORMERS = auto()
    MINES_FROM_THE_BOARD = auto()


@dataclass(frozen=True, slots=True)
class Figure:
    name: Text
    high: int
    low: int = 0
    icon: str = ""
    hint: Text = ""
    # A tally of it is refused for a faction without this ability, as space stations are for all but the Ivits.
    only: Enum | None = None
    # Any faction may give it, but forms ask only the one with this ability, since it scores for no other.
    asked_of: Enum | None = None
    # Whether it is true or false instead of a number.
    switch: bool = False
    # What each one adds to sums that are worked out from other figures.
    adds: tuple[tuple[Sum, int], ...] = ()
    # A shorter name, for the cells of the final count.
    short: Text = ""


FIGURES = {
    "vp": Figure(
        Message("Score track"), 9999, -9999, icon="star", hint=Message("before final scoring"), short=Message("Marker")
    ),
    "mines": Figure(Message("Mines"), 9, icon="mine", hint=Message("with shared ones and the Lost Planet")),
    "board-mines": Figure(Message("Mines"), 8, icon="mine", hint=Message("taken from the faction board")),
    "lost-planet": Figure(Message("The Lost Planet"), 1, switch=True),
    "trading-stations": Figure(Message("Trading stations"), 4, icon="trading-station"),
    "labs": Figure(Message("Labs"), 3, icon="lab"),
    "institutes": Figure(Message("Institute"), 1, icon="institute"),
    "academies": Figure(Message("Academies"), 2, icon="knowledge-academy"),
    "knowledge-academies": Figure(Message("Knowledge academy"), 1, icon="knowledge-academy"),
    "action-academies": Figure(Message("Action academy"), 1, icon="action-academy"),
    "structures": Figure(
        Message("Structures"), 25, icon="institute", hint=Message("all of them, with shared mines and the Lost Planet")
    ),
    "space-stations": Figure(Message("Space stations"), 6, icon="station", only=Ability.SPACE_STATIONS),
    "satellites": Figure(Message("Satellites"), 99, icon="satellite"),
    "titanium-structures": Figure(
        Message("Structures on titanium"), 19, asked_of=Ability.TITANIUM_POWER, short=Message("On titanium")
    ),
    "federation-tokens": Figure(Message("Federation tokens"), 20, icon="federation"),
    "advanced-tiles": Figure(Message("Advanced tiles"), 21, icon="tile"),
    "big-buildings-4": Figure(
        Message("The power value 4 tile, uncovered"), 1, icon="tile", switch=True, short=Message("Power value 4")
    ),
    "federated-structures": Figure(
        Message("Structures in federations"),
        19,
        icon="federation",
        hint=Message("with those that joined later"),
        short=Message("Federated"),
    ),
    "planet-types": Figure(Message("Planet types"), 9, icon="types"),
    "gaia-planets": Figure(Message("Gaia planets"), 19, icon="gaia-mine"),
    "sectors": Figure(Message("Sectors"), 10, icon="sector"),
    "credits": Figure(Message("Credits"), 999, icon="credits"),
    "ore": Figure(Message("Ore"), 999, icon="ore"),
    "knowledge": Figure(Message("Knowledge"), 999, icon="knowledge"),
    "qic": Figure(Message("QIC"), 999, icon="qic"),
    "bowl-1": Figure(Message("Tokens in bowl I"), 999, icon="tokens"),
    "bowl-2": Figure(Message("Tokens in bowl II"), 999, icon="tokens", short=Message("Bowl II")),
    "bowl-3": Figure(Message("Tokens in bowl III"), 999, icon="tokens", short=Message("Bowl III")),
    "gaia-area": Figure(Message("Tokens in the Gaia area"), 999, icon="tokens"),
    "brainstone": Figure(Message("Brainstone's bowl"), 3, only=Ability.BRAINSTONE, short=Message("Brainstone")),
    "brainstone-in-gaia": Figure(
        Message("The brainstone is in the Gaia area"), 1, only=Ability.BRAINSTONE, switch=True
    ),
}
RESOURCES = ("credits", "ore", "knowledge", "qic")
BOWL_FIGURES = {"bowl-1": 1, "bowl-2": 2, "bowl-3": 3, "gaia-area": 4}

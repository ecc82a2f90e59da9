"""Planet types and the sector tiles."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.core.kit import Message, Term, Text
from companion.games.gaia.base.components.phrases import by_id
from companion.games.gaia.board.galaxy import PRINTED

WHEEL = ("terra", "oxide", "volcanic", "desert", "swamp", "titanium", "ice")

TYPE_NAMES = by_id(
    Term("terra", "terra"),
    Term("oxide", "oxide"),
    Term("volcanic", "volcanic"),
    Term("desert", "desert"),
    Term("swamp", "swamp"),
    Term("titanium", "titanium"),
    Term("ice", "ice"),
    Term("gaia", "gaia"),
    Term("transdim", "transdim"),
    Term("lost", "lost"),
)

# The types on each tile, in the order in which pickers list them.
_ORDER = ("terra", "desert", "swamp", "oxide", "volcanic", "titanium", "ice", "gaia", "transdim")
SECTORS = {
    sector: sorted((name.removesuffix("-2") for name in printed), key=_ORDER.index)
    for sector, printed in PRINTED.items()
}
SMALL_MAP = ("1", "2", "3", "4", "5b", "6b", "7b")
FULL_MAP = tuple(str(number) for number in range(1, 11))


class Planet(NamedTuple):
    id: str
    sector: str
    printed: str
    words: Text
    # Where it lies, as in "sector 4".
    place: Text

    @property
    def name(self) -> Term:
        return Term(self.id, self.words)

    @property
    def type(self) -> str:
        """The type that counts: a transdim planet is a Gaia planet by the time that it is built on."""
        return "gaia" if self.printed == "transdim" else self.printed

    @property
    def lost(self) -> bool:
        return self.printed == "lost"


def planets_in(sector: str, place: Text, types: Sequence[str], names: Mapping[str, Text]) -> list[Planet]:
    """Those that are printed on a tile, and last the Lost Planet that could come to lie there."""

    def printed(kind: str, second: bool) -> Planet:
        name = Message("{type} in {place} (second)") if second else Message("{type} in {place}")
        return Planet(
            f"{sector}-{kind}{'-2' * second}", sector, kind, name.filled(place=place, type=names[kind]), place
        )

    lost = Planet(f"{sector}-lost", sector, "lost", Message("the Lost Planet in {place}", place=place), place)
    return [*(printed(kind, kind in types[:index]) for index, kind in enumerate(types)), lost]


PLANETS = {
    planet.id: planet
    for sector, types in SECTORS.items()
    for planet in planets_in(sector, Message("sector {sector}", sector=sector), types, TYPE_NAMES)
}


def terraforming_steps(home: str, planet: Planet) -> int:
    if planet.type not in WHEEL or home not in WHEEL:
        return 0
    distance = abs(WHEEL.index(home) - WHEEL.index(planet.type))
    return min(distance, len(WHEEL) - distance)

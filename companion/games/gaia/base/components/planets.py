"""Planet types and the sector tiles."""

from typing import NamedTuple

WHEEL = ("terra", "oxide", "volcanic", "desert", "swamp", "titanium", "ice")

SECTORS = {
    "1": ("terra", "desert", "swamp", "oxide", "volcanic", "transdim"),
    "2": ("desert", "swamp", "oxide", "volcanic", "titanium", "ice", "transdim"),
    "3": ("terra", "desert", "titanium", "ice", "gaia", "transdim"),
    "4": ("terra", "swamp", "oxide", "volcanic", "titanium", "ice"),
    "5": ("desert", "oxide", "volcanic", "ice", "gaia", "transdim"),
    "6": ("terra", "desert", "swamp", "gaia", "transdim", "transdim"),
    "7": ("swamp", "oxide", "titanium", "gaia", "gaia", "transdim"),
    "8": ("terra", "volcanic", "titanium", "ice", "transdim", "transdim"),
    "9": ("swamp", "volcanic", "titanium", "ice", "gaia", "transdim"),
    "10": ("terra", "desert", "oxide", "gaia", "transdim", "transdim"),
    "5b": ("oxide", "volcanic", "ice", "gaia", "transdim"),
    "6b": ("terra", "desert", "gaia", "transdim", "transdim"),
    "7b": ("swamp", "titanium", "gaia", "gaia", "transdim"),
}
SMALL_MAP = ("1", "2", "3", "4", "5b", "6b", "7b")
FULL_MAP = tuple(str(number) for number in range(1, 11))


class Planet(NamedTuple):
    id: str
    sector: str
    printed: str
    name: str
    # Where it lies, if "sector" and the number would not say it.
    area: str = ""

    @property
    def place(self) -> str:
        return self.area or f"sector {self.sector}"

    @property
    def type(self) -> str:
        """The type that counts: a transdim planet is a Gaia planet by the time that it is built on."""
        return "gaia" if self.printed == "transdim" else self.printed

    @property
    def lost(self) -> bool:
        return self.printed == "lost"


def _planets(sector: str) -> list[Planet]:
    types = SECTORS[sector]
    printed = [
        Planet(f"{sector}-{kind}-2", sector, kind, f"{sector} {kind} (second)")
        if kind in types[:index]
        else Planet(f"{sector}-{kind}", sector, kind, f"{sector} {kind}")
        for index, kind in enumerate(types)
    ]
    return [*printed, Planet(f"{sector}-lost", sector, "lost", f"the Lost Planet in sector {sector}")]


PLANETS = {planet.id: planet for sector in SECTORS for planet in _planets(sector)}


def terraforming_steps(home: str, planet: Planet) -> int:
    if planet.type not in WHEEL or home not in WHEEL:
        return 0
    distance = abs(WHEEL.index(home) - WHEEL.index(planet.type))
    return min(distance, len(WHEEL) - distance)

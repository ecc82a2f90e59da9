"""Sector tiles, and the galaxy that they make when they are laid."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from companion.core.kit import Text
from companion.games.gaia.board.hexes import Hex, minus, plus, turned, within

SECTOR_RADIUS = 2

# From a sector's centre, with its number upright.
PRINTED: dict[str, dict[str, Hex]] = {
    "1": {
        "transdim": (2, -1),
        "volcanic": (1, 1),
        "oxide": (0, 2),
        "desert": (-2, 1),
        "terra": (1, -1),
        "swamp": (-1, 0),
    },
    "2": {
        "titanium": (0, -2),
        "desert": (2, -1),
        "transdim": (1, 1),
        "oxide": (-1, 2),
        "volcanic": (-1, -1),
        "ice": (1, -1),
        "swamp": (-1, 1),
    },
    "3": {"transdim": (0, -2), "titanium": (2, -1), "desert": (0, 2), "terra": (-1, 2), "ice": (1, 0), "gaia": (-1, 0)},
    "4": {"titanium": (0, -2), "terra": (2, 0), "ice": (-2, 1), "oxide": (0, -1), "swamp": (1, 0), "volcanic": (-1, 1)},
    "5": {
        "ice": (0, -2),
        "transdim": (2, -2),
        "oxide": (2, -1),
        "desert": (0, 2),
        "volcanic": (-1, 2),
        "gaia": (-1, 0),
    },
    "6": {
        "transdim": (1, -2),
        "desert": (2, 0),
        "transdim-2": (1, 1),
        "terra": (1, -1),
        "gaia": (0, 1),
        "swamp": (-1, 0),
    },
    "7": {
        "swamp": (1, -2),
        "titanium": (0, 2),
        "transdim": (-2, 0),
        "oxide": (0, -1),
        "gaia": (1, 0),
        "gaia-2": (-1, 1),
    },
    "8": {
        "terra": (0, -2),
        "transdim": (2, -2),
        "transdim-2": (-1, 2),
        "ice": (0, -1),
        "titanium": (1, 0),
        "volcanic": (-1, 1),
    },
    "9": {
        "transdim": (1, -2),
        "ice": (2, -2),
        "swamp": (-2, 2),
        "volcanic": (-1, -1),
        "gaia": (1, 0),
        "titanium": (-1, 1),
    },
    "10": {
        "transdim": (1, -2),
        "transdim-2": (2, -2),
        "oxide": (-1, 2),
        "terra": (-2, 2),
        "gaia": (1, 0),
        "desert": (-1, 0),
    },
    "5b": {"ice": (0, -2), "transdim": (2, -2), "oxide": (2, -1), "volcanic": (-1, 2), "gaia": (-1, 0)},
    "6b": {"transdim": (1, -2), "desert": (2, 0), "transdim-2": (1, 1), "terra": (1, -1), "gaia": (0, 1)},
    "7b": {"titanium": (0, 2), "transdim": (-2, 0), "gaia": (0, -1), "swamp": (1, 0), "gaia-2": (-1, 1)},
}


class Laid(NamedTuple):
    sector: str
    at: Hex
    turn: int


class SmallTile(NamedTuple):
    """A tile of a few hexes, all touching, that a module lays beside the sectors."""

    name: Text
    size: int
    # The sector that its planets are listed under, and those planets.
    sector: str
    planets: tuple[str, ...] = ()
    # For one that shows something which takes up its hex: the sheet that a tap there opens.
    landmark: str = ""


class Small(NamedTuple):
    """A small tile as it is laid. Its planets lie on its first hexes."""

    id: str
    tile: SmallTile
    hexes: tuple[Hex, ...]

    @property
    def sector(self) -> str:
        return self.tile.sector


def _same_tile(one: str, other: str) -> bool:
    return one.removesuffix("b") == other.removesuffix("b")


@dataclass(frozen=True, slots=True, eq=False)
class Galaxy:
    laid: tuple[Laid, ...]
    small: tuple[Small, ...]
    # Every hex, with the tile that it belongs to.
    tile_at: dict[Hex, Laid | Small]
    hex_of: dict[str, Hex]
    planet_at: dict[Hex, str]
    landmarks: dict[Hex, Small]

    @property
    def space(self) -> list[Hex]:
        """The hexes with nothing printed on them."""
        return [at for at in self.tile_at if at not in self.planet_at and at not in self.landmarks]

    def same_place(self, at: Hex, other: "Galaxy") -> Hex | None:
        """Where this hex of a tile is in another galaxy, which may have that tile elsewhere, turned or turned over."""
        if not (was := self.tile_at.get(at)):
            return None
        if isinstance(was, Small):
            return next((one.hexes[was.hexes.index(at)] for one in other.small if _same_tile(one.id, was.id)), None)
        now = next((laid for laid in other.laid if _same_tile(laid.sector, was.sector)), None)
        return now and plus(now.at, turned(minus(at, was.at), now.turn - was.turn))


def planets_of(laid: Iterable[Laid]) -> dict[str, Hex]:
    return {
        f"{tile.sector}-{name}": plus(tile.at, turned(offset, tile.turn))
        for tile in laid
        for name, offset in PRINTED[tile.sector].items()
    }


@lru_cache(maxsize=64)
def galaxy(laid: tuple[Laid, ...], small: tuple[Small, ...] = ()) -> Galaxy:
    hex_of = planets_of(laid)
    hex_of |= {planet: at for one in small for planet, at in zip(one.tile.planets, one.hexes, strict=False)}
    tile_at: dict[Hex, Laid | Small] = {at: tile for tile in laid for at in within(tile.at, SECTOR_RADIUS)}
    tile_at |= {at: one for one in small for at in one.hexes}
    landmarks = {one.hexes[0]: one for one in small if one.tile.landmark}
    return Galaxy(laid, small, tile_at, hex_of, {at: planet for planet, at in hex_of.items()}, landmarks)

"""The map's geometry on a screen. A hex is 20 units from its centre to a corner."""

import cmath
import math
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from companion.games.gaia.board.galaxy import PRINTED, SECTOR_RADIUS, Galaxy
from companion.games.gaia.board.hexes import DIRECTIONS, Hex, minus, plus, within

K = TypeVar("K")

_SIDE = 20
_CORNERS = [cmath.rect(_SIDE, math.radians(60 * n)) for n in range(7)]
# How far from a planet a touch still means that planet.
_TOUCH = 46
# Round the outermost centres, as in static/games/gaia/camera.js.
_MARGIN = 23


class Point(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x} {self.y}"

    @property
    def outline(self) -> str:
        """A path round the hex that has this centre."""
        return f"M{self.x} {self.y}m19 0-9.5 16.5h-19l-9.5-16.5 9.5-16.5h19z"


# The room for the map on a phone, in pixels.
_PHONE = Point(390, 410)


def _exact(at: Hex) -> complex:
    return complex(1.5 * at[0], math.sqrt(3) * (at[1] + at[0] / 2)) * _SIDE


def _rounded(point: complex) -> Point:
    return Point(round(point.real), round(point.imag))


@lru_cache(maxsize=2048)
def centre(at: Hex) -> Point:
    return _rounded(_exact(at))


def gathered(placed: Iterable[tuple[K, Point]]) -> dict[K, str]:
    """For each kind of thing, all of its points."""
    points: dict[K, list[Point]] = {}
    for kind, at in placed:
        points.setdefault(kind, []).append(at)
    return {kind: " ".join(map(str, own)) for kind, own in points.items()}


def _edges(hexes: Collection[Hex], inner: bool = False) -> str:
    """A path round these hexes or, with `inner`, between them."""
    sides = list(zip(DIRECTIONS, pairwise(_CORNERS), strict=True))[: 3 if inner else 6]
    return "".join(
        f"M{_rounded(_exact(at) + start)}l{_rounded(end - start)}"
        for at in sorted(hexes)
        for direction, (start, end) in sides
        if (plus(at, direction) in hexes) == inner
    )


@lru_cache(maxsize=256)
def links(chosen: frozenset[Hex]) -> str:
    """A path from centre to centre of those that touch."""
    pairs = ((at, plus(at, direction)) for at in sorted(chosen) for direction in DIRECTIONS[:3])
    return "".join(f"M{centre(one)} {centre(other)}" for one, other in pairs if other in chosen)


class SectorArt(NamedTuple):
    rim: str
    grid: str
    # By sector, the type and the centre of each planet.
    tiles: dict[str, list[tuple[str, Point]]]


class Sky(NamedTuple):
    """All of a map that never changes, as SVG paths and lists of points."""

    rim: str
    grid: str
    # In degrees, as it is largest on a phone; and all of it, so turned.
    turn: int
    view_box: str
    sectors: list[tuple[str, Point]]
    centres: str
    # The outermost hexes, whichever way the map is turned.
    corners: str
    # Of the small tiles: their outlines, their hexes, their numbers and what they show.
    small: str
    gaps: str
    numbers: list[tuple[str, Point]]
    landmarks: list[tuple[str, Point]]
    # By type.
    planets: dict[str, str]


@cache
def sector_art() -> SectorArt:
    hexes = within((0, 0), SECTOR_RADIUS)
    rim = {
        _rounded(_exact(at) + corner) for at in hexes for corner in _CORNERS if abs(_exact(at) + corner) > 3.5 * _SIDE
    }
    around = sorted(rim, key=lambda point: math.atan2(point.y, point.x))
    tiles = {
        sector: [(name.split("-")[0], centre(at)) for name, at in planets.items()]
        for sector, planets in PRINTED.items()
    }
    return SectorArt(" ".join(map(str, around)), _edges(hexes, inner=True), tiles)


def _corners(galaxy: Galaxy) -> list[Point]:
    def furthest(degrees: int) -> Hex:
        return max(galaxy.tile_at, key=lambda at: (_exact(at) / cmath.rect(1, math.radians(degrees))).real)

    return list(dict.fromkeys(centre(furthest(degrees)) for degrees in range(0, 360, 30)))


def _box(points: list[Point], turn: int) -> tuple[int, int, int, int]:
    """The left, top, width and height of the hexes at these points, once turned by so many degrees."""
    xs, ys = zip(*(_rounded(complex(*at) * cmath.rect(1, math.radians(turn))) for at in points), strict=True)
    return min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN


@lru_cache(maxsize=64)
def sky(galaxy: Galaxy) -> Sky:
    corners = _corners(galaxy)
    boxes = {turn: _box(corners, turn) for turn in (0, 30, -30, 60, -60, 90)}
    turn = min(boxes, key=lambda turn: max(boxes[turn][2] / _PHONE.x, boxes[turn][3] / _PHONE.y))
    return Sky(
        rim=sector_art().rim,
        grid=sector_art().grid,
        turn=turn,
        view_box=" ".join(map(str, boxes[turn])),
        sectors=[(tile.sector, centre(tile.at)) for tile in galaxy.laid],
        centres=" ".join(str(centre(tile.at)) for tile in galaxy.laid),
        corners=" ".join(map(str, corners)),
        small="".join(_edges(tile.hexes) for tile in galaxy.small if len(tile.hexes) > 1),
        gaps="".join(centre(at).outline for tile in galaxy.small for at in tile.hexes),
        numbers=[(tile.id, centre(tile.hexes[-1])) for tile in galaxy.small if len(tile.hexes) > 1],
        landmarks=[(tile.id, centre(at)) for at, tile in galaxy.landmarks.items()],
        planets=gathered((planet.split("-")[1], centre(at)) for planet, at in galaxy.hex_of.items()),
    )


def _nearer(cell: list[complex], other: complex) -> list[complex]:
    """The part of a convex polygon that is nearer to the origin than to `other`."""
    beyond = [(point / other).real - 0.5 for point in cell]
    kept = []
    for index, point in enumerate(cell):
        if (beyond[index - 1] > 0) != (beyond[index] > 0):
            kept.append(point + (cell[index - 1] - point) * beyond[index] / (beyond[index] - beyond[index - 1]))
        if beyond[index] <= 0:
            kept.append(point)
    return kept


@lru_cache(maxsize=1024)
def _area(others: tuple[Hex, ...]) -> str:
    """The steps round where the origin is nearer than these. Many paths are thus alike, and compress well."""
    cell = [corner * _TOUCH / _SIDE for corner in _CORNERS[:6]]
    for other in others:
        cell = _nearer(cell, _exact(other))
    corners = [Point(0, 0), *dict.fromkeys(map(_rounded, cell))]
    return " ".join(f"{to.x - at.x} {to.y - at.y}" for at, to in pairwise(corners))


def touch_areas(hexes: Collection[Hex]) -> Iterator[str]:
    """For each of these, a path round where it is the nearest. Planets are few, so that is far more than a hex."""
    for at in hexes:
        others = tuple(minus(other, at) for other in within(at, 2) if other in hexes and other != at)
        yield f"M{centre(at)}m{_area(others)}z"

"""Plane geometry on complex numbers."""

from itertools import pairwise

Point = complex


def _parts(a: Point, b: Point, one: Point, other: Point) -> bool:
    """Whether the line through a and b runs between two points."""
    turn = (b - a).conjugate()
    return (turn * (one - a)).imag * (turn * (other - a)).imag < 0


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return _parts(a, b, c, d) and _parts(c, d, a, b)


def distance_to_segment(point: Point, a: Point, b: Point) -> float:
    offset, length = point - a, b - a
    along = (offset / length).real
    if along <= 0:
        return abs(offset)
    return abs(offset - (length if along >= 1 else along * length))


def curve(a: Point, control: Point, b: Point, pieces: int = 12) -> list[Point]:
    """Points along a quadratic Bézier curve."""
    steps = (index / pieces for index in range(pieces + 1))
    return [(1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b for t in steps]


def distance_to_path(point: Point, path: list[Point]) -> float:
    return min(distance_to_segment(point, a, b) for a, b in pairwise(path))

"""Plane geometry on complex numbers."""

from itertools import pairwise

Point = complex


def _side(a: Point, b: Point, point: Point) -> float:
    return ((b - a).conjugate() * (point - a)).imag


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def distance_to_segment(point: Point, a: Point, b: Point) -> float:
    along = min(1.0, max(0.0, ((point - a) / (b - a)).real))
    return abs(point - a - along * (b - a))


def curve(a: Point, control: Point, b: Point, pieces: int = 12) -> list[Point]:
    """Points along a quadratic Bézier curve."""
    steps = (index / pieces for index in range(pieces + 1))
    return [(1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b for t in steps]


def distance_to_path(point: Point, path: list[Point]) -> float:
    return min(distance_to_segment(point, a, b) for a, b in pairwise(path))

"""Hexes with flat tops, as `(q, r)`."""

from collections.abc import Collection, Iterable
from functools import cache

Hex = tuple[int, int]

# Clockwise, from the one at the lower right.
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def written(at: Hex) -> str:
    """As addresses and sentences have it."""
    return f"{at[0]},{at[1]}"


def plus(one: Hex, other: Hex) -> Hex:
    return one[0] + other[0], one[1] + other[1]


def minus(one: Hex, other: Hex) -> Hex:
    return one[0] - other[0], one[1] - other[1]


def distance(one: Hex, other: Hex) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def is_near(at: Hex, others: Iterable[Hex], most: int) -> bool:
    """Whether the distance to any of the others is `most` or less."""
    q, r = at
    for other_q, other_r in others:
        across, down = q - other_q, r - other_r
        if -most <= across <= most and -most <= down <= most and -most <= across + down <= most:
            return True
    return False


def turned(at: Hex, sixths: int) -> Hex:
    """Clockwise about the origin."""
    q, r = at
    for _ in range(sixths % 6):
        q, r = -r, q + r
    return q, r


def neighbours(at: Hex) -> list[Hex]:
    return [plus(at, direction) for direction in DIRECTIONS]


@cache
def _disc(radius: int) -> list[Hex]:
    span = range(-radius, radius + 1)
    return [(q, r) for q in span for r in span if abs(q + r) <= radius]


def within(centre: Hex, radius: int) -> list[Hex]:
    q, r = centre
    return [(q + across, r + down) for across, down in _disc(radius)]


def grown(start: Iterable[Hex], through: Collection[Hex]) -> set[Hex]:
    """These hexes, with all of `through` that touches them, and all that touches that in turn."""
    found = set(start)
    frontier = list(found)
    while frontier:
        touching = [at for at in neighbours(frontier.pop()) if at in through and at not in found]
        found.update(touching)
        frontier += touching
    return found


def clusters(hexes: Collection[Hex]) -> list[frozenset[Hex]]:
    left, found = set(hexes), []
    while left:
        found.append(frozenset(grown([min(left)], left)))
        left -= found[-1]
    return found

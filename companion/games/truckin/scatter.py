"""Dealing a galaxy of a new shape. The planets are placed first, so a route is as long as it looks."""

from itertools import combinations
from random import Random

from companion.core.kit import Json
from companion.games.truckin.new_galaxy import AUTHORS_ROUTES, LONGEST, PLANET_NAMES, SHORTEST
from companion.games.truckin.view.geometry import Point, cross, distance_to_segment
from companion.games.truckin.view.layout import CLEARANCE, DOCK_RADIUS, PHONE_HEIGHT, PHONE_WIDTH, SPACING

_ROUTES = len(AUTHORS_ROUTES)
_MOST_CROSSINGS = 2


def _stretched(figures: list[float], side: int) -> list[int]:
    """So that the galaxy fills the map."""
    low, high = min(figures), max(figures)
    return [DOCK_RADIUS + round((figure - low) / (high - low) * (side - 2 * DOCK_RADIUS)) for figure in figures]


def _places(rng: Random) -> list[Point]:
    """Too few, if the first ones leave no room for the rest."""
    places: list[Point] = []
    for _ in range(300):
        spot = complex(*(rng.randint(DOCK_RADIUS, side - DOCK_RADIUS) for side in (PHONE_WIDTH, PHONE_HEIGHT)))
        if all(abs(spot - place) >= SPACING for place in places):
            places.append(spot)
    places = places[: len(PLANET_NAMES)]
    across = _stretched([place.real for place in places], PHONE_WIDTH)
    return list(map(complex, across, _stretched([place.imag for place in places], PHONE_HEIGHT)))


def _routes(places: list[Point]) -> list[tuple[int, int]]:
    """Straight ones that pass no planet, the shortest first. They cross only where there would be too few."""

    def span(ends: tuple[int, int]) -> float:
        return abs(places[ends[0]] - places[ends[1]])

    apart: list[tuple[int, int]] = []
    crossing: list[tuple[int, int]] = []
    for a, b in sorted(combinations(range(len(places)), 2), key=span):
        start, end = places[a], places[b]
        if all(distance_to_segment(place, start, end) >= CLEARANCE for place in places if place not in (start, end)):
            crosses = any(cross(start, end, places[c], places[d]) for c, d in apart)
            (crossing if crosses else apart).append((a, b))
    return sorted([*apart, *crossing[:_MOST_CROSSINGS]][:_ROUTES], key=span)


def scatter(rng: Random) -> Json:
    """The routes and the map for a dealt setup: as many planets and routes as the author's, and the same lengths."""
    while len(places := _places(rng)) < len(PLANET_NAMES) or len(ends := _routes(places)) < _ROUTES:
        pass
    lengths = {pair: SHORTEST + rank * (LONGEST - SHORTEST + 1) // _ROUTES for rank, pair in enumerate(ends)}
    spots = [[int(place.real), int(place.imag)] for place in places]
    return {
        "routes": [{"a": a, "b": b, "length": length} for (a, b), length in sorted(lengths.items())],
        "map": {"width": PHONE_WIDTH, "height": PHONE_HEIGHT, "places": spots},
    }

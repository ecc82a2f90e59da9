"""Where planets, routes and their labels go on the map. The same galaxy always gets the same map."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from companion.games.truckin.new_galaxy import AUTHORS_ROUTES
from companion.games.truckin.setup import LARGEST_MAP, Map, TruckinSetup
from companion.games.truckin.view.geometry import Point, cross, curve, distance_to_path, distance_to_segment

Ends = tuple[tuple[int, int], ...]

# The room that a phone of 390 × 664 has for the map, between the scores and the hand.
PHONE_WIDTH, PHONE_HEIGHT = 374, 372
PLANET_RADIUS = 26
# Demand, cargo and freighters lie on a planet's rim, so labels keep further off than the disc itself.
DOCK_RADIUS = 38
LABEL_RADIUS = 12
SPACING = 2 * (DOCK_RADIUS + LABEL_RADIUS) + 2
CLEARANCE = DOCK_RADIUS + 5
# How long the longest route should be drawn. The shortest gets `SPACING`.
_LONGEST_DRAWN = 230
# Comparisons of two things on the map that the search may make: it has to stay well under a second.
_SEARCH_BUDGET = 500_000
_BENDS = (0, 30, -30, 60, -60, 100, -100, 150, -150, 210, -210)

# These give the author's galaxy one crossing. None can have fewer.
_AUTHORS_PLACES = (
    194 + 328j,
    142 + 88j,
    244 + 230j,
    42 + 38j,
    336 + 297j,
    145 + 198j,
    250 + 114j,
    38 + 271j,
    336 + 39j,
)


class Span(NamedTuple):
    """How long a route should be drawn, and by how much it can miss that before it is as bad as a crossing."""

    best: float
    slack: float


@dataclass(frozen=True, slots=True)
class RoutePlace:
    start: Point
    control: Point
    end: Point
    label: Point
    # The point of the route that the label stands for; the label itself unless there was no room.
    anchor: Point


@dataclass(frozen=True, slots=True)
class Layout:
    width: int
    height: int
    planets: tuple[Point, ...]
    routes: tuple[RoutePlace, ...]


def _canvas(planets: int, routes: int) -> tuple[int, int]:
    area = max(planets * 15_400, planets * 11_000 + routes * 3_200, 80_000)
    width = max(PHONE_WIDTH, round(math.sqrt(area)))
    return width, round(area / width)


def _grid(count: int, width: int, height: int) -> list[Point]:
    columns = (width - 2 * DOCK_RADIUS) // SPACING + 1
    rows = max(2, math.ceil(count / columns))
    across, down = (width - 2 * DOCK_RADIUS) / (columns - 1), (height - 2 * DOCK_RADIUS) / (rows - 1)
    return [complex(DOCK_RADIUS + n % columns * across, DOCK_RADIUS + n // columns * down) for n in range(count)]


def _trouble(places: list[Point], ends: Ends, spans: list[Span], moved: tuple[int, ...]) -> float:
    """How bad the map is around the planets that moved."""
    trouble = 0.0
    for index, (a, b) in enumerate(ends):
        start, end, touched = places[a], places[b], a in moved or b in moved
        for planet in range(len(places)) if touched else moved:
            if planet != a and planet != b and (gap := distance_to_segment(places[planet], start, end)) < CLEARANCE + 8:
                trouble += 0.3 + (CLEARANCE + 8 - gap) / 9
        if not touched:
            continue
        trouble += ((abs(end - start) - spans[index].best) / spans[index].slack) ** 2
        for other, (c, d) in enumerate(ends):
            counted_already = other < index and (c in moved or d in moved)
            if not counted_already and a != c != b and a != d != b and cross(start, end, places[c], places[d]):
                trouble += 1
    spread = (abs(places[one] - place) for one in moved for place in places)
    return trouble + sum((SPACING / distance) ** 4 / 4 for distance in spread if distance)


def _spans(lengths: Sequence[int]) -> list[Span]:
    low, high = min(lengths, default=0), max(lengths, default=0)
    return [Span(SPACING + (_LONGEST_DRAWN - SPACING) * (length - low) / max(3, high - low), 60) for length in lengths]


def _arrange(places: list[Point], ends: Ends, spans: list[Span], width: int, height: int, warmth: float) -> list[Point]:
    """Simulated annealing, with less `warmth` from a good start. The seed is fixed, so this is a pure function."""
    rng, count = Random(0), len(places)
    degree = 2 * len(ends) / count
    tries = int(warmth * min(400 * count, _SEARCH_BUDGET / (2 * (degree + 1) * (len(ends) + count))))
    for attempt in range(tries):
        heat = warmth * (1 - attempt / tries)
        one, other = rng.sample(range(count), 2)
        changed = places.copy()
        if rng.random() < 0.3:
            moved: tuple[int, ...] = (one, other)
            changed[one], changed[other] = places[other], places[one]
        else:
            moved, reach = (one,), 8 + 90 * heat
            x = min(width - DOCK_RADIUS, max(DOCK_RADIUS, rng.gauss(places[one].real, reach)))
            y = min(height - DOCK_RADIUS, max(DOCK_RADIUS, rng.gauss(places[one].imag, reach)))
            changed[one] = complex(round(x), round(y))
            if any(abs(changed[one] - place) < SPACING for index, place in enumerate(places) if index != one):
                continue
        worse = _trouble(changed, ends, spans, moved) - _trouble(places, ends, spans, moved)
        if worse <= 0 or rng.random() < math.exp(-worse / (0.02 + 1.5 * heat**2)):
            places = changed
    return places


def _bend(places: list[Point], a: int, b: int, taken: list[Point], size: Point) -> Point:
    """The control point of the straightest curve that passes no other planet and hides no twin route."""
    start, end = places[a], places[b]
    middle, sideways = (start + end) / 2, (end - start) / abs(end - start) * 1j

    def trouble(control: Point) -> float:
        path = curve(start, control, end)
        gaps = (distance_to_path(place, path) for index, place in enumerate(places) if index not in (a, b))
        outside = any(not (LABEL_RADIUS < p.real < size.real - LABEL_RADIUS and 0 < p.imag < size.imag) for p in path)
        twin = any(abs(control - other) < 50 for other in taken)
        return sum(max(0, CLEARANCE - 4 - gap) for gap in gaps) + 100 * (outside + twin)

    return middle if not trouble(middle) else min((middle + sideways * bend for bend in _BENDS), key=trouble)


def _label(
    path: list[Point], others: list[list[Point]], planets: list[Point], labels: list[Point], size: Point
) -> tuple[Point, Point]:
    """A free spot on the route, best in its middle and away from other routes; failing that, beside it."""

    def free(spot: Point) -> bool:
        return (
            LABEL_RADIUS <= spot.real <= size.real - LABEL_RADIUS
            and LABEL_RADIUS <= spot.imag <= size.imag - LABEL_RADIUS
            and all(abs(spot - planet) >= DOCK_RADIUS + LABEL_RADIUS for planet in planets)
            and all(abs(spot - label) >= 2 * LABEL_RADIUS + 2 for label in labels)
        )

    def crowding(spot: Point) -> float:
        near = (max(0, LABEL_RADIUS + 8 - distance_to_path(spot, other)) for other in others)
        close = sum(max(0, 44 - abs(spot - label)) for label in labels)
        # The cargo under a planet is wider than the planet.
        on_cargo = sum(max(0, 20 - distance_to_segment(spot, at - 28 + 29j, at + 28 + 29j)) for at in planets)
        return 10 * (sum(near) + on_cargo) + 3 * close + abs(spot - middle) / 2

    middle = path[len(path) // 2]
    if spots := [spot for spot in path[2:-2] if free(spot)]:
        best = min(spots, key=crowding)
        return best, best
    around = (complex(x, y) for x in range(0, int(size.real), 8) for y in range(0, int(size.imag), 8))
    return next(filter(free, sorted(around, key=lambda spot: abs(spot - middle))), middle), middle


def _map(width: int, height: int, places: Iterable[Point]) -> Map:
    return Map(width=width, height=height, places=tuple((round(at.real), round(at.imag)) for at in places))


def _is_authors(ends: Ends) -> bool:
    return sorted(map(sorted, ends)) == sorted(map(sorted, AUTHORS_ROUTES))


def fitted_map(count: int, ends: Ends, lengths: Sequence[int]) -> Map:
    """For a new table to keep: longer routes are drawn longer, as far as a plane allows."""
    spans = _spans(lengths)
    if not _is_authors(ends):
        width, height = _canvas(count, len(ends))
        return _map(width, height, _arrange(_grid(count, width, height), ends, spans, width, height, 1))
    # The author's ring can be turned and mirrored on its places, and one way suits its lengths best.
    planets = tuple(range(count))
    ways = ([_AUTHORS_PLACES[(turn + way * n) % count] for n in planets] for turn in planets for way in (1, -1))
    start = min(ways, key=lambda places: _trouble(places, ends, spans, planets))
    return _map(PHONE_WIDTH, PHONE_HEIGHT, _arrange(start, ends, spans, PHONE_WIDTH, PHONE_HEIGHT, 0.35))


def _placed(count: int, ends: Ends, given: Map | None) -> tuple[int, int, list[Point]]:
    """Tables without a map have printed these places on their boards, so they must never change."""
    if given:
        return given.width, given.height, [complex(x, y) for x, y in given.places]
    if _is_authors(ends):
        return PHONE_WIDTH, PHONE_HEIGHT, list(_AUTHORS_PLACES)
    (width, height), all_short = _canvas(count, len(ends)), [Span(0, 400)] * len(ends)
    return width, height, _arrange(_grid(count, width, height), ends, all_short, width, height, 1)


@lru_cache(maxsize=256)
def lay_out(count: int, ends: Ends, given: Map | None = None) -> Layout:
    width, height, places = _placed(count, ends, given)
    size = complex(width, height)
    controls: list[Point] = []
    for index, (a, b) in enumerate(ends):
        twins = [controls[other] for other in range(index) if {*ends[other]} == {a, b}]
        controls.append(_bend(places, a, b, twins, size))
    courses = [(places[a], control, places[b]) for (a, b), control in zip(ends, controls, strict=True)]
    rough = [curve(*course, pieces=4) for course in courses]
    labels: dict[int, tuple[Point, Point]] = {}
    # Short routes have the least room, so they choose first.
    for index in sorted(range(len(ends)), key=lambda index: abs(courses[index][0] - courses[index][2])):
        placed = [label for label, _ in labels.values()]
        labels[index] = _label(
            curve(*courses[index], pieces=16), rough[:index] + rough[index + 1 :], places, placed, size
        )
    return Layout(width, height, tuple(places), tuple(RoutePlace(*courses[i], *labels[i]) for i in range(len(ends))))


def layout_of(setup: TruckinSetup) -> Layout | None:
    """Kept with the setup, since a large galaxy takes seconds."""
    if setup.planets and not setup.drawn:
        setup.drawn.append(lay_out(len(setup.planets), setup.all_ends, setup.map))
    return next(iter(setup.drawn), None)


@lru_cache(maxsize=1024)
def with_route(layout: Layout, ends: tuple[int, int]) -> Layout:
    """One more route, for which nothing else moves."""
    places, size = list(layout.planets), complex(layout.width, layout.height)
    start, end = (places[planet] for planet in ends)
    twins = [route.control for route in layout.routes if {route.start, route.end} == {start, end}]
    course = start, _bend(places, *ends, twins, size), end
    others = [curve(route.start, route.control, route.end, pieces=4) for route in layout.routes]
    label = _label(curve(*course, pieces=16), others, places, [route.label for route in layout.routes], size)
    return replace(layout, routes=(*layout.routes, RoutePlace(*course, *label)))


def kept_map(layout: Layout, moved: Sequence[int | None], count: int) -> Map | None:
    """The map of a corrected galaxy, whose planets stay where they were. None if it has no room for the new ones."""
    places = {now: place for now, place in zip(moved, layout.planets, strict=False) if now is not None}
    height = layout.height
    for planet in sorted(set(range(count)) - set(places)):
        across = range(DOCK_RADIUS, layout.width - DOCK_RADIUS + 1, 10)
        spots = (complex(x, y) for y in range(DOCK_RADIUS, LARGEST_MAP - DOCK_RADIUS, 10) for x in across)
        free = (spot for spot in spots if all(abs(spot - place) >= SPACING for place in places.values()))
        if (spot := next(free, None)) is None:
            return None
        places[planet], height = spot, max(height, round(spot.imag) + DOCK_RADIUS)
    return _map(layout.width, height, (places[planet] for planet in range(count)))

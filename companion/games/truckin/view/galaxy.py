"""The map as the template draws it."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from companion.core.kit import Choice, Message, Text, isolated
from companion.core.words import without_bidi_controls
from companion.games.truckin.components import cargo_words
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.geometry import Point
from companion.games.truckin.view.heaps import Heap, by_icon, heaps
from companion.games.truckin.view.layout import (
    DOCK_RADIUS,
    LABEL_RADIUS,
    PHONE_WIDTH,
    PLANET_RADIUS,
    Layout,
    RoutePlace,
    layout_of,
    with_route,
)
from companion.games.truckin.view.moves import Moves

_NAME_LETTERS, _SQUEEZED_LETTERS = 7.5, 12.5
_LOOSE_CARGO = 6
# Where freighters dock, clear of a planet's name, demand and cargo. The top is free only without demand.
_TOP, _SIDES, _OVER_DEMAND = -23j, (-38 - 13j, 38 - 13j, -38 + 14j, 38 + 14j), -47j
# From a route's length to its mines or the attack ship.
_BESIDE = 23
# From a planet to its demand, and from there to the takings, if the demand is of one colour or of more.
_DEMAND, _TAKINGS, _TAKINGS_OF_MORE, _TAKINGS_ON_TOP = -28j, 33 - 2j, 42 - 2j, -22j
_TAKINGS_RADIUS = 14


@dataclass(slots=True)
class PlanetMark:
    number: int
    x: int
    y: int
    label: str
    home: int | None
    cargo: list[Heap]
    demand: list[Heap]
    # What the viewer's hold would sell for here, and where, from the planet, there is room to say so.
    takings: int
    takings_at: str
    suggested: bool
    facts: Text
    choice: Choice | None

    @property
    def squeezed(self) -> bool:
        return _width(self.label) > _NAME_LETTERS


@dataclass(slots=True)
class RouteMark:
    number: int
    path: str
    at: str
    leader: str
    length: int
    owner: int | None
    # Where these lie, from `at`; empty if the route has none.
    attack_ship: str
    mines: str
    blocked: bool
    suggested: bool
    facts: Text
    choice: Choice | None


@dataclass(slots=True)
class Galaxy:
    width: int
    height: int
    planets: list[PlanetMark]
    routes: list[RouteMark]
    # Each seat, and where its freighter is.
    freighters: list[tuple[int, str]]
    # Whether a move on it would be out of order.
    early: bool

    @property
    def wide(self) -> bool:
        return max(self.width, self.height) > PHONE_WIDTH * 1.1


def _width(text: str) -> float:
    """In average letters."""
    return sum(
        1.9 if unicodedata.east_asian_width(c) in "WF" else 1.4 if c in "MWmw" or c.isupper() else 1 for c in text
    )


def _short(name: str) -> str:
    """Names that begin alike differ at the end, so a long one keeps its last word and loses its middle."""
    *first, last = name.split()
    if _width(name) > _SQUEEZED_LETTERS:
        name = " ".join([*(f"{word[0]}." for word in first), last])
    short, kept = name, len(name)
    while _width(short) > _SQUEEZED_LETTERS:
        kept -= 1
        short = f"{name[: kept // 2].rstrip()}…{name[-(kept - kept // 2) :].lstrip()}"
    return short


def routes_by_planet(state: TruckinState) -> list[dict[int, Text]]:
    """For each planet, its routes by index, named from there. So every route stands under both of its ends."""
    setup, routes = state.setup, state.routes.items()
    return [
        {index: setup.between(planet, route.other_end(planet)) for index, route in routes if planet in route.ends}
        for planet in range(len(setup.planets))
    ]


def planet_facts(state: TruckinState, index: int) -> Text:
    setup, cargo, demand = state.setup, state.cargo[index], state.demand[index]
    facts = [
        Message("cargo {cargo}", cargo=cargo_words(cargo)) if any(cargo.values()) else Message("no cargo"),
        Message("demand {cargo}", cargo=cargo_words(demand)) if any(demand.values()) else Message("no demand"),
        *(Message("freighter of {name}", name=state.name(n)) for n in state.seats if state.players[n].at == index),
        *(Message("home of {name}", name=state.name(n)) for n in state.seats if setup.players[n].home == index),
    ]
    return Message("{planet}: {facts:semicolons}", planet=setup.planet_name(index), facts=facts)


def route_facts(state: TruckinState, index: int, name: Text) -> Text:
    facts: list[Text] = [
        state.name(state.owners[index])
        if index in state.owners
        else Message.in_context("a route without an owner", "free")
    ]
    facts += [Message("mined")] if index in state.mined else []
    facts += [Message("attack ship")] if index == state.attack_ship else []
    facts += [Message("blocked")] if index == state.blocked else []
    length = state.routes[index].length
    return Message("{route}: length {length}, {facts:commas}", route=name, length=length, facts=facts)


def _xy(point: Point) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _roomiest(layout: Layout, at: Point, steps: Iterable[Point]) -> list[Point]:
    """Steps from a place, those first that end furthest from the edge, the routes' lengths and other planets."""

    def room(step: Point) -> int:
        spot = at + step
        edge = 10 + min(spot.real, spot.imag, layout.width - spot.real, layout.height - spot.imag)
        planets = (abs(spot - planet) - PLANET_RADIUS for planet in layout.planets if planet != at)
        return round(min(edge, *planets, *(abs(spot - route.label) for route in layout.routes)))

    return sorted(steps, key=room, reverse=True)


def _freighters(state: TruckinState, layout: Layout) -> list[tuple[int, str]]:
    docks: dict[int, list[Point]] = {}
    for planet in set(map(state.freighter, state.seats)):
        sides = _roomiest(layout, layout.planets[planet], _SIDES)
        steps = [*sides, _OVER_DEMAND] if any(state.demand[planet].values()) else [_TOP, *sides]
        docks[planet] = [layout.planets[planet] + step for step in steps]
    return [(seat, _xy(docks[state.freighter(seat)].pop(0))) for seat in state.seats]


def _takings_spots(state: TruckinState, layout: Layout, moves: Moves) -> dict[int, Point]:
    """Each touches its planet's demand, and keeps away from whatever else it could hide or be thought to belong to."""
    spots: dict[int, Point] = {}

    def crowding(planet: int, spot: Point) -> float:
        edge = min(spot.real, spot.imag, layout.width - spot.real, layout.height - spot.imag)
        others = [at for index, at in enumerate(layout.planets) if index != planet]
        gaps = [
            *(abs(spot - at - part) - DOCK_RADIUS for at in others for part in (_DEMAND, -_DEMAND)),
            *(abs(spot - route.label) - LABEL_RADIUS for route in layout.routes),
            *(abs(spot - other) - 2 * _TAKINGS_RADIUS for other in spots.values()),
        ]
        return 1000 * (edge < _TAKINGS_RADIUS - 8) + sum(max(0, _TAKINGS_RADIUS - gap) ** 2 for gap in gaps)

    for planet in (planet for planet, points in moves.takings.items() if points):
        right = _TAKINGS if sum(map(bool, state.demand[planet].values())) == 1 else _TAKINGS_OF_MORE
        near = (layout.planets[planet] + _DEMAND + step for step in (right, -right.conjugate(), _TAKINGS_ON_TOP))
        spots[planet] = min(near, key=partial(crowding, planet))
    return spots


def _planet(state: TruckinState, index: int, layout: Layout, moves: Moves, takings_at: Point | None) -> PlanetMark:
    setup, at = state.setup, layout.planets[index]
    facts, takings = planet_facts(state, index), moves.takings.get(index, 0)
    if takings:
        facts = Message("{facts}. Your hold would sell for {points} here.", facts=facts, points=takings)
    return PlanetMark(
        number=index,
        x=round(at.real),
        y=round(at.imag),
        label=isolated(_short(without_bidi_controls(setup.planets[index].name).strip() or "?")),
        home=next((seat for seat, player in enumerate(setup.players) if player.home == index), None),
        cargo=heaps(by_icon(setup, state.cargo[index]), _LOOSE_CARGO),
        demand=heaps(by_icon(setup, state.demand[index]), 0),
        takings=takings,
        takings_at="" if takings_at is None else _xy(takings_at - at),
        suggested=any(sale.planet == index for sale in moves.sale),
        facts=facts,
        choice=moves.planets.get(index),
    )


def _route(state: TruckinState, index: int, place: RoutePlace, layout: Layout, moves: Moves) -> RouteMark:
    mined, attacked = index in state.mined, index == state.attack_ship
    # On the route where it is long enough, and else beside it.
    along = _BESIDE * (place.end - place.start) / abs(place.end - place.start)
    spots = _roomiest(layout, place.label, (along, -along, along * 1j, along * -1j)) if mined or attacked else []
    return RouteMark(
        number=index,
        path=f"M{_xy(place.start)}Q{_xy(place.control)} {_xy(place.end)}",
        at=_xy(place.label),
        leader="" if place.anchor == place.label else f"M{_xy(place.anchor)}L{_xy(place.label)}",
        length=state.routes[index].length,
        owner=state.owners.get(index),
        attack_ship=_xy(spots.pop(0)) if attacked else "",
        mines=_xy(spots.pop(0) * 0.8) if mined else "",
        blocked=index == state.blocked,
        suggested=index == moves.course,
        facts=route_facts(state, index, state.setup.route_name(index)),
        choice=moves.routes.get(index),
    )


def galaxy(state: TruckinState, moves: Moves, early: bool = False) -> Galaxy:
    setup, layout = state.setup, layout_of(state.setup)
    assert layout
    # Closed routes keep their room, so that nothing on the map moves.
    numbers, routes = list(setup.numbered_routes | state.rerouted), state.routes
    for opened in numbers[len(setup.routes) :]:
        layout = with_route(layout, setup.ends(opened))
    places, spots = zip(numbers, layout.routes, strict=True), _takings_spots(state, layout, moves)
    return Galaxy(
        layout.width,
        layout.height,
        [_planet(state, index, layout, moves, spots.get(index)) for index in range(len(setup.planets))],
        [_route(state, index, place, layout, moves) for index, place in places if index in routes],
        _freighters(state, layout),
        early,
    )

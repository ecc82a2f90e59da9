"""The map as the template draws it."""

import cmath
import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from companion.core.kit import Choice, Message, Text, isolated
from companion.core.words import without_bidi_controls
from companion.games.truckin.components import COLOURS, cargo_words
from companion.games.truckin.setup import TruckinSetup
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.layout import PHONE_WIDTH, PLANET_RADIUS, Layout, RoutePlace, lay_out, with_route
from companion.games.truckin.view.moves import Moves

_NAME_LETTERS, _SQUEEZED_LETTERS = 9, 14.5
_CHIP_WIDTH = 19
# Where freighters can dock on a planet's rim, clear of its name, chips and house.
_DOCKS = [cmath.rect(PLANET_RADIUS + 8, math.radians(angle)) for angle in (-55, -125, 55, 125, -90)]


@dataclass(slots=True)
class Chip:
    x: float
    y: int
    tone: str
    count: int


@dataclass(slots=True)
class PlanetMark:
    x: int
    y: int
    label: str
    home: int | None
    cargo: list[Chip]
    demand: list[Chip]
    freighters: list[tuple[int, int, int]]
    facts: Text
    choice: Choice | None

    @property
    def squeezed(self) -> bool:
        return _width(self.label) > _NAME_LETTERS


@dataclass(slots=True)
class RouteMark:
    number: int
    path: str
    x: int
    y: int
    leader: str
    length: int
    owner: int | None
    mined: bool
    attacked: bool
    blocked: bool
    facts: Text
    choice: Choice | None


@dataclass(slots=True)
class Galaxy:
    width: int
    height: int
    planets: list[PlanetMark]
    routes: list[RouteMark]

    @property
    def wide(self) -> bool:
        return max(self.width, self.height) > PHONE_WIDTH * 1.1


def tones(setup: TruckinSetup) -> dict[str, str]:
    """The colour and shape of each cargo. A colour with a name of its own takes one that is left over."""
    spare = (tone for tone in COLOURS if tone not in setup.colours)
    return {colour: colour if colour in COLOURS else next(spare) for colour in setup.colours}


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


def _chips(counts: Mapping[str, int], tone_of: Mapping[str, str], side: int) -> list[Chip]:
    """Three to a row, from the name outwards: `side` is 1 below it and -1 above."""
    shown = [(colour, count) for colour, count in counts.items() if count]
    rows = ((shown[:3], 12), (shown[3:], 23)) if len(shown) > 3 else ((shown, 16),)
    return [
        Chip((index - (len(row) - 1) / 2) * _CHIP_WIDTH, side * y, tone_of[colour], count)
        for row, y in rows
        for index, (colour, count) in enumerate(row)
    ]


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
    facts: list[Text] = [state.name(state.owners[index]) if index in state.owners else Message("free")]
    facts += [Message("mined")] if index in state.mined else []
    facts += [Message("attack ship")] if index == state.attack_ship else []
    facts += [Message("blocked")] if index == state.blocked else []
    length = state.routes[index].length
    return Message("{route}: length {length}, {facts:commas}", route=name, length=length, facts=facts)


def _room(layout: Layout, spot: complex) -> float:
    """For a freighter: how far the nearest label is, or none at the map's edge."""
    inside = 12 <= spot.real <= layout.width - 12 and 10 <= spot.imag <= layout.height - 10
    return inside * min(abs(spot - route.label) for route in layout.routes)


def _planet(state: TruckinState, index: int, layout: Layout, tone_of: Mapping[str, str], moves: Moves) -> PlanetMark:
    at = layout.planets[index]
    home = next((seat for seat, player in enumerate(state.setup.players) if player.home == index), None)
    here = [seat for seat, player in enumerate(state.players) if player.at == index]
    roomiest = sorted(_DOCKS, key=lambda dock: -_room(layout, at + dock)) if here else []
    docks = zip(here, roomiest, strict=False)
    return PlanetMark(
        round(at.real),
        round(at.imag),
        isolated(_short(without_bidi_controls(state.setup.planets[index].name).strip() or "?")),
        home,
        _chips(state.cargo[index], tone_of, 1),
        _chips(state.demand[index], tone_of, -1),
        [(seat, round(dock.real), round(dock.imag)) for seat, dock in docks],
        planet_facts(state, index),
        moves.planets.get(index),
    )


def _xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _route(state: TruckinState, index: int, place: RoutePlace, moves: Moves) -> RouteMark:
    owner, length = state.owners.get(index), state.routes[index].length
    mined, attacked, blocked = index in state.mined, index == state.attack_ship, index == state.blocked
    return RouteMark(
        index,
        f"M{_xy(place.start)}Q{_xy(place.control)} {_xy(place.end)}",
        round(place.label.real),
        round(place.label.imag),
        "" if place.anchor == place.label else f"M{_xy(place.anchor)}L{_xy(place.label)}",
        length,
        owner,
        mined,
        attacked,
        blocked,
        route_facts(state, index, state.setup.route_name(index)),
        moves.routes.get(index),
    )


def layout_of(setup: TruckinSetup) -> Layout | None:
    """Kept with the setup, since a large galaxy takes seconds."""
    if setup.planets and not setup.drawn:
        setup.drawn.append(lay_out(len(setup.planets), setup.joined, setup.map))
    return next(iter(setup.drawn), None)


def galaxy(state: TruckinState, moves: Moves) -> Galaxy:
    setup, tone_of = state.setup, tones(state.setup)
    layout = layout_of(setup)
    assert layout
    # Closed routes keep their room, so that nothing on the map moves.
    numbers, routes = list(setup.numbered_routes | state.rerouted), state.routes
    for opened in numbers[len(setup.routes) :]:
        layout = with_route(layout, setup.ends(opened))
    places = zip(numbers, layout.routes, strict=True)
    return Galaxy(
        layout.width,
        layout.height,
        [_planet(state, index, layout, tone_of, moves) for index in range(len(setup.planets))],
        [_route(state, index, place, moves) for index, place in places if index in routes],
    )

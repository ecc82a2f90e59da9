"""Where a freighter can get to on its own routes, and what it would earn on the way."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.core.kit import in_all
from companion.games.truckin.components import MOST_SOLD, flight_price
from companion.games.truckin.rules.ship import most_loaded
from companion.games.truckin.state import TruckinState

# In points: a cargo that is loaded into a hold which is short of its colour.
_LOADED = 0.25


class Trip(NamedTuple):
    routes: tuple[int, ...]
    stops: tuple[int, ...]
    fuel: int
    worth: float
    hold: Mapping[str, int]


def lanes(state: TruckinState, seat: int) -> dict[int, list[tuple[int, int, int]]]:
    """By planet, the seat's open routes from there: each one's number, its other end and its fuel."""
    found: dict[int, list[tuple[int, int, int]]] = {}
    for number, route in state.routes_of(seat).items():
        fuel = in_all(flight_price(route.length, state.options.cheap_fuel)).get("fuel", 0)
        for end in route.ends if number != state.blocked else ():
            found.setdefault(end, []).append((number, route.other_end(end), fuel))
    return found


def fuel_to(state: TruckinState, seat: int) -> dict[int, int]:
    """By planet, the least fuel for an arrival there. The planet that it stands on takes a flight out and back."""
    ways, least, frontier = lanes(state, seat), dict[int, int](), [(state.freighter(seat), 0)]
    for planet, spent in frontier:
        for _, there, fuel in ways.get(planet, ()):
            if there not in least or spent + fuel < least[there]:
                least[there] = spent + fuel
                frontier.append((there, spent + fuel))
    return least


def worth_of_loading(hold: Mapping[str, int], cargo: Mapping[str, int]) -> float:
    """Only what fills a colour up to one full sale counts."""
    return _LOADED * sum(min(count, max(0, MOST_SOLD - hold[colour])) for colour, count in cargo.items())


def _arrival(state: TruckinState, planet: int, hold: Mapping[str, int]) -> tuple[float, Mapping[str, int]]:
    """Its worth and the hold after it: the freighter loads what is most wanted there, and sells."""
    demand, there = state.demand[planet], state.cargo[planet]
    colours = sorted(demand, key=lambda colour: (-demand[colour], hold[colour]))
    loaded = Counter([colour for colour in colours for _ in range(there[colour])][: most_loaded(there)])
    worth, after, room = worth_of_loading(hold, loaded), {}, MOST_SOLD
    for colour in colours:
        sold = min(room, hold[colour] + loaded[colour]) if demand[colour] else 0
        worth, after[colour], room = worth + sold * demand[colour], hold[colour] + loaded[colour] - sold, room - sold
    return worth, after


def trips(state: TruckinState, seat: int, fuel: int, flights: int) -> Iterator[Trip]:
    """Of each length only the best to each planet is followed further, so a large galaxy takes no longer."""
    ways, start = lanes(state, seat), state.freighter(seat)
    best = {start: Trip((), (), 0, 0, state.players[seat].hold)}
    for _ in range(flights):
        so_far, best = best, {}
        for planet, trip in so_far.items():
            for route, there, price in ways.get(planet, ()):
                if trip.fuel + price > fuel:
                    continue
                worth, hold = (0, trip.hold) if there in trip.stops else _arrival(state, there, trip.hold)
                longer = Trip((*trip.routes, route), (*trip.stops, there), trip.fuel + price, trip.worth + worth, hold)
                if there not in best or (longer.worth, -longer.fuel) > (best[there].worth, -best[there].fuel):
                    best[there] = longer
        yield from best.values()

"""What the map points out: the planets where a move is possible now, and the one that a card or prompt is about."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from companion.core.kit import Offer, Region
from companion.games.gaia.base.asking import PLAINLY, Way, is_open, nearby
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import RANGE_A_QIC
from companion.games.gaia.base.mines import mine_terms
from companion.games.gaia.base.offers.building import (
    is_unformed,
    mine_on,
    mine_sites,
    opening,
    payable_grants,
    project_on,
    project_sites,
)
from companion.games.gaia.base.plans import Plan, planner
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex, distance
from companion.games.gaia.starmap import slots as map_slots
from companion.games.gaia.starmap.drawing import Point, centre, gathered
from companion.games.gaia.starmap.state import NEIGHBOURHOOD, bases, galaxy_of, hex_of, power_values

# A move is possible; it is with more than the usual range; no move is, but the planet is free and in range.
OPEN, BOOSTED, IN_RANGE = "open", "boosted", "in-range"


def _alike(state: GaiaState, seat: int) -> Iterable[list[Planet]]:
    """The planets to build on, grouped so that only their distance tells their prices apart."""
    player, built = state.players[seat], state.built
    taken = {planet for other in state.players for planet in other.gaiaformers if other is not player}
    taken.update(player.forming, player.structures)
    groups: dict[object, list[Planet]] = {}
    for planet in dict.fromkeys((*mine_sites(state, seat), *project_sites(state, seat))):
        if planet.id not in taken:
            kind = "shared" if planet.id in built else "formed" if planet.id in player.gaiaformers else planet.printed
            groups.setdefault(kind, []).append(planet)
    return groups.values()


def lit_planets(state: GaiaState, seat: int) -> set[str]:
    """Where the seat can pay for a mine or a gaiaformer now, in any way. Without stocks, that is within one QIC."""
    if not state.round or state.is_over or seat in state.passed:
        return set()
    planned: Callable[[Offer], Plan] = planner(state, seat)
    player, hexes, own = state.players[seat], galaxy_of(state).hex_of, bases(state, seat)
    grants = payable_grants(state, seat, ("mine", "gaiaformer")) if state.setup.keeps_stocks else {}
    openings = [(grant, way) for name, grant in grants.items() if (way := opening(state, seat, name))]
    ferries, near = map_slots.FERRIES.gather(state.rules, state, seat), nearby(state, seat)

    def can_build(planet: Planet, way: Way) -> bool:
        build = project_on if is_unformed(state, seat, planet) else mine_on
        return bool((move := build(state, seat, planet.id, way)) and is_open(move.warnings) and planned(move).can_pay)

    def length(planet: Planet) -> int:
        return min(distance(hexes[planet.id], base) for base in own) if own and planet.id in hexes else 0

    lit: set[str] = set()
    for group in _alike(state, seat):
        lengths = {planet: length(planet) for planet in group if state.setup.keeps_stocks or planet.id in near}
        nearest, takes_steps = sorted(lengths, key=lengths.__getitem__), mine_terms(state, seat, group[0]).steps
        ways = [PLAINLY, *(way for grant, way in openings if takes_steps or not grant.steps)]
        # Range only ever adds to the price, so each way goes on from where the one before it fell short.
        reached = 0
        for way in ways:
            while reached < len(nearest) and can_build(nearest[reached], way):
                alike = max(lengths[nearest[reached]], player.range)
                reached = sum(lengths[planet] <= alike for planet in nearest)
        lit.update(planet.id for planet in nearest[:reached])
        for way, within_reach in ferries:
            dark = [planet for planet in group if planet.id in within_reach and planet.id not in lit]
            lit.update(planet.id for planet in (dark if dark and can_build(dark[0], way) else ()))
    return lit


def lights(state: GaiaState, seat: int, to_move: bool) -> dict[str, str]:
    """By planet. The others are drawn faint."""
    taken = state.built
    in_range = nearby(state, seat, -RANGE_A_QIC) if state.round else galaxy_of(state).hex_of
    found = dict.fromkeys(sorted(planet for planet in in_range if planet not in taken), IN_RANGE)
    for planet in sorted(lit_planets(state, seat)) if to_move else ():
        found[planet] = OPEN if planet in in_range or planet in state.players[seat].gaiaformers else BOOSTED
    return found


def lit_region(state: GaiaState, lit: dict[str, str]) -> Region:
    formed = {name for player in state.players for name in player.gaiaformers if name not in player.forming}
    looks = {name: "gaia" if name in formed else state.rules.planets[name].printed for name in lit}
    placed = (((light, looks[name]), centre(at)) for name, light in lit.items() if (at := hex_of(state, name)))
    return Region("starmap/lit", gathered(placed))


class Spot(NamedTuple):
    at: Point
    # Whether the map goes there.
    close: bool
    # Whose move it was, for a prompt.
    by: int | None = None
    # Each neighbour's structure that would be offered a charge, its power value, and its direction in degrees.
    charges: tuple[tuple[Point, int, int], ...] = ()


def prompt_spot(state: GaiaState, planet: str, by: int, close: bool) -> Region | None:
    return Region("starmap/spot", Spot(centre(at), close, by)) if (at := hex_of(state, planet)) else None


def card_spot(state: GaiaState, at: Hex, neighbours: Iterable[int]) -> Region:
    middle, charges = centre(at), []
    for seat in neighbours:
        near = {of: power for of, power in power_values(state, seat).items() if distance(of, at) <= NEIGHBOURHOOD}
        there = centre(max(near, key=near.__getitem__))
        direction = math.degrees(math.atan2(there.y - middle.y, there.x - middle.x))
        charges.append((there, max(near.values()), round(direction)))
    return Region("starmap/spot", Spot(middle, True, charges=tuple(charges)))

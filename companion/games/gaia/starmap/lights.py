"""What the map points out: the planets where a move is possible now, and the one that a card or prompt is about."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from companion.core.kit import Region
from companion.games.gaia.base.asking import nearby
from companion.games.gaia.base.components.prices import RANGE_A_QIC
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex, distance
from companion.games.gaia.starmap.drawing import Point, centre, gathered
from companion.games.gaia.starmap.state import NEIGHBOURHOOD, galaxy_of, hex_of, power_values
from companion.games.gaia.starmap.ways import lit_planets

# A move is possible; it is with more than the usual range; no move is, but the planet is free and in range.
OPEN, BOOSTED, IN_RANGE = "open", "boosted", "in-range"


def lights(state: GaiaState, seat: int, to_move: bool) -> dict[str, str]:
    """By planet. The others are drawn faint."""
    taken = {planet for player in state.players for planet in player.structures}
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

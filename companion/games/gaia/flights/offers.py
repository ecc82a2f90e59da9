"""Placing ships, their flights, and what they can do where they arrive."""

from collections.abc import Iterable, Iterator
from typing import cast

from companion.core.kit import Json, Offer, entry, link
from companion.games.gaia.base.asking import Lister, Way, as_a_turn, fits, offer, on_a_map
from companion.games.gaia.base.offers.building import mine_on, mine_sites, project_on, project_sites
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex, distance, within
from companion.games.gaia.flights.rules import BOOSTS, FlightOptions, ship_range, ships_of, unplaced
from companion.games.gaia.spaceships import offers as anywhere
from companion.games.gaia.spaceships.fleet import ship_sites
from companion.games.gaia.starmap.state import galaxy_of, hex_of, planet_at


def ships_are_on_the_map(state: GaiaState) -> bool:
    return state.setup.logs_moves and not cast(FlightOptions, state.setup.options).ships_off_map


def ships_on_map(state: GaiaState, seat: int) -> list[Hex]:
    return ships_of(state, seat) if ships_are_on_the_map(state) else []


def placings(state: GaiaState, seat: int) -> dict[str, Offer]:
    """By planet."""
    sites = ship_sites(state.players[seat]) if ships_are_on_the_map(state) and unplaced(state, seat) else []
    return {site: move for site in sites if (move := fits(offer(state, entry("ship", seat, planet=site))))}


def flight(seat: int, origin: Hex, to: Hex) -> Json:
    return entry("fly", seat, to=list(to)) | {"from": list(origin)}


def _flights(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    """As far as a ship gets without a boost."""
    ships, tiles = ships_on_map(state, seat), galaxy_of(state).tile_at
    for origin in dict.fromkeys(ships):
        picker = link("fly", ship=(number := ships.index(origin) + 1))
        for at in sorted((tiles.keys() - {origin}) & set(within(origin, ship_range(state.players[seat])))):
            landing = [link("planet", planet=planet, ship=number)] if (planet := planet_at(state, at)) else []
            yield offer(state, flight(seat, origin, at), sheets=[picker, *landing], rare=bool(landing))


def _approaches(state: GaiaState, seat: int, planets: Iterable[str], **fields: object) -> Iterator[tuple[str, Way]]:
    """Each way for a ship to reach one of these planets. The usual one is by the nearest ship, without a boost."""
    ships, most = ships_on_map(state, seat), ship_range(state.players[seat])
    for planet in planets if ships else ():
        at = hex_of(state, planet)
        lengths = {origin: length for origin in ships if at and (length := distance(origin, at)) <= most + BOOSTS}
        for rank, origin in enumerate(sorted(lengths, key=lengths.__getitem__)):
            sheet = link("planet", planet=planet, ship=ships.index(origin) + 1 if rank else None)
            yield planet, Way(fields | {"from": list(origin)}, [sheet], rank > 0 or lengths[origin] > most)


def _deliveries(state: GaiaState, seat: int) -> Iterator[Offer]:
    if on_a_map(state) and not ships_are_on_the_map(state):
        yield from anywhere.deliveries(state, seat)
    owned = (planet for planet in state.setup.planets if state.owner(planet) not in (None, seat))
    for approach in _approaches(state, seat, owned):
        yield from anywhere.deliveries_to(state, seat, *approach)


def _mines(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    if on_a_map(state) and not ships_are_on_the_map(state):
        yield from anywhere.mines(state, seat)
    for approach in _approaches(state, seat, (planet.id for planet in mine_sites(state, seat)), by_ship=True):
        yield mine_on(state, seat, *approach)


def _projects(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    approaches = _approaches(state, seat, project_sites(state, seat), by_ship=True)
    return (project_on(state, seat, *approach) for approach in approaches)


OFFERS: dict[str, Lister] = {
    "ship": lambda state, seat: () if state.counting else placings(state, seat).values(),
    "deliver": as_a_turn(_deliveries),
    "fly": as_a_turn(_flights),
    "mine": as_a_turn(_mines),
    "gaiaformer": as_a_turn(_projects),
}

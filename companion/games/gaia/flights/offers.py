"""Placing ships, their flights, and what they can do where they arrive."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from companion.core.kit import Offer, entry, link
from companion.core.rules import Begun
from companion.games.gaia.base.asking import Lister, Way, as_a_turn, fits, offer, offer_by, on_a_map
from companion.games.gaia.base.offers.building import mine_on, mine_sites, project_on, project_sites
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex, distance, within
from companion.games.gaia.flights.rules import FlightOptions, boosts_for, farthest, ships_of, unplaced
from companion.games.gaia.spaceships import offers as anywhere
from companion.games.gaia.spaceships.fleet import ship_sites
from companion.games.gaia.spaceships.voyages import launches, ship_range, voyage_of
from companion.games.gaia.starmap.state import galaxy_of, hex_of, planet_at


def ships_are_on_the_map(state: GaiaState) -> bool:
    return state.setup.logs_moves and not cast(FlightOptions, state.setup.options).ships_off_map


def ships_on_map(state: GaiaState, seat: int) -> list[Hex]:
    return ships_of(state, seat) if ships_are_on_the_map(state) else []


def placings(state: GaiaState, seat: int) -> dict[str, Offer]:
    """By planet."""
    sites = ship_sites(state.players[seat]) if ships_are_on_the_map(state) and unplaced(state, seat) else []
    return {site: move for site in sites if (move := fits(offer(state, entry("ship", seat, planet=site))))}


class Launch(NamedTuple):
    """One way to begin a ship's move, with what it leaves."""

    begun: Begun[GaiaState]
    seat: int

    @property
    def origins(self) -> list[Hex]:
        """Of the ships that have not had their move."""
        state = self.begun.state
        return list(Counter(ships_on_map(state, self.seat)) - Counter(voyage_of(state, self.seat).arrived))

    @property
    def reach(self) -> int:
        return ship_range(self.begun.state, self.seat)

    @property
    def farthest(self) -> int:
        return farthest(self.begun.state, self.seat)

    def boosts(self, length: int) -> list[tuple[str, ...]]:
        """The ways to get so far, the usual one first. With resources a QIC can stand in for the power."""
        state = self.begun.state
        least = boosts_for(state, self.seat, length)
        if least != ("power",) or not state.setup.keeps_stocks or voyage_of(state, self.seat).paid_qic:
            return [least]
        return [least, ("qic",)] if state.players[self.seat].bowls.power(1) else [("qic",), least]

    def way(self, origin: Hex, boosts: tuple[str, ...], **fields: object) -> Way:
        begun, options = self.begun, self.begun.state.setup.options
        if options.track_resources and boosts:
            fields["boosts"] = list(boosts)
        elif options.track_bowls and "power" in boosts:
            begun = begun.state.rules.book.begin(begun, entry("power", self.seat, move="spend", amount=1)) or begun
        return Way(fields | {"from": list(origin)}, begun=begun)


def launches_of(state: GaiaState, seat: int) -> list[Launch]:
    return [Launch(begun, seat) for begun in launches(state, seat)] if ships_on_map(state, seat) else []


def flight(state: GaiaState, seat: int, to: Hex, way: Way) -> Offer | None:
    return offer_by(state, way, entry("fly", seat, to=list(to)))


def _flights(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    """By the usual action, as far as a ship gets without a boost."""
    ships, tiles = ships_on_map(state, seat), galaxy_of(state).tile_at
    for launch in launches_of(state, seat)[:1]:
        for origin in launch.origins:
            picker, way = link("fly", ship=(number := ships.index(origin) + 1)), launch.way(origin, ())
            for at in sorted((tiles.keys() - {origin}) & set(within(origin, launch.reach))):
                landing = [link("planet", planet=planet, ship=number)] if (planet := planet_at(state, at)) else []
                yield flight(state, seat, at, way._replace(sheets=[picker, *landing], rare=bool(landing)))


def _approaches(state: GaiaState, seat: int, planets: Iterable[str], **fields: object) -> Iterator[tuple[str, Way]]:
    """Each ship's way to one of these planets. The usual one is by the nearest ship, without a boost."""
    ships = ships_on_map(state, seat)
    for launch in launches_of(state, seat)[:1]:
        origins, most = launch.origins, launch.farthest
        for planet in planets:
            at = hex_of(state, planet)
            lengths = {origin: length for origin in origins if at and (length := distance(origin, at)) <= most}
            for rank, origin in enumerate(sorted(lengths, key=lengths.__getitem__)):
                sheet = link("planet", planet=planet, ship=ships.index(origin) + 1 if rank else None)
                boosts = launch.boosts(lengths[origin])[0]
                yield planet, launch.way(origin, boosts, **fields)._replace(sheets=[sheet], rare=bool(rank or boosts))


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

"""Placing ships, their flights, and what they can do where they arrive."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple, cast

from companion.core.kit import Offer, entry, link
from companion.core.rules import Begun
from companion.games.gaia.base.asking import Lister, Way, fits, offer, offer_by, on_a_map
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.offers.building import mine_on, mine_sites, project_on, project_sites
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex, distance, within
from companion.games.gaia.flights.rules import FlightOptions, boosts_for, farthest, ships_of, unplaced
from companion.games.gaia.spaceships import offers as anywhere
from companion.games.gaia.spaceships.fleet import is_under_way, launches, ship_range, ship_sites, voyage_of
from companion.games.gaia.starmap.state import galaxy_of, hex_of, planet_at, planets_near

_BY_SHIP = frozenset({"fly", "deliver", "mine", "gaiaformer"})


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
    def is_allowed(self) -> bool:
        """False if no action that moves ships is left. A flight can be logged all the same, but is not offered."""
        return is_under_way(self.begun.state, self.seat)

    @property
    def reach(self) -> int:
        return ship_range(self.begun.state, self.seat)

    @property
    def farthest(self) -> int:
        return farthest(self.begun.state, self.seat)

    def boosts(self, length: int) -> list[tuple[str, ...]]:
        """The ways to get so far, the usual one first. Where the app spends the power, a QIC can stand in for it."""
        state = self.begun.state
        least = boosts_for(state, self.seat, length)
        if least != ("power",) or not state.setup.options.track_bowls or voyage_of(state, self.seat).paid_qic:
            return [least]
        player, stocked = state.players[self.seat], state.setup.keeps_stocks
        if stocked and not figure(player, "qic"):
            return [least]
        if player.bowls.power(1):
            return [least, ("qic",)]
        return [("qic",), least] if stocked and player.bowls.can_burn else [("qic",)]

    def way(self, origin: Hex, boosts: tuple[str, ...], **fields: object) -> Way:
        begun, options = self.begun, self.begun.state.setup.options
        if options.track_resources and boosts:
            fields["boosts"] = list(boosts)
        elif options.track_bowls and "power" in boosts:
            begun = begun.state.rules.book.begin(begun, entry("power", self.seat, move="spend", amount=1)) or begun
        return Way(fields | {"from": list(origin)}, begun=begun)


def launch_of(state: GaiaState, seat: int) -> Launch:
    """By the usual action, unless the move is under way."""
    return Launch(next(launches(state, seat)), seat)


def flight(state: GaiaState, seat: int, to: Hex, way: Way) -> Offer | None:
    return offer_by(state, way, entry("fly", seat, to=list(to)))


def _flights(state: GaiaState, launch: Launch, usual: bool) -> Iterator[Offer | None]:
    """As far as a ship gets without a boost. All are on that ship's sheet, so the farthest is enough to hold it."""
    ships, tiles = ships_on_map(state, launch.seat), galaxy_of(state).tile_at
    for origin in launch.origins:
        picker, way = link("fly", ship=(number := ships.index(origin) + 1)), launch.way(origin, ())
        hexes = [at for at in within(origin, launch.reach) if at in tiles and at != origin]
        if usual:
            hexes = sorted(hexes, key=partial(distance, origin), reverse=True)
            hexes = list(islice((at for at in hexes if not planet_at(state, at)), 1))
        for at in hexes:
            landing = [link("planet", planet=planet, ship=number)] if (planet := planet_at(state, at)) else []
            yield flight(state, launch.seat, at, way._replace(sheets=[picker, *landing]))


def _approaches(
    state: GaiaState, launch: Launch, planets: Iterable[str], usual: bool, **fields: object
) -> Iterator[tuple[str, Way]]:
    """Each ship's way to one of these planets. The usual one is by the nearest ship, without a boost."""
    ships, origins, most = ships_on_map(state, launch.seat), launch.origins, launch.reach if usual else launch.farthest
    for planet in planets:
        at = hex_of(state, planet)
        lengths = {origin: length for origin in origins if at and (length := distance(origin, at)) <= most}
        for rank, origin in enumerate(sorted(lengths, key=lengths.__getitem__)[: 1 if usual else None]):
            sheet = link("planet", planet=planet, ship=ships.index(origin) + 1 if rank else None)
            yield planet, launch.way(origin, launch.boosts(lengths[origin])[0], **fields)._replace(sheets=[sheet])


def turns(state: GaiaState, seat: int, kinds: Collection[str], usual: bool) -> Iterator[Offer | None]:
    if on_a_map(state) and not ships_are_on_the_map(state):
        yield from anywhere.by_a_ship_anywhere(state, seat, kinds, usual)
    if not ships_on_map(state, seat) or _BY_SHIP.isdisjoint(kinds) or not (launch := launch_of(state, seat)).is_allowed:
        return
    if "fly" in kinds:
        yield from _flights(state, launch, usual)
    if "deliver" in kinds:
        for approach in _approaches(state, launch, anywhere.planets_of_rivals(state, seat), usual):
            yield from anywhere.each_delivery_to(state, seat, *approach, usual)
    for kind, sites, build in (("mine", mine_sites, mine_on), ("gaiaformer", project_sites, project_on)):
        if kind in kinds:
            for approach in _approaches(state, launch, (one.id for one in sites(state, seat)), usual, by_ship=True):
                yield build(state, seat, *approach)


def landings(state: GaiaState, seat: int, planet: str, way: Way) -> Iterator[Offer | None]:
    """What a ship can do on a planet."""
    if state.owner(planet) is not None:
        yield from anywhere.deliveries_to(state, seat, planet, way)
    by_ship = way._replace(fields={**way.fields, "by_ship": True})
    yield project_on(state, seat, planet, by_ship)
    yield mine_on(state, seat, planet, by_ship)


def ferries(state: GaiaState, seat: int) -> Iterator[tuple[Way, set[str]]]:
    if ships_on_map(state, seat) and (launch := launch_of(state, seat)).is_allowed:
        yield Way({"by_ship": True}, begun=launch.begun), planets_near(state, launch.origins, launch.reach)


def moves_on(state: GaiaState, seat: int, planet: Planet, number: int | None) -> Iterator[Offer | None]:
    """By the ship of this number, or else by the nearest that can get there."""
    ships, at = ships_on_map(state, seat), hex_of(state, planet.id)
    if not number and unplaced(state, seat):
        yield placings(state, seat).get(planet.id)
        if not ships:
            yield from landings(state, seat, planet.id, anywhere.by_any_ship(state, seat))
    if not (at and ships):
        return
    launch = launch_of(state, seat)
    near = (origin for origin in launch.origins if distance(origin, at) <= launch.farthest)
    if origin := ships[number - 1] if number else min(near, key=partial(distance, at), default=None):
        for way in (launch.way(origin, boosts) for boosts in launch.boosts(distance(origin, at))):
            yield from (found := list(landings(state, seat, planet.id, way)))
            yield flight(state, seat, at, way) if origin != at and (number or any(found)) else None


OFFERS: dict[str, Lister] = {"ship": lambda state, seat: () if state.counting else placings(state, seat).values()}

"""Where things stand on the map."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from companion.core.kit import Json, Message, Price, Refusal, Term, Text, costs
from companion.games.gaia.base import sources
from companion.games.gaia.base.components.effects import ANY_DISTANCE, Grant
from companion.games.gaia.base.components.prices import RANGE_A_QIC
from companion.games.gaia.base.counts import power_value
from companion.games.gaia.base.state import GaiaState, part
from companion.games.gaia.board.galaxy import Galaxy
from companion.games.gaia.board.hexes import Hex, distance, is_near, within, written
from companion.games.gaia.starmap.setup import MapSetup

NEIGHBOURHOOD = 2


class OfferedCharge(NamedTuple):
    """A charge that a neighbour's building has offered."""

    builder: int
    seat: int
    planet: str
    power: int

    def answer_like(self, given: Json) -> Json | None:
        if (given["kind"], given["seat"]) == ("charge", self.seat):
            return given | {"planet": self.planet, "power": min(given["power"], self.power)}
        return given if (given["kind"], given["seat"]) == ("decline", self.seat) else None


@dataclass(slots=True)
class Presence:
    """What one player has on the map, beside their structures."""

    stations: list[Hex] = field(default_factory=list)
    satellites: set[Hex] = field(default_factory=set)
    # Every hex of their federations, and how many of their structures that holds.
    federated: set[Hex] = field(default_factory=set)
    federated_structures: int = 0
    federations: int = 0
    # False once a federation has been logged without its hexes.
    all_drawn: bool = True
    latest_offer: int = 0
    offers: list[OfferedCharge] = field(default_factory=list)


@dataclass(slots=True)
class MapState:
    players: list[Presence]
    lost_hex: Hex | None = None
    built_last: str | None = None


def begin(state: GaiaState) -> MapState:
    return MapState([Presence() for _ in state.seats])


map_of = part("starmap", MapState)


def galaxy_of(state: GaiaState) -> Galaxy:
    return cast(MapSetup, state.setup).galaxy


def sector_words(state: GaiaState, at: Hex) -> Text:
    return state.rules.sectors[galaxy_of(state).tile_at[at].sector][0].place


def hex_of(state: GaiaState, planet: str) -> Hex | None:
    """None for a Lost Planet that was logged without its hex."""
    return galaxy_of(state).hex_of.get(planet) or (map_of(state).lost_hex if planet == state.lost_planet else None)


def planet_at(state: GaiaState, at: Hex) -> str | None:
    return state.lost_planet if at == map_of(state).lost_hex else galaxy_of(state).planet_at.get(at)


def need_on_map(state: GaiaState, at: Hex) -> None:
    if at not in galaxy_of(state).tile_at:
        raise Refusal(Message("The hex {hex} is not on this table's map.", hex=written(at)), code="not-on-map")


def sites(state: GaiaState, seat: int) -> dict[Hex, str]:
    """The planets of a player's structures, by hex."""
    printed, built = galaxy_of(state).hex_of, state.players[seat].structures
    return {at: planet for planet in built if (at := printed.get(planet) or hex_of(state, planet))}


def power_values(state: GaiaState, seat: int) -> dict[Hex, int]:
    """Of structures and space stations."""
    player = state.players[seat]
    values = {at: power_value(player, player.structures[planet], planet) for at, planet in sites(state, seat).items()}
    return values | dict.fromkeys(map_of(state).players[seat].stations, 1)


def bases(state: GaiaState, seat: int) -> list[Hex]:
    """The places that a player's range runs from."""
    return [*sites(state, seat), *map_of(state).players[seat].stations]


def distance_from(state: GaiaState, seat: int, at: Hex) -> int:
    """From the nearest base; 0 if the player has none."""
    return min([distance(at, base) for base in bases(state, seat)], default=0)


def qic_to_reach(state: GaiaState, seat: int, at: Hex, grant: Grant | None = None) -> int:
    beyond = distance_from(state, seat, at) - state.players[seat].range - (grant.range if grant else 0)
    return max(0, -(-beyond // RANGE_A_QIC))


def range_price(state: GaiaState, seat: int, at: Hex | None, grant: Grant | None = None) -> Price:
    """Where the log lacks the hex, the range is free."""
    return costs(sources.RANGE, qic=qic_to_reach(state, seat, at, grant)) if at else ()


def neighbours_of(state: GaiaState, builder: int, at: Hex) -> dict[int, int]:
    """By seat, the highest power value of each opponent who has a structure near this hex."""
    printed, around = galaxy_of(state).planet_at, within(at, NEIGHBOURHOOD)
    near = [printed[site] for site in around if site in printed]
    if map_of(state).lost_hex in around and (lost := state.lost_planet):
        near.append(lost)
    offered: dict[int, int] = {}
    for seat, player in enumerate(state.players):
        if seat != builder and (built := player.structures.keys() & near):
            offered[seat] = max(power_value(player, player.structures[planet], planet) for planet in built)
    return offered


def charges_offered(state: GaiaState, builder: int, at: Hex) -> dict[int, int]:
    """By seat, for the opponents that building here offers a charge."""
    return {seat: power for seat, power in neighbours_of(state, builder, at).items() if state.players[seat].has_economy}


def who_may_charge(state: GaiaState, offered: dict[int, int]) -> Term:
    charges = [Message("{name} {power}", name=state.name(seat), power=power) for seat, power in offered.items()]
    return Term("may-charge", Message("May charge: {charges}.", charges=charges))


def planets_near(state: GaiaState, places: Sequence[Hex], most: int) -> set[str]:
    return {planet for planet, at in galaxy_of(state).hex_of.items() if is_near(at, places, most)}


def nearby(state: GaiaState, seat: int, more_range: int) -> set[str]:
    """The planets that take one QIC for range at most."""
    if not (own := bases(state, seat)) or more_range == ANY_DISTANCE:
        return set(galaxy_of(state).hex_of)
    return planets_near(state, own, state.players[seat].range + RANGE_A_QIC + more_range)


def in_range(state: GaiaState, seat: int) -> list[str]:
    """The free planets that navigation alone reaches."""
    return sorted(planets_near(state, bases(state, seat), state.players[seat].range) - state.occupied)

"""Moves that need a hex, and the charges that neighbours offer."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.core.kit import Json, Offer, entry, link
from companion.games.gaia.base.asking import Lister, Way, as_a_turn, fits, largest_charge, offer, on_a_map
from companion.games.gaia.base.components.effects import LOST_PLANET
from companion.games.gaia.base.offers.actions import token_for, tokens_in_reach
from companion.games.gaia.base.offers.building import mine_on
from companion.games.gaia.base.rules.power import brings_token
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex
from companion.games.gaia.starmap import federations
from companion.games.gaia.starmap.state import OfferedCharge, galaxy_of, map_of, planet_at, qic_to_reach

MOST_QIC = 3


def _in_empty_space(state: GaiaState, seat: int, move_to: Callable[[Hex], Offer | None]) -> dict[Hex, Offer]:
    empty = (at for at in galaxy_of(state).space if not planet_at(state, at))
    return {at: move for at in empty if qic_to_reach(state, seat, at) <= MOST_QIC and (move := move_to(at))}


def stations(state: GaiaState, seat: int) -> dict[Hex, Offer]:
    sheets = [link("station")]
    return _in_empty_space(
        state, seat, lambda at: offer(state, entry("space-station", seat, hex=list(at)), sheets=sheets)
    )


def station_is_open(state: GaiaState, seat: int) -> bool:
    return federations.extends(state, seat) and bool(fits(offer(state, entry("space-station", seat))))


def lost_planets(state: GaiaState, seat: int) -> dict[Hex, Offer]:
    tiles, sheets = galaxy_of(state).tile_at, [link("mine", how="lost")]
    return _in_empty_space(
        state, seat, lambda at: mine_on(state, seat, f"{tiles[at].sector}-lost", Way({"hex": list(at)}, sheets))
    )


def charges(state: GaiaState, offered: OfferedCharge, token_first: bool = False) -> list[Offer]:
    """The most that can be taken. Where the app lacks the bowls, each smaller charge too, since they may fill."""

    def taking(power: int) -> Json:
        return entry("charge", offered.seat, power=power, planet=offered.planet, token_first=token_first or None)

    most = largest_charge(state, offered.power, taking)
    sizes = list(range(most, 0, -1))
    if state.setup.options.track_bowls:
        sizes = [most] if most or brings_token(state.players[offered.seat]) else []
    return [move for power in sizes if (move := offer(state, taking(power)))]


def _charges(state: GaiaState, seat: int) -> Iterator[Offer]:
    either_order = state.setup.options.track_bowls and brings_token(state.players[seat])
    for offered in map_of(state).players[seat].offers:
        yield from charges(state, offered)
        yield from charges(state, offered, token_first=True) if either_order else ()


def _stations(state: GaiaState, seat: int) -> Iterator[Offer]:
    if on_a_map(state) and station_is_open(state, seat):
        yield from stations(state, seat).values()


def _lost_planets(state: GaiaState, seat: int) -> Iterator[Offer]:
    if on_a_map(state) and LOST_PLANET in state.players[seat].follow_ups:
        yield from lost_planets(state, seat).values()


def tokens_left(state: GaiaState, seat: int) -> list[str]:
    return [name for name in tokens_in_reach(state, seat) if token_for(state, seat, name)]


def _federations(state: GaiaState, seat: int, tokens: slice) -> Iterator[Offer | None]:
    """Of the countless shapes, the one with the fewest satellites. All tokens are on one sheet, so one is usual."""
    for hexes in federations.suggestions(state, seat)[:1] if on_a_map(state) else ():
        shape = {"hexes": [list(at) for at in hexes]}
        yield from (token_for(state, seat, name, shape) for name in tokens_left(state, seat)[tokens])


OFFERS: dict[str, Lister] = {
    "charge": _charges,
    "mine": as_a_turn(_lost_planets),
    "space-station": as_a_turn(_stations),
    "federation": as_a_turn(partial(_federations, tokens=slice(1))),
}
RARE_OFFERS: dict[str, Lister] = {"federation": as_a_turn(partial(_federations, tokens=slice(1, None)))}

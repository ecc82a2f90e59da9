"""Moves that need a hex, and the charges that neighbours offer."""

from collections.abc import Collection, Iterator

from companion.core.kit import Json, Offer, entry, link
from companion.games.gaia.base.asking import Lister, Way, fits, largest_charge, offer, on_a_map
from companion.games.gaia.base.components.effects import LOST_PLANET
from companion.games.gaia.base.offers.actions import token_for, tokens_in_reach
from companion.games.gaia.base.offers.building import mine_on
from companion.games.gaia.base.rules.power import brings_token
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex
from companion.games.gaia.starmap import federations
from companion.games.gaia.starmap.state import OfferedCharge, galaxy_of, map_of, planet_at, qic_to_reach

MOST_QIC = 3


def _empty_space(state: GaiaState, seat: int, most_qic: int = MOST_QIC) -> Iterator[Hex]:
    return (
        at for at in galaxy_of(state).space if not planet_at(state, at) and qic_to_reach(state, seat, at) <= most_qic
    )


def stations(state: GaiaState, seat: int, most_qic: int = MOST_QIC) -> dict[Hex, Offer]:
    return {
        at: move
        for at in _empty_space(state, seat, most_qic)
        if (move := offer(state, entry("space-station", seat, hex=list(at)), sheets=[link("station")]))
    }


def station_is_open(state: GaiaState, seat: int) -> bool:
    return federations.extends(state, seat) and bool(fits(offer(state, entry("space-station", seat))))


def lost_planets(state: GaiaState, seat: int) -> dict[Hex, Offer]:
    tiles, sheets = galaxy_of(state).tile_at, [link("mine", how="lost")]
    return {
        at: move
        for at in _empty_space(state, seat)
        if (move := mine_on(state, seat, f"{tiles[at].sector}-lost", Way({"hex": list(at)}, sheets)))
    }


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


def tokens_left(state: GaiaState, seat: int) -> list[str]:
    return [name for name in tokens_in_reach(state, seat) if token_for(state, seat, name)]


def turns(state: GaiaState, seat: int, kinds: Collection[str], usual: bool) -> Iterator[Offer | None]:
    """Of a federation's countless shapes, the one with the fewest satellites. Its sheet is held for one token."""
    if not on_a_map(state):
        return
    if "mine" in kinds and LOST_PLANET in state.players[seat].follow_ups:
        yield from lost_planets(state, seat).values()
    if "space-station" in kinds and station_is_open(state, seat):
        yield from stations(state, seat, 0 if usual else MOST_QIC).values()
    if "federation" in kinds and (shapes := federations.suggestions(state, seat)):
        for name in tokens_left(state, seat)[: 1 if usual else None]:
            yield token_for(state, seat, name, {"hexes": [list(at) for at in shapes[0]]})


OFFERS: dict[str, Lister] = {"charge": _charges}

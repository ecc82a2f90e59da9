"""Conversions as moves, and the charge that needs no tap."""

from collections.abc import Iterator

from companion.core.kit import Answerable, Json, Offer, entry, link, of_kind
from companion.games.gaia.base.asking import Lister, offer
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.counts import has_institute
from companion.games.gaia.base.entries import Charge, Power
from companion.games.gaia.base.offers.research import tile_purchases
from companion.games.gaia.base.plans import Exchange, Plan, plans
from companion.games.gaia.base.rules.power import brings_token, charge_cost
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.starmap.offers import charges
from companion.games.gaia.starmap.state import OfferedCharge, map_of
from companion.games.gaia.stocks.components import CONVERSIONS
from companion.games.gaia.stocks.entries import Convert
from companion.games.gaia.stocks.paying import burning, converting, exchange, is_held
from companion.games.gaia.stocks.state import account


def gaia_power(state: GaiaState, seat: int) -> int:
    """What the Terrans can still convert, until their first move ends their Gaia phase."""
    player = state.players[seat]
    return account(player).gaia_power if any(player.received) and has_institute(player) else 0


def in_their_gaia_phase(state: GaiaState) -> Iterator[int]:
    for seat in state.order:
        if gaia_power(state, seat) or state.players[seat].follow_ups or tile_purchases(state, seat):
            yield seat


def _conversions(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    player, sheets = state.players[seat], [link("actions")]
    for row in CONVERSIONS.values():
        if is_held(player, row) and (row.pay != "gaia-power" or gaia_power(state, seat)):
            yield offer(state, converting(seat, row), sheets=sheets)
    yield offer(state, entry("power", seat, move="burn", amount=1), sheets=sheets)


def conversions(state: GaiaState, seat: int) -> list[Plan]:
    """Each that the player has, made once, and last a burn if the bowls allow one."""
    return plans(state, _conversions(state, seat))


def exchange_of(conversion: Plan) -> Exchange:
    move = conversion.move
    assert isinstance(move, Convert | Power)
    player = conversion.state.players[move.seat]
    return exchange(move.row, move.times) if isinstance(move, Convert) else burning(player, move.amount)


def _can_only_help(state: GaiaState, offered: OfferedCharge) -> bool:
    player = state.players[offered.seat]
    # Using the bowls ends the choice of an order for the income, and the Itars' Gaia phase.
    if len(player.income_orders) > 1 or tile_purchases(state, offered.seat):
        return False
    from_bowl_1 = bool(player.bowls.tokens[1] or player.bowls.stone == 1)
    if brings_token(player):
        return from_bowl_1 and offered.power == 1  # so the token can come before or after it alike
    # The Itars may want their tokens in bowl II, to burn them.
    return from_bowl_1 or not player.can(Ability.BURN_TO_GAIA)


def free_charge(state: GaiaState, offered: Answerable) -> Json | None:
    """An earlier charge that is still open comes first, as this one could make it smaller."""
    if not isinstance(offered, OfferedCharge) or map_of(state).players[offered.seat].offers != [offered]:
        return None
    taking = of_kind(Charge, charges(state, offered)) if _can_only_help(state, offered) else []
    return next((one.entries[-1] for one in taking if one.move.power and not charge_cost(one.move.power)), None)


OFFERS: dict[str, Lister] = {
    "convert": lambda state, seat: _conversions(state, seat) if state.round and not state.counting else ()
}

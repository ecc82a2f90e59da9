"""Where not every move is logged, what a delivery pays rests on figures that may be out of date."""

from companion.core.entry import entry
from companion.core.messages import Message, Text
from companion.core.screen import Choice, Group
from companion.games.gaia.base.asking import accepted
from companion.games.gaia.base.rules.research import at_level
from companion.games.gaia.base.rules.rounds import boosters_in_play
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.spaceships.components import BONUS, DELIVERY_BOOSTER, DELIVERY_TILE


def _switch(label: Text, on: bool, flipped: dict[str, object]) -> Choice:
    return Choice(
        label,
        flipped,
        Message("held") if on else Message("not held"),
        "check" if on else "close",
        primary=on,
        stays=True,
    )


def assumed(state: GaiaState, seat: int) -> list[Group]:
    if state.setup.logs_moves:
        return []
    player = state.players[seat]
    has_tile, has_booster = DELIVERY_TILE in player.tiles, player.booster == DELIVERY_BOOSTER
    tiles = [tile for tile in player.tiles if tile != DELIVERY_TILE] + [DELIVERY_TILE] * (not has_tile)
    held = [_switch(Message("Delivery tile"), has_tile, entry("tally", seat, counts={"tiles": tiles}))]
    if has_booster or DELIVERY_BOOSTER in boosters_in_play(state):
        other = entry("booster", seat) | {"booster": None if has_booster else DELIVERY_BOOSTER}
        held.append(_switch(Message("Deliveries booster"), has_booster, other))
    now = player.research["trade-bonus"]
    levels = [
        Choice(str(level), accepted(state, at_level(seat, "trade-bonus", level)), primary=level == now, stays=True)
        for level in range(len(BONUS))
    ]
    return [
        Group(Message("It is paid by these. Tap what has changed."), held, "row"),
        Group(Message("Trading Bonus"), levels, "row"),
    ]

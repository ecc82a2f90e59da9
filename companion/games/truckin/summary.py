"""The summary's figures."""

from companion.core.kit import Json
from companion.games.truckin.components import CARDS
from companion.games.truckin.rules.order import awaited, busy
from companion.games.truckin.state import TruckinState


def summary(state: TruckinState) -> Json:
    players: list[Json] = [
        {
            "routes": sum(player.lengths),
            "sales": sum(sale.points for sale in player.sales),
            "at": player.at,
            "hold": dict(player.hold),
            "paid": {card: player.paid[card] for card in CARDS},
        }
        for player in state.players
    ]
    for player, hand in zip(players, state.cards.hands if state.cards else (), strict=False):
        player["hand"] = {card: hand[card] for card in CARDS}
    turn = {"awaited": awaited(state), "in_stage": bool(busy(state))} if state.bots else {}
    return {"over": state.end_reason is not None, **turn, "players": players}

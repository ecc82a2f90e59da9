"""Where only the trade is logged, what a delivery pays rests on figures that may be out of date."""

from typing import NamedTuple

from companion.core.kit import Choice, Json, Message, entry
from companion.games.gaia.base.asking import accepted
from companion.games.gaia.base.rules.research import at_level
from companion.games.gaia.base.rules.rewards import triggered
from companion.games.gaia.base.rules.rounds import boosters_in_play
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Face, Pictured, face, tile_face
from companion.games.gaia.spaceships.components import BONUS, DELIVERY_BOOSTER, DELIVERY_TILE, Trade


class Assumed(NamedTuple):
    points: int
    # This round's, if it pays for deliveries.
    round_tile: Face | None
    # The tile and the booster. A tap switches one, and those that are held are primary.
    held: list[Pictured]
    levels: list[Choice]


def switching_the_tile(state: GaiaState, seat: int) -> Json:
    tiles = state.players[seat].tiles
    others = [tile for tile in tiles if tile != DELIVERY_TILE]
    return entry("tally", seat, counts={"tiles": others if DELIVERY_TILE in tiles else [*others, DELIVERY_TILE]})


def assumed(state: GaiaState, seat: int) -> Assumed:
    player, rules, this_round = state.players[seat], state.rules, state.round_tile
    has_tile, has_booster = DELIVERY_TILE in player.tiles, player.booster == DELIVERY_BOOSTER
    tile = Choice(Message("Tile"), switching_the_tile(state, seat), primary=has_tile, stays=True)
    held = [Pictured(face(rules, "tech_tiles", DELIVERY_TILE), tile)]
    if has_booster or DELIVERY_BOOSTER in boosters_in_play(state):
        switched = entry("booster", seat) | {"booster": None if has_booster else DELIVERY_BOOSTER}
        booster = Choice(Message("Booster"), switched, primary=has_booster, stays=True)
        held.append(Pictured(face(rules, "boosters", DELIVERY_BOOSTER), booster))
    now = player.research["trade-bonus"]
    levels = [
        Choice(str(level), accepted(state, at_level(seat, "trade-bonus", level)), primary=level == now, stays=True)
        for level in range(len(BONUS))
    ]
    pays = this_round and this_round.effect and this_round.effect.when is Trade.DELIVERY
    points = sum(vp for vp, _, _ in triggered(state, seat, Trade.DELIVERY))
    return Assumed(points, tile_face(rules, this_round, "round") if this_round and pays else None, held, levels)

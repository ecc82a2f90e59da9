"""What a player needs to know now: the round's tile, the next income, and their standing on the final tiles."""

from companion.core.refusal import Json
from companion.core.screen import Region
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.income import income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import face, glyphs


def now_region(state: GaiaState, seat: int, board: Json) -> Region:
    drawn, paid = state.setup.round_tiles, income(state.players[seat])
    data = {
        "seat": seat,
        "income": (glyphs(paid), str(paid)) if state.round < ROUNDS else None,
        "tile": face(state.rules, "round_tiles", drawn[state.round - 1]) if drawn else None,
        "races": [
            (race.name, next(rank for rank in race.ranks if rank.seat == seat)) for race in board["races"] if race.ranks
        ],
    }
    return Region("now", data)

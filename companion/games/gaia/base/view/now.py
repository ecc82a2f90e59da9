"""What a player needs to know now: the round's tile, the next income, and their standing on the final tiles."""

from companion.core.messages import Text
from companion.core.refusal import Json
from companion.core.screen import Region, Viewer
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.base.view.faces import face, glyphs


def _income_shown(player: Player) -> tuple[object, Text]:
    paid = next_income(player)
    return glyphs(paid), paid.words


def now_region(state: GaiaState, viewer: Viewer, seat: int, board: Json) -> Region:
    drawn = state.setup.round_tiles
    data = {
        "seat": seat,
        "income": viewer.reused(seat, _income_shown, state.players[seat]) if state.round < ROUNDS else None,
        "tile": face(state.rules, "round_tiles", drawn[state.round - 1]) if drawn else None,
        "races": [
            (race.name, next(rank for rank in race.ranks if rank.seat == seat)) for race in board["races"] if race.ranks
        ],
    }
    return Region("now", data)

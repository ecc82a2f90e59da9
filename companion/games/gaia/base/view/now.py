"""What a player needs to know now: the round's tile, the next income, and their standing on the final tiles."""

from typing import NamedTuple

from companion.core.messages import Text
from companion.core.screen import Region
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Face, Glyph, face, glyphs
from companion.games.gaia.base.view.overview import Race, Rank


class Now(NamedTuple):
    # As a picture, and in words.
    income: tuple[tuple[Glyph, ...], Text] | None
    tile: Face | None
    races: list[tuple[Text, Rank]]


def now_region(state: GaiaState, seat: int, standing: list[Race]) -> Region:
    drawn, paid = state.setup.round_tiles, next_income(state.players[seat])
    now = Now(
        (glyphs(paid), paid.words) if state.round < ROUNDS else None,
        face(state.rules, "round_tiles", drawn[state.round - 1]) if drawn else None,
        [(race.name, rank) for race in standing for rank in race.ranks or () if rank.seat == seat],
    )
    return Region("now", now)

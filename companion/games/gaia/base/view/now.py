"""What a player needs to know now: the rounds' tiles, the next income, and their standing on the final tiles."""

from functools import lru_cache
from typing import NamedTuple

from companion.core.messages import Text
from companion.core.screen import Region
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Face, Glyph, face, glyphs
from companion.games.gaia.base.view.overview import Race, Rank
from companion.games.gaia.ruleset import Ruleset


class Now(NamedTuple):
    # As a picture, and in words.
    income: tuple[tuple[Glyph, ...], Text] | None
    races: list[tuple[Text, Rank]]


def now_region(state: GaiaState, seat: int, standing: list[Race]) -> Region:
    paid = next_income(state.players[seat])
    now = Now(
        (glyphs(paid), paid.words) if state.round < ROUNDS else None,
        [(race.name, rank) for race in standing for rank in race.ranks or () if rank.seat == seat],
    )
    return Region("now", now)


class Rounds(NamedTuple):
    now: int
    tiles: tuple[Face, ...]


@lru_cache(maxsize=256)
def _faces(rules: Ruleset, round_tiles: tuple[str, ...]) -> tuple[Face, ...]:
    return tuple(face(rules, "round_tiles", name) for name in round_tiles)


def rounds_region(state: GaiaState) -> Region | None:
    drawn = tuple(state.setup.round_tiles or ())
    return Region("rounds", Rounds(state.round, _faces(state.rules, drawn))) if drawn and state.round else None

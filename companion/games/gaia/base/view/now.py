"""What a player needs to know now: the rounds' tiles, the next income, and their standing on the final tiles."""

from typing import NamedTuple

from companion.core.kit import Region, Text
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Face, Glyph, face, glyphs
from companion.games.gaia.base.view.overview import Rank, races


class Income(NamedTuple):
    picture: tuple[Glyph, ...]
    words: Text


def income_to_come(state: GaiaState, seat: int) -> Income | None:
    if state.round == ROUNDS or state.counting or state.finished:
        return None
    paid = next_income(state.players[seat])
    return Income(glyphs(paid), paid.words)


def stock_of(state: GaiaState, seat: int) -> Region | None:
    return slots.STOCK.first(state.rules, state, seat)


class Now(NamedTuple):
    seat: int
    income: Income | None
    races: list[tuple[Text, str, Rank]]


def tray(state: GaiaState, seat: int) -> Region:
    if stock := stock_of(state, seat):
        return stock
    own = [(race.name, race.icon, rank) for race in races(state) for rank in race.ranks or () if rank.seat == seat]
    return Region("now", Now(seat, income_to_come(state, seat), own))


class Rounds(NamedTuple):
    now: int
    tiles: list[Face]


def rounds_region(state: GaiaState) -> Region | None:
    tiles = [face(state.rules, "round_tiles", name) for name in state.setup.round_tiles or ()]
    return Region("rounds", Rounds(state.round, tiles)) if tiles and state.round else None

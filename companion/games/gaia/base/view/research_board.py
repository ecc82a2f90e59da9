"""The research board as the picker of a step: every track with its levels, markers and tiles."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Message, Sheet, Text, in_all, joined
from companion.games.gaia.base.components.effects import LOST_PLANET, TECH_TILE, TRACK_TOKEN
from companion.games.gaia.base.components.prices import price_words
from companion.games.gaia.base.components.tracks import CHARGING_LEVEL, Level
from companion.games.gaia.base.offers.research import step_on
from companion.games.gaia.base.plans import Plan, plan
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.bills import Bill, bill_of, pay_otherwise
from companion.games.gaia.base.view.faces import Face, Glyph, face, glyphs
from companion.games.gaia.base.view.overview import markers
from companion.games.gaia.base.view.research import research

_PRIZES = {TECH_TILE: "tile", LOST_PLANET: "planet-lost", TRACK_TOKEN: "federation"}


class Rung(NamedTuple):
    picture: tuple[Glyph, ...]
    seats: list[int]
    # Whether the step up to it charges power.
    charges: bool


class Column(NamedTuple):
    choice: Choice
    track: str
    name: Text
    level: int
    rungs: list[Rung]
    # The tiles above and under it, where the app knows them.
    advanced: Face | None
    tile: Face | None


class Board(NamedTuple):
    columns: list[Column]
    # Of a step that is due, and of one that is bought.
    bills: list[Bill]
    change: Mapping[str, int]
    otherwise: list[Choice]


def _picture(row: Level, below: Level) -> tuple[Glyph, ...]:
    """What a level adds to the one below it. What comes only once has a plus."""
    shown = [*map(Glyph._make, row.picture), *(glyphs(row.income) if row.income != below.income else ())]
    if row.range != below.range:
        shown.append(Glyph("range", str(row.range)))
    if row.gaiaformers != below.gaiaformers:
        shown.append(Glyph("gaiaformer", str(row.gaiaformers)))
    shown += [Glyph(one.id, str(n) if one.id == "vp" else f"+{n}") for one, n in row.once.amounts()]
    if row.brings or row.token:
        shown.append(Glyph(_PRIZES.get(row.brings, "upgrade") if row.brings else "federation"))
    return tuple(shown)


def _column(state: GaiaState, seat: int, name: str, step: Plan | None, lit: bool) -> Column:
    rules, drawn, level = state.rules, state.setup.layout, state.players[seat].research[name]
    track, advanced = rules.tracks[name], drawn.advanced.get(name)
    rows = zip(track.levels, (Level(), *track.levels), markers(state, name), strict=False)
    rungs = [Rung(_picture(row, below), seats, n == CHARGING_LEVEL) for n, (row, below, seats) in enumerate(rows)]
    choice = Choice(track.name, None, Message("level {level}", level=level))
    if step:
        ahead = Message("to level {level}", level=level + 1), track.text(level + 1)
        detail = joined("semicolons", *ahead, price_words(step.price), step.payment.words)
        choice = Choice(track.name, step.to, detail, primary=lit)
    taken = any(advanced in player.tiles for player in state.players)
    return Column(
        choice,
        name,
        track.short or track.name,
        level,
        rungs,
        face(rules, "tech_tiles", advanced) if advanced and not taken else None,
        face(rules, "tech_tiles", drawn.tech[name]) if name in drawn.tech else None,
    )


def research_board(state: GaiaState, ask: Ask) -> Sheet:
    if not state.setup.logs_moves:
        return research(state, ask)  # the board would lack most of its markers
    seat, tracks = ask.seat, state.rules.tracks
    steps = {name: plan(state, step_on(state, seat, name)) for name in tracks}
    possible: list[Plan] = sorted(filter(None, steps.values()), key=lambda step: bool(step.price))
    is_due = bool(possible) and not possible[0].price
    columns = []
    for name, step in steps.items():
        # While a step is due, only the tracks that it may go on are lit.
        lit = step is not None and step.can_pay and not (is_due and step.price)
        columns.append(_column(state, seat, name, step, lit))
    # What a level brings differs from track to track, so the tray shows only a price that is paid as it is.
    as_it_is = possible and possible[0].can_pay and not possible[0].payment.exchanges
    change = {name: -amount for name, amount in in_all(possible[0].price).items()} if as_it_is else {}
    otherwise = pay_otherwise((tracks[name].name, step) for name, step in steps.items())
    board = Board(columns, list(dict.fromkeys(map(bill_of, possible))), change, otherwise)
    return Sheet(Message("Research"), template="research_board", data=board, shape="board")

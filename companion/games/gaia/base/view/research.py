"""Sheets for tech tiles, and the research board as the picker of a step."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Group, Message, Sheet, Text, entry, in_all, joined, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.asking import is_open, to
from companion.games.gaia.base.components.effects import LOST_PLANET, TECH_TILE, TRACK_TOKEN
from companion.games.gaia.base.components.prices import price_words
from companion.games.gaia.base.components.tracks import CHARGING_LEVEL, Level, Track
from companion.games.gaia.base.offers.research import step_on, tile
from companion.games.gaia.base.plans import Destination, Payment, Plan, pay_otherwise, paying, plan
from companion.games.gaia.base.rules.research import track_of
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Face, Glyph, Shelf, face, glyphs, pictured
from companion.games.gaia.base.view.overview import columns, free_row, markers
from companion.games.gaia.ruleset import Ruleset

_PRIZES = {TECH_TILE: "tile", LOST_PLANET: "planet-lost", TRACK_TOKEN: "federation"}
_OUT_OF_REACH = ("level-missing", "no-green-token")


def step_choice(state: GaiaState, seat: int, track: str) -> Choice:
    step, level = paying(state, step_on(state, seat, track)), state.players[seat].research[track] + 1
    return Choice(state.rules.tracks[track].name, step, Message("to level {level}", level=level), primary=True)


def _covering(state: GaiaState, seat: int, advanced: str) -> Sheet:
    covers = [
        pictured(state.rules, "tech_tiles", name, move.to)
        for name in state.rules.standard_tiles
        if (move := tile(state, seat, advanced, name)) and "cover-not-held" not in move.warnings
    ]
    unlogged = Choice(Message("A tile that is not in the log"), entry("tech", seat, tile=advanced))
    return Sheet(
        Message("Which tile does it cover?"), [Group("", [unlogged])], template="tiles", data=[Shelf("", covers)]
    )


def _shelf(state: GaiaState, title: Text, targets: Mapping[str, Destination]) -> Shelf:
    """In the order of the tracks that they lie at, and the others last."""
    rules, places = state.rules, {name: track_of(state, name) for name in targets}
    order = [*rules.tracks, None]
    tiles = [
        pictured(rules, "tech_tiles", name, targets[name], rules.tracks[track].name if (track := places[name]) else "")
        for name in sorted(targets, key=lambda name: order.index(places[name]))
    ]
    return Shelf(title, tiles, columns(rules))


def tech(state: GaiaState, ask: Ask) -> Sheet:
    seat, rules = ask.seat, state.rules
    advanced = {
        name: move.warnings
        for name in rules.advanced_tiles
        if (move := tile(state, seat, name)) and "not-in-play" not in move.warnings
    }
    if picked := ask.maybe("tile", advanced):
        return _covering(state, seat, picked)
    in_reach, others = (
        {name: link("tech", tile=name) for name, found in advanced.items() if found.isdisjoint(_OUT_OF_REACH) == near}
        for near in (True, False)
    )
    if ask.maybe("show", ("rest",)):
        note = Message("The log does not show level 4 for these.")
        if any("no-green-token" in found for found in advanced.values()):
            note = Message("These take a green federation token, which the log does not show.")
        return Sheet(Message("Advanced tiles"), note=note, template="tiles", data=[_shelf(state, "", others)])
    standard = {name: to(tile(state, seat, name)) for name in rules.dealt_standard_tiles}
    rest = [Choice(Message("Other advanced tiles"), link("tech", show="rest"))] if others else []
    shelves = [
        _shelf(state, "", standard),
        *slots.TECH_SHELVES.gather(rules, state, seat),
        _shelf(state, Message("Advanced"), in_reach),
    ]
    return Sheet(Message("Tech tile"), [Group("", rest)], template="tiles", data=shelves)


class Rung(NamedTuple):
    picture: tuple[Glyph, ...]
    says: Text
    # Whether the step up to it charges power.
    charges: bool


class Column(NamedTuple):
    track: str
    name: Text
    rungs: list[Rung]
    # The seats on each rung.
    markers: list[list[int]]
    # What lies on its top, above level 4 and under it, where the app knows that and nobody has taken it.
    token: Face | None
    advanced: Face | None
    tile: Face | None


class Tracks(NamedTuple):
    columns: list[Column]
    free_row: list[Face]


class ResearchBoard(NamedTuple):
    tracks: Tracks
    # By track, the player's level and the step from there.
    steps: dict[str, tuple[int, Choice]]
    # The price and the payment of a step that is due, and of one that is bought.
    bills: list[tuple[Mapping[str, int], Payment]]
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


@lru_cache(maxsize=256)
def _rungs(rules: Ruleset, name: str) -> list[Rung]:
    track = rules.tracks[name]
    return [
        Rung(
            _picture(row, below),
            Message("{track} {level}: {gain}.", track=track.name, level=level, gain=track.text(level)),
            level == CHARGING_LEVEL,
        )
        for level, (row, below) in enumerate(zip(track.levels, (Level(), *track.levels), strict=False))
    ]


def _column(state: GaiaState, name: str) -> Column:
    rules, drawn, seats = state.rules, state.setup.layout, markers(state, name)
    token = drawn.token if rules.tracks[name].levels[-1].brings == TRACK_TOKEN and not seats[-1] else None
    advanced = drawn.advanced.get(name)
    taken = any(advanced in player.tiles + player.covered for player in state.players)
    return Column(
        name,
        rules.tracks[name].name,
        _rungs(rules, name),
        seats,
        face(rules, "tokens", token) if token else None,
        face(rules, "tech_tiles", advanced) if advanced and not taken else None,
        face(rules, "tech_tiles", drawn.tech[name]) if name in drawn.tech else None,
    )


def tracks(state: GaiaState) -> Tracks:
    free = [face(state.rules, "tech_tiles", name) for name in free_row(state.rules, state.setup.layout)]
    return Tracks([_column(state, name) for name in state.rules.tracks], free)


def _step(track: Track, level: int, step: Plan | None, is_due: bool) -> Choice:
    if not step:
        return Choice(track.name, None, Message("level {level}", level=level))
    ahead = Message("to level {level}", level=level + 1), track.text(level + 1)
    detail = joined("semicolons", *ahead, price_words(step.price), step.payment.words)
    # While a step is due, only the tracks that it may go on are lit.
    lit = step.can_pay and is_open(step.warnings) and not (is_due and step.price)
    return Choice(track.name, step.to, detail, primary=lit)


def research_board(state: GaiaState, ask: Ask) -> Sheet:
    seat, rows = ask.seat, state.rules.tracks
    steps = {name: plan(state, step_on(state, seat, name)) for name in rows}
    possible: list[Plan] = sorted(filter(None, steps.values()), key=lambda step: bool(step.price))
    is_due = bool(possible) and not possible[0].price
    levels = state.players[seat].research
    choices = {name: (levels[name], _step(rows[name], levels[name], step, is_due)) for name, step in steps.items()}
    # What a level brings differs from track to track, so the tray shows only a price that is paid as it is.
    as_it_is = possible and possible[0].can_pay and not possible[0].payment.exchanges
    change = {name: -amount for name, amount in in_all(possible[0].price).items()} if as_it_is else {}
    otherwise = pay_otherwise((rows[name].name, step) for name, step in steps.items())
    bills = {step.price: (in_all(step.price), step.payment) for step in possible}
    board = ResearchBoard(tracks(state), choices, list(bills.values()), change, otherwise)
    return Sheet(Message("Research"), template="research_board", data=board, shape="board")

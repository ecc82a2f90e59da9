"""Sheets for research steps and tech tiles."""

from dataclasses import dataclass
from functools import cache

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Link, Sheet, link
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.rules.research import track_of
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.offers import accepted, doubts
from companion.games.gaia.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class TrackView:
    name: str
    level: int
    now: str
    next: str


@cache
def _track_view(rules: Ruleset, track: str, level: int, is_open: bool) -> TrackView:
    row, blocked = rules.tracks[track], "" if level == TOP_LEVEL else "level 5 is taken"
    return TrackView(row.name, level, row.levels[level].lasting, row.text(level + 1) if is_open else blocked)


def track_view(state: GaiaState, seat: int, track: str) -> TrackView:
    is_open = bool(accepted(state, entry("research", seat, track=track)))
    return _track_view(state.rules, track, state.players[seat].research[track], is_open)


def step_choice(state: GaiaState, seat: int, track: str) -> Choice:
    step, level = accepted(state, entry("research", seat, track=track)), state.players[seat].research[track] + 1
    return Choice(state.rules.tracks[track].name, step, f"to level {level}", primary=True)


def research(state: GaiaState, ask: Ask) -> Sheet:
    tracks = list(state.rules.tracks)
    if not state.setup.logs_moves:
        tracks.sort(key=lambda track: (not state.rules.tracks[track].featured, track != "navigation"))
    rows = [(track_view(state, ask.seat, track), step_choice(state, ask.seat, track)) for track in tracks]
    return Sheet("Research", template="research", data=rows)


def _tile_choice(state: GaiaState, name: str, to: Json | Link, placed: bool = True) -> Choice:
    tile, track = state.rules.tech_tiles[name], placed and track_of(state, name)
    where = f" · {state.rules.tracks[track].name}" if track else ""
    return Choice(tile.name, to, tile.text(state.rules.actions) + where)


def _covering(state: GaiaState, seat: int, advanced: str) -> Sheet:
    covers = [
        _tile_choice(state, name, sent, placed=False)
        for name in state.rules.standard_tiles
        if (found := doubts(state, sent := entry("tech", seat, tile=advanced, covers=name))) is not None
        and "cover-not-held" not in found
    ]
    covers.append(Choice("A tile that is not in the log", entry("tech", seat, tile=advanced)))
    return Sheet("Which tile does it cover?", [Group("", covers)])


def tech(state: GaiaState, ask: Ask) -> Sheet:
    seat, rules = ask.seat, state.rules
    advanced = {
        name: found
        for name in rules.advanced_tiles
        if (found := doubts(state, entry("tech", seat, tile=name))) is not None and "not-in-play" not in found
    }
    if picked := ask.maybe("tile", advanced):
        return _covering(state, seat, picked)
    in_reach, others = (
        [
            _tile_choice(state, name, link("tech", tile=name))
            for name, found in advanced.items()
            if ("level-missing" in found) == low
        ]
        for low in (False, True)
    )
    if ask.maybe("show", ("rest",)):
        return Sheet("Advanced tiles", [Group("", others)], "The log does not show level 4 for these.")
    standard = [
        _tile_choice(state, name, sent)
        for name in rules.standard_tiles
        if (sent := accepted(state, entry("tech", seat, tile=name)))
    ]
    rest = [Choice("Other advanced tiles", link("tech", show="rest"))] if others else []
    return Sheet("Tech tile", [Group("", standard), Group("Advanced", in_reach + rest)])

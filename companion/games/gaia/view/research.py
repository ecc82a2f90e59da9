"""Sheets for research steps and tech tiles."""

from dataclasses import dataclass
from functools import cache

from companion.core.entry import entry
from companion.core.screen import Ask, Choice, Group, Sheet, link
from companion.games.gaia.components.tiles import ADVANCED_TILES, STANDARD_TILES, STARTING_TILE, in_box
from companion.games.gaia.components.tracks import TOP_LEVEL, TRACKS
from companion.games.gaia.rules.research import can_advance, reaches, track_of
from companion.games.gaia.state import GaiaState


@dataclass(frozen=True, slots=True)
class TrackView:
    name: str
    level: int
    now: str
    next: str


@cache
def _track_view(track: str, level: int, is_open: bool) -> TrackView:
    row, blocked = TRACKS[track], "" if level == TOP_LEVEL else "level 5 is taken"
    return TrackView(row.name, level, row.levels[level].lasting, row.text(level + 1) if is_open else blocked)


def track_view(state: GaiaState, seat: int, track: str) -> TrackView:
    return _track_view(track, state.players[seat].research[track], can_advance(state, seat, track))


def step_choice(state: GaiaState, seat: int, track: str) -> Choice:
    step = entry("research", seat, track=track) if can_advance(state, seat, track) else None
    return Choice(TRACKS[track].name, step, f"to level {state.players[seat].research[track] + 1}", primary=True)


def research(state: GaiaState, ask: Ask) -> Sheet:
    tracks = list(state.setup.tracks)
    if state.setup.options.trade_only:
        tracks.sort(key=lambda track: (not TRACKS[track].expansion, track != "navigation"))
    rows = [(track_view(state, ask.seat, track), step_choice(state, ask.seat, track)) for track in tracks]
    return Sheet("Research", template="research", data=rows)


def tech(state: GaiaState, ask: Ask) -> Sheet:
    seat, player, setup = ask.seat, state.players[ask.seat], state.setup
    held = {tile for other in state.players for tile in other.tiles}
    in_play = setup.layout.advanced.values() if len(setup.layout.advanced) == len(setup.tracks) else ADVANCED_TILES
    advanced = {n: t for n, t in in_box(ADVANCED_TILES, setup.spaceships).items() if n in in_play and n not in held}
    coverable = [tile for tile in player.tiles if tile in STANDARD_TILES]

    if picked := ask.maybe("tile", advanced):
        covers = [
            Choice(STANDARD_TILES[name].name, entry("tech", seat, tile=picked, covers=name), STANDARD_TILES[name].text)
            for name in coverable
        ]
        covers.append(Choice("A tile that is not in the log", entry("tech", seat, tile=picked)))
        return Sheet("Which tile does it cover?", [Group("", covers)])

    def where(tile: str) -> str:
        track = track_of(state, tile)
        return f" · {TRACKS[track].name}" if track else ""

    def advanced_choices(in_reach: bool) -> list[Choice]:
        return [
            Choice(tile.name, link("tech", tile=name), tile.text + where(name))
            for name, tile in advanced.items()
            if reaches(state, seat, name) == in_reach
        ]

    standard = [
        Choice(tile.name, entry("tech", seat, tile=name), tile.text + where(name))
        for name, tile in in_box(STANDARD_TILES, setup.spaceships).items()
        if name not in (*player.tiles, *player.covered, STARTING_TILE)
    ]
    if ask.maybe("show", ("rest",)):
        return Sheet("Advanced tiles", [Group("", advanced_choices(False))], "The log does not show level 4 for these.")
    rest = [Choice("Other advanced tiles", link("tech", show="rest"))] if advanced_choices(False) else []
    return Sheet("Tech tile", [Group("", standard), Group("Advanced", advanced_choices(True) + rest)])

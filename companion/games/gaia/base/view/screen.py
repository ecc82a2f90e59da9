"""The play screen and the shared table screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.core.entry import entry
from companion.core.messages import Message, Term, Text
from companion.core.scores import round_name
from companion.core.screen import Choice, Group, Prompt, Region, Screen, Viewer, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.components.tracks import Track
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.now import now_region, rounds_region
from companion.games.gaia.base.view.overview import FinalStanding, Race, final_standing, knows_counts, markers, races
from companion.games.gaia.base.view.prompts import prompts, setup_steps
from companion.games.gaia.base.view.research import TrackView, track_view


def button(label: Text, sheet: str, icon: str = "") -> Choice:
    return Choice(label, link(sheet), icon=icon or sheet)


FEDERATE, RESEARCH = button(Message("Federate"), "federation"), button(Message("Research"), "research")
POINTS, MORE = button(Message("±Points"), "points", "star"), button(Message("More"), "more")
PASS, ACTIONS = button(Message("Pass"), "pass"), button(Message("Actions"), "actions", "action")
PASSED = Term("passed", "passed")
MINE, UPGRADE = button(Message("Mine"), "mine"), button(Message("Upgrade"), "upgrade")
CHARGE, TILES = button(Message("Charge"), "charge"), button(Message("Tiles"), "layout", "tile")


class PlayerCard(NamedTuple):
    seat: int
    booster: Text
    tracks: list[TrackView]
    income: Text
    bowls: Bowls | None


class TableBoard(NamedTuple):
    """For the shared screen, the count and the result."""

    races: list[Race]
    # Each with the seats on each of its levels.
    tracks: list[tuple[Track, list[list[int]]]]
    final: FinalStanding | None


def playing_seat(state: GaiaState, viewer: Viewer) -> int | None:
    """None on a shared screen, and once play is over."""
    return None if state.counting or state.finished else viewer.seat


def _featured_tracks(state: GaiaState) -> list[str]:
    return [name for name, track in state.rules.tracks.items() if track.featured]


def usual_dock(state: GaiaState) -> list[Choice]:
    if not state.round and state.setup.logs_moves:
        return [Choice(Message("Skip setup"), entry("round", number=1), icon="next"), TILES, MORE]
    moves, extras = slots.DOCK_MOVES.gather(state.rules, state), slots.DOCK_EXTRAS.gather(state.rules, state)
    if state.setup.logs_moves:
        return [MINE, UPGRADE, *(moves or [FEDERATE]), PASS, RESEARCH, CHARGE, *(extras or [POINTS]), MORE]
    onward = Choice(Message("Round"), link("round", leaving=state.round), icon="next")
    return [*moves, RESEARCH, button(Message("Booster"), "booster", "tile"), onward, POINTS, *extras, MORE]


def stock_of(state: GaiaState, seat: int) -> Region | None:
    return next(iter(slots.STOCK.ask(state.rules, state, seat)), None)


def _own_regions(state: GaiaState, seat: int, now_strip: bool) -> dict[str, Region]:
    if not state.round and state.setup.logs_moves:
        return {"player": Region("steps", setup_steps(state))}
    player, featured, standing = state.players[seat], _featured_tracks(state), races(state)
    card = PlayerCard(
        seat,
        state.rules.boosters[player.booster].name if player.booster else "",
        [track_view(state, seat, track) for track in featured],
        "" if featured or now_strip else next_income(player).words,
        player.shown_bowls if state.setup.options.track_bowls and not state.setup.keeps_stocks else None,
    )
    regions = {"player": Region("player", card)}
    if now_strip:
        regions["now"] = stock_of(state, seat) or now_region(state, seat, standing)
    if any(race.ranks for race in standing):
        regions["races"] = Region("races", standing)
    if state.passed:
        regions["next-order"] = Region("next_order", state.next_order)
    return regions


def _table_board(state: GaiaState) -> TableBoard:
    tracks = [
        (state.rules.tracks[name], markers(state, name)) for name in _featured_tracks(state) or state.rules.tracks
    ]
    return TableBoard(races(state), tracks, final_standing(state) if state.counting or state.finished else None)


def awaited(state: GaiaState) -> list[int]:
    """Whoever has just moved, while something still follows from that move; then the next in turn."""
    if not (state.round and state.setup.logs_moves) or state.counting or state.finished:
        return []
    seat = state.moved_last
    if seat is None and (first := slots.BEFORE_THE_FIRST_MOVE.gather(state.rules, state)):
        return first[:1]
    goes_on = seat is not None and (state.players[seat].follow_ups or state.players[seat].extra_turns)
    seat = seat if goes_on else state.to_move
    return [] if seat is None else [seat]


def _next_to_set_up(state: GaiaState) -> list[int]:
    steps = setup_steps(state) if state.setup.logs_moves and not state.round else []
    return [step.seat for step in steps if step.logged and not step.done][:1]


def compose(
    state: GaiaState,
    viewer: Viewer,
    *,
    prompts: Sequence[Prompt],
    dock: Sequence[Choice],
    now_strip: bool,
    moves: Sequence[Group] = (),
    regions: Mapping[str, Region] = {},
    layout: str = "",
    tools: Region | None = None,
) -> Screen:
    """What every play screen has, around the parts that a module's own screen arranges itself.

    With a `layout`, the module's board fills the screen and the player's card goes below it.
    """
    seat = playing_seat(state, viewer)
    own = {} if seat is None else _own_regions(state, seat, now_strip and bool(state.round))
    if layout and "player" in own:
        own["player-aside"] = own.pop("player")
    added = slots.REGIONS.gather(state.rules, state, seat) if viewer.sees_board else ()
    return Screen(
        header=rounds_region(state),
        tray=own.pop("now", None),
        tools=tools,
        fills=bool(layout),
        to_move=_next_to_set_up(state),
        passed=() if state.counting or state.finished else tuple(state.passed),
        headline=round_name(state.round) if state.round else Message("Setup"),
        subline=tile.name if (tile := state.round_tile) else "",
        prompts=[*prompts, *slots.REMINDERS.gather(state.rules, state, viewer)],
        dock=dock,
        moves=moves,
        board=_table_board(state) if seat is None else None,
        regions={**dict(added), **own, **regions},
        only_regions=True,
        layout=layout,
        badges=dict.fromkeys(state.passed, PASSED),
        projects=knows_counts(state) and bool(state.round or not state.setup.logs_moves),
        partial=() if state.setup.logs_moves else state.seats,
        counts_itself=state.counting and any(slots.COUNTS_ITSELF.ask(state.rules, state)),
        unsettled=slots.UNSETTLED.gather(state.rules, state),
    )


def screen(state: GaiaState, viewer: Viewer) -> Screen:
    return next(filter(None, slots.SCREEN.ask(state.rules, state, viewer)), None) or compose(
        state, viewer, prompts=prompts(state, viewer), dock=usual_dock(state), now_strip=False
    )

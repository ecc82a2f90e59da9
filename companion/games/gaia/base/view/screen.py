"""The play screen, the shared table screen, and the screen on which factions are still being chosen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.core.kit import Choice, Group, Message, Prompt, Region, Screen, Term, Text, Viewer, entry, link
from companion.core.scores import round_name
from companion.games.gaia.base import slots
from companion.games.gaia.base.draft import Draft
from companion.games.gaia.base.setup_form import GaiaSetupForm
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Face, face
from companion.games.gaia.base.view.overview import final_standing, knows_counts
from companion.games.gaia.base.view.player_board import player_board, tray
from companion.games.gaia.base.view.prompts import prompts, setup_steps
from companion.games.gaia.base.view.table_screen import table_regions


def button(label: Text, sheet: str, icon: str = "") -> Choice:
    return Choice(label, link(sheet), icon=icon or sheet)


_PASSED, _COUNTED = Term("passed", "passed"), Message("Counted")
TILES = button(Message("Tiles"), "layout", "tile")
_RESEARCH, _ACTIONS = (
    button(Message.in_context("a move", "Research"), "research"),
    button(Message("Actions"), "actions", "action"),
)
_FEDERATE, _PASS = button(Message("Federate"), "federation"), button(Message("Pass"), "pass")
# What a map would offer by itself.
_BUILDING = (button(Message("Mine"), "mine"), button(Message("Upgrade"), "upgrade"))
_GAIAFORMER = button(Message("Gaiaformer"), "gaiaformer")
_WITHOUT_A_MAP = (*_BUILDING, button(Message("Charge"), "charge"), button(Message("±Points"), "points", "star"))


def playing_seat(state: GaiaState, viewer: Viewer) -> int | None:
    """None on a shared screen, and once play is over."""
    return None if state.is_over else viewer.seat


def dock(state: GaiaState, *first: Choice) -> list[Choice]:
    if state.is_over and not (state.round and state.setup.logs_moves):
        # For a correction during the count: only the kinds of move that this table has logged.
        return slots.DOCK_MOVES.gather(state.rules, state) if state.round else []
    if not state.round:
        return [Choice(Message("Skip setup"), entry("round", number=1), icon="next"), TILES]
    return [*first, _RESEARCH, *slots.DOCK_MOVES.gather(state.rules, state), _ACTIONS, _FEDERATE, _PASS]


def awaited(state: GaiaState) -> list[int]:
    """Whoever has just moved, while something still follows from that move; then the next in turn."""
    if not (state.round and state.setup.logs_moves) or state.is_over:
        return []
    seat = state.moved_last
    if seat is None and (first := slots.BEFORE_THE_FIRST_MOVE.gather(state.rules, state)):
        return first[:1]
    goes_on = seat is not None and (state.players[seat].follow_ups or state.players[seat].extra_turns)
    seat = seat if goes_on else state.to_move
    return [] if seat is None else [seat]


def next_to_set_up(state: GaiaState) -> list[int]:
    steps = setup_steps(state) if state.setup.logs_moves and not state.round else []
    return [step.seat for step in steps if step.logged and not step.done][:1]


def _scored_on_the_cardboard(state: GaiaState) -> list[int]:
    if not state.setup.logs_moves:
        return list(state.seats)
    return [seat for seat in state.seats if state.setup.only_counts and seat not in state.counted]


class Rounds(NamedTuple):
    now: int
    tiles: list[Face]


def rounds_region(state: GaiaState) -> Region | None:
    tiles = [face(state.rules, "round_tiles", name) for name in state.setup.round_tiles or ()]
    return Region("rounds", Rounds(state.round, tiles)) if tiles and state.round else None


def compose(
    state: GaiaState,
    viewer: Viewer,
    *,
    prompts: Sequence[Prompt],
    dock: Sequence[Choice],
    regions: Mapping[str, Region] = {},
    fills: bool = False,
    tools: Region | None = None,
) -> Screen:
    """What every play screen has, around the parts that a module's own screen arranges itself."""
    seat, over = playing_seat(state, viewer), state.is_over
    added = dict(slots.REGIONS.gather(state.rules, state, seat)) if viewer.sees_board else {}
    if viewer.sees_board and viewer.seat is None and not state.finished:
        added |= table_regions(state, beside_a_map=fills)
    return Screen(
        header=rounds_region(state),
        tray=tray(state, seat) if seat is not None and state.round and state.setup.logs_moves else None,
        tools=tools,
        fills=fills,
        to_move=next_to_set_up(state),
        passed=() if over else tuple(state.passed),
        headline=round_name(state.round) if state.round else Message("Setup"),
        subline=tile.name if (tile := state.round_tile) else "",
        prompts=[*prompts, *slots.REMINDERS.gather(state.rules, state, viewer)],
        dock=dock,
        moves=[Group("", (*_BUILDING, _GAIAFORMER), "grid")] if fills and state.round else (),
        board=final_standing(state) if over else None,
        regions={**added, **regions},
        only_regions=True,
        badges=dict.fromkeys(state.counted, _COUNTED) if over else dict.fromkeys(state.passed, _PASSED),
        projects=knows_counts(state) and bool(state.round or over),
        partial=_scored_on_the_cardboard(state),
        counts_itself=state.counting and any(slots.COUNTS_ITSELF.ask(state.rules, state)),
        unsettled=slots.UNSETTLED.gather(state.rules, state),
    )


def _without_a_map(state: GaiaState, viewer: Viewer) -> Screen:
    """The map is on the table, so the phone shows the player's own board."""
    regions = {}
    if viewer.sees_board and (seat := playing_seat(state, viewer)) is not None:
        own = Region("player", player_board(state, seat)) if state.round else Region("steps", setup_steps(state))
        regions["player"] = own
    return compose(state, viewer, prompts=prompts(state, viewer), dock=dock(state, *_WITHOUT_A_MAP), regions=regions)


def screen(state: GaiaState, viewer: Viewer) -> Screen:
    return slots.SCREEN.first(state.rules, state, viewer) or _without_a_map(state, viewer)


class Choosing(NamedTuple):
    draft: Draft
    # The seats whose faction this phone can put back, and the one that a free faction goes to. An onlooker has none.
    seats: tuple[int | None, ...]
    seat: int | None


def choosing_screen(form: GaiaSetupForm, state: GaiaState, viewer: Viewer) -> Screen | None:
    if not state.setup.factions_open or state.is_over:
        return None
    draft = form.draft(form.from_setup(state.setup.model_dump(mode="json")))
    art = {name: region for name, region in slots.REGIONS.gather(state.rules, state, None) if name == "art"}
    # Once its own player has one, a phone goes on to those who have no phone.
    seats = (viewer.seat, *viewer.answers_for)
    seat = next((seat for seat in seats if seat in draft.choosing), viewer.seat)
    return Screen(
        headline=Message("Factions"),
        regions={**art, "map": Region("setup/choosing", Choosing(draft, seats, seat))},
        only_regions=True,
        layout="choosing",
        to_move=draft.choosing[:1],
        projects=False,
        partial=state.seats,
    )

"""The play screen and the shared table screen."""

from companion.core.entry import entry
from companion.core.messages import Message, Term, Text
from companion.core.refusal import Json
from companion.core.scores import round_name
from companion.core.screen import Choice, Region, Screen, Viewer, link
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.overview import Race, knows_counts, markers, races
from companion.games.gaia.base.view.prompts import prompts, setup_steps
from companion.games.gaia.base.view.research import track_view


def button(label: Text, sheet: str, icon: str = "") -> Choice:
    return Choice(label, link(sheet), icon=icon or sheet)


FEDERATE, RESEARCH = button(Message("Federate"), "federation"), button(Message("Research"), "research")
POINTS, MORE = button(Message("±Points"), "points", "star"), button(Message("More"), "more")
PASS, ACTIONS = button(Message("Pass"), "pass"), button(Message("Actions"), "actions", "star")
PASSED, TO_MOVE = Term("passed", "passed"), Term("to-move", "to move")
_DOCK = (
    button(Message("Mine"), "mine"),
    button(Message("Upgrade"), "upgrade"),
    FEDERATE,
    PASS,
    RESEARCH,
    button(Message("Charge"), "charge"),
    POINTS,
    MORE,
)
_SETUP_DOCK = (
    Choice(Message("Skip setup"), entry("round", number=1), icon="next"),
    button(Message("Tiles"), "layout", "tile"),
    MORE,
)


def _light_dock(state: GaiaState) -> tuple[Choice, ...]:
    onward = Choice(Message("Round"), link("round", leaving=state.round), icon="next")
    return RESEARCH, button(Message("Booster"), "booster", "tile"), onward, POINTS, MORE


def _featured_tracks(state: GaiaState) -> list[str]:
    return [name for name, track in state.rules.tracks.items() if track.featured]


def _own_regions(state: GaiaState, seat: int, standing: list[Race]) -> dict[str, Region]:
    """A module can add the region "panel", which goes into the player's card."""
    if not state.round and state.setup.logs_moves:
        return {"player": Region("steps", setup_steps(state))}
    player, featured = state.players[seat], _featured_tracks(state)
    card = {
        "seat": seat,
        "booster": state.rules.boosters[player.booster].name if player.booster else "",
        "tracks": [track_view(state, seat, track) for track in featured],
        "income": "" if featured else next_income(player).words,
        "bowls": player.shown_bowls if state.setup.options.track_bowls else None,
    }
    regions = {"player": Region("player", card)}
    if any(race.ranks for race in standing):
        regions["races"] = Region("races", standing)
    if state.passed:
        regions["next-order"] = Region("next_order", state.next_order)
    return regions


def _table_board(state: GaiaState, standing: list[Race]) -> Json:
    shown = _featured_tracks(state) or state.rules.tracks
    board: Json = {
        "races": standing,
        "tracks": [(state.rules.tracks[name], markers(state, name)) for name in shown],
    }
    return board | {"final": {"races": board["races"], "sums": []}} if state.counting or state.finished else board


def awaited(state: GaiaState) -> list[int]:
    """Whoever has just moved, while something still follows from that move; then the next in turn."""
    if not (state.round and state.setup.logs_moves) or state.counting or state.finished:
        return []
    seat = state.moved_last
    seat = seat if seat is not None and state.players[seat].follow_ups else state.to_move
    return [] if seat is None else [seat]


def screen(state: GaiaState, viewer: Viewer) -> Screen:
    setting_up = not state.round and state.setup.logs_moves
    standing = viewer.shared(races, lambda: races(state))
    if viewer.seat is None or state.counting or state.finished:
        board, regions = _table_board(state, standing), {}
    else:
        board, regions = {"races": standing}, _own_regions(state, viewer.seat, standing)
    badges: dict[int, Text] = {seat: PASSED if seat in state.passed else "" for seat in state.seats}
    if state.to_move is not None:
        badges[state.to_move] = TO_MOVE
    shown = Screen(
        headline=round_name(state.round) if state.round else Message("Setup"),
        subline=tile.name if (tile := state.round_tile) else "",
        prompts=prompts(state, viewer),
        dock=_SETUP_DOCK if setting_up else _DOCK if state.setup.logs_moves else _light_dock(state),
        board=board,
        regions=regions,
        only_regions=True,
        badges={}
        if setting_up
        else badges
        if state.setup.logs_passing
        else dict.fromkeys(state.seats, Message("as logged")),
        projects=knows_counts(state) and not setting_up,
        partial=() if state.setup.logs_passing else state.seats,
    )
    for module in state.rules.modules:
        module.amend_screen(state, viewer, shown)
    return shown

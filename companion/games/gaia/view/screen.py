"""The play screen and the shared table screen."""

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Choice, Screen, Viewer, link
from companion.core.words import ordinal
from companion.games.gaia.components.tiles import BOOSTERS, STARTING_TILE
from companion.games.gaia.components.tracks import QIC_RANGE_BOOST, TRACKS, TRADE_TOKENS
from companion.games.gaia.counts import tile_count
from companion.games.gaia.income import income
from companion.games.gaia.rules.trade import own_tokens_placed, wild_tokens_left
from companion.games.gaia.state import GaiaState
from companion.games.gaia.view.overview import final_standing, knows_counts, markers, races
from companion.games.gaia.view.prompts import prompts, setup_steps
from companion.games.gaia.view.research import track_view

_TRADE_TRACKS = ("trade-bonus", "trade-volume")


def _button(label: str, sheet: str, icon: str = "") -> Choice:
    return Choice(label, link(sheet), icon=icon or sheet)


_MINE, _UPGRADE, _PASS = _button("Mine", "mine"), _button("Upgrade", "upgrade"), _button("Pass", "pass")
_DELIVER, _RESEARCH = _button("Deliver", "deliver", "ships"), _button("Research", "research")
_LAST = (_button("±VP", "points", "star"), _button("More", "more"))
_SECOND_ROW = (_RESEARCH, _button("Charge", "charge"), *_LAST)
_BASE_DOCK = (_MINE, _UPGRADE, _button("Federate", "federation"), _PASS, *_SECOND_ROW)
_SHIPS_DOCK = (_MINE, _UPGRADE, _DELIVER, _PASS, *_SECOND_ROW)
_TRADE_DOCK = (_DELIVER, _RESEARCH, _button("Booster", "booster", "tile"), _button("Round", "round", "next"), *_LAST)
_SETUP_DOCK = (
    Choice("Skip setup", entry("round", number=1), icon="next"),
    _button("Tiles", "layout", "tile"),
    _LAST[1],
)


def _dock(state: GaiaState) -> tuple[Choice, ...]:
    if state.setup.options.trade_only:
        return _TRADE_DOCK
    if not state.round:
        return _SETUP_DOCK
    return _SHIPS_DOCK if state.setup.spaceships else _BASE_DOCK


def _fleet(state: GaiaState, seat: int) -> Json:
    player = state.players[seat]
    volume = player.level("trade-volume")
    can_move = STARTING_TILE in player.tiles and STARTING_TILE not in player.used
    return {
        "ships": player.ships,
        "fleet": volume.fleet,
        "supply": max(0, volume.fleet - player.ships),
        "moved": volume.income.ships,
        "range": player.level("navigation").range + volume.extra_range,
        "boost": QIC_RANGE_BOOST,
        "move": entry("use", seat, action=STARTING_TILE) if can_move else None,
        "move_state": "free" if can_move else "used" if STARTING_TILE in player.tiles else "covered",
        "tokens": own_tokens_placed(player),
        "of_tokens": TRADE_TOKENS,
        "wild": wild_tokens_left(state, player),
    }


def _player_board(state: GaiaState, seat: int, viewer: Viewer) -> Json:
    player, setup = state.players[seat], state.setup
    board: Json = {
        "races": viewer.shared("races", lambda: races(state)),
        "booster": BOOSTERS[player.booster] if player.booster else None,
    }
    if setup.spaceships:
        board |= {"tracks": [track_view(state, seat, track) for track in _TRADE_TRACKS], "fleet": _fleet(state, seat)}
        if knows_counts(state):
            levels = viewer.shared("culture", lambda: [tile_count(other, "culture") for other in state.players])
            board["culture"] = levels[seat], ordinal(1 + sum(level > levels[seat] for level in levels))
    else:
        board["income"] = str(income(player))
    if setup.options.track_bowls:
        board["bowls"] = player.shown_bowls
    return board


def _table_board(state: GaiaState) -> Json:
    shown = _TRADE_TRACKS if state.setup.spaceships else state.setup.tracks
    return {"races": races(state), "tracks": [(TRACKS[track], markers(state, track)) for track in shown]}


def screen(state: GaiaState, viewer: Viewer) -> Screen:
    setting_up = not state.round and not state.setup.options.trade_only
    if state.counting or state.finished:
        board = _table_board(state) | {"final": viewer.shared("final", lambda: final_standing(state))}
    elif viewer.seat is None:
        board = _table_board(state)
    else:
        board = {"steps": setup_steps(state)} if setting_up else _player_board(state, viewer.seat, viewer)
    badges = {seat: f"{ordinal(place)} to go" for place, seat in enumerate(state.order, 1)}
    badges |= dict.fromkeys(state.passed, "passed")
    if state.passed and viewer.seat is not None:
        board["next_order"] = state.next_order
    return Screen(
        headline=f"Round {state.round}" if state.round else "Setup",
        subline=tile.name if (tile := state.round_tile) else "",
        prompts=prompts(state, viewer),
        dock=_dock(state),
        board=board,
        badges={} if state.setup.options.trade_only or setting_up else badges,
        projects=knows_counts(state) and not setting_up,
        unsettled={delivery.owner for delivery in state.deliveries},
    )

"""Figures read off the table."""

from typing import Any

from companion.core.refusal import Refusal
from companion.core.scores import OPENING
from companion.core.state import Outcome
from companion.games.gaia import entries
from companion.games.gaia.bowls import GAIA_AREA
from companion.games.gaia.components import counting
from companion.games.gaia.components.figures import BOWL_FIGURES, FIGURES
from companion.games.gaia.components.tiles import OPENING_POINTS, POWER_4_TILE
from companion.games.gaia.components.tracks import TOP_LEVEL, TRACKS, TRADE_TOKENS
from companion.games.gaia.counts import figure, from_pieces
from companion.games.gaia.rules.turns import need_ability, need_in_box
from companion.games.gaia.state import GaiaState, Player


def tracked(state: GaiaState, seat: int, name: str) -> int | bool:
    """The value that a tally of this figure would replace."""
    player = state.players[seat]
    special: dict[str, int | bool] = {
        "vp": state.points[seat],
        "ships": player.ships,
        POWER_4_TILE: POWER_4_TILE in player.tiles,
        "brainstone": player.bowls.stone % GAIA_AREA,
        "brainstone-in-gaia": player.bowls.stone == GAIA_AREA,
        **{bowl: player.bowls.tokens[place] for bowl, place in BOWL_FIGURES.items()},
    }
    return special[name] if name in special else figure(player, name)


def _check(state: GaiaState, seat: int, counts: dict[str, Any]) -> None:
    for name, value in counts.items():
        if name == "research":
            for track in filter(value.get, value):
                need_in_box(state, TRACKS[track])
        elif value:
            need_in_box(state, FIGURES[name])
            if only := FIGURES[name].only:
                need_ability(state, seat, only, f"count “{FIGURES[name].name}”")
    if counts.get("trade-tokens", 0) > TRADE_TOKENS and not state.setup.options.wild_tokens:
        raise Refusal(f"A player has {TRADE_TOKENS} trade tokens. Wild tokens can be turned on in the setup.")


def _set(player: Player, name: str, value: int) -> None:
    if name == "ships":
        player.ships = value
    elif name in BOWL_FIGURES:
        player.bowls.tokens[BOWL_FIGURES[name]] = value
    elif name == "brainstone":
        player.bowls.stone = value
    elif name == "brainstone-in-gaia":
        player.bowls.stone = GAIA_AREA if value else player.bowls.stone % GAIA_AREA
    elif name == POWER_4_TILE:
        player.tiles = [tile for tile in player.tiles if tile != name] + [name] * value
        player.covered = [tile for tile in player.covered if tile != name or not value]
    else:
        player.extra[name] = value - from_pieces(player, name)


def _read_track(state: GaiaState, seat: int, value: int, out: Outcome) -> None:
    """Where nothing else has scored, the reading is the whole score and stands as it was read."""
    player, points = state.players[seat], state.points[seat]
    if points != (OPENING_POINTS if player.track_read is None else player.track_read):
        out.score(seat, value - points, "Score track corrected", "")
        return
    opening = OPENING_POINTS if player.track_read is None else 0
    out.score(seat, -opening, OPENING, "")
    out.score(seat, value - points + opening, "Score track as read", "")
    player.track_read = value


def tally(state: GaiaState, sent: entries.Tally, out: Outcome) -> None:
    seat, player = sent.seat, state.players[sent.seat]
    _check(state, seat, sent.counts)
    player.counted_figures.update(sent.counts, sent.counts.get("research", ()))
    if sent.final:
        player.counted_figures.update(counting.asked(state.setup, seat) if sent.asked is None else sent.asked)
    for name, value in sent.counts.items():
        if name == "vp":
            _read_track(state, seat, value, out)
        elif name != "research":
            if name in (*BOWL_FIGURES, "brainstone", "brainstone-in-gaia"):
                player.settle_income()
            _set(player, name, value)
    for track, level in sent.counts.get("research", {}).items():
        if track not in player.research:
            continue
        player.research[track] = level
        # Only a warning: players count at the same time, and the other may be about to correct theirs.
        if level == TOP_LEVEL and sum(other.research[track] == level for other in state.players) > 1:
            out.warn(f"Level 5 holds one player, and two are on it in {TRACKS[track].name}. Check both counts.")

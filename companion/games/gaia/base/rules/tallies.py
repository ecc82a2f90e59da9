"""Figures read off the table."""

from companion.core.refusal import Refusal
from companion.core.rules import Warn
from companion.core.scores import OPENING
from companion.core.state import Outcome
from companion.core.validation import Invalid
from companion.games.gaia.base import counting, entries, sources
from companion.games.gaia.base.bowls import GAIA_AREA
from companion.games.gaia.base.components.figures import BOWL_FIGURES
from companion.games.gaia.base.components.tiles import OPENING_POINTS, POWER_4_TILE
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.counts import figure, from_pieces
from companion.games.gaia.base.rules.turns import wrong_faction
from companion.games.gaia.base.state import GaiaState, Player


def tracked(state: GaiaState, seat: int, name: str) -> int | bool:
    """The value that a tally of this figure would replace."""
    player = state.players[seat]
    special: dict[str, int | bool] = {
        "vp": state.points[seat],
        POWER_4_TILE: POWER_4_TILE in player.tiles,
        "brainstone": player.bowls.stone % GAIA_AREA,
        "brainstone-in-gaia": player.bowls.stone == GAIA_AREA,
        **{bowl: player.bowls.tokens[place] for bowl, place in BOWL_FIGURES.items()},
    }
    return special[name] if name in special else figure(player, name)


def check_tally(state: GaiaState, sent: entries.Tally, warn: Warn) -> None:
    rules, levels = state.rules, sent.counts.get("research", {})
    for name, value in sent.counts.items():
        if value and name != "research":
            rules.need("figures", name)
            try:
                entries.check_figure(name, rules.figures[name], value)
            except Invalid as invalid:
                raise Refusal(str(invalid), code=invalid.code) from None
            if (only := rules.figures[name].only) and not state.players[sent.seat].can(only):
                able = next(faction.name for faction in rules.factions.values() if faction.ability is only)
                raise wrong_faction(state, sent.seat, f"Only the {able} can count “{rules.figures[name].name}”.")
    for track in filter(levels.get, levels):
        rules.need("tracks", track)
        others = (player.research[track] for seat, player in enumerate(state.players) if seat != sent.seat)
        # Only a warning: players count at the same time, and the other may be about to correct theirs.
        if levels[track] == TOP_LEVEL and TOP_LEVEL in others:
            warn(
                f"Level 5 holds one player, and two are on it in {rules.tracks[track].name}. Check both counts.",
                "top-taken",
            )


def _set(player: Player, name: str, value: int) -> None:
    if name in BOWL_FIGURES:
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
        out.score(seat, value - points, sources.TRACK_CORRECTED, "")
        return
    opening = OPENING_POINTS if player.track_read is None else 0
    out.score(seat, -opening, OPENING, "")
    out.score(seat, value - points + opening, sources.TRACK_READ, "")
    player.track_read = value


def tally(state: GaiaState, sent: entries.Tally, out: Outcome) -> None:
    seat, player = sent.seat, state.players[sent.seat]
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
    player.research |= {
        track: level for track, level in sent.counts.get("research", {}).items() if track in player.research
    }

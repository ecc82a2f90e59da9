"""Figures read off the table."""

from companion.core.kit import Invalid, Message, Outcome, Refusal, Warn
from companion.core.scores import OPENING
from companion.games.gaia.base import count_questions, sources
from companion.games.gaia.base.bowls import GAIA_AREA
from companion.games.gaia.base.components.figures import BOWL_FIGURES, RESOURCES, Sum
from companion.games.gaia.base.components.tiles import BUILDINGS, OPENING_POINTS, POWER_4_TILE
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.counts import added, figure, from_pieces, off_the_board
from companion.games.gaia.base.rules.turns import need_ability
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.base.tally import Tally, check_figure

_LISTS = ("research", "tiles")
# These are made of other figures, and so are set after them.
_MADE_OF_OTHERS = ("board-mines", "action-academies", "structures")


def tracked(state: GaiaState, seat: int, name: str) -> int | bool:
    """The value that a tally of this figure would replace."""
    player = state.players[seat]
    special: dict[str, int | bool] = {
        "vp": state.points[seat],
        POWER_4_TILE: POWER_4_TILE in player.tiles,
        "knowledge-academies": off_the_board(player, "knowledge-academy"),
        "action-academies": off_the_board(player, "action-academy"),
        "brainstone": player.bowls.stone % GAIA_AREA,
        "brainstone-in-gaia": player.bowls.stone == GAIA_AREA,
        **{bowl: player.bowls.tokens[place] for bowl, place in BOWL_FIGURES.items()},
    }
    value = special[name] if name in special else figure(player, name)
    return bool(value) if state.rules.figures[name].switch else value


def check_tally(state: GaiaState, sent: Tally, warn: Warn) -> None:
    rules, levels = state.rules, sent.counts.get("research", {})
    for name, value in sent.counts.items():
        if value and name not in _LISTS:
            rules.need("figures", name)
            try:
                check_figure(name, rules.figures[name], value)
            except Invalid as invalid:
                raise Refusal(invalid.message, code=invalid.code) from None
            if only := rules.figures[name].only:
                need_ability(state, sent.seat, only)
    for tile in sent.counts.get("tiles", ()):
        rules.need("tech_tiles", tile)
        for seat in state.seats if tile in rules.advanced_tiles else ():
            if seat != sent.seat and tile in state.players[seat].tiles:
                warn(
                    Message(
                        "The log shows the tile “{tile}” with {name}.",
                        tile=rules.tech_tiles[tile].name,
                        name=state.name(seat),
                    ),
                    "tile-taken",
                )
    for track in filter(levels.get, levels):
        rules.need("tracks", track)
        others = (player.research[track] for seat, player in enumerate(state.players) if seat != sent.seat)
        # Only a warning: players count at the same time, and the other may be about to correct theirs.
        if levels[track] == TOP_LEVEL and TOP_LEVEL in others:
            warn(
                Message(
                    "Level 5 holds one player, and two are on it in {track}. Check both counts.",
                    track=rules.tracks[track].name,
                ),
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
    elif name == "board-mines":
        # The Lost Planet comes with Navigation 5, and its mine never stood on the board.
        lost = int(player.research["navigation"] == TOP_LEVEL)
        _set(player, "lost-planet", lost)
        _set(player, "mines", value + lost - added(player, Sum.MINES_FROM_THE_BOARD))
    elif name == "action-academies":
        _set(player, "academies", figure(player, "knowledge-academies") + value)
    else:
        player.extra[name] = value - from_pieces(player, name)
        if name == "mines":
            player.extra.pop("structures", None)  # they are being counted by kind


def _read_track(state: GaiaState, seat: int, value: int, out: Outcome) -> None:
    """Where nothing else has scored, the reading is the whole score and stands as it was read."""
    player, points = state.players[seat], state.points[seat]
    if not state.setup.logs_moves:
        out.score(seat, value - points, sources.MARKER, "")
        return
    if points != (OPENING_POINTS if player.track_read is None else player.track_read):
        out.score(seat, value - points, sources.TRACK_CORRECTED, "")
        return
    opening = OPENING_POINTS if player.track_read is None else 0
    out.score(seat, -opening, OPENING, "")
    out.score(seat, value - points + opening, sources.TRACK_READ, "")
    player.track_read = value


def tally(state: GaiaState, sent: Tally, out: Outcome) -> None:
    seat, player, counts = sent.seat, state.players[sent.seat], sent.counts
    player.counted_figures.update(counts, counts.get("research", ()))
    if sent.final:
        asked = count_questions.asked(state.setup, seat) if sent.asked is None else sent.asked
        player.counted_figures.update(asked)
        # The Nevlas are asked about their institute for their leftovers. It is among their structures either way.
        if {"structures", "institutes"}.issubset(asked) and counts.keys() & BUILDINGS == {"institutes"}:
            counts = {"structures": figure(player, "structures")} | counts
    elif not counts.keys().isdisjoint(RESOURCES):
        player.gave_leftovers = True
    levels = counts.get("research", {})
    player.research |= {track: level for track, level in levels.items() if track in player.research}
    if "tiles" in counts:
        player.tiles = list(counts["tiles"])
        player.covered = [tile for tile in player.covered if tile not in player.tiles]
    plain = [name for name in counts if name not in (*_LISTS, *_MADE_OF_OTHERS)]
    for name in (*plain, *filter(counts.__contains__, _MADE_OF_OTHERS)):
        if name == "vp":
            _read_track(state, seat, counts[name], out)
            continue
        if name in (*BOWL_FIGURES, "brainstone", "brainstone-in-gaia"):
            player.settle_income()
        _set(player, name, int(counts[name]))

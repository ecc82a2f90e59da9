"""Final scoring, and the summary's figures."""

from collections.abc import Sequence

from companion.core.kit import Contest, Json, Message, ScoreLine, Term, Text
from companion.games.gaia.base import count_questions, slots, sources
from companion.games.gaia.base.bowls import BRAINSTONE_POWER
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.components.tiles import FINAL_TILE_POINTS, POWER_4_TILE
from companion.games.gaia.base.components.tracks import LAST_UNSCORED_LEVEL, VP_PER_HIGH_LEVEL
from companion.games.gaia.base.counts import figure, income, power_per_token, tile_count
from companion.games.gaia.base.state import GaiaState, Player

LEFTOVERS_PER_VP = 3
_NOT_IN_THE_LOG = ("federated-structures", "brainstone")
# Reading one figure also settles these others.
_IMPLIED = {
    "board-mines": ("mines", POWER_4_TILE),
    "mines": ("structures",),
    "action-academies": ("academies",),
    "tiles": (POWER_4_TILE,),
}


def contenders(state: GaiaState, tile: str) -> list[int]:
    """The counts on a final tile by seat, and last the neutral player's in a game of two."""
    counts = [tile_count(player, tile) for player in state.players]
    return [*counts, state.rules.final_tiles[tile].neutral] if len(counts) == 2 else counts


def tile_points(counts: Sequence[int]) -> list[int]:
    def share(count: int) -> int:
        ahead, tied = sum(other > count for other in counts), counts.count(count)
        return sum(FINAL_TILE_POINTS[ahead : ahead + tied]) // tied

    return [share(count) if count else 0 for count in counts]


def research_points(player: Player) -> int:
    return VP_PER_HIGH_LEVEL * sum(max(0, level - LAST_UNSCORED_LEVEL) for level in player.research.values())


def leftovers(player: Player) -> int:
    """In resources, after the best conversions."""
    bowls = player.bowls.copy()
    if bowls.stone == 2 and bowls.can_burn:
        bowls.burn(keep_in_gaia_area=False)
    tokens = bowls.tokens[3] + bowls.tokens[2] // 2
    power = tokens * power_per_token(player) + BRAINSTONE_POWER * (bowls.stone == 3)
    return power + sum(figure(player, name) for name in RESOURCES) + sum(slots.LEFTOVERS.ask(player.rules, player))


def _had(count: int, neutral: int | None) -> Text:
    return (
        Message("had {count}", count=count)
        if neutral is None
        else Message("had {count}, neutral {neutral}", count=count, neutral=neutral)
    )


def final_lines(state: GaiaState) -> list[ScoreLine]:
    lines = []
    for tile in state.setup.final_tiles:
        counts, label = contenders(state, tile), Term(tile, state.rules.final_tiles[tile].name)
        neutral = counts[-1] if len(counts) > len(state.players) else None
        for seat, count, vp in zip(state.seats, counts, tile_points(counts), strict=False):
            lines.append(ScoreLine(seat, vp, sources.FINAL_TILES, label, _had(count, neutral)))
    for seat, player in enumerate(state.players):
        research, left = research_points(player), leftovers(player)
        levels = f"{research // VP_PER_HIGH_LEVEL} × {VP_PER_HIGH_LEVEL}"
        lines.append(ScoreLine(seat, research, sources.RESEARCH_LEVELS, sources.RESEARCH_LEVELS, levels))
        lines.append(
            ScoreLine(
                seat, left // LEFTOVERS_PER_VP, sources.LEFTOVERS, sources.LEFTOVERS, f"{left} ÷ {LEFTOVERS_PER_VP}"
            )
        )
    bids = [player.bid or 0 for player in state.setup.players]
    if any(bids):
        lines += [ScoreLine(seat, -bid, sources.BID, sources.BID) for seat, bid in enumerate(bids)]
    return lines


def is_logged(state: GaiaState, seat: int) -> bool:
    """Whether the log has this player's moves, up to the end."""
    return bool(state.players[seat].structures) and state.setup.logs_everything


def not_in_the_log(state: GaiaState, seat: int) -> set[str]:
    """What modules need from the player even where every move is logged."""
    return set(slots.NOT_IN_THE_LOG.gather(state.rules, state, seat))


def unknown_figures(state: GaiaState, seat: int) -> list[str]:
    """What a corrected setup needs that neither a player's count nor the log has."""
    player = state.players[seat]
    known = set(player.counted_figures)
    for figure_read, others in _IMPLIED.items():
        known.update(others if figure_read in known else ())
    unknown = [name for name in count_questions.asked(state.setup, seat) if name not in known]
    lacking = not_in_the_log(state, seat).union(_NOT_IN_THE_LOG)
    return [name for name in unknown if name in lacking] if is_logged(state, seat) else unknown


def missing_figures(state: GaiaState) -> dict[int, list[Text]]:
    return {
        seat: [Term(name, (state.rules.figures.get(name) or state.rules.tracks[name]).name) for name in unknown]
        for seat in sorted(state.counted)
        if (unknown := unknown_figures(state, seat))
    }


def contest(state: GaiaState) -> Contest:
    """A player is uncounted until a tally of theirs is final or gives leftovers, unless the app keeps the stocks."""
    uncounted = [
        seat
        for seat, player in enumerate(state.players)
        if not state.setup.keeps_stocks and seat not in state.counted and not player.gave_leftovers
    ]
    return Contest(expansions=[module.title for module in state.rules.modules[1:] if module.mark], uncounted=uncounted)


def summary(state: GaiaState) -> Json:
    on_tiles = [tile_points(contenders(state, tile)) for tile in state.setup.final_tiles]
    players = []
    for seat, player in enumerate(state.players):
        paid = income(player)._asdict()
        del paid["vp"], paid["others"]
        players.append(
            {
                "vp": state.points[seat],
                "final": {
                    "tiles": [points[seat] for points in on_tiles],
                    "research": research_points(player),
                    "resources": leftovers(player) // LEFTOVERS_PER_VP,
                },
                "counts": {tile: tile_count(player, tile) for tile in state.rules.final_tiles},
                "research": dict(player.research),
                "income": paid,
            }
        )
        if state.setup.options.track_bowls:
            players[-1]["bowls"] = {
                "tokens": list(player.shown_bowls.tokens.values()),
                "brainstone": player.bowls.stone,
            }
        slots.SUMMARY.ask(state.rules.all_rules, state, seat, players[-1])
    return {"players": players}

"""Who leads in trade tokens and in Culture Level, and what that would score."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.game import Part
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.final import tile_points
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.spaceships.components import TRADE_TOKENS
from companion.games.gaia.spaceships.counts import culture_parts
from companion.games.gaia.spaceships.rules import own_tokens_placed, wild_tokens_left


class Runner(NamedTuple):
    # None for the neutral player.
    seat: int | None
    # None until it has been counted.
    reached: int | None
    parts: Sequence[Part] = ()
    # The player's own tokens that are left, and the wild ones.
    left: int = 0
    wild: int = 0
    # Where the app does not follow it: the round in which it was last counted.
    as_of: int | None = None
    # What it would score now, if its tile is in play and every count is current.
    vp: int | None = None


class Race(NamedTuple):
    runners: list[Runner]
    # Whether its final tile is in play.
    scores: bool


def _race(state: GaiaState, tile: str, runners: list[Runner], current: bool = True) -> Race:
    scores = tile in state.setup.final_tiles
    if scores and len(runners) == 2:
        runners.append(Runner(None, state.rules.final_tiles[tile].neutral))
    if scores and current:
        points = tile_points([runner.reached or 0 for runner in runners])
        runners = [runner._replace(vp=vp) for runner, vp in zip(runners, points, strict=True)]
    return Race(sorted(runners, key=lambda runner: -(runner.reached or 0)), scores)


def token_race(state: GaiaState) -> Race:
    def runner(seat: int) -> Runner:
        left, wild = TRADE_TOKENS - own_tokens_placed(state, seat), wild_tokens_left(state, seat)
        return Runner(seat, figure(state.players[seat], "trade-tokens"), left=left, wild=wild)

    return _race(state, "trade-tokens", list(map(runner, state.seats)))


def culture_race(state: GaiaState) -> Race:
    followed = state.setup.logs_moves

    def runner(seat: int) -> Runner:
        player = state.players[seat]
        if not followed and player.counted_in is None:
            return Runner(seat, None)
        parts = [part for part in culture_parts(player) if part.value]
        return Runner(seat, sum(part.value for part in parts), parts, as_of=None if followed else player.counted_in)

    return _race(state, "culture", list(map(runner, state.seats)), current=followed)

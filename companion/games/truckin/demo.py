"""Made-up games, played by tapping what the screens offer."""

from random import Random

from companion.core.autoplay import Autoplayer
from companion.core.game import Game
from companion.core.refusal import Json
from companion.games.truckin.components import COLOURS
from companion.games.truckin.deal import USUAL_COLOURS, deal
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.moves import moves_of, stage_choices

_ROUNDS_OF_CONTROL = 3
_TAPS_A_STAGE = {"demand": 1, "control": 1, "ship": 4, "protect": 1, "attack": 2}


def play_stage(bot: Autoplayer[TruckinState]) -> None:
    # Nothing can be flown or mined without routes, so the first rounds open with Control.
    stages = stage_choices(bot.state).items()
    early = bot.state.round_complete and bot.state.round < _ROUNDS_OF_CONTROL
    bot.tap(bot.state.next_drawer, [choice for stage, choice in stages if not early or stage == "control"])
    for seat in bot.state.seats:
        for _ in range(_TAPS_A_STAGE[bot.state.drawn[-1]]):
            moves = moves_of(bot.state, seat)
            if bot.state.drawn[-1] != "protect" or bot.rng.random() < 0.4:
                bot.tap(seat, moves.other or [*moves.routes.values(), *moves.planets.values()])


def demo(game: Game[TruckinState], rng: Random) -> tuple[Json, list[Json]]:
    setup = deal(rng, ("Ada", "Ben", "Cleo"), COLOURS[:USUAL_COLOURS])
    bot = Autoplayer(game, setup, rng)
    for _ in range(17):
        play_stage(bot)
    return setup, bot.entries

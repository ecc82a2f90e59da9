"""Made-up games, played by tapping what the screens offer."""

from random import Random

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.game import Game
from companion.core.refusal import Json
from companion.games.truckin.components import COLOURS
from companion.games.truckin.new_galaxy import SHORT_GAMES, USUAL_COLOURS, deal, with_hands
from companion.games.truckin.rules.order import busy
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.moves import moves_of, stage_choices

_ROUNDS_OF_CONTROL = 3
_TAPS_A_STAGE = {"demand": 1, "control": 1, "ship": 4, "protect": 1, "attack": 3}
_NAMES = ("Ada", "Ben", "Cleo")


def play_stage(bot: Autoplayer[TruckinState]) -> None:
    # Nothing can be flown or mined without routes, so the first rounds open with Control. Routes need cards.
    state, cards = bot.state, stage_choices(bot.state)
    if state.round_complete and state.round < _ROUNDS_OF_CONTROL:
        cards = {"control": cards["control"]}
    elif state.cards and "demand" in cards:
        cards = {"demand": cards["demand"]}
    if not bot.tap(state.next_drawer, list(cards.values())):
        return
    for seat in busy(state):
        for _ in range(_TAPS_A_STAGE[state.playing.stage]):
            moves = moves_of(state, seat)
            if state.playing.stage != "protect" or bot.rng.random() < 0.4:
                bot.tap(seat, moves.other or [*moves.routes.values(), *moves.planets.values()])
        if seat in busy(state):
            bot.log(entry("done", seat))


def demo(game: Game[TruckinState], rng: Random) -> tuple[Json, list[Json]]:
    """A short game, up to a stage that the first seat draws."""
    setup = deal(rng, _NAMES, COLOURS[:USUAL_COLOURS])
    setup |= {"players": with_hands(rng, setup["players"]), "options": {"cards": True, **SHORT_GAMES[len(_NAMES)]}}
    bot = Autoplayer(game, setup, rng)
    for _ in range(18):
        play_stage(bot)
    return setup, bot.entries

"""Made-up games, played by picking among the offers."""

from random import Random

from companion.core.kit import Autoplayer, Game, Json, entry, of_kind
from companion.games.truckin.components import COLOURS
from companion.games.truckin.entries import Done, DrawStage, Load, Sell
from companion.games.truckin.new_galaxy import SHORT_GAMES, USUAL_COLOURS, deal, with_hands
from companion.games.truckin.rules.order import busy
from companion.games.truckin.scatter import scatter
from companion.games.truckin.state import TruckinState

_ROUNDS_OF_CONTROL = 3
_MOVES_A_STAGE = {"demand": 1, "control": 1, "ship": 4, "protect": 1, "attack": 3}
_NAMES = ("Ada", "Ben", "Cleo")


def play_stage(bot: Autoplayer[TruckinState]) -> None:
    # Nothing can be flown or mined without routes, so the first rounds open with Control. Routes need cards.
    state, cards = bot.state, of_kind(DrawStage, bot.offers(bot.state.next_drawer))
    needed = "control" if state.round_complete and state.round < _ROUNDS_OF_CONTROL else state.cards and "demand"
    if not bot.take([card for card in cards if card.move.stage == needed] or cards):
        return
    for seat in busy(state):
        for _ in range(_MOVES_A_STAGE[state.playing.stage]):
            moves = [offer for offer in bot.offers(seat) if not isinstance(offer.move, DrawStage | Done)]
            if state.playing.stage != "protect" or bot.rng.random() < 0.4:
                bot.take([*of_kind(Sell, moves)[:1], *of_kind(Load, moves)[:1]] or moves)
        if seat in busy(state):
            bot.log(entry("done", seat))


def demo(game: Game[TruckinState], rng: Random) -> tuple[Json, list[Json]]:
    """A short game, up to a stage that the first seat draws."""
    setup = deal(rng, _NAMES, COLOURS[:USUAL_COLOURS]) | scatter(rng)
    setup |= {"players": with_hands(rng, setup["players"]), "options": {"cards": True, **SHORT_GAMES[len(_NAMES)]}}
    bot = Autoplayer(game, setup, rng)
    for _ in range(18):
        play_stage(bot)
    return setup, bot.entries

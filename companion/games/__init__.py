"""The one list of games."""

from companion.core.game import AnyGame
from companion.games import gaia, pad, truckin

GAMES: dict[str, AnyGame] = {game.id: game for game in (gaia.GAIA, truckin.TRUCKIN, pad.PAD)}

"""An entry after a correction of the setup, without a table."""

from companion.core.correction import Correction
from companion.core.items import entry_json
from companion.games import GAMES


def carried(sent, was, now, joins_scores=True, **moved):
    """`was` and `now` are records. `moved` has the new index of each old player, route or category."""
    game = GAMES[was["game"]]
    correction = Correction(game.parse_setup(was["setup"]), game.parse_setup(now["setup"]), moved, joins_scores)
    return entry_json(game.parse_entry(sent).carried_over(correction))

"""Records with `by_round` log no starting pieces, so those are assumed until a tally gives the real ones."""

from companion.core.kit import Entry, Outcome
from companion.games.gaia.base import entries
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.tally import Tally


def after_entry(state: GaiaState, sent: Entry, out: Outcome) -> None:
    if isinstance(sent, Tally):
        player = state.players[sent.seat]
        read = {"mines" if name == "board-mines" else name for name in sent.counts}
        player.assumed = {name: count for name, count in player.assumed.items() if name not in read}
    elif isinstance(sent, entries.Start | entries.StructureCorrection):
        # Pieces are logged after all, so the starting ones that were assumed would count twice.
        player = state.players[sent.seat]
        for name, count in player.assumed.items():
            player.add(name, -count)
        player.assumed = {}

"""Records with `by_round` log no starting pieces, so those are assumed until the log has the real ones."""

from companion.core.kit import Entry, Outcome
from companion.games.gaia.base.entries import Start, StructureCorrection
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.tally import Tally


def after_entry(state: GaiaState, sent: Entry, out: Outcome) -> None:
    if isinstance(sent, Tally):
        for name in sent.counts:
            state.players[sent.seat].assumed.pop("mines" if name == "board-mines" else name, None)
    elif isinstance(sent, Start | StructureCorrection):
        player = state.players[sent.seat]
        for name, count in player.assumed.items():
            player.add(name, -count)
        player.assumed = {}

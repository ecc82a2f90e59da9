"""Where not every move is logged: the starting pieces that are assumed, and how far to move the marker."""

from companion.core.kit import Entry, Message, Outcome, Term
from companion.games.gaia.base import entries
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.tally import Tally


def after_entry(state: GaiaState, sent: Entry, out: Outcome) -> None:
    if isinstance(sent, Tally):
        player = state.players[sent.seat]
        read = {"mines" if name == "board-mines" else name for name in sent.counts}
        player.assumed = {name: count for name, count in player.assumed.items() if name not in read}
    if not isinstance(sent, entries.Move):
        return
    if isinstance(sent, entries.Start | entries.StructureCorrection):
        # Pieces are logged after all, so the starting ones that were assumed would count twice.
        player = state.players[sent.seat]
        for name, count in player.assumed.items():
            player.add(name, -count)
        player.assumed = {}
    if (vp := int(sum(line.vp for line in out.lines))) > 0:
        out.note(Term("marker-forward", Message("Move the marker {vp} forward.", vp=vp)))
    elif vp < 0:
        out.note(Term("marker-back", Message("Move the marker {vp} back.", vp=-vp)))

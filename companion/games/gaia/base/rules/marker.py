"""At a table that does not log everything, the score is a marker on the cardboard."""

from companion.core.kit import Entry, Message, Outcome, Term
from companion.games.gaia.base import entries
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.tally import Tally

# Only a count of the whole board has both.
_WHOLE_BOARD = {"labs", "satellites"}


def _say_what_to_do(state: GaiaState, sent: entries.Move, out: Outcome) -> None:
    if isinstance(sent, entries.Research) and (level := state.players[sent.seat].level(sent.track)).brings:
        out.note(Term("take-prize", Message("Take {prize}.", prize=level.prize)))
    if (vp := int(sum(line.vp for line in out.lines))) > 0:
        out.note(Term("marker-forward", Message("Move the marker {vp} forward.", vp=vp)))
    elif vp < 0:
        out.note(Term("marker-back", Message("Move the marker {vp} back.", vp=-vp)))


def follow_the_marker(state: GaiaState, sent: Entry, out: Outcome) -> None:
    if state.setup.logs_everything:
        return
    if isinstance(sent, entries.Start | entries.Mine | entries.Upgrade):
        # So the table has gone over in mid-game, and until then the app was its score track.
        state.markers_to_place = set(state.seats)
    elif isinstance(sent, Tally):
        if "vp" in sent.counts:
            state.markers_to_place.discard(sent.seat)
        if sent.counts.keys() >= _WHOLE_BOARD:
            state.players[sent.seat].counted_in = state.round
    # A marker that is still to be placed goes to a figure that has these points in it.
    elif isinstance(sent, entries.Move) and not state.setup.logs_moves and sent.seat not in state.markers_to_place:
        _say_what_to_do(state, sent, out)


def markers_placed(state: GaiaState, sent: entries.MarkersPlaced, out: Outcome) -> None:
    out.redundant, state.markers_to_place = not state.markers_to_place, set()


def drop_assumed_pieces(state: GaiaState, sent: Entry, out: Outcome) -> None:
    """Records with `by_round` log no starting pieces, so those are assumed until the log has the real ones."""
    if isinstance(sent, Tally):
        for name in sent.counts:
            state.players[sent.seat].assumed.pop("mines" if name == "board-mines" else name, None)
    elif isinstance(sent, entries.Start | entries.StructureCorrection):
        player = state.players[sent.seat]
        for name, count in player.assumed.items():
            player.add(name, -count)
        player.assumed = {}

"""What is known of a board between two readings, and how far to move the marker."""

from dataclasses import dataclass, field
from typing import cast

from companion.core.entry import Entry
from companion.core.messages import Message, Term, Text
from companion.core.state import Outcome
from companion.games.gaia.base import entries
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.state import GaiaState


@dataclass(slots=True)
class Board:
    # The round in which each figure was last read.
    read_in: dict[str, int] = field(default_factory=dict)
    # What the latest passing scored, and why.
    passing: list[tuple[Text, int]] = field(default_factory=list)
    passed_in: int = 0
    marker_after_passing: int = 0


def begin(state: GaiaState) -> list[Board]:
    for player in state.players:
        starts = player.faction.starts
        player.assumed = {STRUCTURES[starts[0]].figure: len(starts), "planet-types": 1}
        for name, count in player.assumed.items():
            player.add(name, count)
    return [Board() for _ in state.players]


def board_of(state: GaiaState, seat: int) -> Board:
    return cast(list[Board], state.parts["by_round"])[seat]


def after_entry(state: GaiaState, sent: Entry, out: Outcome) -> None:
    if isinstance(sent, entries.Tally):
        board, player = board_of(state, sent.seat), state.players[sent.seat]
        board.read_in |= dict.fromkeys(sent.counts, state.round)
        read = {"mines" if name == "board-mines" else name for name in sent.counts}
        player.assumed = {name: count for name, count in player.assumed.items() if name not in read}
    if not isinstance(sent, entries.Move):
        return
    board, vp = board_of(state, sent.seat), int(sum(line.vp for line in out.lines))
    if isinstance(sent, entries.Start | entries.Place):
        # This table logs its pieces after all.
        player = state.players[sent.seat]
        for name, count in player.assumed.items():
            player.add(name, -count)
        player.assumed = {}
    if isinstance(sent, entries.Pass):
        board.passing = [(line.label, int(line.vp)) for line in out.lines]
        board.passed_in, board.marker_after_passing = state.round, int(state.points[sent.seat]) + vp
        goes = Term("marker-to", Message("The marker goes to {vp}.", vp=board.marker_after_passing))
        out.note(goes if vp else Term("marker-stays", "The marker stays."))
    elif vp > 0:
        out.note(Term("marker-forward", Message("Move the marker {vp} forward.", vp=vp)))
    elif vp < 0:
        out.note(Term("marker-back", Message("Move the marker {vp} back.", vp=-vp)))

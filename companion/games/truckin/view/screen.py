"""The play screen and the shared table screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.core.kit import Choice, Group, Message, Region, Screen, Text, Viewer, entry, link
from companion.games.truckin.components import STAGES, Stage, card_count, stages
from companion.games.truckin.rules import order
from companion.games.truckin.rules.stages import last_cards
from companion.games.truckin.state import TruckinState, Turn
from companion.games.truckin.view.galaxy import Galaxy, galaxy
from companion.games.truckin.view.moves import Moves, moves_of, stage_choices
from companion.games.truckin.view.tray import Tray, tray

NEXT_STAGE = Choice(Message("Next stage"), link("stage"), icon="next")
POINTS = Choice(Message("±Points"), link("points"), icon="star")
_END = Choice(Message("End the game"), entry("finish"), Message("and show the result"), primary=True)


@dataclass(slots=True)
class Board:
    galaxy: Galaxy
    # Whether a move of this player would be out of order.
    early: bool
    tray: Tray
    # The stage cards, and those still to be drawn.
    stages: Mapping[str, Stage]
    left: list[str]
    cargo_at_start: int


def _outlook(state: TruckinState, seat: int, stage: str) -> Text:
    """Under a stage card: that its drawer could do nothing with it, or what a new one is about."""
    drawn = replace(state, turn=Turn(stage, seat), able=None)
    if stage in ("control", "ship", "protect") and not order.has_move(drawn, seat):
        return Message("no move")
    if stage == "demand" and (left := last_cards(state)) is not None:
        return stages(last_cards=left)[stage].gist
    return "" if stage in state.stages_played else STAGES[stage].gist


def _dock(state: TruckinState, seat: int, moves: Moves, busy: Sequence[int]) -> list[Choice]:
    """What the player is most likely to do next. All else is in the menu."""
    if seat in state.hands_to_take:
        return [Choice(Message("I have my cards"), entry("take-hand", seat), icon="check", primary=True)]
    if not busy and state.end_reason:
        return [_END]
    if not busy and seat == state.next_drawer:
        cards = stage_choices(state).items()
        return [replace(card, detail=_outlook(state, seat, stage)) for stage, card in cards]
    may_pass = seat in busy and seat not in state.due("attack")
    done = Choice(Message("Done"), entry("done", seat) if may_pass else None, icon="check")
    if any(choice.roll for choice in moves.other):
        done.detail = Message("without rolling")
    if moves.other:
        return [*moves.other, *([done] if may_pass else [])]
    return [done, NEXT_STAGE, POINTS]


def _badge(state: TruckinState, seat: int, busy: Sequence[int], awaited: Sequence[int]) -> Text:
    if state.cards:
        return card_count(state.cards.hands[seat].total())
    if state.hands_to_take:
        return Message("takes cards") if seat in awaited else ""
    if seat in awaited:
        return Message("to move") if busy else Message("draws next")
    return Message("done") if busy and seat not in busy and seat in state.playing.done | state.playing.moved else ""


def _board(state: TruckinState, moves: Moves, early: bool, shown: Tray) -> Board:
    homes = {player.home for player in state.setup.players}
    cargo = sum(sum(planet.cargo.values()) for index, planet in enumerate(state.setup.planets) if index not in homes)
    left = list(stage_choices(state)) or [s for s in STAGES if s not in state.drawn]
    return Board(galaxy(state, moves), early, shown, STAGES, left, cargo)


def _headline(state: TruckinState) -> Text:
    if state.round and state.options.rounds:
        return Message("Round {number} of {last}", number=state.round, last=state.options.rounds)
    return Message("Round {number}", number=state.round) if state.round else Message("Setup")


def _subline(state: TruckinState) -> Text:
    if not (turn := state.turn):
        return ""
    return Message("{stage}, drawn by {name}", stage=STAGES[turn.stage].name, name=state.name(turn.drawer))


def screen(state: TruckinState, viewer: Viewer) -> Screen:
    if not state.setup.planets:
        return Screen(Message("Score sheet"), projects=False)
    seat = viewer.seat
    busy, awaited = order.busy(state), order.awaited(state)
    moves = Moves() if seat is None else moves_of(state, seat)
    shown = tray(state, viewer, moves, busy, awaited)
    return Screen(
        headline=_headline(state),
        subline=_subline(state),
        dock=[] if seat is None else _dock(state, seat, moves, busy),
        # The dock has the others, unless it has gone on to the stage cards.
        moves=[
            Group(Message("Your moves"), [*moves.routes.values(), *moves.planets.values()], "grid"),
            Group(Message("After all"), [] if busy or (seat != state.next_drawer and awaited) else moves.other, "grid"),
            Group(Message("Not with this hand"), list(moves.too_dear.values()), "grid"),
        ],
        board=_board(state, moves, seat not in awaited or not busy, shown),
        tray=Region("tray", shown),
        badges={other: _badge(state, other, busy, awaited) for other in state.seats},
        projects=False,
    )

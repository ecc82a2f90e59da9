"""Whose move it is: the drawer's first, then round the table, skipping whoever has no move or is done."""

from dataclasses import replace

from companion.core.kit import Checked, Message, SeatEntry, Warn
from companion.games.truckin.offers import in_this_stage
from companion.games.truckin.rules.book import IN_ANY_ORDER
from companion.games.truckin.state import TruckinState


def has_move(state: TruckinState, seat: int) -> bool:
    """Whether the player can do something in this stage, and has not said that they are done."""
    if not state.turn or seat in state.turn.done:
        return False
    if state.able is not None:
        return seat in state.able
    return any(in_this_stage(state, seat))


def from_the_drawer(state: TruckinState) -> list[int]:
    drawer = state.turn.drawer if state.turn else 0
    return [*state.seats[drawer:], *state.seats[:drawer]]


def busy(state: TruckinState) -> list[int]:
    """In order, all who are not through with this stage."""
    return [seat for seat in from_the_drawer(state) if seat in state.due("attack") or has_move(state, seat)]


def awaited(state: TruckinState) -> list[int]:
    """One player, except that all discard, or take up paper cards, at once; nobody once the game is over."""
    if state.finished or state.counting:
        return []
    if state.hands_to_take:
        return list(state.hands_to_take)
    if seats := busy(state):
        return seats if state.playing.stage == "attack" else seats[:1]
    return [] if state.end_reason else [state.next_drawer]


def in_order(rule: Checked[TruckinState]) -> Checked[TruckinState]:
    """A move out of order counts, since nobody's phone may hold up the game."""

    def check(state: TruckinState, sent: SeatEntry, warn: Warn) -> None:
        rule.check(state, sent, warn)
        order = from_the_drawer(state)
        place = order.index(sent.seat)
        if ahead := [state.name(seat) for seat in order[:place] if has_move(state, seat)]:
            warn(Message("Out of order: {names} may move first.", names=ahead), "too-early")
        elif behind := [state.name(seat) for seat in order[place + 1 :] if seat in state.playing.moved]:
            name = state.name(sent.seat)
            warn(Message("{names} moved out of order, ahead of {name}.", names=behind, name=name), "out-of-order")

    return replace(rule, check=check)


# If the stage ends and those ahead have not moved, they had passed without saying so.
LAPSING = ("too-early", "game-over")
RULES = {kind: in_order(rule) if kind.in_turn else rule for kind, rule in IN_ANY_ORDER.items()}

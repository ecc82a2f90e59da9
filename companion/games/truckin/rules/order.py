"""Whose move it is: the drawer's first, then round the table, skipping whoever has no move or is done."""

from collections.abc import Iterator

from companion.core.entry import SeatEntry, entry
from companion.core.refusal import Json
from companion.core.rules import Checked, Warn
from companion.core.words import listing
from companion.games.truckin.rules.book import RULEBOOK
from companion.games.truckin.state import TruckinState


def _least_moves(state: TruckinState, seat: int) -> Iterator[Json]:
    """Candidates of which the rules allow one, if they allow this player anything."""
    turn, setup = state.playing, state.setup
    if turn.stage == "control" and seat not in turn.acted:
        network = state.players[seat].network
        near = (index for index, route in state.routes.items() if route.a in network or route.b in network)
        yield from (entry("control", seat, route=route) for route in near if route not in state.owners)
    elif turn.stage == "protect":
        yield from (entry("protect", seat, route=route) for route in state.routes_of(seat))
    elif turn.stage == "ship":
        at, own = state.freighter(seat), state.routes_of(seat)
        yield from (entry("move", seat, route=index) for index, route in own.items() if at in (route.a, route.b))
        for kind in ("load", "sell") if seat in turn.moved else ():
            yield from (entry(kind, seat, cargo={colour: 1}) for colour in setup.colours)
    elif turn.stage == "demand" and seat == turn.drawer:
        yield entry("demand", seat, planet=0, colour=setup.colours[0])
    elif turn.stage == "attack" and seat == turn.drawer:
        yield from (entry("roll", seat, die=1), entry("attack", seat, route=min(state.routes)), entry("clear", seat))


def has_move(state: TruckinState, seat: int) -> bool:
    """Whether the player can do something in this stage, and has not said that they are done."""
    if not state.turn or seat in state.turn.done:
        return False
    if state.able is not None:
        return seat in state.able
    return any(RULEBOOK.allows(state, sent) for sent in _least_moves(state, seat))


def _from_the_drawer(state: TruckinState) -> list[int]:
    drawer = state.turn.drawer if state.turn else 0
    return [*state.seats[drawer:], *state.seats[:drawer]]


def busy(state: TruckinState) -> list[int]:
    """In order, all who are not through with this stage."""
    return [seat for seat in _from_the_drawer(state) if seat in state.due("attack") or has_move(state, seat)]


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
        order = _from_the_drawer(state)
        place = order.index(sent.seat)
        if ahead := [state.name(seat) for seat in order[:place] if has_move(state, seat)]:
            warn(f"Out of order: {listing(ahead)} may move first.", "too-early")
        elif behind := [state.name(seat) for seat in order[place + 1 :] if seat in state.playing.moved]:
            warn(f"{listing(behind)} moved out of order, ahead of {state.name(sent.seat)}.", "out-of-order")

    return Checked(check, rule.effect)


# If the stage ends and those ahead have not moved, they had passed without saying so.
LAPSING = ("too-early", "game-over")

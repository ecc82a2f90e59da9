"""The Attack stage: the die, and what it lets the drawer do with the attack ship."""

from companion.core.kit import Message, Outcome, Refusal, Warn
from companion.games.truckin.components import ATTACK_ROLLS, CLEAR_ROLLS
from companion.games.truckin.entries import Attack, Clear, Roll
from companion.games.truckin.rules.known import check_route
from companion.games.truckin.state import TruckinState, Turn


def check_roll(state: TruckinState, sent: Roll, warn: Warn) -> None:
    if die := state.playing.die:
        raise Refusal(Message("The die is rolled once in a stage, and it showed {die}.", die=die), code="die-rolled")


def roll(state: TruckinState, sent: Roll, out: Outcome) -> None:
    state.playing.die = state.rolled = sent.die


def _check_die(turn: Turn, rolls: tuple[int, ...]) -> None:
    if not turn.die:
        raise Refusal(
            Message("That needs a {rolls:or}, and the die has not been rolled.", rolls=rolls), code="die-not-rolled"
        )
    if turn.die not in rolls:
        why = Message("That needs a {rolls:or}, and the die showed {die}.", rolls=rolls, die=turn.die)
        raise Refusal(why, code="wrong-roll")
    if turn.acted:
        raise Refusal(Message("The attack ship moves once in a stage, and it has moved."), code="attack-ship-moved")


def check_attack(state: TruckinState, sent: Attack, warn: Warn) -> None:
    _check_die(state.playing, ATTACK_ROLLS)
    check_route(state, sent.route)


def attack(state: TruckinState, sent: Attack, out: Outcome) -> None:
    mined = sent.route in state.mined
    state.playing.acted.add(sent.seat)
    state.attack_ship, state.blocked = sent.route, None if mined else sent.route
    state.mined.discard(sent.route)
    out.note(Message("The route loses its mines and stays open.") if mined else Message("The route is blocked."))


def check_clear(state: TruckinState, sent: Clear, warn: Warn) -> None:
    _check_die(state.playing, CLEAR_ROLLS)
    if state.attack_ship is None:
        raise Refusal(Message("The attack ship is not on the map."), code="no-attack-ship")


def clear(state: TruckinState, sent: Clear, out: Outcome) -> None:
    state.playing.acted.add(sent.seat)
    state.attack_ship = state.blocked = None

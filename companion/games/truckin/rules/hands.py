"""Drawing, discarding and paying. A refusal can stand in the log, so none says what a hand or the deck holds."""

from collections import Counter

from companion.core.refusal import Refusal
from companion.core.rules import Warn
from companion.core.state import Outcome
from companion.core.words import plural
from companion.games.truckin.cards import Cards
from companion.games.truckin.components import HAND_LIMIT, Cost
from companion.games.truckin.entries import Discard, Draw
from companion.games.truckin.state import TruckinState


def _cards(state: TruckinState) -> Cards:
    if not state.cards:
        raise Refusal("This table's cards are on paper, so the app does not keep them.", code="cards-on-paper")
    return state.cards


def check_draw(state: TruckinState, sent: Draw, warn: Warn) -> None:
    cards = _cards(state)
    if not state.turn or state.turn.stage != "demand":
        raise Refusal("Cards are drawn in the Demand stage.", code="wrong-stage")
    if sent.seat not in state.turn.due:
        raise Refusal(
            f"Each player draws {plural(state.turn.draws, 'card')} in a Demand stage, "
            f"and {state.name(sent.seat)} has done so.",
            code="cards-drawn",
        )
    if not cards.to_draw_from[sent.card]:
        raise Refusal("The deck does not hold that card.", code="not-in-deck")


def draw(state: TruckinState, sent: Draw, out: Outcome) -> None:
    _cards(state).draw(sent.seat, sent.card)
    due = state.playing.due
    due[sent.seat] -= 1
    if not due[sent.seat]:
        del due[sent.seat]


def check_discard(state: TruckinState, sent: Discard, warn: Warn) -> None:
    cards, name = _cards(state), state.name(sent.seat)
    if not state.turn or state.turn.stage != "attack":
        raise Refusal(
            "Cards are discarded in the Attack stage. When the table moves on, the app picks them.", code="wrong-stage"
        )
    if not (due := state.turn.due.get(sent.seat)):
        raise Refusal(
            f"A hand of more than {HAND_LIMIT} cards is halved once in the stage, and {name} has nothing to discard.",
            code="nothing-to-discard",
        )
    if (picked := sum(sent.cards.values())) != due:
        raise Refusal(f"{name} must discard {plural(due, 'card')}, not {picked}.", code="wrong-discard")
    if cards.missing(sent.seat, sent.cards):
        raise Refusal(f"{name} does not hold those cards.", code="not-in-hand")


def discard(state: TruckinState, sent: Discard, out: Outcome) -> None:
    _cards(state).give_up(sent.seat, sent.cards)
    del state.playing.due[sent.seat]
    if sent.at_random:
        _cards(state).taken[sent.seat] = Counter(sent.cards)


def check_payment(state: TruckinState, seat: int, cost: Cost) -> None:
    if state.cards and state.cards.missing(seat, cost._asdict()):
        raise Refusal(f"This costs {cost}, which {state.name(seat)}'s hand cannot pay.", code="cannot-pay")


def pay(state: TruckinState, seat: int, cost: Cost, out: Outcome) -> None:
    state.players[seat].paid = state.players[seat].paid.plus(cost)
    state.playing.done.discard(seat)
    state.playing.moved.add(seat)
    if state.cards:
        state.cards.give_up(seat, cost._asdict())
    out.note(f"Paid {cost}." if state.cards else f"Pay {cost}.")

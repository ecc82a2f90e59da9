"""Drawing, discarding and paying. Everyone sees refusals and lines, so none says what a hand or the deck holds."""

from collections import Counter

from companion.core.kit import Message, Outcome, Price, Refusal, Warn, costs, in_all
from companion.games.truckin.cards import Cards
from companion.games.truckin.components import DISCARDS, DRAWS, HAND_LIMIT, card_count, card_words, price_words
from companion.games.truckin.entries import Discard, Draw
from companion.games.truckin.state import TruckinState


def _cards(state: TruckinState) -> Cards:
    if not state.cards:
        raise Refusal(Message("This table's cards are on paper, so the app does not keep them."), code="cards-on-paper")
    return state.cards


def check_draw(state: TruckinState, sent: Draw, warn: Warn) -> None:
    cards, name = _cards(state), state.name(sent.seat)
    if not state.turn or state.turn.stage != "demand":
        raise Refusal(Message("Cards are drawn in the Demand stage."), code="wrong-stage")
    if sent.seat not in state.turn.due:
        each = card_count(state.turn.draws)
        why = Message("Each player draws {cards} in a Demand stage, and {name} has done so.", cards=each, name=name)
        raise Refusal(why, code="cards-drawn")
    if not cards.to_draw_from[sent.card]:
        raise Refusal(Message("The deck does not hold that card."), code="not-in-deck")


def draw(state: TruckinState, sent: Draw, out: Outcome) -> None:
    _cards(state).draw(sent.seat, sent.card)
    out.gain(sent.seat, "cards", 1, DRAWS)
    due = state.playing.due
    due[sent.seat] -= 1
    if not due[sent.seat]:
        del due[sent.seat]


def price_of_discard(state: TruckinState, sent: Discard) -> Price:
    return costs(DISCARDS, cards=sum(sent.cards.values()))


def check_discard(state: TruckinState, sent: Discard, warn: Warn) -> None:
    cards, name = _cards(state), state.name(sent.seat)
    if not state.turn or state.turn.stage != "attack":
        why = Message("Cards are discarded in the Attack stage. When the table moves on, the app picks them.")
        raise Refusal(why, code="wrong-stage")
    if not (due := state.turn.due.get(sent.seat)):
        why = Message(
            "A hand of more than {limit} cards is halved once in the stage, and {name} has nothing to discard.",
            limit=HAND_LIMIT,
            name=name,
        )
        raise Refusal(why, code="nothing-to-discard")
    if (picked := sum(sent.cards.values())) != due:
        why = Message("{name} must discard {cards}, not {picked}.", name=name, cards=card_count(due), picked=picked)
        raise Refusal(why, code="wrong-discard")
    if cards.missing(sent.seat, sent.cards):
        raise Refusal(Message("{name} does not hold those cards.", name=name), code="not-in-hand")


def discard(state: TruckinState, sent: Discard, out: Outcome) -> None:
    _cards(state).give_up(sent.seat, sent.cards)
    del state.playing.due[sent.seat]
    if sent.at_random:
        _cards(state).taken[sent.seat] = Counter(sent.cards)


def check_payment(state: TruckinState, seat: int, price: Price) -> None:
    if state.cards and state.cards.missing(seat, in_all(price)):
        cost, name = price_words(price), state.name(seat)
        why = Message("This costs {cards}, which {name}'s hand cannot pay.", cards=cost, name=name)
        raise Refusal(why, code="cannot-pay")


def pay(state: TruckinState, seat: int, out: Outcome) -> None:
    """Takes the cards for a move on a route. With that, the player has had their turn."""
    cards = in_all(out.paid)
    state.players[seat].paid.update(cards)
    state.playing.done.discard(seat)
    state.playing.moved.add(seat)
    if state.cards:
        state.cards.give_up(seat, cards)
        out.note(Message("Paid {cards}.", cards=card_words(cards)))
    else:
        out.note(Message("Pay {cards}.", cards=card_words(cards)))

"""The deck: in round n, the fixed cards and n from the reserve.

No hidden order is kept. A card of the reserve that has joined and was never turned up is a blank, and becomes one of
the unseen cards when it is drawn. That gives the same odds as shuffling.
"""

from collections.abc import Sequence

from companion.core.kit import Counted, Luck, Message, Refusal
from companion.games.gaia.automa.state import automa_of, setup_of
from companion.games.gaia.base.state import GaiaState


def cards_left(state: GaiaState) -> int:
    return len(setup_of(state).difficulty.fixed) + state.round - len(automa_of(state).turned)


def cards_due(state: GaiaState) -> int:
    """A round's first turn needs a support card too. Later, the last action card is that."""
    return min(cards_left(state), 1) if automa_of(state).turned else 2


def check_cards(state: GaiaState, cards: Sequence[int]) -> None:
    own, difficulty = automa_of(state), setup_of(state).difficulty
    if len(cards) != (due := cards_due(state)):
        why = Counted("This turn takes {count} card.", "This turn takes {count} cards.", count=due)
        raise Refusal(why, code="wrong-fields")
    for index, card in enumerate(cards):
        if card in (*own.turned, *cards[:index]):
            raise Refusal(Message("Card {card} has been turned up in this round.", card=card), code="not-in-the-deck")
        if card in difficulty.left_out:
            left_out = Message("Card {card} is left out at {difficulty}.", card=card, difficulty=difficulty.name)
            raise Refusal(left_out, code="not-in-the-deck")
    if len(own.joined | (difficulty.reserve & set(cards))) > state.round:
        why = Counted(
            "Only {count} card of the reserve has joined the deck so far.",
            "Only {count} cards of the reserve have joined the deck so far.",
            count=state.round,
        )
        raise Refusal(why, code="not-in-the-deck")


def turn_up(state: GaiaState, cards: Sequence[int]) -> None:
    automa_of(state).turned += cards
    automa_of(state).joined |= setup_of(state).difficulty.reserve & set(cards)


def draw(state: GaiaState, luck: Luck) -> list[int]:
    """The cards of its next turn. Nothing that the player does bears on them."""
    own, difficulty = automa_of(state), setup_of(state).difficulty
    drawn: list[int] = []
    for _ in range(cards_due(state)):
        turned, joined = {*own.turned, *drawn}, own.joined | (difficulty.reserve & set(drawn))
        rng, blanks = luck.of("card", state.round, len(turned)), [None] * (state.round - len(joined))
        card = rng.choice([*sorted((difficulty.fixed | joined) - turned), *blanks])
        drawn.append(card or rng.choice(sorted(difficulty.reserve - joined)))
    return drawn

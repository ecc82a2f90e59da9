"""What the app does by itself where it holds the cards: it deals, discards for the slow, and keeps hands secret."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.core.kit import Json, Luck, Outcome, entry
from companion.games.truckin.entries import Draw, DrawStage
from companion.games.truckin.rules import hands, stages
from companion.games.truckin.rules.order import has_move
from companion.games.truckin.state import TruckinState


def _draws(state: TruckinState, luck: Luck) -> Iterator[Json]:
    """Draws what is due, in `state` too.

    A card is known by its number in the game, and the cards go round the table from where the last deal stopped. So
    whoever draws the Demand stage, and whenever, each player gets the same cards.
    """
    while (cards := state.cards) and (due := state.due("demand")):
        seat = min(due, key=lambda seat: (seat - cards.drawn_in_all) % len(state.seats))
        deck = sorted(cards.to_draw_from.elements())
        card = deck[int(luck.of("card", cards.drawn_in_all).random() * len(deck))]
        hands.draw(state, Draw(seat=seat, card=card), Outcome())
        yield entry("draw", seat, card=card)


def _discards(state: TruckinState, luck: Luck) -> Iterator[Json]:
    for seat, due in state.due("attack").items():
        assert state.cards
        picked = luck.of("discard", state.round, seat).sample(sorted(state.cards.hands[seat].elements()), due)
        yield entry("discard", seat, cards=dict(Counter(picked)), at_random=True)


def dealer(state: TruckinState, sent: Json, luck: Luck) -> list[Json]:
    """A stage card settles what the last stage left open, and Demand deals. So does its chip, if cards are due."""
    if not state.cards or sent["kind"] not in ("stage", "demand"):
        return [sent]
    ahead = state.copy()
    entries = list(_draws(ahead, luck))
    if sent["kind"] == "demand":
        return [*entries, sent]
    for discard in list(_discards(ahead, luck)):
        assert ahead.cards
        ahead.cards.give_up(discard["seat"], discard["cards"])
        entries.append(discard)
    stages.draw(ahead, DrawStage(seat=sent["seat"], stage=sent["stage"]), Outcome())
    return [*entries, sent, *_draws(ahead, luck)]


def conceal(state: TruckinState, seat: int | None) -> TruckinState:
    """Of other hands, the deck and the pile, only the sizes are left, and who can still move."""
    if not state.cards:
        to_take = {holder: hand.copy() if holder == seat else Counter() for holder, hand in state.hands_to_take.items()}
        return replace(state, setup=state.setup.without_hands, hands_to_take=to_take)
    able = frozenset(other for other in state.seats if has_move(state, other))
    return replace(state, setup=state.setup.without_hands, cards=state.cards.seen_by(seat), able=able)

"""The resource cards, where the app holds them: the deck, the pile and the hands."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from companion.games.truckin.components import CARDS, CARDS_OF_A_KIND

# What a card is to somebody who sees only its back.
FACE_DOWN = "face-down"


def deck_without(hands: Iterable[Mapping[str, int]]) -> Counter[str]:
    return Counter(dict.fromkeys(CARDS, CARDS_OF_A_KIND)) - sum(map(Counter, hands), Counter[str]())


def _backs(cards: Counter[str]) -> Counter[str]:
    return Counter({FACE_DOWN: cards.total()})


@dataclass(slots=True)
class Cards:
    hands: list[Counter[str]]
    # It has no order: which card comes next is decided as it is drawn.
    deck: Counter[str]
    pile: Counter[str] = field(default_factory=Counter)
    drawn_in_all: int = 0
    # By seat, what was drawn in the stage in play.
    fresh: dict[int, Counter[str]] = field(default_factory=dict)

    # By seat, what the app discarded at random as the last stage ended.
    taken: dict[int, Counter[str]] = field(default_factory=dict)

    @property
    def to_draw_from(self) -> Counter[str]:
        return self.deck if self.deck.total() else self.pile

    def draw(self, seat: int, card: str) -> None:
        if not self.deck.total():
            self.deck, self.pile = self.pile, Counter()
        self.deck[card] -= 1
        self.hands[seat][card] += 1
        self.fresh.setdefault(seat, Counter())[card] += 1
        self.drawn_in_all += 1

    def give_up(self, seat: int, cards: Mapping[str, int]) -> None:
        self.hands[seat].subtract(cards)
        self.pile.update(cards)

    def missing(self, seat: int, cards: Mapping[str, int]) -> Counter[str]:
        return Counter(cards) - self.hands[seat]

    def shows(self, seat: int) -> bool:
        return FACE_DOWN not in self.hands[seat]

    def seen_by(self, seat: int | None) -> Self:
        return replace(
            self,
            hands=[hand.copy() if holder == seat else _backs(hand) for holder, hand in enumerate(self.hands)],
            deck=_backs(self.deck),
            pile=_backs(self.pile),
            fresh={holder: cards.copy() for holder, cards in self.fresh.items() if holder == seat},
            taken={holder: cards.copy() for holder, cards in self.taken.items() if holder == seat},
        )

"""A move that a seat can make now. Pickers, demos, tests and computer players all choose among these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, cast

from typing_extensions import TypeVar

from companion.core.entry import Entry, SeatEntry
from companion.core.prices import Price
from companion.core.refusal import Json
from companion.core.screen import Link
from companion.core.state import Outcome

E = TypeVar("E", bound=Entry, default=Entry, covariant=True)


@dataclass(kw_only=True)
class Offer(Generic[E]):
    """Made by `Rulebook.offer`, and true for as long as the state that it was made for stays unchanged."""

    # What a tap logs, and the last of that as the rules read it.
    entries: tuple[Json, ...]
    move: E
    price: Price
    # The codes of the warnings that it would get.
    warnings: frozenset[str]
    # The sheets that lead from the play screen to it, in order; none if it is tapped on the screen itself.
    sheets: tuple[Link, ...] = ()
    # As for a `Choice`. Price and points are those of the lowest roll.
    roll: Mapping[str, int] | None = None
    trial: Callable[[], Outcome] = field(repr=False, compare=False)

    @cached_property
    def outcome(self) -> Outcome:
        """All that it would do. That takes a copy of the state, so it is worked out only for those who ask."""
        return self.trial()

    @property
    def points(self) -> float:
        """What it scores at once for its player."""
        seat = self.move.seat if isinstance(self.move, SeatEntry) else None
        return sum(line.vp for line in self.outcome.lines if line.seat == seat)

    @property
    def to(self) -> Json | list[Json]:
        """For the `Choice` that makes this move."""
        return list(self.entries) if len(self.entries) > 1 else self.entries[0]


class ComputerMove(NamedTuple):
    """What the app does in a seat that it plays: the entries of one tap, and the dice that they roll."""

    entries: Sequence[Json]
    roll: Mapping[str, int] | None = None


def of_kind(model: type[E], offers: Iterable[Offer]) -> list[Offer[E]]:
    return [cast(Offer[E], offer) for offer in offers if isinstance(offer.move, model)]

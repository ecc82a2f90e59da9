"""A rule as its check, price and effect, so that a picker offers exactly what the rule accepts and takes."""

import json
import pickle
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from companion.core.entry import Entry, SeatEntry
from companion.core.messages import Text
from companion.core.offers import Offer
from companion.core.prices import Price
from companion.core.refusal import Json, Refusal
from companion.core.screen import Link
from companion.core.state import Outcome, State

S = TypeVar("S", bound=State[Any])
# A table of rules holds those of every kind, as `Checked[S]`.
E = TypeVar("E", bound=Entry, default=Any)


class Warn(Protocol):
    def __call__(self, text: Text, code: str) -> None: ...


def nothing(*_: object, **__: object) -> None:
    """For a rule that lacks its check or its effect."""


def free(*_: object) -> Price:
    return ()


@dataclass(frozen=True)
class Checked(Generic[S, E]):
    # Raises a refusal, or warns of what looks odd. It changes nothing.
    check: Callable[[S, E, Warn], None]
    # It cannot refuse. It finds the price in `out.paid`.
    effect: Callable[[S, E, Outcome], None]
    # What the entry's seat pays. It is asked between the other two, and changes nothing.
    price: Callable[[S, E], Price] = free

    def __call__(self, state: S, sent: E, out: Outcome) -> None:
        self.check(state, sent, out.warn)
        if price := self.price(state, sent):
            assert isinstance(sent, SeatEntry)
            out.pay(sent.seat, price)
        self.effect(state, sent, out)


class Rulebook(Generic[S]):
    """Asks a game's rules about the entries that a picker has in mind."""

    def __init__(self, rules: Mapping[type[Entry], Checked[S]]) -> None:
        self._by_kind = {model.kind: (model, rule) for model, rule in rules.items()}

    def _read(self, sent: Json) -> tuple[Entry, Checked[S]]:
        model, rule = self._by_kind[sent["kind"]]
        return _parsed(model, pickle.dumps(sent)), rule

    def after(self, state: S, *entries: Json, out: Outcome | None = None) -> S:
        """The state that these entries would leave, but for its points."""
        state = state.copy() if entries else state
        for sent, rule in map(self._read, entries):
            rule(state, sent, out or Outcome())
        return state

    def doubts(self, state: S, *entries: Json) -> set[str] | None:
        """The codes of the warnings that these entries would get, one after the other; None if any is refused."""
        out, (*earlier, last) = Outcome(), entries
        try:
            sent, rule = self._read(last)
            rule.check(self.after(state, *earlier, out=out), sent, out.warn)
        except Refusal:
            return None
        return {warning.id for warning in out.warnings}

    def allows(self, state: S, *entries: Json, despite: Collection[str] = ()) -> bool:
        """Whether these are accepted with no warning but those of the codes `despite`."""
        return (doubts := self.doubts(state, *entries)) is not None and doubts.issubset(despite)

    def offer(
        self,
        state: S,
        *entries: Json,
        sheets: Sequence[Link] = (),
        rare: bool = False,
        roll: Mapping[str, int] | None = None,
    ) -> Offer | None:
        """These entries as one move; None if any is refused."""
        out, (*earlier, last) = Outcome(), entries
        last = last | dict.fromkeys(roll, 1) if roll else last
        try:
            sent, rule = self._read(last)
            before = self.after(state, *earlier, out=out)
            rule.check(before, sent, out.warn)
        except Refusal:
            return None
        return Offer(
            entries=entries,
            move=sent,
            price=out.paid + rule.price(before, sent),
            warnings=frozenset(warning.id for warning in out.warnings),
            sheets=tuple(sheets),
            rare=rare,
            roll=roll,
            trial=partial(self._outcome, state, *earlier, last),
        )

    def _outcome(self, state: S, *entries: Json) -> Outcome:
        self.after(state, *entries, out=(out := Outcome()))
        return out


# A screen asks about dozens of entries, and a pickle is the quickest key to make of one.
@lru_cache(maxsize=4096)
def _parsed(model: type[Entry], pickled: bytes) -> Entry:
    fields = pickle.loads(pickled)
    del fields["kind"]
    return model.model_validate_json(json.dumps(fields))

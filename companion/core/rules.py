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

    def __call__(self, state: S, sent: E, out: Outcome) -> Price:
        """Returns what was paid."""
        self.check(state, sent, out.warn)
        if price := self.price(state, sent):
            assert isinstance(sent, SeatEntry)
            out.pay(sent.seat, price)
        self.effect(state, sent, out)
        return price


@dataclass(frozen=True, slots=True)
class Begun(Generic[S]):
    """The first entries of a move, such as an action. They are tried once for all the ways to go on from them."""

    start: S
    # The state that they leave, but for its points.
    state: S
    entries: tuple[Json, ...] = ()
    price: Price = ()
    warnings: frozenset[str] = frozenset()


class Rulebook(Generic[S]):
    """Asks a game's rules about the entries that a picker has in mind."""

    def __init__(self, rules: Mapping[type[Entry], Checked[S]]) -> None:
        self._by_kind = {model.kind: (model, rule) for model, rule in rules.items()}

    def _read(self, sent: Json) -> tuple[Entry, Checked[S]]:
        model, rule = self._by_kind[sent["kind"]]
        return _parsed(model, pickle.dumps(sent)), rule

    def after(self, state: S, *entries: Json, out: Outcome | None = None) -> S:
        """The state that these entries would leave, but for its points. `out` collects what they do."""
        state = state.copy() if entries else state
        for sent, rule in map(self._read, entries):
            # An effect reads its price from its outcome, so each has its own.
            rule(state, sent, own := Outcome())
            if out:
                out.add(own)
        return state

    def begin(self, state: S | Begun[S], *entries: Json) -> Begun[S] | None:
        """None if any entry is refused."""
        begun = state if isinstance(state, Begun) else Begun(state, state)
        if not entries:
            return begun
        after, price, warnings = begun.state.copy(), begun.price, begun.warnings
        try:
            for sent, rule in map(self._read, entries):
                price += rule(after, sent, out := Outcome())
                warnings |= {warning.id for warning in out.warnings}
        except Refusal:
            return None
        return Begun(begun.start, after, begun.entries + entries, price, warnings)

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
        state: S | Begun[S],
        *entries: Json,
        sheets: Sequence[Link] = (),
        roll: Mapping[str, int] | None = None,
    ) -> Offer | None:
        """These entries as one move, after those that it has begun with; None if any is refused."""
        *earlier, last = entries
        if not (begun := self.begin(state, *earlier)):
            return None
        rolled, warnings = last | dict.fromkeys(roll, 1) if roll else last, set(begun.warnings)
        try:
            sent, rule = self._read(rolled)
            rule.check(begun.state, sent, lambda text, code: warnings.add(code))
        except Refusal:
            return None
        return Offer(
            entries=(*begun.entries, last),
            move=sent,
            price=begun.price + rule.price(begun.state, sent),
            warnings=frozenset(warnings),
            sheets=tuple(sheets),
            roll=roll,
            trial=partial(self.outcome, begun.start, *begun.entries, rolled),
        )

    def outcome(self, state: S, *entries: Json) -> Outcome:
        self.after(state, *entries, out=(out := Outcome()))
        return out


# A screen asks about dozens of entries, and a pickle is the quickest key to make of one.
@lru_cache(maxsize=4096)
def _parsed(model: type[Entry], pickled: bytes) -> Entry:
    fields = pickle.loads(pickled)
    del fields["kind"]
    return model.model_validate_json(json.dumps(fields))

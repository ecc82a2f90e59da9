"""Rules in two halves, so that a picker can offer exactly what the rule accepts."""

import json
import pickle
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from companion.core.entry import Entry
from companion.core.messages import Text
from companion.core.refusal import Json, Refusal
from companion.core.state import Outcome, State

S = TypeVar("S", bound=State[Any])


class Warn(Protocol):
    def __call__(self, text: Text, code: str) -> None: ...


def nothing(*_: object, **__: object) -> None:
    """For a rule that lacks one of its halves."""


@dataclass(frozen=True, slots=True)
class Checked(Generic[S]):
    # Raises a refusal, or warns of what looks odd. It changes nothing.
    check: Callable[[S, Any, Warn], None]
    # It cannot refuse.
    effect: Callable[[S, Any, Outcome], None]

    def __call__(self, state: S, sent: Entry, out: Outcome) -> None:
        self.check(state, sent, out.warn)
        self.effect(state, sent, out)


class Rulebook(Generic[S]):
    """Asks a game's checks about the entries that a picker has in mind."""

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


# A screen asks about dozens of entries, and a pickle is the quickest key to make of one.
@lru_cache(maxsize=4096)
def _parsed(model: type[Entry], pickled: bytes) -> Entry:
    fields = pickle.loads(pickled)
    del fields["kind"]
    return model.model_validate_json(json.dumps(fields))

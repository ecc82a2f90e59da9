"""The fold: a setup and entries give a state, and what each entry did."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from companion.core.entry import Entry
from companion.core.game import AnyGame
from companion.core.items import Item, Unreadable
from companion.core.messages import Text
from companion.core.refusal import Refusal
from companion.core.setup import Setup
from companion.core.state import Outcome, State

_NOTHING = Outcome()
# Outcomes recur as entries do, and are most of a cached table's memory unless they are shared.
_shared = lru_cache(maxsize=8192)(Outcome)


class Step(NamedTuple):
    item: Item
    round: int
    outcome: Outcome = _NOTHING
    refusal: Refusal | None = None

    @property
    def counts(self) -> bool:
        return not self.item.undone and self.refusal is None

    @property
    def is_news(self) -> bool:
        """Whether the log shows it."""
        return not self.outcome.redundant and not (self.item.entry.implied and self.refusal is None)

    @property
    def opens_phase(self) -> bool:
        return self.item.entry.opens_phase and self.counts and not self.outcome.redundant

    def in_the_way_of(self, other: Entry) -> bool:
        """Whether the two are for one place, such as a cell, so that the later one takes it."""
        return bool(other.meanings_after(self.item.entry, self.round))


@dataclass(frozen=True, slots=True)
class Replay:
    """Never changed once made, so that requests and streams can share it."""

    game: AnyGame
    state: State[Any]
    steps: tuple[Step, ...] = ()
    # The id of the entry that opened the phase in play; empty before the first.
    phase: str = ""

    @property
    def setup(self) -> Setup:
        setup: Setup = self.state.setup
        return setup

    def then(self, items: Iterable[Item]) -> "Replay":
        """The replay after more entries. One that the rules refuse stays in it, not counting."""
        state = self.state.copy()
        steps = tuple(_step(self.game, state, item) for item in items)
        phase = next((step.item.id for step in reversed(steps) if step.opens_phase), self.phase)
        lapse = self.game.lapsing and any(step.opens_phase for step in steps)
        steps = _lapsed(self.steps, steps, self.game.lapsing) if lapse else self.steps + steps
        return Replay(self.game, state, steps, phase)

    def trying(self, *entries: Entry) -> "Replay":
        """With entries that are in no log."""
        return self.then(Item("", entry) for entry in entries)

    def up_to(self, index: int) -> "Replay":
        return fold(self.game, self.setup, (step.item for step in self.steps[:index]))

    def describe(self, item: Item) -> Text:
        return item.entry.describe(self.setup)


def fold(game: AnyGame, setup: Setup, items: Iterable[Item] = ()) -> Replay:
    return Replay(game, game.start(setup)).then(items)


def _lapsed(old: tuple[Step, ...], new: tuple[Step, ...], codes: Collection[str]) -> tuple[Step, ...]:
    """All steps, without such warnings in the phases that the new ones have ended."""
    steps = [*old, *new]
    start = next((index for index in reversed(range(len(old))) if old[index].opens_phase), 0)
    end = next(index for index in reversed(range(len(steps))) if steps[index].opens_phase)
    for index in range(start, end):
        if (outcome := steps[index].outcome).warnings:
            lasting = tuple(warning for warning in outcome.warnings if warning.id not in codes)
            steps[index] = steps[index]._replace(outcome=replace(outcome, warnings=lasting))
    return tuple(steps)


def _step(game: AnyGame, state: State[Any], item: Item) -> Step:
    if item.undone:
        return Step(item, state.round)
    if isinstance(item.entry, Unreadable):
        return Step(item, state.round, refusal=Refusal(item.entry.reason, code=item.entry.code))
    try:
        outcome = game.apply(state, item.entry)
    except Refusal as refusal:
        return Step(item, state.round, refusal=refusal.with_traceback(None))
    if not (outcome.warnings or outcome.deeds):
        outcome = _shared(
            outcome.lines, outcome.notes, (), outcome.redundant, outcome.to_answer, outcome.answered, outcome.resources
        )
    return Step(item, state.round, outcome)

"""The state that a log folds into, and what one entry did to it."""

import pickle
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from companion.core.messages import Term, Text
from companion.core.prices import Cost, Price, ResourceLine
from companion.core.refusal import Json
from companion.core.setup import Setup

SetupT = TypeVar("SetupT", bound=Setup)


class ScoreLine(NamedTuple):
    """Points with their reason. `source` groups lines in charts; `label` names this one. Either can be a `Term`."""

    seat: int
    vp: float
    source: Text
    label: Text
    # How a line of final scoring came about, as in "had 9".
    detail: Text = ""
    # For a game that is scored round by round: the round whose row it stands in.
    round: int | None = None


class Answerable(Protocol):
    """What one entry offers another player, such as a charge. Two offers of the same thing must be equal."""

    def __hash__(self) -> int: ...

    def answer_like(self, given: Json) -> Json | None:
        """An answer that was given to another offer, adapted to this one. None if it is of another seat or kind."""


@dataclass(slots=True)
class Outcome:
    """What one entry scored, cost and brought, what it asks of the players, and what looked odd about it."""

    lines: tuple[ScoreLine, ...] = ()
    notes: tuple[Text, ...] = ()
    # Each has its code as its id.
    warnings: tuple[Term, ...] = ()
    # Set by an entry that two phones may both send, when it is the second.
    redundant: bool = False
    # What it offers other players, and the earlier offer that it answers.
    to_answer: tuple[Answerable, ...] = ()
    answered: Answerable | None = None
    resources: tuple[ResourceLine, ...] = ()
    # What it moves on the table, where the rules work that out and the entry does not say it. The log shows these.
    deeds: tuple[Text, ...] = ()

    def score(self, seat: int, vp: float, source: Text, label: Text) -> None:
        if vp:
            self.lines += (ScoreLine(seat, vp, source, label),)

    def gain(self, seat: int, resource: str, amount: int, source: Text) -> None:
        if amount:
            self.resources += (ResourceLine(seat, resource, amount, source),)

    def pay(self, seat: int, price: Price) -> None:
        for cost in price:
            self.gain(seat, cost.resource, -cost.amount, cost.source)

    @property
    def paid(self) -> Price:
        return tuple(Cost(line.resource, -line.amount, line.source) for line in self.resources if line.amount < 0)

    def add(self, later: "Outcome") -> None:
        """For several entries that are one move."""
        self.lines += later.lines
        self.notes += later.notes
        self.warnings += later.warnings
        self.to_answer += later.to_answer
        self.resources += later.resources
        self.deeds += later.deeds

    def note(self, text: Text) -> None:
        self.notes += (text,)

    def warn(self, text: Text, code: str = "warning") -> None:
        self.warnings += (Term(code, text),)


@dataclass
class State(Generic[SetupT]):
    """A game extends this with its board. Nothing here may grow with the length of the log."""

    setup: SetupT
    round: int = 0
    finished: bool = False
    counting: bool = False
    counted: set[int] = field(default_factory=set)
    # The seats that had counted before the count began. They are asked again, and their figures stand if the game ends.
    counted_early: set[int] = field(default_factory=set, kw_only=True)
    # Whole numbers, unless the game scores `exact` fractions.
    points: list[Any] = field(default_factory=list)

    @property
    def seats(self) -> range:
        return range(len(self.setup.players))

    @property
    def has_secrets(self) -> bool:
        """Whether the app still keeps any. A table can take them over in mid-game."""
        return self.setup.has_secrets

    @property
    def computers(self) -> dict[int, Text]:
        """The seats that the app plays now, each with its difficulty."""
        return {seat: player.computer for seat, player in enumerate(self.setup.players) if player.computer}

    def name(self, seat: int) -> str:
        return self.setup.name(seat)

    def copy(self) -> Self:
        # Pickling is many times quicker than deepcopy, and the frozen setup can be shared.
        twin = object.__new__(type(self))
        vars(twin).update(pickle.loads(pickle.dumps({**vars(self), "setup": None})), setup=self.setup)
        return twin

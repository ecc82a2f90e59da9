"""Whether a change may join a table's log."""

from collections.abc import Sequence

from companion.core.changes import Change
from companion.core.messages import Message, Text
from companion.core.refusal import Json, Refusal
from companion.core.replay import Step
from companion.tables.errors import Unplayable
from companion.tables.table import Table

# A label, and the fields to send the tap again with.
Answer = tuple[Text, Json]


class Question(Refusal):
    """A change that waits for an answer."""

    def __init__(self, message: Text, details: Sequence[Text], answers: Sequence[Answer], *, code: str) -> None:
        super().__init__(message, code=code)
        self.details = details
        self.answers = answers
        # Its entries, if later taps of that phone take their place from them.
        self.unanswered: Sequence[Json] = ()

    def keep_meaning(self, entries: list[Json], version: int) -> None:
        """The answers send the entries with the place that they have at this version, however late they are given."""
        self.answers = [(label, {"entries": entries, "seen": version} | fields) for label, fields in self.answers]
        self.unanswered = entries if self.answers else ()


def own_steps(table: Table, change: Change) -> list[Step]:
    """The steps that this change wants to count, in the order of its entries."""
    ids = [sent["id"] for sent in change.entries]
    if change.op in ("amend", "redo"):
        ids = ids[:-1] + change.targets
    return [table.step(entry_id) for entry_id in ids]


def judged(table: Table, change: Change) -> Table:
    """The table after a change that the rules accept."""
    if change.op in ("sit", "pass") and change.seat is not None and change.seat not in table.state.seats:
        raise Refusal(Message("That seat is no longer at this table."), code="unknown-seat")
    if change.setup is not None:
        table.game.parse_setup(change.setup)  # a new setup must be valid, though a stored one need not be
    after = table.after([change])
    if not after.playable:
        raise Unplayable(after)
    for index, step in enumerate(own_steps(after, change)):
        if step.refusal:
            raise Refusal(step.refusal.message, *step.refusal.fixes, entry=index, code=step.refusal.code)
    return after

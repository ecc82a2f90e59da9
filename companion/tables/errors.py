"""How a use case fails, other than by a plain refusal."""

from collections.abc import Sequence

from companion.core.messages import Message, Text, joined
from companion.core.refusal import Json, Refusal
from companion.store.errors import StoreError as StoreError
from companion.tables.table import Table

# A label, and the fields to send the tap again with.
Answer = tuple[Text, Json]


class NoSuchTable(Exception):
    pass


class Unplayable(Refusal):
    """The rules cannot work with a table's stored setup. It can still be exported, corrected and deleted."""

    def __init__(self, table: Table) -> None:
        why = table.objection.message if table.objection else ""
        super().__init__(
            joined("sentences", Message("This table cannot be scored until its setup is corrected."), why),
            code="unplayable-setup",
        )
        self.table = table


class Question(Refusal):
    """A change that waits for an answer."""

    def __init__(self, message: Text, *answers: Answer, code: str, details: Sequence[Text] = ()) -> None:
        super().__init__(message, code=code)
        self.details = details
        self.answers = list(answers)
        # Its entries, if later taps of that phone take their place from them.
        self.unanswered: Sequence[Json] = ()

    def keep_meaning(self, entries: list[Json], version: int) -> None:
        """The answers send the entries with the place that they have at this version, however late they are given."""
        self.answers = [(label, {"entries": entries, "seen": version} | fields) for label, fields in self.answers]
        self.unanswered = entries if self.answers else ()

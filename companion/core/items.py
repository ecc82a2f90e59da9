"""An entry in its place in the log."""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from pydantic import SkipValidation

from companion.core.changes import Author, Moment
from companion.core.correction import Correction
from companion.core.entry import Entry
from companion.core.game import AnyGame
from companion.core.messages import Message, Text
from companion.core.refusal import Json, Refusal
from companion.core.words import quoted

# What any entry may carry beside its own fields.
ENVELOPE = ("id", "at", "by")
# How the ids of a computer player's changes begin. No tap's id can hold a plus.
BY_COMPUTER = "computer+"
# What stands between a change's id and the number of an answer that nobody was asked for.
UNASKED = "+answer"


class Unreadable(Entry, arbitrary_types_allowed=True):
    """A stored entry that today's models refuse, or that a correction of the setup has left without a meaning."""

    kind = ""
    body: Json
    reason: SkipValidation[Text]
    code: str
    # Its description from before the correction, for the log.
    words: SkipValidation[Text] = ""

    def describe(self, setup: object) -> Text:
        return self.words or Message("An entry of the kind {kind}", kind=quoted(self.body.get("kind")))


class Arrival(NamedTuple):
    """The version that a change gave the table, and the phone that sent it, if one did."""

    version: int = 0
    phone: str | None = None


class Revision(NamedTuple):
    op: str
    change: str
    by: Author
    at: Moment
    was: Entry | None = None
    # Set if this is an answer that was revised because the entry that it answers was: that entry's id.
    follows: str = ""
    arrival: Arrival = Arrival()


class Written(NamedTuple):
    """An entry as it was written, and how often the setup had been corrected by then."""

    entry: Entry
    corrections: int


class Item(NamedTuple):
    """An entry, with who entered it and what has happened to it since."""

    id: str
    entry: Entry
    by: Author = None
    at: Moment = None
    change: str = ""
    undone: bool = False
    revisions: tuple[Revision, ...] = ()
    added: Arrival = Arrival()
    touched: Arrival = Arrival()
    # Set once the setup is corrected. Later corrections start from this, so that they lose nothing.
    written: Written | None = None

    @property
    def imported(self) -> bool:
        """Whether it came in a record. Any other entry's id begins with the id of its change."""
        return not self.id.startswith(self.change)

    @property
    def by_computer(self) -> bool:
        """Whether it is the move of a seat that the app plays, or a card that this dealt."""
        return self.id.startswith(BY_COMPUTER) and UNASKED not in self.id

    def before(self, missed: Callable[[Arrival], bool]) -> "Item":
        """The item as it stood before those of its latest revisions that someone has missed."""
        item = self
        for revision in takewhile(lambda one: missed(one.arrival), reversed(self.revisions)):
            item = item._replace(entry=revision.was or item.entry, undone=revision.op == "redo")
        return item

    def pinned(self, round: int) -> "Item":
        return self.rewritten(lambda entry: entry.model_copy(update=entry.pinned(round)))

    def rewritten(self, rewrite: Callable[[Entry], Entry]) -> "Item":
        """The item with every form of its entry rewritten: today's, the written one, and those that it had."""
        return self._replace(
            entry=rewrite(self.entry),
            written=self.written and self.written._replace(entry=rewrite(self.written.entry)),
            revisions=tuple(one._replace(was=one.was and rewrite(one.was)) for one in self.revisions),
        )


def body_of(sent: Json) -> Json:
    return {name: value for name, value in sent.items() if name not in ENVELOPE}


def read_entry(game: AnyGame, sent: Json) -> Entry:
    body = body_of(sent)
    try:
        return game.parse_entry(body)
    except Refusal as refusal:
        return Unreadable(body=body, reason=refusal.message, code=refusal.code)


def entry_json(entry: Entry) -> Json:
    if isinstance(entry, Unreadable):
        return entry.body
    return {"kind": entry.kind, **entry.model_dump(mode="json", exclude_unset=True)}


def carried_over(entry: Entry, correction: Correction) -> Entry:
    try:
        return entry.carried_over(correction)
    except Refusal as refusal:
        words: Text = ""
        with suppress(LookupError):  # a stored setup can name a component that the game no longer has
            words = entry.describe(correction.was)
        return Unreadable(body=entry_json(entry), reason=refusal.message, code=refusal.code, words=words)

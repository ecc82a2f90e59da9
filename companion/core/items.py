"""An entry in its place in the log."""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from companion.core.changes import Author, Moment
from companion.core.correction import Correction
from companion.core.entry import Entry
from companion.core.game import AnyGame
from companion.core.messages import Text
from companion.core.refusal import Json, Refusal

# What any entry may carry beside its own fields.
ENVELOPE = ("id", "at", "by")


class Unreadable(NamedTuple):
    """A stored entry that today's models refuse, or that a correction of the setup has left without a meaning."""

    body: Json
    reason: Text
    # Its description from before the correction, for the log.
    words: Text = ""
    code: str = "unreadable"


class Arrival(NamedTuple):
    """The version that a change gave the table, and the phone that sent it, if one did."""

    version: int = 0
    phone: str | None = None


class Revision(NamedTuple):
    op: str
    change: str
    by: Author
    at: Moment
    was: Entry | Unreadable | None = None
    # Set if this is an answer that was revised because the entry that it answers was: that entry's id.
    follows: str = ""
    arrival: Arrival = Arrival()


class Written(NamedTuple):
    """An entry as it was written, and how often the setup had been corrected by then."""

    entry: Entry | Unreadable
    corrections: int


class Item(NamedTuple):
    """An entry, with who entered it and what has happened to it since."""

    id: str
    entry: Entry | Unreadable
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
    def implied(self) -> bool:
        return isinstance(self.entry, Entry) and self.entry.implied

    @property
    def secret(self) -> bool:
        return isinstance(self.entry, Entry) and self.entry.secret

    def before(self, missed: Callable[[Arrival], bool]) -> "Item":
        """The item as it stood before those of its latest revisions that someone has missed."""
        item = self
        for revision in takewhile(lambda one: missed(one.arrival), reversed(self.revisions)):
            item = item._replace(entry=revision.was or item.entry, undone=revision.op == "redo")
        return item

    @property
    def settles(self) -> bool:
        return isinstance(self.entry, Entry) and self.entry.settles

    def rewritten(self, rewrite: Callable[[Entry], Entry]) -> "Item":
        """The item with every form of its entry rewritten: today's, the written one, and those that it had."""

        def new(entry: Entry | Unreadable) -> Entry | Unreadable:
            return rewrite(entry) if isinstance(entry, Entry) else entry

        return self._replace(
            entry=new(self.entry),
            written=self.written and self.written._replace(entry=new(self.written.entry)),
            revisions=tuple(one._replace(was=one.was and new(one.was)) for one in self.revisions),
        )


def read_entry(game: AnyGame, sent: Json) -> Entry | Unreadable:
    body = sent.copy()
    for name in ENVELOPE:
        body.pop(name, None)
    try:
        return game.parse_entry(body)
    except Refusal as refusal:
        return Unreadable(body, refusal.message, code=refusal.code)


def entry_json(entry: Entry | Unreadable) -> Json:
    if isinstance(entry, Unreadable):
        return entry.body
    return {"kind": entry.kind, **entry.model_dump(mode="json", exclude_unset=True)}


def carried_over(entry: Entry | Unreadable, correction: Correction) -> Entry | Unreadable:
    if isinstance(entry, Unreadable):
        return entry
    try:
        return entry.carried_over(correction)
    except Refusal as refusal:
        gone = Unreadable(entry_json(entry), refusal.message, code=refusal.code)
    with suppress(LookupError):  # a stored setup can name a component that the game no longer has
        return gone._replace(words=entry.describe(correction.was))
    return gone

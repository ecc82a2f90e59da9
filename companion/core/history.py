"""The append-only log of changes, and the list of entries that it resolves to."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pydantic import BaseModel

from companion.core.entry import Entry
from companion.core.game import AnyGame
from companion.core.refusal import Json, Refusal

# A seat when a seated phone made the change; a record or a program may give a name instead.
Author = int | str | None
Moment = str | int | float | None
# What any entry may carry beside its own fields.
ENVELOPE = ("id", "at", "by")
_RECENT = 10


class Change(BaseModel):
    """One stored step of a table's history. `entries` carry their `id`, and may carry `at` and `by`."""

    op: Literal["add", "amend", "undo", "redo", "setup", "sit"]
    id: str
    at: Moment = None
    by: Author = None
    entries: list[Json] = []
    before: str | None = None
    targets: list[str] = []
    setup: Json | None = None
    phone: str | None = None
    seat: int | None = None

    @property
    def at_the_end(self) -> bool:
        """Whether it leaves all earlier entries as they were."""
        return self.op == "sit" or (self.op == "add" and self.before is None)


class Unreadable(NamedTuple):
    """A stored entry that today's models refuse."""

    body: Json
    reason: str


class Revision(NamedTuple):
    op: str
    change: str
    by: Author
    at: Moment
    was: Entry | Unreadable | None = None


class Item(NamedTuple):
    """An entry in its place, with who entered it and what has happened to it since."""

    id: str
    entry: Entry | Unreadable
    by: Author = None
    at: Moment = None
    change: str = ""
    undone: bool = False
    revisions: tuple[Revision, ...] = ()

    @property
    def imported(self) -> bool:
        """An entry that is sent on its own, or in a tap, takes its id from its change."""
        return not self.id.startswith(self.change)


class SetupChange(NamedTuple):
    change: Change
    was: Json


def read_entry(game: AnyGame, sent: Json) -> Entry | Unreadable:
    body = {name: value for name, value in sent.items() if name not in ENVELOPE}
    try:
        return game.parse_entry(body)
    except Refusal as refusal:
        return Unreadable(body, refusal.message)


def entry_json(entry: Entry | Unreadable) -> Json:
    if isinstance(entry, Unreadable):
        return entry.body
    return {"kind": entry.kind, **entry.model_dump(mode="json", exclude_unset=True)}


@dataclass
class History:
    game: AnyGame
    setup: Json
    items: list[Item] = field(default_factory=list)
    # The ids of all changes and entries, in force or not: a resend is known by them.
    ids: set[str] = field(default_factory=set)
    phones: dict[int, str] = field(default_factory=dict)
    setup_changes: tuple[SetupChange, ...] = ()
    # What the last few changes touched, oldest first: entries by their id, and corrections of the setup.
    recent: tuple[str | SetupChange, ...] = ()
    latest: dict[Author, Change] = field(default_factory=dict)

    def after(self, changes: Iterable[Change]) -> "History":
        """A new history with these changes resolved; this one stays as it is."""
        new = replace(
            self, items=self.items.copy(), ids=self.ids.copy(), phones=self.phones.copy(), latest=self.latest.copy()
        )
        for change in changes:
            new._resolve(change)
        return new

    def position(self, entry_id: str) -> int:
        for index in range(len(self.items) - 1, -1, -1):
            if self.items[index].id == entry_id:
                return index
        raise Refusal("That entry is not in this table's log.")

    def _resolve(self, change: Change) -> None:
        self.ids.add(change.id)
        if change.op == "sit":
            self.phones = {seat: phone for seat, phone in self.phones.items() if phone != change.phone}
            if change.seat is not None and change.phone:
                self.phones[change.seat] = change.phone
            return
        if isinstance(change.by, int):
            self.latest[change.by] = change
        if change.op == "add":
            self._insert(change, change.entries, change.before)
        elif change.op == "amend":
            # All but the last entry are corrections that the changed one needs ahead of it.
            self._insert(change, change.entries[:-1], change.targets[0])
            self._revise(change, change.targets[0], False, read_entry(self.game, change.entries[-1]))
        elif change.setup is not None:
            self.setup_changes += (SetupChange(change, self.setup),)
            self.setup = change.setup
            self._touch(self.setup_changes[-1])
        else:
            for target in change.targets:
                self._revise(change, target, change.op == "undo")

    def _insert(self, change: Change, entries: list[Json], before: str | None) -> None:
        index = len(self.items) if before is None else self.position(before)
        revisions = () if before is None else (Revision("insert", change.id, change.by, change.at),)
        for offset, sent in enumerate(entries):
            entry_id = change.id if sent["id"] == change.id else sent["id"]  # one string in memory, not two
            by, at = sent.get("by", change.by), sent.get("at", change.at)
            item = Item(entry_id, read_entry(self.game, sent), by, at, change.id, False, revisions)
            self.items.insert(index + offset, item)
            self.ids.add(entry_id)
            self.recent = (*self.recent[-_RECENT:], entry_id)

    def _revise(self, change: Change, target: str, undone: bool, entry: Entry | Unreadable | None = None) -> None:
        index = self.position(target)
        item = self.items[index]
        revision = Revision(change.op, change.id, change.by, change.at, item.entry if entry else None)
        revisions = (*item.revisions, revision)
        self.items[index] = item._replace(entry=entry or item.entry, undone=undone, revisions=revisions)
        self._touch(target)

    def _touch(self, touched: str | SetupChange) -> None:
        self.recent = (*(other for other in self.recent[-_RECENT:] if other != touched), touched)

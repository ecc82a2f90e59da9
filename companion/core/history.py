"""The append-only log of changes, and the list of entries that it resolves to."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from companion.core.correction import SEATS, Correction, Moved
from companion.core.entry import Entry
from companion.core.game import AnyGame
from companion.core.refusal import Json, Refusal
from companion.core.stored import names_only, read_stored

# A seat when a seated phone made the change; a record or a program may give a name instead.
Author = int | str | None
Moment = str | int | float | None
# What any entry may carry beside its own fields.
ENVELOPE = ("id", "at", "by")
_RECENT = 10
# An entry shows this many of its latest revisions.
MAX_REVISIONS = 50


class Change(BaseModel):
    """One stored step of a table's history. `entries` carry their `id`, and may carry `at` and `by`."""

    op: Literal["add", "amend", "undo", "redo", "setup", "sit", "pass", "next"]
    id: str
    at: Moment = None
    by: Author = None
    entries: list[Json] = Field(default_factory=list)
    before: str | None = None
    targets: list[str] = Field(default_factory=list)
    setup: Json | None = None
    # With a setup: earlier entries follow these moves. Without them, they keep their indexes.
    moved: Moved | None = None
    phone: str | None = None
    seat: int | None = None
    # The `key` and `title` of the table that these players went on to.
    sequel: dict[str, str] | None = None

    @property
    def at_the_end(self) -> bool:
        """Whether it leaves all earlier entries as they were."""
        return self.before is None if self.op == "add" else self.op in ("sit", "pass", "next")


class Unreadable(NamedTuple):
    """A stored entry that today's models refuse, or that a correction of the setup has left without a meaning."""

    body: Json
    reason: str
    # How it read while it had one.
    words: str = ""
    code: str = "unreadable"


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

    @property
    def implied(self) -> bool:
        return isinstance(self.entry, Entry) and self.entry.implied

    @property
    def secret(self) -> bool:
        return isinstance(self.entry, Entry) and self.entry.secret


class Handover(NamedTuple):
    """A phone began to show a player's secrets. The names are as they were then."""

    at: Moment
    player: str
    # Whose phone it was; empty if it had no seat, and took this one from another phone.
    owner: str
    for_good: bool


class SetupChange(NamedTuple):
    change: Change
    was: Json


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
    # For each of `setup_changes`, what entries have followed.
    corrections: tuple[Correction | None, ...] = ()
    # By phone, the seat that it has been passed to, until it takes a seat anew.
    passed: dict[str, int] = field(default_factory=dict)
    # By seat, the phone that was last passed to it.
    borrowed: dict[int, str] = field(default_factory=dict)
    # By the id of the entry that was last at the time; empty before the first.
    handovers: dict[str, tuple[Handover, ...]] = field(default_factory=dict)
    sequel: dict[str, str] | None = None

    def after(self, changes: Iterable[Change]) -> "History":
        """A new history with these changes resolved; this one stays as it is."""
        new = replace(self, ids=self.ids.copy(), phones=self.phones.copy(), latest=self.latest.copy())
        new.passed, new.borrowed, new.handovers = self.passed.copy(), self.borrowed.copy(), self.handovers.copy()
        # Additions at the end, which is nearly all changes, need not look at what is there.
        settled, draft = self.items, _Draft(())
        for change in changes:
            if settled and not change.at_the_end:
                settled, draft = [], _Draft(settled + draft.in_order())
            new._resolve(change, draft)
        new.items = settled + draft.in_order()
        return new

    def position(self, entry_id: str) -> int:
        for index in range(len(self.items) - 1, -1, -1):
            if self.items[index].id == entry_id:
                return index
        raise _not_in_the_log()

    def _resolve(self, change: Change, draft: "_Draft") -> None:
        self.ids.add(change.id)
        op = change.op
        if op == "next":
            self.sequel = change.sequel and change.sequel | {"at": str(change.at)}
            return
        if op in ("sit", "pass"):
            self._note_handover(change, draft.last or (self.items[-1].id if self.items else ""))
            self._seat(change)
            return
        if isinstance(change.by, int):
            self.latest[change.by] = change
        if op == "add":
            self._insert(change, draft, change.entries, change.before)
        elif op == "amend":
            # All but the last entry are corrections that the changed one needs ahead of it.
            self._insert(change, draft, change.entries[:-1], change.targets[0])
            self._revise(change, draft, change.targets[0], False, read_entry(self.game, change.entries[-1]))
        elif change.setup is not None:
            self.setup_changes += (SetupChange(change, self.setup),)
            self._touch(self.setup_changes[-1])
            correction = None
            if change.moved is not None:
                was, now = (read_stored(self.game, setup).setup for setup in (self.setup, change.setup))
                correction = Correction(was, now, change.moved)
            self.setup, self.corrections = change.setup, (*self.corrections, correction)
            if correction:
                self._carry_over(correction, draft)
        else:
            for target in change.targets:
                self._revise(change, draft, target, op == "undo")

    def _seat(self, change: Change) -> None:
        if change.op == "sit":
            self.passed.pop(change.phone or "", None)
            self.phones = {seat: phone for seat, phone in self.phones.items() if phone != change.phone}
        if change.seat is None or not change.phone:
            return
        if change.op == "sit":
            self.phones[change.seat] = change.phone
        else:
            self.passed[change.phone], self.borrowed[change.seat] = change.seat, change.phone

    def _note_handover(self, change: Change, after: str) -> None:
        """A phone's first seat, if that was free, is not worth a line."""
        own = next((seat for seat, phone in self.phones.items() if phone == change.phone), None)
        stays = change.op == "sit" and change.seat == own
        if change.seat is None or stays or (own is None and change.seat not in self.phones):
            return
        names = dict(enumerate(player.name for player in names_only(self.setup).players))
        owner, player = ("" if seat is None else names.get(seat, "") for seat in (own, change.seat))
        handover = Handover(change.at, player, owner, change.op == "sit")
        self.handovers[after] = (*self.handovers.get(after, ())[1 - MAX_REVISIONS :], handover)

    def _insert(self, change: Change, draft: "_Draft", entries: list[Json], before: str | None) -> None:
        revisions = () if before is None else (Revision("insert", change.id, change.by, change.at),)
        for sent in entries:
            entry_id = change.id if sent["id"] == change.id else sent["id"]  # one string in memory, not two
            by, at = sent.get("by", change.by), sent.get("at", change.at)
            item = Item(entry_id, read_entry(self.game, sent), by, at, change.id, False, revisions)
            draft.insert(item, before)
            self.ids.add(entry_id)
            if not item.implied:
                self.recent = (*self.recent[-_RECENT:], entry_id)

    def _revise(
        self, change: Change, draft: "_Draft", target: str, undone: bool, entry: Entry | Unreadable | None = None
    ) -> None:
        item = draft.item(target)
        revision = Revision(change.op, change.id, change.by, change.at, item.entry if entry else None)
        revisions = (*item.revisions[1 - MAX_REVISIONS :], revision)
        draft.items[target] = item._replace(entry=entry or item.entry, undone=undone, revisions=revisions)
        if not item.implied:
            self._touch(target)

    def _touch(self, touched: str | SetupChange) -> None:
        self.recent = (*(other for other in self.recent[-_RECENT:] if other != touched), touched)

    def _carry_over(self, correction: Correction, draft: "_Draft") -> None:
        """Entries, their authors and the phones follow their players, routes and so on to their new indexes."""

        def author(by: Author) -> Author:
            seat = correction.find(SEATS, by) if isinstance(by, int) else by
            return correction.was.players[by].name if seat is None and by is not None else seat

        # Equal entries are one object, which spares nearly all of the work.
        known: dict[int, tuple[object, Entry | Unreadable]] = {}

        def carried(entry: Entry | Unreadable) -> Entry | Unreadable:
            if id(entry) not in known:
                known[id(entry)] = entry, carried_over(entry, correction)
            return known[id(entry)][1]

        def revised(revision: Revision) -> Revision:
            return revision._replace(by=author(revision.by), was=revision.was and carried(revision.was))

        for item in draft.items.values():
            entry, by = carried(item.entry), author(item.by)
            if entry is not item.entry or by != item.by or item.revisions:
                draft.items[item.id] = item._replace(entry=entry, by=by, revisions=tuple(map(revised, item.revisions)))
        self.phones = {seat: phone for old, phone in self.phones.items() if isinstance(seat := author(old), int)}
        self.passed = {phone: seat for phone, old in self.passed.items() if isinstance(seat := author(old), int)}
        self.borrowed = {seat: phone for old, phone in self.borrowed.items() if isinstance(seat := author(old), int)}
        self.latest = {author(seat): change for seat, change in self.latest.items()}
        followed = {
            one.change.id: one._replace(change=one.change.model_copy(update={"by": author(one.change.by)}))
            for one in self.setup_changes
        }
        self.setup_changes = tuple(followed.values())
        self.recent = tuple(one if isinstance(one, str) else followed[one.change.id] for one in self.recent)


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


def _not_in_the_log() -> Refusal:
    return Refusal("That entry is not in this table's log.", code="not-in-the-log")


class _Draft:
    """The entries while changes are resolved, each of which takes the same time however long the log is."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.items = {item.id: item for item in items}
        # The id ahead of each id. None stands for the end, and for the start.
        self._ahead: dict[str | None, str | None] = dict(zip([*self.items, None], [None, *self.items], strict=True))

    @property
    def last(self) -> str | None:
        return self._ahead[None]

    def item(self, entry_id: str) -> Item:
        if entry_id not in self.items:
            raise _not_in_the_log()
        return self.items[entry_id]

    def insert(self, item: Item, before: str | None) -> None:
        if before is not None:
            self.item(before)
        self.items[item.id] = item
        self._ahead[item.id], self._ahead[before] = self._ahead[before], item.id

    def in_order(self) -> list[Item]:
        backwards, at = [], self._ahead[None]
        while at is not None:
            backwards.append(self.items[at])
            at = self._ahead[at]
        return backwards[::-1]

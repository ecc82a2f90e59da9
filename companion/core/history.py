"""The append-only log of changes, and the list of entries that it resolves to."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.core.changes import Author, Change, Following
from companion.core.correction import SEATS, Correction
from companion.core.entry import Entry
from companion.core.game import AnyGame
from companion.core.items import Arrival, Item, Revision, Written, carried_over, read_entry
from companion.core.messages import Message
from companion.core.refusal import Json, Refusal
from companion.core.seating import Seating
from companion.core.setup_changes import SetupChange
from companion.core.stored import names_only, read_stored

_RECENT = 10
# An entry shows this many of its latest revisions.
MAX_REVISIONS = 50


class Room(NamedTuple):
    """The other entries have moved on for an inserted one (`by` 1), or back because it was undone (-1)."""

    arrival: Arrival
    inserted: Entry
    by: int
    # The entries that stand or wait in that place.
    ids: frozenset[str]


@dataclass
class History:
    game: AnyGame
    setup: Json
    items: list[Item] = field(default_factory=list)
    # The ids of all changes and entries, undone ones too, to recognise a tap that is sent again.
    ids: set[str] = field(default_factory=set)
    seating: Seating = field(default_factory=Seating)
    setup_changes: tuple[SetupChange, ...] = ()
    # For each of those, the way from the setup before it to today's; None if entries have kept their indexes.
    corrections: tuple[Correction | None, ...] = ()
    # What the last few changes touched, oldest first: entries by their id, and `setup_changes` by their index.
    recent: tuple[str | int, ...] = ()
    made_room: tuple[Room, ...] = ()
    # Each seat's last change.
    latest: dict[Author, Change] = field(default_factory=dict)
    sequel: dict[str, str] | None = None
    last: Arrival = field(default_factory=Arrival)

    @property
    def phones(self) -> dict[int, str]:
        return self.seating.phones

    def after(self, changes: Iterable[Change]) -> "History":
        """A new history with these changes resolved; this one stays as it is."""
        new = replace(self, ids=self.ids.copy(), seating=self.seating.copy(), latest=self.latest.copy())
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

    def setup_change(self, change_id: str) -> SetupChange | None:
        return next((one for one in self.setup_changes if one.change.id == change_id), None)

    def _room(self, entry_id: str) -> Room | None:
        return next((room for room in reversed(self.made_room) if entry_id in room.ids), None)

    def room_of(self, item: Item) -> int:
        """1 while the item has a place that was made for it, and -1 once that has gone."""
        return room.by if (room := self._room(item.id)) else 0

    def sharing(self, entry: Entry, items: Iterable[Item]) -> list[Item]:
        """Those in the entry's place, undone ones too, but none that waits for a place of its own."""
        return [one for one in items if one.entry.sheet_params() == entry.sheet_params() and self.room_of(one) >= 0]

    def _resolve(self, change: Change, draft: "_Draft") -> None:
        self.ids.add(change.id)
        self.last = Arrival(self.last.version + 1, change.phone)
        op, last_entry = change.op, draft.last or (self.items[-1].id if self.items else "")
        if op == "next":
            self.sequel = change.sequel and change.sequel | {"at": str(change.at)}
            return
        if op in ("sit", "pass", "export"):
            names = [player.name for player in names_only(self.setup).players]
            self.seating.resolve(change, self.last.version, last_entry, names)
            return
        if isinstance(change.by, int):
            self.latest[change.by] = change
        if change.setup is not None:
            self._correct(change, change.setup, draft, last_entry)  # first, since its answers are in the new numbering
        for entry_id, number in change.rounds.items():
            draft.items[entry_id] = draft.item(entry_id).pinned(number)
        for answer in change.answers:
            self._follow(change, draft, answer)
        if change.makes_room:
            self._make_room(change, draft)
        if op == "add":
            self._insert(change, draft, change.entries, change.before)
        elif op == "amend":
            # All but the last entry are corrections that the changed one needs ahead of it.
            self._insert(change, draft, change.entries[:-1], change.targets[0])
            self._revise(change, draft, change.targets[0], False, read_entry(self.game, change.entries[-1]))
            if redeal := change.redeal:
                for card in redeal.replaced:
                    self._revise(change.but(op="undo"), draft, card, True)
                self._insert(change, draft, redeal.cards, redeal.before)
        elif change.setup is None:
            for target in change.targets:
                self._revise(change, draft, target, op == "undo")

    def _insert(self, change: Change, draft: "_Draft", entries: list[Json], before: str | None) -> None:
        revisions = () if before is None else (Revision("insert", change.id, change.by, change.at),)
        for sent in entries:
            entry_id = change.id if sent["id"] == change.id else sent["id"]  # one string in memory, not two
            by, at, entry = sent.get("by", change.by), sent.get("at", change.at), read_entry(self.game, sent)
            item = Item(entry_id, entry, by, at, change.id, False, revisions, self.last, self.last)
            draft.insert(item, before)
            self.ids.add(entry_id)
            if not item.entry.implied:
                self.recent = (*self.recent[-_RECENT:], entry_id)

    def _make_room(self, change: Change, draft: "_Draft") -> None:
        inserted = read_entry(self.game, change.entries[-1]) if change.entries else draft.item(change.targets[0]).entry
        by, ids = 1, frozenset(sent["id"] for sent in change.entries)
        if change.op == "undo":
            by, ids = -1, frozenset(item.id for item in self.sharing(inserted, draft.items.values()))
        elif change.targets and (gone := self._room(change.targets[0])):
            ids = gone.ids
        ahead, staying = True, ids
        for item in draft.in_order():
            ahead = ahead and item.id != change.before and item.id not in ids
            # An undone insertion that waits for the same place keeps its turn, so that they come back in order.
            room = self._room(item.id) if ahead and item.entry.sheet_params() == inserted.sheet_params() else None
            if room and room.by < 0:
                staying |= room.ids
            if item.id not in staying:
                draft.items[item.id] = item.rewritten(lambda entry: entry.making_room_for(inserted, by))
        self.made_room = (*self.made_room, Room(self.last, inserted, by, ids))

    def _revise(
        self, change: Change, draft: "_Draft", target: str, undone: bool, entry: Entry | None = None, follows: str = ""
    ) -> None:
        item = draft.item(target)
        was = item.entry if entry else None
        revision = Revision(change.op, change.id, change.by, change.at, was, follows, self.last)
        revisions = (*item.revisions[1 - MAX_REVISIONS :], revision)
        item = item._replace(undone=undone, revisions=revisions, touched=self.last)
        draft.items[target] = item._replace(entry=entry, written=None) if entry else item
        if not (item.entry.implied or item.by_computer):
            self._touch(target)

    def _follow(self, change: Change, draft: "_Draft", answer: Following) -> None:
        entry = read_entry(self.game, answer.entry) if answer.entry else None
        op = "undo" if not entry else "redo" if draft.item(answer.id).undone else "amend"
        self._revise(change.but(op=op), draft, answer.id, not entry, entry, answer.follows)

    def _touch(self, touched: str | int) -> None:
        self.recent = (*(other for other in self.recent[-_RECENT:] if other != touched), touched)

    def _correct(self, change: Change, setup: Json, draft: "_Draft", last_entry: str) -> None:
        number = len(self.setup_changes)
        was, now = (read_stored(self.game, one).setup for one in (self.setup, setup))
        changes = (*self.setup_changes, SetupChange(change, last_entry, self.setup, was, self.phones.copy(), {}))
        self.setup, self.setup_changes = setup, tuple(one.following(change, number) for one in changes)
        self.corrections = tuple(None if one.change.moved is None else one.up_to(now) for one in self.setup_changes)
        self._touch(number)
        if change.moved is None:
            return
        step = Correction(was, now, change.moved, joins_scores=change.returned is not None)
        self._carry_entries(step, number, draft)
        self._carry_authors(step, draft)
        self.seating.follow(step)
        for gone, seat in change.returned or ():
            phone = self.setup_changes[gone.correction].phones.get(gone.was_at)
            if gone.part == SEATS and phone and phone not in self.phones.values():
                self.seating.sit(phone, seat)

    def _carry_entries(self, step: Correction, number: int, draft: "_Draft") -> None:
        """Each is translated from the setup that it was written in, so a player who is put back loses nothing."""
        # Equal entries are one object, so each is carried once. It is kept here so that its `id()` is not reused.
        known: dict[tuple[int, int], tuple[object, Entry]] = {}

        def carried(entry: Entry, correction: Correction) -> Entry:
            if (key := (id(entry), id(correction))) not in known:
                known[key] = entry, carried_over(entry, correction)
            return known[key][1]

        for item in draft.items.values():
            written = item.written or Written(item.entry, number)
            # In old logs each correction built on the one before it, and they must still give the same entries.
            straight = self.corrections[written.corrections] if step.joins_scores else None
            entry = carried(written.entry, straight) if straight else carried(item.entry, step)
            revisions = tuple(one._replace(was=one.was and carried(one.was, step)) for one in item.revisions)
            draft.items[item.id] = item._replace(entry=entry, written=written, revisions=revisions)

    def _carry_authors(self, step: Correction, draft: "_Draft") -> None:
        """An author follows their seat. One who has left is known by name."""

        def author(by: Author) -> Author:
            seat = step.find(SEATS, by) if isinstance(by, int) else by
            return step.was.players[by].name if seat is None and by is not None else seat

        for item in draft.items.values():
            if (by := author(item.by)) != item.by or item.revisions:
                revisions = tuple(one._replace(by=author(one.by)) for one in item.revisions)
                draft.items[item.id] = item._replace(by=by, revisions=revisions)
        self.latest = {author(seat): change for seat, change in self.latest.items()}
        self.setup_changes = tuple(
            replace(one, change=one.change.but(by=author(one.change.by))) for one in self.setup_changes
        )


def _not_in_the_log() -> Refusal:
    return Refusal(Message("That entry is not in this table's log."), code="not-in-the-log")


class _Draft:
    """The entries as a linked list, so that inserting one takes the same time however long the log is."""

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

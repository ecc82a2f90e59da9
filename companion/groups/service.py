"""What can be done with groups. One instance serves a process."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from cachetools import LRUCache

from companion.core.messages import Message
from companion.core.refusal import Refusal
from companion.groups import ratings, text
from companion.groups.ledger import MAX_PLAYS, Ledger, is_many
from companion.groups.people import GUEST, People, Person
from companion.groups.plays import Play, play_of
from companion.store.access import restore_table
from companion.store.groups import GroupStore, PlayRevision, StoredPlay
from companion.store.groups import NoSuchGroup as NoSuchGroup
from companion.store.models import GroupRow
from companion.tables import keys
from companion.tables.digests import is_stale
from companion.tables.errors import StoreError
from companion.tables.reading import by_todays_rules
from companion.tables.service import Tables
from companion.tables.threads import in_thread

P = ParamSpec("P")
T = TypeVar("T")

Group = GroupRow
# Rating so many plays takes some 30 ms.
_QUICK_TO_RATE = 500
_READ_AT_A_TIME = 500


class _Kept(NamedTuple):
    """A ledger, with the editions that it was read at."""

    latest: object
    editions: dict[str, object]
    ledger: Ledger


def _name(typed: str) -> str:
    return text.checked(text.one_line(typed), Message("A name"), needed=True)


def in_turn(work: Callable[Concatenate["Groups", Group, P], T]) -> Callable[Concatenate["Groups", Group, P], T]:
    """Makes a use case one transaction, in which it reads, checks and writes while the group's other writers wait.

    If it needs the ledger, that should have been read just before, so that little is left to read meanwhile.
    """

    def waiting(groups: "Groups", group: Group, /, *args: P.args, **named: P.kwargs) -> T:
        return groups.store.in_turn(group, lambda: work(groups, group, *args, **named))

    return waiting


class Groups:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.store = GroupStore(tables.store)
        self._lock = threading.Lock()
        # Both are measured in plays.
        self._ledgers: LRUCache[str, _Kept] = LRUCache(
            MAX_PLAYS, lambda kept: min(MAX_PLAYS, 20 + len(kept.ledger.by_id))
        )
        self._ratings: LRUCache[tuple[str, str], list[ratings.RatedPlay]] = LRUCache(
            MAX_PLAYS, lambda steps: min(MAX_PLAYS, 20 + len(steps))
        )

    def create(self, name: str) -> Group:
        group = Group(id=keys.new_key(), key=keys.new_key(), watch_key=keys.new_key(), name=_name(name))
        self.store.create(group)
        return group

    def open(self, key: str, read_only: bool = False) -> Group:
        wanted = {"watch_key" if read_only else "key": key}
        if not (group := self.store.find(**wanted) if keys.KEY.fullmatch(key) else None):
            raise NoSuchGroup
        return group

    @in_turn
    def rename(self, group: Group, name: str) -> None:
        self.store.rename(group.id, _name(name))

    def people(self, group_id: str) -> People:
        return People(self.store.people(group_id))

    def ledger(self, group: Group) -> Ledger:
        """Only what has changed since the last one is read again."""
        latest, people = self.store.latest_edition(group.id), self.people(group.id)
        with self._lock:
            kept = self._ledgers.get(group.id)
        if not kept or not kept.ledger.people.stored.items() <= people.stored.items():  # someone was renamed or merged
            kept = _Kept(None, {}, Ledger(people, ()))
        found = self.store.editions(group.id, only_tables=latest == kept.latest)
        changed = [play for play, edition in found.items() if kept.editions.get(play) != edition]
        if not changed and latest == kept.latest and len(kept.ledger.people.stored) == len(people.stored):
            return kept.ledger
        editions, stale = kept.editions | found if latest == kept.latest else found, set(changed)
        plays = [play for play in kept.ledger.by_id.values() if play.id in editions and play.id not in stale]
        for start in range(0, len(changed), _READ_AT_A_TIME):
            time.sleep(0.001 if start else 0)  # other tables' taps go in between
            plays += (play_of(row, people) for row in self._rows(group, changed[start : start + _READ_AT_A_TIME]))
        ledger = in_thread(lambda: Ledger(people, plays), slow=is_many(len(plays)))
        with self._lock:
            self._ledgers[group.id] = _Kept(latest, editions, ledger)
        return ledger

    def _rows(self, group: Group, ids: Sequence[str]) -> list[StoredPlay]:
        """The plays, after folding again any table whose result came from other rules."""
        rows, tables = self.store.plays(group.id, ids), self.tables
        stale = [row.key for row in rows if row.game in tables.games and is_stale(row.digest, tables.games[row.game])]
        list(by_todays_rules(tables.store, filter(None, map(tables.store.by_key, stale)), tables.games))
        return self.store.plays(group.id, ids) if stale else rows

    def rate(self, group: Group, ledger: Ledger, game: str = "") -> list[ratings.RatedPlay]:
        """The ratings after each play that is rated, of one game or of all."""
        plays = [play for play in ledger.counting if play.is_rated and game in ("", play.game)]
        with self._lock:
            earlier = self._ratings.get((group.id, game), [])
        steps = in_thread(lambda: ratings.rate(plays, earlier), slow=len(plays) > _QUICK_TO_RATE)
        with self._lock:
            self._ratings[group.id, game] = steps
        return steps

    @in_turn
    def set_deleted(self, group: Group, play: Play, deleted: bool) -> None:
        """A play that went with its table brings that back too."""
        self.store.change_play(group.id, play.id, deleted=deleted)
        if play.table and not deleted:
            restore_table(self.tables.store, play.table.key, self.tables.clock())

    @in_turn
    def add_person(self, group: Group, name: str) -> str:
        people = self.people(group.id)
        person = people.add_named(_name(name))
        self.store.add_people(group.id, people.new)
        return person

    @in_turn
    def rename_person(self, group: Group, person: Person, name: str) -> None:
        self.store.change_person(group.id, person.id, name=_name(name))

    @in_turn
    def set_hidden(self, group: Group, person: Person, hidden: bool) -> None:
        self.store.change_person(group.id, self.people(group.id).now(person.id), hidden=hidden)

    @in_turn
    def merge(self, group: Group, person: Person, into: str) -> None:
        people = self.people(group.id)
        if (other := people.now(into)) in (GUEST, merged := people.now(person.id)):
            raise Refusal(Message("Choose who else this is."), code="unknown-person")
        self.store.change_person(group.id, merged, merged_into=other)
        if people.is_shown(merged):  # a regular must not vanish into a hidden namesake
            self.store.change_person(group.id, other, hidden=False)

    @in_turn
    def split(self, group: Group, person: Person, merged: str) -> None:
        if self.people(group.id).now(merged) == person.id:
            self.store.change_person(group.id, merged, merged_into=None)

    @in_turn
    def remove_person(self, group: Group, person: Person) -> None:
        ledger = self.ledger(group)
        if ledger.people.now(person.id) != person.id:
            return  # another phone has just merged or removed them
        if any(play.seat_of(person.id) for play in ledger.by_id.values()):
            why = Message("Someone who is in a play, even a deleted one, cannot be removed. Hide or merge them.")
            raise Refusal(why, code="has-plays")
        self.store.remove_people(group.id, [person.id, *(one.id for one in ledger.people.merged_into(person.id))])

    def known_to(self, phone: str) -> list[Group]:
        return self.store.known_to(phone)

    def note_visit(self, phone: str, group: Group) -> str | None:
        """Returns the id of the person that the phone belongs to; None if it has not been asked yet."""
        if member := self.store.member(phone, group.id):
            return member.person_id

        def join() -> None:
            if not self.store.member(phone, group.id):
                self.store.set_member(phone, group.id, None)

        with suppress(StoreError):  # a full disk must not keep a group from opening
            self.store.in_turn(group, join)
        return None

    @in_turn
    def say_who(self, group: Group, phone: str, person: str) -> None:
        self.store.set_member(phone, group.id, self.people(group.id).now(person))

    @in_turn
    def revise(self, group: Group, revisions: Sequence[PlayRevision]) -> None:
        self.store.revise(group.id, revisions)

    def forget_visit(self, phone: str, group: Group) -> None:
        self.store.remove_member(phone, group.id)

"""A group's people, and which of them a name means."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from companion.core.messages import Message
from companion.core.names import name_key
from companion.core.refusal import Refusal
from companion.core.validation import MAX_NAME
from companion.groups.text import id_from, one_line
from companion.store.groups import StoredPerson

MAX_PEOPLE = 5_000
# The prefix of the id of a person from BG Stats.
FROM_BG_STATS = "bg-"
GUEST = ""
# A player's name in one play, and the id of the person that it stands for.
NameLink = tuple[str, str]


class Person(NamedTuple):
    id: str
    name: str
    # The name, made unique in the group and short enough for a table's setup.
    label: str
    number: int
    hidden: bool


class People:
    """A group's people. One who is merged into another is not `listed`, but is still found by id and by name."""

    def __init__(self, stored: Iterable[StoredPerson]) -> None:
        self.stored = {one.id: one for one in stored}
        self.listed: dict[str, Person] = {}
        self.new: list[StoredPerson] = []
        self._now: dict[str, str] = {}
        self._labelled: dict[str, str] = {}
        self._named: dict[str, list[str]] = {}
        self._namesakes: Counter[str] = Counter()
        for one in self.stored.values():
            self._take_in(one)

    def _take_in(self, one: StoredPerson) -> None:
        # Two merges at once could make a cycle. The people in one count as not merged.
        seen, last = {one.id}, one
        while last.merged_into in self.stored and last.merged_into not in seen:
            seen.add((last := self.stored[last.merged_into]).id)
        self._now[one.id] = one.id if last.merged_into == one.id else last.id
        self._named.setdefault(name_key(one.name), []).append(one.id)
        if self._now[one.id] == one.id:
            label = one.name[:MAX_NAME].strip()
            while name_key(label) in self._labelled:
                self._namesakes[stem := one.name[: MAX_NAME - 7].strip()] += 1
                label = f"{stem} ({self._namesakes[stem] + 1})"
            self._labelled[name_key(label)] = one.id
            self.listed[one.id] = Person(one.id, one.name, label, len(self.listed), one.hidden)

    def now(self, person_id: str | None) -> str:
        """The listed person that this id stands for, after any merges."""
        return self._now.get(person_id or GUEST, GUEST)

    def is_shown(self, person_id: str) -> bool:
        """False for a guest, and for someone who is hidden."""
        return person_id in self.listed and not self.listed[person_id].hidden

    def shown_of(self, person_ids: Iterable[str]) -> list[str]:
        return list(filter(self.is_shown, person_ids))

    def merged_into(self, person_id: str) -> list[StoredPerson]:
        return [one for one in self.stored.values() if one.id != person_id and self.now(one.id) == person_id]

    def called(self, name: str) -> list[str]:
        """Everyone that a name can mean, the likeliest first."""
        found = [self._labelled.get(name_key(name)), *self._named.get(name_key(name), ())]
        return list(dict.fromkeys(self.now(one) for one in found if one))

    def add(self, *newcomers: StoredPerson) -> None:
        """They are in `new` from here on, for the caller to store."""
        if len(self.stored) + len(newcomers) > MAX_PEOPLE:
            raise Refusal(Message("A group can have {most:,} people at most.", most=MAX_PEOPLE), code="group-full")
        self.stored |= {one.id: one for one in newcomers}
        self.new += newcomers
        for one in newcomers:
            self._take_in(one)

    def add_named(self, name: str) -> str:
        ids = (id_from("person", name_key(name), str(number)) for number in count())
        self.add(newcomer := StoredPerson(next(one for one in ids if one not in self.stored), one_line(name)))
        return newcomer.id

    def add_imported(self, arriving: Sequence[StoredPerson]) -> None:
        """One whose name is that of exactly one person here is merged into them, unless both come from BG Stats."""
        in_the_file = {self.now(one.id) for one in arriving}
        strangers = {one.id: one for one in arriving if one.id not in self.stored}
        namesakes = Counter(name_key(one.name) for one in arriving if not one.merged_into)

        def matched(one: StoredPerson) -> StoredPerson:
            here = self.called(one.name)
            if one.merged_into or len(here) != 1 or namesakes[name_key(one.name)] > 1 or here[0] in in_the_file:
                return one
            if one.id.startswith(FROM_BG_STATS) and here[0] in from_bg_stats:
                return one
            return one._replace(merged_into=here[0])

        from_bg_stats = {self.now(one) for one in self.stored if one.startswith(FROM_BG_STATS)}
        self.add(*map(matched, strangers.values()))

    def link(self, names: Sequence[str], known: Iterable[NameLink] = ()) -> list[NameLink]:
        """A person for each name: the one that it stood for before, one who is called so, or a new one."""
        found = linked(names, known)
        taken = {self.now(person) for person in found}
        for seat, name in enumerate(names):
            if found[seat] is None:
                found[seat] = next((one for one in self.called(name) if one not in taken), None) or self.add_named(name)
                taken.add(self.now(found[seat]))
        return [(name, person or GUEST) for name, person in zip(names, found, strict=True)]


def linked(names: Sequence[str], links: Iterable[NameLink]) -> list[str | None]:
    """By name and not by seat, since a correction of the setup can move players. None for a name without a link."""
    waiting: dict[str, list[str]] = {}
    for name, person in links:
        waiting.setdefault(name, []).append(person)
    return [waiting[name].pop(0) if waiting.get(name) else None for name in names]

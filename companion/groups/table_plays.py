"""A table's play in its group, and the people behind its names."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from difflib import SequenceMatcher
from typing import NamedTuple

from companion.core.correction import SEATS
from companion.core.messages import Message
from companion.core.names import name_key
from companion.core.refusal import Refusal
from companion.core.setup_form import Values
from companion.groups.copies import copy_in, origin_with_copy, same_seats
from companion.groups.ledger import MAX_PLAYS, group_full
from companion.groups.people import GUEST, NameLink, People
from companion.groups.plays import Play, on_the_clock, play_of
from companion.groups.service import Group, Groups, NoSuchGroup, in_turn
from companion.store.groups import StoredPlay
from companion.tables import keys
from companion.tables.digests import digest
from companion.tables.errors import NoSuchTable
from companion.tables.table import Table
from companion.tables.times import NIGHT, within

_MOST_AT_ONCE = 8
# A name is a respelling of another if they share this much of their letters, as "Anm" and "Ann" do.
_ALIKE = 0.6


class Home(NamedTuple):
    """The group that a table is in, and its play there."""

    group: Group
    row: StoredPlay

    @property
    def links(self) -> list[NameLink]:
        return [(name, person) for name, person in json.loads(self.row.people)]


def home_of(groups: Groups, table: Table) -> Home | None:
    row = groups.store.play_at(table.id)
    return Home(group, row) if row and (group := groups.store.find(id=row.group_id)) else None


def names_at(table: Table) -> list[str]:
    return [player.name for player in table.replay.setup.players]


def _computers(table: Table) -> list[NameLink]:
    """They are no people, so they count as guests."""
    return [(player.name, GUEST) for player in table.replay.setup.players if table.playable and player.computer]


def names_today(groups: Groups, table: Table) -> Values:
    """The fields of a table's players, with the names that their people have now."""
    if not (home := home_of(groups, table)):
        return {}
    seats = play_of(home.row, groups.people(home.group.id)).seats
    return {f"players.{row}.name": seat.name for row, seat in enumerate(seats)}


def as_play(groups: Groups, table: Table) -> Play:
    """With its group's date, place and names, if it has a group."""
    if home := home_of(groups, table):
        return play_of(home.row, groups.people(home.group.id))
    played = on_the_clock(groups.tables.listed(table).date)
    return play_of(StoredPlay("", played, "[]", result=digest(table)), People(()))


def tonight(groups: Groups, group: Group) -> list[Play]:
    """The newest first. A game that ended on another night is not among them, whatever is done at its table now."""
    now, people = groups.tables.clock(), groups.people(group.id)
    rows = groups.store.plays_in_use(group.id, now - NIGHT, _MOST_AT_ONCE)
    plays = (play_of(row, people) for row in rows if not row.demo)
    return [play for play in plays if play.table and within(NIGHT, play.table.ended or now, now)]


def _in_place_of(copy: Play, arriving: Play, people: People) -> StoredPlay:
    """A table's play that replaces an imported copy and keeps its details. Unknown names are matched by score."""
    names = [name for name, _ in arriving.links]
    by_score = ((names[ours], copy.links[theirs][1]) for ours, theirs in same_seats(arriving, copy))
    computers = [(name, GUEST) for name, seat in zip(names, arriving.seats, strict=True) if seat.computer]
    matched = ((name, one) for name, one in by_score if one and not people.called(name))
    links = people.link(names, [*computers, *copy.links, *matched])
    origin = origin_with_copy(arriving._replace(links=links), copy).stored()
    return StoredPlay(
        arriving.id, copy.played, json.dumps(links), copy.location, copy.note, copy.ignored, origin=origin
    )


def _show_again(groups: Groups, group: Group, people: People, seated: Iterable[NameLink]) -> None:
    """A past visitor who sits down to play is back."""
    for person in (people.now(person) for _, person in seated):
        if person and not people.is_shown(person):
            groups.store.change_person(group.id, person, hidden=False)


@in_turn
def _add_table(groups: Groups, group: Group, table: Table, now: datetime | None, known: Sequence[NameLink]) -> str:
    if not home_of(groups, table):
        ledger, listed, people = groups.ledger(group), groups.tables.listed(table), groups.people(group.id)
        deleted = next((play for play in ledger.by_id.values() if play.table and play.table.id == table.id), None)
        played = on_the_clock(now or (listed.date if listed.ended else datetime.fromtimestamp(table.created_at)))
        row = StoredPlay(keys.new_id(), played, "[]").at(groups.tables.row(table.key))
        arriving = play_of(row, People(()))
        copy = deleted or (copy_in(ledger, arriving) if listed.finished and not listed.demo else None)
        if copy and (deleted or copy.played_here or (copy.table and not arriving.played_here)):
            groups.set_deleted(group, copy, False)
            return copy.id
        if len(ledger.by_id) >= MAX_PLAYS:
            raise group_full()
        if copy:
            row = _in_place_of(copy, arriving, people)._replace(table_id=table.id)
            groups.store.change_play(group.id, copy.id, deleted=True)
        else:
            links = [] if listed.demo else people.link(names_at(table), [*_computers(table), *known])
            location = next((play.location for play in tonight(groups, group)), "") if now else ""
            row = row._replace(people=json.dumps(links), location=location)
            _show_again(groups, group, people, links if now else ())
        groups.store.add_people(group.id, people.new, brought_by=row.id)
        groups.store.add_plays(group.id, [row])
    if not (home := home_of(groups, table)) or home.group.id != group.id:
        raise Refusal(Message("This table is in another group already."), code="in-another-group")
    return home.row.id


def add_table(
    groups: Groups, group: Group, table: Table, now: datetime | None = None, known: Sequence[NameLink] = ()
) -> str:
    """Returns the id of its play. `now` is for a table that starts now, by the clock of the phone that starts it."""
    groups.ledger(group)
    play_id = _add_table(groups, group, table, now, known)
    follow_missed_corrections(groups, group, filter(None, [groups.ledger(group).by_id.get(play_id)]))
    return play_id


def _renamed(table: Table) -> Iterator[tuple[int, str, str]]:
    """The seat, the old and the new name of each player whom the latest correction has renamed."""
    for correction in filter(None, table.history.corrections[-1:]):
        for seat, player in enumerate(correction.was.players):
            if (now := correction.find(SEATS, seat)) is not None and names_at(table)[now] != player.name:
                yield now, player.name, names_at(table)[now]


def follow_correction(groups: Groups, table: Table) -> None:
    """Gives each name that is new in the setup its person. It renames nobody: only the players know if Jan is Dan."""
    if (home := home_of(groups, table)) and not home.row.demo:
        groups.ledger(home.group)
        with suppress(NoSuchGroup):
            groups.store.in_turn(home.group, lambda: _link_again(groups, groups.tables.open_as_stored(table.key)))


def follow_missed_corrections(groups: Groups, group: Group, plays: Iterable[Play]) -> None:
    """For plays that are brought back. While they or their group were deleted, their tables may have been corrected."""
    for play in plays:
        names = [name for name, _ in play.links]
        if play.table and GUEST in dict(play.links).values():
            row = groups.store.play_at(play.table.id)
            if row and row.group_id == group.id and names != [name for name, _ in Home(group, row).links]:
                with suppress(NoSuchTable):
                    follow_correction(groups, groups.tables.open_as_stored(play.table.key))


def _link_again(groups: Groups, table: Table) -> None:
    if not (home := home_of(groups, table)):
        return
    group, known, people, mistyped = home.group, home.links, groups.people(home.group.id), dict[int, str]()
    for seat, old, new in _renamed(table):
        if (person := dict(known).get(old)) is None:
            continue
        if person and people.now(person) in people.called(old):
            mistyped |= {seat: person} if _is_a_respelling(old, new) else {}
        elif not people.called(new) and (not person or _is_a_respelling(old, new)):
            known.append((new, person))  # a guest, or someone who was chosen on the play's page
    links = people.link(names_at(table), [*_computers(table), *known])
    groups.store.add_people(group.id, people.new, brought_by=home.row.id)
    groups.store.change_play(group.id, home.row.id, people=json.dumps(links))
    if not table.state.finished:
        _show_again(groups, group, people, (link for link in links if link not in home.links))
    # A slip of the finger leaves no person behind, unless more than their seat's phone has come to refer to them.
    for seat, person in mistyped.items():
        phone = table.history.phones.get(seat, "")
        unclaimed = person in groups.store.unclaimed_newcomers(group.id, home.row.id, but=phone)
        if unclaimed and person in people.listed and not people.merged_into(person):
            with suppress(Refusal):
                groups.remove_person(group, people.listed[person])
                if (member := groups.store.member(phone, group.id)) and member.person_id == person:
                    groups.store.set_member(phone, group.id, links[seat][1])


def _is_a_respelling(old: str, new: str) -> bool:
    old, new = name_key(old), name_key(new)
    return old[:1] == new[:1] and SequenceMatcher(None, old, new).ratio() >= _ALIKE

"""What a file means for a group: which of its plays are new, which are known, and which known ones it updates."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from companion.core.messages import Message, Text
from companion.core.record import Record, explain, read_record
from companion.core.refusal import Json, Refusal
from companion.core.words import quoted
from companion.groups.copies import Copies, origin_with_copy
from companion.groups.files import Contents, FilePlay, broken, no_date
from companion.groups.ledger import Ledger
from companion.groups.people import GUEST, People
from companion.groups.plays import Origin, Play, on_the_clock, play_of
from companion.groups.text import id_from
from companion.store.groups import PlayRevision, StoredPerson, StoredPlay
from companion.store.models import TableRow
from companion.tables.service import Tables, drafted


@dataclass
class Import:
    """What a file holds that is new to the group, and then what has been stored of it."""

    total: int = 0
    new: list[StoredPlay] = field(default_factory=list)
    newcomers: Sequence[StoredPerson] = ()
    revisions: list[PlayRevision] = field(default_factory=list)
    added: int = 0
    # Of the known plays: how many the file updates, how many differ from it but are kept, and how many stay deleted.
    updated: int = 0
    kept: int = 0
    deleted: int = 0
    unread: list[Text] = field(default_factory=list)
    not_counting: int = 0

    @property
    def known(self) -> int:
        return self.total - self.added


class _Arrival(NamedTuple):
    """A play of the file, as it would be stored and as it would be shown."""

    row: StoredPlay
    play: Play
    entries: int = 0
    unread: Sequence[Text] = ()
    from_bg_stats: bool = False
    sent_from_here: bool = False


def _result(play: Play) -> object:
    """A play's result for comparing, without the names, which can differ from group to group."""
    seats = [seat._replace(person="", name="") for seat in play.seats]
    return play.game, seats, list(play.expansions), play.lowest_wins, play.together, play.minutes


def _is_newer(arrival: _Arrival, known: Play) -> bool:
    ours, theirs = known.origin.modified, arrival.play.origin.modified
    if ours == theirs and ours:
        # Changing a game's settings in BG Stats alters its plays but not their dates, so an equal date can be newer.
        # That does not hold for a friend's file, which names other people for the same play.
        people = {person for _, person in arrival.play.links}
        return arrival.from_bg_stats and people <= {GUEST, *(person for _, person in known.links)}
    return theirs > ours or (arrival.from_bg_stats and not theirs)


def _is_as_imported(known: Play, arrived: Play) -> bool:
    """Whether nobody has edited the play here. If that was not recorded, its details must agree with the file."""
    if known.origin.as_imported:
        return known.origin.as_imported == known.details
    theirs = dict(arrived.links)
    same_people = all(theirs.get(name, GUEST) in (GUEST, person) for name, person in known.links)
    return same_people and known._replace(links=()).details == arrived._replace(links=()).details


def _origin_after(known: Play, arrived: Play) -> Origin:
    return known.origin._replace(modified=arrived.origin.modified, as_imported=arrived.origin.as_imported)


def _replacing(known: Play, arrival: _Arrival, deleted: bool = False) -> PlayRevision:
    was = {"played": known.played, "location": known.location, "note": known.note, "ignored": known.ignored}
    was |= {"people": json.dumps(known.links), "origin": known.origin.stored(), "deleted": False}
    row = arrival.row._replace(origin=_origin_after(known, arrival.play).stored())
    return PlayRevision(known.id, was, row.columns | {"deleted": deleted}, row.new_table)


class Planner:
    def __init__(self, tables: Tables, ledger: Ledger) -> None:
        self.tables, self.ledger = tables, ledger
        self.people = People(ledger.people.stored.values())
        self.plan = Import()
        self._copies: Copies | None = None
        self._seen: set[str] = set()
        # Plays of unfinished tables, their keys, and what the file has of them.
        self._running: list[tuple[Play, str, _Arrival]] = []

    def _drafted(self, record: Record, demo: bool) -> tuple[TableRow, list[str]]:
        return drafted(record.replay.game, record.setup, record.entries, self.tables.clock(), demo or record.demo)[1:]

    def record(self, document: Json) -> None:
        record = read_record(document, self.tables.games)
        if not record.replay.state.finished:
            why = Message(
                "This game is not finished. Import it on the home page, and add its table to the group from its menu."
            )
            raise Refusal(why, code="not-finished")
        row, bodies = self._drafted(record, demo=False)
        result, self.plan.total = json.loads(row.digest), 1
        ended = datetime.fromisoformat(result["ended"]) if result["ended"] else datetime.fromtimestamp(row.created_at)
        people = People(self.people.stored.values())
        computers = [(player["name"], GUEST) for player in result["players"] if "computer" in player]
        links = [] if row.demo else people.link([player["name"] for player in result["players"]], computers)
        play_id = id_from("record", result["fingerprint"], result["ended"])
        new = StoredPlay(play_id, on_the_clock(ended), json.dumps(links), new_table=(row, bodies)).at(row)
        last = next((sent["at"] for sent in reversed(record.entries) if "at" in sent), None)
        unread = [no_date(last)] if last and not result["ended"] else []
        self._take(_Arrival(new, play_of(new, people), len(record.entries), unread), Copies(self.ledger))
        if self.plan.new:
            self.people = people

    def plays(self, contents: Contents) -> None:
        """Plans the plays of a file, or of one of its parts."""
        self.people.add_imported([StoredPerson(**one.model_dump()) for one in contents.people])
        self.plan.total += len(contents.plays)
        self._copies = self._copies or Copies(self.ledger, contents.marks())
        for index, play in enumerate(contents.plays):
            arrival = self._arrival(index, play, contents)
            if play.id not in self._seen:
                self._seen.add(play.id)
                self._take(arrival, self._copies)

    def _arrival(self, index: int, play: FilePlay, contents: Contents) -> _Arrival:
        new, entries = StoredPlay(play.id, play.played, "", play.location, play.note, play.ignored), 0
        if play.result and not play.record:
            result = play.result.model_dump(exclude_defaults=True)
            new = new._replace(result=json.dumps(result))
        elif play.record and not play.result:
            try:
                row, bodies = self._drafted(record := read_record(play.record, self.tables.games), play.demo)
            except Refusal as refusal:
                raise broken(f"plays.{index}.record", explain(refusal), refusal.code) from None
            result, entries = json.loads(row.digest), len(record.entries)
            new = new._replace(new_table=(row, bodies)).at(row)
        else:
            raise broken(f"plays.{index}", Message("A play has either a “result” or a “record”."))
        if len(play.people) != len(result["players"]):
            raise broken(f"plays.{index}.people", Message("There must be one for each player."))
        if strangers := [person for person in play.people if person and person not in self.people.stored]:
            raise broken(f"plays.{index}.people", Message("Nobody has the id {id}.", id=quoted(strangers[0])))
        links = [(player["name"], one or GUEST) for player, one in zip(result["players"], play.people, strict=True)]
        shown = play_of(new := new._replace(people=json.dumps(links)), self.people)
        may_follow = contents.from_bg_stats or play.modified or shown.status in ("running", "provisional")
        origin = Origin(play.also or (), play.modified or "", shown.details if may_follow else "")
        return _Arrival(
            new._replace(origin=origin.stored()),
            shown._replace(origin=origin),
            entries,
            contents.unread.get(play.id, ()),
            contents.from_bg_stats,
            play.id in contents.sent_from_here,
        )

    def _take(self, arrival: _Arrival, copies: Copies) -> None:
        plan = self.plan
        if known := copies.known(arrival.play):
            if known.status != "deleted":
                self._compare(known, arrival, copies)
        elif known := copies.take_alike(arrival.play, arrival.sent_from_here):
            plan.revisions.append(known.with_origin(origin_with_copy(known, arrival.play)))
        else:
            plan.new.append(arrival.row)
            plan.unread += arrival.unread
            plan.not_counting += bool(arrival.play.status)
        plan.deleted += bool(known and known.status == "deleted")

    def _compare(self, known: Play, arrival: _Arrival, copies: Copies) -> None:
        arrived = arrival.play
        own, same = known.id == arrived.id, _result(known) == _result(arrived)
        if known.table and arrived.table:
            if own and known.status in ("running", "provisional"):
                self._running.append((known, known.table.key, arrival))
            else:
                self.plan.kept += not same
        elif not own or known.table or arrived.table or not _is_newer(arrival, known):
            return
        elif same and known.details == arrived.details:
            if known.origin != _origin_after(known, arrived):
                self.plan.revisions.append(_replacing(known, arrival))
        elif not _is_as_imported(known, arrived):
            self.plan.kept += not same or "" < known.origin.modified < arrived.origin.modified
        else:
            # Once edited, it may turn out to match a play that the group got from another file.
            other = None if known.origin.also else copies.take_alike(arrived, arrival.sent_from_here)
            if other := other if other and other.status != "deleted" else None:
                self.plan.revisions.append(other.with_origin(origin_with_copy(other, arrived)))
            self._follow(known, arrival, deleted=bool(other))

    def _follow(self, known: Play, arrival: _Arrival, deleted: bool = False) -> None:
        self.plan.revisions.append(_replacing(known, arrival, deleted))
        self.plan.updated += 1
        self.plan.unread += arrival.unread

    def follow_running(self) -> None:
        """A table that came unfinished gives way to its later record, unless someone here has played on."""
        for known, key, arrival in self._running:
            history = self.tables.open_as_stored(key).history
            if arrival.entries > len(history.items) or arrival.play.finished > known.finished:
                untouched = all(item.imported and not item.revisions for item in history.items)
                if untouched and not history.setup_changes and _is_as_imported(known, arrival.play):
                    self._follow(known, arrival)
                else:
                    self.plan.kept += 1

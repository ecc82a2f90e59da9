"""Adding a file's plays to a group. All of the file is checked before any of it is stored."""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from companion.core.documents import read_json
from companion.core.record import explain, read_record
from companion.core.refusal import Json, Refusal
from companion.core.words import quoted
from companion.groups import bg_stats, files
from companion.groups.files import FilePerson, FilePlay, broken
from companion.groups.ledger import MAX_PLAYS, Ledger, same_play
from companion.groups.people import GUEST, MAX_PEOPLE, People
from companion.groups.plays import Play, on_the_clock
from companion.groups.service import Group, Groups
from companion.groups.text import id_from
from companion.store.groups import NewPlay, StoredPerson
from companion.tables.service import Tables, drafted
from companion.tables.threads import in_thread

WANTED = "A group takes a BG Stats export, a group's own export, or the record of a finished game. All are JSON files."
# What one transaction stores, in characters. Other tables wait for no more than that.
_BATCH = 150_000
_WEIGHT_OF_A_TABLE = 3_000


@dataclass
class Import:
    """What a file holds that is new to the group, and then what has been stored of it."""

    total: int = 0
    new: list[NewPlay] = field(default_factory=list)
    newcomers: Sequence[StoredPerson] = ()
    added: int = 0
    # Of the known plays, those that were deleted here and stay so.
    deleted: int = 0
    unread: list[str] = field(default_factory=list)
    not_counting: int = 0

    @property
    def known(self) -> int:
        return self.total - self.added


class _Planner:
    def __init__(self, tables: Tables, ledger: Ledger) -> None:
        self.tables, self.ledger, self.copies = tables, ledger, ledger.copies()
        self.people = People(ledger.people.stored.values())
        self.plan = Import()
        self._seen: set[str] = set()

    def _is_known(self, play_id: str, copy: Play | None = None) -> bool:
        if known := self.ledger.by_id.get(play_id) or copy:
            self.plan.deleted += known.status == "deleted"
        return bool(known) or play_id in self._seen

    def record(self, document: Json) -> None:
        record = read_record(document, self.tables.games)
        if not record.replay.state.finished:
            raise Refusal(
                "This game is not finished. Import it on the home page, and add its table to the group from its menu.",
                code="not-finished",
            )
        _, row, bodies = drafted(record.replay.game, record.setup, record.entries, self.tables.clock(), demo=False)
        result, self.plan.total = json.loads(row.digest), 1
        play_id = id_from("record", result["fingerprint"], result["ended"])
        if not self._is_known(play_id, same_play(self.copies.get(result["fingerprint"], ()), result["ended"])):
            ended = (
                datetime.fromisoformat(result["ended"]) if result["ended"] else datetime.fromtimestamp(row.created_at)
            )
            links = json.dumps(self.people.link([player["name"] for player in result["players"]]))
            self.plan.new.append(NewPlay(play_id, on_the_clock(ended), links, table_id=row.id, table=(row, bodies)))
            self.plan.not_counting += result["provisional"]

    def _play(self, index: int, play: FilePlay) -> NewPlay | None:
        new, result = NewPlay(play.id, play.played, "", play.location, play.note, play.ignored), {}
        if play.result and not play.record:
            result = play.result.model_dump(exclude_defaults=True)
            new = new._replace(result=json.dumps(result))
        elif play.record and not play.result:
            try:
                record = read_record(play.record, self.tables.games)
                _, row, bodies = drafted(
                    record.replay.game, record.setup, record.entries, self.tables.clock(), play.demo
                )
            except Refusal as refusal:
                raise broken(f"plays.{index}.record", explain(refusal), refusal.code) from None
            result, new = json.loads(row.digest), new._replace(table_id=row.id, table=(row, bodies))
        else:
            raise broken(f"plays.{index}", "A play has either a “result” or a “record”.")
        if len(play.people) != len(result["players"]):
            raise broken(f"plays.{index}.people", "There must be one for each player.")
        if strangers := [person for person in play.people if person and person not in self.people.stored]:
            raise broken(f"plays.{index}.people", f"Nobody has the id {quoted(strangers[0])}.")
        copy = same_play(self.copies.get(result.get("fingerprint", ""), ()), result.get("ended", ""))
        if self._is_known(play.id, copy):
            return None
        self._seen.add(play.id)
        self.plan.not_counting += bool(
            play.ignored or play.demo or result.get("provisional") or not result.get("finished", True)
        )
        links = [(player["name"], one or GUEST) for player, one in zip(result["players"], play.people, strict=True)]
        return new._replace(people=json.dumps(links))

    def plays(self, export: bg_stats.Export) -> None:
        self.people.add_imported([StoredPerson(one.id, one.name, one.merged_into) for one in export.people])
        self.plan.total = len(export.plays)
        for index, play in enumerate(export.plays):
            if new := self._play(index, play):
                self.plan.new.append(new)
                self.plan.unread += export.unread.get(play.id, ())


def _own_export(document: Json) -> bg_stats.Export:
    if type(document.get("format")) is not int or document["format"] != files.FORMAT:
        raise Refusal(
            f"This group's file has format {quoted(document.get('format'))}, and this version reads {files.FORMAT}.",
            code="unknown-format",
        )
    people = files.items(document, "people", FilePerson, MAX_PEOPLE)
    files.by_id("people", people)
    return bg_stats.Export(people, files.items(document, "plays", FilePlay, MAX_PLAYS))


def _planned(data: bytes, tables: Tables, ledger: Ledger) -> Import:
    try:
        document = read_json(data, files.MAX_BYTES, files.MAX_VALUES)
    except Refusal as refusal:
        raise Refusal(f"{WANTED} {refusal.message}", code=refusal.code) from None
    planner = _Planner(tables, ledger)
    if not isinstance(document, dict) or document.keys().isdisjoint(("plays", "setup", "entries")):
        raise Refusal(f"This file holds no plays. {WANTED}", code="not-plays")
    if "plays" not in document:
        planner.record(document)
    else:
        planner.plays(_own_export(document) if "group" in document else bg_stats.read_export(document))
    if len(ledger.by_id) + len(planner.plan.new) > MAX_PLAYS:
        raise Refusal(f"Nothing was added: a group can have {MAX_PLAYS:,} plays at most.", code="group-full")
    planner.plan.newcomers = planner.people.new
    return planner.plan


def read(groups: Groups, group: Group, data: bytes) -> Import:
    """Stores nothing."""
    ledger = groups.ledger(group)
    return in_thread(lambda: _planned(data, groups.tables, ledger))


def _batches(plays: Sequence[NewPlay]) -> Iterator[list[NewPlay]]:
    batch, weight = [], 0
    for play in plays:
        batch.append(play)
        weight += len(play.result or "") + len(play.note) + 100
        weight += _WEIGHT_OF_A_TABLE + sum(map(len, play.table[1])) // 10 if play.table else 0
        if weight > _BATCH:
            yield batch
            batch, weight = [], 0
    yield batch


def save(groups: Groups, group: Group, plan: Import) -> Iterator[int]:
    """Says how many of the new plays are done. If it is cut short, the same file adds the rest."""
    people, done = plan.newcomers, 0
    for batch in _batches(plan.new):
        if batch or people:
            plan.added += groups.store.add(group.id, people, batch)
        people, done = (), done + len(batch)
        yield done
        time.sleep(0.005)  # other tables' taps go between two batches
    if plan.added > 1:  # so that the first look at the new history is as quick as any later one
        group = groups.open(group.key)
        groups.rate(group, groups.ledger(group))

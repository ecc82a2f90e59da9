"""Adding a file's plays to a group. All of the file is checked before any of it is stored."""

import io
import time
import zlib
from collections.abc import Iterator, Sequence
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from companion.core.documents import read_json
from companion.core.messages import Message, joined
from companion.core.refusal import Json, Refusal
from companion.groups import bg_stats, files
from companion.groups.ledger import MAX_PLAYS, Ledger, group_full
from companion.groups.planning import Import, Planner
from companion.groups.service import Group, Groups, in_turn
from companion.store.groups import PlayRevision, StoredPerson, StoredPlay
from companion.tables.service import Tables
from companion.tables.threads import in_thread

W = TypeVar("W", StoredPlay, PlayRevision)

WANTED = Message(
    "A group takes a BG Stats export, a group's own export, or the record of a finished game. All are JSON files."
)
# What one transaction stores, in characters. Other tables wait for no more than that.
_BATCH = 150_000
_WEIGHT_OF_A_TABLE = 3_000
_WEIGHT_OF_A_REVISION = 1_000


def _not_plays(why: Message) -> Refusal:
    return Refusal(joined("sentences", why, WANTED), code="not-plays")


def _document(data: bytes) -> Json:
    try:
        document = read_json(data, files.MAX_BYTES, files.MAX_VALUES)
    except Refusal as refusal:
        raise Refusal(joined("sentences", WANTED, refusal.message), code=refusal.code) from None
    if not isinstance(document, dict) or document.keys().isdisjoint(("plays", "setup", "entries")):
        raise _not_plays(Message("This file holds no plays."))
    return document


def _parts(data: bytes) -> Iterator[Json]:
    """The files in the archive that a large group is exported as."""
    foreign = _not_plays(Message("This archive is damaged, or is no group's export."))
    try:
        archive = ZipFile(io.BytesIO(data))
        parts = archive.infolist()
        if not parts or any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise foreign
        if len(parts) > files.MAX_PARTS:
            raise Refusal(
                Message("This archive is too large to take at once. Unpack it, and import each file."), code="too-large"
            )
        for part in parts:
            document = _document(archive.open(part).read(files.MAX_BYTES + 1))
            if not document.keys() >= {"group", "plays"}:
                raise foreign
            yield document
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        raise foreign from None


def _planned(data: bytes, tables: Tables, ledger: Ledger) -> Planner:
    planner = Planner(tables, ledger)
    for document in _parts(data) if data.startswith(b"PK") else [_document(data)]:
        if "plays" not in document:
            planner.record(document)
        else:
            planner.plays(files.read_group(document) if "group" in document else bg_stats.read_export(document))
        if len(ledger.by_id) + len(planner.plan.new) > MAX_PLAYS:
            raise group_full()
    planner.plan.newcomers = planner.people.new
    return planner


def read(groups: Groups, group: Group, data: bytes) -> Import:
    """Checks the file and plans its import, without storing anything."""
    ledger = groups.ledger(group)
    planner = in_thread(lambda: _planned(data, groups.tables, ledger))
    planner.follow_running()  # it uses the database, which `in_thread` forbids
    return planner.plan


def _weight(write: StoredPlay | PlayRevision) -> int:
    table = _WEIGHT_OF_A_TABLE + sum(map(len, write.new_table[1])) // 10 if write.new_table else 0
    if isinstance(write, PlayRevision):
        return table + sum(len(str(value)) for value in write.values.values()) + _WEIGHT_OF_A_REVISION
    return table + len(write.result or "") + len(write.note) + 100


def _batches(writes: Sequence[W]) -> Iterator[list[W]]:
    batch, weight = [], 0
    for write in writes:
        batch.append(write)
        if (weight := weight + _weight(write)) > _BATCH:
            yield batch
            batch, weight = [], 0
    yield batch


@in_turn
def _add(groups: Groups, group: Group, people: Sequence[StoredPerson], plays: Sequence[StoredPlay]) -> int:
    groups.store.add_people(group.id, people)
    return groups.store.add_plays(group.id, plays)


def save(groups: Groups, group: Group, plan: Import) -> Iterator[int]:
    """Yields how many of the new plays are stored so far. If it is cut short, the same file adds the rest."""
    people, done = plan.newcomers, 0
    for batch in _batches(plan.new):
        if batch or people:
            plan.added += _add(groups, group, people, batch)
        people, done = (), done + len(batch)
        yield done
        time.sleep(0.005)  # other tables' taps go between two batches
    for revisions in filter(None, _batches(plan.revisions)):
        groups.revise(group, revisions)
        time.sleep(0.005)
    if plan.added + len(plan.revisions) > 1:  # so that the first look at the new history is as quick as any later one
        group = groups.open(group.key)
        groups.rate(group, groups.ledger(group))

"""Reading and writing groups. Every query names its group, so that no id reaches into another.

Whatever changes a group is called from within `in_turn`.
"""

import json
import secrets
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Self, TypeVar

from sqlalchemy import Connection, Executable, delete, func, insert, or_, select, update
from sqlmodel import col

from companion.core.messages import Message
from companion.store.access import VISITED, delete_table
from companion.store.errors import StoreError
from companion.store.models import GroupRow, MemberRow, PersonRow, PlayRow, TableRow, VisitRow
from companion.store.tables import Store

T = TypeVar("T")
NewTable = tuple[TableRow, Sequence[str]]
_WRITTEN = "played", "people", "location", "note", "ignored", "result", "table_id", "origin"


class NoSuchGroup(Exception):
    pass


class StoredPerson(NamedTuple):
    id: str
    name: str
    merged_into: str | None = None
    hidden: bool = False


class StoredPlay(NamedTuple):
    """A play's row, and what a list needs of its table's."""

    id: str
    played: str
    people: str
    location: str = ""
    note: str = ""
    ignored: bool = False
    result: str | None = None
    table_id: str | None = None
    origin: str | None = None
    group_id: str = ""
    position: int = 0
    deleted: bool = False
    # The rest are the table's, and empty for an imported result.
    key: str = ""
    watch_key: str = ""
    game: str = ""
    digest: str = ""
    demo: bool = False
    # The table and its changes, if those are yet to be stored too.
    new_table: NewTable | None = None

    def at(self, table: TableRow) -> Self:
        return self._replace(
            table_id=table.id,
            key=table.key,
            watch_key=table.watch_key,
            game=table.game,
            digest=table.digest,
            demo=table.demo,
        )

    @property
    def columns(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in _WRITTEN}


class PlayRevision(NamedTuple):
    """New `values` for a play. They are stored only if it still has those in `was`."""

    id: str
    was: Mapping[str, object]
    values: Mapping[str, object]
    # A new table and its changes, in place of the one that it has.
    new_table: NewTable | None = None


_InAGroup = type[PersonRow] | type[PlayRow]

_NOT_DELETED = col(GroupRow.deleted_at).is_(None)
# A play is deleted along with its table, and comes back with it.
_DELETED = or_(col(PlayRow.deleted), col(TableRow.deleted_at).is_not(None))
# Once a play or its group is deleted, another group may take its table.
_HOLDS_ITS_TABLE = ~_DELETED & select(GroupRow).where(col(GroupRow.id) == PlayRow.group_id, _NOT_DELETED).exists()
# The fields of `StoredPlay`, in its order.
_WITH_TABLES = select(
    *(getattr(PlayRow, name) for name in ("id", *_WRITTEN, "group_id", "position")),
    _DELETED.label("deleted"),
    *(func.coalesce(text, "") for text in (TableRow.key, TableRow.watch_key, TableRow.game, TableRow.digest)),
    func.coalesce(TableRow.demo, False),
).outerjoin(TableRow)


class GroupStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def _plays(self, query: Executable) -> list[StoredPlay]:
        return [StoredPlay(*row) for row in self._store.read(query)]

    def in_turn(self, group: GroupRow, work: Callable[[], T]) -> T:
        """One transaction, during which other writers to the group wait. Refused if its key has been replaced."""

        def locked(_connection: Connection) -> T:
            # This write changes nothing, but locks the row.
            claim = update(GroupRow).filter_by(id=group.id, key=group.key, deleted_at=None).values(name=GroupRow.name)
            if not self._store.write(claim):
                raise NoSuchGroup
            return work()

        return self._store.run(locked)

    def create(self, row: GroupRow) -> None:
        self._store.write(insert(GroupRow), **row.model_dump())

    def find(self, **wanted: str) -> GroupRow | None:
        return self._store.first(select(GroupRow).filter_by(deleted_at=None, **wanted))

    def known_to(self, phone: str) -> list[GroupRow]:
        found = select(GroupRow).where(_NOT_DELETED).join(MemberRow).filter_by(phone=phone)
        return self._store.rows(found.order_by(func.lower(GroupRow.name), GroupRow.id))

    def rename(self, group_id: str, name: str) -> None:
        self._store.write(update(GroupRow).filter_by(id=group_id).values(name=name))

    def people(self, group_id: str) -> list[StoredPerson]:
        fields = select(col(PersonRow.id), col(PersonRow.name), col(PersonRow.merged_into), col(PersonRow.hidden))
        return list(map(StoredPerson._make, self._store.read(fields.filter_by(group_id=group_id).order_by("position"))))

    def plays(self, group_id: str, ids: Sequence[str]) -> list[StoredPlay]:
        return self._plays(_WITH_TABLES.where(col(PlayRow.group_id) == group_id, col(PlayRow.id).in_(ids)))

    def play_at(self, table_id: str) -> StoredPlay | None:
        return next(iter(self._plays(_WITH_TABLES.where(col(PlayRow.table_id) == table_id, _HOLDS_ITS_TABLE))), None)

    def plays_in_use(self, group_id: str, since: float, most: int) -> list[StoredPlay]:
        """Those whose tables a phone has opened and that have changed since then, the newest table first."""
        wanted = col(PlayRow.group_id) == group_id, ~_DELETED, col(TableRow.changed_at) > since, VISITED
        return self._plays(_WITH_TABLES.where(*wanted).order_by(col(TableRow.created_at).desc()).limit(most))

    def latest_edition(self, group_id: str) -> tuple[int, str | None]:
        """Differs once any play has come, gone or changed, whatever its table did."""
        return tuple(self._store.read(select(func.count(), func.max(PlayRow.edition)).filter_by(group_id=group_id))[0])

    def _next_edition(self, group_id: str) -> str:
        """Higher than any in the group. The step is random, so that a restored database repeats no cached edition."""
        latest = self._store.scalar(select(func.max(PlayRow.edition)).filter_by(group_id=group_id))
        return f"{int(latest or '0', 16) + 1 + secrets.randbits(24):016x}"

    def editions(self, group_id: str, only_tables: bool) -> dict[str, object]:
        """For each play, something that differs once it or its table has changed."""
        of_the_table = col(TableRow.version), col(TableRow.changed_at), col(TableRow.deleted_at), col(TableRow.key)
        query = select(col(PlayRow.id), col(PlayRow.edition), *of_the_table).filter_by(group_id=group_id)
        return {row[0]: row[1:] for row in self._store.read(query.join(TableRow, isouter=not only_tables))}

    def _unknown(self, model: _InAGroup, group_id: str, ids: Collection[str]) -> set[str]:
        known = select(col(model.id)).filter_by(group_id=group_id).where(col(model.id).in_(ids))
        return set(ids).difference(self._store.column(known))

    def _insert(self, model: _InAGroup, group_id: str, rows: Mapping[str, Mapping[str, object]]) -> None:
        last = self._store.scalar(select(func.max(model.position)).filter_by(group_id=group_id)) or 0
        numbered = enumerate(rows.items(), last + 1)
        if whole := [{**row, "id": row_id, "group_id": group_id, "position": n} for n, (row_id, row) in numbered]:
            self._store.run(lambda connection: connection.execute(insert(model), whole))

    def _require_people(self, group_id: str, links: Iterable[str]) -> None:
        """Someone may have been removed between the planning of an import and the storing of its last play."""
        if self._unknown(PersonRow, group_id, {person for one in links for _, person in json.loads(one) if person}):
            raise StoreError(Message("One of the players has just been removed from the group."))

    def _take_table(self, table_id: str) -> Mapping[str, object] | None:
        """Frees a table from a deleted play, and returns that play's details. None if the table is not free."""
        # Locking its row keeps two groups from both taking it.
        claim = update(TableRow).filter_by(id=table_id, deleted_at=None).values(demo=TableRow.demo)
        if not self._store.write(claim) or self.play_at(table_id):
            return None
        if not (was := self._store.first(select(PlayRow).filter_by(table_id=table_id))):
            return {}
        self._store.write(delete(PlayRow).filter_by(table_id=table_id))
        return was.model_dump(include={"played", "location", "note", "ignored"})

    def add_people(self, group_id: str, people: Sequence[StoredPerson], brought_by: str | None = None) -> None:
        """Leaves out those whose id the group knows."""
        new = self._unknown(PersonRow, group_id, [one.id for one in people])
        self._insert(
            PersonRow, group_id, {one.id: one._asdict() | {"brought_by": brought_by} for one in people if one.id in new}
        )

    def add_plays(self, group_id: str, plays: Sequence[StoredPlay]) -> int:
        """Leaves out those whose id the group knows, or whose table another group has. Returns how many were new."""
        self._require_people(group_id, (play.people for play in plays))
        new = self._unknown(PlayRow, group_id, [play.id for play in plays])
        rows, edition = {}, self._next_edition(group_id)
        for play in (play for play in plays if play.id in new):
            if play.new_table:
                self._store.create(*play.new_table)
            if (kept := self._take_table(play.table_id) if play.table_id and not play.new_table else {}) is not None:
                rows[play.id] = {**play.columns, **kept, "deleted": False, "edition": edition}
        self._insert(PlayRow, group_id, rows)
        return len(rows)

    def revise(self, group_id: str, revisions: Sequence[PlayRevision]) -> None:
        """Leaves alone a play that has changed meanwhile. A table that is replaced is deleted, and can be restored."""
        self._require_people(group_id, (str(one.values.get("people", "[]")) for one in revisions))
        edition = self._next_edition(group_id)
        for revision in revisions:
            unchanged = {"group_id": group_id, "id": revision.id, **revision.was}
            if revision.new_table:
                own = select(col(PlayRow.table_id)).filter_by(**unchanged)
                if not (old := self._store.scalar(select(col(TableRow.key)).where(col(TableRow.id).in_(own)))):
                    continue
                self._store.create(*revision.new_table)
                delete_table(self._store, old, revision.new_table[0].created_at)
            self._store.write(update(PlayRow).filter_by(**unchanged).values(**revision.values, edition=edition))

    def change_play(self, group_id: str, play_id: str, **values: object) -> None:
        change = update(PlayRow).filter_by(group_id=group_id, id=play_id)
        self._store.write(change.values(**values, edition=self._next_edition(group_id)))

    def change_person(self, group_id: str, person_id: str, **values: object) -> None:
        self._store.write(update(PersonRow).filter_by(group_id=group_id, id=person_id).values(values))

    def remove_people(self, group_id: str, ids: Sequence[str]) -> None:
        self._store.write(delete(PersonRow).filter_by(group_id=group_id).where(col(PersonRow.id).in_(ids)))

    def unclaimed_newcomers(self, group_id: str, play_id: str, but: str) -> list[str]:
        """The people whom this play has brought, and that no phone `but` that one belongs to."""
        phones = select(MemberRow).filter_by(group_id=group_id, person_id=PersonRow.id)
        claimed = phones.where(col(MemberRow.phone) != but).exists()
        return self._store.column(
            select(col(PersonRow.id)).filter_by(group_id=group_id, brought_by=play_id).where(~claimed)
        )

    def opened_by_a_member(self, group_id: str, table_id: str) -> bool:
        visits = select(col(VisitRow.phone)).filter_by(table_id=table_id)
        return bool(
            self._store.read(select(MemberRow).filter_by(group_id=group_id).where(col(MemberRow.phone).in_(visits)))
        )

    def member(self, phone: str, group_id: str) -> MemberRow | None:
        return self._store.first(select(MemberRow).filter_by(phone=phone, group_id=group_id))

    def set_member(self, phone: str, group_id: str, person_id: str | None) -> None:
        row = self._store.upsert(MemberRow).values(phone=phone, group_id=group_id, person_id=person_id)
        self._store.write(
            row.on_conflict_do_update(index_elements=["phone", "group_id"], set_={"person_id": person_id})
        )

    def remove_member(self, phone: str, group_id: str) -> None:
        self._store.write(delete(MemberRow).filter_by(phone=phone, group_id=group_id))

"""Reading and writing groups. Every query names its group, so that no id reaches into another."""

import json
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Executable, delete, func, insert, or_, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import col

from companion.core.messages import Message
from companion.store.access import delete_table
from companion.store.errors import StoreError
from companion.store.models import GroupRow, MemberRow, PersonRow, PlayRow, TableRow, VisitRow
from companion.store.tables import Store, insert_table

T = TypeVar("T")


class NoSuchGroup(Exception):
    pass


class StoredPerson(NamedTuple):
    id: str
    name: str
    merged_into: str | None = None


class NewPlay(NamedTuple):
    id: str
    played: str
    people: str
    location: str = ""
    note: str = ""
    ignored: bool = False
    result: str | None = None
    table_id: str | None = None
    # That table and its changes, if it is new too.
    table: tuple[TableRow, Sequence[str]] | None = None
    origin: str | None = None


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


class Revision(NamedTuple):
    """New `values` for a play. They are stored only if it still has those in `was`."""

    id: str
    was: Mapping[str, object]
    values: Mapping[str, object]
    # A new table and its changes, in place of the one that it has.
    table: tuple[TableRow, Sequence[str]] | None = None


New = TypeVar("New", StoredPerson, NewPlay)
_InAGroup = type[PersonRow] | type[PlayRow]

_NOT_DELETED = col(GroupRow.deleted_at).is_(None)
# A play is deleted along with its table, and comes back with it.
_DELETED = or_(col(PlayRow.deleted), col(TableRow.deleted_at).is_not(None))
# Once a play or its group is deleted, another group may take its table.
_HOLDS_ITS_TABLE = ~_DELETED & select(GroupRow).where(col(GroupRow.id) == PlayRow.group_id, _NOT_DELETED).exists()
# The fields of `StoredPlay`, in its order.
_WITH_TABLES = select(
    *map(col, (PlayRow.id, PlayRow.played, PlayRow.people, PlayRow.location, PlayRow.note, PlayRow.ignored)),
    *map(col, (PlayRow.result, PlayRow.table_id, PlayRow.origin, PlayRow.group_id, PlayRow.position)),
    _DELETED.label("deleted"),
    *(func.coalesce(text, "") for text in (TableRow.key, TableRow.watch_key, TableRow.game, TableRow.digest)),
    func.coalesce(TableRow.demo, False),
).outerjoin(TableRow)


def _next_edition(connection: Connection, group_id: str) -> str:
    """Higher than any in the group. The step is random, so that a restored database repeats no cached edition."""
    latest = connection.scalar(select(func.max(PlayRow.edition)).filter_by(group_id=group_id))
    return f"{int(latest or '0', 16) + 1 + secrets.randbits(24):016x}"


def _take_table(connection: Connection, table_id: str) -> Mapping[str, object] | None:
    """Frees a table from a deleted play, and returns that play's details. None if the table is not free."""
    # This write changes nothing, but locks the row, so that two groups cannot both take the table.
    claim = update(TableRow).filter_by(id=table_id, deleted_at=None).values(demo=TableRow.demo)
    before = _WITH_TABLES.where(col(PlayRow.table_id) == table_id)
    if not connection.execute(claim).rowcount or connection.execute(before.where(_HOLDS_ITS_TABLE)).first():
        return None
    if not (was := connection.execute(before).mappings().first()):
        return {}
    connection.execute(delete(PlayRow).filter_by(table_id=table_id))
    return {name: was[name] for name in ("played", "location", "note", "ignored")}


def _require_people(connection: Connection, group_id: str, links: Iterable[str]) -> None:
    """Someone may have been removed between the planning of an import and the storing of its last play."""
    named = {person for one in links for _, person in json.loads(one) if person}
    known = select(func.count()).select_from(PersonRow).filter_by(group_id=group_id).where(col(PersonRow.id).in_(named))
    if connection.scalar(known) != len(named):
        raise StoreError(Message("One of the players has just been removed from the group."))


class GroupStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def _rows(self, query: Executable) -> Sequence[Any]:
        return self._store.run(lambda connection: connection.execute(query).all())

    def _plays(self, query: Executable) -> list[StoredPlay]:
        return list(map(StoredPlay._make, self._rows(query)))

    def _groups(self, *conditions: ColumnElement[bool]) -> list[GroupRow]:
        found = select(GroupRow).where(_NOT_DELETED, *conditions)
        return self._store.rows(found.order_by(func.lower(GroupRow.name), col(GroupRow.id)))

    def _change(self, group_id: str, work: Callable[[Connection], T]) -> T:
        """One transaction. Writing the group's row first makes writers to a group take turns."""

        def in_turn(connection: Connection) -> T:
            claim = update(GroupRow).where(col(GroupRow.id) == group_id, _NOT_DELETED).values(name=GroupRow.name)
            if not connection.execute(claim).rowcount:
                raise NoSuchGroup
            return work(connection)

        return self._store.run(in_turn)

    def in_turn(self, group: GroupRow, work: Callable[[], T]) -> T:
        """Runs `work` while other writers to the group wait. Refused if the group's key has been replaced."""

        def checked(_connection: Connection) -> T:
            if not self.find(id=group.id, key=group.key):
                raise NoSuchGroup
            return work()

        return self._change(group.id, checked)

    def _write(self, group_id: str, statement: Executable) -> None:
        self._change(group_id, lambda connection: connection.execute(statement))

    def create(self, row: GroupRow) -> None:
        self._store.run(lambda connection: connection.execute(insert(GroupRow), row.model_dump()))

    def find(self, **wanted: str) -> GroupRow | None:
        return next(iter(self._store.rows(select(GroupRow).where(_NOT_DELETED).filter_by(**wanted))), None)

    def all_groups(self) -> list[GroupRow]:
        return sorted(self._store.in_any_schema(GroupRow), key=lambda row: (row.name.lower(), row.id))

    def known_to(self, phone: str) -> list[GroupRow]:
        return self._groups(col(GroupRow.id).in_(select(col(MemberRow.group_id)).where(col(MemberRow.phone) == phone)))

    def rename(self, group_id: str, name: str) -> None:
        self._write(group_id, update(GroupRow).where(col(GroupRow.id) == group_id).values(name=name))

    def people(self, group_id: str) -> list[StoredPerson]:
        fields = select(col(PersonRow.id), col(PersonRow.name), col(PersonRow.merged_into))
        found = self._rows(fields.where(col(PersonRow.group_id) == group_id).order_by(col(PersonRow.position)))
        return list(map(StoredPerson._make, found))

    def plays(self, group_id: str, ids: Sequence[str]) -> list[StoredPlay]:
        return self._plays(_WITH_TABLES.where(col(PlayRow.group_id) == group_id, col(PlayRow.id).in_(ids)))

    def play_at(self, table_id: str) -> StoredPlay | None:
        found = self._plays(_WITH_TABLES.where(col(PlayRow.table_id) == table_id, _HOLDS_ITS_TABLE))
        return next(iter(found), None)

    def plays_in_use(self, group_id: str, since: float, most: int) -> list[StoredPlay]:
        """Those whose tables a phone has opened and that have changed since then, the newest table first."""
        visited = select(VisitRow).where(col(VisitRow.table_id) == TableRow.id).exists()
        wanted = col(PlayRow.group_id) == group_id, ~_DELETED, col(TableRow.changed_at) > since, visited
        return self._plays(_WITH_TABLES.where(*wanted).order_by(col(TableRow.created_at).desc()).limit(most))

    def latest_edition(self, group_id: str) -> tuple[int, str | None]:
        """Differs once any play has come, gone or changed, whatever its table did."""
        return tuple(self._rows(select(func.count(), func.max(PlayRow.edition)).filter_by(group_id=group_id))[0])

    def editions(self, group_id: str, only_tables: bool) -> dict[str, object]:
        """For each play, something that differs once it or its table has changed."""
        of_the_table = col(TableRow.version), col(TableRow.changed_at), col(TableRow.deleted_at), col(TableRow.key)
        query = select(col(PlayRow.id), col(PlayRow.edition), *of_the_table).join(TableRow, isouter=not only_tables)
        return {row[0]: row[1:] for row in self._rows(query.where(col(PlayRow.group_id) == group_id))}

    def add(self, group_id: str, people: Sequence[StoredPerson], plays: Sequence[NewPlay] = ()) -> int:
        """Leaves out whatever has an id that the group knows. Returns how many plays were new."""

        def insert_new(connection: Connection, model: _InAGroup, rows: Mapping[str, Mapping[str, object]]) -> int:
            own = col(model.group_id) == group_id
            last = connection.scalar(select(func.max(model.position)).where(own)) or 0
            if rows:
                numbered = enumerate(rows.values(), last + 1)
                connection.execute(insert(model), [{**row, "group_id": group_id, "position": n} for n, row in numbered])
            return len(rows)

        def unknown(connection: Connection, model: _InAGroup, items: Sequence[New]) -> list[New]:
            known = (
                select(col(model.id)).filter_by(group_id=group_id).where(col(model.id).in_([item.id for item in items]))
            )
            taken = set(connection.scalars(known))
            return [item for item in items if item.id not in taken]

        def work(connection: Connection) -> int:
            insert_new(connection, PersonRow, {one.id: one._asdict() for one in unknown(connection, PersonRow, people)})
            _require_people(connection, group_id, (play.people for play in plays))
            rows, edition = {}, _next_edition(connection, group_id)
            for play in unknown(connection, PlayRow, plays):
                rows[play.id] = play._asdict() | {"deleted": False, "edition": edition}
                del rows[play.id]["table"]
                if play.table:
                    insert_table(connection, *play.table)
                elif play.table_id:
                    if (kept := _take_table(connection, play.table_id)) is None:
                        del rows[play.id]  # another group was quicker
                    else:
                        rows[play.id] |= kept
            return insert_new(connection, PlayRow, rows)

        return self._change(group_id, work)

    def revise(self, group_id: str, revisions: Sequence[Revision]) -> None:
        """Leaves alone a play that has changed meanwhile. A table that is replaced is deleted, and can be restored."""

        def work(connection: Connection) -> None:
            _require_people(connection, group_id, (str(one.values.get("people", "[]")) for one in revisions))
            edition = _next_edition(connection, group_id)
            for revision in revisions:
                unchanged = {"group_id": group_id, "id": revision.id, **revision.was}
                if revision.table:
                    own = select(col(PlayRow.table_id)).filter_by(**unchanged)
                    if not (old := connection.scalar(select(col(TableRow.key)).where(col(TableRow.id).in_(own)))):
                        continue
                    insert_table(connection, *revision.table)
                    delete_table(self._store, old, revision.table[0].created_at)
                connection.execute(
                    update(PlayRow).filter_by(**unchanged).values({**revision.values, "edition": edition})
                )

        self._change(group_id, work)

    def change_play(self, group_id: str, play_id: str, **values: object) -> None:
        change = update(PlayRow).filter_by(group_id=group_id, id=play_id).values(values)
        self._change(group_id, lambda link: link.execute(change.values(edition=_next_edition(link, group_id))))

    def change_person(self, group_id: str, person_id: str, **values: object) -> None:
        self._write(group_id, update(PersonRow).filter_by(group_id=group_id, id=person_id).values(values))

    def remove_people(self, group_id: str, ids: Sequence[str]) -> None:
        self._write(group_id, delete(PersonRow).filter_by(group_id=group_id).where(col(PersonRow.id).in_(ids)))

    def unclaimed_newcomers(self, group_id: str, play_id: str) -> list[str]:
        """The people whom this play has brought, and that no phone belongs to."""
        claimed = select(MemberRow).filter_by(group_id=group_id).where(col(MemberRow.person_id) == PersonRow.id)
        brought = select(col(PersonRow.id)).filter_by(group_id=group_id, brought_by=play_id)
        return [person for (person,) in self._rows(brought.where(~claimed.exists()))]

    def opened_by_a_member(self, group_id: str, table_id: str) -> bool:
        visits = select(col(VisitRow.phone)).filter_by(table_id=table_id)
        members = select(col(MemberRow.phone)).filter_by(group_id=group_id)
        return bool(self._rows(members.where(col(MemberRow.phone).in_(visits)).limit(1)))

    def member(self, phone: str, group_id: str) -> MemberRow | None:
        return next(iter(self._store.rows(select(MemberRow).filter_by(phone=phone, group_id=group_id))), None)

    def set_member(self, phone: str, group_id: str, person_id: str | None) -> None:
        upsert = (postgresql if self._store.shared else sqlite).insert(MemberRow)
        statement = upsert.values(phone=phone, group_id=group_id, person_id=person_id).on_conflict_do_update(
            index_elements=["phone", "group_id"], set_={"person_id": person_id}
        )
        self._write(group_id, statement)

    def remove_member(self, phone: str, group_id: str) -> None:
        self._store.run(lambda link: link.execute(delete(MemberRow).filter_by(phone=phone, group_id=group_id)))

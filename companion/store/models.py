"""The database's tables. Their schema comes from `migrations/`."""

from sqlalchemy import Double, Index, Text
from sqlmodel import Field, SQLModel


class TableRow(SQLModel, table=True):
    __tablename__ = "game_table"

    # Not a secret, unlike the keys: it may travel in notifications.
    id: str = Field(primary_key=True)
    key: str = Field(unique=True)
    watch_key: str = Field(unique=True)
    code: str | None = Field(default=None, unique=True)
    code_until: float = Field(default=0, sa_type=Double)
    game: str
    # The setup that the table began with; corrections are in the log.
    setup: str = Field(sa_type=Text)
    # The number of its latest change.
    version: int = 0
    # Names, round and result as JSON, so that a list of tables needs no fold while the rules stay the same.
    digest: str = Field(sa_type=Text)
    demo: bool = False
    created_at: float = Field(sa_type=Double)
    changed_at: float = Field(sa_type=Double)
    # A deleted table or group stays for a while, so that it can be brought back.
    deleted_at: float | None = Field(default=None, sa_type=Double, index=True)
    # The id of the table that its log last offered as the next, so that the offer can be found from there.
    leads_to: str | None = Field(default=None, index=True)


class ChangeRow(SQLModel, table=True):
    __tablename__ = "table_change"

    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    body: str = Field(sa_type=Text)


class VisitRow(SQLModel, table=True):
    """A phone has opened a table, which lists it on that phone's home page."""

    __tablename__ = "visit"

    phone: str = Field(primary_key=True)
    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE", index=True)


class SettingRow(SQLModel, table=True):
    __tablename__ = "setting"

    name: str = Field(primary_key=True)
    value: str


class CounterRow(SQLModel, table=True):
    """How often something limited has been done, for all workers together."""

    __tablename__ = "counter"

    name: str = Field(primary_key=True)
    hits: int
    until: float = Field(sa_type=Double, index=True)


class GroupRow(SQLModel, table=True):
    __tablename__ = "play_group"

    id: str = Field(primary_key=True)
    key: str = Field(unique=True)
    watch_key: str = Field(unique=True)
    name: str
    deleted_at: float | None = Field(default=None, sa_type=Double, index=True)


class PersonRow(SQLModel, table=True):
    __tablename__ = "person"

    group_id: str = Field(primary_key=True, foreign_key="play_group.id", ondelete="CASCADE")
    id: str = Field(primary_key=True)
    # The order of arrival.
    position: int
    name: str
    # Plays go on naming a merged person, so a merge can be undone and a later import still knows them.
    merged_into: str | None = None
    # The play whose setup first named them. Correcting a typo there can then remove them again.
    brought_by: str | None = None
    # Left out of faces and lists. Of people who are merged, only the one that the others point to decides.
    hidden: bool = False


class PlayRow(SQLModel, table=True):
    __tablename__ = "play"
    # Every page asks which plays have changed, and this answers without reading them.
    __table_args__ = (Index("ix_play_edition", "group_id", "edition", "table_id", "id"),)

    group_id: str = Field(primary_key=True, foreign_key="play_group.id", ondelete="CASCADE")
    id: str = Field(primary_key=True)
    position: int
    # Raised above all of the group's others with every change, so that a cache can tell what to read again.
    edition: str
    # The date and time on the players' own clock, in ISO 8601.
    played: str
    location: str
    note: str = Field(sa_type=Text)
    ignored: bool
    # The row stays, so that deleting can be undone and a later import does not bring the play back.
    deleted: bool
    # A play has either a table, whose digest is its result, or a result that was imported.
    table_id: str | None = Field(default=None, foreign_key="game_table.id", ondelete="CASCADE", unique=True)
    # JSON: for each player, the name in the play and the id of the person, or "" for a guest.
    people: str = Field(sa_type=Text)
    result: str | None = Field(default=None, sa_type=Text)
    # JSON: the `Origin` of an imported play, which recognises it in later files.
    origin: str | None = Field(default=None, sa_type=Text)


class MemberRow(SQLModel, table=True):
    """A phone has opened a group's link, and may have said whose it is."""

    __tablename__ = "member"

    phone: str = Field(primary_key=True)
    group_id: str = Field(primary_key=True, foreign_key="play_group.id", ondelete="CASCADE", index=True)
    person_id: str | None = None

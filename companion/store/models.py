"""The database's tables. Their schema comes from `migrations/`."""

from sqlalchemy import Double, Text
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

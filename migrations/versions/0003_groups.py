"""Groups, their people and plays, and the phones that know them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _of_a_group(index: bool = False) -> sa.Column[str]:
    group = sa.ForeignKey("play_group.id", ondelete="CASCADE")
    return sa.Column("group_id", sa.String, group, primary_key=True, index=index)


def upgrade() -> None:
    op.create_table(
        "play_group",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("watch_key", sa.String, nullable=False, unique=True),
        sa.Column("name", sa.String, nullable=False),
    )
    op.create_table(
        "person",
        _of_a_group(),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("merged_into", sa.String),
    )
    op.create_table(
        "play",
        _of_a_group(),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("edition", sa.String, nullable=False),
        sa.Column("played", sa.String, nullable=False),
        sa.Column("location", sa.String, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("ignored", sa.Boolean, nullable=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("table_id", sa.String, sa.ForeignKey("game_table.id", ondelete="CASCADE"), unique=True),
        sa.Column("people", sa.Text, nullable=False),
        sa.Column("result", sa.Text),
    )
    op.create_index("ix_play_edition", "play", ["group_id", "edition", "table_id", "id"])
    op.create_table(
        "member",
        sa.Column("phone", sa.String, primary_key=True),
        _of_a_group(index=True),
        sa.Column("person_id", sa.String),
    )

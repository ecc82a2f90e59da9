"""Tables, their logs, phones' visits and settings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "game_table",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("watch_key", sa.String, nullable=False, unique=True),
        sa.Column("code", sa.String, unique=True),
        sa.Column("code_until", sa.Double, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("demo", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
    )
    op.create_table(
        "table_change",
        sa.Column("table_id", sa.String, sa.ForeignKey("game_table.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "visit",
        sa.Column("phone", sa.String, primary_key=True),
        sa.Column(
            "table_id", sa.String, sa.ForeignKey("game_table.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
    )
    op.create_table(
        "setting",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )

"""When a table or group was deleted, which table leads on to which, which play brought a person, and how it came."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table in ("game_table", "play_group"):
        op.add_column(table, sa.Column("deleted_at", sa.Double))
        op.create_index(f"ix_{table}_deleted_at", table, ["deleted_at"])
    op.add_column("game_table", sa.Column("leads_to", sa.String))
    op.create_index("ix_game_table_leads_to", "game_table", ["leads_to"])
    op.add_column("person", sa.Column("brought_by", sa.String))
    op.add_column("play", sa.Column("origin", sa.Text))

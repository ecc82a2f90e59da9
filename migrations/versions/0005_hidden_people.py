"""Whether a person is hidden from their group's faces and lists."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("person", sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()))

"""Rooms get snapshots, and all caches of a state get the same columns."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for cache in "snapshots", "bookmarks":
        op.alter_column(cache, "shape", new_column_name="version")
        op.alter_column(cache, "ledger", new_column_name="state")
    op.create_table(
        "room_snapshots",
        sa.Column("room_id", sa.Text, sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )

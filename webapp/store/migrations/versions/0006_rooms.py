"""Rooms, the people in them, and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("creator", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("code", name="one_room_per_code"),
    )
    op.create_index("rooms_by_creator", "rooms", ["creator"])
    op.create_table(
        "teachers",
        sa.Column("room_id", sa.Text, sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("owner", sa.Text, primary_key=True),
    )
    op.create_index("teachers_by_owner", "teachers", ["owner"])
    op.create_table(
        "students",
        sa.Column("room_id", sa.Text, sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("student", sa.Integer, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.UniqueConstraint("owner", "room_id", name="one_place_per_browser"),
    )
    op.create_table(
        "room_log",
        sa.Column("room_id", sa.Text, sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
    )

"""The history's index, and erasures. Every review is tallied again, for its mark and the newer totals."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("seats", sa.Column("taken_at", sa.Double, nullable=False, server_default="0"))
    op.execute("UPDATE seats SET taken_at = (SELECT created_at FROM tables WHERE id = table_id)")
    op.drop_index("seats_by_owner")
    op.create_index("seats_by_owner", "seats", ["owner", "table_id"])
    op.create_index("seats_by_age", "seats", ["owner", "taken_at", "table_id"])

    op.drop_index("reviews_to_tally")
    op.add_column("reviews", sa.Column("mark", sa.Text))
    op.execute("UPDATE reviews SET tallied = false")
    op.execute("DELETE FROM totals")
    untallied = sa.text("tallied = 0")
    op.create_index("reviews_to_tally", "reviews", ["table_id", "tallied", "seq"], sqlite_where=untallied)
    op.create_index("reviews_by_kind", "reviews", ["table_id", "seat", "kind", "seq"])

    op.create_table(
        "bookmarks",
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("shape", sa.Text, nullable=False),
        sa.Column("ledger", sa.Text, nullable=False),
    )
    op.create_table(
        "rounds",
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("first_seq", sa.Integer, nullable=False),
        sa.Column("last_seq", sa.Integer, nullable=False),
        sa.Column("flawed", sa.Boolean, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_index("rounds_by_flaw", "rounds", ["table_id", "seat", "flawed", "number"])
    op.create_table(
        "cells",
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("hand", sa.Text, primary_key=True),
        sa.Column("up", sa.Text, primary_key=True),
        sa.Column("decisions", sa.Integer, nullable=False),
        sa.Column("mistakes", sa.Integer, nullable=False),
        sa.Column("cost", sa.Double, nullable=False),
    )

    op.create_table(
        "erasures",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
    )
    op.create_table("chores", sa.Column("name", sa.Text, primary_key=True))

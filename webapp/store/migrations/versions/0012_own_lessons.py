"""Teachers' own lessons, names for rooms, and links that bring both to another browser."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("name", sa.Text))
    op.create_table(
        "lessons",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("creator", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.BigInteger, nullable=False),
        sa.Column("share", sa.Text, nullable=False),
        sa.Column("is_shared", sa.Boolean, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.UniqueConstraint("share", name="one_lesson_per_link"),
    )
    op.create_index("lessons_by_creator", "lessons", ["creator"])
    op.create_table("authors", _lesson_id(), sa.Column("owner", sa.Text, primary_key=True))
    op.create_index("authors_by_owner", "authors", ["owner"])
    op.create_table(
        "lesson_history",
        _lesson_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "lesson_editions",
        _lesson_id(),
        sa.Column("edition", sa.Text, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.add_column("handovers", sa.Column("recovers", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "moving_links",
        sa.Column("giver", sa.Text, primary_key=True),
        sa.Column("link", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("recovers", sa.Boolean, nullable=False),
    )
    op.create_index("moving_links_by_link", "moving_links", ["link"])
    op.create_index("moving_links_by_owner", "moving_links", ["owner"])
    op.create_table(
        "arrivals",
        sa.Column("giver", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("arrived_at", sa.BigInteger, nullable=False),
    )
    op.create_index("arrivals_by_owner", "arrivals", ["owner"])


def _lesson_id() -> sa.Column[str]:
    return sa.Column("lesson_id", sa.Text, sa.ForeignKey("lessons.id"), primary_key=True)

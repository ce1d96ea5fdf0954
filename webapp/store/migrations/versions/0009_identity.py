"""Several people on one browser, a browser's earlier cookies, and links that hand a console over."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for table in "seats", "students":
        op.add_column(table, sa.Column("active", sa.Boolean, nullable=False, server_default=sa.true()))
    with op.batch_alter_table("students") as students:
        students.drop_constraint("one_place_per_browser", type_="unique")
    op.create_index("students_by_owner", "students", ["owner", "room_id"])
    op.create_table(
        "aliases",
        sa.Column("alias", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
    )
    op.create_index("aliases_by_owner", "aliases", ["owner"])
    op.create_table(
        "handovers",
        sa.Column("room_id", sa.Text, sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("link", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )

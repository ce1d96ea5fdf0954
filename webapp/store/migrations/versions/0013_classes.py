"""Classes, with their students, assignments and attempts."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    _add_people()
    _add_work()


def _add_people() -> None:
    op.add_column("students", sa.Column("member_id", sa.Text))
    op.create_table(
        "classes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("creator", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("is_open", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("kept_at", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("code", name="one_class_per_code"),
    )
    op.create_index("classes_by_creator", "classes", ["creator"])
    op.create_table("class_teachers", _class_id(True), sa.Column("owner", sa.Text, primary_key=True))
    op.create_index("class_teachers_by_owner", "class_teachers", ["owner"])
    op.create_table(
        "members",
        sa.Column("id", sa.Text, primary_key=True),
        _class_id(),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("added_at", sa.BigInteger, nullable=False),
        sa.Column("entered_at", sa.BigInteger),
        sa.UniqueConstraint("code", name="one_member_per_code"),
    )
    op.create_index("members_by_class", "members", ["class_id", "id"])
    op.create_table("sign_ins", sa.Column("owner", sa.Text, primary_key=True), _class_id(True), _member_id())
    op.create_index("sign_ins_by_member", "sign_ins", ["member_id"])


def _add_work() -> None:
    op.create_table(
        "assignments",
        sa.Column("id", sa.Text, primary_key=True),
        _class_id(),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("given_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_index("assignments_by_class", "assignments", ["class_id", "given_at"])
    op.create_table(
        "class_rooms",
        sa.Column("room_id", sa.Text, sa.ForeignKey("rooms.id"), primary_key=True),
        _class_id(),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("filed_seq", sa.Integer, nullable=False),
    )
    op.create_index("class_rooms_by_class", "class_rooms", ["class_id"])
    op.create_table(
        "tries",
        sa.Column("id", sa.Text, primary_key=True),
        _member_id(),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.BigInteger),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.UniqueConstraint("member_id", "source", "number", name="one_try_per_number"),
    )
    op.create_index("tries_by_source", "tries", ["source"])
    op.create_table(
        "attempts",
        sa.Column("try_id", sa.Text, sa.ForeignKey("tries.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("misconception", sa.Text),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("answered_at", sa.BigInteger, nullable=False),
    )


def _class_id(is_key: bool = False) -> sa.Column[str]:
    return sa.Column("class_id", sa.Text, sa.ForeignKey("classes.id"), primary_key=is_key, nullable=False)


def _member_id() -> sa.Column[str]:
    return sa.Column("member_id", sa.Text, sa.ForeignKey("members.id"), nullable=False)

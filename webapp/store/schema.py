"""The tables as they are today. `migrations/` builds them, and a test holds the two together."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TextClause,
    UniqueConstraint,
    false,
    text,
    true,
)

metadata = MetaData()

# SQLite's integers have 64 bits as they are.
_Time = BigInteger().with_variant(Integer, "sqlite")

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seed", Text),
    Column("coached", Boolean, nullable=False),
    Column("created_at", _Time, nullable=False),
    Index("tables_by_age", "created_at", "id"),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("settings", Text, nullable=False),
    Column("taken_at", Double, nullable=False, server_default="0"),
    Column("name", Text),
    # Of a browser's seats at one table, the one that it plays.
    Column("active", Boolean, nullable=False, server_default=true()),
    Index("seats_by_owner", "owner", "table_id"),
    Index("seats_by_age", "owner", "taken_at", "table_id"),
)

homes = Table(
    "homes",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id"), nullable=False),
    Index("homes_by_table", "table_id"),
)

log = Table(
    "log",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("seat", Integer),
    Column("action_id", Text),
    Column("events", Text, nullable=False),
    Column("played_at", _Time, nullable=False),
    UniqueConstraint("table_id", "seat", "action_id", name="one_play_per_action_id"),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("version", Text, nullable=False),
    Column("state", Text, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("move", Text, nullable=False),
    Column("tallied", Boolean, nullable=False),
    Column("edge", Double),
    Column("mark", Text),
    Index("reviews_to_tally", "table_id", "tallied", "seq", sqlite_where=text("tallied = 0")),
    Index("reviews_by_kind", "table_id", "seat", "kind", "seq"),
)

totals = Table(
    "totals",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("amount", Double, nullable=False),
)

progress = Table(
    "progress",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("state", Text, nullable=False),
)

bookmarks = Table(
    "bookmarks",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("version", Text, nullable=False),
    Column("state", Text, nullable=False),
)

rounds = Table(
    "rounds",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("first_seq", Integer, nullable=False),
    Column("last_seq", Integer, nullable=False),
    Column("flawed", Boolean, nullable=False),
    Column("record", Text, nullable=False),
    Index("rounds_by_flaw", "table_id", "seat", "flawed", "number"),
)

cells = Table(
    "cells",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("hand", Text, primary_key=True),
    Column("up", Text, primary_key=True),
    Column("decisions", Integer, nullable=False),
    Column("mistakes", Integer, nullable=False),
    Column("cost", Double, nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("creator", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("name", Text),
    UniqueConstraint("code", name="one_room_per_code"),
    Index("rooms_by_creator", "creator"),
    Index("rooms_by_age", "created_at", "id"),
)

teachers = Table(
    "teachers",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id"), primary_key=True),
    Column("owner", Text, primary_key=True),
    Index("teachers_by_owner", "owner"),
)

students = Table(
    "students",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id"), primary_key=True),
    Column("student", Integer, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("name", Text, nullable=False),
    # Of a browser's places in one room, the one that it answers for.
    Column("active", Boolean, nullable=False, server_default=true()),
    # Who this is in the room's class, if it has one.
    Column("member_id", Text),
    Index("students_by_owner", "owner", "room_id"),
)

handovers = Table(
    "handovers",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id"), primary_key=True),
    Column("link", Text, primary_key=True),
    # Empty for the link itself. Each browser that has opened it has a row too.
    Column("owner", Text, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
    # An operator made it, for a teacher whose cookie is lost.
    Column("recovers", Boolean, nullable=False, server_default=false()),
)

# Like a handover, but of all the giver's rooms and lessons.
moving_links = Table(
    "moving_links",
    metadata,
    Column("giver", Text, primary_key=True),
    Column("link", Text, primary_key=True),
    Column("owner", Text, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
    Column("recovers", Boolean, nullable=False),
    Index("moving_links_by_link", "link"),
    Index("moving_links_by_owner", "owner"),
)

# Who has used whose moving link.
arrivals = Table(
    "arrivals",
    metadata,
    Column("giver", Text, primary_key=True),
    Column("owner", Text, primary_key=True),
    Column("arrived_at", BigInteger, nullable=False),
    Index("arrivals_by_owner", "owner"),
)

aliases = Table(
    "aliases",
    metadata,
    Column("alias", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Index("aliases_by_owner", "owner"),
)

room_log = Table(
    "room_log",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("events", Text, nullable=False),
    Column("played_at", BigInteger, nullable=False),
)

room_snapshots = Table(
    "room_snapshots",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id"), primary_key=True),
    Column("version", Text, nullable=False),
    Column("state", Text, nullable=False),
)

lessons = Table(
    "lessons",
    metadata,
    Column("id", Text, primary_key=True),
    Column("creator", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("changed_at", BigInteger, nullable=False),
    Column("share", Text, nullable=False),
    Column("is_shared", Boolean, nullable=False),
    Column("document", Text, nullable=False),
    UniqueConstraint("share", name="one_lesson_per_link"),
    Index("lessons_by_creator", "creator"),
)

authors = Table(
    "authors",
    metadata,
    Column("lesson_id", Text, ForeignKey("lessons.id"), primary_key=True),
    Column("owner", Text, primary_key=True),
    Index("authors_by_owner", "owner"),
)

lesson_history = Table(
    "lesson_history",
    metadata,
    Column("lesson_id", Text, ForeignKey("lessons.id"), primary_key=True),
    # Undo takes the highest above 0, and Redo the lowest below it.
    Column("number", Integer, primary_key=True),
    Column("document", Text, nullable=False),
)

# The versions of a shared lesson that learners have begun.
lesson_editions = Table(
    "lesson_editions",
    metadata,
    Column("lesson_id", Text, ForeignKey("lessons.id"), primary_key=True),
    Column("edition", Text, primary_key=True),
    Column("document", Text, nullable=False),
)

classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("creator", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("zone", Text, nullable=False),
    Column("is_open", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("kept_at", BigInteger, nullable=False),
    UniqueConstraint("code", name="one_class_per_code"),
    Index("classes_by_creator", "creator"),
)

class_teachers = Table(
    "class_teachers",
    metadata,
    Column("class_id", Text, ForeignKey("classes.id"), primary_key=True),
    Column("owner", Text, primary_key=True),
    Index("class_teachers_by_owner", "owner"),
)

# A class's students. In its rooms, a member's id stands where a browser's `owner` would.
members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id"), nullable=False),
    Column("name", Text, nullable=False),
    # Not hashed, since the teacher looks it up.
    Column("code", Text, nullable=False),
    Column("added_at", BigInteger, nullable=False),
    Column("entered_at", BigInteger),
    UniqueConstraint("code", name="one_member_per_code"),
    Index("members_by_class", "class_id", "id"),
)

sign_ins = Table(
    "sign_ins",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id"), primary_key=True),
    Column("member_id", Text, ForeignKey("members.id"), nullable=False),
    Index("sign_ins_by_member", "member_id"),
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("given_at", BigInteger, nullable=False),
    # The first second that is late, and the zone in which the teacher chose the day.
    Column("due_at", BigInteger),
    Column("zone", Text, nullable=False),
    Column("document", Text, nullable=False),
    Index("assignments_by_class", "class_id", "given_at"),
)

class_rooms = Table(
    "class_rooms",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id"), primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id"), nullable=False),
    Column("title", Text, nullable=False),
    # How far the room's log has been filed as attempts.
    Column("filed_seq", Integer, nullable=False),
    Index("class_rooms_by_class", "class_id"),
)

# One member's pass through an assignment or a room. Its id owns its rows in `progress`.
tries = Table(
    "tries",
    metadata,
    Column("id", Text, primary_key=True),
    Column("member_id", Text, ForeignKey("members.id"), nullable=False),
    # The id of the assignment or the room.
    Column("source", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("finished_at", BigInteger),
    Column("done", Integer, nullable=False),
    Column("length", Integer, nullable=False),
    UniqueConstraint("member_id", "source", "number", name="one_try_per_number"),
    Index("tries_by_source", "source"),
)

# One answer to one question. Its try says who gave it, and where.
attempts = Table(
    "attempts",
    metadata,
    Column("try_id", Text, ForeignKey("tries.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("question", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("misconception", Text),
    Column("role", Text, nullable=False),
    Column("answered_at", BigInteger, nullable=False),
)

erasures = Table(
    "erasures",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
)

chores = Table("chores", metadata, Column("name", Text, primary_key=True))


def adding_to(sums: Table) -> TextClause:
    """Inserts a row, or adds its figures to those of the row that has its key. Both databases read this."""
    names, key = sums.c.keys(), sums.primary_key.columns.keys()
    added = (f"{name} = {sums.name}.{name} + excluded.{name}" for name in names if name not in key)
    return text(
        f"INSERT INTO {sums.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
        f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {', '.join(added)}"
    )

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

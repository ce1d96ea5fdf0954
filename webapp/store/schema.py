"""The tables as they are today. `migrations/` builds them, and a test holds the two together."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seed", Text),
    Column("coached", Boolean, nullable=False),
    Column("created_at", Integer, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("settings", Text, nullable=False),
    Index("seats_by_owner", "owner"),
)

homes = Table(
    "homes",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id"), nullable=False),
)

log = Table(
    "log",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("seat", Integer),
    Column("action_id", Text),
    Column("events", Text, nullable=False),
    Column("played_at", Integer, nullable=False),
    UniqueConstraint("table_id", "seat", "action_id", name="one_play_per_action_id"),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("shape", Text, nullable=False),
    Column("ledger", Text, nullable=False),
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
    Index("reviews_to_tally", "table_id", "tallied", "seq"),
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

"""Times that last beyond 2038 on PostgreSQL, and an index for finding abandoned tables."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.alter_column("tables", "created_at", type_=sa.BigInteger)
        op.alter_column("log", "played_at", type_=sa.BigInteger)
    op.create_index("tables_by_age", "tables", ["created_at", "id"])
    op.create_index("homes_by_table", "homes", ["table_id"])

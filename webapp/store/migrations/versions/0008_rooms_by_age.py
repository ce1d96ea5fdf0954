"""An index for finding abandoned rooms."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_index("rooms_by_age", "rooms", ["created_at", "id"])

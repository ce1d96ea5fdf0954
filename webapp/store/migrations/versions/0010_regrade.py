"""A play that is right for the real cards is no mistake while the count is hidden, so games are graded again.

Only games with a mistake by that standard can change. Each is graded when it is next opened.
"""

from alembic import op

revision = "0010"
down_revision = "0009"

_GAMES = "SELECT table_id FROM totals WHERE name = 'blind.mistakes' AND amount > 0"


def upgrade() -> None:
    op.execute(f"UPDATE reviews SET tallied = false WHERE table_id IN ({_GAMES})")
    for cache in "bookmarks", "rounds", "cells", "totals":
        op.execute(f"DELETE FROM {cache} WHERE table_id IN ({_GAMES})")

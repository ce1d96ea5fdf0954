"""Alembic's entry point. `versions.py` hands over a connection that is already in a transaction."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()

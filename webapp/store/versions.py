"""Which format a database is in, and bringing it up to date. Each runs in its caller's transaction."""

from collections.abc import Callable

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from webapp.store.errors import StorageError

VERSION_TABLE = "soft17_version"
MIGRATIONS = "webapp.store:migrations"


def version_of(connection: Connection, name: str) -> str | None:
    """None if it is empty. Raises StorageError unless this release can read it."""
    context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
    version = context.get_current_revision()
    if version is None and inspect(connection).get_table_names():
        raise StorageError(f"{name} belongs to another program. Choose another with --db.")
    if version is not None and version not in newest_first(connection):
        raise StorageError(
            f"{name} was written by a newer Soft 17. Upgrade Soft 17, or choose another with --db."
        )
    return version


def is_newest(connection: Connection, name: str) -> bool:
    return version_of(connection, name) == newest_first(connection)[0]


def upgrade(writer: Connection, name: str, back_up: Callable[[str], None] | None = None) -> bool:
    """True if it held data in an older format."""
    version, newest = version_of(writer, name), newest_first(writer)[0]
    if version != newest:
        if version and back_up:
            back_up(version)
        migrate(writer, "head")
    # Taking the write lock succeeds on a read-only file; only a real write shows it.
    writer.exec_driver_sql(f"UPDATE {VERSION_TABLE} SET version_num = version_num")
    return version not in (None, newest)


def migrate(writer: Connection, version: str) -> None:
    command.upgrade(_config(writer), version)


def newest_first(connection: Connection) -> list[str]:
    return [script.revision for script in ScriptDirectory.from_config(_config(connection)).walk_revisions()]


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection, "version_table": VERSION_TABLE})
    config.set_main_option("script_location", MIGRATIONS)
    return config

"""Connections to PostgreSQL. psycopg waits through gevent if the process was patched before its import."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.types.string import StrDumperUnknown, TextLoader
from sqlalchemy import Connection, Engine, create_engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from webapp.store.errors import StorageError
from webapp.store.postgresql import encryption

# A line that goes dead without a word is noticed within about ten seconds. The URL may override these.
_LINE = {
    "application_name": "soft17",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
_SETTINGS = """
    SET lock_timeout = '5s';
    SET idle_in_transaction_session_timeout = '30s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


class _EscapingDumper(StrDumperUnknown):
    """PostgreSQL's text cannot hold NUL, which SQLite's can, and which a client may put in an id or seed."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\x01", "\x01\x02").replace("\x00", "\x01\x03"))


class _UnescapingLoader(TextLoader):
    def load(self, data: Buffer) -> str:
        return str(data, "utf-8").replace("\x01\x03", "\x00").replace("\x01\x02", "\x01")


def name_of(url: str) -> str:
    """Without the password."""
    parts = _parts(url)
    return f"PostgreSQL database {parts.get('dbname', '(default)')} at {parts.get('host', 'this machine')}"


def connect(url: str, autocommit: bool = False) -> psycopg.Connection:
    parts = _parts(url)
    settings = make_conninfo(
        **{**_LINE, **parts, **encryption.defaults_for(parts), "client_encoding": "utf8"}
    )
    connection = psycopg.connect(settings, autocommit=True)
    try:
        connection.execute(_SETTINGS)
    except BaseException:
        connection.close()
        raise
    connection.adapters.register_dumper(str, _EscapingDumper)
    connection.adapters.register_loader("text", _UnescapingLoader)
    connection.autocommit = autocommit
    return connection


def engine_for(url: str, connections: int = 1, isolation: str = "READ COMMITTED") -> Engine:
    return create_engine(
        "postgresql+psycopg://",
        creator=lambda: connect(url),
        pool_size=connections,
        max_overflow=0,
        isolation_level=isolation,
        use_native_hstore=False,
        hide_parameters=True,
    )


@contextmanager
def snapshot(url: str) -> Iterator[Connection]:
    """A connection whose every read is as of one moment."""
    engine = engine_for(url, isolation="REPEATABLE READ")
    try:
        with engine.connect() as connection:
            connection.exec_driver_sql("SET idle_in_transaction_session_timeout = 0")
            yield connection
    finally:
        engine.dispose()


def is_passing(error: DBAPIError) -> bool:
    """The line was lost or never made, or two servers' commits deadlocked. Trying again may well work."""
    state = getattr(error.orig, "sqlstate", None)
    unconnected = state is None and isinstance(error.orig, psycopg.OperationalError)
    return (
        error.connection_invalidated or unconnected or isinstance(error.orig, psycopg.errors.DeadlockDetected)
    )


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Turns a failure into a StorageError with PostgreSQL's own reason."""
    try:
        yield
    except (SQLAlchemyError, psycopg.Error) as error:
        reason = str(getattr(error, "orig", error)).partition("\n")[0]
        if "server does not support SSL" in reason:
            reason += ". Turn on ssl in PostgreSQL, or allow plain text with ?sslmode=disable in the URL."
        raise StorageError(f"Cannot use the {name_of(url)}: {reason}") from error


def _parts(url: str) -> dict[str, Any]:
    try:
        parts = conninfo_to_dict(url)
    except psycopg.Error:
        parts = None
    # libpq's complaint would repeat the text, and a stray @ or / moves the password into another part.
    if parts is None or any("@" in str(parts.get(name, "")) for name in ("host", "port", "dbname")):
        raise StorageError("--db is not a valid PostgreSQL URL. Percent-encode any @, / or % in a password.")
    return parts

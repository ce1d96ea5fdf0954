import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.servers import ROOT
from webapp.store import versions
from webapp.store.errors import StorageError
from webapp.store.opening import locate, open_database
from webapp.store.versions import VERSION_TABLE


@pytest.fixture
def path(tmp_path):
    open_database(tmp_path / "soft17.db").close()
    return tmp_path / "soft17.db"


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def assert_refused_untouched(path, words):
    before = path.read_bytes()
    with pytest.raises(StorageError, match=words):
        open_database(path)
    assert path.read_bytes() == before


def test_a_database_from_a_newer_release_is_refused(path):
    sql(path, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    assert_refused_untouched(path, "newer Soft 17")


def test_another_programs_database_is_refused(tmp_path):
    sql(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    assert_refused_untouched(tmp_path / "other.db", "another program")


@pytest.mark.parametrize(
    "damage", [lambda data: b"not a database" * 99, lambda data: data[:9000], lambda data: data[:4096] * 20]
)
def test_a_damaged_database_is_refused(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    assert_refused_untouched(path, "damaged")


def test_an_older_database_is_backed_up_and_then_migrated(path, tmp_path, monkeypatch):
    [(version,)] = sql(path, f"SELECT version_num FROM {VERSION_TABLE}")
    migrations = shutil.copytree(ROOT / "webapp/store/migrations", tmp_path / "migrations")
    (migrations / "versions/next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', '{version}'\n"
        "def upgrade(): op.execute('CREATE TABLE later (x)')"
    )
    monkeypatch.setattr(versions, "MIGRATIONS", str(migrations))

    open_database(path).close()

    assert sql(path, "SELECT * FROM later") == []
    assert sql(tmp_path / f"soft17.db.{version}.bak", f"SELECT * FROM {VERSION_TABLE}") == [(version,)]


def test_db_takes_a_path_or_an_sqlite_url(tmp_path):
    assert locate(f"sqlite:///{tmp_path}/a.db") == locate(f"{tmp_path}/a.db") == tmp_path / "a.db"
    assert locate("~typo.db").name == "~typo.db"
    with pytest.raises(StorageError, match="SQLite file") as raised:
        locate("mysql://me:secret@localhost/x")
    assert "secret" not in str(raised.value)

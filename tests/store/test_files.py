"""Who can read the files, and how hard a commit reaches for the disk."""

import os
import sqlite3
import stat
import sys

import pytest

from tests.support.faults import PATCHED
from tests.support.files import as_released
from tests.support.servers import Server, soft17
from webapp.store.opening import locate, occupy
from webapp.store.rooms import RoomStore
from webapp.store.sqlite.salvage import salvage
from webapp.store.upkeep.copying import back_up, restore

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's permissions")

FILES = {f"soft17.db{suffix}" for suffix in ("", "-wal", "-shm", "-lock")}


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.glob("*.db*")}


def test_new_files_are_private_from_their_creation(tmp_path):
    careless = f"{PATCHED}import os; os.umask(0); os.chmod = None"
    with Server(tmp_path, prelude=careless) as server:
        server.sit().play("bet")
        assert soft17("backup", tmp_path / "backup.db", "--db", server.db).returncode == 0
        assert soft17("restore", tmp_path / "backup.db", "--db", tmp_path / "new.db").returncode == 0
        assert modes(tmp_path) == dict.fromkeys({*FILES, "backup.db", "new.db", "new.db-lock"}, 0o600)


def test_existing_files_are_tightened_but_not_a_folder_that_the_user_named(tmp_path):
    as_released(tmp_path)
    with Server(tmp_path):
        assert modes(tmp_path) == dict.fromkeys({*FILES, "soft17.db.0008.bak"}, 0o600)
    for path in tmp_path, *tmp_path.iterdir():
        path.chmod(0o755 if path.is_dir() else 0o666)
    with Server(tmp_path):
        assert modes(tmp_path) == dict.fromkeys({*FILES, "soft17.db.0008.bak"}, 0o600)
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o755


@pytest.mark.parametrize("exists", [False, True])
def test_its_own_data_folder_is_private(tmp_path, monkeypatch, exists):
    for variable in "HOME", "XDG_DATA_HOME":
        monkeypatch.setenv(variable, str(tmp_path))
    folder = locate(None).parent
    assert folder.is_relative_to(tmp_path)
    if exists:
        folder.mkdir(parents=True)
        folder.chmod(0o755)
    with occupy(locate(None)):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")
def test_what_root_restores_into_a_services_folder_is_the_services(tmp_path):
    as_released(tmp_path)
    (state := tmp_path / "state").mkdir()
    os.chown(state, 65534, 65534)
    assert soft17("restore", tmp_path / "soft17.db", "--db", state / "soft17.db").returncode == 0
    assert {file.name: file.stat().st_uid for file in state.iterdir()} == {
        "soft17.db": 65534,
        "soft17.db-lock": 65534,
    }


def test_every_connection_that_may_write_asks_macos_for_a_full_sync(tmp_path, monkeypatch):
    as_released(tmp_path)
    settings, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def close(self):
            pragmas = "fullfsync", "checkpoint_fullfsync"
            settings.append(tuple(self.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas))
            super().close()

    def watched(path, *arguments, **options):
        is_lock = str(path).endswith("-lock")
        return connect(path, *arguments, **options, factory=sqlite3.Connection if is_lock else Watched)

    monkeypatch.setattr(sqlite3, "connect", watched)
    with occupy(path := tmp_path / "soft17.db") as database:
        RoomStore(database).delete("any")
    back_up(path, tmp_path / "backup")
    restore(tmp_path / "backup", tmp_path / "new.db")
    path.write_bytes(path.read_bytes()[:20000])
    salvage(path, tmp_path / "backup")
    assert set(settings) == {(1, 1)}

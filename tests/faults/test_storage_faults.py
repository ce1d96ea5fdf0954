"""Crashes, and databases that cannot be written. `benchmarks/faults.py` runs the same at length."""

import sys

import pytest

from tests.support import faults
from tests.support.load.coursework import GOAL, STEPS, Coursework
from tests.support.servers import Server, eventually, heard, soft17

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and limits")

IMPATIENT = (
    f"{faults.PATCHED}from webapp.store.sqlite import sqlite_file; sqlite_file.LOCK_WAIT_SECONDS = 0.5"
)


def test_kills_under_load_lose_nothing_and_play_nothing_twice(location, tmp_path):
    with Server(tmp_path, "--no-rate-limit", db=location) as server:
        coursework = Coursework(server, size=2, seed=1)
        acknowledged, under_way = faults.kill_under_load(
            server, kills=2, tables=10, students=5, coursework=coursework, seed=1
        )
        assert coursework.audit() > 2 * (STEPS + GOAL)
    assert acknowledged >= 15
    assert under_way
    assert any(coursework.cut_off.values())
    assert "Traceback" not in server.output


@pytest.mark.parametrize(
    ("fault", "words"), [(faults.full_disk, "free some space"), (faults.locked, "locked by another program")]
)
def test_a_file_that_cannot_be_written_refuses_moves_until_it_can(tmp_path, monkeypatch, fault, words):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # The full disk could leave a module's cut short.
    with Server(tmp_path, "--no-rate-limit", prelude=IMPATIENT) as server:
        assert faults.refuse_and_recover(server, fault, tables=3, students=2, seconds=0.05)
    assert words in server.output
    assert "Traceback" not in server.output


def test_a_postgresql_that_turns_read_only_refuses_moves_until_it_turns_back(postgresql, tmp_path):
    with Server(tmp_path, "--no-rate-limit", db=postgresql.new_database()) as server:
        assert faults.refuse_and_recover(server, faults.read_only, tables=3, students=2, seconds=0.05)
    assert "read-only" in server.output
    assert "Traceback" not in server.output


def test_a_second_server_on_one_file_and_a_read_only_file_are_refused_at_the_start(own_server, tmp_path):
    def refusal(path):
        done = soft17("--no-browser", "--port", "0", "--db", path)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        return done.stderr

    player = own_server.sit(stack="AS 9D 6H 10C 8S").play("bet")
    (tmp_path / "alias.db").symlink_to(own_server.db)
    assert "Another Soft 17 is using" in refusal(tmp_path / "alias.db")
    player.play("hit")

    own_server.kill()
    with faults.read_only(own_server):
        assert "Make it and its folder writable" in refusal(own_server.db)
    own_server.start()
    assert own_server.sit(player.table).view == player.view


@pytest.mark.slow
def test_an_upgrade_that_is_killed_halfway_is_done_again(location, tmp_path):
    assert faults.kill_in_migration(tmp_path, after=9, db=location if isinstance(location, str) else None)


def test_a_killed_worker_is_replaced_and_every_move_is_still_graded(own_server):
    player = own_server.sit(stack="10S 9D 2H 10C 2S 2D 2C", coach=True, rules={"decks": 1}).play("bet hit")
    eventually(lambda: faults.kill_workers(own_server))
    assert heard(player.play("hit"), "outlook")["summary"]["decisions"] == 2
    assert faults.kill_workers(own_server)
    assert heard(player.play("hit"), "outlook")["summary"]["decisions"] == 3
    assert "Another takes its place" in own_server.output

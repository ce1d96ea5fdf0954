"""Things that go wrong, and the audit afterwards. Tests run them briefly, and benchmarks at length."""

import json
import random
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import psycopg

from tests.support.games import sit_down
from tests.support.load.crowd import Crowd, Gambler, pupils
from tests.support.postgresql import sql
from tests.support.servers import PATIENCE, ROOT, Server
from webapp.classroom.room.events import Answered
from webapp.classroom.room.stored.log import ROOM_ENTRY
from webapp.engine.chips import CHIP

CHIPS = 10**8
PATCHED = "from gevent import monkey; monkey.patch_all()\n"
OLDEST_FORMAT = ROOT / "tests/data/stored/0008.sql"
_DIE_IN_MIGRATION = """
import itertools, os, sqlalchemy
changes = itertools.count(1)
@sqlalchemy.event.listens_for(sqlalchemy.Engine, "after_cursor_execute")
def die(connection, cursor, statement, *rest):
    if statement.split()[0] in ("CREATE", "ALTER", "DROP", "UPDATE", "DELETE") and next(changes) == {after}:
        os.kill(os.getpid(), 9)
import webapp.web.server
webapp.web.server.create_app = lambda services: os._exit(0)
"""


def gather(server, tables, students):
    """Each table's seed is its place in the list."""
    gamblers = [Gambler(server.new_table(chips=CHIPS, seed=seed)) for seed in range(tables)]
    return gamblers, pupils(server, students)


def audit(server, gamblers, students):
    """Holds the database and the server to the clients' own records. Gives the number of actions."""
    with Crowd() as crowd:
        crowd.connect(server, gamblers + students)
        crowd.settle()
    logged = {gambler.table["id"]: [] for gambler in gamblers}
    for table_id, action_id in sql(
        server.db, "SELECT table_id, action_id FROM log WHERE seq > 1 ORDER BY seq"
    ):
        logged.get(table_id, []).append(action_id)
    for seed, gambler in enumerate(gamblers):
        assert logged[gambler.table["id"]] == [request["id"] for request in gambler.acknowledged]
        seat = gambler.state["view"]["seats"][0]
        staked = sum(hand["bet"] for hand in seat["hands"]) * (gambler.state["view"]["phase"] != "betting")
        assert seat["chips"] + staked == CHIPS + gambler.won
        undisturbed = sit_down(chips=CHIPS // CHIP, seed=str(seed))
        for request in gambler.acknowledged:
            undisturbed.act(request["action"], amount=request.get("amount", 0))
        assert undisturbed.table.seats[0].chips == seat["chips"]
    of_no_class = "SELECT events FROM room_log WHERE room_id NOT IN (SELECT room_id FROM class_rooms)"
    entries = (ROOM_ENTRY.decode(text) for (text,) in sql(server.db, of_no_class))
    answers = Counter(event.student for entry in entries for event in entry if isinstance(event, Answered))
    assert [answers[number] for number in sorted(answers)] == [len(one.acknowledged) for one in students]
    return sum(len(client.acknowledged) for client in gamblers + students)


def kill_under_load(server, kills, tables, students, coursework, seed):
    """Gives the actions acknowledged, and how many were under way at a kill."""
    dice, under_way = random.Random(seed), 0
    gamblers, room = gather(server, tables, students)
    with coursework.going_on():
        for _ in range(kills):
            with Crowd() as crowd:
                everyone = crowd.connect(server, gamblers + room)
                with coursework.in_full_swing():
                    crowd.play(everyone, dice.uniform(0.05, 0.6), finish=False)
                    server.kill()
            under_way += sum(bool(client.pending) for client in everyone)
            server.start()
    return audit(server, gamblers, room), under_way


def refuse_and_recover(server, fault, tables, students, seconds):
    """Under the fault every action is refused, and after it the same connections play on."""
    gamblers, room = gather(server, tables, students)
    everyone = gamblers + room
    with Crowd() as crowd:
        crowd.play(crowd.connect(server, everyone), seconds)
        before = [len(client.acknowledged) for client in everyone]
        with fault(server):
            assert crowd.play(everyone, seconds)
            status, refusal = server.post("tables")
        assert (status, refusal["error"]["code"]) == (503, "storage_failed")
        assert [len(client.acknowledged) for client in everyone] == before
        crowd.play(everyone, seconds)
    return audit(server, gamblers, room)


@contextmanager
def full_disk(server):
    """The system refuses the server's writes beyond a file's first 16 KB, which leaves room for its log."""
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    server.log.write_text("")
    process.rlimit(psutil.RLIMIT_FSIZE, (16384, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def locked(server):
    if isinstance(server.db, Path):
        intruder, lock = sqlite3.connect(server.db, PATIENCE), "BEGIN IMMEDIATE"
    else:
        intruder, lock = psycopg.connect(server.db), "LOCK TABLE log, room_log IN SHARE MODE"
    with closing(intruder):
        intruder.execute(lock)
        yield


@contextmanager
def read_only(server):
    """Not by permissions, which mean nothing to root or to a file that is open already."""

    def switch(on):
        if isinstance(server.db, Path):
            return _mark_read_only(server.db, on)
        name, other = server.db.rpartition("/")[2], server.db.rpartition("/")[0] + "/postgres"
        sql(other, f"ALTER DATABASE {name} SET default_transaction_read_only = {on}")
        return on and sql(
            other, f"SELECT pg_terminate_backend(pid, 9999) FROM pg_stat_activity WHERE datname = '{name}'"
        )

    switch(True)
    yield
    switch(False)


def _mark_read_only(path, on):
    """SQLite writes to no file whose header says that its write format is from the future."""
    sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    with path.open("rb+") as file:
        file.seek(18)
        file.write(b"\x03" if on else b"\x02")


def kill_in_migration(folder, after, db=None):
    """Kills an upgrade after so many of its statements. False if it has fewer than that."""
    folder.mkdir(exist_ok=True)
    if db is None:
        with closing(sqlite3.connect(folder / "soft17.db")) as database:
            database.executescript(OLDEST_FORMAT.read_text("utf-8"))
    doomed = Server(folder, "--port", "0", prelude=PATCHED + _DIE_IN_MIGRATION.format(after=after), db=db)
    if subprocess.run(doomed.command, cwd=ROOT, timeout=PATIENCE).returncode == 0:
        return False
    with Server(folder, db=db) as server:
        stored = json.loads(OLDEST_FORMAT.with_suffix(".json").read_text("utf-8"))
        player = server.sit(None if db else stored["table"])
        assert db or (player.state["seq"], player.view["seats"][0]["chips"]) == (
            stored["seq"],
            stored["chips"],
        )
        assert db or sql(folder / "soft17.db.0008.bak", "SELECT count(*) FROM log") == [(stored["seq"],)]
        player.play(player.view["legal"][0])
    return True


def kill_workers(server):
    workers = psutil.Process(server.process.pid).children()
    for worker in workers:
        worker.kill()
    return len(workers)

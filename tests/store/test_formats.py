"""A database in each stored format opens whole. These files are never regenerated."""

import csv
import json
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.support.classes import Student, Teacher
from tests.support.conversations import assert_honours
from tests.support.faults import PATCHED
from tests.support.files import as_released
from tests.support.freeze import ask, cell_order, figures_of
from tests.support.histories import contents
from tests.support.servers import ROOT, Server, heard
from webapp.store import schema
from webapp.store.opening import open_database
from webapp.store.upkeep.copying import restore

STORED = ROOT / "tests/data/stored"
DUMPS = sorted(STORED.glob("*.sql"))
# The rosters were recorded with everyone there. A server gives them only some seconds to come back.
STILL_STARTING = PATCHED + "from webapp.classroom.room import attendance; attendance.GRACE_SECONDS = 9999"
# Tables, and one column, that are made again from the logs.
WORKED_OUT = {"snapshots", "room_snapshots", "bookmarks", "rounds", "cells", "totals", "tallied", "chores"}


@contextmanager
def serving(dump, location, folder):
    """A server on that database, and what it must show."""
    with closing(sqlite3.connect(folder / "soft17.db")) as database:
        database.executescript(dump.read_text("utf-8"))
    if isinstance(location, str):
        restore(folder / "soft17.db", location)
    with Server(folder, db=location, prelude=STILL_STARTING) as server:
        yield server, json.loads(dump.with_suffix(".json").read_text("utf-8"))
    assert "Traceback" not in server.output


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_stored_games_and_lessons_resume_where_they_stood(dump, location, tmp_path):
    with serving(dump, location, tmp_path) as (server, expected):
        resume_hand(server, expected)
        if group := expected.get("class"):
            assert figures_of(server, group["id"], group["token"]) == group["students"]
        for room in expected.get("rooms", []):
            resume_room(server, room)
        for path, reply in expected.get("progress", {}).items():
            assert_honours(ask(server, expected["table"]["token"], path), reply)
        if "friends" in expected:
            resume_friends(server, expected["friends"])
        if "long_game" in expected:
            resume_long_game(server, expected["long_game"])
        for call in expected.get("calls", []):
            reply = ask(server, call["token"], call["path"], **call["body"])
            # Databases give the cells in different orders, and the page puts each in its place.
            reply.get("cells", []).sort(key=cell_order)
            # The recorded replies have it under its name of the time.
            reply["course"] = reply.get("over_time")
            assert_honours(reply, call["reply"], call["path"])


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_migrating_changes_no_stored_row(dump, location, tmp_path):
    as_released(tmp_path, dump.stem)
    before = {}
    with closing(sqlite3.connect(tmp_path / "soft17.db")) as file:
        for kind in schema.metadata.tables.keys() - WORKED_OUT:
            names = (column[1] for column in file.execute(f"PRAGMA table_info({kind})"))
            if columns := [name for name in names if name not in WORKED_OUT]:
                listed = '", "'.join(columns)
                before[kind] = columns, set(file.execute(f'SELECT "{listed}" FROM {kind}'))
    if isinstance(location, str):
        restore(tmp_path / "soft17.db", location)
    with closing(open_database(location)) as database:
        after = contents(database)
    changed = {
        kind
        for kind, (columns, rows) in before.items()
        if {tuple(row._mapping[name] for name in columns) for row in after[kind]} != rows
    }
    assert changed == set()


def test_a_right_play_that_was_stored_as_a_mistake_is_graded_again(location, tmp_path):
    with serving(STORED / "0008-full.sql", location, tmp_path) as (server, expected):
        table = expected["hidden_count"]
        assert heard(server.sit(table), "outlook")["summary"]["mistakes"] == 1
        assert [row["grades"] for row in csv.DictReader(exported(server, table))] == [
            "right | right | mistake | right",
            "better | right",
        ]


def exported(server, table):
    path = f"/history/{table['id']}/rounds.csv"
    return server.request("GET", path, Cookie=f"soft17={table['token']}").text.splitlines()


def resume_long_game(server, game):
    player = server.sit(game["table"])
    assert_honours(player.view, game["view"])
    assert_honours(heard(player, "outlook")["summary"], game["summary"])
    rows = [
        csv.reader(line.lstrip("\ufeff") for line in lines)
        for lines in (exported(server, game["table"]), game["export"])
    ]
    assert list(rows[0]) == list(rows[1])
    assert_honours(player.play("bet").view, game["next_deal"])


def resume_friends(server, seats):
    players = [server.sit(seat["table"]) for seat in seats]
    assert_honours([player.state for player in players], [seat["state"] for seat in seats])
    assert [seat["hands"][0]["bet"] for seat in players[1].play("bet").view["seats"]] == [2500, 1000]


def resume_hand(server, expected):
    player = server.sit(expected["table"])
    seat = player.view["seats"][0]
    assert (player.state["seq"], seat["chips"]) == (expected["seq"], expected["chips"])
    assert (seat["hands"][0]["cards"], player.view["count"]) == (expected["cards"], expected["count"])
    # Its open move is graded again, which may round differently.
    assert heard(player, "outlook")["summary"] == pytest.approx(expected["summary"], rel=0, abs=1e-11)
    assert player.play("stand").view["phase"] == "betting"


def resume_room(server, room):
    teacher = Teacher(server, room["socket"], **room["key"])
    assert_honours(teacher.room, room["console"])
    students = [Student(server, each["socket"], **each["cookie"]) for each in room["students"]]
    assert_honours([student.you for student in students], [each["you"] for each in room["students"]])
    if room["next_request"]:
        assert students[-1].send(**room["next_request"])["type"] == "you"
        teacher.next()
        assert_honours(teacher.room["console"]["roster"], room["roster_after"])

"""A database in each stored format opens whole. These files are never regenerated."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.classes import Student, Teacher
from tests.support.conversations import assert_honours
from tests.support.servers import ROOT, Server
from webapp.store.copying import restore

DUMPS = sorted((ROOT / "tests/data/stored").glob("*.sql"))


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_stored_games_and_lessons_resume_where_they_stood(dump, location, tmp_path):
    expected = json.loads(dump.with_suffix(".json").read_text("utf-8"))
    with closing(sqlite3.connect(tmp_path / "soft17.db")) as database:
        database.executescript(dump.read_text("utf-8"))
    if isinstance(location, str):
        restore(tmp_path / "soft17.db", location)

    with Server(tmp_path, db=location) as server:
        resume_hand(server, expected)
        for room in expected.get("rooms", []):
            resume_room(server, room)
        for path, reply in expected.get("progress", {}).items():
            answer = server.request("POST", path, "{}", Cookie=f"soft17={expected['table']['token']}")
            assert_honours(json.loads(answer.text), reply)
    assert "Traceback" not in server.output


def resume_hand(server, expected):
    player = server.sit(expected["table"])
    seat = player.view["seats"][0]
    assert (player.state["seq"], seat["chips"]) == (expected["seq"], expected["chips"])
    assert (seat["hands"][0]["cards"], player.view["count"]) == (expected["cards"], expected["count"])
    assert player.wait_for(lambda message: message["type"] == "outlook")["summary"] == expected["summary"]
    assert player.play("stand").view["phase"] == "betting"


def resume_room(server, room):
    teacher = Teacher(server, room["socket"], **room["key"])
    assert_honours(teacher.room, room["console"])
    students = [Student(server, each["socket"], **each["cookie"]) for each in room["students"]]
    assert_honours([student.you for student in students], [each["you"] for each in room["students"]])
    assert students[-1].send(**room["next_request"])["type"] == "you"
    teacher.next()
    assert_honours(teacher.room["console"]["roster"], room["roster_after"])

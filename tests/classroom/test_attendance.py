"""Students who have left are neither counted nor waited for."""

import pytest

from tests.support.classes import Classroom, Student
from tests.support.faults import PATCHED
from tests.support.servers import Server
from webapp.questions.checks import CHECKS

HASTY = f"""{PATCHED}
from webapp.classroom.room import attendance
from webapp.web.sockets import pulse
attendance.GRACE_SECONDS, attendance.ROUND_SECONDS, pulse.BEAT_SECONDS = 2, 0.1, 0.1"""
RIGHT = CHECKS["soft-and-hard"][0].before.answer.key


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("attendance"), "--no-rate-limit", prelude=HASTY) as running:
        yield running
    assert "Traceback" not in running.output


def figure(view):
    return view["front"]["answered"], view["front"]["students"]


def away(view):
    return [line["name"] for line in view["console"]["roster"] if line["away"]]


def ask(room):
    room.teacher.catch_up().start("checks", topic="soft-and-hard", when="before")


def test_whoever_has_left_is_not_counted_unless_they_have_answered(hasty):
    room = Classroom(hasty)
    ann, ben, cem, dee, _eve = map(room.join, ("Ann", "Ben", "Cem", "Dee", "Eve"))
    projector = room.projector()
    ask(room)
    ann.answer(RIGHT)
    ann.socket.shutdown()
    ben.socket.shutdown()
    cem.socket.shutdown()
    # This page's line is open, but it echoes no beat.
    Student(hasty, f"{cem.path}?pulse=1", **cem.headers)
    body = f'{{"code": "{room.code}", "name": "Fay", "asked_for": "{room.code}"}}'
    assert hasty.request("POST", "/api/page/join", body, **dee.headers).status == 200
    Student(hasty, dee.path, **dee.headers)

    assert figure(room.teacher.sees(lambda view: away(view) == ["Ann", "Ben", "Cem", "Dee"])) == (1, 3)
    assert figure(projector.catch_up().room) == (1, 3)

    ben.connect(hasty)
    assert figure(room.teacher.sees(lambda view: "Ben" not in away(view))) == (1, 4)


def test_a_reload_or_a_second_tab_changes_nothing(tmp_path):
    stopped_until_a_tick = """
import gevent, signal, time, types
attendance.time = types.SimpleNamespace(monotonic=lambda now=time.monotonic(): now)
gevent.signal_handler(signal.SIGUSR1, setattr, attendance, "time", time)"""
    with Server(tmp_path, prelude=HASTY + stopped_until_a_tick) as server:
        room = Classroom(server)
        ann, ben, last = map(room.join, ("Ann", "Ben", "Cem"))
        ask(room)
        ann.connect(server)
        Student(server, ben.path, **ben.headers).socket.shutdown()
        last.socket.shutdown()
        server.tick()
        room.teacher.sees(away)
    assert {tuple(away(view)) for view in room.teacher.heard if view["type"] == "room"} == {(), ("Cem",)}


def test_a_game_that_all_who_are_present_have_finished_was_not_cut_short(hasty):
    room = Classroom(hasty)
    ann, ben = map(room.join, ("Ann", "Ben"))
    room.teacher.catch_up().start("duplicate", rounds=1)
    ben.socket.shutdown()
    while legal := ann.catch_up().you["table"]["view"]["legal"]:
        ann.move(next(move for move in ("bet", "decline", "stand") if move in legal))
    room.teacher.sees(lambda view: figure(view) == (1, 1))
    assert not room.teacher.next()["front"]["next"]["can_go_back"]


def test_students_on_another_server_count_until_they_leave_or_it_dies(postgresql, tmp_path):
    url = postgresql.new_database()
    with (
        Server(tmp_path / "a", db=url, prelude=HASTY) as a,
        Server(tmp_path / "b", db=url, prelude=HASTY) as b,
    ):
        room = Classroom(a)
        ann, ben, _cem, dee = (room.join(name, b) for name in ("Ann", "Ben", "Cem", "Dee"))
        ask(room)
        ann.connect(a)
        ben.socket.shutdown()
        room.teacher.sees(lambda view: "Ben" in away(view))
        # If the other server were not heard, Cem would be away by the time that Dee is.
        dee.socket.shutdown()
        assert figure(room.teacher.sees(lambda view: away(view) == ["Ben", "Dee"])) == (0, 2)
        room.projector(b).sees(lambda view: figure(view) == (0, 2))
        b.kill()
        assert figure(room.teacher.sees(lambda view: away(view) == ["Ben", "Cem", "Dee"])) == (0, 1)
    assert "Traceback" not in a.output + b.output

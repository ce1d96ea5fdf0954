"""A room opens from its snapshot, which is only ever a cache of its log."""

from contextlib import closing
from dataclasses import replace

import gevent
import pytest
from sqlalchemy import delete, select, update

from tests.support.histories import ROUGH_MATERIALS
from tests.support.long_rooms import Teaching, listener, opened
from webapp.classroom.activities.class_plays import ClassPlays
from webapp.classroom.activities.count_check import CountCheck
from webapp.classroom.activities.demo import Demo
from webapp.classroom.activities.duplicate import Duplicate
from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.room import requests, state
from webapp.classroom.room.screens import Screens
from webapp.classroom.room.state import Room
from webapp.classroom.room.stored.log import RoomLog
from webapp.classroom.room.views import own_view, room_view, table_view
from webapp.classroom.supplies import Supplies
from webapp.store import pacing
from webapp.store.errors import StorageError
from webapp.store.opening import open_database
from webapp.store.schema import room_log, room_snapshots

ACTIVITIES = [
    Demo(rounds=1),
    Demo(by_card=False),
    ClassPlays(rounds=2),
    CountCheck(checks=2, rounds=1),
    Questions("total", hands=("AS 6H", "AS 6H 9C")),
    Questions("soft-or-hard", 1),
    Duplicate(rounds=1),
    LessonExercise("how-to-play", "card-values"),
    LessonExercise("soft-and-hard", "build-soft"),
]


@pytest.fixture
def database(store):
    return store.database


@pytest.fixture
def entries_read(monkeypatch):
    read, usual = [], RoomLog._read
    monkeypatch.setattr(RoomLog, "_read", lambda log, row: read.append(row.seq) or usual(log, row))
    return read


def taught(database, students=4):
    teaching = Teaching(database, students)
    teaching.ask_questions(3)
    for _ in range(2):
        teaching.play_duplicate()
    return teaching


def change(database, statement):
    database.write(lambda connection: connection.execute(statement))


def wander(teaching, presses):
    """A teacher who presses anything."""
    dice, do = teaching.dice, teaching.do
    choices = [
        (12, lambda: do(requests.Next)),
        (8, lambda: teaching.let_the_class_respond(share=0.7)),
        (4, lambda: do(requests.Back)),
        (2, lambda: do(requests.Onward)),
        (2, lambda: do(requests.Start, dice.choice(ACTIVITIES))),
        (2, lambda: do(requests.Go, dice.choice([0, 1, 2, 3, 9, 10]), again=dice.random() < 0.5)),
        (1, lambda: do(requests.Follow, dice.choice([None, "soft-and-hard"]))),
        (1, lambda: do(requests.Stage, "")),
        (0.5, lambda: (do(requests.End), do(requests.Reopen))),
    ]
    for _weight, press in dice.choices(choices, [weight for weight, _ in choices], k=presses):
        press()


def on_show(room, names):
    room = replace(room, names=names)
    screens = Screens(room, Supplies(ROUGH_MATERIALS), None, None)
    shared = room_view(room, screens, "teacher", table_view(room, None), None, None)
    return shared, [own_view(room, screens, student) for student in names]


@pytest.mark.parametrize("seed", range(3))
def test_a_room_shows_the_same_after_a_snapshot_at_every_entry_as_one_that_forgets_no_step(
    database, seed, monkeypatch
):
    teaching = Teaching(database, students=3, seed=seed)
    wander(teaching, presses=200)
    whole, restored, names = Room(), Room(), teaching.room.state.names
    for entry in RoomLog(database, teaching.record.id).entries():
        restored = RoomLog.cache.decode(RoomLog.cache.encode(restored))
        restored.apply(entry)
        with monkeypatch.context() as patch:
            patch.setattr(state, "_within_reach", list)
            whole.apply(entry)
        assert on_show(restored, names) == on_show(whole, names)
    assert restored == replace(teaching.room.state, names={}, absent=set())
    assert len(restored.steps) < len(whole.steps)


def test_opening_reads_no_more_at_ten_times_the_length(database, entries_read, monkeypatch):
    monkeypatch.setattr(RoomLog, "snapshot_every", 10)
    sizes = []
    for times in 2, 20:
        teaching = taught(database, students=12)
        teaching.repeat_the_lesson(times)
        _room, told = opened(database, teaching.record)
        entries_read.clear()
        assert (opened(database, teaching.record)[1], entries_read) == (told, [])
        [(snapshot,)] = database.read(select(room_snapshots.c.state).filter_by(room_id=teaching.record.id))
        sizes.append(len(snapshot))
    assert sizes[1] < 1.5 * sizes[0]


def test_a_running_room_keeps_its_snapshot_near_and_free_of_names(location, entries_read, monkeypatch):
    monkeypatch.setattr(RoomLog, "snapshot_every", 10)
    with closing(open_database(location)) as database:
        teaching = taught(database)
        room, _told = opened(database, teaching.record)
        assert len(entries_read) <= 1 + RoomLog.snapshot_every < room.state.seq
        assert replace(room.state, absent=set()) == replace(teaching.room.state, absent=set())
        [(snapshot,)] = database.read(select(room_snapshots.c.state))
        assert "Zebedee" not in snapshot
        teaching.rooms.delete(teaching.record)
        assert not database.read(select(room_snapshots))


def spoilt_snapshot(**changes):
    return update(room_snapshots).values(state=RoomLog.cache.encode(Room(**changes)))


@pytest.mark.parametrize(
    "spoil",
    [
        delete(room_snapshots),
        update(room_snapshots).values(state="{"),
        update(room_snapshots).values(state="{}"),
        spoilt_snapshot(seq=2, ended=True, reached=False, cue=999).values(version="old"),
        spoilt_snapshot(seq=10_000),
        spoilt_snapshot(seq=7),
    ],
    ids=["missing", "cut short", "empty", "outdated", "ahead of the log", "at odds with the log"],
)
def test_a_bad_snapshot_is_passed_over_and_made_anew(database, spoil, entries_read, monkeypatch):
    monkeypatch.setattr(RoomLog, "snapshot_every", 10)
    teaching = taught(database)
    _room, told = opened(database, teaching.record)
    change(database, spoil)
    assert opened(database, teaching.record)[1] == told
    entries_read.clear()
    assert (opened(database, teaching.record)[1], entries_read) == (told, [])


def test_a_room_with_a_gap_in_its_log_is_not_played_around(database):
    teaching = taught(database)
    teaching.repeat_the_lesson(1)
    change(database, delete(room_log).filter_by(seq=7))
    with pytest.raises(StorageError, match="damaged at 8"):
        opened(database, teaching.record)


def test_a_report_has_the_past_that_the_snapshot_lacks(database, entries_read, monkeypatch):
    monkeypatch.setattr(RoomLog, "snapshot_every", 10)
    teaching = taught(database)
    teaching.play_duplicate()
    room, _told = opened(database, teaching.record)
    assert not any(step.poll for step in room.state.steps)
    report = room.reporter.report()
    assert [line.answered for line in report.questions] == [4, 4, 4]
    assert [line.score.right for line in report.students] == [sum(line.marks) for line in report.students]
    entries_read.clear()
    assert (room.reporter.report(), entries_read) == (report, [])


@pytest.mark.parametrize("work", [lambda room: room.catch_up(), lambda room: room.reporter.report()])
def test_others_get_their_turn_while_a_whole_log_is_read(database, work, entries_read, monkeypatch):
    teaching = taught(database)
    teaching.repeat_the_lesson(1)
    record, rooms, length = teaching.record, teaching.rooms, teaching.room.state.seq
    del teaching
    monkeypatch.setattr(pacing, "WORK_SECONDS", 0)
    entries_read.clear()
    working, progress = gevent.spawn(work, rooms.running(record)), set()
    while not working.ready():
        progress.add(len(entries_read))
        gevent.sleep(0)
    working.get()
    assert progress >= set(range(1, length + 1))


def test_an_answer_that_is_sent_again_after_the_next_question_is_acknowledged(database):
    teaching = Teaching(database, students=1)
    teaching.ask_questions(1)
    [(student, given)], heard = teaching.room.state.poll.answers.items(), []
    teaching.do(requests.Next)
    teaching.room.listen(phone := listener("student", student, heard))
    teaching.room.respond(phone, student, requests.Answer("again", 1, given))
    assert b'"ack":"again"' in heard[-1]
    teaching.room.respond(phone, student, requests.Answer("other", 1, "99"))
    assert b"too_late" in heard[-1]
    teaching.room.leave(phone)

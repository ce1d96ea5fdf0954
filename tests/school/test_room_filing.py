"""What a class did in its room becomes its tries and attempts."""

import json
from collections import Counter
from contextlib import closing

import gevent
import pytest
from sqlalchemy import select, update

from tests.support.histories import ROUGH_MATERIALS
from tests.support.long_rooms import listener
from tests.support.school.class_rooms import ClassTeaching
from webapp.classroom.activities.checks import Checks
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.room import requests
from webapp.classroom.room.rooms import Rooms
from webapp.classroom.room.stored.log import RoomLog
from webapp.school.assignments import sources_of
from webapp.school.erasing import remove_member
from webapp.school.room_results import catch_up
from webapp.school.roster import merge_members
from webapp.store import schema
from webapp.store.opening import open_database
from webapp.store.rooms import RoomStore
from webapp.store.school import class_rooms
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.class_rooms import ClassRoomStore


@pytest.fixture
def database(location):
    with closing(open_database(location)) as opened:
        yield opened


def rows(database):
    return [
        sorted(map(tuple, database.read(select(kind))), key=repr) for kind in (schema.tries, schema.attempts)
    ]


def change(database, statement):
    database.write(lambda connection: connection.execute(statement))


def on_the_phones(lesson):
    figures = {}
    for student in lesson.room.state.names:
        lesson.room.listen(phone := listener("student", student, heard := []))
        lesson.room.leave(phone)
        you = json.loads(heard[-1])
        figures[you["name"]] = you["score"], you["out_of"]
    return figures


def teach_at_random(lesson):
    dice, state = lesson.dice, lesson.room.state
    if state.poll and state.poll.open and state.poll.question.options and dice.random() < 0.8:
        lesson.let_the_class_respond(share=0.7)
    request, *values = dice.choice(
        [
            *[(requests.Next,)] * 14,
            (requests.Back,),
            (requests.Onward,),
            (requests.Reopen,),
            (requests.Start, Questions("total", 2)),
        ]
    )
    if dice.random() < 0.15:
        lesson.do(requests.Go, step=dice.choice([1, 3, 3, 4]), again=dice.random() < 0.5)
    else:
        lesson.do(request, *values)


@pytest.mark.parametrize("seed", range(8))
def test_the_gradebook_the_phones_and_the_report_agree_however_a_lesson_goes(store, seed):
    lesson = ClassTeaching(store.database, ("Ada", "Bo", "Di"), plan="soft-and-hard", seed=seed)
    lesson.do(requests.Go, step=3)
    for press in range(60):
        teach_at_random(lesson)
        if press == 30:
            lesson.do(requests.Remove, student=lesson.places["Di"])
            lesson.seat(lesson.members["Cy"])
        if lesson.dice.random() < 0.3:
            assert lesson.figures() == on_the_phones(lesson) == lesson.reported()
    assert lesson.figures() == on_the_phones(lesson) == lesson.reported()
    assert any(answered for _right, answered in lesson.figures().values())
    bit_by_bit = rows(store.database)
    for statement in schema.attempts.delete(), update(schema.class_rooms).values(filed_seq=0):
        change(store.database, statement)
    catch_up(Rooms(RoomStore(store.database), ROUGH_MATERIALS), lesson.group.id)
    assert rows(store.database) == bit_by_bit


def test_each_answer_keeps_its_role_its_verdict_and_its_time(database):
    lesson = ClassTeaching(database, plan="soft-and-hard")
    lesson.do(requests.Start, Checks(topic="soft-and-hard", when="before"))
    poll = lesson.room.state.poll
    trap = next(option for option in poll.question.options if option.misconception)
    lesson.answer("Ada", next(iter(poll.right)))
    assert [row.verdict for row in lesson.attempts("Ada")] == ["right"]
    lesson.answer("Ada", trap.key)
    seqs = [lesson.room.state.seq]
    for key in "hard", "soft":
        lesson.do(requests.Go, step=3, again=True)
        lesson.answer("Ada", key)
        seqs.append(lesson.room.state.seq)
        lesson.do(requests.Next)
    lesson.do(requests.Next)
    lesson.answer("Ada", "soft")
    change(database, update(schema.room_log).values(played_at=schema.room_log.c.seq + 1000))

    made = lesson.attempts("Ada")
    assert [(row.answer, row.verdict, row.role) for row in made] == [
        (trap.key, "mistake", "check"),
        ("hard", "mistake", "scored"),
        ("soft", "right", "again"),
    ]
    assert made[0].misconception == trap.misconception.key
    assert [row.answered_at for row in made] == [1000 + seq for seq in seqs]
    assert lesson.figures() == {"Ada": (0, 1), "Bo": (0, 0)}
    assert sorted((each.started_at, each.finished_at) for each in lesson.group.scored()) == [
        (1002, 1000 + seqs[-1]),
        (1003, 1003),
    ]


def test_duplicates_mistakes_are_the_reports_and_are_not_scored(store):
    lesson = ClassTeaching(store.database)
    lesson.play_duplicate()
    report, made = lesson.room.reporter.report(), lesson.attempts("Ada") + lesson.attempts("Bo")
    assert len(made) == sum(line.duplicate.mistakes for line in report.students) > 0
    assert Counter(filter(None, (row.misconception for row in made))) == {
        common.misconception.key: common.times for common in report.misconceptions
    }
    assert lesson.figures() == {"Ada": (0, 0), "Bo": (0, 0)}


def test_two_places_of_one_student_count_the_first_answer_to_each_question(database):
    lesson = ClassTeaching(database, plan="soft-and-hard")
    lesson.do(requests.Go, step=3)
    lesson.answer("Bo", "hard")
    lesson.answer("Ada", "soft")
    for _ in range(2):
        lesson.do(requests.Next)
    lesson.answer("Ada", "hard")
    lesson.do(requests.Next)
    assert lesson.figures() == {"Ada": (2, 2), "Bo": (0, 1)}
    merge_members(lesson.rooms, lesson.members["Ada"], lesson.members["Bo"])
    assert lesson.figures() == {"Ada": (1, 2)}
    assert [row.role for row in lesson.attempts("Ada")] == ["scored", "again", "scored"]
    lesson.do(requests.Remove, student=lesson.places["Bo"])
    assert lesson.figures() == {"Ada": (2, 2)}


def test_a_room_is_titled_by_the_lesson_that_it_follows(store):
    lesson = ClassTeaching(store.database)

    def title():
        catch_up(lesson.rooms, lesson.group.id)
        return str(sources_of(AssignmentStore(store.database), lesson.group.record)[0].title)

    assert title() == "Without a plan"
    lesson.do(requests.Follow, plan="counting")
    assert title() == "Why counting works"


def test_a_removed_student_loses_their_try_in_the_same_commit(database):
    lesson = ClassTeaching(database)
    lesson.ask_questions(2)
    lesson.figures()
    lesson.do(requests.Remove, student=lesson.places["Bo"])
    assert [each.member_id for each in lesson.group.scored()] == [lesson.members["Ada"].id]
    assert list(lesson.figures()) == ["Ada"]


def test_deleting_a_room_takes_its_results(database):
    lesson = ClassTeaching(database)
    lesson.ask_questions(3)
    assert [answered for _right, answered in lesson.figures().values()] == [3, 3]
    lesson.rooms.delete(lesson.record)
    assert lesson.figures() == {}
    assert rows(database) == [[], []]


@pytest.mark.parametrize("meanwhile", ["filing", "removal", "member gone", "merge", "deletion"])
def test_a_filing_that_is_overtaken_stores_nothing_stale(database, monkeypatch, meanwhile):
    lesson, other = ClassTeaching(database), Rooms(RoomStore(database), ROUGH_MATERIALS)
    lesson.ask_questions(3)
    expected, changes = lesson.reported(), ClassRoomStore._changes
    overtake, gone = {
        "filing": (lambda: catch_up(other, lesson.group.id), []),
        "removal": (lambda: other.running(lesson.record).remove(lesson.places["Bo"]), ["Bo"]),
        "member gone": (lambda: remove_member(other, lesson.members["Bo"]), ["Bo"]),
        "merge": (lambda: merge_members(other, lesson.members["Cy"], lesson.members["Bo"]), ["Bo"]),
        "deletion": (lambda: other.delete(lesson.record), ["Ada", "Bo"]),
    }[meanwhile]

    def overtaken(*arguments):
        monkeypatch.undo()
        worked_out = changes(*arguments)
        overtake()
        return worked_out

    monkeypatch.setattr(ClassRoomStore, "_changes", overtaken)
    if meanwhile == "merge":
        expected["Cy"] = expected["Bo"]
    left = {name: figure for name, figure in expected.items() if name not in gone}
    assert lesson.figures() == left
    assert len(rows(database)[1]) == 3 * len(left)


def test_two_servers_file_at_once(postgresql):
    location = postgresql.new_database()
    with closing(open_database(location)) as one, closing(open_database(location)) as two:
        lesson, other = ClassTeaching(one), Rooms(RoomStore(two), ROUGH_MATERIALS)
        for asked in range(1, 6):
            lesson.ask_questions(1)
            filing = [gevent.spawn(catch_up, rooms, lesson.group.id) for rooms in (lesson.rooms, other)]
            gevent.joinall(filing, raise_error=True)
            assert ClassRoomStore(one).behind(lesson.group.id) == []
            assert len(rows(one)[1]) == 2 * asked
        assert lesson.figures() == lesson.reported()


def test_a_filing_that_fails_halfway_leaves_nothing_and_is_done_again(database, monkeypatch):
    lesson = ClassTeaching(database)
    lesson.ask_questions(3)
    changes = ClassRoomStore._changes

    def fail(_connection):
        raise OSError("cut off")

    with monkeypatch.context() as patched, pytest.raises(OSError, match="cut off"):  # noqa: PT012
        patched.setattr(ClassRoomStore, "_changes", lambda *arguments: [*changes(*arguments), fail])
        lesson.figures()
    assert rows(database) == [[], []]
    assert lesson.figures() == lesson.reported()


def test_a_whole_class_that_reloads_reads_only_what_is_new_and_only_once(store, monkeypatch):
    lesson = ClassTeaching(store.database)
    lesson.ask_questions(3)
    lesson.figures()
    filed = lesson.room.state.seq
    lesson.ask_questions(1)
    read, written, reading, rewriting = [], [], RoomLog._read, class_rooms._rewriting
    monkeypatch.setattr(RoomLog, "_read", lambda log, row: read.append(row.seq) or reading(log, row))
    monkeypatch.setattr(
        class_rooms, "_rewriting", lambda *given, **new: written.append(given[2]) or rewriting(*given, **new)
    )
    readers = [gevent.spawn(catch_up, lesson.rooms, lesson.group.id) for _ in range(30)]
    gevent.joinall(readers, raise_error=True)
    assert read == list(range(filed + 1, lesson.room.state.seq + 1))
    assert written == [3, 3]


def test_the_end_of_a_lesson_files_it_so_that_catching_up_is_one_query(store, monkeypatch):
    lesson = ClassTeaching(store.database)
    lesson.ask_questions(2)
    lesson.do(requests.End)
    with gevent.Timeout(30):
        while ClassRoomStore(store.database).behind(lesson.group.id):
            gevent.sleep(0.01)
    queries, read = [], store.database.read
    monkeypatch.setattr(store.database, "read", lambda *query: queries.append(query) or read(*query))
    catch_up(lesson.rooms, lesson.group.id)
    assert len(queries) == 1
    assert [each.answered for each in lesson.group.scored()] == [2, 2]


def test_a_damaged_room_keeps_what_was_filed(store, caplog):
    lesson = ClassTeaching(store.database)
    lesson.ask_questions(2)
    filed = lesson.figures()
    lesson.ask_questions(1)
    change(store.database, update(schema.room_log).filter_by(seq=lesson.room.state.seq).values(events="?"))
    assert lesson.figures() == filed
    assert "could not be filed" in caplog.text

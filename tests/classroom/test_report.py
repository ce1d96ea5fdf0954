"""The report, its spreadsheets, and deleting a room."""

import csv
import io

from tests.support.classes import Classroom
from webapp.teach.checks import SOFT_AND_HARD

NAMES = ["<b>Al</b>", "=1+1", "@SUM(A1)", "+49 170", "007", "李雷", "می\u200cرود", 'O"Neil, Zoë']


def rows(room, page="roster.csv", **options):
    text = room.fetch(page)
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:]), **options))


def run_check(room, when, right_counts):
    """Each student gets the first so many right, and the rest wrong."""
    room.teacher.start("checks", topic="soft-and-hard", when=when)
    for index, pair in enumerate(SOFT_AND_HARD):
        check = getattr(pair, when)
        wrong = next(choice for choice in check.choices if choice.misconception)
        for student, count in right_counts.items():
            student.answer((check.right if index < count else wrong).key)
        if when == "after":
            room.teacher.next()
        if room.teacher.next_step["kind"] == "ask":
            room.teacher.next()


def test_the_gain_counts_only_those_who_took_both_checks(room):
    ada, bo, early, late = map(room.join, ("Ada", "Bo", "Early", "Late"))
    run_check(room, "before", {ada: 2, bo: 5, early: 0})
    run_check(room, "after", {ada: 6, bo: 7, late: 7})

    page = room.fetch("report")
    assert "went from 50% before the lesson to 93% after it" in page
    assert "Soft 18 always stands" in page
    figures = {row["name"]: (row["right"], row["right_before"], row["right_after"]) for row in rows(room)}
    assert figures == {
        "Ada": ("8", "2", "6"),
        "Bo": ("12", "5", "7"),
        "Early": ("0", "", ""),
        "Late": ("7", "", ""),
    }
    assert [rows(room)[0][f"q{number}"] for number in (2, 3, 13, 14)] == ["1", "0", "1", "0"]
    last = rows(room, "questions.csv")[-1]
    assert (last["cards"], last["upcard"], last["answer"], last["right"]) == ("AD 2C 5H", "9S", "Hit", "2")
    assert (last["commonest_wrong"], last["misconception"]) == ("Stand", "Soft 18 always stands")


def test_names_survive_and_stay_text(room):
    assert [room.join(name).you["name"] for name in NAMES] == NAMES
    guarded = {f"'{name}" if name[0] in "=@+0" else name for name in NAMES}
    assert {row["name"] for row in rows(room)} == guarded
    page = room.fetch("report")
    assert "&lt;b&gt;Al&lt;/b&gt;" in page
    assert "<b>Al" not in page
    assert "李雷" in page


def test_a_deleted_room_leaves_no_name_in_any_file_and_spares_other_rooms(own_server):
    room, other = Classroom(own_server), Classroom(own_server)
    student, _ = room.join("Zebedee Quux"), other.join("Kept Person")
    room.teacher.do(
        "rename",
        student=room.teacher.connect(own_server).room["console"]["roster"][0]["student"],
        name="Xerxes Quux",
    )

    assert own_server.request("POST", f"/api/page/rooms/{room.id}/delete", **other.key).status == 403
    assert own_server.request("POST", f"/api/page/rooms/{room.id}/delete", **room.key).status == 200
    for person in student, room.teacher:
        person.wait_for(lambda message: message["type"] == "gone")
    assert room.knock("Late")[0].status == 404
    stored = b"".join(file.read_bytes() for file in own_server.db.parent.glob("soft17.db*"))
    assert b"Quux" not in stored
    assert b"Kept Person" in stored


def test_a_student_who_erases_their_data_leaves_the_room(room, teacher):
    ada, _ = room.join("Ada"), room.join("Bo")
    erasure = room.server.request("POST", "/api/page/history/erase", '{"confirmed": true}', **ada.headers)
    assert erasure.status == 200
    assert [row["name"] for row in rows(room)] == ["Bo"]
    assert [line["name"] for line in teacher.catch_up().room["console"]["roster"]] == ["Bo"]

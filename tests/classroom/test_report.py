"""The report, its spreadsheets, and deleting a room."""

import csv
import io

import pytest

from tests.support.classes import Classroom

NAMES = ["<b>Al</b>", "=1+1", "@SUM(A1)", "+49 170", "007", "李雷", "می\u200cرود", 'O"Neil, Zoë']


def test_the_gain_counts_only_those_who_took_both_checks(room):
    ada, bo, early, late = map(room.join, ("Ada", "Bo", "Early", "Late"))
    room.run_check("before", {ada: 2, bo: 5, early: 0})
    room.run_check("after", {ada: 6, bo: 7, late: 7})

    page = room.fetch("report")
    assert "went from 50% before the lesson to 93% after it" in page
    assert "Soft 18 always stands" in page
    figures = {row["name"]: (row["right"], row["right_before"], row["right_after"]) for row in room.rows()}
    assert figures == {
        "Ada": ("0", "2", "6"),
        "Bo": ("0", "5", "7"),
        "Early": ("0", "", ""),
        "Late": ("0", "", ""),
    }
    assert [room.rows()[0][f"q{number}"] for number in (2, 3, 13, 14)] == ["1", "0", "1", "0"]
    last = room.rows("questions.csv")[-1]
    assert (last["cards"], last["upcard"], last["answer"], last["right"]) == ("AD 2C 5H", "9S", "Hit", "2")
    assert (last["commonest_wrong"], last["misconception"]) == ("Stand", "Soft 18 always stands")


def test_names_survive_and_stay_text(room):
    assert [room.join(name).you["name"] for name in NAMES] == NAMES
    guarded = {f"'{name}" if name[0] in "=@+0" else name for name in NAMES}
    assert {row["name"] for row in room.rows()} == guarded
    page = room.fetch("report")
    assert "&lt;b&gt;Al&lt;/b&gt;" in page
    assert "<b>Al" not in page
    assert "李雷" in page


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_piece_of_a_name_starts_a_formula_whichever_separator_the_reader_splits_on(room, language):
    for name in (
        "Al;=1+1",
        "Al,=1+1",
        "Bo;=1+1;",
        'Cy;"=1+1',
        "Di, +1",
        "Ed;@SUM(A1)",
        "Flo\t=1",
        "Gus;\uff1d1",
        "-2",
    ):
        room.join(name)
    text = room.fetch(f"roster.csv?lang={language}")[1:]
    for separator in ",;\t":
        for quoting in csv.QUOTE_MINIMAL, csv.QUOTE_NONE:
            lines = csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting)
            assert not [
                cell for line in lines for cell in line if cell.lstrip(' "').startswith((*"=+-@\uff1d",))
            ]
    rows = room.rows(f"roster.csv?lang={language}", delimiter=";" if language == "de" else ",")
    assert {"Al;'=1+1", "Al,'=1+1", "Flo =1"} < {row["name"] for row in rows}
    assert {row["right"] for row in rows} == {"0"}


def test_a_name_that_looks_like_a_number_or_a_date_stays_text(room):
    for name in "(5)", ".5", "Jan 2", "Jana 2", "Al (2)":
        room.join(name)
    assert {row["name"] for row in room.rows()} == {"'(5)", "'.5", "'Jan 2", "Jana 2", "Al (2)"}


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";")])
def test_answers_that_are_numbers_stay_numbers(room, teacher, language, separator):
    ada = room.join("Ada")
    teacher.start("questions", kind="total", hands=["AS 6H"])
    ada.answer("-7")
    teacher.next()
    teacher.start("count-check", rounds=1)
    teacher.press_until("reveal")
    ada.answer("+93")
    [right] = (bar["key"] for bar in teacher.next()["question"]["results"]["bars"] if bar["right"])
    rows = room.rows(f"questions.csv?lang={language}", delimiter=separator)
    assert [(row["answer"], row["commonest_wrong"]) for row in rows] == [("17", "-7"), (right, "93")]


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
    own_server.process.terminate()
    own_server.process.wait()
    stored = b"".join(file.read_bytes() for file in own_server.db.parent.glob("soft17.db*"))
    assert b"Quux" not in stored
    assert b"Kept Person" in stored


def test_a_student_who_erases_their_data_leaves_the_room(room, teacher):
    ada, _ = room.join("Ada"), room.join("Bo")
    erasure = room.server.request("POST", "/api/page/history/erase", '{"confirmed": true}', **ada.headers)
    assert erasure.status == 200
    assert [row["name"] for row in room.rows()] == ["Bo"]
    assert [line["name"] for line in teacher.catch_up().room["console"]["roster"]] == ["Bo"]


def test_the_report_has_the_rooms_name(room):
    named = room.server.request("POST", f"/api/page/rooms/{room.id}/name", '{"name": "9b <i>"}', **room.key)
    assert named.status == 200
    assert "<h1>9b &lt;i&gt;</h1>" in room.fetch("report")
    room.teacher.do("follow", plan="counting")
    assert '"room-name">9b &lt;i&gt;<' in room.fetch("report")

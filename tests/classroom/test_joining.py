"""Codes, names, and keeping one's place."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.classes import Classroom
from webapp.classroom.room.codes import ALPHABET
from webapp.web.limits import WRONG_CODES


def code_of(response):
    return json.loads(response.text)["error"]["code"]


def roster(teacher):
    return {line["name"]: line["student"] for line in teacher.room["console"]["roster"]}


def test_codes_have_no_look_alikes(room):
    assert set(room.code) <= set(ALPHABET)
    assert not set(ALPHABET) & set("0ODQ1IL2Z5S6G8BUV")


@pytest.mark.parametrize(
    "retyped",
    [
        str.lower,
        " ".join,
        lambda code: f" {code[:3]}-{code[3:]}\n",
        lambda code: f"\ufeff{code[:3]}\u00a0{code[3:]}",
        lambda code: "".join(chr(ord(char) + 0xFEE0) for char in code),
    ],
)
def test_a_code_is_read_however_it_is_typed(room, retyped):
    assert room.knock("Ada", code=retyped(room.code))[0].status == 200


def test_students_with_one_name_are_told_apart(room):
    names = [room.join(name).you["name"] for name in ("Al", " al ", "Al", "Al (2)")]
    assert names == ["Al", "al (2)", "Al (3)", "Al (2) (2)"]


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 41])
def test_a_name_that_cannot_be_shown_is_refused(room, name):
    assert code_of(room.knock(name)[0]) == "bad_name"


def test_a_student_who_returns_has_their_name_answer_and_score_even_in_a_locked_room(room, teacher):
    ada = room.join("Ada")
    teacher.start("questions", kind="total", hands=["AS 6H", "9S 4D"])
    ada.answer("17")
    teacher.next(2)
    ada.answer("12")
    teacher.do("switch", name="locked", on=True)
    ada.socket.close()

    assert code_of(room.knock("Late")[0]) == "room_locked"
    assert "page" in json.loads(room.knock("ada", cookie=ada.headers["Cookie"])[0].text)
    you = ada.connect(room.server).you
    assert you == {
        "type": "you",
        "name": "Ada",
        "score": 1,
        "out_of": 1,
        "question": 2,
        "answer": "12",
        "label": "12",
    }
    teacher.do("switch", name="locked", on=False)
    assert room.join("Late").room["question"]["cards"] == ["9S", "4D"]


def test_the_teacher_renames_and_removes(room, teacher):
    ada, rude = room.join("Ada"), room.join("Rude")
    teacher.start("questions", kind="soft-or-hard", hands=["AS 6H"])
    rude.answer("hard")
    teacher.do("rename", student=roster(teacher)["Rude"], name="ada")
    assert rude.catch_up().you["name"] == "ada (2)"

    teacher.do("remove", student=roster(teacher)["ada (2)"])
    assert rude.wait_for(lambda message: message["type"] == "gone")
    assert room.server.request("GET", f"/room/{room.code}", **rude.headers).status == 403
    assert [bar["votes"] for bar in teacher.next()["question"]["results"]["bars"]] == [0, 0]
    assert list(roster(teacher)) == [ada.you["name"]]


def test_a_pause_holds_answers_back_and_a_reveal_closes_them(room, teacher):
    ada = room.join("Ada")
    teacher.start("questions", kind="soft-or-hard", hands=["AS 6H"])
    teacher.do("switch", name="paused", on=True)
    assert ada.answer("soft")["code"] == "paused"
    assert teacher.next()["question"]["results"] is None
    assert ada.answer("hard")["answer"] == "hard"
    teacher.next()
    assert ada.answer("soft")["code"] == "too_late"
    assert ada.answer("hard")["type"] == "you"


def test_an_ended_room_takes_nobody_until_it_is_reopened(room, teacher):
    ada = room.join("Ada")
    assert teacher.do("end")["phase"] == "ended"
    assert code_of(room.knock("Late")[0]) == "room_ended"
    assert teacher.do("reopen")["phase"] == ada.catch_up().room["phase"] == "waiting"
    assert room.knock("Late")[0].status == 200


def test_a_class_behind_one_address_joins_at_once_but_guessing_is_stopped(own_server):
    room = Classroom(own_server)
    with ThreadPoolExecutor(30) as pool:
        joined = list(pool.map(room.knock, ["Al"] * 150))
    assert {response.status for response, _ in joined} == {200}
    assert len(set(roster(room.teacher.connect(own_server)))) == 150

    burst, (_, eve) = WRONG_CODES.person.burst, room.knock("Eve", code="AAAAAA")
    guesses = [room.knock("Eve", eve, code="AAAAAA")[0].status for _ in range(2 * burst)]
    assert guesses[: burst - 1] == [404] * (burst - 1)
    assert 429 in guesses
    assert room.knock("Late")[0].status == 200
    assert room.knock("Al", cookie=joined[0][1])[0].status == 200


@pytest.mark.parametrize(
    ("kind", "given", "other"), [("soft-or-hard", "soft", "hard"), ("true-count", " −2", "2")]
)
def test_an_answer_whose_receipt_was_lost_is_known_many_questions_later(room, teacher, kind, given, other):
    ada = room.join("Ada")
    teacher.start("questions", kind=kind, count=9)
    ada.answer(given)
    teacher.next(14)
    assert ada.send("answer", question=1, answer=given)["type"] == "you"
    assert ada.send("answer", question=1, answer=other)["code"] == "too_late"
    assert ada.send("answer", question=2, answer=given)["code"] == "too_late"

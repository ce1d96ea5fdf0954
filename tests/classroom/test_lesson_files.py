"""A room that a program opens with a lesson's file."""

import json

import pytest

from tests.support.classes import Classroom
from webapp.lessons.files import MAX_FILE_BYTES

TYPED = "43% of <b>hands</b> {0}"
FILE = f"""
title = "{TYPED}"
[[step]]
type = "hand"
cards = "as 7h"
up = "9d"
[[step]]
type = "choice"
prompt = "{TYPED}"
choices = ["Hit", "{TYPED}"]
right = 2
why = "{TYPED}"
[[step]]
type = "number"
prompt = "How likely?"
answer = 0.375
"""


def test_each_question_is_asked_marked_and_kept_over_a_restart(own_server):
    room = Classroom(own_server, lesson=FILE)
    teacher, ada, bob = room.teacher, room.join("Ada"), room.join("Bob")
    assert teacher.room["plan"]["title"] == TYPED
    revealed = []
    for right, wrong in ("hit", "stand"), ("2", "1"), ("0,375", "0.38"):
        teacher.next()
        ada.answer(right)
        bob.answer(wrong)
        revealed.append(teacher.next()["question"]["results"])
    hand, choice, number = revealed
    values = {bar["key"]: bar["value"] / 1000 for bar in hand["bars"]}
    assert values == pytest.approx(own_server.post("odds", player="AS 7H", up="9D")[1]["ev"])
    assert hand["commonest_wrong"]["misconception"]["key"] == "soft-18-stands"
    assert ([bar["label"] for bar in choice["bars"]], choice["reasons"]) == (["Hit", TYPED], [TYPED])
    assert [(bar["label"], bar["right"]) for bar in number["bars"]] == [("0.375", True), ("0.38", False)]

    own_server.kill()
    own_server.start()
    assert [(row["name"], row["right"]) for row in room.rows()] == [("Ada", "3"), ("Bob", "0")]
    german = room.rows("questions.csv?lang=de", delimiter=";")[1]
    assert (german["prompt"], german["answer"], german["commonest_wrong"]) == (TYPED, TYPED, "Hit")


def test_a_faulty_lesson_opens_no_room_and_each_fault_is_told(server):
    status, body = server.post("rooms", lesson=FILE.replace("9d", "9x").replace("right = 2", ""))
    assert (status, body["error"]["code"]) == (400, "bad_lesson")
    assert [line.split(": ")[:2] for line in body["error"]["message"].splitlines()] == [
        ["Step 1 (line 3)", "up"],
        ["Step 2 (line 7)", "right"],
    ]


@pytest.mark.parametrize(("extra", "status"), [(0, 200), (1, 413), (2**20, 413)])
def test_256_kb_are_taken_however_json_spells_them(server, extra, status):
    text = FILE + "#" + "ü" * 130_000
    text += "#" * (MAX_FILE_BYTES - len(text.encode()) + extra)
    response = server.request("POST", "/api/v1/rooms", json.dumps({"lesson": text}))
    assert (response.status, "256 KB" in response.text) == (status, status == 413)


def test_a_question_with_a_fault_cannot_be_started_on_its_own(teacher):
    reply = teacher.send("start", activity={"type": "number", "prompt": "How many?"})
    assert (reply["code"], reply["message"]) == ("bad_lesson", "Give the right number.")

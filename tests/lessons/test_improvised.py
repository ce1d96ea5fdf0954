"""Saving what a room did as a lesson."""

import json

import pytest

from tests.support.authors import Author, lesson_file
from tests.support.classes import Classroom
from tests.support.postgresql import sql

STACK = "AS 9D 6H 10C"
THREE_STEPS = lesson_file(
    more='notes = ["Smile"]\n[[step]]\ntitle = "Mine"\ntype = "questions"\nkind = "total"\n'
    'hands = ["AS 6H", "9C 7D"]\n[[step]]\ntitle = "Bye"\n'
)


@pytest.fixture
def room(server):
    return Classroom(server)


def saved(room):
    """It must open a room in its turn, which a lesson with a fault does not."""
    author = Author(room.server, room.opened["token"])
    key = author.make(f"rooms/{room.id}/lesson")
    author.open_room(key)
    return author.download(key)


def titles(room):
    return [step["title"] for step in saved(room)["step"]]


def test_a_room_where_nothing_has_happened_says_so(server, room):
    room.teacher.start("demo")
    status, error = Author(server, room.opened["token"]).send(f"rooms/{room.id}/lesson", "{}")
    assert (status, error["code"]) == (400, "nothing_to_save")


def test_a_demo_keeps_its_rounds_its_switches_and_each_shoe_that_was_set_up(room):
    teacher = room.teacher
    teacher.start("demo", by_card=False)
    teacher.do("switch", name="odds", on=False)
    teacher.do("stage", cards="10S 10D 10H 9C")
    teacher.next()
    teacher.do("stage", cards=STACK)
    teacher.next(2)
    teacher.do("skip", true_count=2)
    teacher.next()
    first, second, third = saved(room)["step"]
    assert (first["stack"], first["rounds"], first["by_card"]) == ("10S 10D 10H 9C", 1, False)
    assert first["show_count"]
    assert "show_odds" not in first
    assert (second["stack"][: len(STACK)], second["rounds"]) == (STACK, 2)
    assert third["skip_to"] >= 2
    assert "stack" not in third


def test_questions_keep_their_very_hands_and_nothing_of_the_students(room):
    student, teacher, asked = room.join("Zebedee"), room.teacher.catch_up(), []
    for kind in "play", "play", "total", "true-count":
        question = teacher.start("questions", kind=kind, count=1)["question"]
        asked.append(" ".join([*question["cards"], question["up"] or ""]).strip())
        student.answer("hit" if kind == "play" else "19")
        teacher.next()
    teacher.next()
    teacher.do("end")
    lesson = saved(room)
    assert [(step["kind"], step["count"], step.get("hands")) for step in lesson["step"]] == [
        ("play", 2, asked[:2]),
        ("total", 1, asked[2:3]),
        ("true-count", 1, None),
    ]
    assert "Zebedee" not in json.dumps(lesson)


def test_more_than_a_step_holds_makes_a_further_step(room):
    room.teacher.start("questions", kind="soft-or-hard", count=20)
    room.teacher.next(42)
    assert [len(step["hands"]) for step in saved(room)["step"]] == [20, 2]


def test_the_other_activities_keep_what_was_played(room):
    student, teacher = room.join("Al"), room.teacher.catch_up()
    teacher.start("count-check", rounds=1)
    teacher.press_until("reveal")
    teacher.start("duplicate", stack="10S 10D 10H 9C")
    student.move("bet")
    student.move("stand")
    teacher.catch_up().next()
    for _ in range(2):
        teacher.start("checks", topic="counting", when="after")
        teacher.next()
    counting, duplicate, check = saved(room)["step"]
    assert (counting["checks"], duplicate["rounds"], check["when"]) == (1, 1, "after")


def test_a_followed_lesson_keeps_its_words_and_no_step_is_doubled(server):
    room = Classroom(server, lesson=THREE_STEPS)
    teacher = room.teacher
    teacher.next()
    for step in 2, 1:
        teacher.do("go", step=step)
        teacher.do("back")
    teacher.start("demo")
    assert titles(room) == ["Hello"]
    teacher.do("go", step=1)
    teacher.next()
    teacher.do("go", step=1, again=True)
    teacher.press_until("end")
    lesson = saved(room)
    hello, mine, bye = lesson["step"]
    assert (hello["notes"], mine["hands"], bye["title"]) == (["Smile"], ["AS 6H", "9C 7D"], "Bye")
    assert lesson["title"] == "Aces (copy)"


def test_minutes_come_from_the_log_without_pauses_and_breaks(server, room):
    def pass_minutes(minutes):
        sql(
            server.db,
            f"UPDATE room_log SET played_at = played_at - {minutes * 60} WHERE room_id = '{room.id}'",
        )

    room.teacher.start("questions", kind="total")
    for minutes, paused in (7, True), (10, False), (24 * 60, False), (2, False):
        pass_minutes(minutes)
        room.teacher.do("switch", name="paused", on=paused)
    room.teacher.do("end")
    pass_minutes(5)
    assert [step["minutes"] for step in saved(room)["step"]] == [9]


def test_a_room_with_its_own_rules_says_that_the_lesson_has_the_usual_ones(server, room):
    eight_decks = Classroom(server, rules={"decks": 8})
    eight_decks.teacher.start("demo", by_card=False)
    eight_decks.teacher.do("stage", cards="2S 2S 2S 2S 2S 2S 2S 2S")
    eight_decks.teacher.next()
    assert saved(eight_decks)["step"][0]["stack"] == ""
    for each in room, eight_decks:
        console = Author(server, each.opened["token"]).get(f"/class/{each.id}").text
        assert ("A lesson uses the usual ones." in console) == (each is eight_decks)


def test_a_game_that_the_class_played_together_keeps_its_rounds(room):
    room.teacher.do("switch", name="phoneless", on=True)
    room.teacher.start("duplicate", stack="10S 10D 10H 9C")
    room.teacher.next()
    room.teacher.do("play", move="stand")
    assert saved(room)["step"][0]["rounds"] == 1

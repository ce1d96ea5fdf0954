"""A teacher who does not press the buttons in the order that the plan expects."""

import random

import pytest

from tests.support.classes import Classroom
from webapp.classroom.plans import PLANS

STEPS = [str(step.title) for step in PLANS["soft-and-hard"].steps]


def go_to(teacher, title):
    teacher.do("follow", plan="soft-and-hard")
    return teacher.do("go", step=STEPS.index(title))


@pytest.mark.parametrize(
    "detour", [("stage", {"cards": "AS 9D KH 7C"}), ("skip", {"true_count": 2})], ids=str
)
def test_a_shoe_that_is_set_up_after_a_steps_last_round_is_still_dealt(teacher, detour):
    go_to(teacher, "Watch the ace drop")
    teacher.press_until("begin")
    teacher.do(detour[0], **detour[1])
    assert teacher.next_step["label"] == "Deal"
    assert teacher.press_until("begin")["step"]["progress"] == [2, 2]


def test_the_values_of_a_decision_return_when_the_teacher_steps_back_to_it(teacher):
    teacher.start("demo", stack="AS 9D 6H 10C 8S 5D")
    teacher.next(4)
    lesson = teacher.sees(lambda seen: seen["front"]["lesson"])["front"]["lesson"]
    teacher.next(3)
    for _ in range(3):
        teacher.do("back")
    assert teacher.sees(lambda seen: seen["front"]["lesson"])["front"]["lesson"] == lesson
    assert teacher.do("back")["front"]["lesson"] is None


def test_back_returns_to_a_slide_until_that_would_lose_an_answer(room, teacher):
    ada = room.join("Ada")
    go_to(teacher, "An ace is 11 or 1")
    assert not teacher.next_step["can_go_back"]
    teacher.next()
    assert teacher.do("back")["step"]["title"] == "An ace is 11 or 1"

    teacher.do("follow", plan="counting")
    assert teacher.do("go", step=6)["front"]["next"]["can_go_back"]
    ada.answer("1")
    assert teacher.send("back", cue=teacher.next_step["cue"])["code"] == "no_step_back"


def test_the_plan_goes_on_after_an_endless_demo_is_slipped_in(teacher):
    go_to(teacher, "Soft or hard?")
    teacher.start("demo")
    assert teacher.do("onward")["step"]["title"] == "Name the total"


@pytest.mark.parametrize(
    ("title", "finished", "resumed"),
    [(STEPS[0], False, STEPS[0]), (STEPS[3], False, STEPS[3]), (STEPS[3], True, STEPS[4])],
)
def test_a_reopened_room_starts_with_the_first_step_that_was_not_finished(teacher, title, finished, resumed):
    go_to(teacher, title)
    if finished:
        teacher.press_until("begin")
    teacher.do("end")
    assert teacher.next(2)["step"]["title"] == resumed


def test_leaving_the_plan_on_a_slide_names_what_the_button_will_start(teacher):
    go_to(teacher, "An ace is 11 or 1")
    assert teacher.do("follow", plan=None)["front"]["next"]["label"] == "Start: Demo"


def test_one_mistake_in_two_suits_is_one_line_of_the_report(room, teacher):
    ada = room.join("Ada")
    teacher.start("duplicate", rounds=2, stack="AS 9D 6H 10C  6D 9S AC 10H")
    for move in ["bet", "stand", "bet", "stand"]:
        ada.move(move)
    assert "<td>Stand</td><td>Hit</td><td>2</td>" in room.fetch("report")


@pytest.mark.parametrize("rules", [{"decks": 1, "surrender": "late"}, {"reshuffle_below": 1}], ids=str)
def test_no_order_of_presses_breaks_a_room_or_shows_a_hidden_count(server, rules):
    room, dice = Classroom(server, rules=rules), random.Random(17)
    teacher, ada = room.teacher, room.join("Ada")
    activities = [{"type": kind} for kind in ("demo", "class-plays", "count-check", "duplicate")]
    presses = [
        *[("next", {})] * 40,
        *[("back", {})] * 6,
        *(
            ("start", {"activity": activity})
            for activity in [*activities, {"type": "demo", "by_card": False}]
        ),
        *(("play", {"move": move}) for move in ("hit", "split", "double", "insure")),
        *(
            ("switch", {"name": name, "on": on})
            for name in ("count", "tags", "paused")
            for on in (True, False)
        ),
        ("stage", {"cards": "8S AD 8H 9C 8D"}),
        ("follow", {"plan": "soft-and-hard"}),
        ("follow", {"plan": None}),
        ("onward", {}),
        ("end", {}),
    ]
    for action, fields in dice.choices(presses, k=400):
        reply = teacher.send(action, cue=teacher.next_step["cue"], **fields)
        assert reply["type"] == "done" or action != "next", reply
        seen = ada.catch_up().room
        recounted = seen["question"] and (seen["question"]["results"] or {}).get("recount")
        if seen["table"] and not (seen["switches"]["count"] or recounted):
            assert not any(part.get("count") for part in [seen["table"]["view"], *seen["table"]["steps"]])

"""A teacher who does not press the buttons in the order that the plan expects."""

import random

import pytest

from tests.support.classes import Classroom
from webapp.lessons.catalogue import PLANS

STEPS = [str(step.title) for step in PLANS["soft-and-hard"].steps]
COUNTING = [step.id for step in PLANS["counting"].steps]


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
    explanation = teacher.sees(lambda seen: seen["front"]["explanation"])["front"]["explanation"]
    teacher.next(3)
    for _ in range(3):
        teacher.do("back")
    assert teacher.sees(lambda seen: seen["front"]["explanation"])["front"]["explanation"] == explanation
    assert teacher.do("back")["front"]["explanation"] is None


def test_back_returns_to_a_slide_until_that_would_lose_an_answer(room, teacher):
    ada = room.join("Ada")
    go_to(teacher, "An ace is 11 or 1")
    assert not teacher.next_step["can_go_back"]
    teacher.next()
    assert teacher.do("back")["step"]["title"] == "An ace is 11 or 1"

    teacher.do("follow", plan="counting")
    teacher.do("go", step=COUNTING.index("tags"))
    assert teacher.do("go", step=COUNTING.index("divide"))["front"]["next"]["can_go_back"]
    ada.answer("1")
    assert teacher.send("back", cue=teacher.next_step["cue"])["code"] == "no_step_back"


def on_show(teacher):
    table = teacher.room["table"]
    return [
        table and table["view"],
        *(teacher.room[part] for part in ("step", "question", "switches", "plan")),
    ]


@pytest.mark.parametrize("slipped_in", ["demo", "class-plays", "duplicate"])
@pytest.mark.parametrize("title", ["Soft or hard?", "Watch the ace drop", "You decide: soft 18 against a 9"])
def test_an_activity_that_is_slipped_in_returns_to_the_step_where_it_stood(teacher, title, slipped_in):
    go_to(teacher, title)
    teacher.next(2)
    before = on_show(teacher), teacher.next_step["label"]
    teacher.start(slipped_in)
    teacher.next(3 if slipped_in != "duplicate" else 1)
    teacher.do("onward")
    assert (on_show(teacher), teacher.next_step["label"]) == before
    assert teacher.do("onward")["step"]["title"] == STEPS[STEPS.index(title) + 1]


def test_a_demo_that_is_slipped_in_shows_none_of_the_steps_cards(teacher):
    go_to(teacher, "Watch the ace drop")
    assert teacher.next()["table"]["view"]["round"] == 1
    assert teacher.start("demo")["table"]["view"]["round"] == 0


def test_an_open_question_keeps_its_answers_through_another_plan_and_a_restart(own_server):
    room = Classroom(own_server)
    teacher, ada, bo = room.teacher, room.join("Ada"), room.join("Bo")
    go_to(teacher, "Soft or hard?")
    teacher.next(2)
    ada.answer("hard")
    before = on_show(teacher)
    teacher.do("follow", plan="counting")
    teacher.do("go", step=COUNTING.index("tags"))
    own_server.kill()
    own_server.start()
    teacher.connect(own_server).do("follow", plan="soft-and-hard")
    assert teacher.next_step["label"] == "Go on with: Soft or hard?"
    teacher.next()
    assert on_show(teacher) == before
    bo.connect(own_server).answer("hard")
    assert [line["score"] for line in teacher.next()["console"]["roster"]] == [1, 1]
    assert teacher.do("follow", plan="counting")["plan"]["place"] == COUNTING.index("tags")


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("onward", {}),
        ("go", {"step": 4, "again": True}),
        ("start", {"activity": {"type": "duplicate"}}),
        ("stage", {"cards": ""}),
        ("skip", {"true_count": 1}),
        ("end", {}),
    ],
)
def test_a_press_that_is_sent_twice_acts_once(teacher, action, fields):
    go_to(teacher, "Watch the ace drop")
    cue = teacher.next_step["cue"]
    teacher.next()
    assert [teacher.send(action, cue=cue, **fields).get("code") for _ in range(2)] == [None, "stale"]


def test_a_step_that_was_skipped_comes_back_where_it_stood_unless_it_is_started_again(teacher):
    go_to(teacher, "Soft or hard?")
    teacher.next(2)
    before = on_show(teacher)
    for action, fields in ("back", {}), ("go", {"step": 3}):
        teacher.do("onward")
        teacher.do(action, **fields)
        assert on_show(teacher) == before
    assert teacher.do("go", step=3)["step"]["progress"] == [2, 5]
    assert teacher.do("go", step=3, again=True)["step"]["progress"] == [1, 5]


def test_one_press_too_many_leaves_a_finished_room_closed(teacher):
    go_to(teacher, STEPS[-1])
    teacher.next()
    for action in "next", "onward", "back":
        assert teacher.send(action, cue=teacher.next_step["cue"])["code"] == "room_ended"
    assert teacher.room["phase"] == "ended"
    assert teacher.do("reopen")["phase"] == "waiting"


@pytest.mark.parametrize(
    ("title", "finished", "resumed"),
    [(STEPS[0], False, STEPS[0]), (STEPS[3], False, STEPS[3]), (STEPS[3], True, STEPS[4])],
)
def test_a_reopened_room_starts_with_the_first_step_that_was_not_finished(teacher, title, finished, resumed):
    go_to(teacher, title)
    if finished:
        teacher.press_until("begin")
    teacher.do("end")
    teacher.do("reopen")
    assert teacher.next()["step"]["title"] == resumed


def test_leaving_the_plan_on_a_slide_names_what_the_button_will_start(teacher):
    go_to(teacher, "An ace is 11 or 1")
    assert teacher.do("follow", plan=None)["front"]["next"]["label"] == "Start: Demo"


def test_a_room_grades_by_its_early_surrender(server):
    room = Classroom(server, rules={"hole_card": "none", "surrender": "early"})
    ada = room.join("Ada")
    room.teacher.start("duplicate", rounds=2, stack="10S AD 6H  10D AS 7C KH")
    for move in ["bet", "decline", "surrender", "bet", "decline", "stand"]:
        ada.move(move)
    assert "<td>Stand</td><td>Surrender</td><td>1</td>" in room.fetch("report")


def test_one_mistake_in_two_suits_is_one_line_of_the_report(room, teacher):
    ada = room.join("Ada")
    teacher.start("duplicate", rounds=2, stack="AS 9D 6H 10C  6D 9S AC 10H")
    for move in ["bet", "stand", "bet", "stand"]:
        ada.move(move)
    assert "<td>Stand</td><td>Hit</td><td>2</td>" in room.fetch("report")


@pytest.mark.parametrize(
    "rules",
    [{"decks": 1, "surrender": "late"}, {"reshuffle_below": 1}, {"hole_card": "none", "surrender": "early"}],
    ids=str,
)
@pytest.mark.slow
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
        *[("reopen", {})] * 10,
        *(("go", {"step": step}) for step in (2, 3, 7)),
    ]
    for action, fields in dice.choices(presses, k=400):
        reply = teacher.send(action, cue=teacher.next_step["cue"], **fields)
        assert reply["type"] == "done" or action != "next" or teacher.room["phase"] == "ended", reply
        seen = ada.catch_up().room
        recounted = seen["question"] and (seen["question"]["results"] or {}).get("recount")
        if seen["table"] and not (seen["switches"]["count"] or recounted):
            assert not any(part.get("count") for part in [seen["table"]["view"], *seen["table"]["steps"]])

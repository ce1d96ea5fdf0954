"""The lesson plans run to their end, and their notes are true of the cards that they stage."""

import pytest

from tests.support.classes import Classroom
from webapp.lessons.catalogue import PLANS


def played(teacher, title):
    """The player's hand at each card of a step of the plan on soft hands."""
    teacher.do("follow", plan="soft-and-hard")
    teacher.do("go", step=[str(step.title) for step in PLANS["soft-and-hard"].steps].index(title))
    totals = []
    while teacher.next_step["kind"] != "begin":
        for step in teacher.next()["table"]["steps"]:
            hand = step["seats"]["0"]["hands"][0] if step["kind"] == "card" and step["seats"] else None
            if hand and len(hand["cards"]) > 1:
                totals.append(
                    f"{'soft' if hand['soft'] else 'hard'} {hand['total']}" + " doubled" * hand["doubled"]
                )
    return totals


@pytest.mark.parametrize(("key", "plan"), PLANS.items(), ids=PLANS)
def test_a_plan_fills_a_lesson_and_runs_by_one_button_whatever_the_rooms_rules(server, key, plan):
    assert plan.minutes == 40
    assert all(step.notes for step in plan.steps)
    teacher = Classroom(server, rules={"decks": 1, "reshuffle_below": 1, "hole_card": "none"}).teacher
    teacher.do("follow", plan=key)
    teacher.press_until("reopen")
    titles = dict.fromkeys(seen["step"]["title"] for seen in teacher.heard if seen.get("step"))
    assert list(titles) == [str(step.title) for step in plan.steps]


@pytest.mark.parametrize(
    ("title", "totals"),
    [
        ("Watch the ace drop", "soft 17, hard 15, hard 20, hard 5, soft 16, soft 17, soft 21"),
        ("Two 17s against a 9", "hard 17, soft 17, soft 20"),
        ("You decide: soft 18 against a 9", "soft 18, soft 20"),
    ],
)
def test_the_staged_hands_go_as_the_notes_say(teacher, title, totals):
    assert played(teacher, title) == totals.split(", ")


def test_the_two_17s_stand_alike_and_hit_differently(server):
    hard, soft = (server.post("odds", player=cards, up="9S")[1]["ev"] for cards in ("10D 7C", "AS 6H"))
    assert hard["stand"] == pytest.approx(soft["stand"], abs=0.01)
    assert hard["hit"] < hard["stand"] < soft["hit"] - 0.2


@pytest.mark.parametrize("plan", PLANS.values(), ids=PLANS)
def test_the_last_step_leads_to_a_page_that_opens(server, plan):
    assert server.request("GET", plan.steps[-1].link.path).status == 200

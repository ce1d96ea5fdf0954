"""A class without phones: the teacher takes down its choice or a show of hands."""

import json
import re

import pytest

from tests.support.classes import Classroom
from tests.support.servers import Server
from webapp.lessons.catalogue import PLANS
from webapp.questions.checks import CHECKS

TOPIC = "soft-and-hard"
SOFT_18 = {"cards": "AS 7H", "up": "9D"}


@pytest.fixture
def teacher(room):
    room.teacher.do("switch", name="phoneless", on=True)
    return room.teacher


def tally(teacher, choice=None, **hands):
    answers = [[choice, ""]] if choice else [[key, str(count)] for key, count in hands.items()]
    return teacher.do("tally", question=teacher.room["question"]["number"], answers=answers)


def votes(view):
    return {bar["key"]: bar["votes"] for bar in view["question"]["results"]["bars"] if bar["votes"]}


def words_of(page):
    return " ".join(re.sub(r"<[^>]+>", " ", page).split())


def cells(row, names):
    return [row[name] for name in names.split()]


def test_hands_are_corrected_until_the_reveal_which_works_from_them(room, teacher):
    teacher.start("hand", **SOFT_18)
    tally(teacher, hit=2, stand=91)
    before = tally(teacher, hit=4, stand=19, double=0)
    assert before["front"]["tallied"] == {"hands": [["hit", 4], ["stand", 19]], "choice": None}
    assert '"right"' not in json.dumps([before, room.projector().room])

    revealed = teacher.next()
    assert votes(revealed) == {"hit": 4, "stand": 19}
    assert (
        revealed["question"]["results"]["commonest_wrong"]["misconception"]["name"] == "Soft 18 always stands"
    )
    assert teacher.send("tally", question=1, answers=[])["code"] == "too_late"
    (row,) = room.rows("questions.csv")
    assert cells(row, "answered right commonest_wrong_count by_hands class_choice") == [
        "23",
        "4",
        "19",
        "23",
        "",
    ]
    assert room.rows() == []
    assert "Hands raised What is true Soft 18 always stands 19" in words_of(room.fetch("report"))


def test_a_choice_is_never_a_count_of_students(room, teacher):
    teacher.start("hand", **SOFT_18)
    tally(teacher, "stand")
    revealed = teacher.next()
    assert votes(revealed) == {}
    assert revealed["question"]["results"]["commonest_wrong"]["picked"]
    (row,) = room.rows("questions.csv")
    assert cells(row, "answered right commonest_wrong_count by_hands") == [""] * 4
    assert cells(row, "class_choice class_choice_right misconception") == [
        "Stand",
        "0",
        "Soft 18 always stands",
    ]
    assert "%" not in words_of(room.fetch("report").partition("<main")[2].partition("</main")[0])


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        *(([["17", count]], "Hands for “17”: type a whole") for count in ("-1", "2.5", "501", "many")),
        ([["17", "3"], ["7", ""]], "Hands for “7”"),
        ([["17", "300"], ["7", "201"]], "at most 500"),
        ([["", "3"]], "Type the number"),
        ([["soft", ""]], "not a number"),
    ],
)
def test_a_faulty_tally_is_refused_and_the_last_one_stands(teacher, answers, message):
    teacher.start("number", prompt="How many?", answer=17)
    kept = tally(teacher, "17")["front"]["tallied"]
    assert message in teacher.send("tally", question=1, answers=answers)["message"]
    assert teacher.room["front"]["tallied"] == kept


def test_only_the_teacher_tallies(room, teacher):
    teacher.start("hand", **SOFT_18)
    for other in room.projector(), room.join("Ada"):
        assert other.send("tally", question=1, answers=[["hit", "9"]])["type"] == "refused"


def test_hands_are_added_to_the_phones_and_a_repeat_counts_once(room):
    ada, bo, teacher = room.join("Ada"), room.join("Bo"), room.teacher
    teacher.start("number", prompt="How many?", answer=1.5)
    ada.answer("1.5")
    teacher.do("tally", question=1, answers=[["1,5", "3"], ["−2", " 4 "], ["1½", "1"]])
    assert votes(teacher.next()) == {"-2": 4, "1.5": 5}
    teacher.start("number", prompt="How many?", answer=1.5)
    bo.answer("1.5")
    tally(teacher, **{"1.5": 20})
    teacher.next()
    assert [cells(row, "answered right by_hands") for row in room.rows("questions.csv")] == [["9", "5", "8"]]
    assert [cells(row, "name answered") for row in room.rows()] == [["Ada", "1"], ["Bo", "1"]]


@pytest.mark.parametrize(
    ("taken", "played"), [({"hit": 9, "stand": 8}, "Hit"), ({"choice": "double"}, "Double")]
)
def test_the_class_plays_what_was_tallied(teacher, taken, played):
    teacher.start("class-plays", bets=False, stack="10S 6D 6H 10C 3S")
    teacher.next()
    tally(teacher, **taken)
    assert teacher.next()["front"]["next"]["label"] == f"Play it: {played}"


def test_a_tally_starts_the_step_and_finishes_a_check(teacher):
    teacher.do("follow", plan=TOPIC)
    teacher.do("go", step=1)
    teacher.start("hand", **SOFT_18)
    step = tally(teacher, "hit")["front"]["next"]
    assert (step["can_go_back"], step["answers_at_stake"]) == (False, True)
    assert tally(teacher)["front"]["next"]["can_go_back"]

    teacher.do("go", step=0)
    last = teacher.next(len(CHECKS[TOPIC]) - 1)["question"]
    teacher.next()
    assert teacher.do("go", step=0)["question"] == last
    tally(teacher, last["choices"][0][0])
    teacher.next()
    assert teacher.do("go", step=0)["step"]["progress"][0] == 1


def test_the_gain_keeps_shares_and_choices_apart(room, teacher):
    """Two questions are counted both times, two have a choice, and the rest go unanswered before."""
    taken = {
        "before": [(5, 15), (5, 5), "wrong", (6, 6)],
        "after": [(18, 2), (7, 3), "right", "right", (9, 0)],
    }
    for when, answers in taken.items():
        teacher.start("checks", topic=TOPIC, when=when)
        for pair, answer in zip(CHECKS[TOPIC], answers, strict=False):
            question = getattr(pair, when)
            keys = {
                "right": question.answer.key,
                "wrong": next(o.key for o in question.options if not o.is_right),
            }
            if answer in keys:
                tally(teacher, keys[answer])
            else:
                tally(teacher, **dict(zip(keys.values(), answer, strict=True)))
            teacher.next(2 if when == "after" else 1)
    report = words_of(room.fetch("report"))
    assert "share of right answers went from 38% before the lesson to 80% after it" in report
    assert "choice was right 0 out of 2 times before the lesson, and 2 out of 2 after it" in report
    assert "By student" not in report


def test_duplicate_is_played_at_one_table(room, teacher):
    ada = room.join("Ada")
    teacher.start("duplicate", rounds=1, stack="10S 10D 8H 10C 3S")
    dealt = teacher.next()
    assert dealt["table"]["steps"]
    assert ada.catch_up().room["table"] is None
    assert teacher.send("next", cue=teacher.next_step["cue"])["code"] == "not_now"
    teacher.do("play", move="hit")
    assert teacher.send("play", move="hit", cue=dealt["front"]["next"]["cue"])["code"] == "stale"
    board = teacher.next()["board"]
    (mistake,) = board["shared"]["mistakes"]
    assert (board["lines"], mistake["advised"], board["shared"]["net"]) == ([], "stand", 1000)
    assert not teacher.next_step["can_go_back"]
    assert [row["duplicate_rank"] for row in room.rows()] == [""]
    assert f"Chips won 1 1 1 {mistake['cost'] / 100:.2f} +10" in words_of(room.fetch("report"))


@pytest.mark.parametrize("plan", PLANS)
def test_a_plan_runs_to_its_end(room, teacher, plan):
    teacher.do("follow", plan=plan)
    while (view := teacher.room)["phase"] != "ended":
        if (question := view["question"]) and not question["results"]:
            tally(teacher, **{question["choices"][0][0] if question["choices"] else "2": 20})
        if view["board"] and view["table"] and (legal := view["table"]["view"]["legal"]):
            teacher.do("play", move="stand" if "stand" in legal else "decline")
        else:
            teacher.next()
    assert {row["answered"] for row in room.rows("questions.csv")} == {"20"}
    assert "The class’s share of right answers went from" in room.fetch("report")


def test_a_tally_survives_a_restart(tmp_path):
    with Server(tmp_path) as server:
        room = Classroom(server)
        room.teacher.do("switch", name="phoneless", on=True)
        room.teacher.start("number", prompt="How many?", answer=17)
        before = tally(room.teacher, **{"7": 3, "17": 20})
    with Server(tmp_path) as server:
        assert room.teacher.connect(server).room == before


@pytest.mark.parametrize(
    ("activity", "given", "language", "expected"),
    [
        ({"type": "choice", "choices": ["007", "1.50"], "right": 1}, "2", "de", ["'007", "'1.50"]),
        ({"type": "choice", "choices": ["=1+1", "%(x)s"], "right": 1}, "2", "en", ["'=1+1", "%(x)s"]),
        ({"type": "number", "answer": 0.375}, "-12500", "en", ["0.375", "-12500"]),
        ({"type": "number", "answer": 1200.125}, "100", "de", ["1200,125", "100"]),
    ],
)
def test_own_words_and_numbers_reach_the_report_as_typed(room, teacher, activity, given, language, expected):
    prompt = "43% of <b>hands</b> {0}"
    teacher.do("start", activity={**activity, "prompt": prompt})
    tally(teacher, **{given: 3})
    teacher.next()
    (row,) = room.rows(f"questions.csv?lang={language}", delimiter=";" if language == "de" else ",")
    assert cells(row, "prompt answer commonest_wrong") == [prompt, *expected]
    assert "43% of &lt;b&gt;hands&lt;/b&gt; {0}" in room.fetch("report")


def test_an_exercise_of_moves_is_worked_together_from_the_start(teacher):
    teacher.start("exercise", lesson=TOPIC, step="build-soft")
    assert teacher.next_step["label"] == "Once more"
    work = teacher.room["exercise"]["teachers"]
    assert teacher.do("work", step=work["step"], turn=0, move="6")["exercise"]["teachers"]["turn"] == 1

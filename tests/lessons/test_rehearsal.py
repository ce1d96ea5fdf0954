"""Rehearsals and previews, without a server."""

from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.background import finish, greenlets_started
from tests.support.lessons import MATERIALS
from tests.support.servers import eventually
from webapp.classroom.activities.class_plays import ClassPlays
from webapp.classroom.activities.count_check import CountCheck
from webapp.classroom.activities.demo import Demo
from webapp.classroom.activities.duplicate import Duplicate
from webapp.classroom.activities.own_questions import OwnChoice, OwnNumber
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.activities.staged_hand import StagedHand
from webapp.classroom.lesson import Lesson, LessonStep
from webapp.classroom.room import requests
from webapp.classroom.room.audience import Listener
from webapp.classroom.room.handout import Handout
from webapp.classroom.room.messages import Done
from webapp.classroom.supplies import Supplies
from webapp.exercises.kinds.trials import Trials
from webapp.lessons.catalogue import BUILT_IN
from webapp.lessons.rehearsal import places, robots
from webapp.lessons.rehearsal import room as rehearsals
from webapp.lessons.rehearsal.preview import preview
from webapp.lessons.rehearsal.robots import ROBOTS, YOU
from webapp.text import Words

SUPPLIES, NAMES = Supplies(MATERIALS), robots.names(str)
EVERY_LESSON = [
    pytest.param(key, marks=[pytest.mark.slow] * key.endswith("counting")) for key in sorted(BUILT_IN)
]
SOFT_18 = StagedHand(cards="AS 7H", up="9D")


def lesson_of(*activities):
    steps = (LessonStep(Words("Step"), activity, f"s{at}") for at, activity in enumerate(activities))
    return Lesson(Words("Mine"), Words(""), tuple(steps))


def shown(activity, question=1):
    return preview(lesson_of(activity), "s0", question, SUPPLIES, NAMES)


class Teacher:
    def __init__(self, lesson):
        self.rehearsal = rehearsals.Rehearsal(lesson, SUPPLIES, NAMES, Random(1))
        self.room, self.heard, self.ids = self.rehearsal.state, [], map(str, count())
        self.line = Listener("projector", None, "en", lambda message: message, self.heard.append, None)

    def send(self, kind, *fields):
        self.rehearsal.direct(self.line, kind(next(self.ids), *fields))
        return self.heard[-1]

    def next(self):
        assert isinstance(self.send(requests.Next, self.room.cue), Done)
        return self


@pytest.mark.parametrize("key", EVERY_LESSON)
def test_the_robots_do_every_step_of_a_built_in_lesson_to_its_end(key):
    teacher = Teacher(BUILT_IN[key])
    room, seen = teacher.room, set()
    while not teacher.next().room.ended:
        seen.add(room.place)
        if room.poll and room.poll.revealed:
            assert set(room.poll.answers) == set(ROBOTS)
        if (work := room.own_work) and not work.open:
            assert set(work.players) == set(ROBOTS)
            for robot, own in work.players.items():
                if isinstance(work, Handout):
                    task = SUPPLIES.exercise(work.name)
                    assert (task.student_screen if isinstance(task, Trials) else task.screen)(own.moves).done
                else:
                    assert work.has_finished(robot)
    assert seen == set(range(len(BUILT_IN[key].steps)))
    report = teacher.rehearsal.report()
    assert {line.name for line in report.students} == {"You", *(f"Robot {robot}" for robot in range(1, 13))}
    assert all(line.answered == 12 for line in report.questions)
    assert len(report.checks) == bool(report.misconceptions) == (key != "learn/how-to-play")
    for check in report.checks:
        assert check.gain.before <= check.gain.asked / 2 < check.gain.asked * 3 / 4 <= check.gain.after


@pytest.mark.parametrize("key", EVERY_LESSON)
def test_every_step_of_a_built_in_lesson_has_a_preview(key):
    for step in BUILT_IN[key].steps:
        moments = preview(BUILT_IN[key], step.id, 1, SUPPLIES, NAMES).moments
        assert {view.step.title for each in moments for view in (each.projector, each.phone)} == {step.title}
        if moments[0].projector.exercise:
            assert moments[0].you.work.screen.controls


def test_the_robots_answer_a_few_at_a_time_and_mostly_right_or_with_a_misconception():
    teacher = Teacher(lesson_of(SOFT_18)).next()
    poll, counts = teacher.room.poll, []
    while teacher.rehearsal.act():
        counts.append(len(poll.answers))
    assert counts == [2, 4, 6, 8, 10, 12]
    wrong = [poll.bar(key) for key in poll.answers.values() if key != "hit"]
    assert 2 <= len(wrong) <= 4
    assert all(bar.misconception for bar in wrong)


@pytest.mark.parametrize(("answer", "near"), [(0.5, {"-0.5", "1.5"}), (999_999, {"999998"})])
def test_a_wrong_number_is_a_near_one(answer, near):
    room = Teacher(lesson_of(OwnNumber(prompt="?", answer=answer))).next().next().room
    assert len(room.poll.answers) == 12
    assert set() < set(room.poll.answers.values()) - room.poll.right <= near


def test_the_robots_wait_during_a_pause_and_never_answer_for_the_teacher():
    teacher = Teacher(lesson_of(SOFT_18)).next()
    teacher.send(requests.Switch, "paused", True)
    assert not teacher.rehearsal.act()
    assert YOU not in teacher.next().next().room.poll.answers


def test_without_phones_only_the_tally_counts():
    teacher = Teacher(lesson_of(SOFT_18))
    teacher.send(requests.Switch, "phoneless", True)
    teacher.next().send(requests.Tally, 1, (("hit", "9"), ("stand", "4")))
    report = teacher.next().rehearsal.report()
    assert (report.students, report.questions[0].answered, report.questions[0].right) == ([], 13, 9)


def test_a_rehearsal_acts_by_itself_until_it_is_stopped(monkeypatch):
    monkeypatch.setattr(rehearsals, "BEAT_SECONDS", 0.001)
    teacher = Teacher(lesson_of(Duplicate(rounds=1))).next()
    with greenlets_started() as started:
        teacher.rehearsal.listen(teacher.line)
        teacher.rehearsal.start()
        eventually(lambda: finish(started, patience=0.02) and teacher.heard[-1].front.answered == 12)
        teacher.rehearsal.stop()
        teacher.rehearsal.leave(teacher.line)
        assert finish(started, patience=30) == []


def test_a_rehearsal_keeps_to_its_lesson_and_to_a_length(monkeypatch):
    teacher = Teacher(lesson_of(SOFT_18))
    for request in [(requests.Follow, None), (requests.SetPace, 1), (requests.Remove, 1)]:
        assert teacher.send(*request).code == "not_in_a_rehearsal"
    monkeypatch.setattr(rehearsals, "MOST_ENTRIES", teacher.room.seq + 1)
    assert teacher.next().send(requests.Next, teacher.room.cue).code == "rehearsal_too_long"


def test_the_rehearsal_that_was_left_alone_longest_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(places, "MOST", 3)
    monkeypatch.setattr(places, "MOST_FOR_ONE", 2)
    held, lost = places.Places(), []
    tabs = {name: lambda name=name: lost.append(name) for name in ["a1", "b1", "b2", "b3", "c1"]}
    for name in ["a1", "b1", "b2", "b1", "b3", "c1"]:
        held.use(tabs[name], name[0])
    assert lost == ["b2", "a1"]


def test_a_preview_shows_the_question_and_then_its_answer():
    question, answer = shown(SOFT_18).moments
    assert (question.projector.question.results, question.is_simulated) == (None, False)
    assert [bar.key for bar in answer.projector.question.results.bars if bar.right] == ["hit"]
    assert answer.projector.question.results.commonest_wrong.misconception
    assert (answer.you.question, answer.is_simulated) == (answer.phone.question.number, True)


def test_a_reveal_adds_up_a_staged_hand_but_not_the_cards_of_a_teachers_own_question():
    own = OwnNumber(prompt="The count?", answer=-1, cards="AS 7H")
    assert [shown(each).moments[1].projector.question.values for each in (SOFT_18, own)] == [(11, 7), None]


@pytest.mark.parametrize("activity", [Demo(), Demo(by_card=False, skip_to=4), ClassPlays(), CountCheck()])
def test_a_preview_of_a_table_has_cards_on_it_and_always_the_same(activity):
    first, again = shown(activity), shown(activity)
    assert len(first.moments[0].projector.table.view.seats[0].hands[0].cards) >= 2
    assert first == again


def test_made_up_questions_hold_still_while_their_step_is_edited():
    def cards(lesson, question):
        return preview(lesson, "s0", question, SUPPLIES, NAMES).moments[0].projector.question.cards

    before = lesson_of(Questions("total", 3))
    step = replace(before.steps[0], title=Words("Reworded"), activity=Questions("total", 9))
    assert cards(before, 1) != cards(before, 2) == cards(replace(before, steps=(step,)), 2)
    assert SUPPLIES.seed is None
    last = shown(Questions("total", 3), question=99)
    assert (last.question, last.questions, last.moments[0].projector.step.progress) == (3, 3, (3, 3))


def test_other_cards_get_another_number_so_that_the_pages_draw_them():
    numbers = {shown(replace(SOFT_18, up=up)).moments[0].phone.question.number for up in ("9D", "6D")}
    assert len(numbers) == 2


def test_a_step_with_faults_has_no_preview_but_the_others_do():
    lesson = lesson_of(OwnChoice(), SOFT_18)
    unfinished, whole, gone = (preview(lesson, id_, 1, SUPPLIES, NAMES) for id_ in ("s0", "s1", "s2"))
    assert (unfinished.moments, str(unfinished.problems[0])) == ([], "Write the question.")
    assert len(whole.moments) == 2
    assert gone.moments == gone.problems == []

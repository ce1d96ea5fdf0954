"""What an assigned lesson records."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import select

from tests.support.lessons import MATERIALS, right_moves, wrong_moves
from tests.support.odd_lessons import EVERY_KIND, odd_lesson
from tests.support.school.stored_class import StoredClass
from webapp.classroom.alone.counted_rounds import CountedRounds
from webapp.classroom.alone.rounds import Rounds
from webapp.exercises.kinds.check import CheckStep
from webapp.exercises.kinds.prediction import Prediction
from webapp.exercises.kinds.series import Series
from webapp.lessons.catalogue import BUILT_IN, STUDY_SLUGS
from webapp.lessons.plain_form import from_plain
from webapp.lessons.study import StepRequest
from webapp.school.doing.lesson import carry_out, is_built_in_study, laid_out, question_title
from webapp.school.review import review_lesson
from webapp.school.tasks import LessonTask
from webapp.school.work import Work
from webapp.store.errors import StorageError
from webapp.store.opening import open_database
from webapp.store.schema import attempts
from webapp.store.school.tries import TryStore
from webapp.text import InputError

SLIDE = {"title": "Read this"}
SOFT_18 = {"type": "hand", "id": "soft", "cards": "AS 7H", "up": "9D"}


def lesson_of(*steps):
    lesson, faults = from_plain({"title": "Mine", "step": list(steps)})
    assert faults == []
    return lesson


def named(topic, name):
    return {"type": "exercise", "id": name, "lesson": topic, "step": name}


class Student:
    def __init__(self, database, lesson):
        self.group = StoredClass(database)
        (member,), assignment = self.group.add("Ada"), self.group.give(LessonTask(lesson))
        self.work = Work(database, member, assignment, self.group.begin(member, assignment))
        self.task = self.work.task()
        self.lesson, self.shown = laid_out(self.task.lesson), None
        self.send("show")

    def send(self, command, value="", seen=None):
        """From the latest screen, or else from the one that was `seen`."""
        seen, current = seen or self.shown, TryStore(self.work.database).find(self.work.current.id)
        asked = StepRequest(command, value, *((seen.step, seen.revision) if seen else ()))
        self.shown = carry_out(replace(self.work, current=current), self.lesson, MATERIALS, asked)
        return self.shown

    def play(self, step, *moves):
        assert self.send("go", step).carried_out
        assert all(self.send("move", move).carried_out for move in moves)
        return self

    @property
    def standing(self):
        return self.group.scored()[0]

    @property
    def attempts(self):
        columns = (attempts.c[name] for name in ("question", "answer", "verdict", "misconception", "role"))
        query = select(*columns).filter_by(try_id=self.work.current.id).order_by(attempts.c.number)
        return list(map(tuple, self.work.database.read(query)))


class Witness:
    """Counts answers by what the screens say, with no word from an exercise on what a move answered."""

    def __init__(self):
        self.answers, self.asked, self.passed, self.done = [], set(), Counter(), set()

    def see(self, name, exercise, move, screen):
        is_deal = move == "bet" or (isinstance(exercise, Rounds) and move.isdigit())
        if isinstance(exercise, Prediction | Series | Rounds | CountedRounds) and not is_deal:
            if isinstance(exercise, CheckStep):
                is_right, role = move == exercise.question.answer.key, "check"
            else:
                is_right, role = screen.feedback.verdict == "right", "scored"
            key = f"{name}#{self.passed[name] + 1}" if isinstance(exercise, Series | Rounds) else name
            self.answers.append((key, is_right, "again" if key in self.asked or name in self.done else role))
            self.asked.add(key)
            self.passed[name] += is_right or isinstance(exercise, Rounds)
        if screen.done:
            self.done.add(name)


def any_move(exercise, screen, dice):
    if screen.controls and screen.controls.keys and screen.controls.kind != "number":
        return dice.choice(screen.controls.keys).move
    return dice.choice([*right_moves(exercise)[-1:], "2", "-1", "nonsense"])


def play_at_random(student, dice):
    """Two devices, of which either may be behind, send moves once or twice. Then the rest is done well."""
    witness, steps = Witness(), {step.name: step for step in student.lesson.steps}
    devices = [student.shown, student.shown]

    def send(command, value, seen):
        latest = student.shown
        try:
            reply = student.send(command, value, seen)
        except InputError:
            return seen
        assert reply.carried_out == (seen.revision == latest.revision)
        if reply.carried_out and command == "move":
            witness.see(seen.step, steps[seen.step].make(MATERIALS), value, reply.screen)
            # An answer in the check before leads straight on.
            witness.done |= {seen.step} if steps[seen.step].kind == "unmarked" else set()
        elif reply.carried_out and command == "repeat":
            witness.passed[seen.step] = 0
        return reply

    for _ in range(8 * len(steps)):
        seen = devices[device := dice.random() < 0.2]
        command = dice.choices(["move", "go", "repeat"], [1, 3, 1] if seen.screen.done else [20, 1, 1])[0]
        move = any_move(steps[seen.step].make(MATERIALS), seen.screen, dice)
        value = dice.choice(list(steps)) if command == "go" else move
        for _ in range(dice.choice((1, 1, 2))):
            devices[device] = send(command, value, seen)
        is_whole = witness.done >= {step.name for step in student.lesson.exercises}
        assert bool(student.standing.finished_at) == is_whole
    for step in student.lesson.exercises:
        if step.name not in witness.done:
            send("repeat", "", send("go", step.name, student.shown))
            for move in right_moves(step.make(MATERIALS)):
                send("move", move, student.shown)
    return witness


PLAYED = {
    **BUILT_IN,
    **{f"own-{seed}": odd_lesson(seed, list(EVERY_KIND), most=3) for seed in range(4)},
    "review": review_lesson(["never-give-up", "ace-is-low", "rounds-up"]),
}


@pytest.mark.parametrize("key", PLAYED)
def test_random_play_leaves_one_attempt_for_each_answer_and_the_score_of_the_first_ones(store, key):
    student = Student(store.database, PLAYED[key])
    answers = play_at_random(student, Random(key)).answers
    assert [(key, verdict != "mistake", role) for key, _, verdict, _, role in student.attempts] == answers
    marks, standing = [is_right for _, is_right, role in answers if role == "scored"], student.standing
    assert (standing.right, standing.answered) == (sum(marks), len(marks))
    assert marks
    assert standing.finished_at
    assert standing.done == standing.length == len(student.lesson.exercises)
    assert is_built_in_study(student.task.lesson) == (key in STUDY_SLUGS)


def test_the_misconception_is_that_of_the_answer_given_and_not_the_one_on_screen(location):
    steps = named("counting", "rich-busts"), named("counting", "memory"), SOFT_18, {**SOFT_18, "id": "more"}
    with closing(open_database(location)) as database:
        student = Student(database, lesson_of(*steps))
        assert (
            student.play("rich-busts", "lower").shown.screen.feedback.misconception.key == "dealer-busts-more"
        )
        student.send("repeat")
        student.play("rich-busts", "higher").play("soft", "stand").play("more", "hit")
        assert student.attempts == [
            ("rich-busts", "lower", "mistake", None, "scored"),
            ("rich-busts", "higher", "mistake", "dealer-busts-more", "again"),
            ("soft", "stand", "mistake", "soft-18-stands", "scored"),
            ("more", "hit", "right", None, "scored"),
        ]
        standing = student.standing
        assert (standing.right, standing.answered, standing.done, standing.length) == (1, 3, 3, 4)


def test_in_a_series_the_same_wrong_answer_twice_is_two_attempts_and_only_the_first_is_scored(store):
    student = Student(store.database, lesson_of(named("counting", "keep-count")))
    # A 5 and a 3.
    student.play("keep-count", "-1", "-1", "1", "2").send("go", "keep-count")
    assert [(key, verdict, role) for key, _, verdict, _, role in student.attempts] == [
        ("keep-count#1", "mistake", "scored"),
        ("keep-count#1", "mistake", "again"),
        ("keep-count#1", "right", "again"),
        ("keep-count#2", "right", "scored"),
    ]


def test_playing_known_cards_again_adds_nothing_to_the_score(store):
    rounds = {"type": "duplicate", "id": "shoe", "rounds": 1, "stack": "2S 10D 3H 9C 4S 5D 6H"}
    student = Student(store.database, lesson_of(rounds, SOFT_18)).play("shoe", "bet", "stand")
    student.send("repeat")
    student.play("shoe", "bet", "hit", "hit", "hit", "stand")
    assert [role for *_, role in student.attempts] == ["scored", *["again"] * 4]
    assert (student.standing.right, student.standing.answered) == (0, 1)


def test_a_guided_hand_counts_as_a_step_and_its_slips_are_not_recorded(store):
    student = Student(store.database, lesson_of(named("how-to-play", "first-hand")))
    student.play("first-hand", *wrong_moves(student.lesson.exercises[0].make(MATERIALS)))
    assert (student.attempts, student.standing.answered) == ([], 0)
    assert student.standing.finished_at


def test_not_knowing_in_a_check_is_no_misconception_and_costs_nothing(store):
    checks = (
        {"type": "checks", "id": when, "topic": "counting", "when": when} for when in ("before", "after")
    )
    student = Student(store.database, lesson_of(*checks))
    student.play("before/depth", "unsure").play("after/depth", "unsure")
    assert student.attempts == [
        (f"{at}/depth", "unsure", "mistake", None, "check") for at in ("before", "after")
    ]
    assert student.standing.answered == 0


def test_slides_alone_are_finished_on_their_last_page_and_stay_so(store):
    student = Student(store.database, lesson_of(*({**SLIDE, "id": name} for name in "abc"))).play("b")
    assert (student.standing.done, student.standing.length, student.standing.finished_at) == (2, 3, None)
    student.play("c").play("a")
    assert student.standing.finished_at
    assert student.standing.done == 3


def test_a_single_slide_is_finished_by_being_seen(store):
    assert Student(store.database, lesson_of(SLIDE)).standing.finished_at


def test_it_cannot_be_started_again(store):
    student = Student(store.database, lesson_of(SOFT_18)).play("soft", "stand")
    with pytest.raises(InputError, match="cannot be started again"):
        student.send("restart")
    assert student.send("show").done == ("soft",)


def test_an_answer_whose_attempt_cannot_be_saved_is_not_kept_either(store, monkeypatch):
    def failing(*_args):
        def work(connection):
            connection.exec_driver_sql("insert into no_such_table values (1)")

        return work

    student = Student(store.database, lesson_of(SOFT_18)).play("soft")
    with monkeypatch.context() as patch:
        patch.setattr("webapp.school.doing.lesson.recording", failing)
        with pytest.raises(StorageError):
            student.send("move", "stand")
    assert student.send("show").done == ()
    student.send("move", "hit")
    assert student.attempts == [("soft", "hit", "right", None, "scored")]


def test_a_question_is_named_by_its_step_and_its_part():
    several = {"type": "questions", "id": "sums", "title": "Add up", "kind": "total", "count": 12}
    task = LessonTask(lesson_of({**SOFT_18, "title": "100% soft"}, several, named("counting", "keep-count")))
    assert [
        str(question_title(task, key)) for key in ("soft", "sums/1", "sums/12", "keep-count#3", "gone")
    ] == [
        "100% soft",
        "Add up (1 of 12)",
        "Add up (12 of 12)",
        "The running count, question 3",
        "Mine",
    ]


def test_a_teachers_own_question_is_named_by_its_words():
    task = LessonTask(lesson_of({"type": "number", "id": "own", "prompt": "100% of 4?", "answer": 4}))
    assert str(question_title(task, "own")) == "100% of 4?"

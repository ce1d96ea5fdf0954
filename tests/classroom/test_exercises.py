"""The lessons' exercises in a room, as each role's connection hears them. The room runs in this process."""

import json
import uuid
from dataclasses import replace

import gevent
import pytest
from gevent.event import Event

from tests.support import lessons
from tests.support.coaching import LocalOdds
from tests.support.long_rooms import Teaching, listener
from webapp.classroom.activities.checks import Checks
from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.catalogue import offers
from webapp.classroom.reports.export import question_rows
from webapp.classroom.room import requests, screens
from webapp.classroom.room.rooms import Rooms
from webapp.exercises.catalogue import TOPICS, ExerciseName
from webapp.exercises.kinds.trials import Trials
from webapp.exercises.model import Materials
from webapp.jobs.worker import WorkerError
from webapp.lessons.catalogue import PLANS, STUDIES
from webapp.questions.checks import CHECKS
from webapp.store.rooms import RoomStore
from webapp.text import ENGLISH, Text
from webapp.text.as_json import encoder

STEPS = [(slug, step) for slug, lesson in STUDIES.items() for step in lesson.exercises]
BUILD_SOFT, TIP_THE_SHOE = ("soft-and-hard", "build-soft"), ("counting", "tip-the-shoe")


def as_sent(value):
    return json.loads(encoder().encode(value))


def until(wanted):
    with gevent.Timeout(60):
        while not (found := wanted()):
            gevent.sleep(0.001)
    return found


class Page:
    def __init__(self, room, role, student=None):
        self.live, self.texts = room, []
        self.listener = listener(role, student, self.texts)
        room.listen(self.listener)

    def latest(self, kind):
        return next(message for message in map(json.loads, reversed(self.texts)) if message["type"] == kind)

    @property
    def room(self):
        return self.latest("room")

    @property
    def work(self):
        return self.latest("you").get("work") if self.listener.student else self.room["exercise"]["teachers"]

    @property
    def screen(self):
        return until(lambda: self.work["screen"])

    def send(self, request, *values, **named):
        sent = request(uuid.uuid4().hex, *values, **named)
        if self.listener.student:
            self.live.respond(self.listener, self.listener.student, sent)
        else:
            self.live.direct(self.listener, sent)
        return next(reply for reply in map(json.loads, self.texts[::-1]) if reply.get("ack") == sent.id)

    def move(self, move):
        return self.send(requests.ExerciseMove, self.work["step"], self.work["turn"], move)

    def answer(self, key):
        return self.send(requests.Answer, self.room["question"]["number"], key)


class Lesson(Teaching):
    def __init__(self, database, materials=lessons.MATERIALS, students=2):
        super().__init__(database, students, materials=materials)
        self.connect()

    def connect(self):
        self.console, self.projector = Page(self.room, "teacher"), Page(self.room, "projector")
        self.phones = [Page(self.room, "student", student) for student in self.room.state.names]

    def restart(self, materials=lessons.MATERIALS):
        self.room = Rooms(RoomStore(self.database), materials).running(self.record)
        self.room.catch_up()
        self.connect()

    def start(self, slug, name):
        return self.console.send(requests.Start, LessonExercise(slug, name))

    def wait_for_finishers(self, count):
        until(lambda: self.projector.room["front"]["answered"] == count)


@pytest.fixture
def lesson(store):
    return Lesson(store.database)


class GatedOdds(LocalOdds):
    """Its edges wait for `gate`, and fail while it is `broken`."""

    def __init__(self):
        self.gate, self.broken, self.waiting, self.most_waiting = Event(), False, 0, 0
        self.gate.set()

    def edge(self, rules, unseen=None):
        self.waiting += 1
        self.most_waiting = max(self.most_waiting, self.waiting)
        self.gate.wait()
        self.waiting -= 1
        if self.broken:
            raise WorkerError
        return -sum(unseen) / 1000 if unseen else -1


@pytest.fixture
def odds(monkeypatch):
    monkeypatch.setattr(screens, "RETRY_SECONDS", 0.01)
    return GatedOdds()


def check_questions(lesson, exercise):
    ada, bob = lesson.phones
    for number, asked in enumerate(exercise.questions):
        question, [wrong] = (
            asked.question,
            lessons.wrong_moves(getattr(exercise, "parts", [exercise])[number]),
        )
        assert ada.answer(question.answer.key)["score"] == bob.answer(wrong)["out_of"] == number
        lesson.wait_for_finishers(2)
        choices = [] if question.read else [(each.key, each.label) for each in question.options]
        open_question = {"number": number + 1, "kind": "exercise", "cards": [], "values": None, "up": None}
        open_question |= as_sent({"prompt": question.prompt, "choices": choices, "board": asked.board})
        for page in ada, bob, lesson.projector:
            heard = [json.loads(text) for text in page.texts]
            seen = [each["question"] for each in heard if each["type"] == "room" and each["question"]]
            assert max(each["number"] for each in seen) == number + 1
            assert all(each == {**open_question, "results": None} for each in seen if each["number"] > number)
            assert (page.room["console"], page.room["exercise"]) == (None, None)
        assert not {"misconception", "work"} & bob.latest("you").keys()

        lesson.do(requests.Next)
        for page in ada, bob, lesson.projector:
            shown = page.room["question"]
            assert shown["board"] == as_sent(asked.reveal)
            assert shown["results"]["reasons"] == as_sent(question.reasons)
            votes = {bar["key"]: (bar["right"], bar["votes"]) for bar in shown["results"]["bars"]}
            assert (votes[question.answer.key], votes[wrong]) == ((True, 1), (False, 1))
        if number + 1 < len(exercise.questions):
            lesson.do(requests.Next)
    scores = [(line.score.right, line.score.out_of) for line in lesson.room.reporter.report().students]
    assert scores == [(len(exercise.questions),) * 2, (0, len(exercise.questions))]


def check_moves(lesson, exercise):
    ada, bob = lesson.phones
    opening, moves = as_sent(exercise.screen(())), ()
    assert ada.screen == bob.screen == lesson.projector.screen == opening
    for move in lessons.wrong_moves(exercise):
        assert ada.move(move)["type"] == "you"
        moves = exercise.take(moves, move)
        assert ada.screen == as_sent(exercise.screen(moves))
    lesson.wait_for_finishers(1)
    assert lesson.projector.screen == opening
    assert lesson.console.move(lessons.right_moves(exercise)[0])["type"] == "done"
    assert lesson.projector.screen != opening
    for message in map(json.loads, bob.texts):
        assert message.get("work", {}).get("screen") in (None, opening)
        assert message.get("exercise") in (None, {"open": True, "teachers": None})
    lesson.do(requests.Next)
    assert (bob.work, bob.room["exercise"]["teachers"]["screen"]) == (None, lesson.projector.screen)


def check_trials(lesson, exercise):
    ada, bob = lesson.phones
    opening, empty = as_sent(exercise.student_screen(())), lesson.projector.screen
    assert ada.screen == bob.screen == opening
    for move in exercise.whole:
        assert ada.move(move)["type"] == "you"
    lesson.wait_for_finishers(1)
    until(lambda: lesson.projector.screen != empty)
    for message in map(json.loads, bob.texts):
        assert message.get("work", {}).get("screen") in (None, opening)
        assert message.get("exercise") in (None, {"open": True, "teachers": None})
    lesson.do(requests.Next)
    assert bob.work is None
    until(lambda: bob.room["exercise"]["teachers"]["screen"] == lesson.projector.screen)


@pytest.mark.parametrize(
    ("slug", "name"), [(slug, step.name) for slug, step in STEPS if step.kind == "exercise"], ids=str
)
@pytest.mark.slow
def test_every_exercise_runs_in_a_room_and_nobody_is_sent_what_is_not_yet_theirs(lesson, slug, name):
    exercise = lessons.exercise(slug, name)
    assert lesson.start(slug, name)["type"] == "done"
    check_work = check_trials if isinstance(exercise, Trials) else check_moves
    (check_questions if exercise.questions else check_work)(lesson, exercise)
    assert lesson.console.room["front"]["next"]["label"] == "Once more"


def test_the_console_offers_every_exercise_and_a_check_only_in_the_rooms_own_form(lesson):
    offered = [offer.activity for group in offers().values() for offer in group]
    for slug, step in STEPS:
        when = step.name.partition("/")[0]
        assert (LessonExercise(slug, step.name) if step.kind == "exercise" else Checks(slug, when)) in offered
    for name in "before/" + CHECKS["counting"][0].key, "after/" + CHECKS["counting"][0].key, "close", "other":
        assert lesson.start("counting", name)["code"] == "no_such_exercise"
    assert lesson.start("other", "ace")["code"] == "no_such_exercise"
    assert lesson.console.room["phase"] == "waiting"


def test_a_question_counts_once_and_keeps_its_marking_when_the_lesson_is_edited(lesson, monkeypatch):
    ada, bob = lesson.phones
    for answer in "soft", "hard":
        lesson.start("soft-and-hard", "ace-drops")
        ada.answer(answer)
        bob.answer("hard")
        lesson.do(requests.Next)
    assert [(page.latest("you")["score"], page.latest("you")["out_of"]) for page in (ada, bob)] == [
        (0, 1),
        (1, 1),
    ]
    _heads, row = question_rows(lesson.room.reporter.report(), ENGLISH)
    assert row[1:4] == ["One card too many", "This soft 17 is about to draw a 9. What will it be?", "AS 6H"]
    assert row[5:11] == ["Hard 16", 2, 1, "Soft 16", 1, "A soft hand stays soft"]

    named = TOPICS["soft-and-hard"].exercises
    monkeypatch.setitem(named, "ace-drops", replace(named["second-ace"], title=Text("One card too many")))
    shown = lesson.projector.room["question"]
    lesson.restart()
    until(lambda: lesson.room._supplies.made)
    assert list(question_rows(lesson.room.reporter.report(), ENGLISH))[1] == row
    now = Page(lesson.room, "projector").room["question"]
    assert (now["results"], now["board"], now["cards"]) == (shown["results"], None, ["AS", "6H"])


def test_a_plan_runs_the_simulations_of_its_next_step_while_the_class_is_on_this_one(store):
    asked, key = [], "why-the-house-wins"
    materials = Materials(LocalOdds, lambda trips: asked.append(trips) or lessons.simulate(trips))
    lesson = Lesson(store.database, materials)
    lesson.room.direct(listener(), requests.Follow("follow", key), PLANS.get)
    before = [step.id for step in PLANS[key].steps].index("doubling-players") - 1
    assert lesson.console.send(requests.Go, before)["type"] == "done"
    until(lambda: ExerciseName(key, "doubling-players") in lesson.room._supplies.made)
    assert lesson.room.state.place == before
    assert tuple(asked) == TOPICS[key].exercises["doubling-players"].simulations


def test_a_series_goes_on_after_a_restart_and_its_board_comes_back(lesson):
    lesson.start("how-to-play", "who-wins")
    for _ in range(2):
        lesson.do(requests.Next)
    shown = lesson.projector.room["question"]
    lesson.restart()
    for page in lesson.projector, *lesson.phones:
        until(lambda: page.room["question"] == shown)  # noqa: B023 (it runs at once)
    assert lesson.projector.room["step"]["progress_text"] == "Question 2 of 3"


def test_a_repeat_acts_once_and_a_bad_or_late_move_not_at_all(lesson):
    lesson.start(*BUILD_SOFT)
    for page in lesson.phones[0], lesson.console:
        step = page.work["step"]
        for _ in range(2):
            assert page.send(requests.ExerciseMove, step, 0, "2")["type"] != "refused"
        assert page.move("joker")["code"] == "bad_move"
        assert (page.work["turn"], len(page.screen["board"]["hands"][0]["cards"])) == (1, 2)
    lesson.start(*BUILD_SOFT)
    assert lesson.phones[1].send(requests.ExerciseMove, step, 0, "2")["code"] == "too_late"
    lesson.start("how-to-play", "ace")
    assert lesson.phones[1].send(requests.ExerciseMove, step + 2, 0, "17")["code"] == "too_late"


def test_a_pause_and_the_close_hold_the_moves_and_back_lets_the_class_go_on(lesson):
    ada = lesson.phones[0]
    lesson.start(*BUILD_SOFT)
    ada.move("2")
    screen, step = ada.screen, ada.work["step"]
    until(lambda: lesson.console.room["front"]["next"]["answers_at_stake"])
    lesson.do(requests.Switch, "paused", True)
    assert ada.move("4")["code"] == "paused"
    for _resume_and_close in range(2):
        lesson.do(requests.Next)
    assert ada.send(requests.ExerciseMove, step, 1, "4")["code"] == "too_late"
    lesson.do(requests.Back)
    assert ada.screen == screen
    ada.move("4")
    assert ada.screen["done"]


def test_moves_outlast_a_restart_a_late_joiner_takes_part_and_starting_again_stays_finished(lesson):
    lesson.start(*BUILD_SOFT)
    lesson.phones[0].move("2")
    lesson.room.join("late", "Late", from_elsewhere=True)
    lesson.restart()
    ada, _bob, late = lesson.phones
    ada.move("4")
    late.move("6")
    assert ada.screen["done"]
    lesson.wait_for_finishers(2)
    ada.move(None)
    assert not ada.screen["done"]
    lesson.restart()
    lesson.wait_for_finishers(2)
    assert [line["answered"] for line in lesson.console.room["console"]["roster"]] == [True, False, True]
    assert lesson.room.reporter.report().questions == []


def test_the_room_goes_on_while_an_exercise_is_made_and_is_unmoved_if_that_fails(store, odds):
    lesson = Lesson(store.database, Materials(odds, None))
    lesson.do(requests.Start, Questions("total", hands=("AS 6H",)))
    odds.gate.clear()
    odds.broken = True
    starting = gevent.spawn(lesson.start, "counting", "which-helps")
    until(lambda: odds.waiting)
    assert lesson.phones[0].answer("17")["answer"] == "17"
    odds.gate.set()
    assert starting.get()["code"] == "odds_failed"
    assert lesson.projector.room["step"]["title"] == "Quick questions"


def test_a_class_waits_for_one_slow_screen_at_a_time_and_a_failed_one_loses_no_move(store, odds):
    lesson = Lesson(store.database, Materials(odds, None), students=30)
    lesson.start(*TIP_THE_SHOE)
    assert lesson.projector.screen
    odds.gate.clear()
    odds.broken = True
    ranks = [str(2 + number % 9) for number in range(30)]
    moving = [gevent.spawn(phone.move, rank) for phone, rank in zip(lesson.phones, ranks, strict=True)]
    assert {(each.get()["work"]["turn"], each.get()["work"]["screen"]) for each in moving} == {(1, None)}
    assert lesson.console.send(requests.Switch, "locked", True)["type"] == "done"
    odds.gate.set()
    until(lambda: all(phone.work["failed"] for phone in lesson.phones))
    odds.broken = False
    assert [phone.screen["board"]["shoe"]["marked"] for phone in lesson.phones] == [
        [int(rank)] for rank in ranks
    ]
    assert odds.most_waiting == 1


def test_a_number_that_could_not_be_tallied_is_asked_again(lesson):
    ada, bob = lesson.phones
    lesson.start("counting", "divide")
    assert ada.answer("999999.999999999999")["code"] == "not_a_number"
    assert bob.answer("999999.5")["answer"] == "999999.5"
    lesson.do(requests.Next)
    bars = lesson.projector.room["question"]["results"]["bars"]
    assert [(bar["key"], bar["votes"]) for bar in bars] == [("3", 0), ("999999.5", 1)]
    assert lesson.room.reporter.report().questions[0].answered == 1

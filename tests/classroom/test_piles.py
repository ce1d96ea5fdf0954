"""A class's own trials, piled up on the front screens."""

from random import Random
from types import SimpleNamespace

import pytest
from gevent.event import Event

from tests.classroom.test_exercises import Lesson, Page, as_sent, check_trials, until
from tests.support.lessons import MATERIALS
from webapp.classroom import lesson as document
from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.room import pile, requests
from webapp.classroom.supplies import Supplies
from webapp.exercises.catalogue import TOPICS
from webapp.exercises.kinds.trials import CROWD
from webapp.exercises.model import Materials
from webapp.jobs.worker import WorkerError
from webapp.lessons.rehearsal import robots
from webapp.lessons.rehearsal.preview import preview
from webapp.lessons.rehearsal.room import Rehearsal
from webapp.text import Words

DEALS, RESULTS = ("chances", "own-deals"), ("why-the-house-wins", "own-results")


@pytest.fixture
def lesson(store, monkeypatch):
    monkeypatch.setattr(pile, "REST_SECONDS", 0.001)
    return Lesson(store.database, students=3)


def figures(page):
    return [figure["text"] for figure in page.screen["board"]["figures"]]


def play(page, *moves):
    for move in moves:
        assert page.move(move)["type"] != "refused"


def wait_for_deals(page, count):
    until(lambda: figures(page)[1] == str(count))


def luck_of(lesson):
    return [work.moves[0] for work in lesson.room.state.handout.players.values()]


@pytest.mark.parametrize("name", [DEALS, RESULTS])
def test_a_phone_gets_only_its_own_trials_until_the_end_and_nobody_gets_the_luck(store, name):
    lesson = Lesson(store.database)
    lesson.start(*name)
    check_trials(lesson, TOPICS[name[0]].exercises[name[1]].make(MATERIALS))
    seed = luck_of(lesson)[0].split()[1]
    assert not any(seed in str(page.texts) for page in (*lesson.phones, lesson.projector, lesson.console))


def test_the_pile_is_the_sum_of_everyones_deals_and_only_grows_at_its_end(lesson):
    lesson.start(*DEALS)
    ada, bob, _ = lesson.phones
    play(ada, *["10"] * 6)
    play(bob, *["10"] * 9, "1")
    wait_for_deals(lesson.projector, 151)
    so_far = lesson.projector.screen["board"]["lines"]["named"][1]["points"]
    play(ada, *["10"] * 4)
    for page in lesson.projector, lesson.console:
        wait_for_deals(page, 191)
        assert int(figures(page)[0]) == int(figures(ada)[0]) + int(figures(bob)[0])
        assert page.screen["board"]["lines"]["named"][1]["points"][:151] == so_far
    lesson.wait_for_finishers(1)


def test_every_student_of_every_class_has_other_luck(store):
    lucks = []
    for lesson in Lesson(store.database), Lesson(store.database):
        lesson.start(*DEALS)
        for phone in lesson.phones:
            play(phone, "1")
        lucks += luck_of(lesson)
    assert len(set(lucks)) == 4


def test_a_student_can_neither_pick_their_luck_nor_try_again_nor_swamp_the_pile(lesson):
    lesson.start(*DEALS)
    ada = lesson.phones[0]
    assert ada.move("luck 7")["code"] == "bad_move"
    play(ada, *["10"] * 10)
    assert [ada.move(move)["code"] for move in (None, "1", "10", CROWD)] == ["bad_move"] * 4
    assert (ada.screen["done"], ada.work["can_repeat"]) == (True, False)
    wait_for_deals(lesson.projector, 100)


@pytest.mark.parametrize(("name", "moves"), [(DEALS, ["10", "1", "10"]), (RESULTS, ["100", "5000", "100"])])
def test_a_restart_shows_the_same_results(lesson, name, moves):
    lesson.start(*name)
    for page in *lesson.phones, lesson.console:
        play(page, *moves)
    before = [page.screen for page in (*lesson.phones, lesson.projector)]
    lesson.restart()
    assert [page.screen for page in (*lesson.phones, lesson.projector)] == before


def test_a_removed_student_leaves_the_pile_and_a_latecomer_joins_it(lesson):
    lesson.start(*DEALS)
    ada, bob, _ = lesson.phones
    play(ada, "10")
    play(bob, "1")
    wait_for_deals(lesson.projector, 11)
    lesson.console.send(requests.Remove, ada.listener.student)
    wait_for_deals(lesson.projector, 1)
    lesson.room.join("latecomer", "Cy", from_elsewhere=True)
    lesson.room.catch_up()
    play(Page(lesson.room, "student", max(lesson.room.state.names)), "10", "10")
    wait_for_deals(lesson.projector, 21)


def test_closing_gives_the_moral_back_reopens_and_the_teacher_takes_back_only_their_own(lesson):
    lesson.start(*DEALS)
    ada, projector = lesson.phones[0], lesson.projector
    play(ada, "10")
    play(lesson.console, "1")
    wait_for_deals(projector, 11)
    assert not projector.screen["feedback"]["lines"]
    lesson.do(requests.Next)
    until(lambda: "Many deals" in str(ada.room["exercise"]["teachers"]["screen"]))
    lesson.do(requests.Back)
    play(ada, "10")
    play(lesson.console, None)
    wait_for_deals(projector, 20)
    lesson.start(*DEALS)
    assert figures(projector)[1] == "0"


def test_without_phones_the_teacher_sees_the_cards_and_then_adds_a_class(lesson):
    lesson.console.send(requests.Switch, "phoneless", True)
    lesson.start(*DEALS)
    play(lesson.console, *["10"] * 10)
    assert len(lesson.projector.screen["board"]["hands"][0]["cards"]) == 2
    play(lesson.console, CROWD)
    assert figures(lesson.projector)[1] == "2,100"


def test_the_chart_follows_half_of_the_class_until_the_teacher_picks_a_span(lesson):
    def drawn():
        return [line[-1][0] for line in lesson.projector.screen["board"]["lines"]["crowd"]]

    lesson.start(*RESULTS)
    ada, bob, cy = lesson.phones
    play(ada, "100", "5000", "50000")
    play(bob, "100")
    play(cy, "100")
    until(lambda: drawn() == [100] * 3)
    play(bob, "5000")
    until(lambda: drawn() == [5000] * 2)
    play(lesson.console, "100")
    assert drawn() == [100] * 4


def test_a_pile_is_drawn_far_less_often_than_a_class_taps(store, monkeypatch):
    rested, drawn = Event(), []
    monkeypatch.setattr(
        pile, "gevent", SimpleNamespace(sleep=lambda _seconds: drawn.append(1) or rested.wait())
    )
    lesson = Lesson(store.database, students=10)
    lesson.start(*DEALS)
    for phone in lesson.phones:
        play(phone, "10", "10")
        assert figures(phone)[1] == "20"
    rested.set()
    wait_for_deals(lesson.projector, 200)
    assert len(drawn) <= 3


def test_a_simulator_that_fails_loses_no_move(store, monkeypatch):
    monkeypatch.setattr("webapp.classroom.room.screens.RETRY_SECONDS", 0.01)
    broken = [True]

    def simulate(trips):
        if broken:
            raise WorkerError
        return MATERIALS.simulate(trips)

    lesson = Lesson(store.database, Materials(MATERIALS.odds, simulate))
    lesson.start(*RESULTS)
    play(ada := lesson.phones[0], "100")
    until(lambda: ada.work["failed"])
    broken.clear()
    until(lambda: len(lesson.projector.screen["board"]["lines"]["crowd"]) == 1)
    assert ada.screen["board"]["lines"]["named"][1]["name"] == "Yours"


def lesson_of(name):
    step = document.LessonStep(Words("Step"), LessonExercise(*name), id="step")
    return document.Lesson(Words("Mine"), Words(""), (step,))


@pytest.mark.parametrize("name", [DEALS, RESULTS])
def test_the_robots_finish_each_with_luck_of_its_own(name):
    supplies = Supplies(MATERIALS)
    rehearsal = Rehearsal(lesson_of(name), supplies, robots.names(str), Random(0))
    Page(rehearsal, "teacher").send(requests.Go, 0)
    while rehearsal.act(share=1):
        pass
    works = rehearsal.state.handout.players.values()
    [trials] = supplies.made.values()
    assert [trials.student_screen(work.moves).done for work in works] == [True] * 12
    assert len({work.moves[0] for work in works}) == 12


@pytest.mark.parametrize(("name", "last_figure"), [(DEALS, "%"), (RESULTS, "/12")])
def test_the_preview_shows_the_robots_pile_and_always_the_same(name, last_figure):
    first, again = (preview(lesson_of(name), "step", 1, Supplies(MATERIALS), robots.names(str)) for _ in "12")
    empty, piled = (moment.projector.exercise.teachers.screen.board.figures[-1] for moment in first.moments)
    assert (empty.text, str(piled.text).endswith(last_figure)) == ("?", True)
    assert as_sent(first) == as_sent(again)

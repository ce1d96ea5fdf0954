"""The review lesson that is made from a class's misconceptions."""

import secrets
from itertools import count
from random import Random

import pytest

from tests.support.authors import Author
from tests.support.lessons import MATERIALS
from tests.support.school.stored_class import database_of
from webapp import paths
from webapp.classroom.room import requests
from webapp.classroom.room.audience import Listener
from webapp.classroom.supplies import Supplies
from webapp.exercises.catalogue import ExerciseName
from webapp.lessons.editing.views import step_view
from webapp.lessons.faults import faults_of
from webapp.lessons.files import read_file, write_file
from webapp.lessons.library import Library
from webapp.lessons.rehearsal import robots
from webapp.lessons.rehearsal.room import Rehearsal
from webapp.lessons.self_study import study_of
from webapp.lessons.worksheet import paper_of
from webapp.questions.marking import mark
from webapp.questions.misconceptions import BY_KEY
from webapp.school.review import review_lesson
from webapp.store.own_lessons.lessons import LessonStore
from webapp.text import InputError
from webapp.text.as_json import encoder
from webapp.text.catalogues import offers
from webapp.web.callers import owner_of

LANGUAGES = {code: offered.language for code, offered in offers(paths.TRANSLATIONS).items()}
THREES = [Random(seed).sample(sorted(BY_KEY), 3) for seed in range(300)]


def behind(question):
    return {each.misconception.key for each in question.options if each.misconception and not each.is_right}


def asked_alone(lesson):
    steps = study_of("review", lesson).exercises
    return [asked.question for step in steps for asked in step.make(MATERIALS).questions]


def asked_in_a_room(lesson):
    rehearsal, ids = Rehearsal(lesson, Supplies(MATERIALS), robots.names(str), Random(1)), map(str, count())
    line = Listener("projector", None, "en", lambda message: message, lambda _: None, None)
    room, asked = rehearsal.state, {}
    for _ in range(30):
        rehearsal.direct(line, requests.Next(next(ids), room.cue))
        if room.ended:
            return list(asked.values())
        if room.poll:
            asked[room.poll.number] = room.poll.question
    raise AssertionError("the lesson does not end")


@pytest.mark.parametrize("key", BY_KEY)
def test_every_question_can_reveal_the_misconception_and_paper_folds_its_correction_away(key):
    lesson = review_lesson([key])
    assert (faults_of(lesson), lesson.minutes) == ([], 5)
    for questions in asked_alone(lesson), asked_in_a_room(lesson):
        assert len(questions) == len(lesson.steps) - 1 > 0
        assert all(key in behind(question) for question in questions)
    *questions, closing = paper_of(lesson, MATERIALS).worksheet.sections
    assert len(questions) == len(lesson.steps) - 1
    assert closing.after_fold


def test_each_of_the_three_commonest_is_asked_about_and_corrected_in_five_minutes():
    for keys in THREES[:40]:
        lesson = review_lesson([keys[0], "unheard-of", *keys, "a-win-is-due", "near-21"])
        assert (faults_of(lesson), lesson.minutes) == ([], 5)
        assert all(step.minutes for step in lesson.steps)
        assert set(keys) <= set().union(*map(behind, asked_alone(lesson)))
        assert lesson.steps[-1].points == tuple(BY_KEY[key].correction for key in keys)


def test_no_slide_comes_before_a_question_and_no_question_comes_twice():
    for keys in [*THREES, ["multiplies", "rounds-up", "depth-is-nothing"]]:
        *activities, closing = (step.activity for step in review_lesson(keys).steps)
        assert closing is None
        assert all(activities)
        assert len(set(activities)) == len(activities)


@pytest.mark.parametrize("key", BY_KEY)
def test_nothing_on_screen_names_or_corrects_it_before_the_answer(key):
    steps = study_of("review", review_lesson([key])).steps[:-1]
    sent = encoder().encode([(step.title, step.make(MATERIALS).screen(())) for step in steps]).decode()
    assert str(BY_KEY[key].name) not in sent
    assert str(BY_KEY[key].correction) not in sent


@pytest.mark.parametrize("keys", [[], ["unheard-of"]])
def test_with_nothing_to_review_it_says_so(keys):
    with pytest.raises(InputError, match="no misconception"):
        review_lesson(keys)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=list(LANGUAGES))
def test_a_copy_in_the_library_is_ready_to_teach_and_to_edit(store, language):
    library, keys = Library(LessonStore(store.database), "0" * 64), list(BY_KEY)
    for at in range(0, len(keys), 3):
        lesson = review_lesson(keys[at : at + 3])
        copy = library.ready(library.add_copy(lesson, language).key)
        assert [(s.activity, s.minutes) for s in copy.steps] == [
            (s.activity, s.minutes) for s in lesson.steps
        ]
        assert list(map(str, copy.steps[-1].points)) == [p.render(language) for p in lesson.steps[-1].points]
        assert read_file(write_file(copy, language).encode()) == copy
        assert all(step_view(step, language) for step in copy.steps)


@pytest.mark.parametrize(
    ("topic", "name", "right", "wrong"),
    [
        ("how-to-play", "sixteen-against-ten", "surrender", {"hit": "never-give-up"}),
        ("how-to-play", "fourteen-against-seven", "hit", {"surrender": "early-surrender"}),
        # Four low cards, a 9 and two aces.
        ("counting", "count-with-aces", "2", {"6": "ace-is-low", "-2": "high-cards-seen-are-good"}),
        ("counting", "with-remainder", "3", {"4": "rounds-up", "14": "multiplies", "7": "depth-is-nothing"}),
    ],
)
def test_the_exercises_that_only_a_review_sets(topic, name, right, wrong):
    question = ExerciseName(topic, name).find().make(MATERIALS).question
    assert question.right_keys == {right}
    assert {given: mark(question, given).misconception.key for given in wrong} == wrong


def test_its_copy_opens_in_the_editor_and_in_a_room(server):
    teacher = Author(server, token := secrets.token_urlsafe(32))
    with database_of(server) as database:
        library = Library(LessonStore(database), owner_of(token))
        entry = library.add_copy(review_lesson(["never-give-up", "near-21", "rounds-up"]), LANGUAGES["en"])
    editor = teacher.get(entry.address)
    assert (editor.status, "Five-minute review" in editor.text) == (200, True)
    assert "Five-minute review" in teacher.get(f"/class/{teacher.open_room(entry.key)}").text

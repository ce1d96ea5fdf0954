"""Whatever has no faults can be downloaded, printed, studied and taught to its end."""

from random import Random

import pytest

from tests.lessons.test_rehearsal import NAMES, SUPPLIES, Teacher, lesson_of
from tests.support.lessons import MATERIALS, right_moves
from tests.support.odd_lessons import EVERY_KIND, odd_lesson
from webapp import paths
from webapp.classroom.activities.staged_hand import StagedHand
from webapp.classroom.room import requests
from webapp.classroom.room.messages import Done
from webapp.classroom.room.teacher import teachers_moves
from webapp.engine.rules import DEFAULT_RULES
from webapp.lessons.editing.worked_out import worked_out
from webapp.lessons.files import read_file, write_file
from webapp.lessons.progress import Progress, gone_to, moved, screen_of
from webapp.lessons.rehearsal.preview import preview
from webapp.lessons.self_study import study_of
from webapp.lessons.worksheet import paper_of
from webapp.odds.queries import odds_answer, read_position
from webapp.text.catalogues import offers

# The named exercises take no parameters, and some wait for a simulation.
KINDS = [kind for kind in EVERY_KIND if kind != "exercise"]


@pytest.fixture(params=range(3))
def lesson(request):
    return odd_lesson(request.param, KINDS, most=2)


@pytest.mark.parametrize("code", ["en", "de", "it"])
def test_its_download_is_read_as_the_same_lesson(code):
    language = offers(paths.TRANSLATIONS)[code].language
    for lesson in map(odd_lesson, range(30)):
        again = read_file((text := write_file(lesson, language)).encode())
        assert [step.activity for step in again.steps] == [step.activity for step in lesson.steps]
        assert write_file(again, language) == text


def test_each_step_is_previewed_and_is_in_the_key(lesson):
    assert all(preview(lesson, step.id, 2, SUPPLIES, NAMES).moments for step in lesson.steps)
    sections = paper_of(lesson, MATERIALS).key.sections
    assert [section.title for section in sections] == [step.title for step in lesson.steps]


def test_it_is_studied_to_its_end(lesson):
    study, progress = study_of("slug", lesson), Progress()
    for step in study.steps:
        progress = gone_to(study, progress, step.name)
        for move in right_moves(step.make(MATERIALS)):
            progress = moved(study, progress, MATERIALS, move)
        assert screen_of(study, gone_to(study, progress, step.name), MATERIALS).done


@pytest.mark.parametrize("phoneless", [False, True])
def test_it_is_taught_to_its_end(lesson, phoneless):
    teacher, dice, seen = Teacher(lesson), Random(0), set()
    teacher.send(requests.Switch, "phoneless", phoneless)
    while not (room := teacher.room).ended:
        seen.add(room.place)
        if room.table_use.steer and not room.activity.round_limit and room.running.rounds:
            reply = teacher.send(requests.Onward)
        elif room.shared_game and (moves := teachers_moves(room)):
            reply = teacher.send(requests.Play, room.cue, dice.choice(moves))
        else:
            reply = teacher.send(requests.Next, room.cue)
        assert isinstance(reply, Done), reply
    assert seen == {None, *range(len(lesson.steps))}


@pytest.mark.parametrize(
    ("cards", "up", "best"),
    [
        ("AS 7H", "9D", "hit"),
        ("AS 7H", "4D", "double"),
        ("AS 3H 4C", "4D", "stand"),
        ("8S 8H", "6D", "split"),
        ("KS QH", "AD", "stand"),
    ],
)
def test_a_staged_hand_has_one_key_everywhere_and_it_is_the_exact_best(cards, up, best):
    lesson = lesson_of(StagedHand(cards=cards, up=up))
    position = read_position(DEFAULT_RULES, cards, up, None)
    [item] = paper_of(lesson, MATERIALS).key.sections[0].parts
    keys = [
        odds_answer(position, MATERIALS.odds.hand(DEFAULT_RULES, position)).best,
        worked_out(lesson.steps[0], MATERIALS.odds).answer,
        Teacher(lesson).next().room.poll.question.answer.key,
        study_of("slug", lesson).exercises[0].make(MATERIALS).question.answer.key,
        item.solution.right[0].text,
    ]
    assert [str(key).lower() for key in keys] == [best] * 5


def test_where_the_very_cards_beat_basic_strategy_both_plays_are_right():
    worked = worked_out(lesson_of(StagedHand(cards="4S 5H 7C", up="KD")).steps[0], MATERIALS.odds)
    assert [(str(each.label), each.is_right) for each in worked.options] == [("Stand", True), ("Hit", True)]

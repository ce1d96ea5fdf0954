"""A lesson on paper: the worksheet gives nothing away, and its key fits it."""

import re
from dataclasses import replace
from functools import cache

import pytest

from tests.support.coaching import LocalOdds
from tests.support.lessons import MATERIALS, exercise
from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.lesson import Lesson, LessonStep
from webapp.exercises.catalogue import TOPICS
from webapp.exercises.kinds.guided_hand import GuidedHand
from webapp.exercises.paper import on_paper
from webapp.lessons.catalogue import BUILT_IN, PLANS
from webapp.lessons.files import read_file
from webapp.lessons.worksheet import paper_of
from webapp.lessons.worksheet_views import Item
from webapp.text import Words
from webapp.text.as_json import encoder
from webapp.text.numbers import signed

NAMED = [(topic, name) for topic in TOPICS for name in TOPICS[topic].exercises]


@cache
def built_in(key):
    return paper_of(BUILT_IN[key], MATERIALS)


def written(*steps):
    text = 'title = "Mine"\n' + "".join(f"[[step]]\n{step}\n".replace("; ", "\n") for step in steps)
    return paper_of(read_file(text.encode()), MATERIALS)


def named(topic, *names):
    steps = tuple(LessonStep(Words(name), LessonExercise(topic, name), name) for name in names)
    return paper_of(Lesson(Words("Mine"), Words(""), steps), MATERIALS)


def items(sheet):
    return [part for section in sheet.sections for part in section.parts if isinstance(part, Item)]


def texts(lines):
    return [str(line.text) for line in lines]


def hands(item):
    return [" ".join(row.cards) for row in item.board.hands if row.cards]


@pytest.mark.parametrize("key", BUILT_IN)
def test_the_key_answers_each_question_under_its_number_and_beside_its_cards(key):
    blank, solved = items(built_in(key).worksheet), items(built_in(key).key)
    assert [item.number for item in blank] == list(range(1, len(blank) + 1))
    for asked, answered in zip(blank, solved, strict=True):
        assert (asked.number, asked.prompt) == (answered.number, answered.prompt)
        # The key may add the card that the question says is about to come.
        assert all(late.startswith(early) for early, late in zip(hands(asked), hands(answered), strict=False))
        assert len(hands(answered)) >= len(hands(asked))
        assert answered.solution.right or answered.board.grid
        assert all(line in asked.choices for line in answered.solution.right if line.letter)


@pytest.mark.parametrize("key", BUILT_IN)
def test_a_worksheet_holds_no_solution_and_no_note(key):
    worksheet, answers = built_in(key).worksheet, built_in(key).key
    assert not any(item.solution for item in items(worksheet))
    notes = [note for step in BUILT_IN[key].steps for note in step.notes]
    assert [note for section in answers.sections for note in section.notes] == notes
    sent = encoder().encode(worksheet).decode()
    assert not [note for note in notes if str(note) in sent]
    assert not re.search("verdict|misconception|myth", sent)


@pytest.mark.parametrize(("topic", "name"), NAMED)
def test_every_exercise_asks_something_that_can_be_done_with_a_pencil(topic, name):
    asked = items(named(topic, name).worksheet)
    assert asked
    for item in asked:
        assert not re.search(r"\b(tap|press|deal|undo|try|send)\b", str(item.prompt), re.IGNORECASE)
        assert item.choices or item.blanks or item.board.grid
        assert not item.board.felt


@pytest.mark.parametrize(
    ("topic", "name", "answers"),
    [
        ("how-to-play", "reach-21", ["6 (for example)"]),
        ("how-to-play", "blackjack", ["15"]),
        ("how-to-play", "double", ["Double"]),
        ("soft-and-hard", "build-soft", ["3, 3 (for example)"]),
        ("soft-and-hard", "split-aces", ["10"]),
        ("soft-and-hard", "soft-18-three-ways", ["2, 7, 8", "9, 10, A", "3, 4, 5, 6"]),
        ("counting", "effects", ["5", "A"]),
        ("counting", "tags", ["−1", "+1", "+1", "+1", "+1", "+1", "0", "0", "0", "−1"]),
        ("counting", "keep-count", ["+1", "+2", "+1", "+1", "0", "−1", "−2", "−1"]),
        ("counting", "count-along", ["+2"]),
        ("counting", "depths", ["+1", "+1.2", "+1.5", "+2", "+3", "+6"]),
        ("counting", "machine", ["+8", "0"]),
    ],
)
def test_the_key_works_out_an_exercise_of_several_moves(topic, name, answers):
    [item] = items(named(topic, name).key)
    assert texts(item.solution.right) == answers


def test_a_guided_hand_has_the_same_first_play_on_paper_as_on_the_felt():
    tasks = [TOPICS[topic].exercises[name].make(MATERIALS) for topic, name in NAMED]
    guided = [task for task in tasks if isinstance(task, GuidedHand) and len(task.cues) > 1]
    assert guided
    assert [on_paper(task, LocalOdds)[0].question.answer.key for task in guided] == [
        task.line[1] for task in guided
    ]


def test_an_exercise_with_no_wording_for_paper_is_still_solved():
    [built] = on_paper(exercise("soft-and-hard", "drop-them-all"), LocalOdds)
    assert str(built.blanks[0].answer) == "A, A, 9 (for example)"
    [explored] = on_paper(exercise("soft-and-hard", "ten-draws"), LocalOdds)
    assert str(explored.blanks[0].answer) == "Left hand: soft 18. Right hand: hard 18."


def test_a_near_tie_gives_both_plays_with_their_values_and_the_myth_behind_the_third():
    paper = written('type = "hand"; cards = "10S 6H"; up = "10D"')
    solution = items(paper.key)[0].solution
    assert [(line.letter, str(line.text)) for line in solution.right] == [("A", "Hit"), ("B", "Stand")]
    assert solution.is_near_tie
    assert texts(solution.values) == ["−5.35", "−5.41", "−10.69"]
    [wrong] = solution.wrong
    assert (texts(wrong.answers), str(wrong.myth)) == (["Double"], "A fair hand is worth doubling")


def test_the_rules_are_given_only_where_a_play_is_asked():
    assert written('type = "hand"; cards = "10S 6H"; up = "10D"').worksheet.rules.decks == 6
    assert written('type = "hand"; ask = "total"; cards = "10S 6H"').worksheet.rules is None


def test_a_hand_is_not_asked_again_once_it_shows_how_it_was_played():
    paper = written('type = "demo"; rounds = 2; stack = "AS 9D 6H 10C 8S 5D 8H 7D 8C 10D 3S 9H 10H"')
    assert list(map(hands, items(paper.worksheet))) == [["AS 6H", "9D"], ["8H 8C", "7D"]]


def test_a_total_that_was_asked_for_is_not_shown_below():
    *_, asked, below = items(named("how-to-play", "card-values", "ace").worksheet)
    assert hands(asked) == hands(below) == ["AD 7C"]
    assert (below.board.hands[0].total, below.board.hands[0].values) == (None, ())


def test_a_fold_keeps_what_teaches_from_the_questions_above_it():
    folded = [str(each.title) for each in built_in("counting").worksheet.sections if each.after_fold]
    assert folded == [
        "The cards that are left",
        "Once cards have gone",
        "Give each card a tag",
        "Does it really work?",
    ]
    assert [each.after_fold for each in named("counting", "tags", "keep-count").worksheet.sections] == [
        False,
        True,
    ]
    assert not named("counting", "keep-count").worksheet.sections[0].after_fold


def test_the_plan_on_counting_asks_for_a_count():
    sections = {str(section.title): section.parts for section in built_in("counting").key.sections}
    [counted] = sections["The count and the truth"]
    before = int(counted.board.figures[0].text)
    tags = sum(tag for row in counted.board.hands for tag in row.tags)
    assert before > 0
    assert int(counted.solution.right[0].text) == before + tags


def test_a_bet_at_a_high_count_has_no_one_right_answer():
    step = 'id = "bet"; type = "class-plays"; rounds = 2; stack = ""; skip_to = 4; show_count = true'
    bet = items(written(step).key)[0].solution
    assert texts(bet.right) == ["No one answer is right."]
    assert "a bigger bet wins more" in str(bet.reasons[0])


@pytest.mark.parametrize("name", "abc")
def test_rounds_to_count_stop_at_the_shuffle(name):
    [counted] = items(
        written(f'id = "{name}"; type = "demo"; rounds = 20; skip_to = 8; show_tags = true').key
    )
    rows = counted.board.hands
    assert 0 < len(rows) < 20
    assert all(len(row.cards) >= 4 for row in rows)
    count = int(counted.board.figures[0].text) + sum(tag for row in rows for tag in row.tags)
    assert texts(counted.solution.right) == [signed(count)]


def test_a_step_with_nothing_to_decide_keeps_only_its_notes():
    paper = written('type = "demo"; rounds = 1; stack = "AS 9D KH 8C"; notes = ["Look"]')
    assert paper.worksheet.sections == ()
    assert paper.key.sections[0].notes == (Words("Look"),)


def test_the_version_changes_with_a_question_and_not_with_a_note():
    step = 'id = "q"; type = "questions"; kind = "total"'
    paper = written(step)
    assert paper.worksheet.edition == paper.key.edition == written(f'{step}; notes = ["New"]').key.edition
    assert written(f"{step}; count = 6").key.edition != paper.key.edition


@pytest.mark.slow
@pytest.mark.parametrize("key", PLANS)
def test_another_process_prints_the_same(server, key):
    answered = server.request("POST", f"/api/page/lessons/{key}/answers", "{}")
    assert answered.text == encoder().encode(built_in(key).key).decode()


def test_a_long_step_lets_others_in_after_each_question_and_makes_each_once():
    class Counting(LocalOdds):
        charts = 0

        @classmethod
        def chart(cls, rules):
            cls.charts += 1
            return LocalOdds.chart(rules)

    lesson = read_file(b'title = "Mine"\n[[step]]\ntype = "questions"\nkind = "play"\ncount = 12')
    seen = []
    paper_of(lesson, replace(MATERIALS, odds=Counting), lambda: seen.append(Counting.charts))
    assert len(set(seen)) == 13
    assert Counting.charts < 5 * 12

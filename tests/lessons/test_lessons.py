"""How lessons run: every step, the checks, and stored progress."""

from dataclasses import replace

import msgspec
import pytest

from tests.support.lessons import MATERIALS, exercise, right_moves, wrong_moves
from webapp.exercises.kinds.prediction import Prediction
from webapp.exercises.model import Materials
from webapp.lessons.catalogue import STUDIES
from webapp.lessons.progress import Progress, current, done_count, gone_to, moved, repeated, screen_of
from webapp.questions import checks, misconceptions
from webapp.text import InputError
from webapp.text.as_json import encoder

SOFT = STUDIES["soft-and-hard"]
SEVEN = [
    "any-ace-is-soft",
    "two-elevens",
    "soft-stays-soft",
    "hard-stays-hard",
    "no-bust-no-harm",
    "any-21-is-blackjack",
    "soft-18-stands",
]
ON_COUNTING = [
    "no-memory",
    "high-cards-seen-are-good",
    "ace-is-low",
    "depth-is-nothing",
    "count-outlives-shuffle",
    "counters-always-win",
]
ON_CHANCES = [
    "all-values-alike",
    "deck-stays-full",
    "adds-along-a-path",
    "one-order-only",
    "news-changes-nothing",
]
ON_THE_HOUSE = [
    "likelier-is-better",
    "insurance-protects",
    "losses-even-out",
    "doubling-up-works",
    "a-win-is-due",
]
EXERCISES = [(slug, step.name) for slug, lesson in STUDIES.items() for step in lesson.exercises]


def answer(lesson, progress, name, choose=right_moves):
    progress = gone_to(lesson, progress, name)
    for move in choose(exercise(lesson.slug, name)):
        progress = moved(lesson, progress, MATERIALS, move)
    return progress


def close(lesson, progress):
    return screen_of(lesson, gone_to(lesson, progress, "close"), MATERIALS)


def words(screen):
    return " ".join(map(str, screen.feedback.lines))


@pytest.mark.parametrize("choose", [right_moves, wrong_moves])
@pytest.mark.parametrize(("slug", "name"), EXERCISES)
def test_every_exercise_can_be_finished_and_every_screen_can_be_written(slug, name, choose):
    task, moves = exercise(slug, name), ()
    screens = [task.screen(moves)]
    for move in choose(task):
        moves = task.take(moves, move)
        screens.append(task.screen(moves))
    assert (screens[0].done, screens[-1].done) == (False, True)
    assert screens[0].prompt
    assert b"%(" not in encoder().encode(screens)
    if type(task) is Prediction:
        assert screens[0].feedback is None
        assert screens[-1].feedback.verdict == ("right" if choose is right_moves else "mistake")
    with pytest.raises(InputError):
        task.take((), "no such move")


@pytest.mark.parametrize("lesson", STUDIES.values(), ids=STUDIES)
def test_names_are_unique_and_no_odds_are_needed_to_get_started(lesson):
    assert len({step.name for step in lesson.steps}) == len(lesson.steps)
    for step in (*lesson.steps[:7], lesson.steps[-1]):
        assert step.make(Materials(odds=None, simulate=None)).screen(()).board


def test_the_seven_misconceptions_are_each_met_by_name_and_checked_twice():
    seven = {misconceptions.BY_KEY[key] for key in SEVEN}
    tasks = [exercise(SOFT.slug, step.name) for step in SOFT.exercises]
    assert len({each.key for each in seven}) == 7
    assert {task.misconception for task in tasks if type(task) is Prediction} - {None} == seven
    for when in "before", "after":
        asked = [getattr(pair, when) for pair in checks.CHECKS["soft-and-hard"]]
        assert {choice.misconception for check in asked for choice in check.options} - {None} == seven


@pytest.mark.parametrize(
    "pair", [pair for pairs in checks.CHECKS.values() for pair in pairs], ids=lambda pair: pair.key
)
def test_a_check_has_one_right_choice_and_different_hands_or_numbers(pair):
    before, after = (
        sorted(card[:-1] for card in check.cards) or (check.prompt, {each.label for each in check.options})
        for check in (pair.before, pair.after)
    )
    assert before != after
    for check in pair.before, pair.after:
        assert [choice.misconception for choice in check.options].count(None) == 1
        assert len({choice.key for choice in check.options}) == len(check.options) > 1
        known = {
            None,
            *(misconceptions.BY_KEY[key] for key in SEVEN + ON_COUNTING + ON_CHANCES + ON_THE_HOUSE),
        }
        assert {choice.misconception for choice in check.options} <= known


def test_the_check_before_gives_nothing_away_and_cannot_be_answered_again():
    name = "before/two-aces"
    for choose in right_moves, wrong_moves:
        progress = answer(SOFT, Progress(), name, choose)
        assert progress.at == "before/turns-hard"
        progress = gone_to(SOFT, progress, name)
        seen = screen_of(SOFT, progress, MATERIALS)
        assert (seen.feedback.verdict, seen.feedback.misconception, seen.board.hands[0].total) == (None,) * 3
        with pytest.raises(InputError):
            moved(SOFT, progress, MATERIALS, "soft-17")
        with pytest.raises(InputError):
            repeated(SOFT, progress)


def test_the_check_after_names_the_misconception_behind_a_wrong_answer():
    progress = answer(SOFT, Progress(), "after/two-aces", wrong_moves)
    assert screen_of(SOFT, progress, MATERIALS).feedback.misconception is misconceptions.TWO_ELEVENS


@pytest.mark.parametrize(
    ("first", "last", "said"),
    [(2, 6, "a gain of 4"), (7, 7, "no gain"), (0, 0, "no gain"), (5, 3, "2 fewer than before")],
)
def test_the_gain_is_told_as_it_is(first, last, said):
    progress = Progress()
    for when, score in ("before", first), ("after", last):
        for number, pair in enumerate(checks.CHECKS["soft-and-hard"]):
            progress = answer(
                SOFT, progress, f"{when}/{pair.key}", right_moves if number < score else wrong_moves
            )
    seen = close(SOFT, progress)
    assert said in words(seen)
    assert [figure.text for figure in seen.board.figures] == [f"{first}/7", f"{last}/7"]


def test_not_knowing_is_not_right():
    progress = Progress()
    for name in "before/harm", "after/harm":
        progress = answer(SOFT, progress, name, lambda _task: ["unsure"])
    assert screen_of(SOFT, progress, MATERIALS).feedback.verdict == "mistake"
    assert [figure.text for figure in close(SOFT, progress).board.figures] == ["0/1", "0/1"]


def test_a_check_before_that_is_taken_after_the_teaching_does_not_count():
    progress = Progress()
    for name in "second-ace", "before/two-aces", "after/two-aces":
        progress = answer(SOFT, progress, name)
    assert "no gain can be shown" in words(close(SOFT, progress))


def test_the_last_page_says_why_it_has_no_mark_for_a_late_answer():
    progress = Progress()
    for name in "second-ace", "before/two-aces", "after/two-aces":
        progress = answer(SOFT, progress, name)
    assert "answered after starting the lesson" in words(close(SOFT, progress))


def test_an_opening_question_shows_its_answer_once_its_twin_is_answered_and_the_last_page_says_so():
    progress = Progress()
    for pair in checks.CHECKS["soft-and-hard"]:
        progress = answer(SOFT, progress, f"before/{pair.key}", wrong_moves)
    assert "stay hidden, as they would give away" in words(close(SOFT, progress))

    for pair in checks.CHECKS["soft-and-hard"]:
        progress = answer(SOFT, progress, f"after/{pair.key}")
    assert "now show their answers" in words(close(SOFT, progress))
    opening = screen_of(SOFT, gone_to(SOFT, progress, "before/two-aces"), MATERIALS)
    assert "Answer: Soft 17" in words(opening)


def test_a_slip_at_the_table_is_explained_and_not_played():
    hand = exercise("how-to-play", "first-hand")
    dealt = hand.screen(("bet",))
    slipped = hand.screen(hand.take(("bet",), "stand"))
    assert slipped.board.felt.view == dealt.board.felt.view
    assert (slipped.board.felt.steps, words(slipped)) == (
        (),
        "No card can bust 9, and every card raises it. Hit.",
    )
    assert b"10C" not in encoder().encode(dealt)


@pytest.mark.parametrize("typed", ["+3", " 3 ", "3,0", "\uff13"])
def test_a_typed_answer_is_read_as_people_write_it(typed):
    task = exercise("counting", "divide")
    assert task.screen(task.take((), typed)).feedback.verdict == "right"


def test_progress_survives_the_editing_of_its_lesson():
    progress = answer(SOFT, answer(SOFT, Progress(), "late-ace"), "second-ace", wrong_moves)
    shuffled = replace(SOFT, steps=(SOFT.steps[0], *SOFT.exercises[::-1], SOFT.steps[-1]))
    assert screen_of(shuffled, progress, MATERIALS) == screen_of(SOFT, progress, MATERIALS)
    cut = replace(SOFT, steps=tuple(step for step in SOFT.steps if step.name != "second-ace"))
    assert (current(cut, progress).name, done_count(cut, progress)) == ("before/ace-as-one", 1)
    outdated = replace(progress, moves={"second-ace": ("a choice that has gone",)})
    assert not screen_of(SOFT, outdated, MATERIALS).done


def test_a_stored_document_keeps_its_meaning():
    stored = (
        '{"at": "build-soft", "moves": {"before/harm": ["yes"], "build-soft": ["2", "4"]},'
        ' "done": ["before/harm", "build-soft"], "revision": 9, "from a later release": 1}'
    )
    progress = msgspec.json.decode(stored, type=Progress)
    seen = screen_of(SOFT, progress, MATERIALS)
    assert (seen.done, seen.board.hands[0].total.total, done_count(SOFT, progress)) == (True, 17, 2)

"""Makes a five-minute lesson from a class's commonest misconceptions."""

from collections.abc import Iterable
from itertools import zip_longest

from msgspec.structs import replace

from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.activity import Activity
from webapp.classroom.lesson import Lesson, LessonStep
from webapp.questions.catalogue import QUICK_KINDS
from webapp.questions.misconceptions import BY_KEY, Misconception
from webapp.text import InputError, Text

MOST_REVIEWED = 3
_MINUTES_OF_QUESTIONS = 4
"""The closing slide takes the fifth."""


def _hands(kind: str, *hands: str) -> list[Activity]:
    return [Questions(kind, hands=(hand,)) for hand in hands]


def _named(topic: str, *names: str) -> list[Activity]:
    return [LessonExercise(topic, name) for name in names]


_SOFT, _HOUSE = "soft-and-hard", "why-the-house-wins"
_QUESTIONS = {
    "any-ace-is-soft": [*_named(_SOFT, "late-ace"), *_hands("soft-or-hard", "9S 7H AD")],
    "two-elevens": [*_named(_SOFT, "second-ace"), *_hands("total", "AS AH 5D")],
    "soft-stays-soft": [*_named(_SOFT, "ace-drops"), *_hands("soft-or-hard", "AS 5H 8D")],
    "hard-stays-hard": [*_named(_SOFT, "turns-soft"), *_hands("soft-or-hard", "2S 4H AD")],
    "no-bust-no-harm": [*_hands("play", "AC 7D 8S"), *_named(_SOFT, "worse-cards")],
    "any-21-is-blackjack": _named(_SOFT, "two-21s"),
    "soft-18-stands": [*_hands("play", "AS 7H 10D"), *_named(_SOFT, "soft-18")],
    "ace-always-one": _hands("total", "AS 8H", "AC 2D 3H"),
    "two-cards-only": _hands("soft-or-hard", "AS 2H 4D", "3C AD 2S 2H"),
    "low-is-soft": _hands("soft-or-hard", "2S 3H", "4C 2D 3S"),
    "court-cards-rise": _hands("total", "KS 5H", "QD JC"),
    "soft-as-hard": _hands("play", "AS 6H 8D", "AC 4D 5S"),
    "hard-as-soft": _hands("play", "AS 6H 10D 8C", "AC 5D 9H 4S"),
    "never-bust": _hands("play", "10S 6H 7D", "9C 5D 10H"),
    "near-21": _hands("play", "10S 3H 5D", "10C 7D 9H"),
    "timid-double": _hands("play", "6S 5H 6D", "6C 4D 8S"),
    "rash-double": _hands("play", "5S 4H 8D", "5C 3D 4S"),
    "pair-as-total": _hands("play", "8S 8H 7D", "9C 9D 6S"),
    "split-anything": _hands("play", "10S 10H 6D", "5C 5D 6H"),
    "never-give-up": _named("how-to-play", "sixteen-against-ten"),
    "early-surrender": _named("how-to-play", "fourteen-against-seven"),
    "no-memory": _named("counting", "memory", "rich-blackjacks"),
    "high-cards-seen-are-good": _named("counting", "which-helps", "count-with-aces"),
    "ace-is-low": _named("counting", "count-with-aces"),
    "depth-is-nothing": _named("counting", "early-or-late", "with-remainder"),
    "count-outlives-shuffle": _named("counting", "after-a-shuffle"),
    "counters-always-win": _named(_HOUSE, "counters-edge", "slow-edge"),
    "multiplies": _named("counting", "with-remainder"),
    "rounds-up": _named("counting", "with-remainder"),
    "dealer-busts-more": _named("counting", "rich-busts", "where-from"),
    "all-values-alike": _named("chances", "tens", "bust"),
    "deck-stays-full": _named("chances", "second-ace", "ten-after-ace"),
    "adds-along-a-path": _named("chances", "one-path", "blackjack"),
    "one-order-only": _named("chances", "blackjack"),
    "news-changes-nothing": _named("chances", "hole-card", "three-cards"),
    "likelier-is-better": _named(_HOUSE, "two-games", "whole-game"),
    "insurance-protects": _named(_HOUSE, "insurance"),
    "losses-even-out": _named(_HOUSE, "still-ahead", "whole-game"),
    "doubling-up-works": _named(_HOUSE, "doubling-worth", "doubling-players"),
    "a-win-is-due": _named(_HOUSE, "due"),
}
"""By misconception: single questions in which it lies behind a wrong answer, the plainest first."""


def review_lesson(keys: Iterable[str]) -> Lesson:
    """The keys come commonest first. Raises InputError if none is a misconception's.

    The corrections come last, since one could give away the answer to another's question.
    """
    beliefs = [BY_KEY[key] for key in dict.fromkeys(keys) if key in BY_KEY][:MOST_REVIEWED]
    if not beliefs:
        raise InputError("nothing_to_review", Text("There is no misconception to review yet."))
    turns = zip_longest(*(_QUESTIONS[belief.key] for belief in beliefs))
    asked = list(dict.fromkeys(activity for turn in turns for activity in turn if activity))[
        :_MINUTES_OF_QUESTIONS
    ]
    each, spare = divmod(_MINUTES_OF_QUESTIONS, len(asked))
    steps = [
        replace(_step(activity, beliefs), id=f"question-{at + 1}", minutes=each + (at < spare))
        for at, activity in enumerate(asked)
    ]
    corrections = tuple(belief.correction for belief in beliefs)
    closing = LessonStep(Text("What to remember"), id="remember", points=corrections, minutes=1)
    summary = Text("A second look at what the class found hardest.")
    return Lesson(Text("Five-minute review"), summary, (*steps, closing))


def _step(activity: Activity, beliefs: Iterable[Misconception]) -> LessonStep:
    """Only the teacher's notes name the misconception."""
    note = Text("Watch for this misconception: “%(name)s”. %(correction)s")
    notes = tuple(
        note.filled(name=belief.name, correction=belief.correction)
        for belief in beliefs
        if activity in _QUESTIONS[belief.key]
    )
    title = (
        QUICK_KINDS[activity.kind].title if isinstance(activity, Questions) else activity.on_its_own().title
    )
    return LessonStep(title, activity, notes=notes)

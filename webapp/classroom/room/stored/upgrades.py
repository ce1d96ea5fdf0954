"""Reads what older rooms stored: questions and mistakes in English words, and plans by their key alone."""

from functools import cache
from pathlib import Path

from msgspec import structs

from webapp.classroom.lesson import Lesson
from webapp.classroom.stored_lessons import LESSON
from webapp.store.shapes.questions import (
    NumberEntryV1,
    QuestionV1,
    WordedMisconceptionV1,
    WrittenOptionV1,
    WrittenV1,
)

# These are the words in stored logs, so they stay as they are when a misconception is reworded.
_KEYS = {
    "Any hand with an ace is soft": "any-ace-is-soft",
    "Two aces can both count 11": "two-elevens",
    "A soft hand stays soft": "soft-stays-soft",
    "A hard hand can never turn soft": "hard-stays-hard",
    "A draw that cannot bust cannot hurt": "no-bust-no-harm",
    "Any 21 is a blackjack": "any-21-is-blackjack",
    "Soft 18 always stands": "soft-18-stands",
    "An ace counts 1": "ace-always-one",
    "Only two cards can be soft": "two-cards-only",
    "A low hand is a soft hand": "low-is-soft",
    "Jack, queen and king count 11, 12 and 13": "court-cards-rise",
    "Only the total matters": "soft-as-hard",
    "Never risk a bust": "never-bust",
    "The aim is to get near 21": "near-21",
    "Doubling is a needless risk": "timid-double",
    "A fair hand is worth doubling": "rash-double",
    "A pair is just a total": "pair-as-total",
    "Every pair should be split": "split-anything",
    "Giving up is always wrong": "never-give-up",
    "A weak hand should be given up": "early-surrender",
    "Insurance protects the hand": "insurance-protects",
    "Past cards change nothing": "no-memory",
    "Seeing high cards is a good sign": "high-cards-seen-are-good",
    "The ace is a low card": "ace-is-low",
    "The running count is all that matters": "depth-is-nothing",
    "The count outlives a shuffle": "count-outlives-shuffle",
    "A good count means a sure win": "counters-always-win",
    "More decks make a count mean more": "multiplies",
    "A true count is rounded up": "rounds-up",
}


@cache
def released_plan(key: str) -> Lesson:
    """As it was when rooms kept no copy. These files never change. Raises LookupError."""
    files = {file.stem: file for file in Path(__file__).with_name("released_plans").iterdir()}
    return LESSON.decode(files[key].read_text("utf-8"))


def misconception_key(worded: WordedMisconceptionV1) -> str:
    # Two have the same name.
    return (
        "hard-as-soft"
        if worded.correction.forms[0].startswith("Once its aces")
        else _KEYS[worded.name.forms[0]]
    )


def written(old: QuestionV1) -> WrittenV1:
    options = tuple(
        WrittenOptionV1(
            option.key,
            option.label,
            None if option.right is None else "right" if option.right else "mistake",
            misconception_key(option.misconception) if option.misconception else None,
            option.value,
        )
        for option in old.options
    )
    entry = NumberEntryV1(whole=True, with_sign=old.kind != "total") if old.typed else None
    kept = structs.asdict(old)
    del kept["kind"], kept["options"], kept["typed"]
    return WrittenV1(was=old.kind, options=options, entry=entry, **kept)

"""One learner's record in one drill. It is stored as JSON, so a field may be added only with a default.

It holds one question and a memory for each item met, so it cannot outgrow the drill.
"""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from webapp.teach.drills.course import Question
from webapp.teach.drills.items import Item
from webapp.teach.drills.running_count import CountQuestion
from webapp.teach.drills.schedule import Memory, after_answer, next_item
from webapp.teach.drills.setup import Setup


class Asked(Struct, frozen=True):
    id: str
    item: str
    setup: Setup
    question: Question
    given: str | None = None
    """The answer that was marked."""


class Record(Struct, frozen=True):
    answers: int = 0
    memories: dict[str, Memory] = {}
    best_seconds: dict[str, float] = {}
    """The quickest right countdown, by item."""
    asked: Asked | None = None


def with_question(record: Record, setup: Setup, items: Sequence[Item[Question]], dice: Random) -> Record:
    """An open question stays open, so a reload or a second tab neither skips it nor sets another."""
    if record.asked and record.asked.given is None and record.asked.setup == setup:
        return record
    item = next_item(dice, items, record.memories, record.answers + 1)
    return replace(record, asked=Asked(dice.randbytes(8).hex(), item.key, setup, item.ask(dice)))


def with_answer(record: Record, given: str, correct: bool, seconds: float | None) -> Record:
    asked, turn = record.asked, record.answers + 1
    assert asked
    assert asked.given is None
    best = record.best_seconds
    if correct and seconds and isinstance(asked.question, CountQuestion) and asked.question.held_back:
        best = {**best, asked.item: min(seconds, best.get(asked.item, seconds))}
    memory = after_answer(record.memories.get(asked.item), correct, turn)
    return Record(turn, {**record.memories, asked.item: memory}, best, replace(asked, given=given))

"""One learner's record in one drill. It is stored as JSON, so a field may be added only with a default.

It holds one question and a memory for each item met, so it cannot outgrow the drill.
"""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from webapp.teach.drills.course import Question, is_timed
from webapp.teach.drills.hands import PlayQuestion
from webapp.teach.drills.items import Item
from webapp.teach.drills.schedule import Memory, after_answer, next_item
from webapp.teach.drills.setup import Setup
from webapp.teach.drills.times import Times, after_deck


class Asked(Struct, frozen=True):
    id: str
    item: str
    setup: Setup
    question: Question
    given: str | None = None
    """The answer that was marked."""
    began: float | None = None
    """When a timed deck's cards were first given out, by the server's clock."""
    seconds: float | None = None
    """From then until its answer."""


class Record(Struct, frozen=True):
    answers: int = 0
    memories: dict[str, Memory] = {}
    best_seconds: dict[str, float] = {}
    """By item, the quickest single deck by a page's own clock. Nothing is added to it."""
    asked: Asked | None = None
    times: dict[str, Times] = {}


def with_question(record: Record, setup: Setup, items: Sequence[Item[Question]], dice: Random) -> Record:
    """An open question stays open, so a reload or a second tab neither skips it nor sets another."""
    asked = record.asked
    on_offer = asked and asked.given is None and any(item.key == asked.item for item in items)
    if asked and on_offer and asked.setup.asks_the_same_as(setup):
        return record
    item = next_item(dice, items, record.memories, record.answers + 1)
    question, memory = item.ask(dice), record.memories.get(item.key)
    if isinstance(question, PlayQuestion) and memory and memory.missed_at is not None:
        question = replace(question, true_count=memory.missed_at)
    return replace(record, asked=Asked(dice.randbytes(8).hex(), item.key, setup, question))


def with_clock_started(record: Record, now: float) -> Record:
    """Only the first start counts, so a second look at the cards is on the clock."""
    assert record.asked
    if record.asked.began is not None:
        return record
    return replace(record, asked=replace(record.asked, began=now))


def with_answer(record: Record, given: str, correct: bool, now: float) -> Record:
    asked, turn = record.asked, record.answers + 1
    assert asked
    assert asked.given is None
    question, times = asked.question, record.times
    # The server's clock may have been set back meanwhile.
    seconds = now - asked.began if asked.began is not None and now > asked.began else None
    if is_timed(question):
        times = {
            **times,
            asked.item: after_deck(times.get(asked.item, Times()), seconds if correct else None),
        }
    count = question.true_count if isinstance(question, PlayQuestion) else None
    memory = after_answer(record.memories.get(asked.item), correct, turn, count)
    return replace(
        record,
        answers=turn,
        memories={**record.memories, asked.item: memory},
        asked=replace(asked, given=given, seconds=seconds),
        times=times,
    )

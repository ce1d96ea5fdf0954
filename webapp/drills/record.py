"""One learner's record in one drill.

It holds one question and a memory for each item met, so it cannot outgrow the drill.
"""

from collections.abc import Sequence
from math import inf
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from webapp.drills.drill import Drill, Task
from webapp.drills.schedule import Memory, after_answer, next_item
from webapp.drills.setup import DrillSetup
from webapp.drills.times import Times, after_deck
from webapp.questions.items import Item
from webapp.store.codec import Codec
from webapp.store.shapes.progress import DrillRecordV1, DrillSetupV1


class OpenTask(Struct, frozen=True):
    id: str
    item: str
    setup: DrillSetup
    question: dict[str, object]
    """As its drill's codec stores it."""
    given: str | None = None
    """The answer that was marked."""
    began: float | None = None
    """When a timed deck's cards were first given out, by the server's clock."""
    seconds: float | None = None
    """From then until its answer."""


class DrillRecord(Struct, frozen=True):
    answers: int = 0
    memories: dict[str, Memory] = {}
    best_seconds: dict[str, float] = {}
    """By item, the quickest single deck by a page's own clock. Nothing is added to it."""
    asked: OpenTask | None = None
    times: dict[str, Times] = {}

    @property
    def right(self) -> int:
        return self.answers - sum(memory.misses for memory in self.memories.values())

    def awaits(self, question_id: str) -> bool:
        return self.asked is not None and self.asked.id == question_id and self.asked.given is None


DRILL_RECORD = Codec[DrillRecord](DrillRecord, DrillRecordV1)
DRILL_SETUP = Codec[DrillSetup](DrillSetup, DrillSetupV1)


def with_question(
    drill: Drill[Task], record: DrillRecord, setup: DrillSetup, items: Sequence[Item[Task]], dice: Random
) -> DrillRecord:
    """An open question stays open, so a reload or a second tab neither skips it nor sets another."""
    asked = record.asked
    on_offer = asked and asked.given is None and any(item.key == asked.item for item in items)
    if asked and on_offer and asked.setup.asks_the_same_as(setup):
        return record
    item = next_item(dice, items, record.memories, record.answers + 1)
    task, memory = item.ask(dice), record.memories.get(item.key)
    if memory and memory.missed_at is not None:
        task = drill.at_count(task, memory.missed_at)
    return replace(
        record, asked=OpenTask(dice.randbytes(8).hex(), item.key, setup, drill.codec.to_builtins(task))
    )


def with_clock_started(record: DrillRecord, now: float) -> DrillRecord:
    """Only the first start counts, so a second look at the cards is on the clock."""
    assert record.asked
    if record.asked.began is not None:
        return record
    return replace(record, asked=replace(record.asked, began=now))


def with_answer(
    drill: Drill[Task], record: DrillRecord, given: str, correct: bool, now: float
) -> DrillRecord:
    asked, turn = record.asked, record.answers + 1
    assert asked
    assert asked.given is None
    task, times = drill.codec.from_builtins(asked.question), record.times
    # The server's clock may have been set back meanwhile.
    seconds = now - asked.began if asked.began is not None and now > asked.began else None
    if drill.is_timed(task):
        times = {
            **times,
            asked.item: after_deck(times.get(asked.item, Times()), seconds if correct else None),
        }
    memory = after_answer(record.memories.get(asked.item), correct, turn, drill.count_of(task))
    return replace(
        record,
        answers=turn,
        memories={**record.memories, asked.item: memory},
        asked=replace(asked, given=given, seconds=seconds),
        times=times,
    )


def merged_record(one: DrillRecord, other: DrillRecord) -> DrillRecord:
    """For a browser that was known under two cookies. The one that has come further counts."""
    behind, ahead = sorted((other, one), key=lambda record: record.answers)
    slowest_first = sorted(
        [*behind.best_seconds.items(), *ahead.best_seconds.items()], key=lambda best: -best[1]
    )
    times = sorted([*behind.times.items(), *ahead.times.items()], key=lambda pair: -(pair[1].best or inf))
    return replace(
        ahead, memories=behind.memories | ahead.memories, best_seconds=dict(slowest_first), times=dict(times)
    )

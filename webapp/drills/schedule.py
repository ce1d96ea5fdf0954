"""Spaced repetition. Time is counted in answers, so a week away leaves no pile of work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from webapp.drills.drill import Task
from webapp.questions.items import Item
from webapp.text import Text

GAPS = (3, 8, 20, 50, 120, 300)
"""At each level, the answers after which an item is due again."""
KNOWN_AT_SIGHT = 2
LEARNT = 3
_WEAK_NAMED = 6


class Memory(Struct, frozen=True):
    level: Annotated[int, Meta(ge=0, lt=len(GAPS))]
    turn: int
    """The number of the answer that last changed it."""
    misses: int = 0
    missed_at: int | None = None
    """The count of a miss that has yet to be put right."""

    @property
    def weak(self) -> bool:
        return self.misses > 0 and self.level < LEARNT

    @property
    def due(self) -> int:
        return self.turn + GAPS[self.level]


@dataclass(frozen=True, slots=True)
class Mastery:
    total: int
    met: int
    learnt: int
    weak: int
    weakest: tuple[Text, ...]


def after_answer(memory: Memory | None, correct: bool, turn: int, count: int | None = None) -> Memory:
    misses = memory.misses if memory else 0
    if not correct:
        return Memory(0, turn, misses + 1, count)
    return Memory(min(memory.level + 1, len(GAPS) - 1) if memory else KNOWN_AT_SIGHT, turn, misses)


def next_item(
    dice: Random, items: Sequence[Item[Task]], memories: Mapping[str, Memory], turn: int
) -> Item[Task]:
    """For answer number `turn`: a missed item that is due, or else a new one or a review."""
    new = [item for item in items if item.key not in memories]
    met = [(item, memories[item.key]) for item in items if item.key in memories]
    due = [(item, memory) for item, memory in met if memory.due <= turn]
    if missed := [(item, memory) for item, memory in due if memory.weak]:
        return min(missed, key=lambda pair: (pair[1].level, pair[1].due))[0]
    if new and (not due or dice.random() < 0.5):
        return dice.choices(new, [item.weight for item in new])[0]
    # By chance and not in turn, or a short drill's answers could be told from their order.
    reviews = due or [(item, memory) for item, memory in met if memory.turn < turn - 1] or met
    return dice.choices(reviews, [1 / GAPS[memory.level] for _, memory in reviews])[0][0]


def mastery(items: Sequence[Item[object]], memories: Mapping[str, Memory]) -> Mastery:
    met = [(item, memories[item.key]) for item in items if item.key in memories]
    weak = sorted((pair for pair in met if pair[1].weak), key=lambda pair: (pair[1].level, -pair[1].misses))
    return Mastery(
        total=len(items),
        met=len(met),
        learnt=sum(memory.level >= LEARNT for _, memory in met),
        weak=len(weak),
        weakest=tuple(item.label for item, _ in weak[:_WEAK_NAMED]),
    )

"""Every exercise that a lesson can name. Lessons and rooms store the names, so they never change."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import Struct

from webapp.exercises.model import Named
from webapp.exercises.named import counting, how_to_play, soft_and_hard
from webapp.exercises.named.chances import topic as chances
from webapp.exercises.named.house import topic as house
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class Topic:
    title: Text
    exercises: Mapping[str, Named]


TOPICS = {
    "how-to-play": Topic(Text("How to play"), how_to_play.EXERCISES),
    "soft-and-hard": Topic(Text("Soft and hard hands"), soft_and_hard.EXERCISES),
    "counting": Topic(Text("Counting cards"), counting.EXERCISES),
    "chances": Topic(Text("Working out chances"), chances.EXERCISES),
    "why-the-house-wins": Topic(Text("Why the house wins"), house.EXERCISES),
}
"""Each goes by the self-study lesson that teaches it."""


class ExerciseName(Struct, frozen=True):
    lesson: str
    step: str

    def find(self) -> Named | None:
        return TOPICS[self.lesson].exercises.get(self.step) if self.lesson in TOPICS else None

"""Questions that tell whether a misconception is held. Each is asked on one hand before and another after.

Keys may be stored. A question whose meaning changes needs a new one.
"""

from typing import Literal

from webapp.questions.check_topics import chances, counting, house, soft_and_hard
from webapp.questions.check_topics.pairs import CheckPair
from webapp.text import Text

CheckTopic = Literal["soft-and-hard", "counting", "chances", "why-the-house-wins"]
CHECK_TITLES: dict[CheckTopic, Text] = {
    "soft-and-hard": Text("Soft and hard hands"),
    "counting": Text("Why counting works"),
    "chances": Text("Working out chances"),
    "why-the-house-wins": Text("Why the house wins"),
}
CHECKS: dict[CheckTopic, tuple[CheckPair, ...]] = {
    "soft-and-hard": soft_and_hard.PAIRS,
    "counting": counting.PAIRS,
    "chances": chances.PAIRS,
    "why-the-house-wins": house.PAIRS,
}
TOPICS = {pair.key: topic for topic, pairs in CHECKS.items() for pair in pairs}
"""By the key of a pair, which no two topics share."""

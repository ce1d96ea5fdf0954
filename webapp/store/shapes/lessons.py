"""A lesson, as its author keeps it and as a room copies it."""

from msgspec import Struct

from webapp.store.shapes.activities import ActivityJson

WordsV1 = str | dict[str, str]
"""A person's own words, or a built-in text by language."""


class LinkV1(Struct):
    label: WordsV1
    path: str


class LessonStepV1(Struct, omit_defaults=True):
    title: WordsV1
    activity: ActivityJson | None = None
    id: str = ""
    points: tuple[WordsV1, ...] = ()
    hands: tuple[str, ...] = ()
    totals: bool = True
    link: LinkV1 | None = None
    notes: tuple[WordsV1, ...] = ()
    minutes: int = 0
    count: bool = False
    tags: bool = False
    odds: bool = False
    shoe: bool = False


class LessonV1(Struct, omit_defaults=True):
    title: WordsV1
    summary: WordsV1
    steps: tuple[LessonStepV1, ...]
    aims: tuple[WordsV1, ...] = ()

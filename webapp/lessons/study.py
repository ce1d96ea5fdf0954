"""One learner in one lesson: carries out what their page asks, and keeps their place."""

from dataclasses import replace
from typing import Literal

from msgspec import Struct

from webapp.lessons.lesson import Lesson, Materials
from webapp.lessons.progress import (
    LESSON_PROGRESS,
    Progress,
    can_repeat,
    current,
    gone_to,
    moved,
    repeated,
    screen_of,
)
from webapp.lessons.screen import Screen
from webapp.store.documents import Document, read_document
from webapp.store.errors import ConflictError
from webapp.store.progress import ProgressStore
from webapp.text import Text

_UNREAD = Text(
    "Your earlier progress in this lesson cannot be read. "
    "It is kept untouched, and what you do here is saved beside it."
)


class StepRequest(Struct, forbid_unknown_fields=True):
    command: Literal["show", "move", "go", "repeat", "restart"] = "show"
    value: str = ""
    """The move, or the name of the step to go to."""
    step: str = ""
    revision: int = 0
    """With `step`, what the page was showing. A request from any other screen is not carried out."""


class StepReply(Struct):
    step: str
    title: Text
    revision: int
    done: tuple[str, ...]
    can_repeat: bool
    carried_out: bool
    screen: Screen
    notice: Text | None = None


def stored_progress(store: ProgressStore, lesson: Lesson) -> Document[Progress]:
    return read_document(store, f"lesson/{lesson.slug}", LESSON_PROGRESS)


def notice_of(kept: Document[Progress]) -> Text | None:
    return _UNREAD if kept.is_stand_in else None


def advance(store: ProgressStore, lesson: Lesson, materials: Materials, asked: StepRequest) -> StepReply:
    def reply_with(progress: Progress, carried_out: bool = False, notice: Text | None = None) -> StepReply:
        step, screen = current(lesson, progress), screen_of(lesson, progress, materials)
        repeatable = can_repeat(lesson, progress)
        return StepReply(
            step.name, step.title, progress.revision, progress.done, repeatable, carried_out, screen, notice
        )

    kept = stored_progress(store, lesson)
    progress = kept.value
    is_fresh = (asked.step, asked.revision) == (current(lesson, progress).name, progress.revision)
    if asked.command == "show" or not is_fresh:
        return reply_with(progress, notice=notice_of(kept))
    changed = replace(_after(lesson, progress, materials, asked), revision=progress.revision + 1)
    # The reply comes first, so that a step whose odds fail never becomes the one that a reload opens.
    reply = reply_with(changed, carried_out=True)
    try:
        kept.save(changed)
    except ConflictError:
        return reply_with(stored_progress(store, lesson).value)
    return reply


def _after(lesson: Lesson, progress: Progress, materials: Materials, asked: StepRequest) -> Progress:
    match asked.command:
        case "move":
            return moved(lesson, progress, materials, asked.value)
        case "go":
            return gone_to(lesson, progress, asked.value)
        case "repeat":
            return repeated(lesson, progress)
        case _:
            return Progress()

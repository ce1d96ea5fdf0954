"""One learner in one lesson: carries out what their page asks, and keeps their place."""

from dataclasses import dataclass, replace
from typing import Literal, Protocol

from msgspec import Struct

from webapp.classroom.lesson import Link
from webapp.exercises.model import Materials
from webapp.exercises.screen import Screen
from webapp.lessons.progress import (
    LESSON_PROGRESS,
    Progress,
    can_repeat,
    current,
    done_count,
    gone_to,
    how_far,
    moved,
    repeated,
    screen_of,
)
from webapp.lessons.study_steps import SelfStudy, StudyStep
from webapp.store.documents import Document, read_document
from webapp.store.errors import ConflictError
from webapp.store.progress import ProgressStore
from webapp.text import Text

_TOPIC = "lesson/"
_UNREAD = Text(
    "Your earlier progress in this lesson cannot be read. "
    "It is kept untouched, and what you do here is saved beside it."
)
_NO_SUCH_STEP = Text(
    "This lesson has no step by the name in that link. Choose one under Steps, or carry on here."
)


class Course(Protocol):
    """A lesson in all its editions."""

    @property
    def slug(self) -> str: ...

    def study(self, edition: str = "") -> SelfStudy:
        """That edition, or else the newest."""

    def begin(self) -> SelfStudy:
        """The newest, which is kept from now on."""


class StepRequest(Struct, forbid_unknown_fields=True):
    command: Literal["show", "open", "move", "go", "repeat", "restart"] = "show"
    value: str = ""
    """The move, or the name of the step to go to. To open, it is the id that a link gave."""
    step: str = ""
    revision: int = 0
    """With `step`, what the page was showing. A request from any other screen is not carried out."""


class StepReply(Struct):
    step: str
    title: Text
    part: Text | None
    link: Link | None
    edition: str
    revision: int
    done: tuple[str, ...]
    can_repeat: bool
    carried_out: bool
    screen: Screen
    notice: Text | None = None


@dataclass(frozen=True, slots=True)
class Standing:
    lesson: SelfStudy
    """In the learner's edition."""
    done: int
    count: int
    """Of its exercises, or of its pages if it has none."""
    notice: Text | None
    is_begun: bool

    @property
    def is_finished(self) -> bool:
        return self.done == self.count


def begun(store: ProgressStore) -> list[str]:
    """The slugs of the lessons."""
    return [topic.removeprefix(_TOPIC) for topic in store.topics() if topic.startswith(_TOPIC)]


def standing_in(store: ProgressStore, course: Course) -> Standing:
    kept = _stored(store, course)
    lesson = course.study(kept.value.edition)
    is_begun = current(lesson, kept.value) != lesson.steps[0] or done_count(lesson, kept.value) > 0
    return Standing(lesson, *how_far(lesson, kept.value), _notice(kept), is_begun)


def steps_left(store: ProgressStore, lesson: SelfStudy) -> list[StudyStep]:
    """The exercises that are not done. In a lesson without any, the pages ahead."""
    progress = _stored(store, lesson).value
    if lesson.exercises:
        return [step for step in lesson.exercises if step.name not in progress.done]
    return list(lesson.steps[how_far(lesson, progress)[0] :])


def advance(store: ProgressStore, course: Course, materials: Materials, asked: StepRequest) -> StepReply:
    kept = _stored(store, course)
    progress, lesson = kept.value, course.study(kept.value.edition)
    notice = None
    if asked.command == "open":
        if not (wanted := lesson.step_with_id(asked.value)):
            return _reply(lesson, progress, materials, notice=_NO_SUCH_STEP)
        notice = _notice(kept)
        # A link comes from no screen, so it cannot be stale.
        asked = StepRequest("go", wanted.name, current(lesson, progress).name, progress.revision)
    if asked.command == "show" or not _is_fresh(asked, lesson, progress):
        return _reply(lesson, progress, materials, notice=_notice(kept))
    if asked.command == "restart" or lesson.edition != progress.edition:
        lesson = course.begin()
    changed = _after(lesson, progress, materials, asked)
    changed = replace(changed, revision=progress.revision + 1, edition=lesson.edition)
    # The reply comes first, so that a step whose odds fail never becomes the one that a reload opens.
    reply = _reply(lesson, changed, materials, carried_out=True, notice=notice)
    try:
        kept.save(changed)
    except ConflictError:
        return advance(store, course, materials, StepRequest())
    return reply


def _stored(store: ProgressStore, course: Course) -> Document[Progress]:
    return read_document(store, _TOPIC + course.slug, LESSON_PROGRESS)


def _notice(kept: Document[Progress]) -> Text | None:
    return _UNREAD if kept.is_stand_in else None


def _is_fresh(asked: StepRequest, lesson: SelfStudy, progress: Progress) -> bool:
    """Until a learner's first move, the author may take away the step that their page leads to."""
    if (asked.step, asked.revision) != (current(lesson, progress).name, progress.revision):
        return False
    is_newcomer = lesson.edition != progress.edition
    return not is_newcomer or asked.command != "go" or any(step.name == asked.value for step in lesson.steps)


def _reply(
    lesson: SelfStudy,
    progress: Progress,
    materials: Materials,
    carried_out: bool = False,
    notice: Text | None = None,
) -> StepReply:
    step = current(lesson, progress)
    return StepReply(
        step.name,
        step.title,
        step.part,
        step.link,
        lesson.edition,
        progress.revision,
        progress.done,
        can_repeat(lesson, progress),
        carried_out,
        screen_of(lesson, progress, materials),
        notice,
    )


def _after(lesson: SelfStudy, progress: Progress, materials: Materials, asked: StepRequest) -> Progress:
    match asked.command:
        case "move":
            return moved(lesson, progress, materials, asked.value)
        case "go":
            return gone_to(lesson, progress, asked.value)
        case "repeat":
            return repeated(lesson, progress)
        case _:
            return Progress()

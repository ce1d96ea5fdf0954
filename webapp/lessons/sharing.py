"""A lesson that its author has shared. Each learner keeps to the edition that they began."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from msgspec import structs

from webapp.classroom.stored_lessons import LESSON
from webapp.lessons.faults import faults_of
from webapp.lessons.self_study import study_of
from webapp.lessons.study_steps import SelfStudy
from webapp.store.own_lessons.history import LessonHistory
from webapp.store.own_lessons.lessons import LessonRecord
from webapp.store.own_lessons.sharing import Edition, SharingStore
from webapp.store.pacing import paced
from webapp.text import InputError, Text

logger = logging.getLogger(__name__)

SECRET = re.compile("[0-9a-f]{8,40}")
"""Loosely, so that a link that was cut short is told so."""
_NOT_READY = Text("This lesson is being changed. Try again later.")


@dataclass(frozen=True, slots=True)
class SharedLesson:
    """Its methods raise InputError if it has no edition without faults."""

    store: SharingStore
    record: LessonRecord

    @property
    def slug(self) -> str:
        return self.record.share

    def study(self, edition: str = "") -> SelfStudy:
        """The newest, for a learner who has none yet."""
        kept = self.store.edition(self.record.id, edition=edition) if edition else None
        return _study(self.slug, kept if kept and _for_learners(kept.document) else self._newest())

    def begin(self) -> SelfStudy:
        """The newest, which is stored from now on. Only a learner's move or sharing the lesson does this."""
        self.store.keep(self.record.id, newest := self._newest())
        return _study(self.slug, newest)

    def _newest(self) -> Edition:
        if not (document := next(filter(None, map(_for_learners, paced(self._documents()))), None)):
            raise InputError("lesson_not_ready", _NOT_READY)
        same = self.store.edition(self.record.id, document=document)
        return same or Edition(f"{self.record.revision:010}", document)

    def _documents(self) -> Iterator[str]:
        yield self.record.document
        yield from LessonHistory(self.store.database).earlier(self.record.id)
        if kept := self.store.edition(self.record.id):
            yield kept.document


def shared_lesson(store: SharingStore, secret: str) -> SharedLesson | None:
    record = store.shared(secret) if SECRET.fullmatch(secret) else None
    return SharedLesson(store, record) if record else None


@lru_cache(maxsize=32)
def _for_learners(document: str) -> str | None:
    """Without what is for the teacher alone. None for a draft with faults."""
    try:
        lesson = LESSON.decode(document)
    except ValueError as error:
        logger.warning("A version of a shared lesson cannot be read: %s", error)
        return None
    steps = tuple(structs.replace(step, notes=(), minutes=0) for step in lesson.steps)
    return None if faults_of(lesson) else LESSON.encode(structs.replace(lesson, steps=steps))


@lru_cache(maxsize=32)
def _study(slug: str, edition: Edition) -> SelfStudy:
    return replace(study_of(slug, LESSON.decode(edition.document)), edition=edition.name)

"""Makes one learner's progress of two, for a browser that was known under two cookies."""

import dataclasses
from contextlib import suppress
from math import inf

import msgspec

from webapp.teach.course.progress import Progress
from webapp.teach.drills.record import Record


def merge_progress(topic: str, one: str, other: str) -> str:
    """Of two stored states. Where they disagree, the one that has come further counts."""
    with suppress(msgspec.DecodeError):
        if topic.startswith("lesson/"):
            lessons = (msgspec.json.decode(state, type=Progress) for state in (other, one))
            behind, ahead = sorted(lessons, key=lambda lesson: (len(lesson.done), lesson.revision))
            return msgspec.json.encode(_lesson(behind, ahead)).decode()
        if topic.startswith("drills/"):
            records = (msgspec.json.decode(state, type=Record) for state in (other, one))
            return msgspec.json.encode(_drill(*sorted(records, key=lambda record: record.answers))).decode()
    return one


def _lesson(behind: Progress, ahead: Progress) -> Progress:
    only_behind = tuple(step for step in behind.done if step not in ahead.done)
    moves = {**behind.moves, **ahead.moves, **{s: m for s, m in behind.moves.items() if s in only_behind}}
    return dataclasses.replace(ahead, moves=moves, done=ahead.done + only_behind)


def _drill(behind: Record, ahead: Record) -> Record:
    slowest_first = sorted(
        [*behind.best_seconds.items(), *ahead.best_seconds.items()], key=lambda best: -best[1]
    )
    times = sorted([*behind.times.items(), *ahead.times.items()], key=lambda pair: -(pair[1].best or inf))
    return msgspec.structs.replace(
        ahead, memories=behind.memories | ahead.memories, best_seconds=dict(slowest_first), times=dict(times)
    )

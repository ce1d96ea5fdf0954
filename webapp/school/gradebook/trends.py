"""Which misconceptions are commonest, and how their share of the answers has changed.

A count would rise with the work that is set, so time is told in shares. Later tries are left out: their
answers may have been seen, which would pass for learning.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from math import ceil, sqrt
from typing import Literal

from webapp.questions.misconceptions import BY_KEY, Misconception
from webapp.school.due_dates import day_in
from webapp.store.pacing import paced
from webapp.store.school.attempts import LikeAnswers

MOST_PERIODS = 8
_LATELY = 1 / 4
"""The last periods that hold this much of all the answers, so that a straggler in the holidays is not it."""
_CLEAR_CHANGE = 2
"""In standard errors."""

Change = Literal["falling", "rising", "unclear"]


@dataclass(frozen=True, slots=True)
class Trend:
    misconception: Misconception
    students: int
    times: int
    students_lately: int
    times_lately: int
    shares: Sequence[float | None]
    """Of each period's answers. None where there were none."""
    change: Change | None
    """Lately against before. None if there is no before."""


@dataclass(frozen=True, slots=True)
class Trends:
    commonest: Sequence[Trend] = ()
    """Those that most students have shown lately come first."""
    starts: Sequence[date] = ()
    """The Monday on which each period begins."""
    weeks: int = 1
    """In a period."""
    lately: date | None = None
    """When it began, unless it is all the time."""

    @property
    def highest_share(self) -> float:
        return max((share for trend in self.commonest for share in trend.shares if share), default=1)


@dataclass(slots=True)
class _Sightings:
    students: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    times: Counter[int] = field(default_factory=Counter)
    answers: Counter[int] = field(default_factory=Counter)
    """Without Duplicate, of which only the mistakes are kept, so that they are a share of nothing."""


def trends_of(tallies: Sequence[LikeAnswers], zone: str) -> Trends:
    if not tallies:
        return Trends()
    days = {at: day_in(zone, at) for at in paced({tally.at for tally in paced(tallies)})}
    starts, weeks = _periods(min(days.values()), max(days.values()))
    periods = {at: (day - starts[0]).days // (7 * weeks) for at, day in days.items()}
    answers, seen = [0] * len(starts), defaultdict[str, _Sightings](_Sightings)
    for tally in paced(tallies):
        period, counted = periods[tally.at], 0 if tally.role == "game" else tally.answers
        answers[period] += counted
        if tally.misconception in BY_KEY:
            sightings = seen[tally.misconception]
            sightings.students[period].add(tally.member_id)
            sightings.times[period] += tally.answers
            sightings.answers[period] += counted
    lately = max(at for at in range(len(starts)) if sum(answers[at:]) >= _LATELY * sum(answers))
    trends = [_trend(BY_KEY[key], seen[key], answers, lately) for key in sorted(seen)]
    trends.sort(
        key=lambda one: (one.students_lately, one.times_lately, one.students, one.times), reverse=True
    )
    return Trends(trends, starts, weeks, starts[lately] if lately else None)


def _periods(first: date, last: date) -> tuple[list[date], int]:
    monday = first - timedelta(days=first.weekday())
    span = (last - monday).days // 7 + 1
    weeks = ceil(span / MOST_PERIODS)
    return [monday + timedelta(weeks=week) for week in range(0, span, weeks)], weeks


def _trend(misconception: Misconception, seen: _Sightings, answers: Sequence[int], lately: int) -> Trend:
    everyone, recent = range(len(answers)), range(lately, len(answers))
    shown = [seen.answers[period] for period in everyone]
    return Trend(
        misconception,
        len({member for period in everyone for member in seen.students[period]}),
        seen.times.total(),
        len({member for period in recent for member in seen.students[period]}),
        sum(seen.times[period] for period in recent),
        [part / whole if whole else None for part, whole in zip(shown, answers, strict=True)],
        _change(sum(shown[:lately]), sum(answers[:lately]), sum(shown[lately:]), sum(answers[lately:])),
    )


def _change(before: int, answers_before: int, after: int, answers_after: int) -> Change | None:
    if not (answers_before and answers_after):
        return None
    overall = (before + after) / (answers_before + answers_after)
    error = sqrt(overall * (1 - overall) * (1 / answers_before + 1 / answers_after))
    rise = after / answers_after - before / answers_before
    return "unclear" if abs(rise) <= _CLEAR_CHANGE * error else "rising" if rise > 0 else "falling"

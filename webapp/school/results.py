"""The one way to sum up a student's work, for their own page, the gradebook and its spreadsheet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.school.assignments import Source
from webapp.store.school.tries import ScoredTry

State = Literal["not-begun", "begun", "finished"]


@dataclass(frozen=True, slots=True)
class Result:
    source: Source
    tries: Sequence[ScoredTry]

    @property
    def first(self) -> ScoredTry | None:
        """The one that counts."""
        return self.tries[0] if self.tries else None

    @property
    def later(self) -> Sequence[ScoredTry]:
        return self.tries[1:]

    @property
    def state(self) -> State:
        return "not-begun" if not self.first else "finished" if self.first.finished_at else "begun"

    @property
    def is_late(self) -> bool:
        """It was finished after the due date."""
        finished_at, due_at = self.first and self.first.finished_at, self.source.due_at
        return bool(finished_at and due_at and finished_at >= due_at)

    def is_overdue(self, now: float) -> bool:
        return self.state != "finished" and now >= (self.source.due_at or float("inf"))


class ResultIndex:
    def __init__(self, tries: Iterable[ScoredTry]) -> None:
        self._tries: dict[tuple[str, str], list[ScoredTry]] = defaultdict(list)
        for each in tries:
            self._tries[each.member_id, each.source].append(each)

    def of(self, member_id: str, source: Source) -> Result:
        return Result(source, self._tries.get((member_id, source.id), ()))

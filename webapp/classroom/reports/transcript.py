"""A room with its whole past, which only a report needs. It is read from the log when one is asked for."""

from collections.abc import Collection
from dataclasses import dataclass, field

from webapp.classroom.room import events
from webapp.classroom.room.contest import Contest
from webapp.classroom.room.polls import Poll
from webapp.classroom.room.state import Room
from webapp.text import Text


@dataclass
class Transcript(Room):
    polls: list[Poll] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)
    plans_begun: list[str | None] = field(default_factory=list)
    counted: dict[int, dict[int, Poll]] = field(default_factory=dict)
    """For each student and question, where the answer that the scoresheet counts was given."""
    marked: dict[tuple[int, int], Poll] = field(default_factory=dict)
    """By poll and student, repeats too, in the order in which the answers were revealed or counted."""
    answered_in: dict[tuple[int, int], int] = field(default_factory=dict)
    """By poll and student, the `seq` of the answer that stands."""
    misplayed: list[tuple[int, int, events.Mistake]] = field(default_factory=list)
    """In Duplicate, each after its `seq` and its student."""

    @property
    def titles(self) -> list[Text]:
        """Of the plans, in the order in which they were begun."""
        return [self.lessons[key].title for key in dict.fromkeys(self.plans_begun or [self.plan]) if key]

    def _apply(self, event: events.RoomEvent) -> None:
        super()._apply(event)
        match event:
            case events.Asked() if self.poll:
                self.polls.append(self.poll)
            case events.Answered(student) if self.poll:
                self.answered_in[self.poll.number, student] = self.seq + 1
            case events.Played(student, _, _, mistake) if mistake:
                self.misplayed.append((self.seq + 1, student, mistake))
            case events.TablesLaid() if self.contest:
                self.contests.append(self.contest)
            case events.Began() if event.place is not None:
                self.plans_begun.append(self.plan)

    def _count(self, poll: Poll, students: Collection[int]) -> None:
        super()._count(poll, students)
        for student in students:
            self.counted.setdefault(student, {}).setdefault(poll.first, poll)
            self.marked[poll.number, student] = poll

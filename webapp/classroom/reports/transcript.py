"""A room with its whole past, which only a report needs. It is read from the log when one is asked for."""

from collections.abc import Collection
from dataclasses import dataclass, field

from webapp.classroom.room import events
from webapp.classroom.room.contest import Contest
from webapp.classroom.room.polls import Poll
from webapp.classroom.room.state import Room


@dataclass
class Transcript(Room):
    polls: list[Poll] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)
    plans_begun: list[str | None] = field(default_factory=list)
    counted: dict[int, dict[int, Poll]] = field(default_factory=dict)
    """For each student and question, where the answer that the gradebook counts was given."""

    def _apply(self, event: events.RoomEvent) -> None:
        super()._apply(event)
        match event:
            case events.Asked() if self.poll:
                self.polls.append(self.poll)
            case events.TablesLaid() if self.contest:
                self.contests.append(self.contest)
            case events.Began() if event.place is not None:
                self.plans_begun.append(self.plan)

    def _count(self, poll: Poll, students: Collection[int]) -> None:
        super()._count(poll, students)
        for student in students:
            self.counted.setdefault(student, {}).setdefault(poll.first, poll)

"""What a room's log adds up to, secrets included. Only `views` may turn it into messages.

It changes in place, since a class adds hundreds of answers at once, and only by events that are on disk.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from webapp.classroom import events
from webapp.classroom.duplicate import Contest
from webapp.classroom.events import RoomEvent, unpacked
from webapp.classroom.question import Question
from webapp.classroom.reel import Reel
from webapp.classroom.steps import Activity, Dealing, Duplicate, PlanStep
from webapp.engine.events import BetPlaced
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.text import Text

_ASIDES = (
    events.Heard,
    events.Joined,
    events.NamesChanged,
    events.Switched,
    events.Paced,
    events.Answered,
    events.Played,
)


class Switches(Struct, frozen=True):
    count: bool = False
    tags: bool = False
    odds: bool = False
    names: bool = True
    locked: bool = False
    paused: bool = False


@dataclass(slots=True)
class Poll:
    number: int
    step: Text
    question: Question
    answers: dict[int, str] = field(default_factory=dict)
    open: bool = True
    revealed: bool = False


@dataclass(slots=True)
class Running:
    """The step that is under way."""

    step: PlanStep
    place: int | None
    """In the plan. None if it was started on its own."""
    rounds: int = 0
    asked: int = 0
    poll: Poll | None = None
    """The one on show."""
    contest: Contest | None = None
    skipped: events.Skipped | None = None
    counted: tuple[int, int] = (0, 0)
    """The shoe's number, and how many of its cards had been shown, at the last question."""

    def allow_a_round(self) -> None:
        """A shoe that the teacher has just set up gets dealt, even if the step has had all its rounds."""
        if isinstance(activity := self.step.activity, Dealing) and activity.rounds:
            self.rounds = min(self.rounds, activity.rounds - 1)


@dataclass(slots=True)
class Room:
    seq: int = 0
    cue: int = 0
    """Goes up whenever the lesson moves, so that a press that was aimed at an earlier moment is known."""
    own_rules: Rules = DEFAULT_RULES
    plan: str | None = None
    place: int | None = None
    """The index of the latest of the plan's steps to be begun."""
    ended: bool = False
    reached: bool = False
    switches: Switches = field(default_factory=Switches)
    pace: float | None = None
    running: Running | None = None
    reel: Reel | None = None
    polls: list[Poll] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)
    scores: Counter[int] = field(default_factory=Counter)
    marked: Counter[int] = field(default_factory=Counter)
    """This and `scores` count only what has been revealed."""
    heard: set[str] = field(default_factory=set)
    names: dict[int, str] = field(default_factory=dict)
    """Not from the log. A student who is not here has been removed, and counts for nothing."""

    @property
    def rules(self) -> Rules:
        """A plan's staged hands and notes are true of the usual rules."""
        return DEFAULT_RULES if self.plan else self.own_rules

    @property
    def activity(self) -> Activity | None:
        return self.running.step.activity if self.running else None

    @property
    def poll(self) -> Poll | None:
        return self.running.poll if self.running else None

    @property
    def contest(self) -> Contest | None:
        return self.running.contest if self.running else None

    def answers_to(self, poll: Poll) -> list[str]:
        return [key for student, key in poll.answers.items() if student in self.names]

    def apply(self, seq: int, happened: Iterable[RoomEvent]) -> None:
        self.seq = seq
        for event in happened:
            self.cue += not isinstance(event, _ASIDES)
            self._apply(event)

    def _apply(self, event: RoomEvent) -> None:
        match event:
            case events.Opened(rules):
                self.own_rules = rules
            case events.Heard(request):
                self.heard.add(request)
            case events.Joined(from_elsewhere):
                self.reached |= from_elsewhere
            case events.NamesChanged():
                pass
            case events.Switched(name, on):
                self.switches = replace(self.switches, **{name: on})
            case events.Paced(seconds):
                self.pace = seconds
            case events.Followed(plan):
                self.plan, self.place = plan, None
                if self.running:
                    self.running.place = None
            case events.Began(step, place):
                self._leave_step()
                self.running, self.place = Running(step, place), self.place if place is None else place
                self.switches = replace(self.switches, count=step.count, tags=step.tags, odds=step.odds)
            case events.Ended(unfinished):
                self._leave_step()
                if unfinished:
                    self.place = self.place - 1 if self.place else None
                self.ended = True
            case events.Reopened():
                self.ended = False
            case _:
                assert self.running
                self._apply_to_step(self.running, event)

    def _apply_to_step(self, running: Running, event: RoomEvent) -> None:
        poll, reel, contest = running.poll, self.reel, running.contest
        match event:
            case events.Answered(student, key) if poll:
                poll.answers[student] = key
            case events.Played() if contest:
                contest.apply(event)
            case events.Seated(moves):
                self._put_away(running)
                self.reel, running.counted = Reel(unpacked(moves)), (0, 0)
                running.allow_a_round()
            case events.Dealt(moves) if reel:
                self._put_away(running)
                reel.add(dealt := unpacked(moves))
                running.rounds += any(isinstance(move, BetPlaced) for move in dealt)
            case events.Skipped(moves) if reel:
                self._put_away(running)
                reel.add(unpacked(moves))
                reel.wind(0)
                running.skipped = event
                running.allow_a_round()
            case events.Wound(withheld) if reel:
                self._put_away(running)
                reel.wind(withheld)
            case events.Asked(question):
                self._ask(running, question)
            case events.Closed() if contest:
                contest.open = False
            case events.Closed() if poll:
                self._reveal(poll)
            case events.TablesLaid(moves, seed) if isinstance(game := running.step.activity, Duplicate):
                running.contest = Contest(unpacked(moves), seed, game.rounds)
                self.contests.append(running.contest)
            case _:
                raise ValueError(f"{type(event).__name__} is out of place")

    def _ask(self, running: Running, question: Question) -> None:
        if running.poll:
            running.poll.open = False
        running.poll = Poll(len(self.polls) + 1, running.step.title, question)
        running.asked += 1
        self.polls.append(running.poll)
        if self.reel:
            running.counted = self.reel.shown.shoe.number, len(self.reel.shown.shoe.shown)

    def _reveal(self, poll: Poll) -> None:
        poll.open, poll.revealed = False, True
        if poll.question.marked:
            self.marked.update(poll.answers.keys())
            right = {option.key for option in poll.question.options if option.right}
            self.scores.update(student for student, key in poll.answers.items() if key in right)

    def _put_away(self, running: Running) -> None:
        if running.poll:
            running.poll.open = False
        running.poll = running.skipped = None

    def _leave_step(self) -> None:
        if self.running:
            self._put_away(self.running)
        if self.contest:
            self.contest.open = False
        self.running, self.pace, self.switches = None, None, replace(self.switches, paused=False)

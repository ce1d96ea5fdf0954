"""What a room's log adds up to, secrets included. Only `views` may turn it into messages.

It changes in place, since a class adds hundreds of answers at once, and only by events that are on disk.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from webapp.classroom import events
from webapp.classroom.duplicate import Contest
from webapp.classroom.events import RoomEvent, unpacked
from webapp.classroom.question import Question
from webapp.classroom.reel import Reel
from webapp.classroom.steps import Activity, Checks, Dealing, Duplicate, PlanStep
from webapp.engine.events import BetPlaced
from webapp.engine.rules import DEFAULT_RULES, Rules

_ASIDES = (
    events.Heard,
    events.Joined,
    events.NamesChanged,
    events.Switched,
    events.Paced,
    events.Answered,
    events.Played,
)
_JUMPS = (events.Began, events.Resumed, events.Seated, events.Skipped, events.Ended, events.Reopened)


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
    first: int
    """The number under which the same question was first asked, which is its own unless it is a repeat."""
    plan: str | None
    step: PlanStep
    question: Question
    right: frozenset[str]
    """The keys of the right answers."""
    answers: dict[int, str] = field(default_factory=dict)
    open: bool = True
    revealed: bool = False


@dataclass(slots=True)
class Running:
    """A step that has been begun. It is kept when it is left, so that it can go on where it stood."""

    number: int
    step: PlanStep
    plan: str | None
    """The one that the room was following."""
    place: int | None
    """In the plan. None if it was started on its own."""
    bookmark: int | None
    """Where the plan stands during this step, even if the step is not one of its own."""
    previous: "Running | None"
    rounds: int = 0
    asked: int = 0
    poll: Poll | None = None
    """The one on show."""
    contest: Contest | None = None
    skipped: events.Skipped | None = None
    counted: tuple[int, int] = (0, 0)
    """The shoe's number, and how many of its cards had been shown, at the last question."""
    reel: Reel | None = None
    """This and `switches` are as they were when the step was left."""
    switches: Switches = field(default_factory=Switches)

    def allow_a_round(self) -> None:
        """A shoe that the teacher has just set up gets dealt, even if the step has had all its rounds."""
        if isinstance(activity := self.step.activity, Dealing) and activity.rounds:
            self.rounds = min(self.rounds, activity.rounds - 1)


@dataclass(slots=True)
class Room:
    seq: int = 0
    cue: int = 0
    """Goes up whenever the lesson moves, so that a press that was aimed at an earlier moment is known."""
    jump_cue: int = 0
    """The cue at which the step or the shoe last changed."""
    own_rules: Rules = DEFAULT_RULES
    plan: str | None = None
    places: dict[str | None, int | None] = field(default_factory=dict)
    """For each plan, the index of the step that the room has come to."""
    ended: bool = False
    reached: bool = False
    switches: Switches = field(default_factory=Switches)
    pace: float | None = None
    running: Running | None = None
    last_left: Running | None = None
    begun: list[Running] = field(default_factory=list)
    latest: dict[tuple[str | None, int | None], Running] = field(default_factory=dict)
    """The latest run of each step, by its plan and place."""
    reel: Reel | None = None
    polls: list[Poll] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)
    first_asked: dict[Hashable, int] = field(default_factory=dict)
    heard: set[str] = field(default_factory=set)
    names: dict[int, str] = field(default_factory=dict)
    """Not from the log. A student who is not here has been removed."""
    absent: set[int] = field(default_factory=set)
    """Not from the log either. Those who have no page open, and for whom nothing waits."""

    @property
    def present(self) -> set[int]:
        return self.names.keys() - self.absent

    @property
    def place(self) -> int | None:
        return self.places.get(self.plan)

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
            if isinstance(event, _JUMPS):
                self.jump_cue = self.cue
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
            case events.Followed(plan, place):
                self.plan, self.places[plan] = plan, place
            case events.Began(step, place):
                self._leave_step()
                bookmark = self.place if place is None else place
                self.begun.append(Running(len(self.begun), step, self.plan, place, bookmark, self.last_left))
                self._enter(self.begun[-1], step)
            case events.Resumed(number):
                self._leave_step()
                self._resume(self.begun[number])
            case events.Ended(unfinished):
                self._leave_step()
                if unfinished:
                    self.places[self.plan] = self.place - 1 if self.place else None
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
                poll.open, poll.revealed = False, True
            case events.PlayedOn() if contest:
                contest.open = True
            case events.TablesLaid(moves, seed) if isinstance(game := running.step.activity, Duplicate):
                running.contest = Contest(unpacked(moves), seed, game.rounds, self.seq)
                self.contests.append(running.contest)
            case _:
                raise ValueError(f"{type(event).__name__} is out of place")

    def _ask(self, running: Running, question: Question) -> None:
        if running.poll:
            running.poll.open = False
        number = len(self.polls) + 1
        # Every vote on a bet looks the same, and none is a repeat.
        first = (
            self.first_asked.setdefault(_identity(running, question), number) if question.marked else number
        )
        right = frozenset(option.key for option in question.options if option.right)
        running.poll = Poll(number, first, running.plan, running.step, question, right)
        running.asked += 1
        self.polls.append(running.poll)
        if self.reel:
            running.counted = self.reel.shown.shoe.number, len(self.reel.shown.shoe.shown)

    def _put_away(self, running: Running) -> None:
        if running.poll:
            running.poll.open = False
        running.poll = running.skipped = None

    def _enter(self, running: Running, shown: PlanStep | Switches) -> None:
        self.running, self.places[self.plan] = running, running.bookmark
        if running.place is not None:
            self.latest[running.plan, running.place] = running
        self.switches = replace(self.switches, count=shown.count, tags=shown.tags, odds=shown.odds)

    def _resume(self, running: Running) -> None:
        self._enter(running, running.switches)
        self.reel = running.reel
        if running.poll:
            running.poll.open = not running.poll.revealed

    def _leave_step(self) -> None:
        if running := self.running:
            running.reel, running.switches = self.reel and self.reel.snapshot(), self.switches
            if running.poll:
                running.poll.open = False
            self.last_left = running
        self.running, self.pace, self.switches = None, None, replace(self.switches, paused=False)


def _identity(running: Running, question: Question) -> Hashable:
    """What a question has in common with itself when its step is run again."""
    if isinstance(activity := running.step.activity, Checks) and question.pairing:
        return activity, question.pairing.key
    return activity, running.asked, question.prompt, question.cards, question.up, question.recount

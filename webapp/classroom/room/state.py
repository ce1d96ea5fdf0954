"""What a room's log adds up to, secrets included. Only `views` may turn it into messages.

It changes in place, since a class adds hundreds of answers at once, and only by events that are on disk.
A snapshot stores it as it is. So it is a tree of dataclasses and structs, in which nothing that changes is
held twice, and of the past it keeps only totals and what can be returned to. `Transcript` keeps the rest.
"""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from msgspec import Struct, json
from msgspec.structs import replace

from webapp.classroom.activity import Activity, TableUse
from webapp.classroom.lesson import Lesson, LessonStep
from webapp.classroom.reports.scores import Scoresheet
from webapp.classroom.room import events
from webapp.classroom.room.contest import Contest
from webapp.classroom.room.events import TEACHER, RoomEvent, unpacked
from webapp.classroom.room.handout import Handout
from webapp.classroom.room.playback import Playback
from webapp.classroom.room.polls import Poll
from webapp.engine.events import BetPlaced
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.questions.catalogue import AnyCase
from webapp.questions.model import Question, QuickCase

_ASIDES = (
    events.Heard,
    events.Joined,
    events.NamesChanged,
    events.Switched,
    events.Paced,
    events.Answered,
    events.Tallied,
    events.Played,
    events.Worked,
)
_CASES_REMEMBERED = 60
"""Of each kind: three of the longest sets."""
_JUMPS = (events.Began, events.Resumed, events.Seated, events.Skipped, events.Ended, events.Reopened)


class Switches(Struct, frozen=True):
    count: bool = False
    tags: bool = False
    odds: bool = False
    shoe: bool = False
    """It would give the count away, so it shows only while the count does."""
    names: bool = True
    locked: bool = False
    paused: bool = False
    phoneless: bool = False
    """The lesson is run from the projector alone."""


@dataclass(slots=True)
class Running:
    """A step that has been begun. It is kept when it is left, so that it can go on where it stood."""

    number: int
    step: LessonStep
    plan: str | None
    """The one that the room was following."""
    place: int | None
    """In the plan. None if it was started on its own."""
    bookmark: int | None
    """Where the plan stands during this step, even if the step is not one of its own."""
    previous: int | None
    """The number of the step that was on show before it."""
    rounds: int = 0
    asked: int = 0
    poll: Poll | None = None
    """The one on show."""
    contest: Contest | None = None
    handout: Handout | None = None
    skipped: events.Skipped | None = None
    counted: tuple[int, int] = (0, 0)
    """The shoe's number, and how many of its cards had been shown, at the last question."""
    playback: Playback | None = None
    """This and `switches` are as they were when the step was left."""
    switches: Switches = field(default_factory=Switches)

    @property
    def own_work(self) -> Contest | Handout | None:
        """What each student does by themselves, on their phone."""
        return self.handout if self.handout and not self.handout.questions else self.contest

    @property
    def has_moves(self) -> bool:
        """Whether the class has started on its game or its exercise."""
        return bool(
            (self.own_work and self.own_work.players) or (self.contest and self.contest.together.turn)
        )

    @property
    def is_past_going_back(self) -> bool:
        """Whether Back can never again lead from here to the previous step."""
        return self.asked > 1 or self.rounds > 1 or self.has_moves

    @property
    def round_limit(self) -> int | None:
        return self.step.activity.round_limit if self.step.activity else None

    def allow_a_round(self) -> None:
        """A shoe that the teacher has just set up gets dealt, even if the step has had all its rounds."""
        if self.round_limit:
            self.rounds = min(self.rounds, self.round_limit - 1)


@dataclass(slots=True)
class Room:
    seq: int = 0
    cue: int = 0
    """Goes up whenever the lesson moves, so that a press that was aimed at an earlier moment is known."""
    jump_cue: int = 0
    """The cue at which the step or the shoe last changed."""
    own_rules: Rules = DEFAULT_RULES
    plan: str | None = None
    """The key of the lesson that the room follows."""
    lessons: dict[str, Lesson] = field(default_factory=dict)
    """Its own copy of each that it has followed."""
    places: dict[str, int | None] = field(default_factory=dict)
    """For each plan, the index of the step that the room has come to."""
    ended: bool = False
    reached: bool = False
    switches: Switches = field(default_factory=Switches)
    pace: float | None = None
    steps: list[Running] = field(default_factory=list)
    """Those that can be returned to, in the order in which they were last on show."""
    is_on_a_step: bool = False
    steps_begun: int = 0
    playback: Playback | None = None
    polls_asked: int = 0
    first_asked: dict[str, int] = field(default_factory=dict)
    last_answers: dict[int, tuple[int, str]] = field(default_factory=dict)
    """Each student's latest, with its poll's number, since a phone may send it again much later."""
    lately_asked: dict[str, list[AnyCase]] = field(default_factory=dict)
    """By kind."""
    scoresheet: Scoresheet = field(default_factory=Scoresheet)
    players: dict[int, bool] = field(default_factory=dict)
    """Everyone who has played Duplicate, and whether they ever came late to a game that they played."""
    heard: set[str] = field(default_factory=set)
    names: dict[int, str] = field(default_factory=dict)
    """Not from the log. A student who is not here has been removed."""
    absent: set[int] = field(default_factory=set)
    """Not from the log either. Those who have no page open, and for whom nothing waits."""
    missing: list[str] | None = None
    """Nor this. In a class's room, the names of its students who have not joined."""

    @property
    def present(self) -> set[int]:
        return self.names.keys() - self.absent

    @property
    def lesson(self) -> Lesson | None:
        return self.lessons[self.plan] if self.plan else None

    @property
    def place(self) -> int | None:
        return self.places.get(self.plan or "")

    @property
    def running(self) -> Running | None:
        return self.steps[-1] if self.is_on_a_step else None

    @property
    def rules(self) -> Rules:
        """A plan's staged hands and notes are true of the usual rules."""
        return DEFAULT_RULES if self.plan else self.own_rules

    @property
    def activity(self) -> Activity | None:
        return self.running.step.activity if self.running else None

    @property
    def table_use(self) -> TableUse:
        return (self.activity and self.activity.table) or TableUse()

    @property
    def poll(self) -> Poll | None:
        return self.running.poll if self.running else None

    @property
    def contest(self) -> Contest | None:
        return self.running.contest if self.running else None

    @property
    def shared_game(self) -> Contest | None:
        """Duplicate, while a class without phones is playing it at one table."""
        return self.contest if self.switches.phoneless and self.contest and self.contest.open else None

    @property
    def handout(self) -> Handout | None:
        return self.running.handout if self.running else None

    @property
    def own_work(self) -> Contest | Handout | None:
        return self.running.own_work if self.running else None

    def playback_of(self, running: Running) -> Playback:
        """Of a step at the room's table, whether or not it is on show."""
        playback = self.playback if running is self.running else running.playback
        assert playback
        return playback

    def step_numbered(self, number: int | None) -> Running | None:
        return next((step for step in self.steps if step.number == number), None)

    def latest_run(self, place: int | None) -> Running | None:
        """Of that step of the plan that the room follows."""
        runs = (step for step in reversed(self.steps) if (step.plan, step.place) == (self.plan, place))
        return None if place is None else next(runs, None)

    def answers_to(self, poll: Poll) -> list[str]:
        return [key for student, key in poll.answers.items() if student in self.names]

    def apply(self, happened: Iterable[RoomEvent]) -> None:
        """One entry of the log. Raises ValueError for an event that is out of place."""
        for event in happened:
            self.cue += not isinstance(event, _ASIDES)
            if isinstance(event, _JUMPS):
                self.jump_cue = self.cue
            self._apply(event)
        self.seq += 1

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
            case events.Followed(plan, place, lesson):
                self.plan, self.places[plan or ""] = plan, place
                if plan:
                    self.lessons[plan] = lesson or self.lessons[plan]
            case events.Began(activity, place):
                step = self._step_at(place, activity)
                self._leave_step()
                bookmark = self.place if place is None else place
                previous = self.steps[-1].number if self.steps else None
                self._enter(Running(self.steps_begun, step, self.plan, place, bookmark, previous), step)
                self.steps_begun += 1
            case events.Resumed(number) if left := self.step_numbered(number):
                self._leave_step()
                self._resume(left)
            case events.Ended(unfinished):
                self._leave_step()
                if unfinished:
                    self.places[self.plan or ""] = self.place - 1 if self.place else None
                self.ended = True
            case events.Reopened():
                self.ended = False
            case _ if self.running:
                self._apply_to_step(self.running, event)
            case _:
                raise ValueError(f"{type(event).__name__} needs a step")

    def _step_at(self, place: int | None, activity: Activity | None) -> LessonStep:
        if self.lesson and place is not None:
            return replace(self.lesson.steps[place], activity=activity)
        if not activity:
            raise ValueError("a slide is in no lesson")
        return activity.on_its_own()

    def _apply_to_step(self, running: Running, event: RoomEvent) -> None:
        poll, playback, contest = running.poll, self.playback, running.contest
        match event:
            case events.Answered(student, key) if poll:
                poll.answers[student], self.last_answers[student] = key, (poll.number, key)
                if poll.question.is_secret:
                    self._count(poll, [student])
            case events.Tallied(hands, choice) if poll:
                poll.tallied = event if hands or choice else None
            case events.Played(student) if contest and student == TEACHER:
                contest.apply(event)
                self.cue += 1
            case events.Played(student) if contest:
                contest.apply(event)
                self.players[student] = self.players.get(student, False) or contest.is_late(student)
            case events.Seated(moves):
                self._put_away(running)
                self.playback, running.counted = Playback.opened(unpacked(moves)), (0, 0)
                running.allow_a_round()
            case events.Dealt(moves) if playback:
                self._put_away(running)
                playback.add(dealt := unpacked(moves))
                running.rounds += any(isinstance(move, BetPlaced) for move in dealt)
            case events.Skipped(moves) if playback:
                self._put_away(running)
                playback.add(unpacked(moves))
                playback.wind(0)
                running.skipped = event
                running.allow_a_round()
            case events.Withheld(withheld) if playback:
                self._put_away(running)
                playback.wind(withheld)
            case events.Asked():
                self._ask(running, event)
            case events.Closed() | events.PlayedOn() if own_work := running.own_work:
                own_work.open = isinstance(event, events.PlayedOn)
            case events.Closed() if poll:
                poll.open, poll.revealed = False, True
                self._count(poll, poll.answers)
            case events.Assigned(name, questions):
                running.handout = Handout(name, questions)
            case events.Worked() if running.handout:
                running.handout.apply(event)
            case events.TablesLaid(moves, seed) if rounds := running.round_limit:
                running.contest = Contest.opened(unpacked(moves), seed, rounds, self.seq + 1)
            case _:
                raise ValueError(f"{type(event).__name__} is out of place")

    def _ask(self, running: Running, asked: events.Asked) -> None:
        number = self.polls_asked = self.polls_asked + 1
        # Every vote on a bet looks the same, and none is a repeat.
        first = (
            self.first_asked.setdefault(_identity(running, asked.case.question), number)
            if asked.right
            else number
        )
        running.poll = Poll(number, first, running.plan, running.step, asked.case, asked.right)
        running.asked += 1
        if isinstance(case := asked.case, QuickCase):
            self.lately_asked[case.kind] = [*self.lately_asked.get(case.kind, ()), case][-_CASES_REMEMBERED:]
        if self.playback:
            running.counted = self.playback.shown.shoe.number, len(self.playback.shown.shoe.shown)

    def _count(self, poll: Poll, students: Collection[int]) -> None:
        self.scoresheet.count(poll, students)

    def _put_away(self, running: Running) -> None:
        running.poll = running.skipped = None

    def _enter(self, running: Running, shown: LessonStep | Switches) -> None:
        self.steps = _within_reach([*(step for step in self.steps if step is not running), running])
        self.is_on_a_step, self.places[self.plan or ""] = True, running.bookmark
        self.switches = replace(
            self.switches, count=shown.count, tags=shown.tags, odds=shown.odds, shoe=shown.shoe
        )

    def _resume(self, running: Running) -> None:
        self._enter(running, running.switches)
        # Moved, since a snapshot would make two of one that is shared.
        self.playback, running.playback = running.playback, None
        if running.poll:
            running.poll.open = not running.poll.revealed

    def _leave_step(self) -> None:
        if running := self.running:
            running.playback, running.switches = self.playback and self.playback.copy(), self.switches
            if running.poll:
                running.poll.open = False
        self.is_on_a_step, self.pace, self.switches = False, None, replace(self.switches, paused=False)


def _within_reach(steps: Sequence[Running]) -> list[Running]:
    """The last, the latest run of each step of a plan, and wherever Back may lead from those."""
    latest = {(step.plan, step.place): step for step in steps if step.place is not None}
    kept, waiting = set(), [steps[-1], *latest.values()]
    while waiting:
        if (step := waiting.pop()).number not in kept:
            kept.add(step.number)
            if not step.is_past_going_back:
                waiting += (earlier for earlier in steps if earlier.number == step.previous)
    return [step for step in steps if step.number in kept]


def _identity(running: Running, question: Question) -> str:
    """What a question has in common with itself when its step is run again."""
    activity, recounted = running.step.activity, question.recount and question.recount.cards
    facts: object = running.asked, str(question.prompt), question.cards, question.up, recounted
    if question.pairing:
        facts = question.pairing.key
    return hashlib.sha256(json.encode([activity, facts])).hexdigest()[:16]

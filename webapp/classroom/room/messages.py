"""What a room sends. It is the pages' own, and is not promised to programs."""

from typing import Literal

from msgspec import Struct

from webapp.classroom.activity import PressKind
from webapp.classroom.lesson import Link
from webapp.classroom.reports.scores import Gain
from webapp.classroom.room.contest import SharedResult, Standing
from webapp.classroom.room.events import Mistake, Tallied
from webapp.classroom.room.polls import Bar
from webapp.classroom.room.state import Switches
from webapp.coach.explanations import Explanation
from webapp.engine.cards import Card, Cards
from webapp.engine.steps import Step
from webapp.engine.view import View
from webapp.exercises.screen import Board, CardRow, Screen
from webapp.live.messages import Refused, TrendPoint
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label, Recount
from webapp.text import Text

Role = Literal["teacher", "projector", "student"]


class StepView(Struct):
    activity: str | None
    """The activity's tag, or None for a slide."""
    title: Text
    points: tuple[Text, ...]
    hands: list[CardRow]
    link: Link | None
    progress: tuple[int, int | None] | None
    progress_text: Text | None


class PlanView(Struct):
    key: str
    title: Text
    place: int | None
    on_show: bool
    """Whether the step at that place is the one under way."""


class ShoeTrend(Struct):
    trend: list[TrendPoint]
    """An edge is None until it is worked out, and while the odds are hidden."""
    full_shoe_edge: float | None


class TableView(Struct):
    view: View
    """`legal` holds what the teacher may play."""
    steps: list[Step]
    """From the view in the message before. Without any, draw the view as it is."""
    news: Text | None
    may_pace: bool
    may_steer: bool


class Results(Struct):
    bars: list[Bar]
    reasons: tuple[Text, ...]
    values_are: Text | None
    commonest_wrong: Bar | None
    recount: Recount | None
    chosen: str | None
    """The key that a vote will play."""


class QuestionView(Struct):
    number: int
    kind: str
    prompt: Text
    cards: Cards
    """Empty when the question is about what lies on the felt."""
    values: tuple[int, ...] | None
    """Of the cards, once revealed."""
    up: Card | None
    choices: list[tuple[str, Label]]
    """Keys and labels. Without any, a whole number is typed."""
    results: Results | None
    """Once revealed."""
    board: Board | None
    """A lesson's own picture, in place of the cards."""


class WorkView(Struct):
    """Where one person stands in an exercise."""

    step: int
    turn: int
    screen: Screen | None
    """None until it is worked out."""
    failed: bool
    """The screen could not be worked out, and will be tried again."""
    has_moves: bool
    can_repeat: bool


class ExerciseView(Struct):
    open: bool
    teachers: WorkView | None
    """Students get it once their own work is over."""


class Scoreboard(Struct):
    rounds: int
    open: bool
    lines: list[tuple[Text | str, Standing]]
    """With names, once the game is over, and never for students."""
    shared: SharedResult | None
    """Once it is over, if the class played together."""


class NextStep(Struct):
    kind: PressKind
    label: Text
    cue: int
    can_go_back: bool
    may_hurry: bool
    """Whether a press may follow the last one at once."""
    answers_at_stake: bool
    """Whether leaving the step would drop answers."""
    pace: float | None


class Front(Struct):
    """For the teacher and the projector."""

    students: int
    """During a question, a game or an exercise, only those who are present or have answered."""
    answered: int
    """In Duplicate and in an exercise, those who have finished."""
    tallied: Tallied | None
    """For the question on show. It says nothing of what is right."""
    arrivals: list[str]
    """The latest, while the room waits to begin and names are shown."""
    next: NextStep
    outlook: ShoeTrend | None
    explanation: Explanation | None
    """The values of a demo's decision."""


class RosterLine(Struct):
    student: int
    name: str | None
    """None for a player of Duplicate who has left the room."""
    answered: bool
    score: int
    late: bool
    """They joined after the start of the game that is on show, or of one that they played."""
    away: bool = False
    """They have no page open."""


class Console(Struct):
    roster: list[RosterLine]
    missing: list[str] | None
    """In a class's room, its students who have not joined."""
    notes: tuple[Text, ...]
    outline: list[tuple[Text, int]]
    """Each step of the plan, with its minutes."""
    so_far: list[Bar]
    """The answers to the open question."""
    reached: bool
    """Whether anyone has joined from another device."""


class RoomView(Struct, tag="room"):
    """The same for everyone in a role, and sent whole whenever it changes."""

    phase: Literal["waiting", "running", "ended"]
    switches: Switches
    plan: PlanView | None
    step: StepView | None
    table: TableView | None
    question: QuestionView | None
    board: Scoreboard | None
    exercise: ExerciseView | None
    front: Front | None
    console: Console | None


class OwnTable(Struct):
    view: View
    steps: list[Step]
    turn: int
    rounds: int
    net: int
    standing: Standing | None
    """This and `mistakes` come once the game is over."""
    mistakes: tuple[Mistake, ...]


class You(Struct, tag="you", omit_defaults=True):
    """A student's own part. With an `ack` it is the reply to a request, and follows the commit."""

    name: str
    score: int
    out_of: int
    question: int | None = None
    answer: str | None = None
    label: Label | None = None
    misconception: Misconception | None = None
    """Behind their own answer, once it is revealed."""
    table: OwnTable | None = None
    work: WorkView | None = None
    checks: tuple[tuple[Text, Gain], ...] = ()
    """With each plan's title, once the lesson is over."""
    ack: str | None = None


class Done(Struct, tag="done"):
    """The reply to the teacher. It follows the commit, and the `room` that shows it."""

    ack: str


class Gone(Struct, tag="gone"):
    """The last message to a student who has been removed, or to anyone in a room that has been deleted."""


Reply = You | Done | Refused
Message = RoomView | Reply | Gone

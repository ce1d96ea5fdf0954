"""A room's events. `moves` are a table's events, in the form that a table's own log has."""

from typing import Literal

from msgspec import Raw, Struct, field

from webapp.store.shapes.activities import ActivityJson, PlanStepV1
from webapp.store.shapes.game import Action, Cards, RulesV1
from webapp.store.shapes.lessons import LessonV1
from webapp.store.shapes.questions import QuestionV1, WordedMisconceptionV1, WrittenV1


class OpenedV1(Struct, tag="opened"):
    rules: RulesV1


class HeardV1(Struct, tag="heard"):
    id: str


class JoinedV1(Struct, tag="joined"):
    from_elsewhere: bool


class NamesChangedV1(Struct, tag="names_changed"):
    pass


class SwitchedV1(Struct, tag="switched"):
    name: Literal["count", "tags", "odds", "shoe", "names", "locked", "paused", "phoneless"]
    on: bool


class PacedV1(Struct, tag="paced"):
    seconds: float | None


class FollowedV1(Struct, tag="followed"):
    plan: str | None
    place: int | None = None


class FollowedV2(Struct, tag="followed/2"):
    plan: str | None
    place: int | None
    lesson: LessonV1 | None


class BeganV1(Struct, tag="began"):
    step: PlanStepV1
    place: int | None


class BeganV2(Struct, tag="began/2"):
    plan: str | None
    place: int | None
    activity: ActivityJson | None


class BeganV3(Struct, tag="began/3"):
    activity: ActivityJson | None
    place: int | None


class ResumedV1(Struct, tag="resumed"):
    number: int


class EndedV1(Struct, tag="ended"):
    unfinished: bool = False


class ReopenedV1(Struct, tag="reopened"):
    pass


class SeatedV1(Struct, tag="seated"):
    moves: Raw


class DealtV1(Struct, tag="dealt"):
    moves: Raw


class SkippedV1(Struct, tag="skipped"):
    moves: Raw
    rounds: int
    shoes: int


class WithheldV1(Struct, tag="wound"):
    withheld: int


class AskedV1(Struct, tag="asked"):
    question: QuestionV1


class AskedV2(Struct, tag="asked/2"):
    case: Raw
    """In the shape of its kind."""
    right: tuple[str, ...]


class AnsweredV1(Struct, tag="answered"):
    student: int
    key: str


class TalliedV1(Struct, tag="tallied"):
    hands: tuple[tuple[str, int], ...]
    choice: str | None


class ClosedV1(Struct, tag="closed"):
    pass


class PlayedOnV1(Struct, tag="played_on"):
    pass


class TablesLaidV1(Struct, tag="tables_laid"):
    moves: Raw
    seed: str


class MistakeV1(Struct):
    cards: Cards
    up: str
    chosen: Action
    advised: Action
    cost: float
    misconception: str | WordedMisconceptionV1 | None = field(default=None, name="slip")


class PlayedV1(Struct, tag="played"):
    student: int
    moves: Raw
    decision: bool
    mistake: MistakeV1 | None


class ExerciseNameV1(Struct):
    lesson: str
    step: str


class AssignedV1(Struct, tag="assigned"):
    name: ExerciseNameV1
    questions: tuple[WrittenV1, ...]


class WorkedV1(Struct, tag="worked"):
    student: int
    moves: tuple[str, ...]
    finished: bool


RoomEvent = (
    OpenedV1
    | HeardV1
    | JoinedV1
    | NamesChangedV1
    | SwitchedV1
    | PacedV1
    | FollowedV1
    | FollowedV2
    | BeganV1
    | BeganV2
    | BeganV3
    | ResumedV1
    | EndedV1
    | ReopenedV1
    | SeatedV1
    | DealtV1
    | SkippedV1
    | WithheldV1
    | AskedV1
    | AskedV2
    | AnsweredV1
    | TalliedV1
    | ClosedV1
    | PlayedOnV1
    | TablesLaidV1
    | PlayedV1
    | AssignedV1
    | WorkedV1
)

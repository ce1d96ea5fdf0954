"""What travels over a table's socket."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from webapp.engine.legal import Action
from webapp.engine.steps import Step
from webapp.engine.text import Text
from webapp.engine.view import View
from webapp.teach.lessons import Lesson
from webapp.teach.summary import Summary

ActionId = Annotated[str, Meta(min_length=1, max_length=128)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat's choices. They change what it is sent, and nothing about the game."""

    hide_count: bool = False
    coach: Literal["off", "after", "before"] = "off"
    standard: Literal["basic", "exact"] = "basic"


class Request(Struct, frozen=True):
    id: ActionId
    seq: int
    action: Action | Literal["set_rules", "set_settings"]
    amount: int | None = None
    rules: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None


class State(Struct, tag="state", omit_defaults=True):
    seq: int
    view: View
    settings: Settings
    steps: list[Step]
    ack: str | None = None


class Refused(Struct, tag="refused"):
    ack: str | int | None
    code: str
    message: Text


class Lessons(Struct, tag="odds"):
    seq: int
    advice: Lesson | None
    review: Lesson | None


class TrendPoint(Struct):
    dealt: int
    true_count: float
    edge: float | None


class Outlook(Struct, tag="outlook"):
    seq: int
    summary: Summary
    full_shoe_edge: float
    edge: float | None
    trend: list[TrendPoint] | None


class CoachFailed(Struct, tag="coach_failed"):
    seq: int


Message = State | Refused | Lessons | Outlook | CoachFailed

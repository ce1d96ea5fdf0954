"""What travels over a table's socket."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from webapp.coach.betting import BetExplanation
from webapp.coach.explanations import Explanation
from webapp.coach.moves import Game, Standard
from webapp.coach.summary import Summary
from webapp.engine.legal import Action
from webapp.engine.steps import Step
from webapp.engine.view import View
from webapp.live.settings import Settings
from webapp.questions.count_checks import CountMarking
from webapp.store.table_log import TimedOut
from webapp.text import Text

ActionId = Annotated[str, Meta(min_length=1, max_length=128)]


class Request(Struct, frozen=True):
    id: ActionId
    seq: int
    action: (
        Action
        | Literal["set_rules", "set_settings", "set_bots", "check_count", "set_timer", "leave", "return"]
        | Literal["make_list"]
    )
    amount: int | None = None
    amounts: tuple[int, ...] | None = None
    rules: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None
    bots: int | None = None
    seconds: int | None = None
    answer: str | float = ""


class Company(Struct):
    names: list[str | None]
    labels: tuple[str | None, ...]
    host: int | None
    turn_seconds: int
    awaited: tuple[int, ...]
    seconds_left: float | None
    offline: list[int]
    timed_out: TimedOut | None


class State(Struct, tag="state", omit_defaults=True):
    seq: int
    view: View
    settings: Settings
    steps: list[Step]
    ack: str | None = None
    ask_count: bool = False
    company: Company | None = None
    count_start: float = 0


class CountChecked(Struct, tag="count_checked"):
    ack: str
    marking: CountMarking


class Refused(Struct, tag="refused"):
    ack: str | int | None
    code: str
    message: Text


class Explanations(Struct, tag="odds"):
    seq: int
    advice: Explanation | None
    review: Explanation | None
    bet: BetExplanation | None
    standard: Standard
    index_list: Text | None
    """Under index plays, the list behind the advice, or else the review."""
    waiting: bool
    """The advice or the review is left out until its list is made."""


class IndexPlays(Struct, tag="index_plays"):
    """For the page of a seat that has chosen them, even with the coach off."""

    name: Text
    awaited: Game | None
    """A list that is not made yet. The page has it made, and then sends `make_list`."""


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
    ramp_bets: int
    ramp_misses: int
    ungraded: int
    """Decisions that wait for their list of index plays, and are not in the summary yet."""


class CoachFailed(Struct, tag="coach_failed"):
    seq: int


Reply = State | CountChecked | Refused
Message = Reply | Explanations | Outlook | IndexPlays | CoachFailed

"""A learner's progress in a lesson or a drill."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from webapp.store.shapes.game import Action, Cards, RulesV1, Standard, SystemName

Rounding = Literal["floor", "truncate", "round"]


class LessonProgressV1(Struct):
    at: str = ""
    moves: dict[str, tuple[str, ...]] = {}
    done: tuple[str, ...] = ()
    revision: int = 0
    set_aside: tuple[tuple[str, tuple[str, ...]], ...] = ()
    edition: str = ""


class DrillOptionsV1(Struct):
    hands: Literal["all", "hard", "soft", "pair"] = "all"
    system: SystemName = "hi-lo"
    deal: Literal["singles", "pairs", "rounds", "countdown", "countdown-pairs"] = "singles"
    pace: Literal["own", "slow", "steady", "quick", "fast"] = "own"
    rounding: Rounding = "floor"
    move_on: bool = False


class DrillSetupV1(Struct):
    rules: RulesV1 = field(default_factory=RulesV1)
    options: DrillOptionsV1 = field(default_factory=DrillOptionsV1)
    cells: str = ""
    table: str = ""
    rounds: tuple[int, ...] = ()


class AtTableV1(Struct):
    standard: Standard
    legal: tuple[Action, ...]
    hands: int = 1
    unseen: tuple[int, ...] | None = None


class DealtHandV1(Struct, tag="play"):
    rules: RulesV1
    cards: Cards
    up: str
    short_of_chips: bool = False
    count: int | None = field(default=None, name="true_count")
    insurance: bool = False
    at_table: AtTableV1 | None = None
    system: SystemName = "hi-lo"


class DrillAskedV1(Struct):
    id: str
    item: str
    setup: DrillSetupV1
    question: dict[str, object]
    """Its shape is that of its drill's codec."""
    given: str | None = None
    began: float | None = None
    seconds: float | None = None


class MemoryV1(Struct):
    level: Annotated[int, Meta(ge=0, lt=6)]
    turn: int
    misses: int = 0
    missed_at: int | None = None


class TimesV1(Struct):
    run: tuple[float, ...] = ()
    best: float | None = None


class DrillRecordV1(Struct):
    answers: int = 0
    memories: dict[str, MemoryV1] = {}
    best_seconds: dict[str, float] = {}
    asked: DrillAskedV1 | None = None
    times: dict[str, TimesV1] = {}

"""What is stored about a seat: its settings, its count checks, and the coach's reviews of its moves."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from webapp.store.shapes.game import Action, Cards, RulesV1, Standard, SystemName


class SettingsV1(Struct, forbid_unknown_fields=True):
    hide_count: bool = False
    coach: Literal["off", "after", "before"] = "off"
    standard: Literal["basic", "exact", "index"] = "basic"
    system: SystemName = "hi-lo"
    count_checks: bool = True
    ramp: str = ""
    unit: Annotated[int, Meta(ge=100)] = 1000


class CheckpointV1(Struct):
    round: int = 0
    shoe_number: int = 0
    shown: int = 0
    answer: float | None = None
    shown_before: int = 0
    asked: int = 0
    right: int = 0


class RampCallV1(Struct):
    count: int
    units: float
    unit: int
    stake: int


class BetV1(Struct, tag="bet"):
    rules: RulesV1
    unseen: tuple[int, ...]
    shoe_number: int
    true_count: float
    stake: int = 0
    system: SystemName = "hi-lo"
    ramp: RampCallV1 | None = None
    spots: int = 1


class DecisionV1(Struct, tag="decision"):
    rules: RulesV1
    unseen: tuple[int, ...] | None
    round: int
    cards: Cards
    up: str
    hands: int
    bet: int
    legal: tuple[Action, ...]
    chosen: Action | None = None
    count: float | None = field(default=None, name="true_count")
    standard: Standard = "basic"
    spot: int = 0
    spots: int = 1
    system: SystemName = "hi-lo"


class IndexedV1(Struct):
    play: Action
    count: int
    index: int
    at_or_above: Action
    below: Action | None = None
    system: SystemName = "hi-lo"
    is_published: bool = True


class MarkV1(Struct):
    hand: str
    up: str
    chosen: Action
    advised: Action
    verdict: Literal["right", "close", "better", "mistake"]
    cost: float
    standard: Standard
    spot: int = 0
    indexed: IndexedV1 | None = None

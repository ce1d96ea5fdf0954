"""A try at the one-shoe challenge, and the record of the finished ones."""

from typing import Literal

from msgspec import Struct, field

from webapp.store.shapes.game import Action, Cards, RulesV1, SystemName

Level = Literal[1, 2, 3]
Choice = Literal["hit", "stand", "double", "split", "surrender", "insure", "decline"]


class GameV1(Struct):
    rules: RulesV1 = field(default_factory=RulesV1)
    system: SystemName = "hi-lo"


class IndexPlayV1(Struct):
    hand: str
    up: int
    index: int
    action: Choice
    otherwise: Choice


class MoveV1(Struct):
    action: Action
    stake: int
    events: str
    """As in a table's log."""


class CountAnswerV1(Struct):
    round: int
    given: int | float
    running: int | float


class ScoreV1(Struct):
    right: int
    asked: int


class ShoeTryV1(Struct):
    id: str = ""
    shoe: str = ""
    level: Level = 1
    is_repeat: bool = False
    friend: ScoreV1 | None = None
    opening: str = ""
    moves: tuple[MoveV1, ...] = ()
    counts: tuple[CountAnswerV1, ...] = ()
    game: GameV1 = field(default_factory=GameV1)
    generated: tuple[IndexPlayV1, ...] = ()


class WrongPlayV1(Struct):
    round: int
    cards: Cards
    up: str
    hand: str
    chosen: Action
    advised: Action
    cost: int
    count: int | None = None
    index: int | None = None


class WrongBetV1(Struct):
    round: int
    count: int
    chosen: int
    advised: int
    cost: int


class LedgerV1(Struct):
    worth: int
    mistakes: int
    fine_points: int
    luck: int
    result: int


class ScorecardV1(Struct):
    id: str
    shoe: str
    level: Level
    is_repeat: bool
    friend: ScoreV1 | None
    finished_at: float
    rounds: int
    plays: ScoreV1
    bets: ScoreV1
    counts: tuple[CountAnswerV1, ...]
    wrong_plays: tuple[WrongPlayV1, ...]
    wrong_bets: tuple[WrongBetV1, ...]
    ledger: LedgerV1
    game: GameV1 = field(default_factory=GameV1)


class RecordV1(Struct):
    shoes: tuple[str, ...] = ()
    scorecards: tuple[ScorecardV1, ...] = ()

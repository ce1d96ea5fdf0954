"""The kinds of question that hold working classes, and the worded question that rooms stored before them."""

from typing import Literal

from msgspec import Struct, field

from webapp.store.shapes.game import Action, Cards, Standard
from webapp.store.shapes.seats import DecisionV1, IndexedV1


class TextV1(Struct, omit_defaults=True):
    """English wording, with the values for its places. If it is `typed`, it is a person's own."""

    forms: tuple[str, ...]
    context: str
    values: dict[str, object]
    typed: bool = False


class WordedMisconceptionV1(Struct):
    name: TextV1
    correction: TextV1


class OptionV1(Struct):
    key: str
    label: TextV1
    right: bool | None = False
    misconception: WordedMisconceptionV1 | None = field(default=None, name="slip")
    value: float | None = None


class RecountV1(Struct):
    start: float
    cards: Cards
    tags: tuple[float, ...]


class PairingV1(Struct):
    key: str
    topic: TextV1
    when: Literal["before", "after"]


class QuestionV1(Struct):
    kind: Literal["soft-or-hard", "total", "play", "true-count", "check", "running-count", "bet", "vote"]
    prompt: TextV1
    options: tuple[OptionV1, ...]
    typed: bool = False
    cards: Cards = ()
    up: str | None = None
    reasons: tuple[TextV1, ...] = ()
    values_are: TextV1 | None = None
    from_shoe: bool = False
    recount: RecountV1 | None = None
    pairing: PairingV1 | None = None
    usual: str | None = None


class WrittenOptionV1(Struct):
    key: str
    label: TextV1
    verdict: Literal["right", "close", "better", "mistake"] | None
    misconception: str | None = None
    value: float | None = None


class NumberEntryV1(Struct):
    whole: bool = False
    with_sign: bool = True


class WrittenV1(Struct, tag="written", omit_defaults=True):
    was: str
    prompt: TextV1
    options: tuple[WrittenOptionV1, ...]
    entry: NumberEntryV1 | None = None
    cards: Cards = ()
    up: str | None = None
    reasons: tuple[TextV1, ...] = ()
    values_are: TextV1 | None = None
    from_shoe: bool = False
    recount: RecountV1 | None = None
    pairing: PairingV1 | None = None
    usual: str | None = None


class DealerOutcomesV1(Struct):
    p17: float
    p18: float
    p19: float
    p20: float
    p21: float
    blackjack: float
    bust: float


class ValuesV1(Struct):
    ev: dict[Action, float]
    bust_chance: float | None = None
    dealer: DealerOutcomesV1 | None = None
    ten_chance: float | None = None


class FiguresV1(Struct):
    this_shoe: ValuesV1 | None
    full_shoe: ValuesV1
    basic: Action
    twin_basic: Action | None = None
    indexed: IndexedV1 | None = None


class BestPlayV1(Struct, tag="play"):
    decision: DecisionV1
    figures: FiguresV1
    standard: Standard

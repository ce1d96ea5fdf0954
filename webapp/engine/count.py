"""The counting systems, and the true count."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import copysign, floor, trunc
from typing import Literal

from webapp.engine.cards import DECK, Card, card_value
from webapp.engine.field_errors import FieldError
from webapp.text import Text

SystemName = Literal["hi-lo", "ko", "red-7", "hi-opt-1", "hi-opt-2", "omega-2", "zen", "halves"]
Rounding = Literal["floor", "truncate", "round"]

EARLIEST_COUNTED_SHUFFLE = 0.75
"""A shoe that is shuffled with a greater share left gives too little to count."""


@dataclass(frozen=True, eq=False)
class System:
    title: str
    tags: Mapping[Card, float]
    pivot: int = 0
    """Where the running count ends when the whole shoe has been shown."""

    @cached_property
    def balanced(self) -> bool:
        """Only a balanced system has a true count. The others use the running count as it is."""
        return not self._per_deck

    def start(self, decks: int) -> float:
        return self.pivot - decks * self._per_deck

    def running(self, shown: Iterable[Card], decks: int) -> float:
        return self.start(decks) + self.sum_of(shown)

    def sum_of(self, cards: Iterable[Card]) -> float:
        return sum(map(self.tags.__getitem__, cards))

    @cached_property
    def _per_deck(self) -> float:
        return sum(self.tags.values())


def _tags(*by_value: float, **by_card: float) -> Mapping[Card, float]:
    """For aces, 2 to 9 and tens."""
    return {card: by_card.get(card, by_value[card_value(card) - 1]) for card in DECK}


SYSTEMS: Mapping[SystemName, System] = {
    "hi-lo": System("Hi-Lo", _tags(-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    "ko": System("KO", _tags(-1, 1, 1, 1, 1, 1, 1, 0, 0, -1), pivot=4),
    "red-7": System("Red 7", _tags(-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, **{"7H": 1, "7D": 1})),
    "hi-opt-1": System("Hi-Opt I", _tags(0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "hi-opt-2": System("Hi-Opt II", _tags(0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega-2": System("Omega II", _tags(0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": System("Zen", _tags(-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "halves": System("Wong Halves", _tags(-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
}
HI_LO = SYSTEMS["hi-lo"]


def read_system(typed: str, code: str = "bad_system") -> SystemName:
    """Raises InputError with this code."""
    for name in SYSTEMS:
        if name == typed.strip().lower():
            return name
    allowed = Text("one of %(choices)s", choices=", ".join(SYSTEMS))
    raise FieldError(code, Text("Counting system"), "system", allowed, typed)


def true_count(running: float, unseen: int) -> float:
    """The running count for each deck unseen. It divides last, so that whole counts come out exact."""
    return running * len(DECK) / unseen if unseen else 0.0


def whole_count(true: float, rounding: Rounding = "floor") -> int:
    if rounding == "round":
        # Halves go away from zero, where Python's `round` would go to the even number.
        return int(copysign(floor(abs(true) + 0.5), true))
    return floor(true) if rounding == "floor" else trunc(true)

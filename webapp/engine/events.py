"""What happened at a table. Events hold outcomes, so replaying them takes no rule decisions."""

from dataclasses import dataclass

from webapp.engine.cards import Card, Cards
from webapp.engine.rules import Rules
from webapp.engine.table import Outcome


@dataclass(frozen=True, slots=True)
class TableOpened:
    rules: Rules
    staged: bool


@dataclass(frozen=True, slots=True)
class RulesChanged:
    """Clears the table and empties the shoe, so a shuffle follows."""

    rules: Rules


@dataclass(frozen=True, slots=True)
class SeatTaken:
    chips: int


@dataclass(frozen=True, slots=True)
class BotsSeated:
    """Every bot leaves, and this many sit down after the people."""

    count: int
    chips: int


@dataclass(frozen=True, slots=True)
class TableShared:
    turn_seconds: int


@dataclass(frozen=True, slots=True)
class AwaySet:
    seat: int
    away: bool


@dataclass(frozen=True, slots=True)
class Rebought:
    seat: int
    chips: int


@dataclass(frozen=True, slots=True)
class Shuffled:
    """Between rounds the whole shoe; within a round, the discards."""

    order: Cards


@dataclass(frozen=True, slots=True)
class BetPlaced:
    seat: int
    stake: int


@dataclass(frozen=True, slots=True)
class RoundStarted:
    pass


@dataclass(frozen=True, slots=True)
class CardDealt:
    seat: int
    hand: int
    card: Card


@dataclass(frozen=True, slots=True)
class DealerDrew:
    card: Card
    face_down: bool


@dataclass(frozen=True, slots=True)
class InsuranceOffered:
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class InsuranceAnswered:
    seat: int
    stake: int
    """0 when declined."""


@dataclass(frozen=True, slots=True)
class InsuranceSettled:
    seat: int
    returned: int


@dataclass(frozen=True, slots=True)
class Peeked:
    """The dealer looked, and has no blackjack."""


@dataclass(frozen=True, slots=True)
class Hit:
    seat: int
    hand: int


@dataclass(frozen=True, slots=True)
class Doubled:
    seat: int
    hand: int
    stake: int


@dataclass(frozen=True, slots=True)
class Split:
    seat: int
    hand: int
    stake: int


@dataclass(frozen=True, slots=True)
class Stood:
    seat: int
    hand: int
    by_choice: bool


@dataclass(frozen=True, slots=True)
class HoleTurned:
    pass


@dataclass(frozen=True, slots=True)
class HandSettled:
    seat: int
    hand: int
    outcome: Outcome
    returned: int


@dataclass(frozen=True, slots=True)
class RoundEnded:
    pass


Event = (
    TableOpened
    | RulesChanged
    | SeatTaken
    | BotsSeated
    | TableShared
    | AwaySet
    | Rebought
    | Shuffled
    | BetPlaced
    | RoundStarted
    | CardDealt
    | DealerDrew
    | InsuranceOffered
    | InsuranceAnswered
    | InsuranceSettled
    | Peeked
    | Hit
    | Doubled
    | Split
    | Stood
    | HoleTurned
    | HandSettled
    | RoundEnded
)

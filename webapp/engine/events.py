"""What happened at a table. Events hold outcomes, so replaying them takes no rule decisions."""

from msgspec import Struct

from webapp.engine.cards import Card, Cards
from webapp.engine.rules import Rules
from webapp.engine.table import Outcome


class TableOpened(Struct, frozen=True, gc=False, tag=True):
    rules: Rules
    staged: bool


class RulesChanged(Struct, frozen=True, gc=False, tag=True):
    """Clears the table and empties the shoe, so a shuffle follows."""

    rules: Rules


class SeatTaken(Struct, frozen=True, gc=False, tag=True):
    chips: int


class BotsSeated(Struct, frozen=True, gc=False, tag=True):
    """Every bot leaves, and this many sit down after the people."""

    count: int
    chips: int


class TableShared(Struct, frozen=True, gc=False, tag=True):
    turn_seconds: int


class AwaySet(Struct, frozen=True, gc=False, tag=True):
    seat: int
    away: bool


class Rebought(Struct, frozen=True, gc=False, tag=True):
    seat: int
    chips: int


class Shuffled(Struct, frozen=True, gc=False, tag=True):
    """Between rounds the whole shoe; within a round, the discards."""

    order: Cards


class BetPlaced(Struct, frozen=True, gc=False, tag=True):
    seat: int
    stakes: tuple[int, ...]
    """One for each spot."""


class SatOut(Struct, frozen=True, gc=False, tag=True):
    seat: int


class RoundStarted(Struct, frozen=True, gc=False, tag=True):
    pass


class CardDealt(Struct, frozen=True, gc=False, tag=True):
    seat: int
    hand: int
    card: Card


class DealerDrew(Struct, frozen=True, gc=False, tag=True):
    card: Card
    face_down: bool


class InsuranceOffered(Struct, frozen=True, gc=False, tag=True):
    seats: tuple[int, ...]


class InsuranceAnswered(Struct, frozen=True, gc=False, tag=True):
    seat: int
    stake: int
    """0 when declined."""


class InsuranceSettled(Struct, frozen=True, gc=False, tag=True):
    seat: int
    returned: int


class Peeked(Struct, frozen=True, gc=False, tag=True):
    """The dealer looked, and has no blackjack."""


class Hit(Struct, frozen=True, gc=False, tag=True):
    seat: int
    hand: int


class Doubled(Struct, frozen=True, gc=False, tag=True):
    seat: int
    hand: int
    stake: int


class Split(Struct, frozen=True, gc=False, tag=True):
    seat: int
    hand: int
    stake: int


class Stood(Struct, frozen=True, gc=False, tag=True):
    seat: int
    hand: int
    by_choice: bool


class HoleTurned(Struct, frozen=True, gc=False, tag=True):
    pass


class HandSettled(Struct, frozen=True, gc=False, tag=True):
    seat: int
    hand: int
    outcome: Outcome
    returned: int


class RoundEnded(Struct, frozen=True, gc=False, tag=True):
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
    | SatOut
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

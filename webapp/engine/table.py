"""Everything that a table is at one moment, secrets included. Only a view of it may leave the server."""

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Literal

from msgspec import Struct

from webapp.engine.cards import ACE, DECK, Cards, card_value
from webapp.engine.hand import is_natural
from webapp.engine.rules import DEFAULT_RULES, Rules

MAX_SEATS = 7
"""It is the number of spots too, so a full table has one for each seat."""
MAX_SPOTS_A_SEAT = 3
MAX_VISITORS = 40
"""People who may ever sit at one table. A seat's number is never given to another."""
LONGEST_TURN_SECONDS = 600

Phase = Literal["betting", "insurance", "playing"]
Outcome = Literal["blackjack", "win", "push", "lose", "bust", "surrender", "void"]


class Hand(Struct, frozen=True, gc=False):
    cards: Cards
    bet: int
    from_split: bool = False
    doubled: bool = False
    drawing: bool = False
    """A card has been asked for and has not yet come."""
    finished: bool = False
    outcome: Outcome | None = None
    returned: int = 0
    """What went back to the seat when the hand was settled, stake included."""
    spot: int = 0
    """Which of its seat's bets it was dealt to, or split from."""

    @property
    def blackjack(self) -> bool:
        return not self.from_split and is_natural(self.cards)

    @property
    def split_ace(self) -> bool:
        return self.from_split and card_value(self.cards[0]) == ACE


class Insurance(Struct, frozen=True, gc=False):
    stake: int
    returned: int | None = None


class Seat(Struct, frozen=True, gc=False):
    chips: int
    """Leaves out what is staked."""
    buy_in: int
    bought: int
    """The buy-in and every rebuy."""
    next_bets: tuple[int, ...] = ()
    """One for each spot, like `last_bets`."""
    last_bets: tuple[int, ...] = ()
    hands: tuple[Hand, ...] = ()
    offered_insurance: bool = False
    short_of_insurance: bool = False
    """It had too few chips to be offered this round's insurance."""
    insurance: Insurance | None = None
    bot: bool = False
    away: bool = False
    """The person has given up their place, and keeps their chips for a return."""
    sitting_out: bool = False
    """The coming round is dealt without it, unless it bets after all."""
    sat_out: bool = False
    """It sat out the latest round, which is not the same as missing it."""

    @property
    def undecided(self) -> bool:
        """The deal waits for it."""
        return not (self.next_bets or self.sitting_out or self.away)

    @property
    def spots(self) -> int:
        """What it takes of the coming round's spots. One is kept for it until it has decided."""
        return len(self.next_bets) or int(self.undecided)

    @property
    def open_insurance(self) -> int:
        return self.insurance.stake if self.insurance and self.insurance.returned is None else 0

    @property
    def staked(self) -> int:
        open_bets = sum(hand.bet for hand in self.hands if hand.outcome is None)
        return sum(self.next_bets) + open_bets + self.open_insurance

    @property
    def result(self) -> int:
        """Won or lost since sitting down."""
        return self.chips + self.staked - self.bought


class Dealer(Struct, frozen=True, gc=False):
    cards: Cards = ()
    hole_down: bool = False
    offered_insurance: bool = False
    peeked: bool = False
    hole_from_old_shoe: bool = False
    """The shoe was refilled while the hole card lay face down."""

    @property
    def shown(self) -> Cards:
        return self.cards[:1] if self.hole_down else self.cards


class Shoe(Struct, frozen=True, gc=False):
    order: Cards = ()
    """As shuffled. Every table until the next shuffle shares it, so drawing a card copies nothing."""
    drawn: int = 0
    discards: Cards = ()
    shown: Cards = ()
    """Every card shown since the shuffle, in order. Any system's count follows from these."""
    number: int = 0
    """How many shuffles there have been."""

    @property
    def left(self) -> int:
        return len(self.order) - self.drawn

    @property
    def undealt(self) -> Cards:
        return self.order[self.drawn :]


class Table(Struct, frozen=True, gc=False):
    """Between rounds the hands are those of the last round, on show; their cards are already discarded."""

    rules: Rules = DEFAULT_RULES
    staged: bool = False
    seats: tuple[Seat, ...] = ()
    dealer: Dealer = Dealer()
    shoe: Shoe = Shoe()
    in_round: bool = False
    round_number: int = 0
    turn_seconds: int | None = None
    """None unless friends may join. 0 is no limit."""

    @property
    def shared(self) -> bool:
        return self.turn_seconds is not None

    @property
    def present(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if not seat.away]

    @property
    def phase(self) -> Phase:
        if not self.in_round:
            return "betting"
        asking = self.dealer.offered_insurance and any(seat.offered_insurance for seat in self.seats)
        return "insurance" if asking else "playing"

    @property
    def rounds_finished(self) -> int:
        return self.round_number - self.in_round

    @property
    def void(self) -> bool:
        """The round was given up for want of cards."""
        for seat in self.seats:
            for hand in seat.hands:
                if hand.outcome == "void":
                    return True
        return False

    @property
    def bets_placed(self) -> bool:
        return any(seat.next_bets for seat in self.seats)

    @property
    def free_spots(self) -> int:
        return MAX_SEATS - sum([seat.spots for seat in self.seats])

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.bot)

    @property
    def hands(self) -> list[Hand]:
        return [hand for seat in self.seats for hand in seat.hands]

    @property
    def turn(self) -> tuple[int, int] | None:
        """The seat and hand that play next."""
        for seat_index, seat in enumerate(self.seats):
            for hand_index, hand in enumerate(seat.hands):
                if not hand.finished:
                    return seat_index, hand_index
        return None

    @property
    def size(self) -> int:
        return self.rules.decks * len(DECK)

    @property
    def cut(self) -> int:
        """The fewest cards from which a round is still dealt."""
        return _cut(self.rules.reshuffle_below, self.rules.decks)


@lru_cache(maxsize=256)
def _cut(share: float, decks: int) -> int:
    # The share is taken as it was written, so that a float's rounding never moves the cut by a card.
    return ceil(Fraction(repr(share)) * decks * len(DECK))

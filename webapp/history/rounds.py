"""A finished round as its player's history keeps it. Everything here is read from views and filed moves."""

from collections.abc import Sequence
from dataclasses import asdict
from urllib.parse import urlencode

from msgspec import Struct
from msgspec.structs import replace

from webapp.coach.betting import explain_bet
from webapp.coach.marks import Mark
from webapp.coach.moves import Bet
from webapp.engine.cards import Cards
from webapp.engine.count import SystemName
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.table import Outcome
from webapp.engine.view import DealerView, HandView, View


class Holding(Struct, frozen=True):
    cards: Cards
    total: int
    soft: bool
    blackjack: bool
    bust: bool
    outcome: Outcome | None
    doubled: bool
    spot: int


class Spot(Struct, frozen=True):
    bet: int
    net: int
    """Of its hands. Insurance belongs to no one spot."""


class GameSoFar(Struct, frozen=True):
    """A seat's game so far."""

    rounds: int = 0
    decisions: int = 0
    mistakes: int = 0
    cost: float = 0.0
    chips: int = 0
    bought: int = 0
    """The buy-in and every rebuy."""
    several_spots: bool = False
    """In any round."""
    ungraded: int = 0

    @property
    def result(self) -> int:
        return self.chips - self.bought


class Round(Struct, frozen=True):
    number: int
    played_at: int
    rules: str
    shoe: int
    system: SystemName
    running_count: float | None
    """Before the deal, like `true_count`. Neither is shown while the table hides this shoe's count."""
    true_count: float | None
    bet: int
    """On all the spots together, like `ramp_bet`."""
    ramp_bet: int | None
    spots: tuple[Spot, ...]
    hands: tuple[Holding, ...]
    dealer: Holding
    insurance: int
    net: int
    marks: tuple[Mark, ...]
    ungraded: int
    """Decisions that wait for their list of index plays."""
    standing: GameSoFar

    @property
    def mistakes(self) -> int:
        return sum(mark.verdict == "mistake" for mark in self.marks)

    @property
    def flawed(self) -> bool:
        return self.mistakes > 0 or self.ramp_bet not in (None, self.bet)


def round_of(
    opening: View,
    closing: View,
    played_at: int,
    bet: Bet | None,
    grades: Sequence[Mark | None],
    so_far: GameSoFar,
    bought: int,
) -> Round:
    """`opening` is the view before the bet. A table without a coach has no `bet` and no `grades`.

    A grade is None while it waits for its list of index plays.
    """
    # An index play holds the count, which may be hidden. The replay reads it from the reviews.
    marks = tuple(replace(mark, indexed=None) for mark in grades if mark)
    ungraded = len(grades) - len(marks)
    assert opening.count
    seat = closing.seats[closing.you]
    graded_bet = explain_bet(bet, count_hidden=False) if bet else None
    insurance = seat.insurance
    return Round(
        number=closing.round,
        played_at=played_at,
        rules=rules_query(closing.rules),
        shoe=opening.shoe.number,
        system=bet.system if bet else "hi-lo",
        running_count=opening.count.running,
        true_count=opening.count.true,
        bet=seat.last_bet,
        ramp_bet=graded_bet.advised if graded_bet else None,
        spots=tuple(
            Spot(stake, sum(hand.net or 0 for hand in seat.hands if hand.spot == spot))
            for spot, stake in enumerate(seat.last_bets)
        ),
        hands=tuple(_holding(hand, hand.outcome, hand.doubled, hand.spot) for hand in seat.hands),
        dealer=_holding(closing.dealer, None, doubled=False, spot=0),
        insurance=insurance.stake if insurance else 0,
        net=sum(hand.net or 0 for hand in seat.hands) + ((insurance.net or 0) if insurance else 0),
        marks=marks,
        ungraded=ungraded,
        standing=GameSoFar(
            rounds=so_far.rounds + 1,
            decisions=so_far.decisions + len(marks),
            mistakes=so_far.mistakes + sum(mark.verdict == "mistake" for mark in marks),
            cost=so_far.cost + sum(mark.cost for mark in marks),
            chips=seat.chips,
            bought=bought,
            several_spots=so_far.several_spots or len(seat.last_bets) > 1,
            ungraded=so_far.ungraded + ungraded,
        ),
    )


def rules_query(rules: Rules) -> str:
    """The rules that are not the usual ones, as a link gives them."""
    if rules == DEFAULT_RULES:
        return ""
    usual = asdict(DEFAULT_RULES)
    unusual = {name: str(value).lower() for name, value in asdict(rules).items() if value != usual[name]}
    return urlencode(unusual, safe=":")


def _holding(held: HandView | DealerView, outcome: Outcome | None, doubled: bool, spot: int) -> Holding:
    cards = tuple(card for card in held.cards if card)
    return Holding(cards, held.total, held.soft, held.blackjack, held.bust, outcome, doubled, spot)

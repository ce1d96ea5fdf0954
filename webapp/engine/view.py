"""What a viewer may know. It is built field by field, and is the only thing that leaves the server."""

from msgspec import Struct

from webapp.engine.cards import Card, Cards, Composition, composition
from webapp.engine.count import HI_LO, System, true_count
from webapp.engine.dealer import reasons
from webapp.engine.hand import counted_values, is_natural, value_of
from webapp.engine.legal import ACTIONS, Action, refusal
from webapp.engine.rules import Rules
from webapp.engine.settlement import insurance_price
from webapp.engine.table import Hand, Insurance, Outcome, Phase, Seat, Table
from webapp.engine.text import Text


class Viewer(Struct, frozen=True, gc=False):
    seat: int
    sees_count: bool = True
    system: System = HI_LO


class HandView(Struct, frozen=True, gc=False):
    cards: Cards
    values: tuple[int, ...]
    tags: tuple[float, ...] | None
    total: int
    soft: bool
    blackjack: bool
    bust: bool
    bet: int
    doubled: bool
    outcome: Outcome | None
    net: int | None


class InsuranceView(Struct, frozen=True, gc=False):
    stake: int
    net: int | None


class SeatView(Struct, frozen=True, gc=False):
    chips: int
    hands: tuple[HandView, ...]
    last_bet: int
    insurance_price: int | None
    insurance: InsuranceView | None
    bot: bool
    away: bool
    next_bet: int


class DealerView(Struct, frozen=True, gc=False):
    cards: tuple[Card | None, ...]
    values: tuple[int, ...]
    tags: tuple[float, ...] | None
    total: int
    soft: bool
    blackjack: bool
    bust: bool
    reasons: tuple[Text, ...]


class ShoeView(Struct, frozen=True, gc=False):
    size: int
    left: int
    unseen: int
    discarded: int
    cut: int
    number: int


class CountView(Struct, frozen=True, gc=False):
    running: float
    true: float | None
    """None for an unbalanced system."""


class Turn(Struct, frozen=True, gc=False):
    seat: int
    hand: int


class View(Struct, frozen=True, gc=False):
    phase: Phase
    legal: tuple[Action, ...]
    why_not: dict[Action, Text]
    you: int
    turn: Turn | None
    round: int
    seats: tuple[SeatView, ...]
    dealer: DealerView
    shoe: ShoeView
    count: CountView | None
    rules: Rules
    staged: bool


def view(table: Table, viewer: Viewer) -> View:
    refusals = {action: refusal(table, viewer.seat, action) for action in ACTIONS}
    return View(
        phase=table.phase,
        legal=tuple(action for action, refused in refusals.items() if not refused),
        why_not={action: refused.text for action, refused in refusals.items() if refused},
        you=viewer.seat,
        turn=Turn(*table.turn) if table.phase == "playing" and table.turn else None,
        round=table.round_number,
        seats=tuple(seat_view(seat, viewer) for seat in table.seats),
        dealer=dealer_view(table, viewer),
        shoe=shoe_view(table),
        count=count_view(table, viewer),
        rules=table.rules,
        staged=table.staged,
    )


def seat_view(seat: Seat, viewer: Viewer) -> SeatView:
    return SeatView(
        chips=seat.chips,
        hands=tuple(_hand_view(hand, viewer) for hand in seat.hands),
        last_bet=seat.last_bet,
        insurance_price=insurance_price(seat) if seat.offered_insurance else None,
        insurance=_insurance_view(seat.insurance) if seat.insurance else None,
        bot=seat.bot,
        away=seat.away,
        next_bet=seat.next_bet,
    )


def dealer_view(table: Table, viewer: Viewer) -> DealerView:
    shown = table.dealer.shown
    value = value_of(shown)
    return DealerView(
        cards=(*shown, None) if table.dealer.hole_down else shown,
        values=counted_values(shown),
        tags=_tags(shown, viewer),
        total=value.total,
        soft=value.soft,
        blackjack=is_natural(shown),
        bust=value.bust,
        reasons=reasons(table),
    )


def shoe_view(table: Table) -> ShoeView:
    shoe = table.shoe
    return ShoeView(table.size, len(shoe.undealt), _unseen(table), len(shoe.discards), table.cut, shoe.number)


def count_view(table: Table, viewer: Viewer) -> CountView | None:
    if not viewer.sees_count:
        return None
    running = viewer.system.running(table.shoe.shown, table.rules.decks)
    return CountView(running, true_count(running, _unseen(table)) if viewer.system.balanced else None)


def unseen_composition(table: Table) -> Composition | None:
    """What a perfect memory knows: which cards are unseen, but not their order or which is the hole card.

    None while a hole card outlives its shoe, since it then cannot be just any of the unseen cards.
    """
    if table.dealer.hole_down and table.dealer.hole_from_old_shoe:
        return None
    hole = table.dealer.cards[1:] if table.dealer.hole_down else ()
    return composition(table.shoe.undealt + hole)


def _unseen(table: Table) -> int:
    return len(table.shoe.undealt) + table.dealer.hole_down


def _hand_view(hand: Hand, viewer: Viewer) -> HandView:
    value = value_of(hand.cards)
    return HandView(
        cards=hand.cards,
        values=counted_values(hand.cards),
        tags=_tags(hand.cards, viewer),
        total=value.total,
        soft=value.soft,
        blackjack=hand.blackjack,
        bust=value.bust,
        bet=hand.bet,
        doubled=hand.doubled,
        outcome=hand.outcome,
        net=hand.returned - hand.bet if hand.outcome else None,
    )


def _insurance_view(insurance: Insurance) -> InsuranceView:
    net = None if insurance.returned is None else insurance.returned - insurance.stake
    return InsuranceView(insurance.stake, net)


def _tags(cards: Cards, viewer: Viewer) -> tuple[float, ...] | None:
    return tuple(viewer.system.tags[card] for card in cards) if viewer.sees_count else None

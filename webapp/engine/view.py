"""What a viewer may know. It is built field by field, and is the only thing that leaves the server."""

from functools import lru_cache

from msgspec import Struct

from webapp.engine.cards import ACE, TEN, Card, Cards, Composition, card_value
from webapp.engine.cards_left import CardsLeft, cards_left
from webapp.engine.count import HI_LO, System, true_count
from webapp.engine.dealer import reasons
from webapp.engine.hand import counted_values, is_natural, value_of
from webapp.engine.legal import Action, most_spots, not_offered, refusals
from webapp.engine.rules import Rules
from webapp.engine.settlement import insurance_price, rebuy_amount
from webapp.engine.table import Hand, Insurance, Outcome, Phase, Seat, Shoe, Table
from webapp.text import Text

_Tags = tuple[float, ...] | None


class Viewer(Struct, frozen=True, gc=False):
    seat: int
    sees_count: bool = True
    system: System = HI_LO
    sees_shoe: bool = False


class HandView(Struct, frozen=True, gc=False):
    cards: Cards
    values: tuple[int, ...]
    tags: _Tags
    total: int
    soft: bool
    blackjack: bool
    bust: bool
    bet: int
    doubled: bool
    outcome: Outcome | None
    net: int | None
    spot: int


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
    short_of_insurance: bool
    next_bets: tuple[int, ...]
    """One for each spot, like `last_bets`. `next_bet` and `last_bet` are their sums."""
    last_bets: tuple[int, ...]
    sitting_out: bool


class DealerView(Struct, frozen=True, gc=False):
    cards: tuple[Card | None, ...]
    values: tuple[int, ...]
    tags: _Tags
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
    cards_left: CardsLeft | None
    most_spots: int
    """How many the viewer may bet on now."""
    not_offered: tuple[Action, ...]
    rebuy_chips: int | None
    """What a rebuy would give the viewer, while it is legal."""


def view(table: Table, viewer: Viewer) -> View:
    why, phase = refusals(table, viewer.seat), table.phase
    turn = table.turn if phase == "playing" else None
    return View(
        phase=phase,
        legal=tuple([action for action, refused in why.items() if not refused]),
        why_not={action: refused.text for action, refused in why.items() if refused},
        you=viewer.seat,
        turn=Turn(*turn) if turn else None,
        round=table.round_number,
        seats=tuple([seat_view(seat, viewer) for seat in table.seats]),
        dealer=dealer_view(table, viewer),
        shoe=shoe_view(table),
        count=count_view(table, viewer),
        rules=table.rules,
        staged=table.staged,
        cards_left=cards_left_view(table, viewer),
        most_spots=0 if why["bet"] else most_spots(table, table.seats[viewer.seat]),
        not_offered=not_offered(table.rules),
        rebuy_chips=None if why["rebuy"] else rebuy_amount(table.seats[viewer.seat], table.rules),
    )


def seat_view(seat: Seat, viewer: Viewer) -> SeatView:
    return SeatView(
        chips=seat.chips,
        hands=tuple([_hand_view(hand, viewer) for hand in seat.hands]),
        last_bet=sum(seat.last_bets),
        insurance_price=insurance_price(seat) if seat.offered_insurance else None,
        insurance=_insurance_view(seat.insurance) if seat.insurance else None,
        bot=seat.bot,
        away=seat.away,
        next_bet=sum(seat.next_bets),
        short_of_insurance=seat.short_of_insurance,
        next_bets=seat.next_bets,
        last_bets=seat.last_bets,
        sitting_out=seat.sitting_out,
    )


def dealer_view(table: Table, viewer: Viewer) -> DealerView:
    shown = table.dealer.shown
    cards = (*shown, None) if table.dealer.hole_down else shown
    return DealerView(cards, *_read_off(shown, viewer), reasons(table))


def shoe_view(table: Table) -> ShoeView:
    shoe = table.shoe
    return ShoeView(table.size, shoe.left, _unseen(table), len(shoe.discards), table.cut, shoe.number)


def count_view(
    table: Table, viewer: Viewer, earlier: tuple[Shoe, CountView] | None = None
) -> CountView | None:
    """`earlier` is a shoe from this table's past with its count, which saves counting those cards again."""
    if not viewer.sees_count:
        return None
    system, shoe = viewer.system, table.shoe
    if earlier and earlier[0].number == shoe.number and shoe.shown:
        running = earlier[1].running + system.sum_of(shoe.shown[len(earlier[0].shown) :])
    else:
        running = system.running(shoe.shown, table.rules.decks)
    return CountView(running, true_count(running, _unseen(table)) if system.balanced else None)


def cards_left_view(table: Table, viewer: Viewer) -> CardsLeft | None:
    if not (viewer.sees_shoe and viewer.sees_count and (unseen := unseen_composition(table))):
        return None
    dealer = table.dealer
    found_nothing = dealer.peeked and dealer.hole_down and not is_natural(dealer.cards)
    held = _hand_in_play(table, viewer)
    return cards_left(unseen, table.rules.decks, held, dealer.cards[0] if found_nothing else None)


def _hand_in_play(table: Table, viewer: Viewer) -> Cards:
    """Insurance is offered to all at once, so then it is the viewer's own."""
    if table.phase == "insurance":
        hands = table.seats[viewer.seat].hands[:1]
    else:
        hands = (table.seats[turn[0]].hands[turn[1]],) if table.in_round and (turn := table.turn) else ()
    return next((hand.cards for hand in hands if len(hand.cards) > 1 and not hand.finished), ())


def unseen_composition(table: Table) -> Composition | None:
    """What a perfect memory knows: which cards are unseen, but not their order or which is the hole card.

    None while a hole card outlives its shoe, since it then cannot be just any of the unseen cards.
    """
    if table.dealer.hole_down and table.dealer.hole_from_old_shoe:
        return None
    hole = table.dealer.cards[1:] if table.dealer.hole_down else ()
    values = _values_of(table.shoe.order)[table.shoe.drawn :] + bytes(map(card_value, hole))
    return tuple(map(values.count, range(ACE, TEN + 1)))


# A page's move counts the same shoe for each card that is dealt, and again for its view and its coach.
@lru_cache(maxsize=1024)
def _values_of(order: Cards) -> bytes:
    return bytes(map(card_value, order))


def _unseen(table: Table) -> int:
    return table.shoe.left + table.dealer.hole_down


def _hand_view(hand: Hand, viewer: Viewer) -> HandView:
    values, tags, total, soft, natural, bust = _read_off(hand.cards, viewer)
    blackjack = natural and hand.blackjack
    net = hand.returned - hand.bet if hand.outcome else None
    return HandView(
        hand.cards,
        values,
        tags,
        total,
        soft,
        blackjack,
        bust,
        hand.bet,
        hand.doubled,
        hand.outcome,
        net,
        hand.spot,
    )


def _insurance_view(insurance: Insurance) -> InsuranceView:
    net = None if insurance.returned is None else insurance.returned - insurance.stake
    return InsuranceView(insurance.stake, net)


@lru_cache(maxsize=2048)
def _read_off(cards: Cards, viewer: Viewer) -> tuple[tuple[int, ...], _Tags, int, bool, bool, bool]:
    """Their values and tags, their total, and whether it is soft, a natural and bust."""
    value = value_of(cards)
    tags = tuple(map(viewer.system.tags.__getitem__, cards)) if viewer.sees_count else None
    return counted_values(cards), tags, value.total, value.soft, is_natural(cards), value.bust

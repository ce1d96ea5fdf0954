"""The dealer's fixed rule, and the words that explain it."""

from functools import cache

from webapp.engine.cards import ACE, TEN, Cards, card_value
from webapp.engine.hand import HandValue, is_natural, value_of
from webapp.engine.rules import Rules
from webapp.engine.table import Table
from webapp.text import Text

_PEEKED = (Text("Dealer peeked: no blackjack"),)


def must_draw(hand: HandValue, rules: Rules) -> bool:
    """The dealer has no choice: draw to 16, and on soft 17 where the house says so."""
    return hand.total < 17 or (hand.total == 17 and hand.soft and rules.hit_soft_17)


def may_hide_blackjack(dealer_cards: Cards) -> bool:
    return card_value(dealer_cards[0]) in (ACE, TEN)


def bet_depends_on_draw(table: Table) -> bool:
    open_hands = [hand for seat in table.seats for hand in seat.hands if hand.outcome is None]
    for hand in open_hands:
        if not hand.blackjack:
            return True
    # Without a hole card, a player's blackjack and insurance both wait for the dealer's second card.
    waiting = bool(open_hands) or any(seat.open_insurance for seat in table.seats)
    return waiting and len(table.dealer.cards) == 1 and may_hide_blackjack(table.dealer.cards)


def reasons(table: Table) -> tuple[Text, ...]:
    """What the dealer has done this round and why, in order, from shown cards only."""
    cards = table.dealer.shown
    if table.void:
        return (Text("Every card is on the table: open bets are returned"),)
    if is_natural(cards):
        return (Text("Dealer has blackjack"),)
    if not cards or table.dealer.hole_down or table.turn is not None:
        return _PEEKED if table.dealer.peeked else ()
    draws = [_reason(value_of(cards[:held]), table.rules) for held in range(2, len(cards))]
    value = value_of(cards)
    if must_draw(value, table.rules) and not bet_depends_on_draw(table):
        return (*draws, Text("No bet depends on it: dealer does not draw"))
    return (*draws, _reason(value, table.rules)) if len(cards) > 1 else ()


def _reason(hand: HandValue, rules: Rules) -> Text:
    return _worded(hand, must_draw(hand, rules))


@cache
def _worded(hand: HandValue, draws: bool) -> Text:
    total = Text("Soft %(total)s", total=hand.total) if hand.soft else hand.total
    if hand.bust:
        return Text("%(total)s: dealer busts", total=total)
    if draws:
        return Text("%(total)s: must draw", total=total)
    return Text("%(total)s: must stand", total=total)

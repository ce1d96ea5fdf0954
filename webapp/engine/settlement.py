"""What each bet is paid. Amounts are what goes back to the seat, stake included."""

from webapp.engine.cards import Cards
from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.hand import is_natural, value_of
from webapp.engine.rules import Rules
from webapp.engine.table import Hand, Outcome, Seat


def settle(hand: Hand, dealer_cards: Cards, rules: Rules) -> tuple[Outcome, int]:
    """For a hand that is still standing when the dealer has finished."""
    if is_natural(dealer_cards):
        return ("push", hand.bet) if hand.blackjack else ("lose", 0)
    if hand.blackjack:
        won, staked = rules.blackjack_odds
        return "blackjack", hand.bet + hand.bet * won // staked
    total, dealer = value_of(hand.cards).total, value_of(dealer_cards)
    if dealer.bust or total > dealer.total:
        return "win", 2 * hand.bet
    return ("push", hand.bet) if total == dealer.total else ("lose", 0)


def insurance_price(seat: Seat) -> int:
    """For all of its spots together."""
    return sum(hand.bet for hand in seat.hands) // 2


def insurance_return(stake: int, dealer_cards: Cards) -> int:
    return 3 * stake if is_natural(dealer_cards) else 0


def rebuy_amount(seat: Seat, rules: Rules) -> int:
    """The first buy-in again, unless that would not cover one bet."""
    return seat.buy_in if seat.buy_in >= rules.min_bet else max(STANDARD_BUY_IN, rules.min_bet)

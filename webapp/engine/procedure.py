"""The order of a round: what must happen next when nobody has a choice."""

from enum import Enum, auto

from webapp.engine import events
from webapp.engine.cards import ACE, DECK, Cards, card_value
from webapp.engine.dealer import bet_depends_on_draw, may_hide_blackjack, must_draw
from webapp.engine.events import Event
from webapp.engine.hand import BEST_TOTAL, is_natural, value_of
from webapp.engine.legal import legal_actions
from webapp.engine.settlement import insurance_price, insurance_return, settle
from webapp.engine.table import Table


class Wait(Enum):
    FOR_PLAYER = auto()
    FOR_SHUFFLE = auto()


def next_step(table: Table) -> Event | Wait:
    if not table.in_round:
        return _between_rounds(table)
    if table.void:
        return _void(table)
    return _opening_deal(table) or _insurance(table) or _peek(table) or _players(table) or _dealer(table)


def cards_to_shuffle(table: Table) -> Cards:
    """The cards that the table is waiting to have shuffled, if any. Those in play are never among them."""
    if table.shoe.left >= table.cut or next_step(table) is not Wait.FOR_SHUFFLE:
        return ()
    return table.shoe.discards if table.in_round else DECK * table.rules.decks


def _between_rounds(table: Table) -> Event | Wait:
    if table.shoe.left < table.cut:
        return Wait.FOR_SHUFFLE
    if table.bets_placed and not any(seat.undecided for seat in table.seats):
        return events.RoundStarted()
    return Wait.FOR_PLAYER


def _opening_deal(table: Table) -> Event | Wait | None:
    dealer_holds = len(table.dealer.cards)
    if dealer_holds > 1:
        return None
    for seat_index, seat in enumerate(table.seats):
        for index, hand in enumerate(seat.hands):
            if len(hand.cards) <= dealer_holds and not hand.from_split:
                return _deal_to(table, seat_index, index)
    if dealer_holds == 0 or table.rules.dealer_peeks:
        return _deal_to_dealer(table, face_down=dealer_holds == 1)
    return None


def _insurance(table: Table) -> Event | Wait | None:
    if card_value(table.dealer.cards[0]) != ACE:
        return None
    if not table.dealer.offered_insurance:
        playing = [(index, seat) for index, seat in enumerate(table.seats) if seat.hands]
        return events.InsuranceOffered(
            tuple(index for index, seat in playing if seat.chips >= insurance_price(seat))
        )
    return Wait.FOR_PLAYER if table.phase == "insurance" else None


def _peek(table: Table) -> Event | None:
    dealer = table.dealer
    if dealer.peeked:
        return _settle_insurance(table)
    if dealer.hole_down and may_hide_blackjack(dealer.cards):
        return events.HoleTurned() if is_natural(dealer.cards) else events.Peeked()
    return None


def _players(table: Table) -> Event | Wait | None:
    turn = table.turn
    if turn is None or is_natural(table.dealer.shown):
        return None
    seat, index = turn
    hand = table.seats[seat].hands[index]
    if hand.drawing or len(hand.cards) == 1:
        return _deal_to(table, seat, index)
    value = value_of(hand.cards)
    if value.bust:
        return events.HandSettled(seat, index, "bust", 0)
    if (
        value.total == BEST_TOTAL
        or hand.doubled
        or (hand.split_ace and legal_actions(table, seat) == ("stand",))
    ):
        return events.Stood(seat, index, by_choice=False)
    return Wait.FOR_PLAYER


def _dealer(table: Table) -> Event | Wait:
    cards = table.dealer.cards
    if table.dealer.hole_down:
        return events.HoleTurned()
    if must_draw(value_of(cards), table.rules) and bet_depends_on_draw(table):
        return _deal_to_dealer(table, face_down=False)
    return _settle_insurance(table) or _settle_hand(table) or events.RoundEnded()


def _settle_insurance(table: Table) -> Event | None:
    for index, seat in enumerate(table.seats):
        if seat.open_insurance:
            return events.InsuranceSettled(index, insurance_return(seat.open_insurance, table.dealer.cards))
    return None


def _settle_hand(table: Table) -> Event | None:
    for seat_index, seat in enumerate(table.seats):
        for index, hand in enumerate(seat.hands):
            if hand.outcome is None:
                return events.HandSettled(seat_index, index, *settle(hand, table.dealer.cards, table.rules))
    return None


def _deal_to(table: Table, seat: int, hand: int) -> Event | Wait:
    shoe = table.shoe
    return events.CardDealt(seat, hand, shoe.order[shoe.drawn]) if shoe.left else _run_dry(table)


def _deal_to_dealer(table: Table, face_down: bool) -> Event | Wait:
    shoe = table.shoe
    return events.DealerDrew(shoe.order[shoe.drawn], face_down) if shoe.left else _run_dry(table)


def _run_dry(table: Table) -> Event | Wait:
    return Wait.FOR_SHUFFLE if table.shoe.discards else _void(table)


def _void(table: Table) -> Event:
    """A full table can have a whole deck in play at once. The round cannot end, so open stakes go back."""
    for seat_index, seat in enumerate(table.seats):
        if seat.open_insurance:
            return events.InsuranceSettled(seat_index, seat.open_insurance)
        for index, hand in enumerate(seat.hands):
            if hand.outcome is None:
                return events.HandSettled(seat_index, index, "void", hand.bet)
    return events.HoleTurned() if table.dealer.hole_down else events.RoundEnded()

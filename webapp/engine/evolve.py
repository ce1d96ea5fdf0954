"""Applies an event to a table. It only keeps the books; every rule lives with `decide`."""

from collections.abc import Iterable
from functools import reduce
from typing import assert_never

from msgspec.structs import replace

from webapp.engine import events
from webapp.engine.cards import Card
from webapp.engine.events import Event
from webapp.engine.table import Dealer, Hand, Insurance, Seat, Shoe, Table

Trail = list[tuple[Event, Table]]
"""Events, each with the table that it leaves, so that nobody has to apply them a second time."""


def retrace(table: Table, history: Iterable[Event]) -> Trail:
    return [(event, table := evolve(table, event)) for event in history]


def events_of(trail: Trail) -> list[Event]:
    return [event for event, _table in trail]


def end_of(trail: Trail) -> Table:
    _event, table = trail[-1]
    return table


def replay(table: Table, history: Iterable[Event]) -> Table:
    return reduce(evolve, history, table)


def evolve(table: Table, event: Event) -> Table:
    dealer, shoe = table.dealer, table.shoe
    # The commonest come first, since each case that fails has its cost.
    match event:
        case events.CardDealt():
            return replace(table, seats=_seats_after(table, event), shoe=_drawn(shoe, event.card, shown=True))
        case events.DealerDrew():
            dealer = replace(dealer, cards=(*dealer.cards, event.card), hole_down=event.face_down)
            return replace(table, dealer=dealer, shoe=_drawn(shoe, event.card, shown=not event.face_down))
        case events.BetPlaced() | events.HandSettled() | events.Stood() | events.Hit():
            return replace(table, seats=_seats_after(table, event))
        case events.HoleTurned():
            shoe = replace(shoe, shown=shoe.shown + dealer.cards[1:2])
            return replace(table, dealer=replace(dealer, hole_down=False), shoe=shoe)
        case events.Peeked():
            return replace(table, dealer=replace(dealer, peeked=True))
        case events.InsuranceOffered(offered):
            seats = tuple(
                replace(seat, offered_insurance=True)
                if index in offered
                else replace(seat, short_of_insurance=bool(seat.hands))
                for index, seat in enumerate(table.seats)
            )
            return replace(table, seats=seats, dealer=replace(dealer, offered_insurance=True))
        case events.RoundStarted():
            seats = tuple(map(_dealt_in, table.seats))
            number = table.round_number + 1
            return replace(table, seats=seats, dealer=Dealer(), in_round=True, round_number=number)
        case events.RoundEnded():
            played = (*[card for hand in table.hands for card in hand.cards], *dealer.cards)
            return replace(table, shoe=replace(shoe, discards=shoe.discards + played), in_round=False)
        case events.Shuffled(order):
            dealer = replace(dealer, hole_from_old_shoe=True) if dealer.hole_down else dealer
            return replace(table, dealer=dealer, shoe=Shoe(order, number=shoe.number + 1))
        case events.SeatTaken(chips):
            return replace(table, seats=(*table.seats, Seat(chips, buy_in=chips, bought=chips)))
        case events.BotsSeated(count, chips):
            bot = Seat(chips, buy_in=chips, bought=chips, bot=True)
            return replace(table, seats=table.people + (bot,) * count)
        case events.TableShared(turn_seconds):
            return replace(table, turn_seconds=turn_seconds)
        case events.TableOpened(rules, staged):
            return Table(rules, staged)
        case events.RulesChanged(rules):
            seats = tuple(
                replace(seat, hands=(), insurance=None, short_of_insurance=False) for seat in table.seats
            )
            return replace(table, rules=rules, seats=seats, dealer=Dealer(), shoe=Shoe(number=shoe.number))
        case _:
            return replace(table, seats=_seats_after(table, event))


_HandEvent = events.CardDealt | events.Hit | events.Doubled | events.Split | events.Stood | events.HandSettled
_SeatEvent = (
    events.AwaySet
    | events.Rebought
    | events.BetPlaced
    | events.SatOut
    | events.InsuranceAnswered
    | events.InsuranceSettled
    | _HandEvent
)


def _seats_after(table: Table, event: _SeatEvent) -> tuple[Seat, ...]:
    seats = list(table.seats)
    seats[event.seat] = _seat_after(seats[event.seat], event)
    return tuple(seats)


def _seat_after(seat: Seat, event: _SeatEvent) -> Seat:
    if isinstance(event, _HandEvent):
        hands = list(seat.hands)
        hands[event.hand : event.hand + 1], chips_gained = _hand_after(hands[event.hand], event)
        return replace(seat, chips=seat.chips + chips_gained, hands=tuple(hands))
    match event:
        case events.AwaySet(away=away):
            return replace(seat, away=away, sitting_out=seat.sitting_out and not away)
        case events.Rebought(chips=chips):
            return replace(seat, chips=seat.chips + chips, bought=seat.bought + chips)
        case events.BetPlaced(stakes=stakes):
            chips = seat.chips - sum(stakes)
            return replace(seat, chips=chips, next_bets=stakes, last_bets=stakes, sitting_out=False)
        case events.SatOut():
            return replace(seat, sitting_out=True)
        case events.InsuranceAnswered(stake=stake):
            insurance = Insurance(stake) if stake else None
            return replace(seat, chips=seat.chips - stake, offered_insurance=False, insurance=insurance)
        case events.InsuranceSettled(returned=returned):
            return replace(
                seat, chips=seat.chips + returned, insurance=Insurance(seat.open_insurance, returned)
            )
        case _:
            assert_never(event)


def _hand_after(hand: Hand, event: _HandEvent) -> tuple[list[Hand], int]:
    """What the hand becomes, and the change in its seat's chips."""
    match event:
        case events.CardDealt():
            return [replace(hand, cards=(*hand.cards, event.card), drawing=False)], 0
        case events.Hit():
            return [replace(hand, drawing=True)], 0
        case events.Stood():
            return [replace(hand, finished=True)], 0
        case events.Doubled(stake=stake):
            return [replace(hand, bet=hand.bet + stake, doubled=True, drawing=True)], -stake
        case events.Split(stake=stake):
            first, second = hand.cards
            return [
                Hand((first,), hand.bet, from_split=True, spot=hand.spot),
                Hand((second,), stake, from_split=True, spot=hand.spot),
            ], -stake
        case events.HandSettled(outcome=outcome, returned=returned):
            return [replace(hand, finished=True, drawing=False, outcome=outcome, returned=returned)], returned
        case _:
            assert_never(event)


def _dealt_in(seat: Seat) -> Seat:
    return replace(
        seat,
        hands=tuple([Hand((), stake, spot=spot) for spot, stake in enumerate(seat.next_bets)]),
        next_bets=(),
        insurance=None,
        short_of_insurance=False,
        sitting_out=False,
        sat_out=seat.sitting_out,
    )


def _drawn(shoe: Shoe, card: Card, shown: bool) -> Shoe:
    # Adding copies the shown cards once, where unpacking would twice.
    seen = shoe.shown + ((card,) if shown else ())
    return Shoe(shoe.order, shoe.drawn + 1, shoe.discards, seen, shoe.number)

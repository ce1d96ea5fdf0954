"""Turns a command into events: its own, then all that follow by rule until somebody must act."""

from collections import Counter
from typing import assert_never

from msgspec import Struct

from webapp.engine import events
from webapp.engine.cards import Cards
from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.events import Event
from webapp.engine.evolve import Trail, evolve
from webapp.engine.legal import ROUND_IN_PROGRESS, Action, Refusal, refusal, stakes_refusal
from webapp.engine.procedure import Wait, cards_to_shuffle, next_step
from webapp.engine.rules import Rules
from webapp.engine.settlement import insurance_price, rebuy_amount
from webapp.engine.table import LONGEST_TURN_SECONDS, MAX_SEATS, MAX_VISITORS, Table
from webapp.text import Plural, Text


class Open(Struct, frozen=True, gc=False):
    rules: Rules
    staged: bool = False


class Sit(Struct, frozen=True, gc=False):
    chips: int


class SeatBots(Struct, frozen=True, gc=False):
    count: int


class Share(Struct, frozen=True, gc=False):
    turn_seconds: int


class SetAway(Struct, frozen=True, gc=False):
    seat: int
    away: bool


class Act(Struct, frozen=True, gc=False):
    seat: int
    action: Action
    amount: int | tuple[int, ...] = 0
    """A bet on one spot, or one for each of several."""

    @property
    def stakes(self) -> tuple[int, ...]:
        return self.amount if isinstance(self.amount, tuple) else (self.amount,)


class Deal(Struct, frozen=True, gc=False):
    """Starts the round without the seats that are undecided. Once none is, it starts by itself."""


class Shuffle(Struct, frozen=True, gc=False):
    """Answers `cards_to_shuffle`. The engine has no randomness of its own."""

    order: Cards


class ChangeRules(Struct, frozen=True, gc=False):
    rules: Rules


Command = Open | Sit | SeatBots | Share | SetAway | Act | Deal | Shuffle | ChangeRules

_TABLE_FULL = Refusal("table_full", Text("Every seat is taken."))


def decide(table: Table, command: Command) -> Trail | Refusal:
    step: Event | Refusal | Wait = _own_event(table, command)
    if isinstance(step, Refusal):
        return step
    trail: Trail = []
    if (
        isinstance(step, (events.SeatTaken, events.AwaySet))
        and (seated := evolve(table, step)).free_spots < 0
    ):
        # The bets that are down have left no spot for whoever has just come, so they wait for a round.
        trail.append((step, seated))
        step = events.SatOut(step.seat if isinstance(step, events.AwaySet) else len(table.seats))
        table = seated
    while not isinstance(step, Wait):
        table = evolve(table, step)
        trail.append((step, table))
        step = next_step(table)
    return trail


def _own_event(table: Table, command: Command) -> Event | Refusal:
    if isinstance(command, (Act, Deal)) and cards_to_shuffle(table):
        return Refusal("shuffling", Text("The shoe is being shuffled."))
    if isinstance(command, (ChangeRules, SeatBots)) and (table.in_round or table.bets_placed):
        return ROUND_IN_PROGRESS
    match command:
        case Act(seat, action):
            return refusal(table, seat, action) or _action_event(table, seat, action, command.stakes)
        case Shuffle(order):
            if not order or Counter(order) != Counter(cards_to_shuffle(table)):
                return Refusal("bad_shuffle", Text("Those are not the cards that need shuffling."))
            return events.Shuffled(order)
        case Open(rules, staged):
            return events.TableOpened(rules, staged)
        case Sit(chips):
            is_full = len(table.present) == MAX_SEATS or len(table.seats) == MAX_VISITORS
            return _TABLE_FULL if is_full else events.SeatTaken(chips)
        case SetAway(seat, away):
            if not away and table.seats[seat].away and len(table.present) == MAX_SEATS:
                return _TABLE_FULL
            return ROUND_IN_PROGRESS if table.seats[seat].staked else events.AwaySet(seat, away)
        case Share(seconds):
            if not 0 <= seconds <= LONGEST_TURN_SECONDS:
                return Refusal(
                    "bad_timer",
                    Plural(
                        "A turn lasts up to %(count)s second.",
                        "A turn lasts up to %(count)s seconds.",
                        count=LONGEST_TURN_SECONDS,
                    ),
                )
            return events.TableShared(seconds)
        case Deal():
            if not table.bets_placed:
                return Refusal("no_bets", Text("No bet is waiting for a deal."))
            return events.RoundStarted()
        case ChangeRules(rules):
            return events.RulesChanged(rules)
        case SeatBots(count):
            if table.shared:
                return Refusal("table_full", Text("The seats at this table are kept for friends."))
            room = MAX_SEATS - len(table.people)
            if not 0 <= count <= room:
                return Refusal(
                    "table_full",
                    Plural(
                        "There is room for 0 to %(count)s bot.",
                        "There is room for 0 to %(count)s bots.",
                        count=room,
                    ),
                )
            return events.BotsSeated(count, STANDARD_BUY_IN)
        case _:
            assert_never(command)


def _action_event(table: Table, index: int, action: Action, stakes: tuple[int, ...]) -> Event | Refusal:
    seat = table.seats[index]
    match action:
        case "bet":
            return stakes_refusal(table, seat, stakes) or events.BetPlaced(index, stakes)
        case "sit_out":
            return events.SatOut(index)
        case "rebuy":
            return events.Rebought(index, rebuy_amount(seat, table.rules))
        case "insure":
            return events.InsuranceAnswered(index, insurance_price(seat))
        case "decline":
            return events.InsuranceAnswered(index, 0)
    place, hand = next((place, hand) for place, hand in enumerate(seat.hands) if not hand.finished)
    match action:
        case "hit":
            return events.Hit(index, place)
        case "stand":
            return events.Stood(index, place, by_choice=True)
        case "double":
            return events.Doubled(index, place, hand.bet)
        case "split":
            return events.Split(index, place, hand.bet)
        case "surrender":
            return events.HandSettled(index, place, "surrender", hand.bet // 2)

"""Whole rounds to count, dealt by the engine and played by basic strategy."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine.cards import Cards
from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.decide import Act, Command, Open, Shuffle, Sit, decide
from webapp.engine.evolve import replay
from webapp.engine.legal import Refusal, legal_actions
from webapp.engine.procedure import cards_to_shuffle
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.table import Table
from webapp.odds.basic import basic_move
from webapp.odds.model import Chart

SEATS = 2


def rounds(rules: Rules, chart: Chart, order: Cards) -> Iterator[tuple[Cards, ...]]:
    """Each finished round's hands, the dealer's first, until a shoe in this order is due a shuffle."""
    rules = replace(rules, min_bet=DEFAULT_RULES.min_bet, max_bet=DEFAULT_RULES.max_bet)
    table = _after(_after(Table(), Open(rules)), Shuffle(order))
    for _ in range(SEATS):
        table = _after(table, Sit(STANDARD_BUY_IN))
    while not cards_to_shuffle(table):
        for seat in range(SEATS):
            table = _after(table, Act(seat, "bet", rules.min_bet))
        while table.in_round:
            if cards_to_shuffle(table):
                return
            seat = next(seat for seat in range(SEATS) if legal_actions(table, seat))
            table = _after(table, Act(seat, basic_move(table, seat, lambda _rules: chart)))
        yield (table.dealer.cards, *(hand.cards for hand in table.hands))


def _after(table: Table, command: Command) -> Table:
    events = decide(table, command)
    assert not isinstance(events, Refusal), events
    return replay(table, events)

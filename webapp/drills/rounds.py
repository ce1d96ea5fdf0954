"""Whole rounds to count, dealt by the engine and played by basic strategy."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine.cards import Cards
from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.decide import Act, Open, Sit
from webapp.engine.driver import Stacked, drive_all
from webapp.engine.evolve import end_of
from webapp.engine.legal import legal_actions
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.table import Table
from webapp.odds.basic import basic_move
from webapp.odds.model import Chart

SEATS = 2


def rounds(rules: Rules, chart: Chart, order: Cards) -> Iterator[tuple[Cards, ...]]:
    """Each finished round's hands, the dealer's first, until a shoe in this order is due a shuffle."""
    rules = replace(rules, min_bet=DEFAULT_RULES.min_bet, max_bet=DEFAULT_RULES.max_bet)
    shuffler = Stacked(order)
    bets = [Act(seat, "bet", rules.min_bet) for seat in range(SEATS)]

    def basic(table: Table) -> Act | None:
        if not table.in_round:
            return None
        seat = next(seat for seat in range(SEATS) if legal_actions(table, seat))
        return Act(seat, basic_move(table, seat, lambda _rules: chart))

    table = end_of(drive_all(Table(), [Open(rules), *[Sit(STANDARD_BUY_IN)] * SEATS], shuffler))
    shoe = table.shoe.number
    while table.shoe.number == shoe:
        trail = drive_all(table, bets, shuffler, basic)
        if any(after.in_round and after.shoe.number != shoe for _event, after in trail):
            return
        table = end_of(trail)
        yield (table.dealer.cards, *(hand.cards for hand in table.hands))

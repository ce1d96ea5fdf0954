"""Whole rounds to count, dealt by the engine and played by basic strategy."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine.cards import Cards, card_value
from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.decide import Act, Command, Open, Shuffle, Sit, decide
from webapp.engine.evolve import replay
from webapp.engine.legal import Refusal, legal_actions
from webapp.engine.procedure import cards_to_shuffle
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.table import Table
from webapp.odds.model import Chart, basic_action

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
            table = _after(table, _move(table, chart))
        yield (table.dealer.cards, *(hand.cards for hand in table.hands))


def _move(table: Table, chart: Chart) -> Act:
    for seat, sitter in enumerate(table.seats):
        if sitter.offered_insurance:
            return Act(seat, "decline")
    assert table.turn
    seat, hand = table.turn
    player = [card_value(card) for card in table.seats[seat].hands[hand].cards]
    up = card_value(table.dealer.cards[0])
    return Act(seat, basic_action(chart, player, up, legal_actions(table, seat)))


def _after(table: Table, command: Command) -> Table:
    events = decide(table, command)
    assert not isinstance(events, Refusal), events
    return replay(table, events)

"""Plays a challenge's shoe in this process."""

from math import floor

from tests.support.coaching import LocalOdds
from webapp.challenge.shoe_try import ShoeTry, counted, opening, played
from webapp.engine.cards import card_value
from webapp.engine.evolve import replay
from webapp.engine.legal import legal_actions
from webapp.odds.basic import basic_move
from webapp.odds.indices import indexed_action
from webapp.odds.published_indices import published_list

RAMP = {2: 2000, 3: 4000, 4: 6000, 5: 8000}


def running_count(cards):
    return sum((2 <= card_value(card) <= 6) - (card_value(card) in (1, 10)) for card in cards)


def floored_count(table, misjudged_by=0):
    unseen = 312 - len(table.shoe.shown) + misjudged_by
    return floor(running_count(table.shoe.shown) * 52 / unseen)


def perfect(level, table, misjudged_by=0):
    """The action and the stake."""
    if level < 3:
        return basic_move(table, 0, LocalOdds.chart), 1000
    count = floored_count(table, misjudged_by)
    if not table.in_round:
        return "bet", RAMP.get(min(count, 5), 1000)
    if table.phase == "insurance":
        return "insure" if count >= 3 else "decline", 0
    hand = [card_value(card) for card in table.seats[0].hands[table.turn[1]].cards]
    up, chart = card_value(table.dealer.cards[0]), LocalOdds.chart(table.rules)
    return indexed_action(chart, published_list(table.rules), hand, up, legal_actions(table, 0), count)[0], 0


def play_out(level, seed="a", stack="", first=(), player=perfect, miscounts=0):
    """`first` holds moves to make before `player` takes over."""
    shoe_try = ShoeTry("id", "shoe", level, opening=opening(level, seed, stack))
    table, first = shoe_try.table(), list(first)
    while (stage := shoe_try.stage(table)) != "over":
        if stage == "counting":
            shoe_try = counted(shoe_try, table, str(running_count(table.shoe.shown) + miscounts))
        else:
            shoe_try, events = played(shoe_try, table, *(first.pop(0) if first else player(level, table)))
            table = replay(table, events)
    return shoe_try

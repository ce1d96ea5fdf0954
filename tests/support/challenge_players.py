"""Plays a challenge's shoe in this process."""

from functools import partial
from math import floor

from tests.support.coaching import LocalOdds
from webapp.challenge.game import USUAL_GAME
from webapp.challenge.shoe_try import ShoeTry, counted, opening, played
from webapp.engine.cards import card_value
from webapp.engine.evolve import replay
from webapp.engine.legal import legal_actions
from webapp.odds.basic import basic_move
from webapp.odds.indices import indexed_action
from webapp.odds.ramps import usual_ramp

RAMP = {2: 2000, 3: 4000, 4: 6000, 5: 8000}
TAGS = {
    "hi-lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    "ko": (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
    "halves": (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
}


def running_count(cards, system="hi-lo", decks=6):
    return {"ko": 4 - 4 * decks}.get(system, 0) + sum(TAGS[system][card_value(card) - 1] for card in cards)


def floored_count(table, misjudged_by=0, system="hi-lo"):
    running = running_count(table.shoe.shown, system, table.rules.decks)
    unseen = 52 * table.rules.decks - len(table.shoe.shown) + misjudged_by
    return running if system == "ko" else floor(running * 52 / unseen)


def perfect(level, table, misjudged_by=0, system="hi-lo"):
    """The action and the stake."""
    if level < 3:
        return basic_move(table, 0, LocalOdds.chart), 1000
    count = floored_count(table, misjudged_by, system)
    if not table.in_round and system == "hi-lo":
        return "bet", RAMP.get(min(count, 5), 1000)
    if not table.in_round:
        return "bet", round(1000 * usual_ramp(system, table.rules.decks).units(count))
    indices = LocalOdds.indices.in_force(table.rules, system)
    if table.phase == "insurance":
        return indices.insurance.at(count), 0
    hand = [card_value(card) for card in table.seats[0].hands[table.turn[1]].cards]
    up, chart = card_value(table.dealer.cards[0]), LocalOdds.chart(table.rules)
    return indexed_action(chart, indices, hand, up, legal_actions(table, 0), count)[0], 0


def play_out(level, seed="a", stack="", first=(), player=None, miscounts=0, game=USUAL_GAME):
    """`first` holds moves to make before `player` takes over."""
    player = player or partial(perfect, system=game.system)
    plays = LocalOdds.indices.in_force(game.rules, game.system).plays if level == 3 else ()
    events = opening(level, seed, stack, game)
    shoe_try = ShoeTry("id", "shoe", level, opening=events, game=game, generated=plays)
    table, first = shoe_try.table(), list(first)
    while (stage := shoe_try.stage(table)) != "over":
        if stage == "counting":
            running = running_count(table.shoe.shown, game.system, game.rules.decks)
            shoe_try = counted(shoe_try, table, str(running + miscounts))
        else:
            shoe_try, events = played(shoe_try, table, *(first.pop(0) if first else player(level, table)))
            table = replay(table, events)
    return shoe_try

import subprocess
import sys
from itertools import product
from random import Random

import pytest

from tests.odds.deals import random_rules
from webapp.engine import legal
from webapp.engine.cards import RANKS, Card
from webapp.engine.table import Dealer, Hand, Seat, Table
from webapp.odds.model import VALUES, hand_value, legal_actions


def table_with(rules, player, up, hands):
    """A seat with chips to spare, about to play the first of its hands."""
    cards = tuple(Card(RANKS[value - 1] + "S") for value in player)
    held = (Hand(cards, 100, from_split=hands > 1), *[Hand(cards[:1], 100, from_split=True)] * (hands - 1))
    seat = Seat(chips=10_000, buy_in=10_000, bought=10_000, hands=held)
    return Table(rules, seats=(seat,), dealer=Dealer((Card(RANKS[up - 1] + "D"),)), in_round=True)


@pytest.mark.parametrize("seed", range(40))
def test_legal_actions_are_those_of_the_game(seed):
    rules = random_rules(Random(seed))
    players = [*product(VALUES, repeat=2), *product(VALUES, (1, 4), (2, 4))]
    for player, up, hands in product(players, (1, 9, 10), range(1, rules.max_hands + 1)):
        # The game stands on 21 without asking.
        if hand_value(player).total < 21:
            in_the_game = legal.legal_actions(table_with(rules, player, up, hands), 0)
            assert set(legal_actions(rules, player, up, hands)) == set(in_the_game), (player, up, hands)


def test_the_server_can_import_the_model_without_numba_or_numpy():
    script = "import sys, webapp.odds.model; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)

"""What a split borrows from the unsplit hands, and what an edge leaves out, changes no value."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.odds.deals import DECK, counts, random_rules
from webapp.engine.rules import DEFAULT_RULES
from webapp.odds.kernels.player import HIT
from webapp.odds.model import VALUES, full_shoe, without
from webapp.odds.openings import ILLEGAL, openings
from webapp.odds.play import TWO_CARD_HANDS
from webapp.odds.splits import split_hand

pytestmark = pytest.mark.slow


def game(seed):
    """Every other shoe is lopsided, so that unusual plays are right."""
    random = Random(seed)
    rules = replace(random_rules(random), decks=8, max_hands=random.choice((3, 4, 4)))
    liking = {value: random.random() ** (seed % 2 * 2) + 0.01 for value in VALUES}
    cards = sorted(list(DECK) * 8, key=lambda value: random.expovariate(liking[value]))
    return rules, counts(cards[: random.randint(30, 400)])


@pytest.mark.parametrize("seed", range(40))
def test_a_split_is_worth_twice_a_hand_that_is_valued_from_nothing(seed):
    rules, shoe = game(seed)
    dealt = openings(rules, shoe, dry=0.0)
    for up in VALUES:
        for pair in VALUES:
            column = TWO_CARD_HANDS.index((pair, pair))
            if dealt.chance[up - 1, column]:
                alone = split_hand(rules, up, without(shoe, (up, pair, pair)), pair, 0.0).values.item(HIT)
                assert dealt.splits[0, up - 1, column] == pytest.approx(2 * alone, abs=1e-12)


@pytest.mark.parametrize("seed", range(100))
def test_no_resplit_that_is_left_out_would_have_been_the_best_play(seed):
    rules, shoe = game(seed)
    whole, quick = (openings(rules, shoe, 0.0, only_best).values.max(axis=0) for only_best in (False, True))
    assert quick == pytest.approx(whole, abs=1e-12)


def test_an_edge_leaves_out_the_resplits_of_most_pairs_that_are_not_split():
    dealt = openings(DEFAULT_RULES, full_shoe(6), 0.0, only_best=True)
    once, to_limit = dealt.splits
    not_split = (once != ILLEGAL) & (dealt.splits.max(axis=0) < dealt.values.max(axis=0))
    assert not_split.sum() == 48
    assert np.mean(to_limit[not_split] == ILLEGAL) > 0.9

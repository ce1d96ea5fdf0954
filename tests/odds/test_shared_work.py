"""What a split borrows from the unsplit hands, and what an edge leaves out, changes no value."""

from dataclasses import replace
from random import Random

import numba
import numpy as np
import pytest

from tests.odds.deals import DECK, counts, random_rules
from webapp.engine.rules import DEFAULT_RULES
from webapp.odds.kernels.dealer_plan import GROUPS, PLANS, TOTALS, plan_number, unfinished_draws
from webapp.odds.kernels.player import HIT
from webapp.odds.kernels.possible_draws import possible_draws
from webapp.odds.model import VALUES, full_shoe, without
from webapp.odds.openings import ILLEGAL, openings
from webapp.odds.play import TWO_CARD_HANDS, pool_of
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


@numba.njit
def steps_kept(pool, plan):
    first, last = TOTALS[PLANS[plan, 0], 0], TOTALS[PLANS[plan, 1] - 1, 1]
    return (possible_draws(pool, plan).group_ends[first:last] - GROUPS[first:last, 0]).sum()


@pytest.mark.parametrize("cards", [0, 5, 20, 52])
def test_the_dealer_takes_just_the_steps_that_the_shoe_has_cards_for(cards):
    shoe = counts(Random(cards).sample(DECK, cards))
    for up in VALUES:
        steps = [draws for draws in unfinished_draws(up, hit_soft_17=True) if draws]
        possible = [draws for draws in steps if all(draws.count(card) <= shoe[card - 1] for card in draws)]
        assert steps_kept(pool_of(shoe), plan_number(up, hit_soft_17=True)) == len(possible)

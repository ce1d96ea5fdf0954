"""The engine against a plain recursion, on rules and shoes that the reference files do not reach."""

import os
from dataclasses import replace
from random import Random

import pytest
from msgspec.structs import astuple

from tests.odds.deals import DECK, counts, random_rules, random_shoe
from tests.odds.plain import Plain, round_value, total
from webapp.engine.rules import Rules
from webapp.odds.exact import hand_odds, player_ev
from webapp.odds.model import VALUES, Position, is_pair
from webapp.text import InputError

pytestmark = pytest.mark.slow

SCALE = int(os.environ.get("SOFT17_ODDS_SCALE", "1"))
"""Multiplies the number of seeds, for a longer run after a change to the engine."""


def seeds(count):
    return pytest.mark.parametrize("seed", range(count * SCALE))


def same(expected):
    return pytest.approx(expected, abs=1e-10)


def random_hand(random, rules):
    """Some have three cards, and some come from a split."""
    hands = random.choice((1, random.randint(1, rules.max_hands)))
    hand = tuple(random.choices(VALUES, k=random.choice((2, 2, 3))))
    one_card_only = hands > 1 and hand[0] == 1 and not rules.hit_split_aces
    return hand[:2] if one_card_only or total(hand) > 21 else hand, hands


def odds_or_code(rules, hand, up, shoe, hands=1):
    try:
        return hand_odds(rules, Position(hand, up, counts(shoe), hands)).ev
    except InputError as error:
        return error.code


@seeds(120)
def test_any_hand_with_a_rank_exhausted(seed):
    random = Random(seed)
    rules, up = random_rules(random), random.choice((1, 10, *VALUES))
    hand, hands = random_hand(random, rules)
    if is_pair(hand):
        rules = replace(rules, max_hands=hands)  # Splits from so many ranks take the recursion minutes.
    shoe = random_shoe(random, random.randint(15, 20), exhausted=[seed % 10 + 1])
    plain = Plain(rules, up, if_dry=-1)

    odds = hand_odds(rules, Position(hand, up, counts(shoe), hands))

    assert odds.ev == same(plain.values(hand, shoe, hands))
    assert odds.ev[odds.best] == max(odds.ev.values())
    assert odds.bust_chance == same(
        sum(p for card, p in plain.next_card(shoe).items() if sum(hand) + card > 21)
    )
    dealer = plain.dealer(shoe)
    assert astuple(odds.dealer) == same([dealer[end] for end in (17, 18, 19, 20, 21, "blackjack", "bust")])


@seeds(40)
def test_splits_against_playing_every_hand_in_turn(seed):
    random = Random(seed)
    pair, up = seed % 10 + 1, random.choice((1, 10, *VALUES))
    rules = replace(random_rules(random), max_hands=random.choice((3, 4, 4)))
    hands = random.choice((1, 1, 2))
    # Few ranks keep the recursion short, and spare pair cards make resplits common.
    others = [*random.sample(range(1, 7), 1), *random.sample(range(6, 10), 2), 10, 10] * 4
    shoe = tuple(sorted(others + [pair] * random.randint(0, 5)))

    expected = Plain(rules, up, if_dry=-1).values((pair, pair), shoe, hands)
    assert odds_or_code(rules, (pair, pair), up, shoe, hands) == same(expected)


@seeds(300)
def test_very_few_cards_are_refused_exactly_when_running_out_matters(seed):
    random = Random(seed)
    rules, up = random_rules(random), random.choice(DECK)
    rules = replace(rules, max_hands=min(rules.max_hands, 2))
    hand, hands = random_hand(random, rules) if seed % 2 else ((random.choice(VALUES),) * 2, 1)
    shoe = random_shoe(random, random.randint(1, 10))

    answer = odds_or_code(rules, hand, up, shoe, hands)

    if rules.hole_card == "peek" and all(total((up, card)) == 21 for card in shoe):
        assert answer == "impossible_shoe"
        return
    worst, best = (Plain(rules, up, if_dry).values(hand, shoe, hands) for if_dry in (-1, 1))
    assert answer == (same(worst) if worst == same(best) else "shoe_too_short")


@seeds(8)
def test_the_edge_of_a_small_shoe(seed):
    random = Random(seed)
    rules = random_rules(random)
    shoe = tuple(
        sorted([1, 1, *random.sample(range(2, 7), 1) * 2, *random.sample(range(7, 10), 2) * 3, *[10] * 9])
    )
    assert player_ev(rules, counts(shoe)) == same(round_value(rules, shoe, if_dry=-1))


@seeds(25)
def test_the_edge_of_very_few_cards_is_right_or_refused(seed):
    random = Random(seed)
    rules = replace(random_rules(random), max_hands=random.choice((1, 2)))
    shoe = random_shoe(random, random.randint(4, 10))
    worst, best = (round_value(rules, shoe, if_dry) for if_dry in (-1, 1))
    try:
        assert player_ev(rules, counts(shoe)) == same(worst)
    except InputError:
        assert worst != same(best)


def test_the_last_round_of_one_deck_is_nearly_always_answered():
    random, rules, refused = Random(0), Rules(decks=1), 0
    for size in [*range(13, 21)] * 12:
        shoe = tuple(random.sample(DECK, size))
        refused += isinstance(odds_or_code(rules, shoe[:2], shoe[2], shoe[3:]), str)
        try:
            player_ev(rules, counts(shoe))
        except InputError:
            refused += 1
    assert refused <= 2


@seeds(100)
def test_a_lopsided_shoe_gives_values_within_the_stakes_or_a_refusal(seed):
    random = Random(seed)
    rules, pair = random_rules(random), random.choice(VALUES)
    shoe = tuple(card for card in (pair, *random.sample(VALUES, 2)) for _ in range(random.randint(0, 9)))
    answer = odds_or_code(rules, (pair, pair), random.choice(VALUES), shoe)
    if answer not in ("impossible_shoe", "shoe_too_short"):
        stakes = {"double": 2, "split": 2 * rules.max_hands}
        assert all(abs(value) <= stakes.get(action, 1) + 1e-10 for action, value in answer.items())

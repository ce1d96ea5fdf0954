"""Where the edge comes from, against dealing every hand of a small shoe by plain recursion."""

from dataclasses import asdict, astuple, replace
from itertools import pairwise, permutations
from random import Random

import pytest

from tests.odds.deals import counts, random_rules
from tests.odds.plain import Plain, any_card, less, plus, total
from webapp.engine.rules import DEFAULT_RULES
from webapp.odds.exact import player_ev, prospects
from webapp.odds.model import full_shoe
from webapp.text import InputError

ACTIONS = ("stand", "hit", "double", "split", "surrender")


def small_shoe(random):
    low, middling = random.sample(range(2, 7), 1), random.sample(range(7, 10), 2)
    return tuple(sorted([1, 1, *low * 3, *middling * 2, *[10] * 8]))


def copying(plain, hand, shoe):
    soft_17 = total(hand) == 17 and sum(hand) == 7
    if total(hand) >= 17 and not (soft_17 and plain.rules.hit_soft_17):
        return plain.settle(hand, plain.dealer(shoe))
    draws = plain.next_card(shoe).items()
    return sum(chance * copying(plain, plus(hand, card), less(shoe, card)) for card, chance in draws)


def games(rules, shoe):
    """The value of six games: the dealer's rule at even money, then with one more freedom each."""
    worth = [0] * 6
    for up, up_chance in any_card(shoe).items():
        plain = Plain(rules, up, if_dry=-1)
        for first, first_chance in any_card(less(shoe, up)).items():
            for second, second_chance in any_card(less(shoe, up, first)).items():
                hand, rest = (first, second), less(shoe, up, first, second)
                ended = sum(total((up, card)) == 21 for card in rest) / len(rest) if plain.peek else 0
                values = plain.values(hand, rest)
                if total(hand) == 21:
                    played = [1 - plain.dealer(rest).get("blackjack", 0)] * 5
                else:
                    best = (max(values.get(play, -9) for play in ACTIONS[:upto]) for upto in (2, 3, 4, 5))
                    played = [copying(plain, hand, rest), *best]
                for at, value in enumerate([*played, max(values.values())]):
                    net = (1 - ended) * value - ended * (total(hand) != 21)
                    worth[at] += up_chance * first_chance * second_chance * net
    return worth


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_every_figure_of_a_small_shoe(seed):
    random = Random(seed)
    rules, shoe = random_rules(random) if seed else DEFAULT_RULES, small_shoe(random)
    rules = replace(rules, max_hands=min(rules.max_hands, 2))
    found, worth = prospects(rules, counts(shoe)), games(rules, shoe)

    assert astuple(found.parts) == pytest.approx([b - a for a, b in pairwise([0, *worth])], abs=1e-10)
    assert found.edge == pytest.approx(worth[-1], abs=1e-10)
    dealt = [total(hand) == 21 for hand in permutations(shoe, 2)]
    assert found.blackjack == pytest.approx(sum(dealt) / len(dealt))
    no_peek = replace(rules, hole_card="none", surrender="none")
    busts = [Plain(no_peek, up, if_dry=-1).dealer(less(shoe, up)).get("bust", 0) for up in shoe]
    assert found.dealer_bust == pytest.approx(sum(busts) / len(busts))


@pytest.mark.slow
@pytest.mark.parametrize("surrender", ["early", "early-ten"])
def test_what_early_surrender_adds_in_a_small_shoe(surrender):
    rules = replace(DEFAULT_RULES, hole_card="none", surrender=surrender, max_hands=2)
    shoe = small_shoe(Random(0))
    found, (*_, without, with_it, whole) = prospects(rules, counts(shoe)), games(rules, shoe)
    assert with_it > without
    assert (found.parts.surrender, found.edge) == pytest.approx((with_it - without, whole), abs=1e-10)


@pytest.mark.parametrize("seed", range(6))
def test_the_parts_add_up_to_the_edge_and_a_freedom_never_costs(seed):
    rules = random_rules(Random(seed))
    found = prospects(rules, full_shoe(2))
    assert found.edge == player_ev(rules, full_shoe(2))
    assert sum(astuple(found.parts)) == pytest.approx(found.edge, abs=1e-14)
    assert [name for name, part in asdict(found.parts).items() if part < -1e-14] == ["copying"]


def test_a_blackjack_from_one_deck_adds_half_a_bet_unless_the_dealer_has_one_too():
    found = prospects(DEFAULT_RULES, full_shoe(1))
    assert found.blackjack == pytest.approx(2 * 4 / 52 * 16 / 51)
    assert found.parts.blackjack == pytest.approx(found.blackjack * (1 - 2 * 3 / 50 * 15 / 49) / 2)


def test_a_shoe_that_could_run_out_is_refused():
    with pytest.raises(InputError) as refusal:
        prospects(DEFAULT_RULES, counts((2, 2, 3, 3, 4)))
    assert refusal.value.code == "shoe_too_short"

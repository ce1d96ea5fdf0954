"""The search, held to brute force and to tallies whose truth is known."""

from itertools import combinations_with_replacement, pairwise
from math import exp, sqrt
from random import Random

import pytest

from webapp.sim.best_ramp import MOST_STEPS, Step, best_bets, best_ramp, rising
from webapp.sim.tally import Sums


def ratio(steps, bets, rounds):
    mean = sum(bet * step.net for step, bet in zip(steps, bets, strict=True)) / rounds
    square = sum(bet**2 * step.squares for step, bet in zip(steps, bets, strict=True)) / rounds
    return mean / sqrt(square - mean**2)


def made_up(seed):
    """Six counts whose edges mostly rise."""
    dice = Random(seed)
    sizes = [dice.randint(1, 100) for _ in range(6)]
    edges = [0.02 * (count - 2 - seed % 2) + dice.gauss(0, 0.025) for count in range(6)]
    steps = [Step(at, size * edges[at], size * dice.uniform(1.1, 1.5)) for at, size in enumerate(sizes)]
    return steps, sum(sizes)


def searched(steps, spread, sit_out):
    pooled = rising(steps)
    bets = dict(zip((step.start for step in pooled), best_bets(pooled, spread, sit_out), strict=True))
    return [bets[max(start for start in bets if start <= step.start)] for step in steps]


@pytest.mark.parametrize("spread", [1, 2, 5, 8])
def test_no_rising_ramp_beats_it_and_where_none_wins_none_loses_less(spread):
    ramps, kinds = list(combinations_with_replacement(range(1, spread + 1), 6)), set()
    for seed in range(60):
        steps, rounds = made_up(seed)
        found = searched(steps, spread, sit_out=False)
        best = max(ratio(steps, bets, rounds) for bets in ramps)
        assert tuple(found) in ramps
        kinds.add(best > 0)
        if best > 0:
            assert ratio(steps, found, rounds) == pytest.approx(best)
        else:
            nets = [sum(bet * step.net for step, bet in zip(steps, each, strict=True)) for each in ramps]
            assert nets[ramps.index(tuple(found))] == pytest.approx(max(nets))
    assert kinds == {True, False}


@pytest.mark.parametrize("spread", [1, 3, 7])
def test_sitting_out_is_as_good_as_any_ramp_that_starts_at_one_unit_and_plays_no_losing_count(spread):
    for seed in range(60):
        steps, rounds = made_up(seed)
        steps = rising(steps)
        allowed = [
            bets
            for bets in combinations_with_replacement(range(spread + 1), len(steps))
            if 1 in bets and not any(bet and step.net < 0 for step, bet in zip(steps, bets, strict=True))
        ]
        found = best_bets(steps, spread, sit_out=True)
        assert tuple(found) in allowed
        assert ratio(steps, found, rounds) >= 0.9979 * max(ratio(steps, bets, rounds) for bets in allowed)


def test_of_ramps_that_differ_only_in_scale_it_takes_the_smallest():
    steps = [Step(0, -1, 100), Step(1, 1, 100), Step(2, 2, 100), Step(3, 3, 100)]
    assert best_bets(steps, 12, sit_out=True) == [0, 1, 2, 3]
    assert best_bets(steps[1:], 12, sit_out=False) == [1, 2, 3]


def tally_with(edge_at, width=3, dice=None, rounds=50_000_000):
    shares = {count: exp(-abs(count) / width) for count in range(-12 * width, 12 * width)}
    sizes = {count: 1 + round(rounds * share / sum(shares.values())) for count, share in shares.items()}
    return {
        count: Sums(
            n, round(10 * (n * edge_at(count) + (dice.gauss(0, sqrt(1.3 * n)) if dice else 0))), 130 * n
        )
        for count, n in sizes.items()
    }


def test_luck_moves_no_bet_by_more_than_a_unit():
    def edge_at(count):
        return 0.005 * count - 0.003

    true = best_ramp(tally_with(edge_at, 2), 12, False)
    for seed in range(30):
        found = best_ramp(tally_with(edge_at, 2, Random(seed)), 12, False)
        assert max(abs(found.units(count) - true.units(count)) for count in range(-60, 61)) <= 1


@pytest.mark.parametrize("sit_out", [False, True])
@pytest.mark.parametrize("spread", [12, 37, 1000])
def test_a_ramp_is_short_enough_to_learn_and_still_within_a_percent_of_any_bets(spread, sit_out):
    def edge_at(count):
        return 0.002 * count - 0.003

    tally = tally_with(edge_at, 5)
    ramp = best_ramp(tally, spread, sit_out)
    bets = [bet for _, bet in ramp.steps]
    assert len(bets) <= MOST_STEPS
    assert all(low < high for low, high in pairwise(bets))
    assert (bets[sit_out], bets[-1] <= spread) == (1, True)

    steps = [Step(count, sums.net / 10, sums.squares / 100) for count, sums in tally.items()]

    def in_fractions(scale):
        wanted = [scale * edge_at(step.start) for step in steps]
        return [0 if sit_out and bet < 0.5 else min(max(bet, 1), spread) for bet in wanted]

    best = max(ratio(steps, in_fractions(100 * 1.2**power), 5e7) for power in range(50))
    assert ratio(steps, [ramp.units(step.start) for step in steps], 5e7) > 0.99 * best


@pytest.mark.parametrize("sit_out", [False, True])
@pytest.mark.parametrize("net", [-500, 0, 500])
def test_with_one_count_the_bet_is_flat(net, sit_out):
    assert str(best_ramp({-20: Sums(1000, net, 130_000)}, 12, sit_out)) == "0:1"

"""What a seed deals, and the count that the bets follow."""

from math import gcd, perm

import numba
import numpy as np
import pytest

from tests.sim.plain_shuffle import WORDS, coming_order, rotated, words_from
from tests.support.simulations import run_of, setup_of, tally_of
from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.kernels.layout import BATCH
from webapp.sim.kernels.rounds import play_stretch
from webapp.sim.kernels.shoe import count_slot, shuffle_through
from webapp.sim.model import COUNTS, Setup
from webapp.sim.records import game_for, shoe_for

pytestmark = pytest.mark.slow


@numba.njit
def shuffle_whole(shoe):
    shuffle_through(shoe, shoe.size - 1)


@numba.njit
def play_to_the_cut(game, shoe):
    return shoe.moments[: play_stretch(game, shoe) + 1].copy()


def word_that_leaves(rest, outcomes):
    twos = gcd(outcomes, WORDS)
    return rest // twos * pow(outcomes // twos, -1, WORDS) % WORDS


def state_that_gives(word, after=0):
    """xoshiro256++ is run backwards from a state that gives the word."""
    a, b, c, d = 0, 0x9E3779B97F4A7C15, 0xD1B54A32D192ED03, rotated(word << 9, 64 - 23)
    for _ in range(after):
        b_and_d, mixed = rotated(d, 64 - 45), b ^ c
        earlier_b = (mixed ^ mixed << 17 ^ mixed << 34 ^ mixed << 51) % 2**64
        a ^= b_and_d
        b, c, d = earlier_b, a ^ b ^ earlier_b, b_and_d ^ earlier_b
    return a, b, c, d


def test_the_last_unfair_word_is_rejected_and_the_first_fair_one_is_not():
    for left in range(3, 8 * 52 + 1):
        outcomes = perm(left, BATCH) or left
        for rest in WORDS % outcomes - gcd(outcomes, WORDS), WORDS % outcomes:
            shoe = shoe_for(Setup(), 1, 0)
            shoe["size"], shoe["cards"][:left] = left, np.arange(left) % 256
            shoe["random"] = state_that_gives(word_that_leaves(rest, outcomes))
            expected = shoe["cards"][coming_order(shoe)].tolist()
            shuffle_whole(shoe)
            assert shoe["cards"][:left].tolist() == expected


def test_a_rejected_word_anywhere_in_a_shoe_changes_no_round():
    game = game_for(Setup())
    for batch in range(game["last_start"] // BATCH + 1):
        shoe, ready = shoe_for(Setup(), 1, 0), shoe_for(Setup(), 1, 0)
        shoe["random"] = state_that_gives(0, after=batch)
        assert [word for _, word in zip(range(batch + 1), words_from(shoe["random"]), strict=False)][-1] == 0
        size = ready["shuffled"] = shoe["size"]
        ready["cards"][:size] = shoe["cards"][coming_order(shoe)]
        assert play_to_the_cut(game, shoe).tolist() == play_to_the_cut(game, ready).tolist()


@pytest.mark.parametrize("system", ["hi-lo", "ko"])
def test_every_count_is_floored_exactly(system):
    @numba.njit
    def fill(game, runnings, slots):
        for dealt in range(len(slots)):
            for column, running in enumerate(runnings):
                slots[dealt, column] = count_slot(game, dealt, running)

    doubled, unseen = np.arange(-2000, 2001), np.arange(8 * 52, 0, -1)[:, None]
    slots = np.zeros((len(unseen), len(doubled)), np.int64)
    fill(game_for(setup_of(rules={"decks": 8}, system=system)), doubled, slots)
    counts = doubled * 26 // unseen if system == "hi-lo" else doubled // 2
    assert (slots + COUNTS[0] == counts.clip(COUNTS[0], COUNTS[-1])).all()


@pytest.mark.parametrize(
    ("form", "net", "shoes", "won_squared"),
    [
        ({}, -14675, 6926, 1583252.25),
        ({"indices": True}, 900, 6924, 1649867.5),
        ({"seats": 7}, -12960, 26835, 1541783.0),
        ({"rules": {"reshuffle_below": 1}}, -12385, 300000, 399474.75),
        ({"rules": {"decks": 1, "reshuffle_below": 0.1}, "system": "ko"}, 10775, 32146, 6102775.25),
        ({"rules": {"decks": 1, "reshuffle_below": 0.1}, "seats": 4}, 5360, 24269, 5577628.0),
        ({"rules": {"hole_card": "none"}, "system": "halves"}, -17315, 6731, 1709968.75),
    ],
)
def test_a_seed_gives_the_figures_that_shared_links_already_show(form, net, shoes, won_squared):
    tally = tally_of(run_of(300_000, seed=17, ramp=USUAL_RAMP, **form))
    assert sum(sums.net for sums in tally.by_count.values()) == net
    assert tally.by_shoe[:2] == (shoes, pytest.approx(won_squared, rel=1e-12))

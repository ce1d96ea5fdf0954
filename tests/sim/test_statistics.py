from collections import Counter
from math import exp, sqrt
from statistics import fmean, stdev

import numba
import numpy as np
import pytest

from tests.support.simulations import run_of, simulated, tally_of
from webapp.odds.ramps import USUAL_RAMP, read_ramp
from webapp.sim.kernels.shoe import reshuffle, shuffle_through, xoshiro
from webapp.sim.model import Setup
from webapp.sim.play import play_rounds
from webapp.sim.records import shoe_for
from webapp.sim.report import report_of
from webapp.sim.tally import CHUNK_ROUNDS, Chunk, RunTally, ShoeSums, Sums, chunks_of

pytestmark = pytest.mark.slow

SEEDS = 1500
"""The spread over this many seeds is itself known to within 1.8%."""


@pytest.mark.parametrize(
    "form",
    [
        {"ramp": USUAL_RAMP, "indices": True},
        {"ramp": "0:1,2:12", "rules": {"decks": 1, "reshuffle_below": 0.1}, "seats": 3},
        {"system": "ko", "sit_out_below": 0},
        {"rules": {"reshuffle_below": 1}},
    ],
)
def test_standard_errors_match_the_spread_over_seeds(form):
    run = run_of(10_000, **form)
    reports = [report_of(run, play_rounds(run, Chunk(number, run.rounds))) for number in range(SEEDS)]
    at_zero = [row for report in reports for row in report.by_count if row.count == 0]
    for figures, name in (reports, "ev_per_round"), (at_zero, "player_ev"):
        claimed = sqrt(fmean(each.standard_error**2 for each in figures))
        assert stdev(getattr(each, name) for each in figures) == pytest.approx(claimed, rel=0.06)


def test_a_seed_gives_the_same_tally_with_any_number_of_workers():
    run = run_of(9_000_001, ramp="0:0.3,2:1.7")
    assert tally_of(run, 1) == tally_of(run, 2) == tally_of(run, 7) != tally_of(run_of(run.rounds, seed=2))
    assert tally_of(run).rounds == run.rounds


@pytest.mark.parametrize("rounds", [1000, 1001, 1_000_000, 2_000_000, 7_654_321])
def test_chunks_cover_the_rounds_exactly(rounds):
    numbers, sizes = zip(*chunks_of(rounds), strict=True)
    assert (sum(sizes), numbers) == (rounds, tuple(range(len(sizes))))
    assert 0 < min(sizes) <= max(sizes) <= CHUNK_ROUNDS


def test_the_generator_gives_the_published_xoshiro256_plus_plus_words():
    @numba.njit
    def words():
        state = (np.uint64(1), np.uint64(2), np.uint64(3), np.uint64(4))
        found = np.zeros(5, np.uint64)
        for place in range(5):
            found[place], state = xoshiro(state)
        return found

    assert words().tolist() == [41943041, 58720359, 3588806011781223, 3591011842654386, 9228616714210784205]


def test_every_order_of_the_cards_is_equally_likely():
    @numba.njit
    def shuffle(shoe, orders):
        for order in orders:
            for place in range(shoe.size):
                shoe.cards[place] = place
            reshuffle(shoe)
            shuffle_through(shoe, shoe.size - 1)
            for place in range(shoe.size):
                order[place] = shoe.cards[place]

    shoe, orders = shoe_for(Setup(), 1, 0), np.zeros((720 * 200, 6), np.uint8)
    shoe["size"] = 6
    shuffle(shoe, orders)
    seen = Counter(map(bytes, orders))
    chi_squared = sum((times - 200) ** 2 / 200 for times in seen.values())
    assert (len(seen), chi_squared) == (720, pytest.approx(719, abs=4 * sqrt(2 * 719)))


def even_money(won, lost):
    return Sums(won + lost, 10 * (won - lost), 100 * (won + lost), won, 0)


def test_each_figure_of_a_tally_that_can_be_worked_by_hand():
    by_count = {-1: even_money(4000, 6000), 0: even_money(9800, 10200), 2: even_money(5500, 4500)}
    report = report_of(run_of(40_000, ramp="0:1,2:4", sit_out_below=0), RunTally(by_count, ShoeSums()))
    ev, variance = (-400 + 4 * 1000) / 40_000, (20_000 + 16 * 10_000) / 40_000 - 0.09**2
    assert (report.ev_per_round, report.sd_per_round**2) == pytest.approx((ev, variance))
    assert (report.average_bet, report.edge, report.played) == pytest.approx((1.5, 0.06, 0.75))
    assert (report.won, report.pushed, report.lost) == pytest.approx((0.51, 0, 0.49))
    assert (report.n0, report.score) == pytest.approx((variance / ev**2, 1e6 * ev**2 / variance))
    assert report.risk_of_ruin == pytest.approx(exp(-2 * ev * 1000 / variance), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("thousands", "ramp"),
    [
        ({1: (1080, 920), 2: (1040, 960), 3: (1100, 900)}, "1:60,3:100"),
        ({0: (2000, 3000), 1: (540, 450), 9: (10, 0)}, "0:0,1:100"),
        ({0: (2000, 3000), 1: (501, 499), 2: (550, 450)}, "1:0,2:100"),
        ({0: (2000, 3000), 1: (502, 498)}, None),
        ({0: (400, 600), 1: (550, 450)}, None),
    ],
)
def test_a_kelly_ramp_does_not_follow_noise(thousands, ramp):
    by_count = {count: even_money(1000 * won, 1000 * lost) for count, (won, lost) in thousands.items()}
    assert report_of(run_of(1000), RunTally(by_count)).kelly_ramp == ramp


def test_the_kelly_ramp_scores_higher_than_the_usual_one_on_other_cards():
    usual = simulated(run_of(40_000_000, ramp=USUAL_RAMP))
    assert read_ramp(usual.kelly_ramp).units(0) == 0
    assert simulated(run_of(40_000_000, seed=2, ramp=usual.kelly_ramp)).score > 2 * usual.score


def test_a_player_who_never_gets_to_bet_has_figures_of_zero():
    report = simulated(run_of(1000, sit_out_below=1, rules={"reshuffle_below": 1}))
    assert {report.ev_per_round, report.standard_error, report.edge, report.played, report.risk_of_ruin} == {
        0
    }

"""The simulator agrees, within four standard errors, with figures that were worked out without it."""

import csv
from functools import reduce
from math import hypot, sqrt

import pytest

from tests.support.servers import ROOT
from tests.support.simulations import run_of, simulated, tally_of
from webapp.odds.exact import player_ev
from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.report import report_of
from webapp.sim.tally import TENTHS, Sums

pytestmark = pytest.mark.slow

ROUNDS = 200_000_000
CUT_AT_78 = {"reshuffle_below": 0.252}


def within(expected, *errors):
    return pytest.approx(expected, abs=4 * hypot(*errors))


@pytest.fixture(scope="module")
def flat():
    run = run_of(ROUNDS, rules=CUT_AT_78)
    return run, tally_of(run)


def test_flat_bets_to_a_cut_card(flat):
    report = report_of(*flat)
    assert report.ev_per_round == within(-0.004254, 0.000026, report.standard_error)
    assert report.sd_per_round == pytest.approx(1.154, abs=0.001)
    assert (report.won, report.pushed, report.lost) == pytest.approx((0.4335, 0.0877, 0.4788), abs=0.0002)
    assert (report.average_bet, report.n0, report.score, report.risk_of_ruin) == (1, None, None, 1)


def test_frequency_and_expectation_at_each_true_count(flat):
    _, tally = flat
    rows = list(csv.DictReader((ROOT / "tests/data/reference/true_count_simulated.csv").read_text().split()))
    assert len(rows) == 17
    for row in rows:
        alike = (sums for at, sums in tally.by_count.items() if min(max(at, -8), 8) == int(row["true_count"]))
        sums, frequency = reduce(Sums.plus, alike), float(row["frequency"])
        ev_error = hypot(1.2 / sqrt(sums.rounds), float(row["standard_error"]))
        assert sums.net / TENTHS / sums.rounds == within(float(row["player_ev"]), ev_error)
        # A count lasts for several rounds, so a shoe is the draw here.
        assert sums.rounds / ROUNDS == within(frequency, sqrt(frequency / tally.by_shoe.shoes / 4))


def test_the_usual_ramp():
    report = simulated(run_of(ROUNDS // 2, seed=2, rules=CUT_AT_78, ramp=USUAL_RAMP))
    assert report.ev_per_round == within(0.00401, 0.00007, report.standard_error)
    assert (report.average_bet, report.sd_per_round) == pytest.approx((1.458, 2.291), rel=0.002)


def test_a_shuffling_machine_gives_the_exact_edge_of_basic_strategy():
    report = simulated(run_of(ROUNDS // 2, rules={"reshuffle_below": 1}, ramp=USUAL_RAMP))
    assert report.ev_per_round == within(-0.0040592, report.standard_error)
    assert [(row.count, row.frequency) for row in report.by_count] == [(0, 1)]


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        ({"hit_soft_17": True, "hole_card": "none"}, 1),
        ({"surrender": "late", "hit_split_aces": True, "resplit_aces": True}, 1),
        ({"blackjack_pays": "6:5", "double_on": "10-11", "double_after_split": False, "max_hands": 2}, 3),
    ],
)
def test_a_shuffling_machine_gives_our_own_exact_edge(rules, seats):
    # With eight decks, the best play for the exact cards gains only about 0.002% on the chart.
    run = run_of(30_000_000 // seats, rules=rules | {"decks": 8, "reshuffle_below": 1}, seats=seats)
    report = simulated(run)
    assert report.ev_per_round == within(player_ev(run.setup.rules), report.standard_error)

from itertools import pairwise
from math import erfc, hypot, sqrt

import pytest

from tests.support.simulations import run_of, simulated, travelled, trips_of
from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.report import risk_of_ruin

PLAIN_BETS = {"strategy": "copy-dealer", "rules": {"blackjack_pays": "1:1", "min_bet": 500, "max_bet": 6000}}
"""No doubles, splits or bonus, so a change in the bankroll shows the bet. The top bet is 12 units."""


def test_martingale_doubles_after_a_loss_as_far_as_the_table_and_the_bankroll_allow():
    fan, bets = travelled(trips_of(100, 60, 50, "martingale", **PLAIN_BETS)), set()
    for path in fan.paths:
        wanted = 1
        for before, after in pairwise(path):
            if after != before:
                bet = min(wanted, before)
                assert abs(after - before) == bet
                wanted = min(2 * bet, 12) if after < before else 1
                bets.add(bet)
    assert bets > {1, 2, 4, 8, 12}
    assert fan.broke[-1] == sum(path[-1] == 0 for path in fan.paths) / 50 > 0


def test_martingale_usually_wins_and_loses_the_same_share_of_what_it_bets():
    fan = travelled(trips_of(200, 1000, 5000, "martingale", rules={"blackjack_pays": "1:1"}))
    edge = simulated(run_of(10_000_000, rules={"blackjack_pays": "1:1"})).edge
    assert fan.ahead > 0.6
    assert fan.average_net == pytest.approx(edge * fan.average_wagered, abs=4 * fan.net_error)


def test_nobody_stakes_chips_that_they_do_not_have():
    fan = travelled(trips_of(500, 6, 2000, ramp="0:0.25,1:5", indices=True, rules={"surrender": "late"}))
    assert min(fan.finals) == 0
    assert fan.broke[-1] == sum(final < 0.25 for final in fan.finals) / 2000 > 0.3
    assert list(fan.broke) == sorted(fan.broke)


@pytest.mark.slow
def test_a_counter_goes_broke_about_as_often_as_the_formula_says():
    report = simulated(run_of(100_000_000, ramp=USUAL_RAMP, indices=True))
    fan = travelled(trips_of(10_000, 250, 2000, ramp=USUAL_RAMP, indices=True))
    # A Brownian motion's first passage: it ends below the bankroll, or has been there and come back.
    gain, spread = 10_000 * report.ev_per_round, report.sd_per_round * sqrt(2 * 10_000)
    ever = risk_of_ruin(report.ev_per_round, report.sd_per_round, 250)
    formula = (erfc((250 + gain) / spread) + ever * erfc((250 - gain) / spread)) / 2
    assert fan.broke[-1] == pytest.approx(formula, abs=4 * fan.broke_error)


def test_rich_players_get_the_runs_expectation_and_spread():
    form = {"ramp": "0:0,1:2.5,3:6", "system": "zen", "seats": 2}
    report, fan = simulated(run_of(10_000_000, **form)), travelled(trips_of(2000, 100_000, 2500, **form))
    error = hypot(fan.net_error, 2000 * report.standard_error)
    assert fan.average_net == pytest.approx(2000 * report.ev_per_round, abs=4 * error)
    assert fan.average_wagered == pytest.approx(2000 * report.average_bet, rel=0.02)
    spread = 2 * 1.645 * report.sd_per_round * 2000**0.5
    assert fan.percentiles[95][-1] - fan.percentiles[5][-1] == pytest.approx(spread, rel=0.08)
    assert (fan.players, len(fan.paths), fan.rounds[::50]) == (2500, 50, (0, 1000, 2000))

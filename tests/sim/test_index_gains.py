"""Where there are no reference rows, the first ten generated plays are held to the simulator's own gains."""

from dataclasses import replace

import pytest

from tests.sim.gains import BATCHES, gains_by_batch
from tests.support.coaching import LocalLists
from tests.support.simulations import setup_of
from webapp.engine.rule_sets import RULE_SETS
from webapp.odds.ramps import read_ramp

pytestmark = pytest.mark.slow

SHOES = 250_000
TOLERANCE = 0.1
"""Of a gain, on top of three standard errors. The generator leaves out some hands after a split."""


def mean_and_margin(by_batch):
    return by_batch.mean(), 3 * by_batch.std(ddof=1) / BATCHES**0.5


def faults(setup, ranked, shift):
    simulated = gains_by_batch(setup, [each.play for each in ranked], (0, -shift, shift), SHOES)
    for each, (own, *shifted) in zip(ranked, simulated.transpose(1, 2, 0), strict=True):
        gain, margin = mean_and_margin(own)
        if abs(gain - each.gain) > TOLERANCE * each.gain + margin:
            yield each.play, f"gains {gain:.2e}, not {each.gain:.2e}"
        for other in shifted:
            more, margin = mean_and_margin(other - own)
            if more > TOLERANCE * each.gain + margin:
                yield each.play, f"gains {more:.2e} more at another index"


def first_ten(rule_set, system):
    setup = setup_of(rules=dict(RULE_SETS[rule_set].changes), system=system)
    generated = LocalLists.generated(setup.rules, system)
    return replace(setup, ramp=read_ramp(generated.ramp)), generated.ranked[:10]


@pytest.mark.parametrize(
    ("rule_set", "system", "shift"), [("european", "hi-lo", 2), ("default", "ko", 4), ("default", "red-7", 4)]
)
def test_each_gains_what_is_said_and_no_index_nearby_gains_more(rule_set, system, shift):
    setup, ranked = first_ten(rule_set, system)
    assert list(faults(setup, ranked, shift)) == []

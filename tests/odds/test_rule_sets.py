"""The house edge that is kept beside each named set."""

import re
from pathlib import Path

import pytest

from webapp.engine.rule_sets import RULE_SETS
from webapp.engine.rules import read_rules
from webapp.odds.exact import player_ev

FROM_ELSEWHERE = {
    # Eric Farmer's analyzer, in tests/data/reference/house_edge.csv.
    "default": (0.004028643, 1e-8),
    "vegas-strip": (0.002613955, 1e-8),
    "tourist": (0.019750788, 1e-8),
    # wizardofodds.com/ask-the-wizard/294, to two places.
    "european": (0.0055, 5e-5),
    # Sums of the rough cost of each rule, from thecolorofblackjack.com/solution_one.html.
    "two-decks": (0.0002 + 0.0032 + 0.0020 - 0.0013, 3e-4),
    "atlantic-city": (0.0002 + 0.0055 - 0.0013 - 0.0006, 3e-4),
}


@pytest.mark.slow
@pytest.mark.parametrize("key", RULE_SETS)
def test_the_edge_is_the_exact_one(key):
    rule_set = RULE_SETS[key]
    assert rule_set.house_edge == pytest.approx(-player_ev(read_rules(rule_set.changes)), abs=1e-9)


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_edge_agrees_with_a_figure_from_elsewhere(key):
    edge, tolerance = FROM_ELSEWHERE[key]
    assert RULE_SETS[key].house_edge == pytest.approx(edge, abs=tolerance)


def test_the_manual_gives_the_same_edges():
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"\| `([\w-]+)` \|[^|]*\| (\d\.\d\d%) \|", manual))
    assert listed == {key: f"{each.house_edge:.2%}" for key, each in RULE_SETS.items()}

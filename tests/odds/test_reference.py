"""The engine against figures that others computed. tests/data/reference/README.md describes them."""

import csv
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import pytest
from msgspec.structs import asdict

from webapp.engine.rules import RULE_TYPES, Rules, read_rules_text
from webapp.odds.exact import chart, dealer_outcomes, effects_of_removal, hand_odds, player_ev
from webapp.odds.model import VALUES, Position, full_shoe, value_name, without

pytestmark = pytest.mark.slow

REFERENCE = Path(__file__).parents[1] / "data" / "reference"
VALUE_OF = {value_name(value): value for value in VALUES}


def tables(name):
    """One test case for each run of rows that share their rules."""

    def rules_in(row):
        return {rule: text for rule, text in row.items() if rule in RULE_TYPES}

    with (REFERENCE / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        cases = [
            pytest.param(read_rules_text(rules), list(rows), id=",".join(rules.values()))
            for rules, rows in groupby(csv.DictReader(file), rules_in)
        ]
    return pytest.mark.parametrize(("rules", "rows"), cases)


def position_in(row):
    player = tuple(VALUE_OF[name] for name in row["player"].split())
    return Position(player, VALUE_OF[row["up"]], tuple(map(int, row["unseen"].split())))


@tables("hand_values")
def test_hand_values(rules, rows):
    for row in rows:
        expected = {action: float(row[action]) for action in ("stand", "hit", "double") if row[action]}
        if row["split_once"]:
            expected["split"] = max(float(row["split_once"]), float(row["split_to_limit"]))
            once = hand_odds(replace(rules, max_hands=2), position_in(row)).ev["split"]
            assert once == pytest.approx(float(row["split_once"]), abs=1e-8), row
        ev = hand_odds(rules, position_in(row)).ev
        ev.pop("surrender", None)
        assert ev == pytest.approx(expected, abs=1e-8), row


@tables("house_edge")
def test_house_edge(rules, rows):
    (row,) = rows
    assert player_ev(rules) == pytest.approx(float(row["player_ev"]), abs=1e-6)


@tables("early_surrender")
def test_house_edge_with_early_surrender(rules, rows):
    (row,) = rows
    assert player_ev(rules) == pytest.approx(float(row["player_ev"]), abs=1e-6)


@pytest.mark.parametrize(
    ("rules", "published"),
    [
        (Rules(decks=8, hit_soft_17=True, hole_card="none"), -0.00756),
        (Rules(decks=8, hit_soft_17=True, surrender="late", hit_split_aces=True), -0.00373),
    ],
)
def test_edges_published_by_hugues_hoppe(rules, published):
    assert player_ev(rules) == pytest.approx(published, abs=5e-5)


@tables("basic_strategy")
def test_chart(rules, rows):
    cells = {(cell.hand, cell.up): cell for cell in chart(rules).cells}
    assert set(cells) == {(row["hand"], row["up"]) for row in rows}
    for row in rows:
        cell, margin = cells[row["hand"], row["up"]], float(row["margin"])
        assert cell.action == row["action"] or margin <= 1e-3, row
        # The reference's pair margins always resplit, even where splitting once is worth more.
        assert cell.margin == pytest.approx(margin, abs=1e-8) or "split" in cell.ev, row


@tables("dealer_outcomes")
def test_dealer_outcomes(rules, rows):
    for row in rows:
        up, peeked = VALUE_OF[row["up"]], row["given_no_blackjack"] == "1"
        outcomes = asdict(dealer_outcomes(rules, up, without(full_shoe(rules.decks), (up,)), peeked))
        assert outcomes == pytest.approx({name: float(row[name]) for name in outcomes}, abs=1e-8), row


@tables("effects_of_removal")
def test_effects_of_removal(rules, rows):
    effects = dict(zip(VALUE_OF, effects_of_removal(rules), strict=True))
    assert effects == pytest.approx({row["removed"]: float(row["effect"]) for row in rows}, abs=5e-5)

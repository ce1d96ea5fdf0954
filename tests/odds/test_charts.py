"""Basic strategy as advice, with the faults that other trainers have."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from tests.odds.deals import random_rules
from webapp.engine.rules import DEFAULT_RULES
from webapp.odds import exact
from webapp.odds.lookup import basic_action, basic_cell
from webapp.odds.model import VALUES, hand_value, legal_actions

chart = cache(exact.chart)


def advice(player, up, hands=1, **changes):
    rules = replace(DEFAULT_RULES, **changes)
    return basic_action(chart(rules), player, up, legal_actions(rules, player, up, hands))


def cell(hand, up, **changes):
    cells = chart(replace(DEFAULT_RULES, **changes)).cells
    return next(cell for cell in cells if (cell.hand, cell.up) == (hand, up))


@pytest.mark.parametrize("seed", range(6))
def test_advice_is_always_a_legal_action(seed):
    rules = random_rules(Random(seed))
    players = [*product(VALUES, repeat=2), *combinations_with_replacement(VALUES, 3)]
    for player, up, hands in product(players, VALUES, {1, rules.max_hands}):
        if hand_value(player).bust:
            continue
        legal = legal_actions(rules, player, up, hands)
        out_of_chips = [action for action in legal if action not in ("double", "split")]
        for allowed in (legal, out_of_chips):
            assert basic_action(chart(rules), player, up, allowed) in allowed


def test_aces_that_cannot_be_split_are_soft_12():
    assert basic_cell(chart(DEFAULT_RULES), (1, 1), 5, ("stand", "hit")).hand == "soft 12"
    # Hard 12 would stand against a 5.
    assert advice((1, 1), 5, hands=2, hit_split_aces=True) == "hit"
    assert advice((1, 1), 5, max_hands=1) == "hit"
    assert cell("pair A", "5").fallback == "hit"


def test_a_pair_is_split_before_its_total_is_considered():
    assert advice((8, 8), 10, surrender="late") == "split"
    assert advice((8, 8), 10, hands=4) == "hit"
    assert advice((8, 8), 6, hands=4) == "stand"


def test_three_card_soft_18_stands_against_a_4_and_soft_17_hits():
    assert advice((1, 7), 4) == advice((1, 6), 4) == "double"
    assert advice((1, 3, 4), 4) == cell("soft 18", "4").fallback == "stand"
    assert advice((1, 2, 4), 4) == cell("soft 17", "4").fallback == "hit"


def test_a_soft_total_is_not_played_as_the_hard_one():
    assert (advice((10, 8), 9), advice((1, 7), 9)) == ("stand", "hit")


def test_surrender_falls_back_on_the_next_best_play():
    rules = {"surrender": "late", "hit_soft_17": True}
    assert advice((10, 6), 1, **rules) == advice((10, 7), 1, **rules) == "surrender"
    assert advice((10, 2, 4), 1, **rules) == cell("hard 16", "A", **rules).fallback == "hit"
    assert advice((10, 3, 4), 1, **rules) == cell("hard 17", "A", **rules).fallback == "stand"


@pytest.mark.parametrize(
    ("surrender", "against_ace"),
    [("early", "5 6 7 12 13 14 15 16 17 pair3 pair6 pair7 pair8"), ("early-ten", "")],
)
def test_the_hands_to_surrender_early(surrender, against_ace):
    given_up = {"A": against_ace, "9": "16", "T": "14 15 16 pair7 pair8"}
    cells = chart(replace(DEFAULT_RULES, hole_card="none", surrender=surrender)).cells
    assert {
        (cell.hand.removeprefix("hard").replace(" ", ""), cell.up)
        for cell in cells
        if cell.action == "surrender"
    } == {(hand, up) for up, hands in given_up.items() for hand in hands.split()}


def test_where_it_is_too_late_to_surrender_early_the_hand_plays_as_it_would_without():
    early, without = {"hole_card": "none", "surrender": "early"}, {"hole_card": "none"}
    for each in chart(replace(DEFAULT_RULES, **early)).cells:
        assert (each.fallback if each.action == "surrender" else each.action) == cell(
            each.hand, each.up, **without
        ).action
    assert [advice((8, 8), 10, hands, **early) for hands in (1, 2)] == ["surrender", "hit"]


@pytest.mark.parametrize(
    ("change", "hand", "up", "before", "after"),
    [
        ({"decks": 1}, "hard 9", "2", "hit", "double"),
        ({"hit_soft_17": True}, "hard 11", "A", "hit", "double"),
        ({"double_on": "9-11"}, "soft 18", "4", "double", "stand"),
        ({"double_on": "10-11"}, "hard 9", "4", "double", "hit"),
        ({"double_after_split": False}, "pair 4", "5", "split", "hit"),
        ({"max_hands": 1}, "pair 8", "6", "split", "stand"),
        ({"surrender": "late"}, "hard 16", "T", "hit", "surrender"),
        ({"hole_card": "none"}, "hard 11", "T", "double", "hit"),
        ({"hole_card": "none"}, "pair A", "A", "split", "hit"),
    ],
)
def test_a_chart_changes_with_the_rules(change, hand, up, before, after):
    assert (cell(hand, up).action, cell(hand, up, **change).action) == (before, after)


def test_the_payout_changes_no_play():
    assert chart(replace(DEFAULT_RULES, blackjack_pays="6:5")) == chart(DEFAULT_RULES)

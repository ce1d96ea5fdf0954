"""Index plays, and the faults that trainers are known to make with them."""

import pytest

from tests.support.coaching import LocalOdds
from webapp.engine.rules import read_rules
from webapp.odds.indices import IndexList, IndexPlay, indexed_action
from webapp.odds.model import Position, full_shoe, legal_actions, without
from webapp.odds.published_indices import published_list

# Schlesinger's figures: a hand that makes the total, the upcard, the index, the play from it, the play below.
PUBLISHED = """
    10,6 10 0 stand hit | 10,5 10 4 stand hit | 10,6 9 5 stand hit | 10,2 2 3 stand hit | 10,2 3 2 stand hit |
    10,2 4 0 stand hit | 10,2 5 -2 stand hit | 10,2 6 -1 stand hit | 10,3 2 -1 stand hit |
    10,3 3 -2 stand hit | 6,5 1 1 double hit | 6,4 10 4 double hit | 6,4 1 4 double hit |
    5,4 2 1 double hit | 5,4 7 3 double hit | 10,10 5 5 split stand | 10,10 6 4 split stand
"""
FAB_FOUR = (
    "10,4 10 3 surrender hit | 10,5 10 0 surrender hit | 10,5 9 2 surrender hit | 10,5 1 1 surrender hit"
)
HITS_SOFT_17 = "6,4 1 3 double hit | 10,2 6 -3 stand hit"
CASES = [
    (case.split(), rules)
    for cases, rules in [
        (PUBLISHED, {}),
        (FAB_FOUR, {"surrender": "late"}),
        (HITS_SOFT_17, {"hit_soft_17": True}),
        ("10,5 1 -1 surrender hit", {"hit_soft_17": True, "surrender": "late"}),
    ]
    for case in cases.split("|")
]


def values(hand):
    return tuple(map(int, hand.split(",")))


def advice(hand, up, count, cannot=(), **changes):
    rules = read_rules(changes)
    legal = set(legal_actions(rules, values(hand), int(up))) - set(cannot)
    return indexed_action(LocalOdds.chart(rules), published_list(rules), values(hand), int(up), legal, count)[
        0
    ]


@pytest.mark.parametrize(("case", "rules"), CASES, ids=str)
def test_the_play_changes_at_the_index(case, rules):
    hand, up, index, action, below = case
    assert [advice(hand, up, int(index) + step, **rules) for step in (-1, 0, 1)] == [below, action, action]


def shoe_at(count):
    """Three decks that have this Hi-Lo true count, near enough."""
    low, high = 12 - 0.3 * count, 12 + 0.3 * count
    return tuple(round(cards) for cards in (high, *[low] * 5, 12, 12, 12, 4 * high))


@pytest.mark.parametrize(("case", "changes"), CASES, ids=str)
def test_the_exact_odds_agree_on_either_side_of_the_index(case, changes):
    hand, up, index, action, below = case
    rules = read_rules(changes)
    for step, better, worse in (-4, below, action), (4, action, below):
        unseen = tuple(map(min, shoe_at(int(index) + step), without(full_shoe(6), (*values(hand), int(up)))))
        ev = LocalOdds.hand(rules, Position(values(hand), int(up), unseen)).ev
        assert ev[better] > ev[worse]


def test_an_index_on_a_total_is_for_hard_hands_only():
    assert [advice("1,5", 10, 9), advice("1,4", 10, 9, surrender="late"), advice("1,2", 2, 9)] == ["hit"] * 3


def test_an_index_is_not_for_a_pair_that_should_be_split():
    assert [advice("8,8", 10, 9), advice("8,8", 9, 9, surrender="late"), advice("6,6", 3, 9)] == ["split"] * 3


def test_a_pair_that_is_not_split_takes_the_index_of_its_total():
    assert advice("8,8", 10, 0, cannot=["split"]) == "stand"
    assert advice("5,5", 10, 4) == "double"
    assert advice("7,7", 10, 3, surrender="late") == "surrender"


def test_surrender_outranks_a_stand_index_but_only_while_it_is_legal():
    hands = [("10,6", 10), ("10,5", 10), ("10,6", 9)]
    assert [advice(*hand, 6, surrender="late") for hand in hands] == ["surrender"] * 3
    assert advice("10,2,4", 10, 6, surrender="late") == "stand"


def test_advice_is_a_legal_action():
    assert advice("2,4,5", 1, 9) == "hit"
    assert advice("10,10", 6, 9, cannot=["split"]) == "stand"
    assert advice("5,4", 2, 9, double_on="10-11") == "hit"
    assert advice("1,1", 2, 9, max_hands=1) == "hit"


def test_the_indices_change_with_the_rules():
    def offered(**changes):
        indices = published_list(read_rules(changes))
        return indices and len(indices.plays)

    assert [offered(), offered(surrender="late"), offered(decks=4)] == [18, 22, 18]
    assert [offered(decks=3), offered(hole_card="none")] == [None, None]
    assert advice("6,5", 1, -5, hit_soft_17=True) == "double"


def followed(plays, hand, up, counts, **changes):
    rules, indices = read_rules(changes), IndexList("hi-lo", tuple(IndexPlay(*play) for play in plays))
    legal = legal_actions(rules, values(hand), up)
    return [
        indexed_action(LocalOdds.chart(rules), indices, values(hand), up, legal, count)[0] for count in counts
    ]


def test_an_action_can_come_in_at_one_count_and_go_out_at_another():
    plays = [("pair 8", 10, 8, "stand", "split"), ("pair 8", 10, -15, "split", "hit")]
    assert followed(plays, "8,8", 10, (-16, -15, 7, 8)) == ["hit", "split", "split", "stand"]


def test_a_pair_that_an_index_keeps_together_is_played_as_its_total():
    plays = [("pair 8", 10, 8, "stand", "split"), ("hard 16", 10, 0, "stand", "hit")]
    assert followed(plays, "8,8", 10, (7, 8), surrender="late") == ["split", "surrender"]
    rules, keeping = read_rules({"surrender": "late"}), IndexPlay(*plays[0])
    legal, alone = legal_actions(rules, (8, 8), 10), IndexList("hi-lo", (keeping,))
    assert indexed_action(LocalOdds.chart(rules), alone, (8, 8), 10, legal, 8) == ("surrender", keeping)


def test_below_an_index_the_play_is_the_one_that_it_names_and_not_the_charts():
    assert followed([("pair 7", 2, -9, "split", "hit")], "7,7", 2, (-10, -9)) == ["hit", "split"]


def test_a_doubling_index_leaves_a_hand_of_three_cards_to_the_chart():
    plays = [("soft 18", 2, 1, "double", "stand")]
    assert followed(plays, "1,7", 2, (0, 1)) + followed(plays, "1,3,4", 2, (1,)) == [
        "stand",
        "double",
        "stand",
    ]

"""Generated index plays, against figures that others computed and against shoes that are really dealt."""

import csv
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

from tests.support.coaching import LocalOdds
from webapp.engine.cards import DECK, card_value, composition
from webapp.engine.count import SYSTEMS, true_count, whole_count
from webapp.engine.rules import Rules, read_rules_text
from webapp.odds import exact
from webapp.odds.generated_indices import rules_for_list
from webapp.odds.generator import steps
from webapp.odds.indices import INSURANCE, IndexList, indexed_action
from webapp.odds.model import Position, legal_actions, value_name
from webapp.odds.published_indices import published_list

pytestmark = pytest.mark.slow

REFERENCE = Path(__file__).parents[1] / "data" / "reference" / "indices.csv"
EUROPEAN, TWO_DECKS = (read_rules_text({"rules": name}) for name in ("european", "two-decks"))
generated = LocalOdds.indices.generated


def by_cell(made):
    return {
        (each.play.hand, value_name(each.play.up), each.play.action, each.play.otherwise): each
        for each in made.ranked
    }


def test_every_reference_row_is_within_one_and_twice_its_error():
    with REFERENCE.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    misses = []
    for row in rows:
        rules = read_rules_text({name: row[name] for name in ("decks", "hit_soft_17", "reshuffle_below")})
        plays = by_cell(generated(replace(rules, max_hands=2), row["system"]))
        index = plays[row["hand"], row["up"], row["action"], row["otherwise"]].play.index
        if abs(index - float(row["crossover"])) > 1 + 2 * float(row["standard_error"]):
            misses.append((row, index))
    assert (len(rows), misses) == (97, [])


def test_the_published_plays_lead_the_list_and_agree_within_one():
    made = generated(Rules(max_hands=2), "hi-lo")
    ours = {replace(each.play, index=0): each.play.index for each in made.ranked[:24]}
    assert all(abs(ours[replace(play, index=0)] - play.index) <= 1 for play in published_list(Rules()).plays)
    assert [each.play for each in made.ranked[:2]] == list(published_list(Rules()).plays[:2])


def dealt_gaps(rules, name, hand, up, count, actions):
    """What one action leads another by, in shoes dealt to any depth that happen to have this count."""
    system, dice, gaps = SYSTEMS[name], Random(1), []
    cards = list(DECK) * rules.decks
    for value in (*hand, up):
        cards.remove(next(card for card in cards if card_value(card) == value))
    while len(gaps) < 250:
        unseen = dice.sample(
            cards, dice.randint(round(rules.reshuffle_below * 52 * rules.decks) - 3, len(cards))
        )
        running = system.pivot - system.sum_of(unseen)
        if whole_count(true_count(running, len(unseen)) if system.balanced else running) == count:
            ev = exact.hand_odds(rules, Position(hand, up, composition(unseen))).ev
            gaps.append(ev[actions[0]] - ev[actions[1]])
    return gaps


@pytest.mark.parametrize(
    ("rules", "system", "cell", "hand", "count"),
    [
        # Without resplits, which `hand_odds` chooses by the very cards and a counter by the count.
        (Rules(max_hands=2), "hi-lo", ("pair T", "6", "split", "stand"), (10, 10), 3),
        (Rules(), "ko", ("soft 19", "5", "double", "stand"), (1, 8), -4),
        (Rules(), "ko", ("soft 19", "5", "double", "stand"), (1, 8), 6),
        (TWO_DECKS, "zen", ("soft 20", "6", "double", "stand"), (1, 9), 15),
        (TWO_DECKS, "zen", ("pair T", "5", "split", "stand"), (10, 10), -12),
        (Rules(decks=1, max_hands=1), "red-7", ("soft 19", "4", "double", "stand"), (1, 8), 1),
        (Rules(decks=1, max_hands=1), "halves", ("soft 20", "5", "double", "stand"), (1, 9), 6),
    ],
    ids=str,
)
def test_the_plotted_values_are_those_of_shoes_that_are_really_dealt(rules, system, cell, hand, count):
    ranked = by_cell(generated(rules, system))[cell]
    [plotted] = [action - otherwise for at, action, otherwise in ranked.values if at == count]
    gaps = dealt_gaps(rules, system, hand, ranked.play.up, count, cell[2:])
    assert plotted == pytest.approx(fmean(gaps), abs=3 * stdev(gaps) / len(gaps) ** 0.5 + 0.003)


EDGE_CASES = [
    (Rules(decks=1, max_hands=1, reshuffle_below=0.1), "ko"),
    (Rules(decks=1, max_hands=1), "red-7"),
    (Rules(decks=1, max_hands=1), "halves"),
    (Rules(decks=8, max_hands=1, reshuffle_below=1.0, surrender="late"), "omega-2"),
    (Rules(decks=8, max_hands=1, reshuffle_below=0.1, double_on="10-11"), "hi-opt-1"),
    (Rules(hole_card="none", surrender="early-ten"), "hi-lo"),
    (EUROPEAN, "hi-lo"),
    (Rules(), "ko"),
    (TWO_DECKS, "zen"),
]


@cache
def hand_for(row):
    kind, name = row.split()
    if kind == "pair":
        return ({"A": 1, "T": 10}.get(name) or int(name),) * 2
    total = int(name)
    return (1, total - 11) if kind == "soft" else (2, total - 2) if total < 12 else (10, total - 10)


@pytest.mark.parametrize(("rules", "system"), EDGE_CASES, ids=str)
def test_each_play_is_legal_and_its_values_cross_at_its_index(rules, system):
    made = generated(rules, system)
    assert len(made.ranked) > 25
    for each in made.ranked:
        play = each.play
        gaps = {count: action - otherwise for count, action, otherwise in each.values}
        assert gaps[max(count for count in gaps if count < play.index)] <= 0 <= gaps[play.index]
        assert abs(play.index) <= 20
        if play.hand != INSURANCE:
            assert {play.action, play.otherwise} <= set(legal_actions(rules, hand_for(play.hand), play.up))
    assert len({(hand, up, frozenset(actions)) for hand, up, *actions in by_cell(made)}) == len(made.ranked)


@pytest.mark.parametrize(("rules", "system"), EDGE_CASES, ids=str)
def test_the_first_plays_give_most_of_the_gain_and_insurance_is_always_learnt(rules, system):
    made = generated(rules, system)
    gains = [each.gain for each in made.ranked]
    assert gains == sorted(gains, reverse=True)
    assert gains[-1] >= 0
    assert 0.5 < made.share_of_first(10) < made.share_of_first(20) < made.share_of_first(999) == 1
    assert made.to_learn.plays[:20] == tuple(each.play for each in made.ranked[:20])
    assert made.to_learn.insurance


@pytest.mark.parametrize(("rules", "system"), EDGE_CASES, ids=str)
def test_a_play_on_its_own_is_followed_on_both_sides_of_its_index(rules, system):
    chart = LocalOdds.chart(rules)
    for play in (play for play in generated(rules, system).to_learn.plays if play.hand != INSURANCE):
        alone, hand, legal = (
            IndexList(system, (play,)),
            hand_for(play.hand),
            {"hit", "stand", play.action, play.otherwise},
        )
        answers = [indexed_action(chart, alone, hand, play.up, legal, play.index + step) for step in (-1, 0)]
        assert answers == [(play.otherwise, play), (play.action, play)]


def test_with_no_hole_card_nobody_doubles_against_an_ace_at_the_published_count():
    plays = by_cell(generated(EUROPEAN, "hi-lo"))
    assert plays["hard 11", "T", "double", "hit"].play.index in (3, 4)
    assert ("hard 11", "A", "double", "hit") not in plays


def test_early_surrender_against_a_ten_has_indices_and_against_an_ace_none():
    plays = by_cell(generated(Rules(hole_card="none", surrender="early-ten"), "hi-lo"))
    assert plays["hard 14", "T", "surrender", "hit"].play.index in (-1, 0)
    assert not [cell for cell in plays if cell[1] == "A" and "surrender" in cell]


def test_the_same_request_gives_the_same_list_whatever_was_made_before():
    rules = Rules(decks=1, max_hands=1)
    steps.take_step(rules, "ko", 3)
    assert steps.generate(rules, "red-7") == generated(rules, "red-7")


def test_games_share_a_list_unless_their_play_or_depth_differs():
    assert rules_for_list(Rules(blackjack_pays="6:5", min_bet=500, max_bet=1000)) == Rules()
    assert rules_for_list(Rules(reshuffle_below=1.0)) == Rules(reshuffle_below=0.75)
    assert rules_for_list(Rules(reshuffle_below=0.3, decks=2)) == Rules(reshuffle_below=0.3, decks=2)

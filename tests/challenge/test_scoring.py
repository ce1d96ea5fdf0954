import csv
from functools import partial
from pathlib import Path
from statistics import mean

import pytest
from msgspec.structs import replace

from tests.support.challenge_players import floored_count, perfect, play_out
from tests.support.coaching import LocalOdds
from webapp.challenge.grading import review, scorecard
from webapp.challenge.levels import LEVELS
from webapp.challenge.next_practice import next_practice
from webapp.challenge.scorecard import WrongBet, WrongPlay
from webapp.challenge.shoe_try import CountAnswer, Score
from webapp.engine.legal import legal_actions

BET = ("bet", 1000)
RICH = "2S 3S 4S 5S 6S " * 6
"""Thirty low cards, which take the true count above +5."""


def card_for(*arguments, **options):
    return scorecard(play_out(*arguments, **options), LocalOdds, now=0)


def stubborn(level, table):
    return next(each for each in ("bet", "insure", "stand") if each in legal_actions(table, 0)), 1000


def reckless(level, table):
    wishes = "bet", "insure", "split", "double", "hit", "stand"
    return next(each for each in wishes if each in legal_actions(table, 0)), max(LEVELS[level].stakes)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("stack", ["", RICH])
def test_a_perfect_player_gets_everything_right(level, stack):
    card = card_for(level, stack=stack)
    assert (card.score.percent, card.ledger.mistakes, next_practice(card)) == (100, 0, None)
    assert card.plays.asked > 35
    assert card.bets.asked == (card.rounds if level == 3 else 0)
    assert len(card.counts) in {1: [0], 2: range(10, 18), 3: [1]}[level]
    assert all(answer.round == card.rounds for answer in card.counts[-1:])


def test_a_shoe_ends_at_the_cut_card_with_no_shuffle_after_about_43_rounds():
    shoe_tries = [play_out(1, str(seed)) for seed in range(40)]
    for shoe_try in shoe_tries:
        *tables, last = shoe_try.tables()
        assert last.shoe.left < 78 <= [table for table in tables if not table.in_round][-1].shoe.left
        assert last.shoe.order == tables[0].shoe.order
        assert last.seats[0].hands[0].outcome
    assert mean(shoe_try.table().round_number for shoe_try in shoe_tries) == pytest.approx(43, abs=0.6)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("action", ["stand", "double"])
def test_a_known_mistake_costs_what_the_reference_says(level, action):
    with (Path(__file__).parents[1] / "data/reference/hand_values.csv").open() as file:
        row = next(row for row in csv.DictReader(file) if (row["player"], row["up"]) == ("2 T", "T"))
    cost = round(1000 * (float(row["hit"]) - float(row[action])))
    card = card_for(level, stack="10S KD 2H 9C", first=[BET, (action,)])
    assert card.wrong_plays == (WrongPlay(1, ("10S", "2H"), "KD", "hard 12", action, "hit", cost),)
    assert (card.score.asked - card.score.right, card.ledger.mistakes) == (1, cost)
    assert (next_practice(card).drill, next_practice(card).cells) == ("strategy", "hard 12:T")


def test_insuring_off_the_top_costs_what_a_full_shoe_says():
    card = card_for(1, stack="9S AD 9H 8C", first=[BET, ("insure",)])
    # Five chips at 2 to 1, on 96 tens among 309 cards.
    assert [(play.hand, play.cost) for play in card.wrong_plays] == [
        ("insurance", round(500 * (1 - 3 * 96 / 309)))
    ]
    assert (next_practice(card).drill, next_practice(card).cells) == ("strategy", "insurance:A")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("player", [perfect, stubborn, reckless])
def test_the_parts_add_up_to_the_chips_won_or_lost(level, player):
    shoe_try = play_out(level, player=player)
    card, chips = scorecard(shoe_try, LocalOdds, now=0), shoe_try.table().seats[0].chips
    ledger = card.ledger
    assert ledger.worth - ledger.mistakes - ledger.fine_points + ledger.luck == chips - LEVELS[level].chips
    assert ledger.result == chips - LEVELS[level].chips
    assert ledger.mistakes == sum(wrong.cost for wrong in card.wrong_plays + card.wrong_bets)
    if level < 3:
        # The house's edge is 0.40% under the default rules.
        assert ledger.worth == pytest.approx(-0.004 * 1000 * card.rounds, rel=0.03)


@pytest.mark.parametrize("level", LEVELS)
def test_no_shoe_can_take_all_the_chips(level):
    assert LEVELS[level].chips > 312 // 3 * 2 * max(LEVELS[level].stakes)
    assert play_out(level, player=reckless).table().seats[0].bought == LEVELS[level].chips


@pytest.mark.parametrize("misjudged_by", [-26, 26])
def test_a_tray_that_is_misjudged_by_half_a_deck_makes_no_mistake(misjudged_by):
    judging = partial(perfect, misjudged_by=misjudged_by)
    assert play_out(3, stack=RICH, player=judging).moves != play_out(3, stack=RICH).moves
    assert card_for(3, stack=RICH, player=judging).score.percent == 100


def test_a_flat_bet_and_basic_strategy_fail_the_full_test_in_a_rich_shoe():
    shoe_try = play_out(3, stack=RICH, player=lambda _level, table: perfect(1, table))
    card = scorecard(shoe_try, LocalOdds, now=0)
    counts = {
        table.round_number + 1: floored_count(table) for table in shoe_try.tables() if not table.in_round
    }
    assert {number for number, count in counts.items() if count >= 3} - {card.rounds + 1} <= {
        bet.round for bet in card.wrong_bets
    }
    assert all(bet.count == counts[bet.round] >= 2 and bet.chosen == 1000 for bet in card.wrong_bets)
    assert card.wrong_plays
    assert all(play.count is not None and play.index is not None for play in card.wrong_plays)
    assert next_practice(card).drill == "true-count"


def test_a_big_bet_off_the_top_costs_the_house_edge_on_the_excess():
    [wrong] = card_for(3, first=[("bet", 8000)]).wrong_bets
    assert wrong == WrongBet(round=1, count=0, chosen=8000, advised=1000, cost=round(7000 * 0.004))


def test_a_wrong_count_is_a_wrong_decision_that_costs_no_chips():
    card = card_for(2, miscounts=1)
    assert card.score == Score(card.plays.asked, card.plays.asked + len(card.counts))
    assert (card.ledger.mistakes, next_practice(card).drill) == (0, "running-count")


@pytest.mark.parametrize(("level", "verdict"), [(1, "mistake"), (2, "mistake"), (3, None)])
def test_only_the_full_test_keeps_its_verdicts_until_the_end(level, verdict):
    shoe_try = play_out(level, stack="10S 6D 10H 10C", first=[BET, ("hit",)])
    told = review(shoe_try, list(shoe_try.tables())[1], shoe_try.moves[1], LocalOdds)
    assert (told and told.verdict) == verdict


def missed(hand, up="10S", cost=10, index=None):
    return WrongPlay(1, ("10S", "6H"), up, hand, "hit", "stand", cost, index, index)


@pytest.mark.parametrize(
    ("plays", "bets", "count", "drill", "cells"),
    [
        ([missed("hard 16"), missed("hard 12"), missed("soft 18", cost=30)], 0, 0, "strategy", "soft 18:T"),
        ([missed("pair 8"), missed("pair 9", "AS"), missed("pair 8")], 3, 0, "strategy", "pair 8:T,pair 9:A"),
        ([missed("hard 9"), missed("hard 16", index=0), missed("hard 15", index=4)], 1, 0, "index-plays", ""),
        ([missed("hard 9")], 2, 0, "true-count", ""),
        ([missed("hard 9")], 2, 5, "running-count", ""),
    ],
)
def test_the_next_practice_is_the_skill_that_was_missed_most(plays, bets, count, drill, cells):
    wrong_bets, counts = (WrongBet(1, 3, 1000, 4000, 30),) * bets, (CountAnswer(43, count, 0),)
    card = replace(card_for(3), wrong_plays=tuple(plays), wrong_bets=wrong_bets, counts=counts)
    assert (next_practice(card).drill, next_practice(card).cells) == (drill, cells)

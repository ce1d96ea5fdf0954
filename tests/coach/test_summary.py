from collections import Counter

import pytest
from msgspec.structs import replace

from tests.support.coaching import LocalOdds
from tests.support.games import random_game, sit_down
from webapp.coach.moves import Bet, next_move
from webapp.coach.reviewer import tally_of
from webapp.coach.summary import summarise
from webapp.engine.view import unseen_composition


def booked(game, action, amount=0, **changes):
    move = next_move(game.view, unseen_composition(game.table))
    made = replace(move, stake=amount) if isinstance(move, Bet) else replace(move, chosen=action)
    return tally_of(1, 0, replace(made, **changes), LocalOdds).amounts


def test_a_bet_is_worth_the_edge_before_its_deal_and_the_rest_is_mistake_or_luck():
    game, totals = sit_down("AS 9D 7H 10C"), Counter()
    totals.update(booked(game, "bet", 1000))
    totals.update(booked(game.bet(10), "stand"))

    summary = summarise(totals, -1000, "basic")

    assert (summary.rounds, summary.decisions, summary.mistakes) == (1, 1, 1)
    assert summary.worth == pytest.approx(-4.03, abs=0.01)
    assert summary.mistakes_cost == pytest.approx(84.2, abs=0.1)
    assert summary.luck == pytest.approx(-1000 + 4.03 + 84.2, abs=0.1)


def test_insurance_that_is_worth_taking_adds_to_the_worth_and_declining_it_gives_that_up():
    game = sit_down("10S AD 9H 7C").bet(10)
    totals = booked(game, "decline", unseen=(0, 0, 0, 0, 0, 0, 0, 0, 10, 10))
    by_chart, by_shoe, blind = (summarise(totals, 0, standard) for standard in ("basic", "exact", "blind"))

    assert (by_chart.worth, by_chart.mistakes_cost, by_chart.fine_points, by_chart.luck) == (250, 0, 250, 0)
    assert (by_shoe.worth, by_shoe.mistakes_cost, by_shoe.fine_points, by_shoe.luck) == (250, 250, 0, 0)
    assert (blind.worth, blind.mistakes_cost, blind.fine_points) == (0, 0, 0)


@pytest.mark.parametrize("seed", range(3))
def test_the_parts_add_up_to_the_result(seed):
    totals = Counter()
    for game, move in random_game(seed, moves=50, seats=1):
        if move.action != "rebuy":
            totals.update(booked(game, move.action, sum(move.stakes)))
    for standard in "basic", "exact", "blind":
        parts = summarise(totals, 1234, standard)
        assert parts.mistakes_cost > 0
        assert parts.worth - parts.mistakes_cost - parts.fine_points + parts.luck == pytest.approx(1234)

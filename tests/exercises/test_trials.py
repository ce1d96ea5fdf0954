"""One learner's own deals and results, and the pile that a class makes of them."""

from collections import Counter
from itertools import pairwise, permutations
from math import sqrt
from random import Random
from statistics import mean, stdev
from types import SimpleNamespace

import pytest

from tests.support.lessons import MATERIALS
from webapp.engine.cards import DECK
from webapp.exercises import simulations
from webapp.exercises.kinds.trials import CROWD
from webapp.exercises.model import retaken
from webapp.exercises.named.chances.own_deals import EXACT, OWN_DEALS, deals_of
from webapp.exercises.named.house.own_results import OWN_RESULTS, SPANS
from webapp.sim.model import MOST_BANKROLL, Setup, Trips
from webapp.text import InputError

DEALS, RESULTS = OWN_DEALS.make(MATERIALS), OWN_RESULTS.make(MATERIALS)


def is_blackjack(cards):
    return sorted(card[:-1] for card in cards) in (["10", "A"], ["A", "J"], ["A", "Q"], ["A", "K"])


def pressed(trials, seed, *presses):
    moves, is_whole = retaken(trials, (f"luck {seed}", *presses))
    assert is_whole
    return moves


def class_of(trials, size):
    everyone = [pressed(trials, seed, *trials.whole) for seed in range(size)]
    history = [moves[:end] for moves in everyone for end in range(2, len(moves) + 1)]
    return trials.class_screen((), history, is_over=True)


def figures(screen):
    return [str(figure.text) for figure in screen.board.figures]


def test_the_exact_chance_is_that_of_every_possible_deal():
    deals = list(permutations(DECK, 2))
    assert (sum(map(is_blackjack, deals)), len(deals)) == (128, 2652)
    assert pytest.approx(128 / 2652) == EXACT
    assert "4.83%" in str(DEALS.screen(()).prompt)
    assert {share for _, share in class_of(DEALS, 2).board.lines.named[0].points} == {EXACT}


def test_the_deals_are_fair():
    deals = [deal for seed in range(1040) for deal in deals_of(seed)]
    assert all(first != second for first, second in deals)
    for place in 0, 1:
        counts = Counter(deal[place] for deal in deals)
        # Chi-squared with 51 degrees of freedom passes 88 once in a thousand times.
        assert sum((counts[card] - 2000) ** 2 / 2000 for card in DECK) < 88
    assert mean(map(is_blackjack, deals)) == pytest.approx(EXACT, abs=3 * sqrt(EXACT / len(deals)))


def test_a_learner_is_told_of_the_cards_that_they_saw_whether_dealt_singly_or_in_batches():
    seen = [DEALS.screen(pressed(DEALS, 3, *["1"] * count)) for count in range(1, 101)]
    found = [is_blackjack(screen.board.hands[0].cards) for screen in seen]
    assert any(found)
    assert [str(screen.feedback.lines[0]) == "A blackjack." for screen in seen] == found
    assert figures(seen[-1]) == [str(sum(found)), "100", f"{sum(found)}.00%"]
    nearly = pressed(DEALS, 3, "1", "1", "1", *["10"] * 9)
    assert str(DEALS.screen(nearly).controls.keys[1].label) == "Deal 7 times"
    last = DEALS.screen(DEALS.take(nearly, "10"))
    assert last.board == seen[-1].board
    assert str(last.feedback.lines[0]) == f"Blackjacks in the last 7 deals: {sum(found[93:])}."


def test_the_pile_of_deals_is_a_count_by_hand_and_strays_less_than_its_players():
    own = [[is_blackjack(deal) for deal in deals_of(seed)] for seed in range(30)]
    found, totals, screen = (
        [each for deals in own for each in deals],
        list(map(sum, own)),
        class_of(DEALS, 30),
    )
    assert figures(screen) == [str(sum(found)), "3,000", f"{mean(found):.2%}"]
    points = screen.board.lines.named[1].points
    assert points[-1][0] == 3000
    assert all(share == pytest.approx(mean(found[:count]), abs=1e-6) for count, share in points)
    assert f"from {min(totals)}% to {max(totals)}%" in str(screen.feedback.lines[0])
    assert abs(mean(found) - EXACT) < mean(abs(total / 100 - EXACT) for total in totals) / 2


@pytest.mark.parametrize("trials", [DEALS, RESULTS])
def test_any_presses_are_few_to_keep_and_are_taken_again_as_they_were(trials):
    dice, moves = Random(1), ()
    for _ in range(150):
        if controls := trials.screen(moves).controls:
            moves = trials.take(moves, dice.choice([key.move for key in controls.keys if key.enabled]))
        assert retaken(trials, moves) == (moves, True)
    assert trials.screen(moves).done
    assert len(moves) <= 40


@pytest.mark.parametrize("trials", [DEALS, RESULTS])
def test_starting_again_brings_new_luck_and_nothing_comes_out_of_turn(trials):
    first = trials.whole[0]
    assert trials.take((), first) != trials.take((), first)
    for move in CROWD, "500000", "luck", "luck -1", "luck " + "9" * 5000:
        with pytest.raises(InputError):
            trials.take((), move)
    with pytest.raises(InputError):
        trials.take(trials.take((), first), "luck 1")


def test_a_player_is_the_simulators_and_goes_on_from_where_they_were():
    screens = [RESULTS.screen(pressed(RESULTS, 5, *RESULTS.whole[:count])) for count in (1, 2, 3, 4)]
    paths = [dict(screen.board.lines.named[1].points) for screen in screens]
    for (shorter, longer), span in zip(pairwise(paths), SPANS, strict=False):
        assert shorter[span] == longer[span]
    net = MATERIALS.simulate(Trips(Setup(), 500_000, 5, MOST_BANKROLL, players=1)).average_net
    assert paths[-1][500_000] == 10 * net


@pytest.mark.slow
def test_a_class_spreads_out_and_sinks_along_the_expected_line():
    screen = class_of(RESULTS, 60)
    own = {
        span: [
            10 * MATERIALS.simulate(Trips(Setup(), span, seed, MOST_BANKROLL, 1)).average_net
            for seed in range(60)
        ]
        for span in SPANS
    }
    ahead = {span: sum(net > 0 for net in nets) for span, nets in own.items()}
    assert [line[-1] for line in screen.board.lines.crowd] == [(500_000, net) for net in own[500_000]]
    assert figures(screen) == ["500,000", f"{ahead[500_000]}/60"]
    assert all(
        f"{ahead[span] / 60:.0%} after {span:,}" in str(screen.feedback.lines[0]) for span in SPANS[:-1]
    )

    expected = screen.board.lines.named[0].points[-1][1]
    assert expected == pytest.approx(500_000 * 10 * -0.0040, rel=0.01)
    spreads = [stdev(nets) for nets in own.values()]
    assert mean(own[500_000]) == pytest.approx(expected, abs=3 * spreads[-1] / sqrt(60))
    for (narrow, wide), (short, long) in zip(pairwise(spreads), pairwise(SPANS), strict=True):
        assert 1 < wide / narrow < long / short


def test_one_learners_luck_is_not_remembered_for_ever():
    asked = []
    simulate = simulations.materials(None, SimpleNamespace(fan=asked.append)).simulate
    for _ in range(2):
        simulate(trips := Trips(Setup(), 100, 1, MOST_BANKROLL, players=1))
    assert asked == [trips, trips]


def test_the_answers_on_paper_come_from_the_figures_that_are_printed():
    tally, results = OWN_DEALS.on_paper(MATERIALS), OWN_RESULTS.on_paper(MATERIALS)
    assert "50 times" in str(tally.prompt)
    assert [str(blank.answer).split()[-1] for blank in tally.blanks] == [
        f"{50 * 128 / 2652:.1f}",
        "4.83%",
        "4.83%",
    ]
    assert "10 chips, with an edge of −0.40%" in str(results.prompt)
    assert [str(blank.answer) for blank in results.blanks] == ["−4", "−200", "−2,000", "−20,000"]

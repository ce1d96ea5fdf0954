"""Every figure of “Why the house wins” is held to a count by hand, or to a second method."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from math import sqrt
from statistics import NormalDist

import pytest

from tests.support.coaching import LocalOdds
from tests.support.lessons import MATERIALS, simulate
from webapp.engine.cards import DECK
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.named.house import doubling_up, long_run
from webapp.exercises.named.house.round_results import round_results
from webapp.exercises.named.house.topic import EXERCISES
from webapp.lessons.catalogue import STUDIES
from webapp.questions.check_topics.house import PAIRS
from webapp.questions.marking import mark
from webapp.sim.model import MOST_BANKROLL, Setup, Trips
from webapp.sim.play import play_trips
from webapp.sim.tally import Chunk

TENS = ("10", "J", "Q", "K")


def made(name):
    return EXERCISES[name].make(MATERIALS)


def on_paper(name):
    return EXERCISES[name].on_paper(MATERIALS)


def cells(board):
    return [[str(cell.text).strip() for cell in row] for _, row in board.grid.rows]


def read(shown):
    plain = str(shown).replace("−", "-").replace(",", "")
    return Fraction(plain[:-1]) / 100 if plain.endswith("%") else Fraction(plain)


def answer(name):
    return str(made(name).question.answer.label)


def reason(name):
    return str(made(name).question.reasons[0])


def twins(key):
    pair = next(pair for pair in PAIRS if pair.key == key)
    return pair.before, pair.after


def one_try(bets, loss):
    """Plays the doubling plan through every run of wins and losses, and gives the chance of each result."""
    results = Counter()
    for run in product((True, False), repeat=bets):
        net, bet = 0, 1
        for won in run:
            net += bet if won else -bet
            if won:
                break
            bet *= 2
        results[net] += (1 - loss) ** sum(run) * loss ** (bets - sum(run))
    return results


@pytest.fixture(scope="module")
def sittings():
    """The result of each of three million rounds, on seeds that the lesson does not use."""
    trips = Trips(Setup(), 100, 999, MOST_BANKROLL, players=30_000)
    paths = (path for number in range(600) for path in play_trips(trips, Chunk(number, 50)).paths)
    return [[after - before for before, after in pairwise(path)] for path in paths]


def test_the_game_that_wins_more_often_is_the_worse():
    first = [-20 if card.endswith("S") else 4 for card in DECK]
    second = [10 if card.endswith("S") else -2 for card in DECK]
    assert (sum(first) / 52, sum(second) / 52) == (-2, 1)
    assert cells(made("two-games").reveal) == [
        ["−20", "+4", "+4", "+4", "−2"],
        ["+10", "−2", "−2", "−2", "+1"],
    ]
    assert answer("two-games") == "Game 2"


def test_the_bet_on_a_heart():
    assert read(answer("one-bet")) == sum(8 if card.endswith("H") else -4 for card in DECK) / 52 == -1
    assert cells(made("one-bet").reveal) == [["+8", "1/4", "+2"], ["−4", "3/4", "−3"], ["", "", "−1"]]
    assert "averages the two" in str(mark(made("one-bet").question, str((8 - 4) / 2)).remark)


def test_insurance_over_every_hole_card():
    task = made("insurance")
    seen = [card for hand in task.board.hands for card in hand.cards]
    nets = [20 if card[:-1] in TENS else -10 for card in DECK if card not in seen]
    assert (nets.count(20), len(nets), round(sum(nets) / 49, 2)) == (14, 49, -1.43)
    assert cells(task.reveal) == [["+20", "14/49", "+5.71"], ["−10", "35/49", "−7.14"], ["", "", "−1.43"]]
    assert answer("insurance") == "It loses chips"
    assert "16 cards worth 10, and you hold two. That leaves 14 among 49" in reason("insurance")


def test_insurance_is_fair_at_a_third():
    task = made("break-even")
    assert [tens for tens in range(49) if 2 * tens - (48 - tens) == 0] == [48 * read(answer("break-even"))]
    assert f"Only {16 / 52:.1%} of a full deck" in reason("break-even")
    assert task.reveal.shoe.left.unseen == (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
    assert task.reveal.shoe.tens
    assert cells(task.board) == [["+2", "p", "2p"], ["−1", "1 − p", "−(1 − p)"], ["", "", "0"]]
    assert [blank.answer for blank in on_paper("break-even").blanks] == ["2p − (1 − p) = 3p − 1", "1/3"]


def test_the_chances_of_a_round_give_the_exact_edge():
    results = round_results(LocalOdds)
    assert sum(results.values()) == pytest.approx(1)
    mean = sum(net * chance for net, chance in results.items())
    assert mean == pytest.approx(LocalOdds.edge(DEFAULT_RULES), abs=0.00005)
    blackjack, dealer_too = 2 * 24 / 312 * 96 / 311, 2 * 23 / 310 * 95 / 309
    assert results[1.5] == pytest.approx(blackjack * (1 - dealer_too))


def test_the_chances_of_a_round_are_those_of_rounds_that_are_played(sittings):
    played = Counter(net for sitting in sittings for net in sitting)
    results, rounds = round_results(LocalOdds), played.total()
    assert set(played) <= set(results)
    for net, chance in results.items():
        assert played[net] / rounds == pytest.approx(chance, abs=4 * sqrt(chance / rounds))


def test_the_table_of_the_whole_game_adds_up_as_it_is_shown():
    *rows, (_, _, total) = cells(made("whole-game").reveal)
    results, chances, products = zip(*(map(read, row) for row in rows), strict=True)
    assert results[1:-1] == (150, 100, 0, -100)
    assert sum(chances) == 1
    for result, chance, shown in zip(results, chances, products, strict=True):
        assert abs(result * chance - shown) <= Fraction(1, 200)
    assert sum(products) == read(total) == read(answer("whole-game"))
    assert float(read(total)) == round(100 * LocalOdds.edge(DEFAULT_RULES), 2)
    assert f"win {float(sum(chances[:3])):.0%} of rounds and lose {float(sum(chances[4:])):.0%}" in reason(
        "whole-game"
    )
    assert "keeps 0.4% of every bet" in reason("whole-game")


def test_the_share_who_are_ahead_sinks_as_the_normal_curve_says():
    results = round_results(LocalOdds)
    mean = sum(net * chance for net, chance in results.items())
    swing = sqrt(sum((net - mean) ** 2 * chance for net, chance in results.items()))
    shares = [bar.value for bar in made("still-ahead").reveal.bars.bars]
    for trips, share in zip(long_run.SPANS, shares, strict=True):
        expected = NormalDist().cdf(mean * sqrt(trips.rounds) / swing)
        assert share == pytest.approx(expected, abs=3 * sqrt(expected * (1 - expected) / trips.players))
    assert shares == sorted(shares, reverse=True)
    assert 0.45 < shares[0] < 0.5
    assert answer("still-ahead") == "1 in 8"
    assert "100,000 × 10 × 0.4% = 4,000 chips" in reason("still-ahead")


def after_losses(sittings, run):
    """Whether each round was won that came straight after so many losses."""
    marks = ["".join("W" if net > 0 else "L" if net < 0 else "T" for net in each) for each in sittings]
    return [each[at] == "W" for each in marks for at in range(run, 100) if each[at - run : at] == "L" * run]


def test_the_wins_after_a_run_of_losses_are_counted_and_differ_only_by_luck():
    paths = (path for trips in long_run.SITTINGS for path in simulate(trips).paths)
    played = [[after - before for before, after in pairwise(path)] for path in paths]
    bars, usual = (
        made("due").reveal.bars.bars,
        sum(c for net, c in round_results(LocalOdds).items() if net > 0),
    )
    for run, bar, row in zip((0, 1, 3, 5), bars, cells(on_paper("due").reveal), strict=True):
        won = after_losses(played, run)
        assert row == [f"{len(won):,}", f"{sum(won):,}", f"{sum(won) / len(won):.1%}"]
        assert bar.text == row[-1]
        assert bar.value == pytest.approx(usual, abs=2 * sqrt(usual * (1 - usual) / len(won)))
    assert answer("due") == "About 43%"
    assert f"played {100 * len(played):,} rounds" in reason("due")


def test_a_win_is_not_due_in_other_and_more_rounds_either(sittings):
    usual, late = after_losses(sittings, 0), after_losses(sittings, 5)
    assert sum(late) / len(late) == pytest.approx(sum(usual) / len(usual), abs=0.005)


def test_the_doubled_bets_against_a_purse_and_a_limit():
    assert cells(made("doubling-bets").reveal) == [
        [str(bet), "+1", f"−{lost}"] for bet, lost in ((1, 1), (2, 3), (4, 7), (8, 15), (16, 31), (32, 63))
    ]
    assert answer("doubling-bets") == "6"
    assert [read(row[-1]) for row in cells(made("doubling-bets").reveal)] == [1 - 2**n for n in range(1, 7)]
    assert 2**8 <= 500 < 2**9
    assert "after 9 losses, the next bet is over the table’s limit of 500" in reason("doubling-bets")
    assert on_paper("doubling-bets").blanks[0].answer == "9"


def test_the_doubling_plan_over_every_run_of_six_rounds():
    assert round(LocalOdds.edge(DEFAULT_RULES), 3) == round(0.498 - 0.502, 3)
    results = one_try(6, 0.502)
    assert set(results) == {1, -63}
    assert cells(made("doubling-worth").reveal) == [
        ["+1", f"{results[1]:.2%}", "+0.984"],
        ["−63", f"{results[-63]:.2%}", "−1.008"],
        ["", "", "−0.024"],
    ]
    assert round(results[1] - 63 * results[-63], 3) == -0.024
    assert answer("doubling-worth") == "Below 0"
    assert sum(net * chance for net, chance in one_try(6, Fraction(1, 2)).items()) == 0


def test_most_who_double_lose_the_purse_and_the_steady_do_not():
    doublers, steady = (
        sum(final < 1 for final in simulate(trips).finals)
        for trips in (doubling_up.DOUBLERS, doubling_up.STEADY)
    )
    assert steady < 5 < 1100 < doublers
    assert f"Of 2,000 simulated players, {doublers:,} lost it all" in reason("doubling-players")
    assert f"1 chip, {steady} did" in reason("doubling-players")
    assert answer("doubling-players") == "Over half"
    chips = [chips for _, chips in made("doubling-players").reveal.lines.named[0].points]
    assert max(chips) > 20
    assert chips[-1] < -62
    assert made("doubling-players").board.lines.named[0].points[-1][1] == max(chips)


def test_a_counters_gain_meets_luck_after_a_third_of_a_million_rounds():
    assert answer("counters-edge") == "About 1% or less"
    assert (min(long_run.COUNTERS.setup.bets), max(long_run.COUNTERS.setup.bets)) == (1, 8)
    assert "from 10 chips to as much as 80" in str(made("counters-edge").question.prompt)
    task = made("slow-edge")
    assert [figure.text for figure in task.board.figures] == ["+0.04", "±23"]
    assert read(answer("slow-edge")) == round((23 / 0.04) ** 2, -4) == 330_000
    assert "3,300 hours" in reason("slow-edge")
    gain, luck = task.reveal.lines.named
    for (rounds, gained), (_, swing) in zip(gain.points[1:], luck.points[1:], strict=True):
        assert (gained > swing) == (rounds > 330_625)
    assert cells(on_paper("slow-edge").reveal) == [["4", "230"], ["400", "2,300"], ["40,000", "23,000"]]


def test_the_answers_to_the_checks():
    assert 0.9 * 1 - 0.1 * 20 < 0 < 0.3 * 5 - 0.7 * 1
    assert 0.8 * 2 - 0.2 * 15 < 0 < 0.2 * 10 - 0.8 * 1
    right = {pair.key: [str(each.answer.label) for each in twins(pair.key)] for pair in PAIRS}
    assert right == {
        "better-game": ["30% to win 5, or else lose 1", "20% to win 10, or else lose 1"],
        "insure": ["It loses chips"] * 2,
        "play-on": [f"−{50 + 1000 // 10}", f"−{30 + 500 // 5}"],
        "win-is-due": ["40%", "30%"],
        "double-up": ["It loses chips"] * 2,
    }
    for check, decks in zip(twins("insure"), (1, 2), strict=True):
        unseen = Counter(DECK * decks) - Counter((*check.cards, check.up))
        holes = [card[:-1] in TENS for card in unseen.elements()]
        assert f"Of the {len(holes)} unseen cards, {sum(holes)} are" in str(check.prompt)
        assert 3 * sum(holes) < len(holes)
    for check, bets, loss in zip(twins("double-up"), (7, 8), (0.52, 0.51), strict=True):
        results = one_try(bets, loss)
        assert f"With {-min(results)} chips" in str(check.prompt)
        value = sum(net * chance for net, chance in results.items())
        assert value < 0
        assert f"{results[min(results)]:.3%}. Expected value: −{-value:.2f}." in str(check.reasons[0])


def test_the_working_of_the_checks():
    assert [str(each.reasons[0]) for key in ("better-game", "insure", "play-on") for each in twins(key)] == [
        "1 × 9/10 − 20 × 1/10 = −1.1, and 5 × 3/10 − 1 × 7/10 = +0.8.",
        "10 × 1/5 − 1 × 4/5 = +1.2, and 2 × 4/5 − 15 × 1/5 = −1.4.",
        f"For each chip: 2 × 15/49 − 1 × 34/49 = −{4 / 49:.2f}.",
        f"For each chip: 2 × 30/101 − 1 × 71/101 = −{11 / 101:.2f}.",
        "−50 − 1,000 × 0.1 = −150.",
        "−30 − 500 × 0.2 = −130.",
    ]


@pytest.mark.parametrize("name", ["two-games", "one-bet", "whole-game", "doubling-worth"])
def test_a_table_hides_its_expected_value_until_the_answer(name):
    assert cells(made(name).board)[-1][-1] == "?"


def test_the_lesson_starts_every_simulation_that_it_shows():
    wanted = {
        *long_run.SPANS,
        *long_run.SITTINGS,
        long_run.COUNTERS,
        doubling_up.DOUBLERS,
        doubling_up.STEADY,
    }
    assert wanted <= set(STUDIES["why-the-house-wins"].simulations)

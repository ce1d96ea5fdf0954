"""What the lessons say is held to the engine, the exact odds and the simulator."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement

import pytest

from tests.support.coaching import LocalOdds
from tests.support.lessons import exercise, right_moves, simulate
from webapp.coach.grading import NEAR_TIE
from webapp.engine.cards import TEN, card_value
from webapp.engine.count import HI_LO
from webapp.engine.hand import counted_values, is_natural, value_of
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.boards import TEN_RANKS, cards, cards_of, hand_odds
from webapp.exercises.kinds.guided_hand import GuidedHand
from webapp.exercises.named.depth import shoe_at_plus_six
from webapp.exercises.named.how_to_play import dealer_bust_chance
from webapp.exercises.named.removal import edge_without, effect
from webapp.exercises.named.swings import TRIPS
from webapp.lessons.catalogue import STUDIES
from webapp.odds import exact
from webapp.odds.model import VALUES, full_shoe, without
from webapp.odds.positions import fresh_position, insurance_value
from webapp.questions import checks
from webapp.sim.model import Run
from webapp.sim.play import play_rounds
from webapp.sim.report import report_of
from webapp.sim.tally import Chunk

FIRST, SOFT, COUNTING = "how-to-play", "soft-and-hard", "counting"
HANDS = [
    (FIRST, "first-hand", [1000], 18),
    (FIRST, "wait", [1000], 25),
    (FIRST, "blackjack", [1500], 17),
    (FIRST, "double", [2000], 18),
    (FIRST, "split", [1000, 2000], 17),
    (FIRST, "bust-first", [-1000], 16),
    (SOFT, "split-aces", [1000, 1000], 18),
    (SOFT, "play-soft-17", [1000], 18),
    (COUNTING, "count-along", [2000], 19),
    (COUNTING, "machine", [-1000], 19),
]


def finished(slug, name):
    task = exercise(slug, name)
    return task.screen(tuple(right_moves(task)))


def said(slug, name):
    return " ".join(map(str, finished(slug, name).feedback.lines))


def odds(held, up):
    return hand_odds(LocalOdds, cards(held), *cards(up))


def bars(slug, name):
    return [bar.value for bar in finished(slug, name).board.bars.bars]


def near_the_best(values):
    """A lesson names one right play, so it must never stage a near tie."""
    return [play for play, value in values.items() if value >= max(values.values()) - NEAR_TIE]


def both(pairs, key):
    pair = next(pair for pair in pairs if pair.key == key)
    return pair.before, pair.after


@pytest.mark.slow
def test_every_guided_hand_is_listed_here():
    steps = [(slug, step.name) for slug, lesson in STUDIES.items() for step in lesson.steps]
    assert [step for step in steps if isinstance(exercise(*step), GuidedHand)] == [hand[:2] for hand in HANDS]


@pytest.mark.parametrize(("slug", "name", "nets", "dealer"), HANDS)
def test_a_guided_hand_makes_only_best_plays_and_ends_as_told(slug, name, nets, dealer):
    guided = exercise(slug, name)
    for passed, action in enumerate(guided.line[1:], start=1):
        view = guided.felt_after(passed).view
        hands = view.seats[0].hands
        held = [card_value(card) for card in hands[view.turn.hand].cards]
        position = fresh_position(DEFAULT_RULES, held, card_value(view.dealer.cards[0]), len(hands))
        values = LocalOdds.hand(DEFAULT_RULES, position).ev
        assert near_the_best({play: values[play] for play in values if play in guided.buttons}) == [action]
    view = finished(slug, name).board.felt.view
    assert ([hand.net for hand in view.seats[0].hands], view.dealer.total) == (nets, dealer)
    shown = [*view.dealer.cards, *(card for hand in view.seats[0].hands for card in hand.cards)]
    assert sorted(shown) == sorted(cards(guided.stack))


@pytest.mark.parametrize(("slug", "name"), [(FIRST, "why-double"), (SOFT, "free-card"), (SOFT, "soft-18")])
def test_a_question_on_the_best_play_is_no_near_tie(slug, name):
    question = exercise(slug, name).question
    values = dict(zip([option.key for option in question.options], bars(slug, name), strict=True))
    assert near_the_best(values) == [question.answer.key]


def test_neither_seventeen_is_a_near_tie():
    soft_stands, soft_hits, hard_stands, hard_hits = bars(SOFT, "play-17s")
    assert min(soft_hits - soft_stands, hard_stands - hard_hits) > NEAR_TIE


def test_the_reasons_given_at_the_table():
    assert odds("5S 4H", "8D").bust_chance == odds("6S 5H", "6D").bust_chance == 0
    assert odds("5S 4H KH", "8D").bust_chance > 0.8
    assert odds("8S 10H", "7D").bust_chance > 0.5
    assert odds("10S 5H", "9D").dealer.bust < 0.25
    assert (
        max(odds("8S 8H", "7D").ev[play] for play in ("hit", "stand"))
        < -0.25
        < 0
        < odds("8S 8H", "7D").ev["split"]
    )
    doubles = {total: odds(f"2S {total - 2}H", "7D").ev["double"] for total in range(5, 13)}
    assert max(doubles, key=doubles.get) == 11
    assert insurance_value(without(full_shoe(6), [1])) < 0


def test_the_dealer_is_ahead_and_behind_where_the_lesson_says_so():
    parts = exercise(FIRST, "be-the-dealer").parts
    played = [(part.question.answer.key, *(hand.total.total for hand in part.board.hands)) for part in parts]
    assert played == [("draw", 13, 18), ("draw", 16, 14), ("stand", 17, 12), ("stand", 17, 19)]
    assert [part.question.answer.key for part in exercise(FIRST, "who-wins").parts] == ["lose", "push", "win"]


def test_the_parts_of_the_house_edge_add_up():
    shoe = full_shoe(6)
    busts = [exact.dealer_outcomes(DEFAULT_RULES, up, without(shoe, [up]), False).bust for up in VALUES]
    chance = sum(count * bust for count, bust in zip(shoe, busts, strict=True)) / sum(shoe)
    assert dealer_bust_chance() == pytest.approx(chance, abs=0.001)
    shown = [float(bar.text.replace("−", "-")) for bar in finished(FIRST, "house-edge").board.bars.bars]
    assert sum(shown[:3]) == pytest.approx(shown[3])
    assert shown[0] < -7 < -1 < shown[3] < 0 < min(shown[1:3])
    assert f"The {-100 * LocalOdds.edge(DEFAULT_RULES):.1f}% that is left" in said(FIRST, "house-edge")


@pytest.mark.parametrize(
    ("slug", "name", "right"),
    [
        (FIRST, "ace", "17"),
        (FIRST, "why-double", "double"),
        (FIRST, "house-edge", "loses-little"),
        (SOFT, "ace-drops", "hard"),
        (SOFT, "late-ace", "hard"),
        (SOFT, "second-ace", "soft"),
        (SOFT, "turns-soft", "yes"),
        (SOFT, "two-21s", "two"),
        (SOFT, "play-17s", "hit-stand"),
        (SOFT, "free-card", "stand"),
        (SOFT, "soft-18", "hit"),
        (COUNTING, "which-helps", "fives"),
        (COUNTING, "say-the-count", 2),
        (COUNTING, "early-or-late", "one"),
        (COUNTING, "divide", 3),
        (COUNTING, "counters-edge", "1"),
    ],
)
def test_the_computed_answer_is_the_one_that_the_words_explain(slug, name, right):
    assert exercise(slug, name).question.answer.key == str(right)


def test_the_answers_that_are_written_out_match_what_is_then_shown():
    assert [hand.total.bust for hand in finished(SOFT, "which-busts").board.hands] == [False, True]
    assert finished(COUNTING, "memory").board.figures[0].text == "0.0%"
    assert exercise(COUNTING, "memory").board.figures[0].text == f"{2 * 4 / 52 * 16 / 51:.1%}"
    assert finished(COUNTING, "after-a-shuffle").board.figures[0].text == "0"


def test_the_corrections_hold_for_every_small_hand():
    for held in (
        cards_of(ranks) for size in (2, 3, 4) for ranks in combinations_with_replacement(TEN_RANKS, size)
    ):
        value = value_of(held)
        assert counted_values(held).count(11) == value.soft
        if value.soft:
            assert not any(value_of(held + cards_of([rank])).bust for rank in TEN_RANKS)
        else:
            assert value_of(held + cards("AS")).soft == (value.total <= 10)


def test_the_two_seventeens():
    (_, soft), (_, hard) = finished(SOFT, "ten-draws").board.grid.rows
    assert [cell.text for cell in soft[:4]] == [cell.text for cell in hard[:4]] == ["18", "19", "20", "21"]
    assert ({cell.kind for cell in soft[4:]}, {cell.kind for cell in hard[4:]}) == ({"hard"}, {"bust"})
    assert "The same 4 draws improve both hands. The other 6 bust" in said(SOFT, "ten-draws")
    soft_stands, _, hard_stands, _ = bars(SOFT, "play-17s")
    assert soft_stands == pytest.approx(hard_stands, abs=0.005)
    dealer = odds("AS 6H", "8D").dealer
    assert 1 - dealer.bust - dealer.p17 > 0.5
    assert "69% of hits bust" in said(SOFT, "play-17s")


def test_soft_18_and_its_neighbours():
    assert "but 7 leave a lower" in said(SOFT, "free-card")
    assert (odds("AS 6H", "9C").best, odds("AS 8H", "9C").best) == ("hit", "stand")
    stand, hit = bars(SOFT, "soft-18")
    assert stand < hit < 0
    chart = "Stand against 2, 7, 8. Double against 3, 4, 5, 6. Hit against 9, 10, A."
    assert said(SOFT, "soft-18-three-ways").endswith(chart)


def test_the_answers_to_the_checks_on_soft_and_hard():
    for check in (
        check for pair in checks.CHECKS["soft-and-hard"][:4] for check in (pair.before, pair.after)
    ):
        value = value_of(check.cards)
        assert check.answer.key == f"{'soft' if value.soft else 'hard'}-{value.total}"
    for key, was_soft in ("turns-hard", True), ("turns-soft", False):
        assert {value_of(check.cards[:-1]).soft for check in both(checks.CHECKS["soft-and-hard"], key)} == {
            was_soft
        }
    for check in both(checks.CHECKS["soft-and-hard"], "harm"):
        drawn = [value_of(check.cards + cards_of([rank])).total for rank in TEN_RANKS]
        assert min(drawn) < value_of(check.cards).total < max(drawn) <= 21
        assert check.answer.key == "yes"
    for check in both(checks.CHECKS["soft-and-hard"], "plain-21"):
        assert (value_of(check.cards).total, is_natural(check.cards), check.answer.key) == (21, False, "no")
    for check in both(checks.CHECKS["soft-and-hard"], "soft-18"):
        assert (value_of(check.cards).total, value_of(check.cards).soft) == (18, True)
        assert near_the_best(hand_odds(LocalOdds, check.cards, check.up).ev) == [check.answer.key]


def test_the_answers_to_the_checks_on_counting():
    full = LocalOdds.edge(DEFAULT_RULES)
    for check in both(checks.CHECKS["counting"], "cards-gone"):
        assert check.answer.key == ("better" if edge_without(LocalOdds, check.cards) > full else "worse")
    assert [check.answer.key for check in both(checks.CHECKS["counting"], "running-count")] == ["2", "-2"]
    for check in both(checks.CHECKS["counting"], "depth"):
        gone = [card_value(card) for card in check.cards]
        one, six = (
            abs(LocalOdds.edge(DEFAULT_RULES, without(shoe, gone)) - LocalOdds.edge(DEFAULT_RULES, shoe))
            for shoe in (full_shoe(1), full_shoe(6))
        )
        assert (one > 4 * six, check.answer.key) == (True, "one")


def test_rounding_the_effects_as_the_lesson_says_gives_hi_lo():
    parts = exercise(COUNTING, "tags").parts
    least = int(re.search(r"\+1 for an effect of \+(\d+) or more", str(parts[0].question.prompt))[1])
    for rank, part in zip(TEN_RANKS, parts, strict=True):
        size = effect(LocalOdds, rank)
        assert (
            int(part.question.answer.key)
            == (size >= least) - (size <= -least)
            == HI_LO.tags[cards_of([rank])[0]]
        )
    assert bars(COUNTING, "effects") == [
        round(1e4 * each) for each in exact.effects_of_removal(DEFAULT_RULES)
    ]
    assert max(bars(COUNTING, "which-helps")) > 0 > min(bars(COUNTING, "which-helps"))


def test_taking_out_the_wrong_cards_ends_in_advice_and_not_in_a_dead_end():
    seen = exercise(COUNTING, "tip-the-shoe").screen(("10",) * 10)
    assert [key.move for key in seen.controls.keys if key.enabled] == ["undo"]
    assert "Undo" in str(seen.feedback.lines[0])
    assert finished(COUNTING, "tip-the-shoe").board.figures[1].text.startswith("+")


def test_plus_six_is_worth_more_with_fewer_decks_left():
    for decks in range(1, 7):
        shoe = shoe_at_plus_six(decks)
        assert shoe[0] + shoe[TEN - 1] - sum(shoe[1:6]) == 6
        assert round(sum(shoe) / 52) == decks
    edges = bars(COUNTING, "depths")
    assert edges == sorted(edges)
    assert edges[0] < 0.002 < 0.025 < edges[-1]
    for decks, edge in zip(range(6, 0, -1), edges, strict=True):
        assert edge == pytest.approx(edges[0] + (edges[-1] - edges[0]) * (6 / decks - 1) / 5, abs=0.001)


def test_the_machine_wipes_out_the_count_that_the_lesson_names():
    felt = finished(COUNTING, "machine").board.felt
    assert max(step.count.running for step in felt.steps if step.count) == 8
    assert (felt.steps[-1].kind, felt.view.count.running) == ("shuffle", 0)
    assert "The count reached +8" in said(COUNTING, "machine")


def test_the_edge_is_real_but_small_and_the_swings_are_large():
    year, evening = simulate(TRIPS["year"]), simulate(TRIPS["evening"])
    assert year.average_net > 5 * year.net_error
    assert 0 < bars(COUNTING, "counters-edge")[1] < 0.01
    assert 0.45 < evening.ahead < 0.55
    assert 0.55 < year.ahead < 0.8
    chart = exercise(COUNTING, "swings").screen(("evening",)).board.lines
    assert len(chart.crowd) == 20
    assert max(abs(path[-1][1]) for path in chart.crowd) > 10 * chart.named[0].points[-1][1] > 0
    assert set(STUDIES[COUNTING].simulations) == set(TRIPS.values())
    assert simulate(TRIPS["month"]).broke[-1] == year.broke[-1] == 0


def test_good_counts_are_rare_and_big_bets_win_a_little_under_half_the_time():
    run = Run(replace(TRIPS["year"].setup, sit_out_below=2), rounds=1_000_000, seed=1)
    report = report_of(run, play_rounds(run, Chunk(0, run.rounds)))
    assert report.played < 0.2
    assert 0.4 < report.won < 0.5

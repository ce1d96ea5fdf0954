"""The exercises on the cards that are left, held to counts by hand."""

from dataclasses import asdict
from random import Random

import pytest

from tests.odds.deals import DECK
from tests.odds.plain import Plain, less, total
from tests.support.coaching import LocalOdds
from tests.support.lessons import MATERIALS, exercise
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.boards import TEN_RANKS
from webapp.exercises.kinds.experiment import FRESH, HIGH, LOW, MOST_TAPS, WHY
from webapp.exercises.model import retaken
from webapp.exercises.named.rich_shoe import SHOES, experiment_on_paper
from webapp.odds.model import VALUES
from webapp.text import InputError

RICH = (18, 14, 14, 14, 14, 14, 16, 16, 16, 72)
POOR = (14, 18, 18, 18, 18, 18, 16, 16, 16, 56)
SOURCES = {
    "Both bust": "copying",
    "Hit or stand": "standing",
    "Blackjack": "blackjack",
    "Doubling": "doubling",
    "Splitting": "splitting",
}
EXPERIMENT = exercise("counting", "experiment")


def prospects(shoe):
    return LocalOdds.prospects(DEFAULT_RULES, shoe)


def laid_out(shoe):
    return tuple(value for value, count in zip(VALUES, shoe, strict=True) for _ in range(count))


def dealer_busts(shoe, upcards=VALUES):
    """With one of those upcards, by playing out every hand."""
    cards, plain = laid_out(shoe), Plain(DEFAULT_RULES, None, if_dry=-1)
    plain.peek = False
    busts = sum(cards.count(up) * plain.dealer_from((up,), less(cards, up))["bust"] for up in upcards)
    return busts / sum(map(cards.count, upcards))


def after(*moves):
    kept, all_taken = retaken(EXPERIMENT, moves)
    assert all_taken
    return kept


def test_29_of_49_cards_bust_sixteen_and_29_of_41_once_low_cards_have_gone():
    unseen = less(DECK, 10, 6, 9)
    assert (sum(16 + card > 21 for card in unseen), len(unseen)) == (29, 49)
    first = exercise("counting", "cards-left")
    assert (first.question.answer.key, first.board.shoe.left.draws) == ("29", ())
    assert laid_out(first.reveal.shoe.left.unseen) == tuple(sorted(unseen))
    assert "A 6 or more busts it: 3 + 4 + 4 + 3 + 15." in str(first.question.reasons[0])

    later = exercise("counting", "cards-gone")
    assert laid_out(later.reveal.shoe.left.unseen) == tuple(sorted(less(unseen, 2, 2, 3, 3, 4, 4, 5, 5)))
    assert (later.question.answer.key, later.board.figures[0].text) == ("higher", f"{29 / 49:.1%}")
    assert "The same 29 cards bust it, but now out of 41, not 49." in str(later.question.reasons[0])


def test_no_card_busts_soft_17_and_five_to_nine_lower_it():
    task = exercise("soft-and-hard", "worse-cards")
    assert [total((1, 6, card)) for card in range(5, 11)] == [12, 13, 14, 15, 16, 17]
    assert str(task.question.answer.label) == "5 to 9"
    left = task.reveal.shoe.left
    assert (left.cards_that("bust"), left.cards_that("worse"), sum(left.unseen)) == (0, 4 + 3 + 4 + 4 + 3, 49)


def test_the_two_shoes_are_at_true_counts_of_five():
    assert (SHOES[HIGH], SHOES[LOW]) == (RICH, POOR)
    assert [(shoe[0] + shoe[9] - sum(shoe[1:6])) / (sum(shoe) / 52) for shoe in (RICH, POOR)] == [5, -5]


def test_a_rich_shoe_gives_more_blackjacks_and_better_doubles():
    blackjacks, doubles = (exercise("counting", name) for name in ("rich-blackjacks", "rich-doubles"))
    assert blackjacks.question.answer.key == doubles.question.answer.key == "higher"
    chances = [2 * 24 / 312 * 96 / 311, 2 * 18 / 208 * 72 / 207]
    assert [bar.value for bar in blackjacks.reveal.bars.bars] == pytest.approx(chances)
    assert "2 × 18/208 × 72/207" in str(blackjacks.question.reasons[0])
    worth = [prospects(shoe).parts.doubling for shoe in (SHOES[FRESH], RICH)]
    assert [bar.value for bar in doubles.reveal.bars.bars] == worth


def test_a_clear_change_is_judged_against_the_fresh_figure():
    busts, doubles = (
        [bar.value for bar in exercise("counting", name).reveal.bars.bars]
        for name in ("rich-busts", "rich-doubles")
    )
    assert abs(busts[1] - busts[0]) == pytest.approx(doubles[1] - doubles[0], abs=0.001)
    assert abs(busts[1] / busts[0] - 1) < 0.02 < 0.2 < doubles[1] / doubles[0] - 1


def test_the_dealer_busts_no_more_often_in_all_though_more_often_from_a_weak_start():
    task, shoes = exercise("counting", "rich-busts"), (SHOES[FRESH], RICH)
    was, now = map(dealer_busts, shoes)
    assert [bar.value for bar in task.reveal.bars.bars] == pytest.approx([was, now])
    assert (task.question.answer.key, was - 0.005 < now < was) == ("same", True)
    assert dealer_busts(RICH, range(2, 7)) > dealer_busts(SHOES[FRESH], range(2, 7)) + 0.02

    def busts_on_one_card(shoe, hard):
        return sum(shoe[21 - hard :]) / sum(shoe)

    def starts_on_17(shoe):
        cards = laid_out(shoe)
        starts = [total((up, hole)) >= 17 for up in cards for hole in less(cards, up)]
        return sum(starts) / len(starts)

    assert all(busts_on_one_card(RICH, hard) > busts_on_one_card(shoes[0], hard) for hard in range(12, 17))
    assert starts_on_17(RICH) > starts_on_17(shoes[0])


def test_the_freedom_to_stand_gains_most_then_blackjacks_and_busts_gain_least():
    task = exercise("counting", "where-from")
    bars = sorted(task.reveal.bars.bars, key=lambda bar: -bar.value)
    assert [str(bar.label) for bar in bars] == [
        "Hit or stand",
        "Blackjack",
        "Doubling",
        "Splitting",
        "Both bust",
    ]
    assert (task.question.answer.key, bars[0].marked) == ("standing", True)
    assert sum(bar.value for bar in bars) == pytest.approx(
        prospects(RICH).edge - LocalOdds.edge(DEFAULT_RULES)
    )


@pytest.mark.parametrize("shoe", [SHOES[FRESH], RICH])
def test_both_bust_costs_about_the_chance_that_two_dealers_bust(shoe):
    assert prospects(shoe).parts.copying == pytest.approx(-(dealer_busts(shoe) ** 2), abs=0.0005)


def test_a_tap_takes_four_cards_and_moves_the_figures_against_a_fresh_shoe():
    board = EXPERIMENT.screen(after("A", "A", "5")).board
    left = (16, 24, 24, 24, 20, 24, 24, 24, 24, 96)
    assert board.shoe.left.unseen == left
    fresh, now = ([cell.text for cell in cells] for _, cells in board.grid.rows)
    assert fresh == [f"{2 * 24 / 312 * 96 / 311:.1%}", "28.2%", "+1.37%", "−0.40%"]
    assert now[:2] == [f"{2 * 16 / 300 * 96 / 299:.1%}", f"{dealer_busts(left):.1%}"]
    assert now[3] == f"−{-LocalOdds.edge(DEFAULT_RULES, left):.2%}"


def test_the_ranks_that_raise_the_edge_most_are_the_low_ones():
    edges = {rank: prospects(EXPERIMENT.shoe((rank,))).edge for rank in TEN_RANKS}
    ranked = sorted(edges, key=edges.get)
    assert (set(ranked[:2]), set(ranked[-5:])) == ({"A", "10"}, set("23456"))
    assert edges["10"] < LocalOdds.edge(DEFAULT_RULES) < edges["2"]
    by_size = sorted(edges, key=lambda rank: abs(edges[rank] - LocalOdds.edge(DEFAULT_RULES)))
    assert set(by_size[:3]) == set("789")


def test_undo_takes_back_a_tap_or_a_skip_and_the_view_stays():
    assert after("5", "6", "undo") == ("5",)
    assert after(HIGH, "5", "6", FRESH, "undo") == (HIGH, "5", "6")
    assert EXPERIMENT.shoe(after(LOW, "5", FRESH)) == SHOES[FRESH]
    assert EXPERIMENT.screen(after("5", WHY, "6", "undo")).board.bars
    assert after("5", WHY, WHY) == ("5",)
    with pytest.raises(InputError):
        EXPERIMENT.take((WHY,), "undo")


def test_it_is_done_once_both_counts_are_seen_and_stays_open():
    assert not EXPERIMENT.screen(after(HIGH, "5", FRESH)).done
    screen = EXPERIMENT.screen(after(HIGH, LOW, "5", FRESH, FRESH, "2"))
    assert screen.done
    assert all(key.enabled for key in screen.controls.keys)


def test_a_rank_runs_out_and_the_limit_is_stated():
    with pytest.raises(InputError):
        EXPERIMENT.take(after(*"AAAAAA"), "A")
    full = EXPERIMENT.screen(after(*["10"] * MOST_TAPS))
    assert [key.move for key in full.controls.keys if key.enabled] == ["undo", HIGH, LOW, FRESH, WHY]
    assert "The limit is 80 cards" in str(full.prompt)
    assert "up to 80 in all" in str(EXPERIMENT.screen(()).prompt)


@pytest.mark.parametrize(
    "moves",
    [(LOW, *["10"] * 14, *"999", *"888"), (HIGH, *"AAAA222333444555666"), (LOW, *"AAA2222333344445555")],
    ids=["no tens", "few low cards", "no low cards to speak of"],
)
def test_the_most_lopsided_shoes_are_answered(moves):
    assert EXPERIMENT.screen(after(*moves)).feedback.lines


@pytest.mark.parametrize("seed", range(4))
def test_on_any_walk_the_moves_stay_few_and_the_largest_source_is_named(seed):
    dice, moves, fresh = Random(seed), (), prospects(SHOES[FRESH])
    for _ in range(40):
        keys = [key.move for key in EXPERIMENT.screen(moves).controls.keys if key.enabled]
        moves = EXPERIMENT.take(moves, dice.choice(keys))
        assert retaken(EXPERIMENT, moves) == (moves, True)
        assert len(moves) <= 2 * MOST_TAPS + 6
        now, said = (
            prospects(EXPERIMENT.shoe(moves)),
            " ".join(map(str, EXPERIMENT.screen(moves).feedback.lines)),
        )
        change = now.edge - fresh.edge
        if round(now.edge, 4) == round(fresh.edge, 4):
            assert said in ("", "Your edge is about the same as in a fresh shoe.")
            continue
        parts = {name: asdict(now.parts)[part] - asdict(fresh.parts)[part] for name, part in SOURCES.items()}
        assert sum(parts.values()) == pytest.approx(change)
        way, largest = ("up", max) if change > 0 else ("down", min)
        edge = f"{now.edge:+.2%}".replace("-", "−") if round(now.edge, 4) else "0.00%"
        assert f"is {edge}, {way} from −0.40%." in said
        assert f"“{largest(parts, key=parts.get)}”" in said


def test_without_aces_the_blackjacks_go_and_yet_the_busts_cost_more():
    screen = EXPERIMENT.screen(after(WHY, *"AAAAAA"))
    bars = {str(bar.label): bar.value for bar in screen.board.bars.bars}
    assert bars["Blackjack"] == pytest.approx(-prospects(SHOES[FRESH]).parts.blackjack)
    assert bars["Both bust"] < bars["Blackjack"]
    assert "loss is from “Both bust”" in str(screen.feedback.lines[0])


def test_on_paper_the_chance_of_a_blackjack_can_be_worked_out():
    task = experiment_on_paper(MATERIALS)
    assert (task.board.shoe.left.unseen, task.blanks[0].answer) == (POOR, f"{2 * 14 / 208 * 56 / 207:.1%}")

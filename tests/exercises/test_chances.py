"""Every figure in the lesson on chances is held to a count of real cards, which shares no code with it."""

import re
from fractions import Fraction
from itertools import permutations
from math import prod

import pytest

from tests.support.lessons import MATERIALS
from webapp.engine.rules import Rules
from webapp.exercises.named.chances.topic import EXERCISES
from webapp.lessons.catalogue import PLANS
from webapp.lessons.worksheet import paper_of
from webapp.lessons.worksheet_views import Item
from webapp.odds import exact
from webapp.odds.positions import fresh_position
from webapp.questions.checks import CHECKS
from webapp.text.as_json import encoder

WORTH = {"A": 1, **{str(pips): pips for pips in range(2, 11)}, "J": 10, "Q": 10, "K": 10}
DECK = [rank + suit for rank in WORTH for suit in "SHDC"]
LOW = range(2, 10)
ANY = range(1, 11)
PAIRS = {pair.key: pair for pair in CHECKS["chances"]}


def worth(card):
    return WORTH[card[:-1]]


def left(gone):
    return [card for card in DECK if card not in gone]


def counted(outcomes, will_do):
    outcomes = list(outcomes)
    return f"{sum(map(will_do, outcomes))}/{len(outcomes)}"


def one_card(values, gone=()):
    return counted(left(gone), lambda card: worth(card) in values)


def two_cards(will_do):
    return counted(permutations(DECK, 2), lambda dealt: will_do(*map(worth, dealt)))


def after_peek(unseen, will_do):
    """Over every hole card that is no ten, with every card that could come next."""
    orders = (order for order in permutations(unseen, 2) if worth(order[0]) != 10)
    return counted(orders, lambda order: will_do(worth(order[1])))


def value_of(sum_):
    return sum(prod(map(Fraction, term.split(" × "))) for term in sum_.split(" + "))


def with_percent(fraction, digits=1):
    """A half is rounded up, as at school."""
    rounded = int(Fraction(fraction) * 100 * 10**digits + Fraction(1, 2))
    return f"{fraction} ≈ {rounded / 10**digits:.{digits}f}%"


def made(name):
    return EXERCISES[name].make(MATERIALS)


def on_paper(name):
    return EXERCISES[name].on_paper(MATERIALS)


def answer(task):
    return str(task.question.answer.label)


def answers(task):
    return [str(blank.answer) for blank in task.blanks]


def shown(board):
    return [card for row in board.hands for card in row.cards]


def figures(task):
    return [figure.text for figure in task.reveal.figures]


def reasons(task):
    return " ".join(map(str, task.question.reasons))


def paths(tree):
    return [(first, second) for first in tree.branches for second in first.then]


def busts(seen):
    return [value for value in ANY if sum(map(worth, seen[:2])) + value > 21]


@pytest.mark.parametrize(("name", "value", "gone"), [("tens", 10, []), ("second-ace", 1, ["AS"])])
def test_the_chance_of_one_card_is_a_count_of_the_cards_that_its_picture_marks(name, value, gone):
    task = made(name)
    assert answer(task) == one_card([value], gone)
    assert figures(task) == [with_percent(answer(task))]
    shoe = task.reveal.shoe
    assert shoe.marked == (value,)
    assert list(shoe.left.unseen) == [sum(worth(card) == each for card in left(gone)) for each in ANY]
    assert all(count in reasons(task) for count in answer(task).split("/")[: len(gone) + 1])


def test_a_ten_is_likelier_once_an_ace_has_gone():
    task = made("ten-after-ace")
    before, after = one_card([10]), one_card([10], shown(task.board))
    assert figures(task) == [before, after]
    assert Fraction(before) < Fraction(after)
    assert answer(task) == "It has risen"
    assert f"{with_percent(before)} has become {with_percent(after)}" in reasons(task)


def test_29_of_49_cards_bust_16_against_a_9():
    task = made("bust")
    seen = shown(task.board)
    assert one_card(busts(seen), seen) == "29/49"
    assert (answer(task), task.reveal.shoe.left.cards_that("bust")) == ("29", 29)
    assert "You hold 16 " in str(task.question.prompt)
    assert "the 49 unseen" in str(task.question.prompt)
    assert "from 6 up busts you: 3 + 4 + 4 + 3 + 15 = 29" in reasons(task)
    assert sum(task.reveal.shoe.left.unseen) == 49
    assert task.board.shoe is None


@pytest.mark.parametrize(
    ("name", "given", "belief"),
    [
        ("bust", str(4 + 4 + 4 + 4 + 16), "deck-stays-full"),
        ("bust", str(5 * 4), "all-values-alike"),
        ("one-path", "sum", "adds-along-a-path"),
        ("blackjack", "one-order", "one-order-only"),
        ("hole-card", "as-before", "news-changes-nothing"),
    ],
)
def test_a_wrong_answer_is_told_the_belief_behind_it(name, given, belief):
    task = made(name)
    assert task.screen(task.take((), given)).feedback.misconception.key == belief


def test_every_branch_and_every_path_of_the_tree_is_a_count_of_deals():
    kinds = [([1], [10]), ([1], [1, *LOW]), ([10], [1]), ([10], [*LOW, 10]), (LOW, ANY)]
    solved = paths(made("blackjack").reveal.tree)
    for (first, second), (firsts, seconds) in zip(solved, kinds, strict=True):
        assert first.chance == one_card(firsts)
        assert {second.chance} == {one_card(seconds, [card]) for card in DECK if worth(card) in firsts}
        assert second.marked == ([*firsts, *seconds] in ([1, 10], [10, 1]))
    assert [second.result for _, second in solved if second.marked] == [
        two_cards(lambda *dealt: dealt == (1, 10)),
        two_cards(lambda *dealt: dealt == (10, 1)),
    ]
    assert sum(Fraction(first.chance) * Fraction(second.chance) for first, second in solved) == 1


def test_the_tree_fills_in_one_answer_at_a_time():
    def chances(tree):
        return [branch.chance for first in tree.branches for branch in (first, *first.then)]

    series, solved = made("branches"), chances(made("blackjack").reveal.tree)
    assert [answer(part) for part in series.parts] == [
        one_card(LOW),
        one_card([1], ["KH"]),
        one_card([*LOW, 10], ["KH"]),
    ]
    for part in series.parts:
        asked = chances(part.board.tree)
        assert answer(part) not in asked
        assert chances(part.reveal.tree) == [answer(part) if each == "?" else each for each in asked]
    assert "1 − 4/52 − 16/52 = 32/52" in reasons(series.parts[0])
    assert "all 4 aces are left among 51 cards" in reasons(series.parts[1])
    assert "1 − 4/51 = 47/51" in reasons(series.parts[2])
    assert chances(series.reveal.tree) == chances(on_paper("branches").reveal.tree) == solved


def test_one_path_is_the_product_of_its_branches():
    task = made("one-path")
    assert two_cards(lambda one, other: (one, other) == (1, 10)) == "64/2652"
    assert value_of(answer(task)) == Fraction(64, 2652)
    assert "52 × 51 = 2652 ways, and 4 × 16 = 64 of them" in reasons(task)


def test_a_blackjack_comes_in_128_of_the_2652_deals():
    task, chance = made("blackjack"), two_cards(lambda *dealt: sorted(dealt) == [1, 10])
    assert answer(task) == chance == "128/2652"
    assert figures(task) == [with_percent(chance, 2)]
    assert f"2 × 4/52 × 16/51 ≈ 4.83%, or about one hand in {round(2652 / 128)}." in reasons(task)
    working, *results = answers(on_paper("blackjack"))
    assert (value_of(working), results) == (Fraction(chance), [chance, "4.83%"])


def test_the_peek_leaves_fewer_cards_that_the_hole_card_could_be():
    task = made("hole-card")
    seen = shown(task.board)
    possible = [worth(card) for card in left(seen) if worth(card) != 10]
    assert figures(task) == [one_card([9], seen), counted(possible, lambda value: value == 9)]
    assert figures(task) == ["4/49", answer(task)] == ["4/49", "4/34"]
    assert [bar.value for bar in task.reveal.bars.bars] == [possible.count(value) for value in ANY]
    assert "49 − 15 = 34" in reasons(task)


def test_among_three_cards_the_peek_makes_the_ten_likelier_to_come_next():
    task = made("three-cards")
    assert Fraction(answer(task)) == Fraction(after_peek(shown(task.board), lambda value: value == 10))
    assert figures(task) == ["1/3", answer(task)] == ["1/3", "1/2"]
    drawn = [(one.label, other.label, other.result, other.marked) for one, other in paths(task.reveal.tree)]
    assert drawn == [
        ("2", "10", "1/4", True),
        ("2", "3", "1/4", False),
        ("3", "10", "1/4", True),
        ("3", "2", "1/4", False),
    ]


def assert_tree_of_busts(tree, seen):
    holes = [card for card in left(seen) if worth(card) != 10]
    for branch, is_high in zip(tree.branches, (True, False), strict=True):
        group = [card for card in holes if (worth(card) in busts(seen)) == is_high]
        assert str(branch.label) == f"{group[0][:-1]}–{group[-1][:-1]}"
        assert branch.chance == f"{len(group)}/{len(holes)}"
        bust, safe = branch.then
        assert {bust.chance} == {one_card(busts(seen), [*seen, hole]) for hole in group}
        assert Fraction(bust.chance) + Fraction(safe.chance) == 1
        assert Fraction(bust.result) == Fraction(branch.chance) * Fraction(bust.chance)


def test_after_a_peek_the_coach_has_the_trees_figure_and_the_shoe_the_plain_fraction():
    task, seen = made("next-card"), shown(made("hole-card").board)
    plain, chance = one_card(busts(seen), seen), after_peek(left(seen), busts(seen).__contains__)
    assert (plain, chance) == ("30/49", "1005/1632")
    assert (figures(task), answer(task)) == ([f"{30 / 49:.1%}", f"{1005 / 1632:.1%}"], "It rises")
    assert chance in reasons(task)
    assert_tree_of_busts(task.reveal.tree, seen)
    shoe, rules = task.board.shoe.left, Rules(decks=1)
    assert f"{shoe.cards_that('bust')}/{sum(shoe.unseen)}" == plain
    coach = exact.hand_odds(rules, fresh_position(rules, (10, 6), 1)).bust_chance
    assert coach == pytest.approx(1005 / 1632, abs=1e-12)


def test_the_key_to_the_questions_on_one_card():
    not_ten = f"1 − {one_card([10])} = {one_card([1, *LOW])}"
    low = one_card(range(2, 7))
    assert answers(on_paper("tens")) == [with_percent(one_card([10])), not_ten, with_percent(low)]
    task = on_paper("second-ace")
    assert answers(task) == [with_percent(one_card([value], shown(task.board))) for value in (1, 7, 10)]
    task = on_paper("ten-after-ace")
    assert answers(task)[:2] == [with_percent(one_card([9], gone)) for gone in ([], shown(task.board))]
    task = on_paper("bust")
    chance = one_card(busts(shown(task.board)), shown(task.board))
    assert answers(task) == [*reversed(chance.split("/")), with_percent(chance)]
    assert "from 8 up busts you: 3 + 4 + 15 = 22" in str(task.reasons[0])


def test_the_key_to_the_questions_on_two_cards():
    task = on_paper("branches")
    key = {blank.label: blank.answer for blank in task.blanks}
    for asked, solved in zip(paths(task.board.tree), paths(task.reveal.tree), strict=True):
        assert [key[branch.chance] for branch in asked] == [branch.chance for branch in solved]
    tens, no_ace = two_cards(lambda *dealt: dealt == (10, 10)), two_cards(lambda *dealt: 1 not in dealt)
    assert answers(on_paper("one-path")) == [
        f"16/52 × 15/51 = {with_percent(tens)}",
        f"48/52 × 47/51 = {with_percent(no_ace)}",
        f"1 − {no_ace} = {with_percent(two_cards(lambda *dealt: 1 in dealt))}",
    ]


def test_the_key_to_the_questions_on_the_peek():
    task = on_paper("hole-card")
    seen = shown(task.board)
    after = counted((card for card in left(seen) if worth(card) != 10), lambda card: worth(card) == 5)
    assert answers(task) == [with_percent(one_card([5], seen)), with_percent(after)]
    task = on_paper("three-cards")
    assert answers(task) == ["2/4", "2/3"]
    assert Fraction(after_peek(shown(task.board), lambda value: value == 10)) == Fraction(2, 3)
    task = on_paper("next-card")
    seen = shown(task.board)
    chance = after_peek(left(seen), busts(seen).__contains__)
    before, (working, result) = answers(task)[0], answers(task)[1].split(" = ")
    assert before == with_percent(one_card(busts(seen), seen))
    assert (value_of(working), result) == (Fraction(chance), with_percent(chance))
    assert_tree_of_busts(task.reveal.tree, seen)


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("key", PAIRS)
def test_only_the_right_choice_of_a_check_is_the_count_by_hand(key, when):
    question = getattr(PAIRS[key], when)
    cards, values = question.cards, [worth(card) for card in question.cards]
    chance = {
        "outcomes": lambda: one_card(values),
        "not-put-back": lambda: one_card(values[:1], cards),
        "one-path": lambda: two_cards(lambda *dealt: list(dealt) == values),
        "two-paths": lambda: two_cards(lambda *dealt: sorted(dealt) == sorted(values)),
        "news": lambda: counted((card for card in cards if card[-1] == "H"), lambda card: card[0] == "K"),
    }[key]()
    offered = [value_of(option.label) for option in question.options]
    assert [each == Fraction(chance) for each in offered] == [each.is_right for each in question.options]
    assert offered == sorted(set(offered))


@pytest.mark.parametrize(
    ("key", "asked", "working"),
    [
        (
            "outcomes",
            "worth 3, 7 or 10, like these?",
            "16 cards are worth 10, and 8 more will do. That makes 24 of",
        ),
        ("not-put-back", "another 5?", "48 cards are left, and 3 of them"),
        ("one-path", "any 9, and then another 9, like these?", "3 of the 51"),
        ("two-paths", "any 7 and any 2, like these?", "the chance 4/52 × 4/51."),
        ("news", "a king?", "the 4 hearts are still possible, and one of them"),
    ],
)
def test_a_check_asks_about_its_cards_and_shows_its_working(key, asked, working):
    question = PAIRS[key].after
    assert str(question.prompt).endswith(asked)
    assert working in str(question.reasons[0])


def test_no_two_choices_are_worth_the_same_and_no_place_is_mostly_right():
    asked = [each.question for name in EXERCISES for each in made(name).questions if not each.question.read]
    for question in asked:
        sums = [option.label for option in question.options if isinstance(option.label, str)]
        assert len(set(map(value_of, sums))) == len(sums)
        assert all(each.is_right or each.misconception or each.remark for each in question.options)
    places = [question.options.index(question.answer) for question in asked]
    assert max(map(places.count, places)) <= len(places) / 3


def test_the_worksheet_prints_no_fraction_between_its_checks():
    sections = paper_of(PLANS["chances"], MATERIALS).worksheet.sections
    items = [part for section in sections[2:-2] for part in section.parts if isinstance(part, Item)]
    assert len(items) == len(EXERCISES)
    assert not re.search(r"\d/\d|4\.8", encoder().encode(items).decode())


def test_the_answers_to_the_extensions_in_the_notes():
    lowering = {worth(card) for card in DECK if Fraction(one_card([10], [card])) < Fraction(one_card([10]))}
    assert lowering == {10}
    assert one_card(range(6, 11), ["8S", "8H", "9D"]) == "29/49"
    from_two = counted(permutations(DECK * 2, 2), lambda dealt: sorted(map(worth, dealt)) == [1, 10])
    assert Fraction(120, 2652) < Fraction(from_two) < Fraction(128, 2652)
    seen = shown(made("hole-card").board)
    assert Fraction(one_card([9], seen)) / Fraction(one_card([1, *LOW], seen)) == Fraction(4, 34)
    not_the_2 = (order for order in permutations((10, 2, 3), 2) if order[0] != 2)
    assert Fraction(counted(not_the_2, lambda order: order[1] == 10)) < Fraction(1, 3)
    seen = ["10S", "6H", "KD"]
    no_ace = (order for order in permutations(left(seen), 2) if worth(order[0]) != 1)
    under_a_ten = counted(no_ace, lambda order: worth(order[1]) in busts(seen))
    assert Fraction(under_a_ten) < Fraction(one_card(busts(seen), seen))

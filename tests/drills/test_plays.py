"""The drills that follow the chart."""

from collections import Counter
from random import Random

import pytest

from tests.support.coaching import LocalOdds
from tests.support.games import play
from webapp.drills.card_runs import runs_to_count
from webapp.drills.catalogue import DRILLS
from webapp.drills.setup import DrillSetup
from webapp.engine.dealer import must_draw
from webapp.engine.hand import value_of
from webapp.engine.rules import read_rules
from webapp.odds.lookup import pair_row, total_row
from webapp.odds.model import value_name
from webapp.questions.chart_hands import ChartPlace, DealtHand
from webapp.questions.chart_items import chart_items, read_cells
from webapp.text import InputError

RULE_SETS = [
    {},
    {"surrender": "late", "hit_soft_17": True},
    {"surrender": "early", "hole_card": "none", "hit_soft_17": True},
    {"surrender": "early-ten", "hole_card": "none"},
    {"decks": 1, "hole_card": "none", "double_on": "10-11", "max_hands": 1},
]


def marking(question, given):
    return DRILLS["strategy" if question.count is None else "index-plays"].mark(question, given, LocalOdds)


def ask(cards, up, count=None, **rules):
    return DealtHand(read_rules(rules), tuple(cards.split()), up, count=count)


def right_plays(question):
    return [action for action in question.legal if marking(question, action).correct]


def at_a_table(question, rules):
    """The same cards, dealt by the engine."""
    first, second, *drawn = question.cards
    hole = next(card for card in ("7S", "7H", "7D", "7C", "8S") if card not in (*question.cards, question.up))
    stack = [first, question.up, second, *[hole] * (question.rules.hole_card == "peek"), *drawn]
    game = play(" ".join(stack), chips=10 if question.short_of_chips else 1000, **rules)
    if "decline" in game.view.legal and not question.insurance:
        game.act("decline")
    return game.act("hit " * len(drawn)).view


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_cell_is_asked_as_a_table_would_ask_it_and_marked_by_the_chart(rules):
    house, dice = read_rules(rules), Random(3)
    chart = LocalOdds.chart(house)
    cells = {ChartPlace(cell.hand, cell.up) for cell in (*chart.cells, *chart.extra)}
    items = chart_items(house, chart, only=cells)
    assert len({item.key for item in items}) == len(items) > len(cells)
    for item in items:
        question, (row, up, answer, *_) = item.ask(dice), item.key.split(":")
        view, position = at_a_table(question, rules), question.position
        assert (view.seats[0].hands[0].cards, view.legal) == (question.cards, question.legal)
        assert row in (total_row(position.player), pair_row(position.player[0]))
        assert up == value_name(position.up)
        marked = marking(question, answer)
        assert (marked.verdict, bool(marked.reasons)) == ("right", True)


@pytest.mark.parametrize("hands", ["hard", "soft", "pair"])
def test_one_part_of_the_chart(hands):
    items = chart_items(read_rules({}), LocalOdds.chart(read_rules({})), hands)
    assert {item.key.split()[0] for item in items} == {hands}


def test_a_cell_that_the_rules_change_is_learnt_afresh():
    def keys(**rules):
        house = read_rules(rules)
        return {item.key for item in chart_items(house, LocalOdds.chart(house))}

    assert "hard 11:A:hit" in keys() - keys(hit_soft_17=True)
    assert right_plays(ask("7S 4H", "AD")) == ["hit"]
    assert right_plays(ask("7S 4H", "AD", hit_soft_17=True)) == ["double"]


@pytest.mark.parametrize("up", ["AD", "10D"])
def test_the_row_beside_an_answer_surrenders_only_against_the_upcards_that_allow_it(up):
    row = marking(ask("10S 6H", up, surrender="early-ten", hole_card="none"), "hit").working.plays
    assert [row[name] for name in "89TA"] == ["hit", "surrender", "surrender", "hit"]


def test_advice_is_always_a_legal_play():
    assert right_plays(ask("AS 2H 5D", "4D")) == ["stand"]
    assert right_plays(ask("AS AH", "10D", max_hands=1)) == ["hit"]
    with pytest.raises(InputError, match="exactly two cards"):
        marking(ask("AS 2H 5D", "4D"), "double")


def test_a_play_that_beats_the_chart_on_these_cards_is_no_error():
    assert marking(ask("7S 5H 4D", "10D"), "stand").verdict == "better"
    close = marking(ask("10S 6H", "10D"), "stand")
    assert (close.verdict, close.correct) == ("close", True)


def test_cells_are_read_from_a_link():
    cells = read_cells("hard+16:T, Soft 12:a,pair 10:10,,hard 16:10")
    assert [cell.key for cell in cells] == ["hard 16:T", "soft 12:A", "pair T:T"]


@pytest.mark.parametrize("text", ["hard 21:T", "hard 16", "hard 16:1", "soft 11:2", "16:T", "pair 8:A:A"])
def test_a_cell_that_no_chart_has_is_refused(text):
    with pytest.raises(InputError, match="no cell"):
        read_cells(text)


@pytest.mark.parametrize(
    ("cards", "up", "count", "rules", "answer"),
    [
        ("10S 6H", "KD", 0, {}, "stand"),
        ("10S 6H", "KD", -1, {}, "hit"),
        ("AS 5H", "KD", 3, {}, "hit"),
        ("8S 8H", "KD", 3, {}, "split"),
        ("10S 6H", "KD", 3, {"surrender": "late"}, "surrender"),
        ("10S 2H 4D", "KD", 3, {"surrender": "late"}, "stand"),
        ("KS 10H", "6D", 4, {}, "split"),
        ("6S 4H", "AD", 3, {}, "hit"),
        ("6S 4H", "AD", 3, {"hit_soft_17": True}, "double"),
    ],
)
def test_index_plays(cards, up, count, rules, answer):
    assert right_plays(ask(cards, up, count, **rules)) == [answer]


@pytest.mark.parametrize("rules", [*RULE_SETS[:2], {"decks": 4, "double_on": "10-11", "max_hands": 1}])
def test_every_index_is_asked_on_both_sides_at_a_table_that_could_deal_it(rules):
    house, dice = read_rules(rules), Random(5)
    for item in DRILLS["index-plays"].items(DrillSetup(house), LocalOdds):
        asked = [item.ask(dice) for _ in range(24)]
        assert all(at_a_table(question, rules).legal == question.legal for question in asked[:3])
        (threshold,) = {marking(question, question.legal[0]).working for question in asked}
        index = threshold and threshold.counts[3][0]
        answers = {(index is None or each.count >= index, *right_plays(each)) for each in asked}
        if index is None:
            assert len(answers) == 1
        else:
            assert item.key.endswith(f":{index}")
            assert len(answers) == len(dict(answers)) == len(set(dict(answers).values())) == 2


@pytest.mark.parametrize(("count", "answer"), [(2, "decline"), (3, "insure")])
def test_insurance_whatever_the_hand(count, answer):
    question = DealtHand(read_rules({}), ("AS", "KH"), "AD", count=count, insurance=True)
    assert right_plays(question) == [answer]


def test_a_hand_cannot_be_played_while_insurance_is_asked():
    question = DealtHand(read_rules({}), ("6S", "7C"), "AC", count=3, insurance=True)
    assert question.legal == ("insure", "decline")


@pytest.mark.parametrize("rules", [*RULE_SETS, {"decks": 1, "reshuffle_below": 0.75, "min_bet": 50000}])
@pytest.mark.parametrize("system", ["hi-lo", "ko", "halves"])
def test_whole_rounds_follow_the_rules(rules, system):
    house, dice = read_rules(rules), Random(6)
    for item in runs_to_count(house, system, "rounds", LocalOdds.chart(house)):
        question = item.ask(dice)
        assert max(Counter(question.cards).values()) <= house.decks
        assert 1 <= len(question.showings) <= 3
        for dealer, *hands in question.showings:
            assert all(must_draw(value_of(tuple(dealer[:held])), house) for held in range(2, len(dealer)))
            assert 2 <= len(hands) <= 2 * house.max_hands

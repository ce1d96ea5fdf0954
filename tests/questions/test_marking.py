"""The one way to mark, for every kind of question."""

from random import Random

import pytest

from tests.support.coaching import LocalOdds
from webapp.classroom.activities.own_questions import OwnNumber
from webapp.coach.grading import NEAR_TIE
from webapp.drills.catalogue import DRILLS
from webapp.engine.rules import DEFAULT_RULES, read_rules
from webapp.questions.catalogue import CASE, QUICK_KINDS
from webapp.questions.chart_hands import AtTable, DealtHand
from webapp.questions.chart_items import chart_items
from webapp.questions.checks import CHECKS
from webapp.questions.kinds.bet import BetVote
from webapp.questions.kinds.check import Check
from webapp.questions.kinds.decks_left import DecksLeft
from webapp.questions.kinds.play import BestPlay
from webapp.questions.kinds.running_count import RunningCount
from webapp.questions.kinds.soft_or_hard import SoftOrHard
from webapp.questions.kinds.total import Total
from webapp.questions.kinds.true_count import TrueCount
from webapp.questions.marking import mark
from webapp.questions.misconceptions import BY_KEY
from webapp.text import InputError


def hand(text):
    return tuple(text.split())


def made_up(kind, count=30):
    dice = Random(17)
    return [QUICK_KINDS[kind].made_up(DEFAULT_RULES, LocalOdds, dice, None) for _ in range(count)]


def assert_sound(case):
    question = case.question
    assert CASE.decode(CASE.encode(case)) == case
    assert str(question.prompt) not in CASE.encode(case)
    assert len({option.key for option in question.options}) == len(question.options)
    for option in question.options:
        assert mark(question, option.key) == option
        assert not (option.is_right and option.misconception)
    with pytest.raises(InputError):
        mark(question, "no such answer")


@pytest.mark.parametrize("kind", QUICK_KINDS)
def test_a_question_that_is_made_up_has_an_answer_and_is_stored_without_its_words(kind):
    for case in made_up(kind):
        assert_sound(case)
        assert case.question.answer.is_right
        assert case.question.reasons


@pytest.mark.parametrize(
    "case",
    [
        BetVote((1000, 2000), 0.01),
        BetVote((1000,), None),
        DecksLeft(6, 0.3),
        RunningCount("halves", -1.5, hand("2S AH 9C")),
        Total(hand("AS KH 5C")),
        *(Check(topic, pair.key, "after") for topic, pairs in CHECKS.items() for pair in pairs),
    ],
    ids=lambda case: case.kind,
)
def test_every_other_kind_is_stored_without_its_words(case):
    assert_sound(case)


def test_a_vote_has_no_right_answer():
    assert BetVote((1000, 2000), 0.01).question.right_keys == set()


@pytest.mark.parametrize(
    ("case", "given", "key"),
    [
        (Total(hand("AS 6H"), soft_or_hard=False), "7", "ace-always-one"),
        (Total(hand("AS 6H")), "hard 7", "ace-always-one"),
        (SoftOrHard(hand("AS 6H")), "hard", "ace-always-one"),
        (SoftOrHard(hand("AS 2H 3C")), "hard", "two-cards-only"),
        (SoftOrHard(hand("2H 3C")), "soft", "low-is-soft"),
        (Total(hand("AS 6H 9D"), soft_or_hard=False), "26", "soft-stays-soft"),
        (RunningCount("hi-lo", 2, hand("5S 4H AD 3C")), "0", "high-cards-seen-are-good"),
        (RunningCount("hi-lo", 2, hand("5S 4H AD 3C")), "+6", "ace-is-low"),
        (RunningCount("hi-lo", 2, hand("5S 4H AD 3C")), "5", None),
        (TrueCount(-3, 2, "floor"), "−1", "rounds-up"),
        (TrueCount(6, 2, "floor"), "6", "depth-is-nothing"),
        (TrueCount(6, 2, "floor"), "12", "multiplies"),
        (TrueCount(5, 4, "round"), "2", None),
    ],
)
def test_a_wrong_answer_names_its_misconception(case, given, key):
    option = mark(case.question, given)
    assert (option.verdict, option.misconception) == ("mistake", BY_KEY[key] if key else None)


@pytest.mark.parametrize("typed", ["-2", " −2 ", "–2", "-2,0", "- 2.", "-\uff12"])
def test_a_number_is_marked_however_it_is_written(typed):
    assert mark(TrueCount(-3, 2, "floor").question, typed).is_right


@pytest.mark.parametrize("rules", [{}, {"decks": 1, "surrender": "late", "hit_soft_17": True}])
def test_a_near_tie_is_right_in_a_drill_and_in_a_room_alike(rules):
    house, dice, near_ties = read_rules(rules), Random(1), 0
    for item in chart_items(house, LocalOdds.chart(house)):
        dealt = item.ask(dice)
        in_class = BestPlay.of(dealt.decision(1000), "blind", LocalOdds).question
        values = {play: LocalOdds.hand(house, dealt.position).ev[play] for play in dealt.legal}
        charted = values[item.key.split(":")[2]]
        for play, value in values.items():
            right = value >= charted - NEAR_TIE
            assert mark(in_class, play).is_right == right
            assert DRILLS["strategy"].mark(dealt, play, LocalOdds).correct == right
            near_ties += charted - NEAR_TIE <= value < charted
    assert near_ties >= 5


def test_the_margin_of_a_near_tie_is_one_per_cent_of_the_bet():
    # Standing gives up 0.6% on the first hand, and 2.3% on the second.
    verdicts = [
        DRILLS["strategy"].mark(DealtHand(DEFAULT_RULES, hand(cards), up), "stand", LocalOdds)
        for cards, up in (("10S 6H", "10D"), ("10S 2H", "3D"))
    ]
    assert [marking.correct for marking in verdicts] == [True, False]
    assert [str(verdicts[0].headline), str(verdicts[0].reasons[0])] == [
        "Right: stand",
        "It is a near tie, and a hair better to hit.",
    ]


@pytest.mark.parametrize(("count", "right", "wrong"), [(0, "stand", "hit"), (-1, "hit", "stand")])
def test_a_near_tie_is_wrong_where_an_index_is_graded(count, right, wrong):
    dealt = DealtHand(DEFAULT_RULES, hand("10S 6H"), "10D", count=count)
    marks = [DRILLS["index-plays"].mark(dealt, play, LocalOdds).correct for play in (right, wrong)]
    assert marks == [True, False]


def test_a_near_tie_is_right_when_a_miss_of_the_exact_shoe_comes_back():
    unseen = (24, 24, 24, 24, 24, 23, 24, 24, 24, 94)
    at_table = AtTable("exact", ("hit", "stand"), unseen=unseen)
    dealt = DealtHand(DEFAULT_RULES, hand("10S 6H"), "10D", count=0, at_table=at_table)
    assert [DRILLS["strategy"].mark(dealt, play, LocalOdds).verdict for play in dealt.legal] == [
        "right",
        "close",
    ]


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (1500, ["1,500", "1.500", "1 500", "+1500"], ["1.5", "1,50", "-1,500"]),
        (1.5, ["1,500", "1.500"], ["1500"]),
        (-12345.5, ["−12,345.5", "-12.345,5"], ["-12,345"]),
    ],
)
def test_a_large_answer_may_be_typed_as_it_is_shown(answer, right, wrong):
    question = OwnNumber(prompt="?", answer=answer).case(DEFAULT_RULES, LocalOdds).question
    assert [typed for typed in right + wrong if mark(question, typed).is_right] == right

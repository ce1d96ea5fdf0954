"""What each activity becomes for one learner."""

from dataclasses import replace

import pytest

from tests.support.lessons import MATERIALS, right_moves
from webapp.classroom.activities.class_plays import ClassPlays
from webapp.classroom.activities.count_check import CountCheck
from webapp.classroom.activities.demo import Demo
from webapp.classroom.activities.duplicate import Duplicate
from webapp.classroom.activities.own_questions import OwnChoice, OwnNumber
from webapp.classroom.activities.staged_hand import StagedHand
from webapp.classroom.catalogue import offers
from webapp.classroom.lesson import LessonStep
from webapp.engine.count import HI_LO
from webapp.exercises.model import Materials, retaken
from webapp.questions import misconceptions
from webapp.text import InputError, Words
from webapp.text.as_json import encoder

AS_TYPED = "43% of <b>hands</b> {0} %(x)s"
ACTIVITIES = [
    *(offer.activity for group in offers().values() for offer in group if not offer.group),
    *(StagedHand(ask=ask, cards="AS 7H", up="9D") for ask in ("play", "total", "soft-or-hard")),
    OwnChoice(prompt=AS_TYPED, choices=("a", "b"), right=2),
    OwnNumber(prompt=AS_TYPED, answer=1.5),
]


def alone(activity, materials=MATERIALS, **switches):
    return LessonStep(Words("Step"), activity, "seed", **switches).alone()[0](materials)


def after(task, *moves):
    taken, is_whole = retaken(task, moves)
    assert is_whole
    return task.screen(taken)


def said(screen):
    return [str(line) for line in screen.feedback.lines]


@pytest.mark.parametrize("activity", ACTIVITIES, ids=lambda activity: type(activity).__name__)
def test_every_activity_can_be_finished_alone_and_asked_on_paper(activity):
    for make in activity.alone("seed"):
        task = make(MATERIALS)
        moves = right_moves(task)
        screens = [after(task, *moves[:at]) for at in range(len(moves) + 1)]
        assert [screen.done for screen in screens] == [False] * len(moves) + [True]
        assert all(screen.feedback.verdict != "mistake" for screen in screens if screen.feedback)
        assert encoder().encode(screens)
        assert [asked.question.answer for asked in task.questions]
        assert not any(asked.board.felt for asked in task.questions)
        with pytest.raises(InputError):
            task.take(tuple(moves), moves[-1])


def test_a_staged_hand_reveals_its_total_its_values_and_only_the_learners_own_misconception():
    task = alone(StagedHand(cards="AS 7H", up="9D"))
    assert (after(task).board.hands[0].total, after(task).board.bars) == (None, None)
    wrong, right = after(task, "stand"), after(task, "hit")
    assert (wrong.board.hands[0].total.total, wrong.board.hands[0].total.soft) == (18, True)
    values = [(str(bar.label), bar.text, bar.marked) for bar in wrong.board.bars.bars]
    assert values[:2] == [("Hit", "−0.98", True), ("Stand", "−1.83", False)]
    assert wrong.feedback.misconception == misconceptions.SOFT_18_STANDS
    assert after(task, "double").feedback.misconception == misconceptions.RASH_DOUBLE
    assert (right.feedback.verdict, right.feedback.misconception) == ("right", None)


def test_the_cards_of_an_own_question_are_not_added_up():
    shown = after(alone(OwnNumber(prompt="The count?", answer=-3, cards="KS KH KD", why=AS_TYPED)), "-3")
    assert (shown.board.hands[0].total, said(shown)[1]) == (None, AS_TYPED)


def test_a_mistake_is_played_and_marked_and_a_near_tie_is_right():
    task = alone(Duplicate(2, "AS 9D 7H 10C  10S 10D 6H 10H"))
    stood = after(task, "bet", "stand")
    assert said(stood)[0] == "With soft 18 against 9, it was better to hit."
    assert (stood.feedback.misconception, stood.board.felt.view.seats[0].hands[0].outcome) == (
        misconceptions.SOFT_18_STANDS,
        "lose",
    )
    end = after(task, "bet", "stand", "bet", "stand")
    assert (end.done, end.feedback.verdict) == (True, "right")
    assert said(end)[1] == "It is a near tie with basic strategy’s play."
    assert said(end)[-1] == "You got 1 of 2 decisions right."


def test_insurance_and_a_split_are_played_and_taking_them_needs_no_odds():
    activity = Demo(rounds=1, stack="8S AD 8H 9C 10S 3D 10H")
    moves = ("bet", "decline", "split", "stand", "double")
    assert retaken(alone(activity, Materials(None, None)), moves) == (moves, True)
    task = alone(activity)
    assert [key.move for key in after(task, "bet").controls.keys] == ["insure", "decline"]
    assert after(task, "bet", "insure").feedback.misconception == misconceptions.INSURANCE_PROTECTS
    assert [hand.total for hand in after(task, *moves).board.felt.view.seats[0].hands] == [18, 21]
    with pytest.raises(InputError, match="two cards of equal value"):
        task.take(moves[:3], "split")
    asked = [(each.question.cards, each.question.answer.key) for each in task.questions]
    assert asked[:3] == [(("8S", "8H"), "decline"), (("8S", "8H"), "split"), (("8S", "10S"), "stand")]


@pytest.mark.parametrize("target", [1, 8])
def test_a_skip_starts_at_the_true_count_and_the_bet_is_the_learners(target):
    task = alone(ClassPlays(skip_to=target), count=True)
    first = after(task)
    assert target <= first.board.felt.view.count.true < target + 1
    assert [str(key.label) for key in first.controls.keys] == ["Bet 10", "Bet 20", "Bet 40", "Bet 80"]
    bet = after(task, "4000")
    assert bet.board.felt.view.seats[0].hands[0].bet == 4000
    assert said(bet)[0].startswith("The exact edge is")
    with pytest.raises(InputError):
        task.take((), "3000")


def test_the_count_is_sent_only_if_the_step_shows_it():
    assert after(alone(Demo()), "bet").board.felt.view.count is None
    assert after(alone(Demo(), count=True, tags=True), "bet").board.felt.shows == ("tags", "count")
    assert after(alone(CountCheck(), count=True), "bet").board.felt.view.count is None


def test_a_count_check_asks_for_the_cards_that_it_showed():
    task = alone(CountCheck(rounds=2))
    seen = []
    for dealt in 1, 2:
        view = after(task, *["bet"] * dealt).board.felt.view
        seen.append([*view.dealer.cards, *(card for hand in view.seats[0].hands for card in hand.cards)])
    assert [sorted(row.cards) for row in task.questions[0].board.hands] == list(map(sorted, seen))
    count = sum(HI_LO.tags[card] for cards in seen for card in cards)
    assert after(task, "bet", "bet", f"{count:+}").feedback.verdict == "right"
    assert after(task, "bet", "bet", str(count + 1)).feedback.verdict == "mistake"
    assert replace(task, odds=None).take(("bet", "bet"), "+2") == ("bet", "bet", "2")


def test_a_seed_always_deals_the_same_cards():
    """Stored moves mean nothing on other cards."""
    assert after(alone(Duplicate()), "bet").board.felt.view.seats[0].hands[0].cards == ("AC", "10S")

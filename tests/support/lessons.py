"""The lessons with their sums done in this process, and a learner who knows the way through each step."""

from functools import cache, reduce
from itertools import product
from operator import add

from tests.support.coaching import LocalOdds
from webapp.lessons.boards import TEN_RANKS
from webapp.lessons.catalogue import LESSONS
from webapp.lessons.exercises.builder import Builder
from webapp.lessons.exercises.explorer import Explorer
from webapp.lessons.exercises.guided_hand import GuidedHand
from webapp.lessons.exercises.prediction import Prediction
from webapp.lessons.exercises.series import Series
from webapp.lessons.lesson import Materials
from webapp.sim.fan import chunks_of_players, fan_of
from webapp.sim.play import play_trips


@cache
def simulate(trips):
    return fan_of(trips, reduce(add, (play_trips(trips, chunk) for chunk in chunks_of_players(trips))))


MATERIALS = Materials(LocalOdds, simulate)


def exercise(slug, name):
    return next(step for step in LESSONS[slug].steps if step.name == name).make(MATERIALS)


def right_moves(task):
    match task:
        case Prediction():
            return [task.question.answer.key]
        case Series():
            return [part.question.answer.key for part in task.parts]
        case GuidedHand():
            return task.line
        case Explorer():
            return list(task.options)
        case Builder():
            return list(next(moves for moves in _few_cards() if _builds(task, moves)))
    return []


def wrong_moves(task):
    """They finish the step too, after a slip wherever one can be made."""
    right = right_moves(task)
    match task:
        case Prediction() if task.question.read:
            return [f"{-float(right[0]):g}"]
        case Prediction():
            return [_other([option.key for option in task.question.options], right[0])]
        case Series():
            return [move for part in task.parts for move in (*wrong_moves(part), *right_moves(part))]
        case GuidedHand():
            return [move for action in right for move in (_other(("hit", "stand"), action), action)]
        case Builder():
            return ["10", "undo", *right]
    return right[::-1]


def _other(choices, right):
    return next(choice for choice in choices if choice != right)


def _few_cards():
    yield from ((rank,) * count for count in range(1, 5) for rank in TEN_RANKS)
    yield from product(TEN_RANKS, repeat=3)


def _builds(builder, moves):
    return all(builder.has_room(moves[:at]) for at in range(len(moves))) and builder.look(moves).reached

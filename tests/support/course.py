"""The lessons with their sums done in this process, and a learner who knows the way through each step."""

from functools import cache, reduce
from itertools import product
from operator import add

from tests.support.coaching import LocalOdds
from webapp.sim.fan import chunks_of_players, fan_of
from webapp.sim.play import play_trips
from webapp.teach.course.boards import TEN_RANKS
from webapp.teach.course.catalogue import LESSONS
from webapp.teach.course.checking import Asking
from webapp.teach.course.experiments import Builder, Explorer
from webapp.teach.course.lesson import Materials
from webapp.teach.course.play import Play
from webapp.teach.course.questions import Question, Series, Sum


@cache
def simulate(trips):
    return fan_of(trips, reduce(add, (play_trips(trips, chunk) for chunk in chunks_of_players(trips))))


MATERIALS = Materials(LocalOdds, simulate)


def exercise(slug, name):
    return next(step for step in LESSONS[slug].steps if step.name == name).make(MATERIALS)


def right_moves(task):
    match task:
        case Asking():
            return [task.check.right.key]
        case Question():
            return [task.right]
        case Sum():
            return [f"{task.right:g}"]
        case Series():
            return [beat.right for beat in task.beats]
        case Play():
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
        case Asking() | Question():
            return [_other(task.choices, right[0])]
        case Sum():
            return [f"{-task.right:g}"]
        case Series():
            return [move for beat in task.beats for move in (_other(beat.choices, beat.right), beat.right)]
        case Play():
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

"""The lessons with their sums done in this process, and a learner who knows the way through each step."""

from functools import cache, reduce
from operator import add

from tests.support.coaching import LocalOdds
from webapp.classroom.alone.counted_rounds import CountedRounds
from webapp.classroom.alone.rounds import Rounds
from webapp.exercises.kinds.builder import Builder
from webapp.exercises.kinds.experiment import FRESH, HIGH, LOW, WHY, Experiment
from webapp.exercises.kinds.explorer import Explorer
from webapp.exercises.kinds.guided_hand import GuidedHand
from webapp.exercises.kinds.prediction import Prediction
from webapp.exercises.kinds.series import Series
from webapp.exercises.kinds.trials import CROWD, Trials
from webapp.exercises.model import Materials
from webapp.exercises.paper import shortest_build
from webapp.lessons.catalogue import STUDIES
from webapp.sim.fan import chunks_of_players, fan_of
from webapp.sim.play import play_trips


@cache
def simulate(trips):
    return fan_of(trips, reduce(add, (play_trips(trips, chunk) for chunk in chunks_of_players(trips))))


MATERIALS = Materials(LocalOdds, simulate)


def exercise(slug, name):
    return next(step for step in STUDIES[slug].steps if step.name == name).make(MATERIALS)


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
        case Experiment():
            return ["5", WHY, FRESH, HIGH, WHY, "10", LOW]
        case Builder():
            return list(shortest_build(task))
        case Trials():
            return [*task.whole, CROWD]
        case Rounds():
            line = task.shoe.basic_line(task.rounds, LocalOdds.chart)[-1]
            return ["1000" if move == "bet" and task.units else move for move in line]
        case CountedRounds():
            return [*["bet"] * task.rounds, task.questions[0].question.answer.key]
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
        case Trials():
            return right
    return right[::-1]


def _other(choices, right):
    return next(choice for choice in choices if choice != right)

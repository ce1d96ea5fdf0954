"""The simulated students: who they are, and what they would answer and play."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

import gevent

from webapp.classroom.lesson import Lesson
from webapp.classroom.room import events
from webapp.classroom.room.dealing import SEAT, decision_at
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.polls import Poll
from webapp.engine.hand import value_of
from webapp.engine.legal import Action, legal_actions
from webapp.engine.rules import DEFAULT_RULES
from webapp.engine.table import Table
from webapp.exercises.kinds.builder import UNDO
from webapp.exercises.kinds.trials import Trials
from webapp.exercises.model import Exercise, Moves
from webapp.exercises.screen import Screen
from webapp.odds.basic import Charts, basic_move
from webapp.questions.marking import mark
from webapp.questions.model import Question
from webapp.text import InputError, Text

ROBOTS = range(1, 13)
"""Their numbers as students. The higher, the more it gets wrong."""
YOU = ROBOTS.stop
"""The teacher, on the one phone."""

_HOW_MANY_ERR = {"before": (6, 8), "after": (1, 3), None: (2, 4)}
_MISTAKES_A_NUMBER = 0.025
"""A robot's chance of a mistake is its number times this, so that the board has a spread."""
_HIGHEST_RASH_HIT = 17
_LONGEST_WAY = 30
_MOST_TRIES = 300
_OTHER_PLAY: dict[Action, Action] = {"hit": "stand", "stand": "hit", "double": "hit", "split": "stand"}


def names(write: Callable[[Text], str]) -> dict[int, str]:
    """A room's names are never translated, so these are written in the teacher's language from the start."""
    robots = {robot: write(Text("Robot %(number)s", number=robot)) for robot in ROBOTS}
    return robots | {YOU: write(Text("You"))}


def opening(lesson: Lesson) -> list[list[RoomEvent]]:
    """The entries of a room that follows the lesson, and that everyone has joined."""
    joining: list[list[RoomEvent]] = [[events.Joined(from_elsewhere=True)] for _ in range(YOU)]
    return [[events.Opened(DEFAULT_RULES), events.Followed("rehearsal", None, lesson)], *joining]


def answers_to(poll: Poll, dice: Random) -> dict[int, str]:
    """Each robot's. How many err is chosen first, so that chance cannot make a lesson look useless."""
    question = poll.question
    keys = [option.key for option in question.options]
    if poll.right:
        liked, others = question.answer.key, _wrong_keys(question, poll.right)
    else:
        liked = question.usual or keys[0]
        others = [key for key in keys if key != liked]
    weakest_first = sorted(ROBOTS, key=lambda robot: -robot * dice.random())
    when = question.pairing.when if question.pairing else None
    erring = weakest_first[: dice.randint(*_HOW_MANY_ERR[when])]
    return {robot: dice.choice(others) if others and robot in erring else liked for robot in ROBOTS}


def play_at(table: Table, robot: int, charts: Charts, dice: Random) -> Action:
    """Basic strategy, with now and then a mistake that a beginner might make."""
    best = basic_move(table, SEAT, charts)
    mistake = _OTHER_PLAY.get(best, best)
    is_absurd = mistake == "hit" and value_of(decision_at(table).cards).total > _HIGHEST_RASH_HIT
    errs = dice.random() < robot * _MISTAKES_A_NUMBER and not is_absurd
    return mistake if errs and mistake in legal_actions(table, SEAT) else best


def way_through(exercise: Exercise) -> list[str]:
    """Moves that finish an exercise which is worked move by move, found by trying. Raises WorkerError."""
    if isinstance(exercise, Trials):
        return list(exercise.whole)
    # Always the same tries, since the odds that they need are then known already.
    dice, start = Random(0), exercise.screen(())
    for _ in range(_MOST_TRIES):
        way: list[str] = []
        kept: Moves = ()
        screen = start
        while len(way) < _LONGEST_WAY and not screen.done and (keys := _keys_to_try(screen)):
            way.append(dice.choice(keys))
            screen = exercise.screen(kept := exercise.take(kept, way[-1]))
            gevent.sleep(0)
        if screen.done:
            return way
    return []


def _keys_to_try(screen: Screen) -> list[str]:
    keys = screen.controls.keys if screen.controls else ()
    return [key.move for key in keys if key.enabled and not key.used and key.move != UNDO]


def _wrong_keys(question: Question, right: frozenset[str]) -> list[str]:
    """Those with a misconception behind them, if there are any."""
    wrong = [option for option in question.options if option.key not in right]
    if believed := [option for option in wrong if option.misconception] or wrong:
        return [option.key for option in believed]
    near = []
    for miss in (-1, 1) if question.read else ():
        with suppress(InputError):
            near.append(mark(question, f"{float(question.answer.key) + miss:f}").key)
    return near

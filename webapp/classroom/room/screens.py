"""The screens of the exercise on show. They may need odds, so they follow in the background.

One is worked out at a time, and serves everyone who has made the same moves.
"""

from collections.abc import Callable

import gevent

from webapp.classroom.room.handout import HandoutWork
from webapp.classroom.room.pile import Pile
from webapp.classroom.room.state import Room
from webapp.classroom.supplies import Supplies
from webapp.exercises.catalogue import ExerciseName
from webapp.exercises.kinds.trials import Trials
from webapp.exercises.model import Moves, retaken
from webapp.exercises.screen import Board, Screen
from webapp.jobs.worker import WorkerError
from webapp.live.refresher import Refresher
from webapp.text import InputError

RETRY_SECONDS = 2

_Key = tuple[ExerciseName, Moves]


class Screens:
    """Only `work_out` blocks. The rest are about the room as it is, and give None for what is not known."""

    def __init__(
        self, room: Room, supplies: Supplies, on_news: Callable[[Moves], None], is_watched: Callable[[], bool]
    ) -> None:
        self._room = room
        self._supplies = supplies
        self._on_news = on_news
        self._is_watched = is_watched
        self._screens: dict[_Key, Screen] = {}
        self._failed: set[_Key] = set()
        self._refresher = Refresher(self._follow, lambda _done: None, lambda: None)
        self.pile = Pile(room, supplies, on_news, self._retry_soon)
        self._resting: gevent.Greenlet[..., None] | None = None

    def refresh(self) -> None:
        if self._room.handout and self._is_watched():
            self._refresher.refresh()

    def of(self, work: HandoutWork) -> Screen | None:
        return self._screens.get(self._key(work))

    def has_failed(self, work: HandoutWork) -> bool:
        return self._key(work) in self._failed

    def has_finished(self, work: HandoutWork) -> bool:
        screen = self.of(work)
        return work.finished or (screen is not None and screen.done)

    def board(self) -> Board | None:
        """Of the question on show, unless the lesson has been edited since it was set."""
        running, poll = self._room.running, self._room.poll
        if not (running and poll and running.handout):
            return None
        exercise = self._supplies.made.get(running.handout.name)
        for asked in exercise.questions[running.asked - 1 : running.asked] if exercise else ():
            if asked.question.prompt == poll.question.prompt:
                return asked.reveal if poll.revealed else asked.board
        return None

    def _key(self, work: HandoutWork) -> _Key:
        assert self._room.handout
        return self._room.handout.name, work.moves

    def _wanted(self) -> list[_Key]:
        """The projector's first. A question's board needs only that the exercise has been made."""
        handout = self._room.handout
        if not handout or (handout.questions and handout.name in self._supplies.made):
            return []
        return [self._key(work) for work in (handout.teachers, HandoutWork(), *handout.players.values())]

    def work_out(self) -> None:
        """Waits for all that are wanted."""
        self._work_out_each()
        self.pile.work_out()

    def _follow(self) -> None:
        """The pile comes last, when the trials that it is made of have been played."""
        self._work_out_each()
        if self.pile.trials:
            self.pile.refresh()

    def _work_out_each(self) -> None:
        while key := next(filter(self._is_due, self._wanted()), None):
            name, moves = key
            try:
                exercise = self._supplies.make(name)
                draw = exercise.student_screen if isinstance(exercise, Trials) else exercise.screen
                self._screens[key] = draw(retaken(exercise, moves)[0])
            except (InputError, WorkerError):
                self._failed.add(key)
                self._retry_soon()
            self._on_news(moves)
            gevent.sleep(0)
        self._screens = {key: self._screens[key] for key in self._wanted() if key in self._screens}

    def _is_due(self, key: _Key) -> bool:
        return key not in self._screens and key not in self._failed

    def _retry_soon(self) -> None:
        self._resting = self._resting or gevent.spawn_later(RETRY_SECONDS, self._retry)

    def _retry(self) -> None:
        self._failed, self._resting = set(), None
        self.refresh()

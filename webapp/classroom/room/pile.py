"""Everyone's trials together, for the front screens. It follows in the background, a few times a second."""

from collections.abc import Callable

import gevent

from webapp.classroom.room.handout import Handout
from webapp.classroom.room.state import Room
from webapp.classroom.supplies import Supplies
from webapp.exercises.kinds.trials import Trials
from webapp.exercises.model import Moves, retaken
from webapp.exercises.screen import Screen
from webapp.live.refresher import Refresher

REST_SECONDS = 0.25
"""Between two drawings, so that their cost does not grow with the number of taps."""


class Pile:
    def __init__(
        self, room: Room, supplies: Supplies, on_news: Callable[[Moves], None], on_failure: Callable[[], None]
    ) -> None:
        self._room = room
        self._supplies = supplies
        self._on_news = on_news
        self._drawn: tuple[Handout, Moves, Screen] | None = None
        self.refresh = Refresher(self._work_out_and_rest, lambda _done: None, on_failure).refresh

    @property
    def trials(self) -> Trials | None:
        """The exercise on show, if it is one that is piled up."""
        handout = self._room.handout
        exercise = self._supplies.made.get(handout.name) if handout else None
        return exercise if isinstance(exercise, Trials) else None

    @property
    def screen(self) -> Screen | None:
        """It may lag behind the students' moves, but never behind the teacher's."""
        if not self._drawn:
            return None
        handout, moves, screen = self._drawn
        return screen if handout is self._room.handout and moves == handout.teachers.moves else None

    def work_out(self) -> None:
        """Blocks. Raises WorkerError."""
        room, trials = self._room, self.trials
        if not (trials and (handout := room.handout)):
            return
        moves = handout.teachers.moves
        kept = retaken(trials, moves)[0]
        if room.switches.phoneless and not handout.players:
            screen = trials.screen(kept)
        else:
            screen = trials.class_screen(kept, handout.history(room.names), is_over=not handout.open)
        is_news = screen != self.screen
        self._drawn = handout, moves, screen
        if is_news:
            self._on_news(moves)

    def _work_out_and_rest(self) -> None:
        self.work_out()
        gevent.sleep(REST_SECONDS)

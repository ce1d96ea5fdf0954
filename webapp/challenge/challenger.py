"""One browser's challenges: the try that is under way, and the record of those before it."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from webapp.challenge import grading
from webapp.challenge.attempt import Attempt, Score, counted, opening, played
from webapp.challenge.levels import LEVELS, LevelNumber
from webapp.challenge.record import RECORD, Record
from webapp.challenge.scorecard import Scorecard
from webapp.challenge.screen import Screen, screen
from webapp.challenge.shoes import Shoes
from webapp.coach.explanations import Explanation
from webapp.engine.events import Event
from webapp.engine.legal import Action
from webapp.engine.table import Table
from webapp.jobs.odds import Odds
from webapp.store.codec import Codec
from webapp.store.documents import Document, change_document, read_document
from webapp.store.errors import ConflictError
from webapp.store.progress import ProgressStore
from webapp.store.shapes.challenge import AttemptV1
from webapp.text import InputError, Text

ATTEMPT = Codec[Attempt](Attempt, AttemptV1)
ATTEMPT_TOPIC, RECORD_TOPIC = "challenge/attempt", "challenge/record"


@dataclass(frozen=True, slots=True)
class Invitation:
    """What a friend's link holds."""

    shoe: str
    level: LevelNumber
    score: Score | None = None


@dataclass(frozen=True, slots=True)
class Challenger:
    store: ProgressStore
    odds: Odds

    def latest(self) -> Document[Attempt]:
        return read_document(self.store, ATTEMPT_TOPIC, ATTEMPT, check=_is_over)

    def record(self) -> Document[Record]:
        return read_document(self.store, RECORD_TOPIC, RECORD)

    def under_way(self) -> Attempt | None:
        attempt = self.latest().value
        return attempt if _is_under_way(attempt) else None

    def has_seen(self, shoe: str) -> bool:
        return shoe == self.latest().value.shoe or shoe in self.record().value.shoes

    def start(self, level: LevelNumber, invitation: Invitation | None = None, giving_up: str = "") -> Attempt:
        """A try that is under way is replaced only if it is named. The same wish again resumes it."""

        def begin(before: Attempt) -> Attempt:
            if _is_under_way(before) and before.id != giving_up:
                if before.level == level and (not invitation or invitation.shoe == before.shoe):
                    return before
                raise InputError("under_way", Text("Another shoe is under way. Reload this page to see it."))
            if before.id:
                self._file(before)
            shoes = Shoes.of(self.store.database)
            shoe, friend = (invitation.shoe, invitation.score) if invitation else (shoes.new_code(), None)
            events = opening(level, shoes.seed(shoe))
            return Attempt(secrets.token_hex(8), shoe, level, self.has_seen(shoe), friend, events)

        return change_document(self.latest, begin)

    def give_up(self, attempt_id: str) -> None:
        def emptied(attempt: Attempt) -> Attempt:
            is_meant = attempt.id == attempt_id and _is_under_way(attempt)
            return replace(attempt, opening="", moves=(), counts=()) if is_meant else attempt

        change_document(self.latest, emptied)

    def look(self, attempt_id: str) -> Screen:
        attempt = self._named(attempt_id).value
        return screen(attempt, attempt.table())

    def play(self, attempt_id: str, turn: int, action: Action, stake: int = 0) -> Screen:
        return self._take(attempt_id, turn, lambda attempt, table: played(attempt, table, action, stake))

    def count(self, attempt_id: str, turn: int, typed: str) -> Screen:
        return self._take(attempt_id, turn, lambda attempt, table: (counted(attempt, table, typed), ()))

    def review(self, attempt_id: str, turn: int) -> Explanation | None:
        """Of the last move. It waits for odds, like `settle`."""
        attempt = self._named(attempt_id).value
        if attempt.turn != turn or not attempt.moves:
            return None
        self.settle()
        return grading.review(LEVELS[attempt.level], attempt.table(moves_ago=1), attempt.moves[-1], self.odds)

    def settle(self) -> None:
        """Gives a finished try its scorecard, if it has none yet."""
        if _is_over(attempt := self.latest().value):
            self._file(attempt)

    def _file(self, attempt: Attempt) -> None:
        """Doing it twice changes nothing, so the two documents need not be saved in one commit."""
        cards: list[Scorecard] = []
        if _is_over(attempt) and not self.record().value.scorecard(attempt.id):
            cards.append(grading.scorecard(attempt, self.odds, time.time()))
        change_document(self.record, lambda record: record.adding([attempt.shoe], cards))

    def _take(
        self, attempt_id: str, turn: int, move: Callable[[Attempt, Table], tuple[Attempt, Sequence[Event]]]
    ) -> Screen:
        """A move for a turn that has passed is not played, and is answered with the table as it stands."""
        kept = self._named(attempt_id)
        table = kept.value.table()
        if turn != kept.value.turn:
            return screen(kept.value, table)
        after, happened = move(kept.value, table)
        try:
            kept.save(after)
        except ConflictError:
            return self.look(attempt_id)
        return screen(after, table, happened)

    def _named(self, attempt_id: str) -> Document[Attempt]:
        kept = self.latest()
        if kept.value.id != attempt_id or not kept.value.opening:
            raise InputError("no_such_try", Text("This shoe is no longer in play."))
        return kept


def _is_under_way(attempt: Attempt) -> bool:
    return bool(attempt.opening) and not _is_over(attempt)


def _is_over(attempt: Attempt) -> bool:
    """Raises ValueError if its events cannot be read."""
    return bool(attempt.opening) and attempt.stage(attempt.table()) == "over"

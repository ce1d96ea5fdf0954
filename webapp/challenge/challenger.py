"""One browser's challenges: the try that is under way, and the record of those before it."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from webapp.challenge import grading
from webapp.challenge.game import USUAL_GAME, Game
from webapp.challenge.levels import LEVELS, LevelNumber
from webapp.challenge.record import RECORD, Record
from webapp.challenge.scorecard import Scorecard
from webapp.challenge.screen import Screen, screen
from webapp.challenge.shoe_try import Score, ShoeTry, counted, opening, played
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
from webapp.store.shapes.challenge import ShoeTryV1
from webapp.text import InputError, Text

SHOE_TRY = Codec[ShoeTry](ShoeTry, ShoeTryV1)
TRY_TOPIC, RECORD_TOPIC = "challenge/attempt", "challenge/record"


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

    def latest(self) -> Document[ShoeTry]:
        return read_document(self.store, TRY_TOPIC, SHOE_TRY, check=_is_over)

    def record(self) -> Document[Record]:
        return read_document(self.store, RECORD_TOPIC, RECORD)

    def under_way(self) -> ShoeTry | None:
        shoe_try = self.latest().value
        return shoe_try if _is_under_way(shoe_try) else None

    def has_seen(self, shoe: str) -> bool:
        return shoe == self.latest().value.shoe or shoe in self.record().value.shoes

    def start(
        self,
        level: LevelNumber,
        invitation: Invitation | None = None,
        giving_up: str = "",
        game: Game = USUAL_GAME,
    ) -> ShoeTry:
        """A try that is under way is replaced only if it is named. The same wish again resumes it.

        It waits for a generated list, unless the page has done so.
        """
        is_generated = LEVELS[level].is_test and not game.indices().is_published
        plays = self.odds.indices.in_force(game.rules, game.system).plays if is_generated else ()

        def begin(before: ShoeTry) -> ShoeTry:
            if _is_under_way(before) and before.id != giving_up:
                is_same = (before.level, before.game) == (level, game)
                if is_same and (not invitation or invitation.shoe == before.shoe):
                    return before
                raise InputError("under_way", Text("Another shoe is under way. Reload this page to see it."))
            if before.id:
                self._file(before)
            shoes = Shoes.of(self.store.database)
            shoe, friend = (invitation.shoe, invitation.score) if invitation else (shoes.new_code(), None)
            events = opening(level, shoes.seed(shoe), game=game)
            name, is_repeat = secrets.token_hex(8), self.has_seen(shoe)
            return ShoeTry(name, shoe, level, is_repeat, friend, events, game=game, generated=plays)

        return change_document(self.latest, begin)

    def start_once(self, level: LevelNumber, shoe: str | None) -> ShoeTry:
        """For a store that holds one try for good. Without a code, it gets a new shoe."""

        def begin(before: ShoeTry) -> ShoeTry:
            if before.id:
                return before
            shoes = Shoes.of(self.store.database)
            code = shoe or shoes.new_code()
            return ShoeTry(secrets.token_hex(8), code, level, opening=opening(level, shoes.seed(code)))

        return change_document(self.latest, begin)

    def give_up(self, shoe_try_id: str) -> None:
        def emptied(shoe_try: ShoeTry) -> ShoeTry:
            is_meant = shoe_try.id == shoe_try_id and _is_under_way(shoe_try)
            return replace(shoe_try, opening="", moves=(), counts=()) if is_meant else shoe_try

        change_document(self.latest, emptied)

    def look(self, shoe_try_id: str) -> Screen:
        shoe_try = self._named(shoe_try_id).value
        return screen(shoe_try, shoe_try.table())

    def play(self, shoe_try_id: str, turn: int, action: Action, stake: int = 0) -> Screen:
        return self._take(shoe_try_id, turn, lambda shoe_try, table: played(shoe_try, table, action, stake))

    def count(self, shoe_try_id: str, turn: int, typed: str) -> Screen:
        return self._take(shoe_try_id, turn, lambda shoe_try, table: (counted(shoe_try, table, typed), ()))

    def review(self, shoe_try_id: str, turn: int) -> Explanation | None:
        """Of the last move. It waits for odds, like `settle`."""
        shoe_try = self._named(shoe_try_id).value
        if shoe_try.turn != turn or not shoe_try.moves:
            return None
        self.settle()
        return grading.review(shoe_try, shoe_try.table(moves_ago=1), shoe_try.moves[-1], self.odds)

    def settle(self) -> None:
        """Gives a finished try its scorecard, if it has none yet."""
        if _is_over(shoe_try := self.latest().value):
            self._file(shoe_try)

    def _file(self, shoe_try: ShoeTry) -> None:
        """Doing it twice changes nothing, so the two documents need not be saved in one commit."""
        cards: list[Scorecard] = []
        if _is_over(shoe_try) and not self.record().value.scorecard(shoe_try.id):
            cards.append(grading.scorecard(shoe_try, self.odds, time.time()))
        change_document(self.record, lambda record: record.adding([shoe_try.shoe], cards))

    def _take(
        self, shoe_try_id: str, turn: int, move: Callable[[ShoeTry, Table], tuple[ShoeTry, Sequence[Event]]]
    ) -> Screen:
        """A move for a turn that has passed is not played, and is answered with the table as it stands."""
        kept = self._named(shoe_try_id)
        table = kept.value.table()
        if turn != kept.value.turn:
            return screen(kept.value, table)
        after, happened = move(kept.value, table)
        try:
            kept.save(after)
        except ConflictError:
            return self.look(shoe_try_id)
        return screen(after, table, happened)

    def _named(self, shoe_try_id: str) -> Document[ShoeTry]:
        kept = self.latest()
        if kept.value.id != shoe_try_id or not kept.value.opening:
            raise InputError("no_such_try", Text("This shoe is no longer in play."))
        return kept


def _is_under_way(shoe_try: ShoeTry) -> bool:
    return bool(shoe_try.opening) and not _is_over(shoe_try)


def _is_over(shoe_try: ShoeTry) -> bool:
    """Raises ValueError if its events cannot be read."""
    return bool(shoe_try.opening) and shoe_try.stage(shoe_try.table()) == "over"

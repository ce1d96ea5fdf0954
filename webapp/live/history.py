"""What one seat's history shows. Every read is by key, so none grows with the length of the game."""

from collections.abc import Iterator
from dataclasses import dataclass

import gevent
import msgspec
from msgspec.structs import replace

from webapp.engine.steps import Step, steps
from webapp.engine.view import View, view
from webapp.jobs.odds import Odds
from webapp.live.chronicler import PAUSE_SECONDS, read_round
from webapp.live.finished_rounds import stretches, viewer_of
from webapp.live.reviewer import figures_of, read_move
from webapp.live.settings import Settings
from webapp.store.chronicle import CellRow, ChronicleStore, RoundRow
from webapp.store.reviews import ReviewStore
from webapp.store.tables import TableStore
from webapp.teach.betting import BetLesson, bet_lesson
from webapp.teach.history import Round, Standing
from webapp.teach.lessons import Lesson, lesson
from webapp.teach.moves import Bet, Decision, Standard

ROUNDS_A_PAGE = 10
_CHART_POINTS = 200
_ROUNDS_A_CHUNK = 25


@dataclass(frozen=True, slots=True)
class Page:
    rounds: list[Round]
    """Newest first."""
    newer: int | None
    """The `before` of the next page in that direction, if there is one."""
    older: int | None


@dataclass(frozen=True, slots=True)
class Move:
    """One entry of a replay: the view before it, its steps, and its grade if it was the viewer's."""

    view: View
    steps: list[Step]
    lesson: Lesson | None
    standard: Standard | None


@dataclass(frozen=True, slots=True)
class Replay:
    round: Round
    bet: BetLesson | None
    moves: list[Move]
    previous: int | None
    next: int | None


def hidden_shoe(store: TableStore, table_id: str, seat: int) -> int | None:
    """The number of the shoe in play, if the seat has hidden its count."""
    own = (taken.settings for taken in store.seats_at(table_id) if taken.seat == seat)
    if any(msgspec.json.decode(stored, type=Settings).hide_count for stored in own):
        return store.load(table_id).table.shoe.number
    return None


class History:
    """It holds the rounds that had been indexed when it was made, less any count that the table hides."""

    def __init__(self, store: TableStore, chronicle: ChronicleStore, seat: int) -> None:
        self._store = store
        self._chronicle = chronicle
        self._seat = seat
        self.last_round = chronicle.bookmark().table.round_number
        self._hidden_shoe = hidden_shoe(store, chronicle.table_id, seat)

    def course(self) -> list[tuple[int, Standing]]:
        """How the game stood after evenly spaced rounds, the last among them."""
        latest = self._chronicle.rounds_before(self._seat, self.last_round + 1, 1)
        numbers = {
            -(-row.number * point // _CHART_POINTS) for row in latest for point in range(1, _CHART_POINTS + 1)
        }
        rows = self._chronicle.rounds_numbered(self._seat, numbers)
        return [(row.number, read_round(row.record).standing) for row in rows]

    def cells(self) -> list[CellRow]:
        return self._chronicle.cells(self._seat) if self.last_round else []

    def page(self, before: int | None, flawed_only: bool) -> Page:
        before = min(before or self.last_round + 1, self.last_round + 1)
        rows = self._chronicle.rounds_before(self._seat, before, ROUNDS_A_PAGE + 1, flawed_only)
        newer = self._chronicle.rounds_after(self._seat, before - 1, ROUNDS_A_PAGE, flawed_only)
        return Page(
            [self._shown(row) for row in rows[:ROUNDS_A_PAGE]],
            newer=newer[-1].number + 1 if newer else None,
            older=rows[-2].number if len(rows) > ROUNDS_A_PAGE else None,
        )

    def every_round(self) -> Iterator[list[Round]]:
        """Oldest first, a few at a time, with a pause for other players after each few."""
        reached = 0
        while reached < self.last_round and (
            rows := self._chronicle.rounds_after(self._seat, reached, _ROUNDS_A_CHUNK)
        ):
            yield [self._shown(row) for row in rows]
            reached = rows[-1].number
            gevent.sleep(PAUSE_SECONDS)

    def replay(self, number: int, flawed_only: bool, odds: Odds) -> Replay | None:
        """None unless the seat has finished that round. `flawed_only` chooses its neighbours."""
        chronicle, seat = self._chronicle, self._seat
        if not 0 < number <= self.last_round or not (rows := chronicle.rounds_numbered(seat, [number])):
            return None
        row, played = rows[0], self._shown(rows[0])
        start = chronicle.bookmark(before=row.first_seq)
        later = stretches(start, self._store.follow(chronicle.table_id, start))
        stretch = next(stretch for stretch in later if stretch.after.seq == row.last_seq)
        reviews = ReviewStore(self._store.database, chronicle.table_id).between(row.first_seq, row.last_seq)
        filed = {review.seq: read_move(review.move) for review in reviews if review.seat == seat}
        bet = next((move for move in filed.values() if isinstance(move, Bet)), None)
        hidden = stretch.closing.shoe.number == self._hidden_shoe
        viewer, moves = viewer_of(seat, bet, sees_count=not hidden), []
        for table, entry in stretch.moves_since_seated(seat):
            taught = standard = None
            if isinstance(decision := filed.get(entry.seq), Decision):
                standard = "blind" if hidden and decision.standard != "index" else decision.standard
                taught = lesson(decision, figures_of(decision, odds), standard, hidden)
            moves.append(Move(view(table, viewer), steps(table, entry.events, viewer), taught, standard))
        previous, following = (
            next((row.number for row in find(seat, number, 1, flawed_only)), None)
            for find in (chronicle.rounds_before, chronicle.rounds_after)
        )
        graded_bet = bet_lesson(bet, hidden) if bet else None
        return Replay(played, graded_bet, moves, previous, following)

    def _shown(self, row: RoundRow) -> Round:
        played = read_round(row.record)
        hidden = played.shoe == self._hidden_shoe
        return replace(played, running_count=None, true_count=None) if hidden else played

"""Indexes finished rounds for the history, in the background. It adds nothing to a move's commit."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import gevent
from gevent.lock import Semaphore

from webapp.coach.marks import MARK
from webapp.coach.moves import MOVE, Decision
from webapp.coach.reviewer import Reviewer
from webapp.engine.view import view
from webapp.history.finished_rounds import Stretch, bet_among, stretches, viewer_of
from webapp.history.rounds import GameSoFar, Round, round_of
from webapp.jobs.odds import Odds
from webapp.jobs.worker import WorkerError
from webapp.store.codec import Cache
from webapp.store.errors import ConflictError, StorageError
from webapp.store.history_index import CellRow, HistoryIndex, RoundRow
from webapp.store.pacing import PAUSE_SECONDS
from webapp.store.reviews import Review, ReviewStore
from webapp.store.table_log import TableLog, TableState
from webapp.store.tables import TableRecord, TableStore

logger = logging.getLogger(__name__)

ENTRIES_A_BOOKMARK = 50
_ENTRIES_BEHIND = 100
_ROUNDS_A_TURN = 8
"""About a millisecond's work. Waking up for each round would cost more than the round."""

ROUND = Cache(Round)

Failure = StorageError | WorkerError


class HistoryIndexer:
    def __init__(self, store: TableStore, odds: Odds) -> None:
        self._store = store
        self._odds = odds
        self._awaited: set[str] = set()
        """Those of the running whose history somebody has asked to see."""
        self._running: dict[str, gevent.Greenlet[..., Failure | None]] = {}
        # However many tables are behind, together they take the event loop's time of one.
        self._turn = Semaphore()

    def index_of(self, table_id: str) -> HistoryIndex:
        return HistoryIndex(self._store.database, table_id, TableLog.cache.version + ROUND.version)

    def keep_up(self, record: TableRecord, seq: int) -> None:
        """Hears of each move, so that a history is never far behind when it is opened."""
        if record.coached and seq % _ENTRIES_BEHIND == 0:
            self._start(record.id)

    def catch_up(self, table_id: str, patience: float | None) -> bool:
        """False if it is still at work after that many seconds. Raises StorageError or WorkerError."""
        work = self._start(table_id)
        self._awaited.add(table_id)
        work.join(patience)
        if work.ready() and (failure := work.get()):
            raise failure
        return work.ready()

    def _start(self, table_id: str) -> "gevent.Greenlet[..., Failure | None]":
        if table_id not in self._running:
            self._running[table_id] = gevent.spawn(self._work, table_id)
        return self._running[table_id]

    def _work(self, table_id: str) -> Failure | None:
        try:
            odds = self._odds.watched_while(lambda: table_id in self._awaited)
            reviewer = Reviewer(ReviewStore(self._store.database, table_id), odds)
            with suppress(ConflictError):
                self._start_again_if_graded_late(table_id, reviewer)
                while entries := self._extend(table_id, reviewer):
                    # Following a quick player round by round would cost a commit for each.
                    if entries < ENTRIES_A_BOOKMARK and table_id not in self._awaited:
                        break
        except WorkerError as error:
            return error
        except (StorageError, ValueError) as error:
            logger.error("The history could not use the database: %s", error)
            return StorageError(str(error))
        finally:
            del self._running[table_id]
            self._awaited.discard(table_id)
        return None

    def _start_again_if_graded_late(self, table_id: str, reviewer: Reviewer) -> None:
        """A round is indexed without the plays that wait for their list, and later rounds hold its totals."""
        index = self.index_of(table_id)
        start = index.bookmark()
        seats = (taken.seat for taken in self._store.seats_at(table_id))
        if left_out := +Counter({seat: _standing(index, seat, start).ungraded for seat in seats}):
            reviewer.catch_up(start.seq)
            if left_out - Counter(each.seat for seq, each in reviewer.ungraded.items() if seq <= start.seq):
                index.outdate()

    def _extend(self, table_id: str, reviewer: Reviewer) -> int:
        """Adds the next few rounds, if there are any. Gives how many of the log's entries they took."""
        index = self.index_of(table_id)
        # In this order, so that what another server adds in between is not taken for outdated.
        has_rows, start = index.has_rows(), index.bookmark()
        if has_rows and not start.seq:
            index.clear()
        if not (batch := self._next_stretches(table_id, start)):
            return 0
        reached = batch[-1].after
        reviewer.catch_up(reached.seq)
        reviews = ReviewStore(self._store.database, table_id).between(start.seq + 1, reached.seq)
        rows: list[RoundRow] = []
        met: list[CellRow] = []
        for seat in (taken.seat for taken in self._store.seats_at(table_id)):
            standing = _standing(index, seat, start)
            for stretch in self._paced(batch):
                if played := self._round(stretch, seat, reviews, standing):
                    standing, record = played.standing, ROUND.encode(played)
                    span = stretch.first_seq, stretch.after.seq
                    rows.append(RoundRow(seat, played.number, *span, played.flawed, record))
                    met += (
                        CellRow(seat, mark.hand, mark.up, 1, int(mark.verdict == "mistake"), mark.cost)
                        for mark in played.marks
                    )
        index.extend(reached, rows, met)
        return reached.seq - start.seq

    def _next_stretches(self, table_id: str, start: TableState) -> list[Stretch]:
        batch: list[Stretch] = []
        for stretch in self._paced(stretches(start, self._store.log_of(table_id).follow(start))):
            batch.append(stretch)
            if stretch.after.seq >= start.seq + ENTRIES_A_BOOKMARK:
                break
        return batch

    def _paced(self, some: Iterable[Stretch]) -> Iterator[Stretch]:
        for count, stretch in enumerate(some):
            if count % _ROUNDS_A_TURN == 0:
                with self._turn:
                    gevent.sleep(PAUSE_SECONDS)
            yield stretch

    def _round(
        self, stretch: Stretch, seat: int, reviews: Sequence[Review], so_far: GameSoFar
    ) -> Round | None:
        """None unless the seat was dealt in."""
        seats = stretch.after.table.seats
        if not (stretch.is_round and seat < len(seats) and seats[seat].hands):
            return None
        own = [
            row for row in reviews if row.seat == seat and stretch.first_seq <= row.seq <= stretch.after.seq
        ]
        moves = [MOVE.decode(row.move) for row in own]
        bet = bet_among(moves)
        marks = [
            MARK.decode(row.mark) if row.mark else None
            for row, move in zip(own, moves, strict=True)
            if isinstance(move, Decision) and (row.mark or move.standard == "index")
        ]
        viewer, closing = viewer_of(seat, bet), stretch.closing
        views = view(stretch.moves_since_seated(seat)[0][0], viewer), view(closing, viewer)
        return round_of(*views, stretch.moves[0][1].played_at, bet, marks, so_far, closing.seats[seat].bought)


def _standing(index: HistoryIndex, seat: int, at: TableState) -> GameSoFar:
    latest = index.rounds_before(seat, at.table.round_number + 1, 1)
    return ROUND.decode(latest[0].record).standing if latest else GameSoFar()

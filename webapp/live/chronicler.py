"""Indexes finished rounds for the history, in the background. It adds nothing to a move's commit."""

import logging
from collections.abc import Sequence
from contextlib import suppress

import gevent
import msgspec
from gevent.lock import Semaphore

from webapp.engine.view import view
from webapp.jobs.odds import Odds
from webapp.jobs.worker import WorkerError
from webapp.live.finished_rounds import Stretch, stretches, viewer_of
from webapp.live.reviewer import read_move, tally_some
from webapp.store.chronicle import CellRow, ChronicleStore, RoundRow
from webapp.store.database import ConflictError, StorageError
from webapp.store.ledger import Ledger, shape_of
from webapp.store.reviews import Review, ReviewStore
from webapp.store.tables import TableRecord, TableStore
from webapp.teach.history import Mark, Round, Standing, round_of
from webapp.teach.moves import Bet

logger = logging.getLogger(__name__)

ENTRIES_A_BOOKMARK = 50
PAUSE_SECONDS = 0.001
"""A real wait, unlike `sleep(0)`, also lets sockets be read and the writer's thread run."""
_ENTRIES_BEHIND = 100
_SHAPE = shape_of(tuple[Ledger, Round])

read_round = msgspec.json.Decoder(Round).decode

Failure = StorageError | WorkerError


class Chronicler:
    def __init__(self, store: TableStore, odds: Odds) -> None:
        self._store = store
        self._odds = odds
        self._running: dict[str, gevent.Greenlet[..., Failure | None]] = {}
        # However many tables are behind, together they take the event loop's time of one.
        self._turn = Semaphore()

    def chronicle(self, table_id: str) -> ChronicleStore:
        return ChronicleStore(self._store.database, table_id, _SHAPE)

    def keep_up(self, record: TableRecord, seq: int) -> None:
        """Hears of each move, so that a history is never far behind when it is opened."""
        if record.coached and seq % _ENTRIES_BEHIND == 0:
            self._start(record.id)

    def catch_up(self, table_id: str, patience: float | None) -> bool:
        """False if it is still at work after that many seconds. Raises StorageError or WorkerError."""
        work = self._start(table_id)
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
            with suppress(ConflictError):
                while self._extend(table_id):
                    pass
        except WorkerError as error:
            return error
        except (StorageError, ValueError) as error:
            logger.error("The history could not use the database: %s", error)
            return StorageError(str(error))
        finally:
            del self._running[table_id]
        return None

    def _extend(self, table_id: str) -> bool:
        """Adds the next few rounds. False if there were none."""
        chronicle, books = self.chronicle(table_id), ReviewStore(self._store.database, table_id)
        # In this order, so that what another server adds in between is not taken for outdated.
        has_rows, start = chronicle.has_rows(), chronicle.bookmark()
        if has_rows and not start.seq:
            chronicle.clear()
        if not (batch := self._next_stretches(table_id, start)):
            return False
        reached = batch[-1].after
        while (waiting := books.untallied()) and waiting[0].seq <= reached.seq:
            tally_some(books, self._odds)
        reviews = books.between(start.seq + 1, reached.seq)
        rows: list[RoundRow] = []
        met: list[CellRow] = []
        for seat in (taken.seat for taken in self._store.seats_at(table_id)):
            earlier = chronicle.rounds_before(seat, start.table.round_number + 1, 1)
            standing = read_round(earlier[0].record).standing if earlier else Standing()
            for stretch in batch:
                if played := self._round(stretch, seat, reviews, standing):
                    standing, record = played.standing, msgspec.json.encode(played).decode()
                    span = stretch.first_seq, stretch.after.seq
                    rows.append(RoundRow(seat, played.number, *span, played.flawed, record))
                    met += (
                        CellRow(seat, mark.hand, mark.up, 1, int(mark.verdict == "mistake"), mark.cost)
                        for mark in played.marks
                    )
        chronicle.extend(reached, rows, met)
        return True

    def _next_stretches(self, table_id: str, start: Ledger) -> list[Stretch]:
        batch: list[Stretch] = []
        try:
            for stretch in stretches(start, self._store.follow(table_id, start)):
                batch.append(stretch)
                if stretch.after.seq >= start.seq + ENTRIES_A_BOOKMARK:
                    break
                with self._turn:
                    gevent.sleep(PAUSE_SECONDS)
        except StorageError:
            # A log that is being erased is not damaged.
            if self._store.seats_at(table_id):
                raise
            return []
        return batch

    def _round(
        self, stretch: Stretch, seat: int, reviews: Sequence[Review], so_far: Standing
    ) -> Round | None:
        """None unless the seat was dealt in."""
        if not stretch.is_round or not any(
            place.hands for place in stretch.after.table.seats[seat : seat + 1]
        ):
            return None
        with self._turn:
            gevent.sleep(PAUSE_SECONDS)
        own = [
            row for row in reviews if row.seat == seat and stretch.first_seq <= row.seq <= stretch.after.seq
        ]
        bet = next((move for row in own if isinstance(move := read_move(row.move), Bet)), None)
        marks = [msgspec.json.decode(row.mark, type=Mark) for row in own if row.mark]
        viewer, closing = viewer_of(seat, bet), stretch.closing
        views = view(stretch.moves_since_seated(seat)[0][0], viewer), view(closing, viewer)
        return round_of(*views, stretch.moves[0][1].played_at, bet, marks, so_far, closing.seats[seat].bought)

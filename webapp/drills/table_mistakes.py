"""Finds one seat's mistakes again, for the drill on them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import gevent

from webapp.coach.marks import MARK, Mark
from webapp.coach.moves import DECISION
from webapp.drills.missed import Miss
from webapp.engine.cards import DECK
from webapp.history.indexer import ROUND
from webapp.history.seat_history import hidden_shoe
from webapp.questions.chart_hands import ChartPlace
from webapp.store.history_index import HistoryIndex
from webapp.store.pacing import PAUSE_SECONDS
from webapp.store.reviews import ReviewStore
from webapp.store.tables import TableStore

MOST_ROUNDS = 36
_LATEST_OF_A_CELL = 3
_ROUNDS_A_CHUNK = 100


@dataclass(frozen=True, slots=True)
class Mistakes:
    store: TableStore
    index: HistoryIndex
    seat: int

    def latest_rounds(self, cells: Collection[ChartPlace]) -> list[int]:
        """The numbers of the rounds that hold the last few mistakes in each of these cells."""
        tallies = {ChartPlace(row.hand, row.up): row.mistakes for row in self.index.cells(self.seat)}
        wanted = Counter({cell: min(tallies.get(cell, 0), _LATEST_OF_A_CELL) for cell in cells})
        found, before = [], self.index.bookmark().table.round_number + 1
        while +wanted and (rows := self.index.rounds_before(self.seat, before, _ROUNDS_A_CHUNK, True)):
            for row in rows:
                marks = ROUND.decode(row.record).marks
                if missed := wanted & Counter(_cell(mark) for mark in marks if mark.verdict == "mistake"):
                    found.append(row.number)
                    wanted -= missed
            before = rows[-1].number
            gevent.sleep(PAUSE_SECONDS)
        return found[:MOST_ROUNDS]

    def in_rounds(self, numbers: Collection[int], cells: Collection[ChartPlace]) -> list[Miss]:
        """Oldest first."""
        reviews, hidden = ReviewStore(self.store.database, self.index.table_id), self._hidden_shoes()
        misses = []
        for row in self.index.rounds_numbered(self.seat, numbers):
            for review in reviews.between(row.first_seq, row.last_seq):
                mark = MARK.decode(review.mark) if review.mark else None
                if review.seat == self.seat and mark and mark.verdict == "mistake" and _cell(mark) in cells:
                    decision = DECISION.decode(review.move)
                    misses.append(Miss(decision, mark, ROUND.decode(row.record).shoe in hidden))
        return misses

    def _hidden_shoes(self) -> tuple[int, ...]:
        """A round that began in one of these may hold a count that the table hides."""
        table_id = self.index.table_id
        if (number := hidden_shoe(self.store, table_id, self.seat)) is None:
            return ()
        table = self.store.load(table_id).table
        began_in_a_round = len(table.shoe.order) < len(DECK) * table.rules.decks
        return (number - 1, number) if began_in_a_round else (number,)


def _cell(mark: Mark) -> ChartPlace:
    return ChartPlace(mark.hand, mark.up)

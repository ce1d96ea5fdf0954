"""One seat's books in memory, so that the coach reads nothing back and writes once for many moves.

The moves on file are the truth. A grade that is lost before it is written is worked out again from them.
"""

from webapp.coach.figures import RecentFigures
from webapp.coach.moves import BET, MOVE, Bet, Decision, Game, Kind, kind_of
from webapp.coach.reviewer import Reviewer, Ungraded, tally_of
from webapp.engine.cards import DECK
from webapp.engine.table import Table
from webapp.jobs.odds import Odds
from webapp.live.messages import TrendPoint
from webapp.store.reviews import ReviewStore, Tally, add_up
from webapp.store.table_log import TableState

ENTRIES_A_WRITE = 25
"""Of the table's log. It divides the history's step, so that the history finds the grades written."""
_MOST_NEW_MOVES = 25
_FEWEST_CARDS_A_ROUND = 3


class Books:
    def __init__(self, seat: int, store: ReviewStore, odds: Odds, figures: RecentFigures) -> None:
        self._seat = seat
        self._store = store
        self._odds = odds
        self._figures = figures
        self._reviewer = Reviewer(store, odds)
        self._moved_at = 0
        self._latest: dict[Kind, Bet | Decision | None] = {}
        self._new: list[tuple[int, Bet | Decision]] | None = None
        """The moves that the totals lack, each with its `seq`. None if only the database knows them."""
        self._unwritten: list[Tally] = []
        self._shoe_number = 0
        self._trend: dict[int, TrendPoint] = {}
        self.totals: dict[str, float] = {}

    def follow(self, state: TableState) -> None:
        """A move that was not added here may have been filed by another server."""
        if (moved_at := state.last_moves.get(self._seat, 0)) != self._moved_at:
            self._moved_at, self._latest, self._new = moved_at, {}, None

    def add(self, before: TableState, move: Bet | Decision) -> None:
        """For a move that has been committed, as the next after `before`."""
        self.follow(before)
        self._moved_at, self._latest[kind_of(move)] = before.seq + 1, move
        if self._new is not None and len(self._new) < _MOST_NEW_MOVES:
            self._new.append((self._moved_at, move))
        else:
            self._new = None

    def latest(self, kind: Kind) -> Bet | Decision | None:
        if kind in (latest := self._latest):
            return latest[kind]
        rows = self._store.latest(self._seat, kind, 1)
        return latest.setdefault(kind, MOVE.decode(rows[0].move) if rows else None)

    def awaited(self) -> list[Game]:
        """One for each decision that waits for its list of index plays."""
        return self._reviewer.awaited_by(self._seat)

    def trend(self, table: Table, *ahead: TrendPoint) -> list[TrendPoint]:
        """With friends a seat may answer more than once before a deal, and the last answer stands."""
        points = self._trend if self._shoe_number == table.shoe.number else {}
        return list((points | {point.dealt: point for point in ahead}).values())

    def catch_up(self, state: TableState) -> None:
        """Brings the totals and the trend up to date."""
        while new := self._new:
            seq, move = new[0]
            tally = tally_of(seq, self._seat, move, self._odds, recent=self._figures)
            del new[0]
            self._enter(move, tally)
        if self._new is None:
            self._read(state.table)
        elif (
            self._unwritten and (self._unwritten[0].seq - 1) // ENTRIES_A_WRITE < state.seq // ENTRIES_A_WRITE
        ):
            self.write()

    def write(self) -> None:
        tallies, self._unwritten = self._unwritten, []
        self._store.tally(tallies)

    def _enter(self, move: Bet | Decision, tally: Tally | Ungraded) -> None:
        if isinstance(tally, Ungraded):
            self._new = None
            return
        add_up(self.totals, tally.amounts)
        self._unwritten.append(tally)
        if isinstance(move, Bet):
            self._plot(move, tally.edge)
        elif move.standard == "index":
            # Its list may be gone by the time that it would be graded again.
            self.write()

    def _read(self, table: Table) -> None:
        self.write()
        moved_at = self._moved_at
        self._reviewer.catch_up()
        self.totals = self._store.totals(self._seat)
        bets = self._store.latest(self._seat, "bet", len(table.shoe.shown) // _FEWEST_CARDS_A_ROUND + 1)
        self._trend = {}
        for row in reversed(bets):
            self._plot(BET.decode(row.move), row.edge)
        # Another coach may have added a later move to the totals, or may add one that awaits its list.
        newest = [*bets[:1], *self._store.latest(self._seat, "decision", 1)]
        if moved_at == self._moved_at and all(row.seq <= moved_at for row in newest) and not self.awaited():
            self._new = []

    def _plot(self, bet: Bet, edge: float | None) -> None:
        if bet.shoe_number != self._shoe_number:
            self._shoe_number, self._trend = bet.shoe_number, {}
        point = point_of(bet, edge)
        self._trend[point.dealt] = point


def point_of(bet: Bet, edge: float | None) -> TrendPoint:
    return TrendPoint(bet.rules.decks * len(DECK) - sum(bet.unseen), bet.true_count, edge)

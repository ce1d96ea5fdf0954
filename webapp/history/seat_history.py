"""What one seat's history shows. Every read is by key, so none grows with the length of the game."""

from collections.abc import Iterator
from dataclasses import dataclass

import gevent
from msgspec import Struct
from msgspec.structs import replace

from webapp.coach.betting import BetExplanation, explain_bet
from webapp.coach.explanations import Explanation, explain
from webapp.coach.figures import figures_by, figures_of
from webapp.coach.marks import MARK, Mark
from webapp.coach.moves import MOVE, Decision, Standard
from webapp.coach.words import list_in_force
from webapp.engine.rules import Rules
from webapp.engine.steps import Step, steps
from webapp.engine.view import View, view
from webapp.history.finished_rounds import bet_among, stretches, viewer_of
from webapp.history.indexer import ROUND
from webapp.history.rounds import GameSoFar, Round
from webapp.jobs.odds import Odds
from webapp.odds.published_indices import published_list
from webapp.store.history_index import CellRow, HistoryIndex, RoundRow
from webapp.store.pacing import PAUSE_SECONDS
from webapp.store.reviews import ReviewStore
from webapp.store.tables import TableStore
from webapp.text import Text

ROUNDS_A_PAGE = 10
_CHART_POINTS = 200
_ROUNDS_A_CHUNK = 25

OverTime = list[tuple[int, GameSoFar]]


@dataclass(frozen=True, slots=True)
class Page:
    rounds: list[Round]
    """Newest first."""
    newer: int | None
    """The `before` of the next page in that direction, if there is one."""
    older: int | None


class ReplayMove(Struct, frozen=True):
    """One entry of a replay: the view before it, its steps, and its grade if it was the viewer's."""

    view: View
    steps: list[Step]
    explanation: Explanation | None = None
    standard: Standard | None = None
    index_list: Text | None = None


@dataclass(frozen=True, slots=True)
class Replay:
    round: Round
    bet: BetExplanation | None
    moves: list[ReplayMove]
    previous: int | None
    next: int | None


@dataclass(frozen=True, slots=True)
class Overview:
    catching_up: tuple[int, int] | None
    """How many rounds are indexed, of how many."""
    rules: Rules
    over_time: OverTime
    cells: list[CellRow]


def hidden_shoe(store: TableStore, table_id: str, seat: int) -> int | None:
    """The number of the shoe in play, if the seat has hidden its count."""
    if store.hides_count(table_id, seat):
        return store.load(table_id).table.shoe.number
    return None


class History:
    """It holds the rounds that had been indexed when it was made, less any count that the table hides."""

    def __init__(self, store: TableStore, index: HistoryIndex, seat: int) -> None:
        self._store = store
        self._index = index
        self._seat = seat
        self.last_round = index.bookmark().table.round_number
        self._hidden_shoe = hidden_shoe(store, index.table_id, seat)

    def overview(self, caught_up: bool) -> Overview:
        table = self._store.load(self._index.table_id).table
        behind = None if caught_up else (self.last_round, table.rounds_finished)
        return Overview(
            behind, table.rules, self._over_time(), self._index.cells(self._seat) if self.last_round else []
        )

    def _over_time(self) -> OverTime:
        """How the game stood after evenly spaced rounds, the last among them."""
        latest = self._index.rounds_before(self._seat, self.last_round + 1, 1)
        numbers = {
            -(-row.number * point // _CHART_POINTS) for row in latest for point in range(1, _CHART_POINTS + 1)
        }
        rows = self._index.rounds_numbered(self._seat, numbers)
        return [(row.number, ROUND.decode(row.record).standing) for row in rows]

    def page(self, before: int | None, flawed_only: bool) -> Page:
        before = min(before or self.last_round + 1, self.last_round + 1)
        rows = self._index.rounds_before(self._seat, before, ROUNDS_A_PAGE + 1, flawed_only)
        newer = self._index.rounds_after(self._seat, before - 1, ROUNDS_A_PAGE, flawed_only)
        return Page(
            [self._shown(row) for row in rows[:ROUNDS_A_PAGE]],
            newer=newer[-1].number + 1 if newer else None,
            older=rows[-2].number if len(rows) > ROUNDS_A_PAGE else None,
        )

    def has_several_spots(self) -> bool:
        latest = self._index.rounds_before(self._seat, self.last_round + 1, 1)
        return any(ROUND.decode(row.record).standing.several_spots for row in latest)

    def every_round(self) -> Iterator[list[Round]]:
        """Oldest first, a few at a time, with a pause for other players after each few."""
        reached = 0
        while reached < self.last_round and (
            rows := self._index.rounds_after(self._seat, reached, _ROUNDS_A_CHUNK)
        ):
            yield [self._shown(row) for row in rows]
            reached = rows[-1].number
            gevent.sleep(PAUSE_SECONDS)

    def replay(self, number: int, flawed_only: bool, odds: Odds) -> Replay | None:
        """None unless the seat has finished that round. `flawed_only` chooses its neighbours."""
        index, seat = self._index, self._seat
        if not 0 < number <= self.last_round or not (rows := index.rounds_numbered(seat, [number])):
            return None
        row, played = rows[0], self._shown(rows[0])
        start = index.bookmark(before=row.first_seq)
        later = stretches(start, self._store.log_of(index.table_id).follow(start))
        # It is missing if the table has just been erased.
        if not (stretch := next((each for each in later if each.after.seq == row.last_seq), None)):
            return None
        reviews = ReviewStore(self._store.database, index.table_id).between(row.first_seq, row.last_seq)
        filed = {review.seq: MOVE.decode(review.move) for review in reviews if review.seat == seat}
        marks = {review.seq: MARK.decode(review.mark) for review in reviews if review.mark}
        bet = bet_among(filed.values())
        hidden = stretch.closing.shoe.number == self._hidden_shoe
        viewer, moves = viewer_of(seat, bet, sees_count=not hidden), []
        for table, entry in stretch.moves_since_seated(seat):
            move = ReplayMove(view(table, viewer), steps(table, entry.events, viewer))
            if isinstance(decision := filed.get(entry.seq), Decision):
                move = _graded(move, decision, marks.get(entry.seq), hidden, odds)
            moves.append(move)
        previous, following = (
            next((row.number for row in find(seat, number, 1, flawed_only)), None)
            for find in (index.rounds_before, index.rounds_after)
        )
        graded_bet = explain_bet(bet, hidden) if bet else None
        return Replay(played, graded_bet, moves, previous, following)

    def _shown(self, row: RoundRow) -> Round:
        played = ROUND.decode(row.record)
        hidden = played.shoe == self._hidden_shoe
        return replace(played, running_count=None, true_count=None) if hidden else played


def _graded(move: ReplayMove, decision: Decision, mark: Mark | None, hidden: bool, odds: Odds) -> ReplayMove:
    """It needs no generated list, since a mark keeps its index play."""
    if decision.standard != "index":
        standard = "blind" if hidden else decision.standard
        taught = explain(decision, figures_of(decision, odds), standard, hidden)
        return replace(move, explanation=taught, standard=standard)
    if mark is None:
        return move
    game = decision.rules, decision.system
    if mark.indexed:
        figures = figures_by(decision, odds, mark.indexed)
    else:
        # No index play governed it, or its mark is from when there was only the published list.
        figures = figures_of(decision, odds, published_list(*game))
    taught = explain(decision, figures, "index", hidden)
    return replace(move, explanation=taught, standard="index", index_list=list_in_force(*game))

"""Cuts a log into finished rounds. A round that is still being played is never given out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from webapp.coach.moves import Bet, Decision
from webapp.engine.count import SYSTEMS
from webapp.engine.events import RoundEnded
from webapp.engine.evolve import replay
from webapp.engine.table import Table
from webapp.engine.view import Viewer
from webapp.store.table_log import Entry, TableState


@dataclass(frozen=True, slots=True)
class Stretch:
    """From one moment at which nothing is staked to the next: a round, or a move such as a rebuy."""

    moves: Sequence[tuple[Table, Entry]]
    """Each entry with the table before it. The shuffle after a round is left out."""
    after: TableState

    @property
    def closing(self) -> Table:
        before, last = self.moves[-1]
        return replay(before, last.events)

    @property
    def first_seq(self) -> int:
        return self.moves[0][1].seq

    @property
    def is_round(self) -> bool:
        return self.after.table.round_number > self.moves[0][0].round_number

    def moves_since_seated(self, seat: int) -> list[tuple[Table, Entry]]:
        """A player may sit down after others have bet."""
        return [(table, entry) for table, entry in self.moves if seat < len(table.seats)]


def stretches(start: TableState, later: Iterable[tuple[Entry, TableState]]) -> Iterator[Stretch]:
    table, moves = start.table, []
    for entry, state in later:
        moves.append((table, _until_round_ends(entry)))
        table = state.table
        if not table.in_round and not table.bets_placed:
            yield Stretch(moves, state)
            moves = []


def bet_among(moves: Iterable[Bet | Decision]) -> Bet | None:
    """Of one seat's moves in a round. It may have sat out, and then bet after all."""
    return next((move for move in moves if isinstance(move, Bet) and move.spots), None)


def viewer_of(seat: int, bet: Bet | None, sees_count: bool = True) -> Viewer:
    """Counts in the system that the player was using at the time."""
    return Viewer(seat, sees_count, SYSTEMS[bet.system if bet else "hi-lo"])


def _until_round_ends(entry: Entry) -> Entry:
    if RoundEnded() not in entry.events:
        return entry
    return replace(entry, events=entry.events[: entry.events.index(RoundEnded()) + 1])

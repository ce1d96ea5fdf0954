"""A shoe for one learner. Its seed and the moves so far settle every card, so nothing else is stored."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count

from msgspec.structs import replace

from webapp.classroom.room import dealing
from webapp.engine.count import HI_LO, true_count
from webapp.engine.events import Event
from webapp.engine.evolve import replay
from webapp.engine.legal import ACTIONS
from webapp.engine.rules import DEFAULT_RULES
from webapp.engine.steps import steps
from webapp.engine.table import Table
from webapp.engine.view import Viewer, view
from webapp.exercises.model import Moves
from webapp.exercises.screen import Felt, Shows
from webapp.live.shuffling import Shuffler
from webapp.odds.basic import Charts, basic_move

_CARDS_TO_SPARE = 20
"""After a skip, so that the high count is not shuffled away at once."""


@dataclass(frozen=True, slots=True)
class SeededShoe:
    """A move is an action, or the stake of a bet."""

    seed: str
    stack: str = ""
    skip_to: int | None = None

    def table(self, moves: Moves) -> Table:
        """Raises InputError if the engine refuses a move."""
        return _played(self, moves)[0]

    def felt(self, moves: Moves, shows: Shows, animated: int = 1) -> Felt:
        """With the steps of the last `animated` moves."""
        viewer, first = Viewer(dealing.SEAT, sees_count=bool(shows)), max(len(moves) - animated, 0)
        latest = [event for end in range(first, len(moves)) for event in _played(self, moves[: end + 1])[1]]
        shown = steps(self.table(moves[:first]), latest, viewer)
        return Felt(view(self.table(moves), viewer), tuple(shown), shows)

    def basic_line(self, rounds: int, charts: Charts) -> list[Moves]:
        """Basic strategy's moves from the start, up to the end of each round."""
        moves: Moves = ()
        ends: list[Moves] = []
        while len(ends) < rounds:
            moves = (*moves, basic_move(self.table(moves), dealing.SEAT, charts))
            ends += [] if self.table(moves).in_round else [moves]
        return ends


@lru_cache(maxsize=2048)
def _played(shoe: SeededShoe, moves: Moves) -> tuple[Table, list[Event]]:
    """The table, and the last move's events. Every request takes all of a learner's moves again."""
    if not moves:
        return _opening(shoe), []
    before, move = shoe.table(moves[:-1]), moves[-1]
    action = next((action for action in ACTIONS if action == move), None)
    happened = dealing.play(before, action or "bet", 0 if action else int(move), Shuffler(shoe.seed))
    return replay(before, happened), happened


def _opening(shoe: SeededShoe) -> Table:
    table = replay(Table(), dealing.opening(DEFAULT_RULES, shoe.stack, shoe.seed))
    attempts = count()
    while shoe.skip_to:
        if skipped := _skipped(table, shoe.skip_to):
            return skipped
        table = replay(Table(), dealing.opening(DEFAULT_RULES, seed=f"{shoe.seed}/{next(attempts)}"))
    return table


def _skipped(table: Table, target: int) -> Table | None:
    """The cards go straight to the tray, since playing them would need the odds."""
    order = table.shoe.order
    counts = accumulate(HI_LO.tags[card] for card in order[: -table.cut - _CARDS_TO_SPARE])
    for drawn, running in enumerate(counts, start=1):
        if true_count(running, len(order) - drawn) >= target:
            gone = order[:drawn]
            return replace(table, shoe=replace(table.shoe, drawn=drawn, discards=gone, shown=gone))
    return None

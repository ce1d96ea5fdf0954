"""What a chart prints for a list of index plays: the counts at which each cell's play changes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from webapp.engine.cards import ACE, TEN
from webapp.odds.indices import PRECEDENCE, IndexList, by_count
from webapp.odds.lookup import basic_action, total_row
from webapp.odds.model import VALUES, Action, Chart, ChartCell, value_name

_VALUE_OF = {value_name(value): value for value in VALUES}


@dataclass(frozen=True, slots=True)
class Mark:
    hand: str
    up: str
    play: int
    """Its place in the list. A pair's cell also shows the plays of its total."""
    index: int
    action: Action
    is_below: bool
    """Take `action` below the index, and not at or above it."""
    unless: Action | None
    """The mark counts only where this is not allowed, as after a draw."""


def marks_of(chart: Chart, indices: IndexList) -> list[Mark]:
    """They are read off `indexed_action`, so the chart says what the coach grades."""
    return [
        mark
        for cell in chart.cells
        for mark in sorted(
            _cell_marks(chart, indices, cell), key=lambda mark: (bool(mark.unless), mark.index)
        )
    ]


def _cell_marks(chart: Chart, indices: IndexList, cell: ChartCell) -> Iterator[Mark]:
    player, up = _two_cards(cell.hand), _VALUE_OF[cell.up]
    rows = (cell.hand, total_row(player))
    unmarked = {at: play for at, play in enumerate(indices.plays) if play.up == up and play.hand in rows}
    legal = [action for action in PRECEDENCE if action in cell.ev]
    unless = None
    while unmarked and len(legal) > 1:
        for index, below, above, is_below in _changes(chart, indices, player, up, legal):
            causes = [
                at for at, play in unmarked.items() if play.index == index and play.decides in (below, above)
            ]
            if causes:
                at = max(
                    causes,
                    key=lambda at: (PRECEDENCE.index(unmarked[at].decides), unmarked[at].hand == cell.hand),
                )
                yield Mark(cell.hand, cell.up, at, index, below if is_below else above, is_below, unless)
                del unmarked[at]
        unless = legal.pop()
        # The total's own row tells what to do with a pair that has fewer choices.
        unmarked = {at: play for at, play in unmarked.items() if play.hand == cell.hand}


def _changes(
    chart: Chart, indices: IndexList, player: Sequence[int], up: int, legal: Collection[str]
) -> Iterator[tuple[int, Action, Action, bool]]:
    """Each count at which the play changes, from what to what, and whether that leads to basic strategy."""
    plays = by_count(chart, indices, player, up, legal)
    actions = [plays.lowest, *(action for _, action in plays.changes)]
    basic = basic_action(chart, player, up, legal)
    home = actions.index(basic) if basic in actions else 0
    for place, (index, above) in enumerate(plays.changes):
        yield index, actions[place], above, place < home


def _two_cards(row: str) -> tuple[int, int]:
    kind, name = row.split()
    if kind == "pair":
        return _VALUE_OF[name], _VALUE_OF[name]
    low = ACE if kind == "soft" else max(2, int(name) - TEN)
    return low, int(name) - (11 if kind == "soft" else low)

"""Finds a hand's row and its play in a chart."""

from collections.abc import Collection, Sequence

from webapp.odds.model import (
    Action,
    Chart,
    ChartCell,
    hand_value,
    is_pair,
    value_name,
)


def total_row(player: Sequence[int]) -> str:
    """The chart row for a hand's total."""
    value = hand_value(player)
    return f"{'soft' if value.soft else 'hard'} {value.total}"


def pair_row(value: int) -> str:
    return f"pair {value_name(value)}"


def basic_cell(chart: Chart, player: Sequence[int], up: int, legal: Collection[str]) -> ChartCell | None:
    """The cell that advises this hand. A 21 or a bust has none."""
    column = value_name(up)
    if is_pair(player):
        cell = chart.at[pair_row(player[0]), column]
        # A pair that should be split and cannot be is played as its total.
        if best_of(cell.ev, {*legal, "split"}) in legal:
            return cell
    return chart.at.get((total_row(player), column))


def basic_action(chart: Chart, player: Sequence[int], up: int, legal: Collection[str]) -> Action:
    """The chart's best play among `legal`, which holds "stand" as it does at every decision."""
    cell = basic_cell(chart, player, up, legal)
    return best_of(cell.ev, legal) if cell else "stand"


def best_of(ev: dict[Action, float], allowed: Collection[str]) -> Action:
    return max((action for action in ev if action in allowed), key=ev.__getitem__, default="stand")

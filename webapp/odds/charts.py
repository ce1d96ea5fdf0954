"""Basic strategy: the first decision by total, from a full shoe."""

from dataclasses import replace
from functools import cache

from webapp.engine.rules import Rules
from webapp.odds.lookup import pair_row, total_row
from webapp.odds.model import VALUES, Action, Chart, ChartCell, full_shoe, is_pair, value_name
from webapp.odds.openings import ACTIONS, ILLEGAL, Openings, openings
from webapp.odds.play import TWO_CARD_HANDS

ROWS = (
    *(f"hard {total}" for total in range(5, 20)),
    *(f"soft {total}" for total in range(13, 21)),
    *(pair_row(value) for value in VALUES),
)
EXTRA_ROWS = ("hard 4", "hard 20", "soft 12")


def build_chart(rules: Rules) -> Chart:
    cells: dict[tuple[str, int], ChartCell] = {}
    dealt = openings(rules, full_shoe(rules.decks), dry=0.0)
    for up in VALUES:
        for row in (*ROWS, *EXTRA_ROWS):
            ev = _average(dealt, up, hands_making(row))
            if row in EXTRA_ROWS:
                ev.pop("split", None)
            cells[row, up] = _cell(row, up, ev)
        for value in VALUES:
            # A pair that cannot be split is played as its total, and the chart must say the same.
            if (cell := cells[pair_row(value), up]).action == "split":
                cells[cell.hand, up] = replace(cell, fallback=cells[total_row((value, value)), up].action)
    return Chart(
        cells=tuple(cells[row, up] for row in ROWS for up in VALUES),
        extra=tuple(cells[row, up] for row in EXTRA_ROWS for up in VALUES),
    )


@cache
def hands_making(row: str) -> list[int]:
    """A total leaves out its pair, which has a row of its own, unless nothing else makes it."""
    return [
        column
        for column, cards in enumerate(TWO_CARD_HANDS)
        if row == (pair_row(cards[0]) if is_pair(cards) and row not in EXTRA_ROWS else total_row(cards))
    ]


def _average(dealt: Openings, up: int, columns: list[int]) -> dict[Action, float]:
    """Each legal action's value over these hands, given that the round goes on."""
    chance = dealt.chance[up - 1, columns]
    goes_on = chance @ dealt.plays_on[up - 1, columns]
    return {
        action: float(chance @ values / goes_on)
        for action, values in zip(ACTIONS, dealt.values[:, up - 1, columns], strict=True)
        if values[0] != ILLEGAL
    }


def _cell(row: str, up: int, ev: dict[Action, float]) -> ChartCell:
    best, second, *_ = sorted(ev, key=ev.__getitem__, reverse=True)
    fallback = None if best in ("hit", "stand") else second
    return ChartCell(row, value_name(up), best, fallback, ev, ev[best] - ev[second])

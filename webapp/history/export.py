"""Rounds as a CSV file that a spreadsheet opens as it is. docs/history.md describes the columns.

No text starts with a sign or looks like a date or a time, so none is taken for a formula or converted.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from math import floor

from webapp.engine.chips import CHIP
from webapp.engine.table import MAX_SPOTS_A_SEAT
from webapp.history.rounds import Round
from webapp.text.spreadsheet import BYTE_ORDER_MARK, Cell, csv_lines


def _each(parts: Iterable[object]) -> str:
    return " | ".join(map(str, parts))


def _floored(true_count: float | None) -> float | None:
    """So that 2.996 never reads as 3."""
    return None if true_count is None else floor(round(true_count * 100, 6)) / 100


def _on_spot(spot: int, amount: str, played: Round) -> float | None:
    return getattr(played.spots[spot], amount) / CHIP if spot < len(played.spots) else None


_COLUMNS: Mapping[str, Callable[[Round], Cell]] = {
    "round": lambda played: played.number,
    "time": lambda played: f"{datetime.fromtimestamp(played.played_at, UTC):%Y-%m-%dT%H:%M:%SZ}",
    "shoe": lambda played: played.shoe,
    "system": lambda played: played.system,
    "running_count": lambda played: played.running_count,
    "true_count": lambda played: _floored(played.true_count),
    "bet": lambda played: played.bet / CHIP,
    "ramp_bet": lambda played: played.ramp_bet and played.ramp_bet / CHIP,
    "cards": lambda played: _each(" ".join(hand.cards) for hand in played.hands),
    "dealer_cards": lambda played: " ".join(played.dealer.cards),
    "dealer_total": lambda played: played.dealer.total,
    "outcomes": lambda played: _each(hand.outcome for hand in played.hands),
    "insurance": lambda played: played.insurance / CHIP,
    "net": lambda played: played.net / CHIP,
    "chips": lambda played: played.standing.chips / CHIP,
    "bought": lambda played: played.standing.bought / CHIP,
    "result": lambda played: played.standing.result / CHIP,
    "decisions": lambda played: len(played.marks),
    "mistakes": lambda played: played.mistakes,
    "mistakes_cost": lambda played: sum(mark.cost for mark in played.marks) / CHIP,
    "plays": lambda played: _each(mark.chosen for mark in played.marks),
    "advised": lambda played: _each(mark.advised for mark in played.marks),
    "grades": lambda played: _each(mark.verdict for mark in played.marks),
    "standards": lambda played: _each(mark.standard for mark in played.marks),
    "rules": lambda played: played.rules,
}
_SPOT_COLUMNS: Mapping[str, Callable[[Round], Cell]] = {
    "spots": lambda played: len(played.spots),
    "hand_spots": lambda played: _each(hand.spot + 1 for hand in played.hands),
    "play_spots": lambda played: _each(
        "all" if mark.hand == "insurance" else mark.spot + 1 for mark in played.marks
    ),
    **{
        f"{amount}_{spot + 1}": partial(_on_spot, spot, amount)
        for spot in range(MAX_SPOTS_A_SEAT)
        for amount in ("bet", "net")
    },
}


def csv_chunks(batches: Iterable[Sequence[Round]], several_spots: bool, decimal_comma: bool) -> Iterator[str]:
    columns = {**_COLUMNS, **_SPOT_COLUMNS} if several_spots else _COLUMNS
    yield BYTE_ORDER_MARK + csv_lines([columns], decimal_comma)
    for batch in batches:
        yield csv_lines(([column(played) for column in columns.values()] for played in batch), decimal_comma)

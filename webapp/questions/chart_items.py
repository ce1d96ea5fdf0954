"""The cells of the strategy chart, as things to learn."""

from collections.abc import Collection, Iterator
from functools import partial
from random import Random
from typing import Literal

from webapp.engine.rules import Rules
from webapp.odds.lookup import best_of
from webapp.odds.model import Chart, ChartCell, is_pair
from webapp.questions.chart_hands import (
    INSURANCE,
    UPCARDS,
    ChartPlace,
    DealtHand,
    Plays,
    Values,
    deal,
    first_choices,
    three_card_hands,
    two_card_hands,
)
from webapp.questions.items import Item
from webapp.text import InputError, Text, quoted
from webapp.text.numbers import plain_signs

Hands = Literal["all", "hard", "soft", "pair"]

_DRAWN_SHARE = 0.25
_TRICKY_WEIGHT = 4
"""For a row whose play depends on the upcard, against 1 for a row such as hard 19."""
_ALWAYS_LEGAL = ("hit", "stand")


def read_cells(text: str) -> tuple[ChartPlace, ...]:
    """From "hard 16:T,pair 8:A". Raises InputError for a cell that is neither insurance nor in a chart."""
    cells = []
    for written in filter(None, map(str.strip, plain_signs(text.replace("+", " ")).split(","))):
        hand, _, up = written.partition(":")
        kind, _, name = hand.strip().partition(" ")
        row = f"{kind.lower()} {name.upper()}".strip().replace("pair 10", "pair T")
        cell = ChartPlace(row, up.strip().upper().replace("10", "T"))
        if cell != INSURANCE and (cell.hand not in two_card_hands() or cell.up not in UPCARDS):
            problem = Text("The chart has no cell %(cell)s. Write one as hard 16:T, soft 18:9 or pair 8:A.")
            raise InputError("bad_cell", problem.filled(cell=quoted(written)))
        cells.append(cell)
    return tuple(dict.fromkeys(cells))


def chart_items(
    rules: Rules, chart: Chart, hands: Hands = "all", only: Collection[ChartPlace] = ()
) -> list[Item[DealtHand]]:
    """A key ends in the play, so a cell that a change of rules alters is learnt afresh."""
    if only:
        cells = [cell for cell in chart.at.values() if ChartPlace(cell.hand, cell.up) in only]
    else:
        cells = [cell for cell in chart.cells if hands == "all" or cell.hand.startswith(hands)]
    plays = first_choices(chart)
    return [item for cell in cells for item in _items_of(rules, plays, cell)]


def _items_of(rules: Rules, plays: Plays, charted: ChartCell) -> Iterator[Item[DealtHand]]:
    cell = ChartPlace(charted.hand, charted.up)
    dealt, drawn = two_card_hands()[cell.hand], three_card_hands(plays, cell)
    weight = _TRICKY_WEIGHT if len({plays[cell.hand, up] for up in UPCARDS}) > 1 else 1
    # Two cards make hard 4, hard 20 and soft 12 only as a pair, played as its total if it cannot be split.
    short = is_pair(dealt[0]) and not cell.hand.startswith("pair") and rules.max_hands > 1
    play = best_of(charted.ev, {*_ALWAYS_LEGAL, "surrender"}) if short else charted.action
    alike = drawn if play in _ALWAYS_LEGAL else []
    yield Item(f"{cell.key}:{play}", cell.label, partial(_ask, rules, cell, dealt, alike, short), weight)
    if drawn and not alike:
        label = Text("%(cell)s, on three cards", cell=cell.label)
        key = f"{cell.key}:{best_of(charted.ev, _ALWAYS_LEGAL)}:drawn"
        yield Item(key, label, partial(_ask, rules, cell, drawn, [], False))


def _ask(
    rules: Rules, cell: ChartPlace, usual: list[Values], drawn: list[Values], short: bool, dice: Random
) -> DealtHand:
    if drawn and (short or dice.random() < _DRAWN_SHARE):
        return DealtHand(rules, *deal(dice, drawn, cell.up))
    return DealtHand(rules, *deal(dice, usual, cell.up), short_of_chips=short)

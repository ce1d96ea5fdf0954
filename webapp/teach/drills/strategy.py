"""Basic strategy: the best play for a hand against an upcard."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Literal

from webapp.engine.legal import Action
from webapp.engine.numbers import plain_signs
from webapp.engine.rules import Rules
from webapp.engine.text import InputError, Text, quoted
from webapp.odds.model import Chart, ChartCell, HandOdds, basic_action, best_of, is_pair, value_name
from webapp.teach.drills.hands import (
    UPCARDS,
    Cell,
    PlayQuestion,
    Plays,
    Values,
    deal,
    first_choices,
    three_card_hands,
    two_card_hands,
)
from webapp.teach.drills.items import Item, Marking
from webapp.teach.figures import DEAD_HEAT, play_figures
from webapp.teach.grading import NEAR_TIE
from webapp.teach.moves import Decision
from webapp.teach.reasons import reasons
from webapp.teach.words import VERBS

Hands = Literal["all", "hard", "soft", "pair"]

_DRAWN_SHARE = 0.25
_TRICKY_WEIGHT = 4
"""For a row whose play depends on the upcard, against 1 for a row such as hard 19."""
_ALWAYS_LEGAL = ("hit", "stand")


@dataclass(frozen=True, slots=True)
class ChartRow:
    """How this very hand is played against each upcard."""

    plays: dict[str, Action]
    up: str


def read_cells(text: str, also: Collection[Cell] = ()) -> tuple[Cell, ...]:
    """From "hard 16:T,pair 8:A". Raises InputError for a cell that is in no chart, nor in `also`."""
    cells = []
    for written in filter(None, map(str.strip, plain_signs(text.replace("+", " ")).split(","))):
        hand, _, up = written.partition(":")
        kind, _, name = hand.strip().partition(" ")
        row = f"{kind.lower()} {name.upper()}".strip().replace("pair 10", "pair T")
        cell = Cell(row, up.strip().upper().replace("10", "T"))
        if cell not in also and (cell.hand not in two_card_hands() or cell.up not in UPCARDS):
            problem = Text("The chart has no cell %(cell)s. Write one as hard 16:T, soft 18:9 or pair 8:A.")
            raise InputError("bad_cell", problem.filled(cell=quoted(written)))
        cells.append(cell)
    return tuple(dict.fromkeys(cells))


def items(
    rules: Rules, chart: Chart, hands: Hands = "all", only: Collection[Cell] = ()
) -> list[Item[PlayQuestion]]:
    """A key ends in the play, so a cell that a change of rules alters is learnt afresh."""
    if only:
        cells = [cell for cell in chart.at.values() if Cell(cell.hand, cell.up) in only]
    else:
        cells = [cell for cell in chart.cells if hands == "all" or cell.hand.startswith(hands)]
    plays = first_choices(chart)
    return [item for cell in cells for item in _items_of(rules, plays, cell)]


def mark(question: PlayQuestion, given: str, chart: Chart, odds: HandOdds) -> Marking:
    """`odds` are those of the question's position."""
    chosen, position, legal = question.read_action(given), question.position, question.legal
    bet = question.rules.min_bet
    decision = Decision(question.rules, None, 0, question.cards, question.up, 1, bet, legal, chosen)
    figures = play_figures(decision, None, odds, chart)
    values, basic = figures.full_shoe, figures.basic
    plays: dict[str, Action] = {
        name: basic_action(chart, position.player, up, legal) for name, up in UPCARDS.items()
    }
    row = ChartRow(plays, value_name(position.up))
    shortfall = values.ev[basic] - values.ev[chosen]
    if chosen != basic and shortfall <= DEAD_HEAT:
        exception = Text("The chart says %(basic)s, but these very cards are an exception.")
        headline = Text("Right: %(answer)s", answer=VERBS[chosen])
        return Marking("better", headline, (exception.filled(basic=VERBS[basic]),), row)
    why = reasons(decision, figures, values, basic)
    if chosen != basic and shortfall <= NEAR_TIE:
        return Marking("close", Text("Close, but the chart says %(answer)s", answer=VERBS[basic]), why, row)
    return mark_play(chosen, basic, why, row)


def mark_play(chosen: Action, answer: Action, why: tuple[Text, ...], working: object) -> Marking:
    if chosen == answer:
        return Marking("right", Text("Right: %(answer)s", answer=VERBS[answer]), why, working)
    return Marking("mistake", Text("The play is to %(answer)s", answer=VERBS[answer]), why, working)


def _items_of(rules: Rules, plays: Plays, charted: ChartCell) -> Iterator[Item[PlayQuestion]]:
    cell = Cell(charted.hand, charted.up)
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
    rules: Rules, cell: Cell, usual: list[Values], drawn: list[Values], short: bool, dice: Random
) -> PlayQuestion:
    if drawn and (short or dice.random() < _DRAWN_SHARE):
        return PlayQuestion(rules, *deal(dice, drawn, cell.up))
    return PlayQuestion(rules, *deal(dice, usual, cell.up), short_of_chips=short)

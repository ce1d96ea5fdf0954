"""Fetches the odds that a move needs, and hands them to `teach`."""

from collections.abc import Callable
from typing import TypeVar

from webapp.engine.text import InputError
from webapp.jobs.odds import Odds
from webapp.teach.figures import Figures, insurance_figures, play_figures
from webapp.teach.moves import Bet, Decision
from webapp.teach.summary import bet_totals, decision_totals

Answer = TypeVar("Answer")


def figures_of(decision: Decision, odds: Odds) -> Figures:
    if decision.about_insurance:
        return insurance_figures(decision)
    rules = decision.rules
    this_shoe = _if_enough_cards(lambda: odds.hand(rules, decision.position)) if decision.unseen else None
    return play_figures(decision, this_shoe, odds.hand(rules, decision.off_the_top), odds.chart(rules))


def edge_of(bet: Bet, odds: Odds) -> float | None:
    return _if_enough_cards(lambda: odds.edge(bet.rules, bet.unseen))


def totals_of(move: Bet | Decision, odds: Odds) -> tuple[float | None, dict[str, float]]:
    """A bet's edge, and what the move adds to its seat's running totals."""
    if isinstance(move, Decision):
        return None, decision_totals(move, figures_of(move, odds))
    edge = edge_of(move, odds)
    return edge, bet_totals(move, edge, odds.edge(move.rules))


def _if_enough_cards(ask: Callable[[], Answer]) -> Answer | None:
    try:
        return ask()
    except InputError:
        return None

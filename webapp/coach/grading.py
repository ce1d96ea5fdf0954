"""Grades a decision against a standard, and prices a mistake."""

from typing import Literal

from msgspec import Struct

from webapp.coach.figures import DEAD_HEAT, Figures, Values
from webapp.coach.moves import Standard
from webapp.engine.legal import Action

Verdict = Literal["right", "close", "better", "mistake"]

NEAR_TIE = 0.01
"""Actions within this share of the bet are as good as each other."""


class Grade(Struct, frozen=True):
    verdict: Verdict
    cost: float
    """In units of the bet, and 0 unless it was a mistake."""
    by_real_cards: bool = False
    """A full shoe's values are against it, and it is the cards left that make it no mistake."""


def values_for(figures: Figures, standard: Standard) -> Values:
    return figures.full_shoe if standard == "blind" else figures.this_shoe or figures.full_shoe


def advised(figures: Figures, standard: Standard) -> Action:
    shoe = figures.this_shoe
    if standard == "index" and figures.indexed:
        return figures.indexed.play
    if standard == "exact" and shoe and shoe.ev[shoe.best] > shoe.ev[figures.basic] + DEAD_HEAT:
        return shoe.best
    return figures.basic


def grade(figures: Figures, chosen: Action, standard: Standard) -> Grade:
    """A play that beats the chart on the cards at hand is a correct deviation, and never a mistake.

    That holds while the count is hidden too: a counter then knows more than the full shoe's values do.
    """
    graded = _by_values(figures, chosen, standard)
    if standard == "blind" and graded.verdict == "mistake":
        real = _by_values(figures, chosen, "basic")
        if real.verdict != "mistake":
            return Grade(real.verdict, 0.0, by_real_cards=True)
    return graded


def _by_values(figures: Figures, chosen: Action, standard: Standard) -> Grade:
    ev, advice = values_for(figures, standard).ev, advised(figures, standard)
    shortfall = ev[advice] - ev[chosen]
    if chosen == advice:
        return Grade("right", 0.0)
    if standard == "index" and figures.indexed:
        # An index is always a close call, so letting near ties pass would leave nothing to practise.
        return Grade("mistake", max(shortfall, 0.0))
    if abs(shortfall) <= NEAR_TIE:
        return Grade("close", 0.0)
    return Grade("mistake", shortfall) if shortfall > 0 else Grade("better", 0.0)

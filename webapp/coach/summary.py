"""Luck and skill. Each move adds to named running totals, and the summary is read from those.

Amounts are in hundredths of a chip. The names are stored, so they never change.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import get_args

from msgspec import Struct

from webapp.coach.figures import Figures
from webapp.coach.grading import grade, values_for
from webapp.coach.moves import Bet, Decision, Standard


class Summary(Struct, frozen=True):
    """result = worth - mistakes_cost - fine_points + luck."""

    rounds: int
    decisions: int
    mistakes: int
    result: int
    worth: float
    """What the bets would win on average with the best play."""
    mistakes_cost: float
    fine_points: float
    """Given up without a mistake: in near ties, and by keeping to basic strategy against the shoe."""
    luck: float


def bet_totals(bet: Bet, edge: float | None, full_shoe_edge: float) -> dict[str, float]:
    if not bet.spots:
        return {"rounds": 0}
    return {
        "rounds": 1,
        "seen.worth": bet.stake * (full_shoe_edge if edge is None else edge),
        "blind.worth": bet.stake * full_shoe_edge,
        "ramp.bets": int(bet.ramp is not None),
        "ramp.misses": int(bet.ramp is not None and bet.ramp.stake != bet.stake),
    }


def decision_totals(decision: Decision, figures: Figures) -> dict[str, float]:
    assert decision.chosen
    totals: dict[str, float] = {"decisions": 1}
    for standard in get_args(Standard):
        graded, values = grade(figures, decision.chosen, standard), values_for(figures, standard)
        best = values.ev[values.best]
        totals[f"{standard}.mistakes"] = int(graded.verdict == "mistake")
        totals[f"{standard}.cost"] = graded.cost * decision.bet
        totals[f"{_sight(standard)}.forgone"] = (best - values.ev[decision.chosen]) * decision.bet
        if decision.about_insurance:
            # The edge leaves insurance out, so a good offer adds to what the bet was worth.
            totals[f"{_sight(standard)}.worth"] = best * decision.bet
    return totals


def summarise(stored: Mapping[str, float], result: int, standard: Standard) -> Summary:
    totals = defaultdict(float, stored)
    worth, forgone = totals[f"{_sight(standard)}.worth"], totals[f"{_sight(standard)}.forgone"]
    cost = totals[f"{standard}.cost"]
    return Summary(
        rounds=int(totals["rounds"]),
        decisions=int(totals["decisions"]),
        mistakes=int(totals[f"{standard}.mistakes"]),
        result=result,
        worth=worth,
        mistakes_cost=cost,
        fine_points=max(forgone - cost, 0.0),
        luck=result - worth + forgone,
    )


def _sight(standard: Standard) -> str:
    return "blind" if standard == "blind" else "seen"

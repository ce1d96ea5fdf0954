"""Grades a bet against a ramp, on the count before the deal."""

from dataclasses import dataclass

from webapp.coach.grading import Verdict
from webapp.coach.moves import Bet, RampCall
from webapp.engine.chips import CHIP, in_chips
from webapp.engine.count import SYSTEMS, whole_count
from webapp.engine.view import View
from webapp.odds.ramps import Ramp
from webapp.text import Text
from webapp.text.numbers import number, signed


@dataclass(frozen=True, slots=True)
class BetExplanation:
    advised: int
    chosen: int | None
    verdict: Verdict | None
    reason: Text


def ramp_call(view: View, ramp: Ramp, unit: int) -> RampCall:
    """`view` is from between rounds, with the count in the player's own system."""
    assert view.count
    count = whole_count(view.count.running if view.count.true is None else view.count.true)
    units, rules = ramp.units(count), view.rules
    wanted = max(int(units * unit / CHIP + 0.5) * CHIP, rules.min_bet)
    stake = min(wanted, rules.max_bet, view.seats[view.you].chips // CHIP * CHIP)
    return RampCall(count, units, unit, stake)


def explain_bet(bet: Bet, count_hidden: bool) -> BetExplanation | None:
    """Advice on a bet that has no stake yet, and a grade for one that has."""
    if (call := bet.ramp) is None or call.stake < bet.rules.min_bet:
        return None
    if count_hidden:
        reason = Text("At the count before the deal, the ramp gives %(units)s × %(unit)s.")
    elif SYSTEMS[bet.system].balanced:
        reason = Text("At a true count of %(count)s before the deal, the ramp gives %(units)s × %(unit)s.")
    else:
        reason = Text("At a running count of %(count)s before the deal, the ramp gives %(units)s × %(unit)s.")
    reason = reason.filled(count=signed(call.count), units=number(call.units), unit=in_chips(call.unit))
    if call.stake != round(call.units * call.unit):
        nearest = Text("%(reason)s The nearest bet open to you is %(stake)s.")
        reason = nearest.filled(reason=reason, stake=in_chips(call.stake))
    if not bet.stake:
        return BetExplanation(call.stake, None, None, reason)
    return BetExplanation(call.stake, bet.stake, "right" if bet.stake == call.stake else "mistake", reason)

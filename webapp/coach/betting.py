"""Grades a bet against a ramp, on the count before the deal."""

from dataclasses import dataclass

from webapp.coach.grading import Verdict
from webapp.coach.moves import Bet, RampCall, count_in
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


def ramp_call(view: View, ramp: Ramp, unit: int, stakes: tuple[int, ...] = ()) -> RampCall | None:
    """What to stake on all spots together, or None for a seat that cannot bet.

    `view` is from between rounds, with the count in the player's own system. `stakes` are being placed.
    """
    count = whole_count(count_in(view))
    units, rules, seat = ramp.units(count), view.rules, view.seats[view.you]
    if not units and ("sit_out" in view.legal or seat.sitting_out):
        return RampCall(count, units, unit, 0)
    wanted = max(int(units * unit / CHIP + 0.5) * CHIP, rules.min_bet)
    # The maximum is for each spot, but nobody has to open more spots to get round it.
    limit = rules.max_bet * (len(stakes) if sum(stakes) > rules.max_bet else 1)
    stake = min(wanted, limit, seat.chips // CHIP * CHIP)
    return RampCall(count, units, unit, stake) if stake >= rules.min_bet else None


def explain_bet(bet: Bet, count_hidden: bool) -> BetExplanation | None:
    """Advice on a bet that has no stake yet, and a grade for one that has. Sitting out is no mistake."""
    if (call := bet.ramp) is None or (call.stake and not bet.spots):
        return None
    if count_hidden:
        reason = Text("At the count before the deal, the ramp gives %(units)s × %(unit)s.")
    elif SYSTEMS[bet.system].balanced:
        reason = Text("At a true count of %(count)s before the deal, the ramp gives %(units)s × %(unit)s.")
    else:
        reason = Text("At a running count of %(count)s before the deal, the ramp gives %(units)s × %(unit)s.")
    reason = reason.filled(count=signed(call.count), units=number(call.units), unit=in_chips(call.unit))
    if call.stake and not call.units:
        alone = Text(
            "%(reason)s Alone at the table you cannot sit out, so the minimum of %(stake)s counts as right. "
            "Add a bot in Practice to sit out."
        )
        reason = alone.filled(reason=reason, stake=in_chips(call.stake))
    elif call.stake != round(call.units * call.unit):
        nearest = Text("%(reason)s The nearest bet open to you is %(stake)s.")
        reason = nearest.filled(reason=reason, stake=in_chips(call.stake))
    if bet.spots > 1:
        reason = Text("%(reason)s Your spots count together.", reason=reason)
    if bet.spots and not bet.stake:
        return BetExplanation(call.stake, None, None, reason)
    return BetExplanation(call.stake, bet.stake, "right" if bet.stake == call.stake else "mistake", reason)

"""The odds of one decision, cut down to the actions that were open to the player."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from webapp.coach.moves import Decision
from webapp.engine.cards import TEN, Composition
from webapp.engine.count import SystemName, whole_count
from webapp.engine.legal import Action
from webapp.jobs.odds import Odds
from webapp.odds.indices import IndexList, indexed_action
from webapp.odds.lookup import basic_action, best_of
from webapp.odds.model import Chart, DealerOutcomes, HandOdds, hand_value, value_name
from webapp.odds.positions import insurance_value
from webapp.text import InputError

Worked = TypeVar("Worked")

DEAD_HEAT = 1e-9
"""Values this close differ only by rounding."""


class Values(Struct, frozen=True):
    ev: dict[Action, float]
    """In units of the hand's bet."""
    bust_chance: float | None = None
    dealer: DealerOutcomes | None = None
    ten_chance: float | None = None

    @property
    def best(self) -> Action:
        return max(self.ev, key=self.ev.__getitem__)


@dataclass(frozen=True, slots=True)
class Indexed:
    """A decision that an index settles."""

    play: Action
    count: int
    """Rounded down. It is the running count if `system` is unbalanced."""
    index: int
    at_or_above: Action
    below: Action | None = None
    """Older questions were stored without it."""
    system: SystemName = "hi-lo"
    is_published: bool = True


class Figures(Struct, frozen=True):
    this_shoe: Values | None
    """None when the cards could run out before the round ends, or already have."""
    full_shoe: Values
    basic: Action
    twin_basic: Action | None = None
    """Basic strategy for the same total, were it hard instead of soft or soft instead of hard."""
    indexed: Indexed | None = None


class RecentFigures:
    """A seat's advice, review and books all need the figures of the same decision, one soon after another."""

    def __init__(self) -> None:
        self._kept: deque[tuple[Decision, Figures]] = deque(maxlen=2)

    def of(self, decision: Decision, odds: Odds, indices: IndexList | None = None) -> Figures:
        """What `figures_of` gives."""
        asked = replace(decision, chosen=None)
        if not (figures := next((figures for kept, figures in self._kept if kept == asked), None)):
            self._kept.append((asked, figures := figures_of(asked, odds)))
        return replace(figures, indexed=_indexed(decision, odds, indices)) if indices else figures


def figures_of(decision: Decision, odds: Odds, indices: IndexList | None = None) -> Figures:
    """`indices` is the list in force for the decision's rules and system. Only "index" grades by it."""
    indexed = _indexed(decision, odds, indices) if indices else None
    return figures_by(decision, odds, indexed)


def figures_by(decision: Decision, odds: Odds, indexed: Indexed | None) -> Figures:
    """For a decision whose index play is known, or that has none."""
    if decision.about_insurance:
        return _insurance_figures(decision, indexed)
    rules = decision.rules
    this_shoe = if_enough_cards(lambda: odds.hand(rules, decision.position)) if decision.unseen else None
    full_shoe = odds.hand(rules, decision.off_the_top)
    return _play_figures(decision, this_shoe, full_shoe, odds.chart(rules), indexed)


def blind_figures(decision: Decision, odds: Odds) -> Figures:
    """From a full shoe, so that they tell nothing of the count."""
    return figures_of(replace(decision, unseen=None, count=None), odds)


def if_enough_cards(ask: Callable[[], Worked]) -> Worked | None:
    try:
        return ask()
    except InputError:
        return None


def _play_figures(
    decision: Decision, this_shoe: HandOdds | None, full_shoe: HandOdds, chart: Chart, indexed: Indexed | None
) -> Figures:
    def values(odds: HandOdds) -> Values:
        ev: dict[Action, float] = {action: ev for action, ev in odds.ev.items() if action in decision.legal}
        return Values(ev, odds.bust_chance, odds.dealer)

    position = decision.position
    basic = basic_action(chart, position.player, position.up, decision.legal)
    return Figures(
        values(this_shoe) if this_shoe else None,
        values(full_shoe),
        basic,
        _twin_basic(decision, chart),
        indexed,
    )


def _insurance_figures(decision: Decision, indexed: Indexed | None) -> Figures:
    def values(unseen: Composition) -> Values:
        ev: dict[Action, float] = {"decline": 0.0, "insure": insurance_value(unseen)}
        return Values(ev, ten_chance=unseen[TEN - 1] / sum(unseen))

    this_shoe = values(decision.unseen) if decision.unseen else None
    return Figures(this_shoe, values(decision.off_the_top.unseen), "decline", indexed=indexed)


def _indexed(decision: Decision, odds: Odds, indices: IndexList) -> Indexed | None:
    if decision.count is None:
        return None
    assert indices.system == decision.system
    count, position = whole_count(decision.count), decision.position
    action: Action
    if decision.about_insurance:
        play = indices.insurance
        action = play.at(count) if play else "decline"
    else:
        chart = odds.chart(decision.rules)
        action, play = indexed_action(chart, indices, position.player, position.up, decision.legal, count)
    if play is None:
        return None
    return Indexed(
        action, count, play.index, play.action, play.otherwise, indices.system, indices.is_published
    )


def _twin_basic(decision: Decision, chart: Chart) -> Action | None:
    position = decision.position
    value = hand_value(position.player)
    twin = (f"{'hard' if value.soft else 'soft'} {value.total}", value_name(position.up))
    cell = chart.at.get(twin)
    return best_of(cell.ev, decision.legal) if cell and cell not in chart.extra else None

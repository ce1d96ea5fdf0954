"""A generated list of index plays, as the generator gives it. Free of numba and NumPy."""

from dataclasses import dataclass, replace
from functools import cached_property

from webapp.engine.count import EARLIEST_COUNTED_SHUFFLE, SystemName
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.odds.indices import INSURANCE, IndexList, IndexPlay

FURTHEST_INDEX = 20
PLAYS_TO_LEARN = 20
STEPS = 16
"""A list is made in this many steps, and can be stopped after each."""


@dataclass(frozen=True, slots=True)
class RankedPlay:
    play: IndexPlay
    gain: float
    """Over basic strategy and the plays ranked above it, in units a round, under the list's `ramp`."""
    values: tuple[tuple[int, float, float], ...]
    """A count, and what `action` and `otherwise` are worth at it on average, in units of the bet."""


@dataclass(frozen=True)
class GeneratedList:
    system: SystemName
    ramp: str
    ranked: tuple[RankedPlay, ...]
    """The play that gains most comes first."""

    @property
    def gain(self) -> float:
        return sum(each.gain for each in self.ranked)

    def share_of_first(self, plays: int) -> float:
        return sum(each.gain for each in self.ranked[:plays]) / self.gain

    @cached_property
    def to_learn(self) -> IndexList:
        """Those that gain most, and insurance wherever it ranks, since every ace asks for it."""
        plays = (
            each.play
            for rank, each in enumerate(self.ranked)
            if rank < PLAYS_TO_LEARN or each.play.hand == INSURANCE
        )
        return IndexList(self.system, tuple(plays))


def rules_for_list(rules: Rules) -> Rules:
    """Without what changes no index, so that more games share a list.

    A machine or a very shallow cut never reaches most counts, and takes the list for a quarter dealt.
    """
    return replace(
        rules,
        reshuffle_below=min(rules.reshuffle_below, EARLIEST_COUNTED_SHUFFLE),
        blackjack_pays=DEFAULT_RULES.blackjack_pays,
        min_bet=DEFAULT_RULES.min_bet,
        max_bet=DEFAULT_RULES.max_bet,
    )

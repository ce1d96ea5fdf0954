"""Finds the ramp in whole units that wins most for its risk, from a tally by count."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import groupby, pairwise
from math import exp, sqrt
from typing import NamedTuple

from webapp.odds.ramps import MOST_UNITS, Ramp
from webapp.sim.tally import TENTHS, Sums

_RAREST_END = 0.001
"""The counts at each end are pooled until they have this share of the rounds."""
_SMOOTHING = 0.5
"""How far neighbours have a say in a count's edge, in standard deviations of the count."""
_AS_GOOD = 0.998
"""A player who sits out gets the smallest bets that come this near to the best ratio."""
MOST_STEPS = 10
"""More would be hard to learn."""
_ROUND_BETS = (*range(1, 20), *range(20, 100, 5), *range(100, MOST_UNITS, 25))
_WIDEST_SITTING_OUT = 20
"""With no waiting bets to outweigh, a wider ramp is only the same one in smaller units."""


class Step(NamedTuple):
    """Neighbouring counts that take one bet, with their sums for a bet of one unit."""

    start: int
    """The lowest count."""
    net: float
    squares: float

    @property
    def worth(self) -> float:
        """The best bets are in proportion to this."""
        return self.net / self.squares

    def plus(self, above: "Step") -> "Step":
        return Step(self.start, self.net + above.net, self.squares + above.squares)


def best_ramp(by_count: Mapping[int, Sums], spread: int, sit_out: bool) -> Ramp:
    steps = rising(_smoothed(with_pooled_ends(by_count)))
    bets = best_bets(steps, spread, sit_out)
    if len(set(bets)) > MOST_STEPS:
        steps = _fewer(steps, bets)
        bets = best_bets(steps, spread, sit_out)
    return as_ramp([step.start for step in steps], bets)


def with_pooled_ends(by_count: Mapping[int, Sums]) -> dict[int, Sums]:
    """Lowest first. Each end's rare counts go under the nearest count that has enough rounds beyond it."""
    counts = sorted(by_count)
    fewest = _RAREST_END * sum(sums.rounds for sums in by_count.values())

    def end(inwards: Sequence[int]) -> int:
        rounds = 0
        return next(count for count in inwards if (rounds := rounds + by_count[count].rounds) >= fewest)

    lowest, highest = end(counts), end(counts[::-1])
    pooled: dict[int, Sums] = {}
    for count in counts:
        under = min(max(count, lowest), highest)
        pooled[under] = pooled.get(under, Sums()).plus(by_count[count])
    return pooled


def _smoothed(by_count: Mapping[int, Sums]) -> list[Step]:
    """Each count's edge is read off a line through its neighbours, since its own rounds are mostly luck."""
    rounds = sum(sums.rounds for sums in by_count.values())
    middle = sum(count * sums.rounds for count, sums in by_count.items()) / rounds
    variance = sum((count - middle) ** 2 * sums.rounds for count, sums in by_count.items()) / rounds
    reach = _SMOOTHING**2 * variance or 1

    def edge_at(count: int) -> float:
        n = x = xx = y = xy = 0.0
        for other, sums in by_count.items():
            away = other - count
            say = exp(-(away**2) / (2 * reach))
            n, x, xx = n + say * sums.rounds, x + say * sums.rounds * away, xx + say * sums.rounds * away**2
            y, xy = y + say * sums.net, xy + say * sums.net * away
        width = n * xx - x * x
        return (xx * y - x * xy) / width if width > 1e-9 * n * n else y / n

    # One more round is mixed in, so that a count which has only pushed still has a risk.
    return [
        Step(count, edge_at(count) * sums.rounds / TENTHS, sums.squares / TENTHS**2 + 1)
        for count, sums in by_count.items()
    ]


def rising(steps: Sequence[Step]) -> list[Step]:
    """Pools each step that is worth less than the one below. The best rising ramp bets alike on the two."""
    pooled: list[Step] = []
    for step in steps:
        pooled.append(step)
        while len(pooled) > 1 and pooled[-1].worth <= pooled[-2].worth:
            pooled[-2:] = [pooled[-2].plus(pooled[-1])]
    return pooled


def _fewer(steps: Sequence[Step], bets: Sequence[int]) -> list[Step]:
    """Joins steps that bet alike, and then neighbours that lose least by it. The lowest stays apart."""
    alike = groupby(zip(steps, bets, strict=True), key=lambda each: each[1])
    joined = [reduce(Step.plus, (step for step, _ in group)) for _, group in alike]

    def loss(place: int) -> float:
        lower, upper = joined[place : place + 2]
        return (upper.worth - lower.worth) ** 2 / (1 / lower.squares + 1 / upper.squares)

    while len(joined) > MOST_STEPS:
        place = min(range(1, len(joined) - 1), key=loss)
        joined[place : place + 2] = [joined[place].plus(joined[place + 1])]
    return joined


def best_bets(steps: Sequence[Step], spread: int, sit_out: bool) -> list[int]:
    """For rising steps. Where nothing wins it gives the bets that lose least.

    A loser's ratio improves with every added risk, so the best ratio would then be no advice at all.
    """
    winning = [step for step in steps if step.net > 0]
    losing = steps[: len(steps) - len(winning)]
    if not sit_out:
        ratio, bets = max(_scalings(losing, winning, spread), key=lambda each: each[0])
        return [1] * len(losing) + (bets if ratio > 0 else [spread] * len(winning))
    if not winning:
        return [0] * (len(steps) - 1) + [1]
    spread = min(spread, _WIDEST_SITTING_OUT)
    tried: list[tuple[float, list[int]]] = []
    enough = 0.0
    for first, lowest in enumerate(winning):
        # Not even bets of any size could make up for sitting out so much.
        if sqrt(sum(step.net * step.worth for step in winning[first:])) < enough:
            break
        # The unit is the smallest bet, so the first step that is played takes 1.
        for ratio, bets in _scalings([lowest], winning[first + 1 :], spread):
            if ratio >= enough:
                tried.append((ratio, [0] * (len(losing) + first) + [1, *bets]))
                enough = max(enough, _AS_GOOD * ratio)
    return min((bets[-1], -ratio, bets) for ratio, bets in tried if ratio >= enough)[2]


def _scalings(at_one: Sequence[Step], free: Sequence[Step], spread: int) -> Iterator[tuple[float, list[int]]]:
    """Ever larger bets for `free`, each with its ratio of the expectation to the root mean square.

    The best ramp also maximises the expectation less some multiple of the mean square. So its bets are the
    steps' worths times some scale, rounded, and the scale has only to grow past each point where one rises.
    The ratio to the standard deviation rises and falls with this one.
    """
    net = sum(step.net for step in (*at_one, *free))
    squares = sum(step.squares for step in (*at_one, *free))
    bets = [1] * len(free)
    yield net / sqrt(squares), bets.copy()
    rungs = list(pairwise([*(bet for bet in _ROUND_BETS if bet < spread), spread]))
    rises = [
        ((low + high) / step.worth, place, high) for place, step in enumerate(free) for low, high in rungs
    ]
    for _, place, bet in sorted(rises):
        net += free[place].net * (bet - bets[place])
        squares += free[place].squares * (bet**2 - bets[place] ** 2)
        bets[place] = bet
        yield net / sqrt(squares), bets.copy()


def as_ramp(counts: Sequence[int], bets: Sequence[int]) -> Ramp:
    """With a step only where the bet changes. The lowest is written at the last count that it covers."""
    changes = [
        (count, bet) for count, bet, below in zip(counts[1:], bets[1:], bets, strict=False) if bet != below
    ]
    if not changes:
        return Ramp(((0, bets[0]),))
    return Ramp(((changes[0][0] - 1, bets[0]), *changes))

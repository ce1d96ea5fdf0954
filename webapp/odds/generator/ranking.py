"""Ranks index plays by what they gain."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from webapp.engine.count import SystemName
from webapp.odds.generated_indices import RankedPlay
from webapp.odds.generator.counts import COUNTS
from webapp.odds.generator.crossings import crossings, shown_counts
from webapp.odds.generator.curves import Curves
from webapp.odds.indices import INSURANCE, Choice, IndexList, IndexPlay, indexed_action
from webapp.odds.lookup import total_row
from webapp.odds.model import Chart


def ranked_plays(chart: Chart, system: SystemName, curves: Sequence[Curves]) -> tuple[RankedPlay, ...]:
    by_total: dict[tuple[str, int], list[Curves]] = defaultdict(list)
    for each in curves:
        situation = each.situation
        by_total[total_row(situation.example) if situation.example else INSURANCE, situation.up].append(each)
    ranked = (play for alike in by_total.values() for play in _ranked(chart, system, alike))
    return tuple(sorted(ranked, key=lambda each: -each.gain))


def _ranked(chart: Chart, system: SystemName, alike: list[Curves]) -> Iterator[RankedPlay]:
    """Plays on one total bear on each other, so each is credited with what it adds to the better ones."""
    waiting = crossings(alike)
    taken: tuple[IndexPlay, ...] = ()
    worth = _worth(chart, IndexList(system, taken), alike) if waiting else 0.0
    while waiting:
        with_each = {play: _worth(chart, IndexList(system, (*taken, play)), alike) for play in waiting}
        best = max(with_each, key=with_each.__getitem__)
        if with_each[best] < worth:
            return
        yield RankedPlay(best, with_each[best] - worth, _values(best, waiting[best]))
        taken, worth = (*taken, best), with_each[best]
        # Two values that run side by side may cross again, to no effect worth a second index.
        waiting = {play: each for play, each in waiting.items() if _question(play) != _question(best)}


def _question(play: IndexPlay) -> tuple[str, set[Choice]]:
    return play.hand, {play.action, play.otherwise}


def _worth(chart: Chart, indices: IndexList, alike: list[Curves]) -> float:
    """Of these situations, in units a round, to a player who follows this list."""
    edges = sorted({0, len(COUNTS), *(play.index - int(COUNTS[0]) for play in indices.plays)})
    return sum(
        float(each.stakes[low:high] @ each.values[_choice(chart, indices, each, int(COUNTS[low]))][low:high])
        for each in alike
        for low, high in pairwise(edges)
    )


def _choice(chart: Chart, indices: IndexList, curves: Curves, count: int) -> Choice:
    situation = curves.situation
    if situation.row == INSURANCE:
        return indices.insurance.at(count) if indices.insurance else "decline"
    return indexed_action(chart, indices, situation.example, situation.up, curves.values, count)[0]


def _values(play: IndexPlay, curves: Curves) -> tuple[tuple[int, float, float], ...]:
    action, otherwise = (curves.values[each].round(5).tolist() for each in (play.action, play.otherwise))
    return tuple((int(COUNTS[at]), action[at], otherwise[at]) for at in shown_counts(curves))

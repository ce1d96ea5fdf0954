"""The list of index plays that a drill goes by, and what it makes of one hand."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from msgspec import Struct

from webapp.engine.count import SystemName
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.odds.indices import Choice, IndexList, indexed_action
from webapp.odds.model import Chart


class ListWanted(Struct):
    """The page has this list made, with progress and Stop, and then asks again."""

    rules: Rules
    system: SystemName


class NoListYetError(Exception):
    def __init__(self, wanted: ListWanted) -> None:
        self.wanted = wanted


def ready_list(odds: Odds, rules: Rules, system: SystemName) -> IndexList:
    """Raises NoListYetError, so that no request of a drill waits for a list or starts one."""
    if indices := odds.indices.if_ready(rules, system):
        return indices
    raise NoListYetError(ListWanted(rules, system))


@dataclass(frozen=True, slots=True)
class ByCount:
    """How one hand is played at every count."""

    lowest: Choice
    changes: tuple[tuple[int, Choice], ...]
    """Each index, upwards, with the play from there on."""

    def at(self, count: int) -> Choice:
        return next((play for index, play in reversed(self.changes) if count >= index), self.lowest)


def by_count(
    chart: Chart, indices: IndexList, held: Sequence[int], up: int, legal: Collection[str]
) -> ByCount:
    """Several plays may bear on a hand, and one may hide another, so it is read from `indexed_action`."""

    def play_at(count: int) -> Choice:
        return indexed_action(chart, indices, held, up, legal, count)[0]

    edges = sorted({play.index for play in indices.plays if play.up == up})
    changes = tuple((edge, play) for edge in edges if (play := play_at(edge)) != play_at(edge - 1))
    return ByCount(play_at(min(edges, default=0) - 1), changes)

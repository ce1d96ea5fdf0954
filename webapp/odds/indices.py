"""Index plays: the count at which one play overtakes another, and how a list of them is followed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, cast

from webapp.engine.count import SYSTEMS, SystemName
from webapp.odds.lookup import basic_action, pair_row, total_row
from webapp.odds.model import Action, Chart, is_pair
from webapp.text import Text

Choice = Literal[Action, "insure", "decline"]
INSURANCE = "insurance"
"""The `hand` of the play that insures, whatever is held."""
PRECEDENCE: tuple[Action, ...] = ("hit", "stand", "double", "split", "surrender")
"""Each is weighed against the best of those before it. So a surrender outranks a stand index."""


@dataclass(frozen=True, slots=True)
class IndexPlay:
    hand: str
    """A chart's row, such as "hard 16" or "pair T", or INSURANCE."""
    up: int
    index: int
    action: Choice
    otherwise: Choice

    def at(self, count: int) -> Choice:
        return self.action if count >= self.index else self.otherwise

    @property
    def decides(self) -> Choice:
        """The action that it rules in or out."""
        return "insure" if self.hand == INSURANCE else max(self.action, self.otherwise, key=PRECEDENCE.index)


@dataclass(frozen=True)
class IndexList:
    """Its counts are floored true counts, or running counts if the system is unbalanced."""

    system: SystemName
    plays: tuple[IndexPlay, ...]
    is_published: bool = False

    @cached_property
    def insurance(self) -> IndexPlay | None:
        return next((play for play in self.plays if play.hand == INSURANCE), None)

    def governing(self, hand: str, up: int, action: Action, count: int) -> IndexPlay | None:
        """The play that rules this action in or out. It may come in at one count, and go out at another."""
        plays = self._by_question.get((hand, up, action))
        return next((play for play in reversed(plays) if count >= play.index), plays[0]) if plays else None

    @cached_property
    def _by_question(self) -> dict[tuple[str, int, Choice], list[IndexPlay]]:
        found: dict[tuple[str, int, Choice], list[IndexPlay]] = {}
        for play in sorted(self.plays, key=lambda play: play.index):
            found.setdefault((play.hand, play.up, play.decides), []).append(play)
        return found


def list_name(indices: IndexList) -> Text:
    """Which list it is, as every page says it. It has no full stop."""
    if indices.is_published:
        return Text("Published list for Hi-Lo: the Illustrious 18 and Fab 4")
    return Text("Worked out for these rules and %(system)s", system=SYSTEMS[indices.system].title)


def indexed_action(
    chart: Chart, indices: IndexList, player: Sequence[int], up: int, legal: Collection[str], count: int
) -> tuple[Action, IndexPlay | None]:
    """The legal play at this count, and the index play that leads to it, if one does."""
    choice: Action = "hit" if "hit" in legal else "stand"
    decided_by: IndexPlay | None = None
    weighed = {choice}
    for action in PRECEDENCE[PRECEDENCE.index(choice) + 1 :]:
        if action not in legal:
            continue
        weighed.add(action)
        # A pair has indices of its own only for splitting. Otherwise it is played as its total.
        as_pair = is_pair(player) and "split" in (action, choice)
        row = pair_row(player[0]) if as_pair else total_row(player)
        if play := indices.governing(row, up, action, count):
            named = cast(Action, play.at(count))
            if named in (action, choice) or (decided_by is None and named in legal):
                choice, decided_by = named, play
        elif basic_action(chart, player, up, weighed if as_pair else weighed - {"split"}) == action:
            # An index that keeps a pair together may lead to its total's surrender.
            is_the_charts = basic_action(chart, player, up, weighed) == action
            choice, decided_by = action, None if is_the_charts else decided_by
    return choice, decided_by


@dataclass(frozen=True, slots=True)
class ByCount:
    """How one hand is played at every count."""

    lowest: Action
    changes: tuple[tuple[int, Action], ...]
    """Each index, upwards, with the play from there on."""

    def at(self, count: int) -> Action:
        return next((play for index, play in reversed(self.changes) if count >= index), self.lowest)


def by_count(
    chart: Chart, indices: IndexList, held: Sequence[int], up: int, legal: Collection[str]
) -> ByCount:
    """Several plays may bear on a hand, and one may hide another, so it is read from `indexed_action`."""

    def play_at(count: int) -> Action:
        return indexed_action(chart, indices, held, up, legal, count)[0]

    rows = (total_row(held), pair_row(held[0]))
    edges = sorted({play.index for play in indices.plays if play.up == up and play.hand in rows})
    changes = tuple((edge, play) for edge in edges if (play := play_at(edge)) != play_at(edge - 1))
    return ByCount(play_at(min(edges, default=0) - 1), changes)

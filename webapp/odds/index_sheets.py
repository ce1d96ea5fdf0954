"""A list of index plays as the Strategy page shows it."""

from dataclasses import dataclass

from webapp.engine.count import SYSTEMS
from webapp.engine.rules import Rules
from webapp.odds.generated_indices import GeneratedList
from webapp.odds.index_marks import Mark, marks_of
from webapp.odds.indices import IndexList, list_name
from webapp.odds.model import Chart
from webapp.odds.queries import IndexLine, IndicesAnswer, index_line, indices_answer
from webapp.text import Text

_PLOTTED_COUNTS = 8
"""On each side of the index."""


@dataclass(frozen=True, slots=True)
class PublishedSheet:
    name: Text
    plays: list[IndexLine]
    marks: list[Mark]


@dataclass(frozen=True, slots=True)
class GeneratedSheet:
    name: Text
    ranking: IndicesAnswer
    values: list[list[tuple[int, float, float]]]
    """For each play's plot."""
    marks: dict[str, list[Mark]]
    """Of the first "10", the first "20" and "all"."""
    starting_count: float


def published_sheet(chart: Chart, published: IndexList) -> PublishedSheet:
    plays = [index_line(play) for play in published.plays]
    return PublishedSheet(list_name(published), plays, marks_of(chart, published))


def generated_sheet(chart: Chart, rules: Rules, generated: GeneratedList) -> GeneratedSheet:
    plays = tuple(each.play for each in generated.ranked)
    return GeneratedSheet(
        list_name(generated.to_learn),
        indices_answer(rules, generated),
        [
            [point for point in each.values if abs(point[0] - each.play.index) <= _PLOTTED_COUNTS]
            for each in generated.ranked
        ],
        {
            str(first or "all"): marks_of(chart, IndexList(generated.system, plays[:first]))
            for first in (10, 20, None)
        },
        SYSTEMS[generated.system].start(rules.decks),
    )

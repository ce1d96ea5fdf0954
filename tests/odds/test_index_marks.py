import pytest

from tests.support.coaching import LocalOdds
from webapp.engine.rules import read_rules
from webapp.odds.index_marks import marks_of
from webapp.odds.indices import INSURANCE, IndexList, indexed_action
from webapp.odds.published_indices import published_list

GAMES = [({"hole_card": "none", "surrender": "early-ten"}, "hi-lo"), ({}, "ko")]
VALUES = {"A": 1, "T": 10} | {str(value): value for value in range(2, 10)}


def printed(marks, hand, up):
    own = [mark for mark in marks if (mark.hand, mark.up) == (hand, up)]
    return [(mark.action, "<" if mark.is_below else ">=", mark.index, mark.unless) for mark in own]


def cards_of(hand):
    kind, name = hand.split()
    if kind == "pair":
        return VALUES[name], VALUES[name]
    total = int(name)
    return (1, total - 11) if kind == "soft" else (total // 2 + 1, total - total // 2 - 1)


def as_the_key_says(cell, marks, count):
    met = [mark for mark in marks if not mark.unless and (count < mark.index) == mark.is_below]
    return max(met, key=lambda mark: -mark.index if mark.is_below else mark.index, default=cell).action


@pytest.mark.parametrize(
    ("hand", "up", "expected"),
    [
        ("hard 12", "2", [("stand", ">=", 3, None)]),
        ("hard 12", "5", [("hit", "<", -2, None)]),
        ("hard 15", "T", [("hit", "<", 0, None), ("stand", ">=", 4, "surrender")]),
        ("hard 16", "T", [("stand", ">=", 0, "surrender")]),
        ("pair T", "6", [("split", ">=", 4, None)]),
        ("pair 5", "T", [("double", ">=", 4, None)]),
        ("pair 6", "3", []),
        ("pair 8", "T", []),
        ("soft 16", "T", []),
    ],
)
def test_the_published_list_on_the_chart(hand, up, expected):
    rules = read_rules({"surrender": "late"})
    assert printed(marks_of(LocalOdds.chart(rules), published_list(rules)), hand, up) == expected


@pytest.mark.parametrize("first", [10, 20, None])
@pytest.mark.parametrize(("changes", "system"), GAMES)
def test_whoever_follows_the_marks_plays_as_the_coach_grades(changes, system, first):
    rules = read_rules(changes)
    chart, ranked = LocalOdds.chart(rules), LocalOdds.indices.generated(rules, system).ranked
    indices = IndexList(system, tuple(each.play for each in ranked[:first]))
    marks = marks_of(chart, indices)
    for cell in chart.cells:
        own = [mark for mark in marks if (mark.hand, mark.up) == (cell.hand, cell.up)]
        for count in range(-22, 23):
            graded, _ = indexed_action(chart, indices, cards_of(cell.hand), VALUES[cell.up], cell.ev, count)
            assert as_the_key_says(cell, own, count) == graded, (cell.hand, cell.up, count)
    on_a_cell = {at for at, play in enumerate(indices.plays) if play.hand != INSURANCE}
    assert {mark.play for mark in marks} == on_a_cell

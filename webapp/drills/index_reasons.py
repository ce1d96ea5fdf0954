"""Explains an answer by a list of index plays: the hand's rule, why it holds, and the counts around it."""

from collections.abc import Callable
from dataclasses import dataclass

from webapp.coach.words import VERBS
from webapp.odds.indices import ByCount, Choice, IndexList, by_count
from webapp.odds.lookup import basic_action, total_row
from webapp.odds.model import Chart, hand_value
from webapp.questions.chart_hands import DealtHand
from webapp.text import Text
from webapp.text.numbers import signed

_SHOWN = range(-3, 3)
_STIFF = [f"hard {total}" for total in range(12, 17)]
_WHY: dict[tuple[Choice, Choice], tuple[list[str], Text]] = {
    ("stand", "hit"): (_STIFF, Text("The higher the count, the more tens are left to bust whoever draws.")),
    ("surrender", "hit"): (_STIFF, Text("The higher the count, the likelier a draw is to bust you.")),
    ("double", "hit"): (
        [f"hard {total}" for total in range(8, 12)],
        Text("The higher the count, the likelier one card is to make a strong total."),
    ),
    ("split", "stand"): (
        ["hard 20"],
        Text("The higher the count, the likelier each ten is to make 20 or 21."),
    ),
}
"""By the plays above and below an index: the totals of which a reason is true, and the reason."""


@dataclass(frozen=True, slots=True)
class CountRow:
    """How this very hand is played on either side of its nearest index."""

    counts: tuple[tuple[int, Choice], ...]


def by_index(task: DealtHand, indices: IndexList, chart: Chart) -> tuple[tuple[Text, ...], CountRow | None]:
    count, position = task.count, task.position
    assert count is not None
    if task.insurance and (insurance := indices.insurance):
        rule = Text("Insure at %(index)s or above.", index=signed(insurance.index))
        why = Text("It gains only when over a third of the unseen cards count ten, whatever you hold.")
        return (rule, why), _row(insurance.at, insurance.index)
    plays = by_count(chart, indices, position.player, position.up, task.legal)
    if not plays.changes:
        return (_why_no_index(task, indices, plays.lowest),), None
    # An index lies between its own count and the one below.
    index = min((index for index, _ in plays.changes), key=lambda index: abs(index - 0.5 - count))
    basic = basic_action(chart, position.player, position.up, task.legal)
    without = Text("Without a count you would %(basic)s.", basic=VERBS[basic])
    why = _why(total_row(position.player), plays.at(index), plays.at(index - 1))
    return (*_rule(plays), without, why), _row(plays.at, index)


def _row(play_at: Callable[[int], Choice], index: int) -> CountRow:
    return CountRow(tuple((index + by, play_at(index + by)) for by in _SHOWN))


def _rule(plays: ByCount) -> list[Text]:
    (first, above), *later = plays.changes
    lowest = VERBS[plays.lowest]
    if not later:
        rule = Text("At %(index)s or above, %(above)s; below that, %(below)s.")
        return [rule.filled(index=signed(first), above=VERBS[above], below=lowest)]
    step = Text("From %(index)s, %(play)s.")
    steps = [step.filled(index=signed(index), play=VERBS[play]) for index, play in plays.changes]
    return [Text("Below %(index)s, %(play)s.", index=signed(first), play=lowest), *steps]


def _why(total: str, above: Choice, below: Choice) -> Text:
    totals, why = _WHY.get((above, below), ([], None))
    if why and total in totals:
        return why
    plain = Text("The higher the count, the more tens are left, until it is better to %(above)s.")
    return plain.filled(above=VERBS[above])


def _why_no_index(task: DealtHand, indices: IndexList, answer: Choice) -> Text:
    hand = hand_value(task.position.player)
    if any((play.hand, play.up) == (f"hard {hand.total}", task.position.up) for play in indices.plays):
        if hand.soft:
            return Text("An index on a hard total is not for a soft hand, so basic strategy holds.")
        if answer == "split":
            return Text("An index on a total is not for a pair that should be split.")
        if answer == "surrender":
            return Text("Surrender comes first. The stand index is for when you can no longer surrender.")
    return Text("No index in this list changes how this hand is played.")

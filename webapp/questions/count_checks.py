"""While the count is hidden, the table asks for it now and then."""

from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from webapp.engine.cards import Cards
from webapp.engine.count import SystemName
from webapp.engine.table import Table
from webapp.questions.kinds.running_count import RunningCount
from webapp.questions.marking import mark

# Uneven, so that the question cannot be waited for.
_ROUNDS_BETWEEN = (2, 4, 3, 2, 3, 5, 3)


class Checkpoint(Struct, frozen=True):
    """The last moment at which the player knew the count. Stored as JSON."""

    round: int = 0
    shoe_number: int = 0
    shown: int = 0
    answer: float | None = None
    """What the player said there, if asked."""
    shown_before: int = 0
    asked: int = 0
    right: int = 0


@dataclass(frozen=True, slots=True)
class CountMarking:
    answer: float
    running: float
    start: float
    """The running count before `cards`."""
    cards: Cards
    tags: tuple[float, ...]
    asked: int
    right: int


def known_at(table: Table, before: Checkpoint) -> Checkpoint:
    shoe = table.shoe
    return replace(
        before, round=table.round_number, shoe_number=shoe.number, shown=len(shoe.shown), answer=None
    )


def is_due(table: Table, known: Checkpoint) -> bool:
    """A question that is passed over comes back a few rounds later.

    One that falls on a shuffle comes after the new shoe's first round. Otherwise a shoe that lasts as many
    rounds as the gap would put off every question.
    """
    rounds, gap = table.round_number - known.round, _ROUNDS_BETWEEN[known.asked % len(_ROUNDS_BETWEEN)]
    fresh_cards = len(table.shoe.shown) > _counted(table, known)
    if table.in_round or not fresh_cards or rounds < gap:
        return False
    on_the_felt = len(table.dealer.cards) + sum(len(hand.cards) for hand in table.hands)
    return rounds % gap == 0 or len(table.shoe.discards) == on_the_felt


def answered(table: Table, known: Checkpoint, system: SystemName, typed: str) -> Checkpoint:
    """The first answer stands, so one that is sent again changes nothing. Raises InputError."""
    given = mark(RunningCount.at_table(table, system, _counted(table, known)).question, typed)
    if known.answer is not None and replace(known, answer=None) == known_at(table, known):
        return known
    return replace(
        known_at(table, known),
        answer=float(given.key),
        shown_before=_counted(table, known),
        asked=known.asked + 1,
        right=known.right + given.is_right,
    )


def marking(table: Table, known: Checkpoint, system: SystemName) -> CountMarking:
    recount = RunningCount.at_table(table, system, known.shown_before).question.recount
    assert known.answer is not None
    assert recount
    start, cards, tags = recount.start, recount.cards, recount.tags
    return CountMarking(known.answer, start + sum(tags), start, cards, tags, known.asked, known.right)


def _counted(table: Table, known: Checkpoint) -> int:
    return known.shown if known.shoe_number == table.shoe.number else 0

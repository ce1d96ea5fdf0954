"""What the page is sent while a shoe is played. It never names the shoe, nor gives the count unasked."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from webapp.challenge.levels import LEVELS
from webapp.challenge.shoe_try import CountAnswer, ShoeTry, Stage
from webapp.classroom.room import dealing
from webapp.engine.cards import DECK
from webapp.engine.events import Event
from webapp.engine.evolve import replay
from webapp.engine.steps import Step, steps
from webapp.engine.table import Table
from webapp.engine.view import ShoeView, View, Viewer, view

_VIEWER = Viewer(dealing.SEAT, sees_count=False)
_BY_EYE = len(DECK) // 4


class Screen(Struct):
    turn: int
    stage: Stage
    view: View
    steps: list[Step]
    """From the turn before, if this is the answer to a move."""
    counted: CountAnswer | None
    """The answer that has just been given."""


def screen(shoe_try: ShoeTry, before: Table, happened: Sequence[Event] = ()) -> Screen:
    """`happened` leads from `before` to the try's table."""
    table = replay(before, happened)
    seen, shown = view(table, _VIEWER), steps(before, happened, _VIEWER)
    if LEVELS[shoe_try.level].is_test:
        seen = replace(seen, shoe=_by_eye(seen.shoe))
        shown = [replace(step, shoe=step.shoe and _by_eye(step.shoe)) for step in shown]
    counted = next((answer for answer in shoe_try.counts if answer.round == table.round_number), None)
    return Screen(shoe_try.turn, shoe_try.stage(table), seen, shown, counted)


def _by_eye(shoe: ShoeView) -> ShoeView:
    """Enough to draw the two piles. Both follow from one figure, or their changes would give away more."""
    discarded = round(shoe.discarded / _BY_EYE) * _BY_EYE
    return replace(shoe, discarded=discarded, left=shoe.size - discarded, unseen=shoe.size - discarded)

"""The grade that a decision was given, as the reviews and the history keep it."""

from msgspec import Struct

from webapp.coach.figures import Figures, Indexed
from webapp.coach.grading import Verdict, advised, grade
from webapp.coach.moves import Decision, Standard
from webapp.engine.legal import Action
from webapp.odds.lookup import basic_cell, total_row
from webapp.odds.model import Chart, value_name
from webapp.store.codec import Codec
from webapp.store.shapes.seats import MarkV1


class Mark(Struct, frozen=True):
    hand: str
    """A chart's row, or "insurance"."""
    up: str
    chosen: Action
    advised: Action
    verdict: Verdict
    cost: float
    """In hundredths of a chip."""
    standard: Standard
    spot: int = 0
    indexed: Indexed | None = None
    """The index play that it was graded by, so that a replay needs no list. It holds the count."""


MARK = Codec[Mark](Mark, MarkV1)


def mark_of(decision: Decision, figures: Figures, chart: Chart) -> Mark:
    assert decision.chosen
    position, standard = decision.position, decision.standard
    cell = basic_cell(chart, position.player, position.up, decision.legal)
    graded = grade(figures, decision.chosen, standard)
    return Mark(
        hand="insurance" if decision.about_insurance else cell.hand if cell else total_row(position.player),
        up=value_name(position.up),
        chosen=decision.chosen,
        advised=advised(figures, standard),
        verdict=graded.verdict,
        cost=graded.cost * decision.bet,
        standard=standard,
        spot=decision.spot,
        indexed=figures.indexed if standard == "index" else None,
    )

"""True count: divide the running count by the decks left, and make it whole."""

from dataclasses import dataclass

from msgspec.structs import replace

from webapp.drills.drill import Drill, Marking, Obstacle, Posed, marking_of, nothing_to_count
from webapp.drills.setup import SYSTEM_FIELD, DrillSetup, OptionField
from webapp.engine.count import SYSTEMS, Rounding, whole_count
from webapp.jobs.odds import Odds
from webapp.questions.items import Item
from webapp.questions.kinds.true_count import TrueCount
from webapp.questions.marking import mark
from webapp.store.codec import Codec
from webapp.text import Text

_ROUNDINGS = (
    ("floor", Text("Round down")),
    ("truncate", Text("Drop the fraction")),
    ("round", Text("To the nearest")),
)
_HOW: dict[Rounding, Text] = {
    "floor": Text("Divide, then round down: +2.7 gives +2, and −1.2 gives −2."),
    "truncate": Text("Divide, then drop the fraction: +2.7 gives +2, and −1.2 gives −1."),
    "round": Text("Divide, then round to the nearest: +2.7 gives +3, and −1.5 gives −2."),
}


@dataclass(frozen=True, slots=True)
class Division:
    exact: float
    whole: int


class TrueCountDrill(Drill[TrueCount]):
    name = "true-count"
    place = 5
    title = Text("True count")
    about = Text("Divide the running count by the decks left, in your head.")
    emblem = "6C 2D"
    scene = "true-count"
    options = (SYSTEM_FIELD, OptionField("rounding", Text("Rounding"), _ROUNDINGS))
    house_rules = "shoe"
    codec = Codec(TrueCount, TrueCount)

    def obstacle(self, setup: DrillSetup) -> Obstacle | None:
        if (system := SYSTEMS[setup.options.system]).balanced:
            return nothing_to_count(setup)
        reason = Text(
            "%(system)s is unbalanced, so it has no true count: you use the running count as it is."
        )
        suited = replace(setup, options=replace(setup.options, system="hi-lo"))
        return Obstacle(reason.filled(system=system.title), Text("Practise with Hi-Lo"), suited)

    def plain_items(self, setup: DrillSetup) -> list[Item[TrueCount]]:
        return TrueCount.items(setup.rules, setup.options.system, setup.options.rounding)

    def pose(self, task: TrueCount) -> Posed:
        return Posed(task, Text("What is the true count?"), _HOW[task.rounding])

    def mark(self, task: TrueCount, given: str, odds: Odds) -> Marking:
        working = Division(task.exact, whole_count(task.exact, task.rounding))
        return marking_of(task.question, mark(task.question, given), task.question.reasons, working)

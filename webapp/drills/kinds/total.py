"""Name the total: how much, and soft or hard."""

from dataclasses import dataclass

from webapp.drills.drill import Drill, Marking, Posed, marking_of
from webapp.drills.setup import DrillSetup
from webapp.engine.calculator import WorkingLine, report_on
from webapp.engine.hand import HandValue, counted_values, value_of
from webapp.jobs.odds import Odds
from webapp.questions.controls import Controls, Key
from webapp.questions.hands import hands_to_name
from webapp.questions.items import Item
from webapp.questions.kinds.total import Total
from webapp.questions.marking import mark
from webapp.store.codec import Codec
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class TotalWorking:
    hand: HandValue
    values: tuple[int, ...]
    lines: tuple[WorkingLine, ...]


class TotalDrill(Drill[Total]):
    name = "total"
    place = 1
    title = Text("Name the total")
    about = Text("Soft or hard? Read any hand at a glance, however many aces it holds.")
    emblem = "AS 6H"
    scene = "total"
    codec = Codec(Total, Total)

    def controls(self, setup: DrillSetup) -> Controls:
        soft, hard = Key("soft", Text("Soft"), shortcut="S"), Key("hard", Text("Hard"), shortcut="H")
        return Controls("number", (soft, hard))

    def plain_items(self, setup: DrillSetup) -> list[Item[Total]]:
        return hands_to_name(Total)

    def pose(self, task: Total) -> Posed:
        hint = Text("Type the total. Then press Soft if an ace counts 11, or Hard if none does.")
        return Posed(task, task.question.prompt, hint)

    def mark(self, task: Total, given: str, odds: Odds) -> Marking:
        option, report = mark(task.question, given), report_on(task.cards)
        working = TotalWorking(value_of(task.cards), counted_values(task.cards), report.working)
        return marking_of(task.question, option, (option.remark, report.explanation), working)

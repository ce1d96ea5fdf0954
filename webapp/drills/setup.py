"""What a learner has chosen for the drills."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from msgspec import Struct, structs

from webapp.engine.count import SYSTEMS, Rounding, SystemName
from webapp.engine.rules import DEFAULT_RULES, Rules, read_rules
from webapp.questions.chart_hands import ChartPlace
from webapp.questions.chart_items import Hands, read_cells
from webapp.questions.model import Label
from webapp.text import InputError, Text

Deal = Literal["singles", "pairs", "rounds", "countdown", "countdown-pairs"]


class DrillOptions(Struct, frozen=True):
    hands: Hands = "all"
    system: SystemName = "hi-lo"
    deal: Deal = "singles"
    pace: Literal["own", "slow", "steady", "quick", "fast"] = "own"
    rounding: Rounding = "floor"
    move_on: bool = False


@dataclass(frozen=True, slots=True)
class OptionField:
    """How one of the `DrillOptions` is offered."""

    name: str
    label: Text
    choices: Sequence[tuple[str, Label]]
    are_names: bool = False
    """A browser must not translate them."""


SYSTEM_FIELD = OptionField(
    "system", Text("System"), [(name, system.title) for name, system in SYSTEMS.items()], are_names=True
)


class DrillSetup(Struct, frozen=True):
    rules: Rules = DEFAULT_RULES
    options: DrillOptions = DrillOptions()
    cells: str = ""
    """The only cells to ask, as `read_cells` takes them."""
    table: str = ""
    """With `rounds`, where the cells were missed. Each is then asked as it was missed, and not by `rules`."""
    rounds: tuple[int, ...] = ()

    @property
    def chosen_cells(self) -> tuple[ChartPlace, ...]:
        """Raises InputError."""
        return read_cells(self.cells)

    def asks_the_same_as(self, other: "DrillSetup") -> bool:
        """The pace and moving on change only how a question is put."""
        options = structs.replace(self.options, pace=other.options.pace, move_on=other.options.move_on)
        return structs.replace(self, options=options) == other


def with_choices(remembered: DrillSetup, setup: DrillSetup, chosen: Collection[str]) -> DrillSetup:
    """Takes from `setup` only the rules and options that are named, since the rest may be a link's."""
    options = {name: value for name, value in structs.asdict(setup.options).items() if name in chosen}
    named = {name: value for name, value in asdict(setup.rules).items() if name in chosen}
    try:
        rules = read_rules(named, remembered.rules)
    except InputError:
        # The choice suits the link's rules, and clashes with the learner's own.
        rules = remembered.rules
    return DrillSetup(rules, structs.replace(remembered.options, **options))

"""What a learner has chosen, and whether a drill can run on it."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from typing import Literal

from msgspec import Struct, structs

from webapp.engine.count import SYSTEMS, Rounding, SystemName
from webapp.engine.rules import DEFAULT_RULES, Rules, read_rules
from webapp.engine.text import InputError, Plural, Text
from webapp.odds.indices import FEWEST_DECKS, offers_indices
from webapp.teach.drills.hands import INSURANCE, Cell
from webapp.teach.drills.running_count import Deal
from webapp.teach.drills.strategy import Hands, read_cells

DrillName = Literal["total", "strategy", "running-count", "decks-left", "true-count", "index-plays"]

_EARLIEST_SHUFFLE = 0.75


class Options(Struct, frozen=True):
    """Stored as JSON, so a field may be added only with a default."""

    hands: Hands = "all"
    system: SystemName = "hi-lo"
    deal: Deal = "singles"
    pace: Literal["own", "slow", "steady", "quick", "fast"] = "own"
    rounding: Rounding = "floor"
    move_on: bool = False


class Setup(Struct, frozen=True):
    rules: Rules = DEFAULT_RULES
    options: Options = Options()
    cells: str = ""
    """The only cells to ask, as `strategy.read_cells` takes them."""
    table: str = ""
    """With `rounds`, where the cells were missed. Each is then asked as it was missed, and not by `rules`."""
    rounds: tuple[int, ...] = ()

    @property
    def chosen_cells(self) -> tuple[Cell, ...]:
        """Raises InputError."""
        return read_cells(self.cells, also=[INSURANCE] if self.table else [])

    def asks_the_same_as(self, other: "Setup") -> bool:
        """The pace and moving on change only how a question is put."""
        options = structs.replace(self.options, pace=other.options.pace, move_on=other.options.move_on)
        return structs.replace(self, options=options) == other


@dataclass(frozen=True, slots=True)
class Obstacle:
    reason: Text
    offer: Text
    setup: Setup
    """What taking the offer leads to."""


def with_choices(remembered: Setup, setup: Setup, chosen: Collection[str]) -> Setup:
    """Takes from `setup` only the rules and options that are named, since the rest may be a link's."""
    options = {name: value for name, value in structs.asdict(setup.options).items() if name in chosen}
    named = {name: value for name, value in asdict(setup.rules).items() if name in chosen}
    try:
        rules = read_rules(named, remembered.rules)
    except InputError:
        # The choice suits the link's rules, and clashes with the learner's own.
        rules = remembered.rules
    return Setup(rules, structs.replace(remembered.options, **options))


def obstacle(drill: DrillName, setup: Setup) -> Obstacle | None:
    rules, system = setup.rules, SYSTEMS[setup.options.system]
    if drill == "index-plays" and not offers_indices(rules):
        reason: Text = Plural(
            "These indices are for at least %(count)s deck and a dealer who peeks. "
            "Under your rules they would mislead.",
            "These indices are for %(count)s or more decks and a dealer who peeks. "
            "Under your rules they would mislead.",
            count=FEWEST_DECKS,
        )
        decks = rules.decks if rules.decks >= FEWEST_DECKS else DEFAULT_RULES.decks
        suited = structs.replace(setup, rules=replace(rules, decks=decks, hole_card="peek"))
        return Obstacle(
            reason,
            Plural("Use %(count)s deck and a peek", "Use %(count)s decks and a peek", count=decks),
            suited,
        )
    if drill == "true-count" and not system.balanced:
        reason = Text(
            "%(system)s is unbalanced, so it has no true count: you use the running count as it is.",
            system=system.title,
        )
        suited = structs.replace(setup, options=structs.replace(setup.options, system="hi-lo"))
        return Obstacle(reason, Text("Practise with Hi-Lo"), suited)
    if drill not in ("total", "strategy") and rules.reshuffle_below > _EARLIEST_SHUFFLE:
        reason = Text("Your rules shuffle so early that there is next to nothing to count.")
        suited = structs.replace(setup, rules=replace(rules, reshuffle_below=DEFAULT_RULES.reshuffle_below))
        return Obstacle(reason, Text("Deal deeper into the shoe"), suited)
    return None

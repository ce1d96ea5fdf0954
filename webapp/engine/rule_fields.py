"""How each of the `Rules` is offered: its label, values and range. Forms, flags and checks read this."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webapp.engine.chips import CHIP, MAX_AMOUNT
from webapp.text import Plural, Text


class RuleValue(NamedTuple):
    value: bool | int | str
    label: Text | None = None
    """In a list to choose from. Without one, the value stands for itself."""
    term: Text | None = None
    """In a summary of the rules, which leaves out what goes without saying."""


@dataclass(frozen=True, slots=True)
class RuleField:
    kind: Literal["switch", "choice", "share", "chips"]
    label: Text
    values: tuple[RuleValue, ...] = ()
    bounds: tuple[float, float] | None = None
    affects_play: bool = True
    """Whether it can change a round's odds, and so belongs beside a chart."""

    @property
    def offered(self) -> tuple[bool | int | str, ...]:
        return tuple(each.value for each in self.values)

    @property
    def options(self) -> list[tuple[object, object]]:
        return [(each.value, each.label or each.value) for each in self.values]


def _switch(label: Text, on: Text | None = None, off: Text | None = None) -> RuleField:
    return RuleField("switch", label, (RuleValue(False, term=off), RuleValue(True, term=on)))


def _choice(label: Text, *values: RuleValue) -> RuleField:
    numbers = [each.value for each in values if isinstance(each.value, int)]
    return RuleField("choice", label, values, (min(numbers), max(numbers)) if numbers else None)


_DECKS = Plural("%(count)s deck", "%(count)s decks")
_PAYS = Text("Blackjack pays %(won)s to %(staked)s")
_DOUBLE_ON = Text("Double on %(totals)s")
_SPLIT_TO = Plural("Split to %(count)s hand", "Split to %(count)s hands")

RULE_FIELDS: Mapping[str, RuleField] = {
    "decks": _choice(Text("Decks"), *(RuleValue(n, term=_DECKS.filled(count=n)) for n in range(1, 9))),
    "blackjack_pays": _choice(
        Text("Blackjack pays"),
        RuleValue("3:2", term=_PAYS.filled(won=3, staked=2)),
        RuleValue("6:5", term=_PAYS.filled(won=6, staked=5)),
        RuleValue("1:1", term=_PAYS.filled(won=1, staked=1)),
    ),
    "hit_soft_17": _switch(
        Text("Dealer hits soft 17"), on=Text("Dealer hits soft 17"), off=Text("Dealer stands on all 17s")
    ),
    "hole_card": _choice(
        Text("Hole card"),
        RuleValue("peek", Text("Dealer peeks")),
        RuleValue("none", Text("None (European)"), Text("No hole card")),
    ),
    "double_on": _choice(
        Text("Double on"),
        RuleValue("any", Text("Any two cards")),
        RuleValue("9-11", Text("Hard 9 to 11"), _DOUBLE_ON.filled(totals="9–11")),
        RuleValue("10-11", Text("Hard 10 or 11"), _DOUBLE_ON.filled(totals="10–11")),
    ),
    "double_after_split": _switch(Text("Double after a split"), off=Text("No double after a split")),
    "max_hands": _choice(
        Text("Split to"),
        RuleValue(1, Text("No splitting"), Text("No splitting")),
        RuleValue(2, Text("2 hands"), _SPLIT_TO.filled(count=2)),
        RuleValue(3, Text("3 hands"), _SPLIT_TO.filled(count=3)),
        RuleValue(4, Text("4 hands")),
    ),
    "resplit_aces": _switch(Text("Split aces again"), on=Text("Split aces again")),
    "hit_split_aces": _switch(Text("Hit split aces"), on=Text("Hit split aces")),
    "surrender": _choice(
        Text("Surrender", context="rule"),
        RuleValue("none", Text("Not offered")),
        RuleValue("late", Text("Late", context="surrender"), Text("Late surrender")),
        RuleValue("early", Text("Early", context="surrender"), Text("Early surrender")),
        RuleValue("early-ten", Text("Early, except ace"), Text("Early surrender, not against an ace")),
    ),
    "reshuffle_below": RuleField(
        "share", Text("Shuffle below (%% left)"), bounds=(0.1, 1), affects_play=False
    ),
    "min_bet": RuleField("chips", Text("Table minimum"), bounds=(CHIP, MAX_AMOUNT), affects_play=False),
    "max_bet": RuleField("chips", Text("Table maximum"), bounds=(CHIP, MAX_AMOUNT), affects_play=False),
}
"""In the order of the forms."""

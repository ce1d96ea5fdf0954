"""Well-known games, by name. docs/rules.md has their sources."""

from collections.abc import Mapping
from dataclasses import dataclass

from webapp.text import Text


@dataclass(frozen=True, slots=True)
class RuleSet:
    name: Text
    changes: Mapping[str, bool | int | str]
    """To the default rules. Only rules that affect play, so no table limit and no cut card."""
    house_edge: float
    """From `soft17 edge`. It is kept here so that a list needs no worker, and a test works it out again."""


RULE_SETS: Mapping[str, RuleSet] = {
    "default": RuleSet(Text("Default", context="rule set"), {}, 0.004028643),
    "vegas-strip": RuleSet(Text("Las Vegas Strip"), {"resplit_aces": True, "surrender": "late"}, 0.002613955),
    "two-decks": RuleSet(Text("Two-deck game"), {"decks": 2, "hit_soft_17": True}, 0.003802430),
    "atlantic-city": RuleSet(Text("Atlantic City"), {"decks": 8, "surrender": "late"}, 0.003547628),
    "european": RuleSet(
        Text("European game"), {"hole_card": "none", "double_on": "9-11", "resplit_aces": True}, 0.005465597
    ),
    "tourist": RuleSet(
        Text("6:5 tourist table"), {"blackjack_pays": "6:5", "hit_soft_17": True}, 0.019750788
    ),
}
"""By the key that a link or a flag gives as `rules`, in the order of the list."""

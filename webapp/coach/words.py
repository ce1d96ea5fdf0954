"""What plays, totals and lists are called."""

from collections.abc import Mapping

from webapp.engine.count import SystemName
from webapp.engine.hand import HandValue
from webapp.engine.legal import Action
from webapp.engine.rules import Rules
from webapp.odds.indices import list_name
from webapp.odds.published_indices import list_to_name
from webapp.text import Text

PLAYS: Mapping[Action, Text] = {
    "hit": Text("Hit"),
    "stand": Text("Stand"),
    "double": Text("Double"),
    "split": Text("Split"),
    "surrender": Text("Surrender"),
    "insure": Text("Insure"),
    "decline": Text("No insurance"),
}
VERBS: Mapping[Action, Text] = {
    "hit": Text("hit", context="verb within a sentence"),
    "stand": Text("stand", context="verb within a sentence"),
    "double": Text("double", context="verb within a sentence"),
    "split": Text("split", context="verb within a sentence"),
    "surrender": Text("surrender", context="verb within a sentence"),
    "insure": Text("insure", context="verb within a sentence"),
    "decline": Text("decline insurance", context="verb within a sentence"),
}


def list_in_force(rules: Rules, system: SystemName) -> Text:
    """Its name, which is known before it is made."""
    return list_name(list_to_name(rules, system))


def kind_and_total(hand: HandValue) -> Text:
    """Within a sentence."""
    return (Text("soft %(total)s") if hand.soft else Text("hard %(total)s")).filled(total=hand.total)

"""Basic strategy: the best play for a hand against an upcard."""

from functools import partial
from itertools import product
from random import Random

from webapp.drills.plays import PlayDrill
from webapp.drills.setup import DrillSetup, OptionField
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.odds.model import VALUES
from webapp.questions.chart_hands import INSURANCE, DealtHand, deal
from webapp.questions.chart_items import chart_items
from webapp.questions.items import Item
from webapp.text import Text

_HANDS = (
    ("all", Text("All hands")),
    ("hard", Text("Hard totals")),
    ("soft", Text("Soft totals")),
    ("pair", Text("Pairs")),
)


class StrategyDrill(PlayDrill):
    name = "strategy"
    place = 2
    title = Text("Basic strategy")
    about = Text("Hit, stand, double or split: the best play for every hand, and why.")
    emblem = "8D 8C"
    options = (OptionField("hands", Text("Hands"), _HANDS),)

    def items(self, setup: DrillSetup, odds: Odds) -> list[Item[DealtHand]]:
        rules, cells = setup.rules, setup.chosen_cells
        items = chart_items(rules, odds.chart(rules), setup.options.hands, cells)
        if INSURANCE in cells:
            items.append(Item(f"{INSURANCE.key}:decline", INSURANCE.label, partial(_offer_insurance, rules)))
        return items


def _offer_insurance(rules: Rules, dice: Random) -> DealtHand:
    cards, up = deal(dice, list(product(VALUES, repeat=2)), INSURANCE.up)
    return DealtHand(rules, cards, up, insurance=True)

"""Basic strategy: the best play for a hand against an upcard."""

from webapp.drills.plays import PlayDrill
from webapp.drills.setup import DrillSetup, OptionField
from webapp.jobs.odds import Odds
from webapp.questions.chart_hands import DealtHand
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
        return chart_items(setup.rules, odds.chart(setup.rules), setup.options.hands, setup.chosen_cells)

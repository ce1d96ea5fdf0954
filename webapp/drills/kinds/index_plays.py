"""Index plays: the play for a hand at a Hi-Lo true count."""

from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

from msgspec import structs

from webapp.drills.drill import Obstacle, nothing_to_count
from webapp.drills.plays import PlayDrill
from webapp.drills.setup import DrillSetup
from webapp.engine.cards import ACE
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.jobs.odds import Odds
from webapp.odds.indices import INSURANCE, IndexList, IndexPlay, indexed_action
from webapp.odds.model import VALUES, Chart, legal_actions, value_name
from webapp.odds.published_indices import published_list
from webapp.questions.chart_hands import (
    ChartPlace,
    DealtHand,
    Values,
    deal,
    first_choices,
    three_card_hands,
    two_card_hands,
)
from webapp.questions.items import Item
from webapp.text import Plural, Text

# Either side is as likely, and most counts sit at the edge, where the index has to be known exactly.
_AROUND = (-3, -2, -1, -1, 0, 0, 1, 2)
FEWEST_DECKS = 4
_HIGH_COUNTS = (0, 1, 2, 3)


class IndexPlaysDrill(PlayDrill):
    name = "index-plays"
    place = 6
    title = Text("Index plays")
    about = Text("Learn when the count overrules the chart, and when to insure.")
    emblem = "10S 6D"

    def asks_insurance(self, setup: DrillSetup) -> bool:
        return True

    def obstacle(self, setup: DrillSetup) -> Obstacle | None:
        if published_list(rules := setup.rules):
            return nothing_to_count(setup)
        reason = Plural(
            "These indices are for at least %(count)s deck and a dealer who peeks. "
            "Under your rules they would mislead.",
            "These indices are for %(count)s or more decks and a dealer who peeks. "
            "Under your rules they would mislead.",
            count=FEWEST_DECKS,
        )
        decks = rules.decks if rules.decks >= FEWEST_DECKS else DEFAULT_RULES.decks
        suited = structs.replace(setup, rules=replace(rules, decks=decks, hole_card="peek"))
        offer = Plural("Use %(count)s deck and a peek", "Use %(count)s decks and a peek", count=decks)
        return Obstacle(reason, offer, suited)

    def items(self, setup: DrillSetup, odds: Odds) -> list[Item[DealtHand]]:
        rules, chart = setup.rules, odds.chart(setup.rules)
        indices = published_list(rules)
        assert indices
        assert indices.insurance
        index = indices.insurance.index
        insurance = Item(f"insurance:{index}", Text("Insurance"), partial(_ask_insurance, rules, index), 4)
        plays = [_item(rules, chart, indices, play) for play in indices.plays if play.hand != INSURANCE]
        # Hands that look like hard 16 against 10, and do not take its stand index.
        rows = ("soft 16", "hard 16" if rules.offers_surrender else "pair 8")
        lookalikes = [
            Item(
                cell.key,
                cell.label,
                partial(_ask, rules, cell, two_card_hands()[cell.hand], _HIGH_COUNTS),
                0.3,
            )
            for cell in (ChartPlace(row, "T") for row in rows if row != "pair 8" or rules.max_hands > 1)
        ]
        return [insurance, *plays, *lookalikes]


def _item(rules: Rules, chart: Chart, indices: IndexList, play: IndexPlay) -> Item[DealtHand]:
    cell = ChartPlace(play.hand, value_name(play.up))
    hands, label = two_card_hands()[cell.hand], cell.label
    if (
        indexed_action(
            chart, indices, hands[0], play.up, legal_actions(rules, hands[0], play.up), play.index
        )[1]
        != play
    ):
        # Two cards would be surrendered, so the stand index comes up only after a draw.
        hands = three_card_hands(first_choices(chart), cell)
        label = Text("%(cell)s, on three cards", cell=label)
    counts = tuple(play.index + offset for offset in _AROUND)
    return Item(f"{cell.key}:{play.action}:{play.index}", label, partial(_ask, rules, cell, hands, counts))


def _ask(
    rules: Rules, cell: ChartPlace, hands: list[Values], counts: tuple[int, ...], dice: Random
) -> DealtHand:
    return DealtHand(rules, *deal(dice, hands, cell.up), true_count=dice.choice(counts))


def _ask_insurance(rules: Rules, index: int, dice: Random) -> DealtHand:
    cards, up = deal(dice, list(product(VALUES, repeat=2)), value_name(ACE))
    return DealtHand(rules, cards, up, true_count=index + dice.choice(_AROUND), insurance=True)

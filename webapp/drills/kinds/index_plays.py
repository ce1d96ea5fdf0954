"""Index plays: the play for a hand at a count, by the list in force for the rules and the system."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random

from webapp.drills.drill import Obstacle, nothing_to_count
from webapp.drills.index_list import ready_list
from webapp.drills.plays import PlayDrill
from webapp.drills.setup import SYSTEM_FIELD, DrillSetup
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.odds.indices import INSURANCE, ByCount, IndexList, IndexPlay, by_count
from webapp.odds.lookup import pair_row, total_row
from webapp.odds.model import VALUES, Chart, legal_actions, value_name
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
from webapp.text import Text

# Either side is as likely, and most counts sit at the edge, where the index has to be known exactly.
_AROUND = (-3, -2, -1, -1, 0, 0, 1, 2)
_ABOVE, _BELOW = (0, 1, 2, 3), (-4, -3, -2, -1)
_INSURANCE_WEIGHT = 4
_LOOKALIKE_WEIGHT = 0.3


class IndexPlaysDrill(PlayDrill):
    name = "index-plays"
    place = 6
    title = Text("Index plays")
    about = Text("Learn when the count overrules the chart, and when to insure.")
    emblem = "10S 6D"
    options = (SYSTEM_FIELD,)
    house_rules = "play and depth"

    def asks_insurance(self, setup: DrillSetup) -> bool:
        return True

    def obstacle(self, setup: DrillSetup) -> Obstacle | None:
        return nothing_to_count(setup)

    def items(self, setup: DrillSetup, odds: Odds) -> list[Item[DealtHand]]:
        indices = ready_list(odds, setup.rules, setup.options.system)
        game = _Game(setup.rules, odds.chart(setup.rules), indices)
        return [*filter(None, map(game.item_of, indices.plays)), *game.lookalikes()]


@dataclass(frozen=True, slots=True)
class _Game:
    rules: Rules
    chart: Chart
    indices: IndexList

    def item_of(self, play: IndexPlay) -> Item[DealtHand] | None:
        """None where another play always comes first."""
        cell, counts = _cell(play), tuple(play.index + offset for offset in _AROUND)
        if play.hand == INSURANCE:
            ask = partial(self._ask, cell, list(product(VALUES, repeat=2)), counts)
            return Item(self._key(f"{INSURANCE}:{play.index}"), cell.label, ask, _INSURANCE_WEIGHT)
        hands, label = two_card_hands().get(cell.hand, []), cell.label
        if self._turns_on(play, hands):
            # A pair that is not split, such as 5,5, takes the index of its total.
            usual = self._by_count(hands[0], play)
            hands = hands + [pair for pair in _pairs_making(cell) if self._by_count(pair, play) == usual]
        else:
            # Two cards would be surrendered or doubled, so the index comes up only after a draw.
            hands = three_card_hands(first_choices(self.chart), cell)
            label = Text("%(cell)s, on three cards", cell=label)
            if not self._turns_on(play, hands):
                return None
        key = self._key(f"{cell.key}:{play.action}:{play.index}")
        return Item(key, label, partial(self._ask, cell, hands, counts))

    def lookalikes(self) -> Iterator[Item[DealtHand]]:
        """Hands with the total of a stand index, which no count changes: one soft, and one hard."""
        stands = [
            play for play in self.indices.plays if play.decides == "stand" and play.hand.startswith("hard")
        ]
        soft = [(play, play.hand.replace("hard", "soft")) for play in stands if play.hand != "hard 12"]
        hard = [
            (play, row)
            for play in stands
            for row in (play.hand, *(pair_row(value) for value, _ in _pairs_making(_cell(play))))
        ]
        for candidates in soft, hard:
            if item := next(filter(None, (self._lookalike(*each) for each in candidates)), None):
                yield item

    def _lookalike(self, play: IndexPlay, row: str) -> Item[DealtHand] | None:
        hands = two_card_hands().get(row)
        if not hands or (plays := self._by_count(hands[0], play)).changes:
            return None
        # On the side where the index would mislead.
        side = _BELOW if plays.lowest == play.action else _ABOVE
        cell, counts = ChartPlace(row, value_name(play.up)), tuple(play.index + offset for offset in side)
        ask = partial(self._ask, cell, hands, counts)
        return Item(self._key(cell.key), cell.label, ask, _LOOKALIKE_WEIGHT)

    def _by_count(self, held: Values, play: IndexPlay) -> ByCount:
        return by_count(self.chart, self.indices, held, play.up, legal_actions(self.rules, held, play.up))

    def _turns_on(self, play: IndexPlay, hands: list[Values]) -> bool:
        if not hands:
            return False
        plays = self._by_count(hands[0], play)
        sides = plays.at(play.index - 1), plays.at(play.index)
        return sides[0] != sides[1] and play.decides in sides

    def _key(self, key: str) -> str:
        """A number means something else in another system, and the published list is learnt by itself."""
        return key if self.indices.is_published else f"{key}:{self.indices.system}"

    def _ask(self, cell: ChartPlace, hands: list[Values], counts: tuple[int, ...], dice: Random) -> DealtHand:
        return DealtHand(
            self.rules,
            *deal(dice, hands, cell.up),
            count=dice.choice(counts),
            insurance=cell.hand == INSURANCE,
            system=self.indices.system,
        )


def _cell(play: IndexPlay) -> ChartPlace:
    return ChartPlace(play.hand, value_name(play.up))


def _pairs_making(cell: ChartPlace) -> list[Values]:
    return [(value, value) for value in VALUES if total_row((value, value)) == cell.hand]

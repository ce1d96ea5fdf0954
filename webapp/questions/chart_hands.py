"""Deals a hand for a cell of the chart. The cards come from one deck, so any shoe could have dealt them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from webapp.coach.moves import Decision, Standard
from webapp.engine.cards import DECK, Card, Cards, Composition, card_value
from webapp.engine.count import SystemName
from webapp.engine.hand import BEST_TOTAL
from webapp.engine.legal import ACTIONS, Action, Refusal, legal_actions, refusal
from webapp.engine.rules import Rules
from webapp.engine.table import Dealer, Hand, Seat, Table
from webapp.odds.lookup import pair_row, total_row
from webapp.odds.model import VALUES, Chart, Position, hand_value, is_pair, value_name
from webapp.odds.positions import fresh_position
from webapp.text import InputError, Text

Values = tuple[int, ...]
Plays = Mapping[tuple[str, str], str]
"""The chart's first choice for each row and upcard."""

UPCARDS = {value_name(value): value for value in VALUES}


class AtTable(Struct, frozen=True):
    """How things stood when a hand was missed at a table."""

    standard: Standard
    legal: tuple[Action, ...]
    hands: int = 1
    unseen: Composition | None = None
    """Only where the standard is the exact shoe."""


class DealtHand(Struct, frozen=True, tag="play"):
    """It holds no answer, so a drill can store it and send it as it is."""

    rules: Rules
    cards: Cards
    up: Card
    short_of_chips: bool = False
    count: int | None = None
    """The floored true count in `system`, or its running count. None asks for basic strategy."""
    insurance: bool = False
    at_table: AtTable | None = None
    system: SystemName = "hi-lo"

    @property
    def standard(self) -> Standard:
        if self.at_table:
            return self.at_table.standard
        return "basic" if self.count is None else "index"

    @property
    def position(self) -> Position:
        return fresh_position(self.rules, [card_value(card) for card in self.cards], card_value(self.up))

    @property
    def legal(self) -> tuple[Action, ...]:
        return self.at_table.legal if self.at_table else legal_actions(self._table, 0)

    def legal_against(self, up: int) -> tuple[Action, ...]:
        """Were this the upcard's value, which can bar surrender."""
        return replace(self, up=DECK[up - 1]).legal

    def decision(self, bet: int) -> Decision:
        unseen, hands = (self.at_table.unseen, self.at_table.hands) if self.at_table else (None, 1)
        held = self.cards, self.up, hands, bet, self.legal
        return Decision(self.rules, unseen, 0, *held, count=self.count, system=self.system)

    @property
    def why_not(self) -> dict[Action, Text]:
        refusals = {action: self._refusal(action) for action in ACTIONS}
        return {action: refused.text for action, refused in refusals.items() if refused}

    def read_action(self, given: str) -> Action:
        """Raises InputError, which means ask again, unless the table would take it."""
        action = next((action for action in ACTIONS if action == given.strip().lower()), None)
        if action is None:
            raise InputError("not_a_play", Text("That is not a play. Choose one of the buttons."))
        if refused := self._refusal(action):
            raise InputError(refused.code, refused.text)
        return action

    def _refusal(self, action: Action) -> Refusal | None:
        if action in self.legal:
            return None
        closed = Refusal("illegal_action", Text("That play was not open to you in this hand."))
        return refusal(self._table, 0, action) or closed

    @property
    def _table(self) -> Table:
        bet = self.rules.min_bet
        hands, chips = (Hand(self.cards, bet),), 0 if self.short_of_chips else bet
        seat = Seat(chips, buy_in=bet, bought=bet, hands=hands, offered_insurance=self.insurance)
        dealer = Dealer((self.up,), offered_insurance=self.insurance)
        return Table(self.rules, seats=(seat,), dealer=dealer, in_round=True)


@dataclass(frozen=True, slots=True)
class ChartPlace:
    hand: str
    up: str

    @property
    def key(self) -> str:
        return f"{self.hand}:{self.up}"

    @property
    def label(self) -> Text:
        if self == INSURANCE:
            return Text("Insurance")
        kind, name = self.hand.replace("T", "10").split()
        sentence = {
            "hard": Text("Hard %(name)s against %(up)s"),
            "soft": Text("Soft %(name)s against %(up)s"),
            "pair": Text("%(name)s,%(name)s against %(up)s"),
        }[kind]
        return sentence.filled(name=name, up=self.up.replace("T", "10"))


INSURANCE = ChartPlace("insurance", "A")
"""No chart has it, but a history counts it among its cells."""


def first_choices(chart: Chart) -> Plays:
    return {place: cell.action for place, cell in chart.at.items()}


@cache
def two_card_hands() -> Mapping[str, list[Values]]:
    """By row. A total leaves out its pair, unless nothing else makes it."""
    hands: dict[str, list[Values]] = defaultdict(list)
    for values in product(VALUES, repeat=2):
        if hand_value(values).total < BEST_TOTAL:
            hands[pair_row(values[0]) if is_pair(values) else total_row(values)].append(values)
    for value in VALUES:
        hands.setdefault(total_row((value, value)), [(value, value)])
    return dict(hands)


def three_card_hands(plays: Plays, cell: ChartPlace) -> list[Values]:
    """Those that a player of basic strategy comes to hold."""
    return [values for start, values in _draws().get(cell.hand, ()) if plays[start, cell.up] == "hit"]


def deal(dice: Random, hands: Sequence[Values], up: str) -> tuple[Cards, Card]:
    """One of these hands, and the upcard."""
    deck = dice.sample(DECK, len(DECK))
    cards: list[Card] = []
    for value in (*dice.choice(hands), UPCARDS[up]):
        cards.append(next(card for card in deck if card_value(card) == value and card not in cards))
    return tuple(cards[:-1]), cards[-1]


@cache
def _draws() -> Mapping[str, list[tuple[str, Values]]]:
    """By row, each hand of three cards with the row of its first two."""
    draws = defaultdict(list)
    for start, hands in two_card_hands().items():
        for values, card in product(hands, VALUES):
            if start.startswith("pair") == is_pair(values):
                draws[total_row((*values, card))].append((start, (*values, card)))
    return dict(draws)

"""A player's moves as the coach sees them: from a view and a perfect memory, never from the shoe's order."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from webapp.engine.cards import Card, Cards, Composition, card_value
from webapp.engine.count import SystemName
from webapp.engine.legal import Action
from webapp.engine.rules import Rules
from webapp.engine.view import View
from webapp.odds.model import Position
from webapp.odds.positions import fresh_position
from webapp.store.codec import Codec
from webapp.store.shapes.seats import BetV1, DecisionV1

Standard = Literal["basic", "exact", "index", "blind"]
"""`blind` is basic strategy priced from a full shoe, for while the count is hidden.

A play that is right for the cards left is no mistake under it either.
"""

Kind = Literal["bet", "decision"]

Game = tuple[Rules, SystemName]
"""What a list of index plays is made for."""


_fresh_position = lru_cache(maxsize=2048)(fresh_position)


class RampCall(Struct, frozen=True):
    count: int
    units: float
    unit: int
    stake: int
    """The bet nearest to the units that the table and the player's chips allow. 0 is to sit out."""


class Bet(Struct, frozen=True):
    rules: Rules
    unseen: Composition
    shoe_number: int
    true_count: float
    """By Hi-Lo, whatever the player's `system`."""
    stake: int = 0
    """On all the spots together."""
    system: SystemName = "hi-lo"
    ramp: RampCall | None = None
    spots: int = 1
    """0 for a round that was sat out."""


class Decision(Struct, frozen=True):
    rules: Rules
    unseen: Composition | None
    round: int
    cards: Cards
    up: Card
    hands: int
    """On this spot."""
    bet: int
    """The hand's, or for insurance that of all the spots together."""
    legal: tuple[Action, ...]
    chosen: Action | None = None
    count: float | None = None
    """In `system`: its true count, or its running count if it is unbalanced."""
    standard: Standard = "basic"
    """The one in force when it was taken."""
    spot: int = 0
    spots: int = 1
    system: SystemName = "hi-lo"

    @property
    def about_insurance(self) -> bool:
        return "insure" in self.legal

    @property
    def position(self) -> Position:
        return Position(
            tuple(map(card_value, self.cards)), card_value(self.up), self.unseen or (), self.hands
        )

    @property
    def off_the_top(self) -> Position:
        """The same hand from a full shoe, which is all that a player who does not count can know."""
        player = tuple(map(card_value, self.cards))
        # In order, so that the same cards share an answer however they came. A split card stays first.
        first = player[: self.hands > 1]
        return _fresh_position(
            self.rules, (*first, *sorted(player[len(first) :])), card_value(self.up), self.hands
        )


MOVE = Codec[Bet | Decision](Bet | Decision, BetV1 | DecisionV1)
BET = Codec[Bet](Bet, BetV1)
DECISION = Codec[Decision](Decision, DecisionV1)


def kind_of(move: Bet | Decision) -> Kind:
    return "bet" if isinstance(move, Bet) else "decision"


def next_move(view: View, unseen: Composition | None) -> Bet | Decision | None:
    """What the viewer, who sees the Hi-Lo count, has to decide now."""
    if view.phase == "betting":
        assert unseen
        return Bet(view.rules, unseen, view.shoe.number, count_in(view))
    return next_decision(view, unseen) if view.legal else None


def next_decision(view: View, unseen: Composition | None, system: SystemName = "hi-lo") -> Decision:
    """The viewer sees the count in `system`."""
    hands, up = view.seats[view.you].hands, view.dealer.cards[0]
    # Insurance covers every spot. A blackjack stands for them, since that is what tempts people to take it.
    hand = hands[view.turn.hand] if view.turn else max(hands, key=lambda held: held.blackjack)
    assert up
    return Decision(
        view.rules,
        unseen,
        view.round,
        hand.cards,
        up,
        sum(held.spot == hand.spot for held in hands),
        hand.bet if view.turn else sum(held.bet for held in hands),
        view.legal,
        None,
        count_in(view),
        spot=hand.spot,
        spots=hands[-1].spot + 1,
        system=system,
    )


def count_in(view: View) -> float:
    """The one that indices and ramps go by."""
    assert view.count
    return view.count.running if view.count.true is None else view.count.true

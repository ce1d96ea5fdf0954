"""A player's moves as the coach sees them: from a view and a perfect memory, never from the shoe's order.

These are stored as JSON, so a field may be added only with a default, and never changed.
"""

from msgspec import Struct

from webapp.engine.cards import Card, Cards, Composition, card_value
from webapp.engine.legal import Action
from webapp.engine.rules import Rules
from webapp.engine.view import View
from webapp.odds.model import Position, fresh_position


class Bet(Struct, frozen=True, tag="bet"):
    rules: Rules
    unseen: Composition
    shoe_number: int
    true_count: float
    stake: int = 0


class Decision(Struct, frozen=True, tag="decision"):
    rules: Rules
    unseen: Composition | None
    round: int
    cards: Cards
    up: Card
    hands: int
    bet: int
    legal: tuple[Action, ...]
    chosen: Action | None = None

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
        position = self.position
        return fresh_position(self.rules, position.player, position.up, self.hands)


def next_move(view: View, unseen: Composition | None) -> Bet | Decision | None:
    """What the viewer, who sees the Hi-Lo count, has to decide now."""
    assert view.count
    assert view.count.true is not None
    if view.phase == "betting":
        assert unseen
        return Bet(view.rules, unseen, view.shoe.number, view.count.true)
    if not view.legal:
        return None
    hands, up = view.seats[view.you].hands, view.dealer.cards[0]
    hand = hands[view.turn.hand if view.turn else 0]
    assert up
    return Decision(view.rules, unseen, view.round, hand.cards, up, len(hands), hand.bet, view.legal)

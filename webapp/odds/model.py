"""The questions that the odds engine takes and the answers it gives, free of numba and NumPy.

Cards are values here: an ace is 1 and every ten-valued card is 10.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from webapp.engine.cards import ACE, RANKS, SUITS, TEN, Card, Composition
from webapp.engine.hand import BEST_TOTAL, HandValue, value_of
from webapp.engine.rules import Rules
from webapp.engine.text import InputError, Plural, Text

Action = Literal["stand", "hit", "double", "split", "surrender"]
VALUES = range(ACE, TEN + 1)


@dataclass(frozen=True, slots=True)
class Position:
    """A decision as the player sees it. Where the dealer peeks, the peek found no blackjack."""

    player: tuple[int, ...]
    """After a split, the card that was split comes first."""
    up: int
    unseen: Composition
    """The hole card is among these."""
    hands: int = 1
    """Above 1, this hand came from a split and the seat now has that many hands."""


@dataclass(frozen=True, slots=True)
class DealerOutcomes:
    """The chance of each final hand of the dealer's."""

    p17: float
    p18: float
    p19: float
    p20: float
    p21: float
    blackjack: float
    bust: float

    @property
    def by_total(self) -> dict[int, float]:
        return {17: self.p17, 18: self.p18, 19: self.p19, 20: self.p20, 21: self.p21}


@dataclass(frozen=True, slots=True)
class HandOdds:
    ev: dict[Action, float]
    """The value of each legal action, in units of the hand's first bet."""
    best: Action
    bust_chance: float
    """On the next card."""
    dealer: DealerOutcomes
    """If the player takes no more cards."""


@dataclass(frozen=True, slots=True)
class ChartCell:
    hand: str
    """Such as "hard 16", "soft 18", "pair 8", "pair A" or "pair T"."""
    up: str
    """One of "A", "2" to "9" and "T"."""
    action: Action
    fallback: Action | None
    """The play when `action` is not allowed. None for hit and stand."""
    ev: dict[Action, float]
    margin: float
    """The lead of `action` over the next best."""


@dataclass(frozen=True)
class Chart:
    cells: tuple[ChartCell, ...]
    """Hard 5 to 19, soft 13 to 20 and the pairs, each against A, 2 to 9 and T."""
    extra: tuple[ChartCell, ...]
    """Hard 4, hard 20 and soft 12. Charts leave them out, as two cards make them only as pairs."""

    @cached_property
    def at(self) -> dict[tuple[str, str], ChartCell]:
        """Every cell, by its `hand` and `up`."""
        return {(cell.hand, cell.up): cell for cell in (*self.cells, *self.extra)}


def value_name(value: int) -> str:
    """A card value as charts spell it."""
    return {ACE: "A", TEN: "T"}.get(value, str(value))


def hand_value(player: Sequence[int]) -> HandValue:
    return value_of(tuple(Card(RANKS[value - 1] + SUITS[0]) for value in player))


def is_pair(player: Sequence[int]) -> bool:
    return len(player) == 2 and player[0] == player[1]


def legal_actions(rules: Rules, player: Sequence[int], hands: int = 1) -> tuple[Action, ...]:
    """What the rules allow a player who has chips enough."""
    value = hand_value(player)
    if value.total >= BEST_TOTAL:
        return ("stand",)
    two_cards, was_split = len(player) == 2, hands > 1
    split_ace = was_split and player[0] == ACE
    may_double = two_cards and not split_ace and (rules.double_after_split or not was_split)
    allowed: dict[Action, bool] = {
        "stand": True,
        "hit": rules.hit_split_aces or not split_ace,
        "double": may_double and rules.allows_double_on(value.total, value.soft),
        "split": is_pair(player) and hands < rules.max_hands and (rules.resplit_aces or not split_ace),
        "surrender": two_cards and not was_split and rules.surrender == "late",
    }
    return tuple(action for action, legal in allowed.items() if legal)


def full_shoe(decks: int) -> Composition:
    return (4 * decks,) * 9 + (16 * decks,)


def without(shoe: Composition, cards: Sequence[int]) -> Composition:
    return tuple(count - cards.count(value) for value, count in zip(VALUES, shoe, strict=True))


def fresh_position(rules: Rules, player: Sequence[int], up: int, hands: int = 1) -> Position:
    """The hand off the top of a full shoe. After a split, the other hands' first cards are gone too."""
    _check_hand(rules, player, up, hands)
    dealt = (*player, up, *[player[0]] * (hands - 1))
    _check_supply(rules, (0,) * TEN, dealt)
    return Position(tuple(player), up, without(full_shoe(rules.decks), dealt), hands)


def insurance_value(unseen: Composition) -> float:
    """What insuring is worth in units of the main bet: half of it is staked, at 2 to 1."""
    _check_counts(unseen)
    return (3 * unseen[TEN - 1] - sum(unseen)) / (2 * sum(unseen))


def check_position(rules: Rules, position: Position) -> None:
    """Raises InputError unless this decision could come up at a table with these rules."""
    _check_hand(rules, position.player, position.up, position.hands)
    check_shoe(rules, position.unseen, (*position.player, position.up))
    if rules.hole_card == "peek":
        check_peek(position.up, position.unseen)


def check_shoe(rules: Rules, unseen: Composition, seen: Sequence[int] = ()) -> None:
    _check_values(seen)
    _check_counts(unseen)
    _check_supply(rules, unseen, seen)


def check_peek(up: int, unseen: Composition) -> None:
    if blackjack_cards(up, unseen) == sum(unseen):
        problem = Text(
            "Every unseen card gives the dealer a blackjack, so the peek would have ended the round."
        )
        raise InputError("impossible_shoe", problem)


def blackjack_cards(up: int, unseen: Composition) -> int:
    """How many of the unseen cards would make a blackjack with the upcard."""
    return unseen[ACE + TEN - up - 1] if up in (ACE, TEN) else 0


def shoe_too_short() -> InputError:
    return InputError(
        "shoe_too_short", Text("Too few cards are left: they could run out before the round ends.")
    )


def _check_hand(rules: Rules, player: Sequence[int], up: int, hands: int) -> None:
    _check_values((*player, up))
    if len(player) < 2:
        raise InputError("bad_hand", Text("A hand needs at least two cards."))
    if hand_value(player).bust:
        raise InputError("bad_hand", Text("This hand is bust, so there is nothing left to decide."))
    if not 1 <= hands <= rules.max_hands:
        problem = Plural(
            "These rules allow a seat only %(count)s hand.",
            "These rules allow a seat from 1 to %(count)s hands.",
            count=rules.max_hands,
        )
        raise InputError("bad_hand", problem)
    if hands > 1 and player[0] == ACE and len(player) > 2 and not rules.hit_split_aces:
        raise InputError("bad_hand", Text("Under these rules a split ace gets only one card."))


def _check_values(cards: Sequence[int]) -> None:
    if not all(isinstance(value, int) and value in VALUES for value in cards):
        raise InputError("bad_hand", Text("A card's value must be from 1 (an ace) to 10."))


def _check_counts(unseen: Composition) -> None:
    if len(unseen) != TEN or not all(isinstance(count, int) and count >= 0 for count in unseen):
        problem = Text("The unseen cards must be ten counts, none negative: aces, 2 to 9, then tens.")
        raise InputError("impossible_shoe", problem)
    if not any(unseen):
        raise shoe_too_short()


def _check_supply(rules: Rules, unseen: Composition, seen: Sequence[int]) -> None:
    for value, count, limit in zip(VALUES, unseen, full_shoe(rules.decks), strict=True):
        if count + seen.count(value) > limit:
            problem = Plural(
                "This shoe has only %(count)s card of value %(value)s, counting those on the table.",
                "This shoe has only %(count)s cards of value %(value)s, counting those on the table.",
                count=limit,
                value="A" if value == ACE else value,
            )
            raise InputError("impossible_shoe", problem)


def total_row(player: Sequence[int]) -> str:
    """The chart row for a hand's total."""
    value = hand_value(player)
    return f"{'soft' if value.soft else 'hard'} {value.total}"


def pair_row(value: int) -> str:
    return f"pair {value_name(value)}"


def basic_cell(chart: Chart, player: Sequence[int], up: int, legal: Collection[str]) -> ChartCell | None:
    """The cell that advises this hand. A 21 or a bust has none."""
    column = value_name(up)
    if is_pair(player):
        cell = chart.at[pair_row(player[0]), column]
        # A pair that should be split and cannot be is played as its total.
        if best_of(cell.ev, {*legal, "split"}) in legal:
            return cell
    return chart.at.get((total_row(player), column))


def basic_action(chart: Chart, player: Sequence[int], up: int, legal: Collection[str]) -> Action:
    """The chart's best play among `legal`, which holds "stand" as it does at every decision."""
    cell = basic_cell(chart, player, up, legal)
    return best_of(cell.ev, legal) if cell else "stand"


def best_of(ev: dict[Action, float], allowed: Collection[str]) -> Action:
    return max((action for action in ev if action in allowed), key=ev.__getitem__, default="stand")

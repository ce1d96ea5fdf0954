"""Makes positions, values insurance, and refuses cards that could not come up."""

from collections.abc import Sequence

from webapp.engine.cards import ACE, TEN, Composition, blackjack_partner
from webapp.engine.rules import Rules
from webapp.odds.model import VALUES, Position, full_shoe, hand_value, without
from webapp.text import InputError, Plural, Text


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
    if rules.dealer_peeks:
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
    return unseen[partner - 1] if (partner := blackjack_partner(up)) else 0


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

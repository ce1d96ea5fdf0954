"""The Hi-Lo count."""

from webapp.engine.cards import DECK, Card, card_value


def hi_lo_tag(card: Card) -> int:
    """+1 for 2 to 6, 0 for 7 to 9, -1 for tens and aces."""
    value = card_value(card)
    if 2 <= value <= 6:
        return 1
    return 0 if 7 <= value <= 9 else -1


def true_count(running: int, unseen: int) -> float:
    """The running count for each deck unseen. It divides last, so that whole counts come out exact."""
    return running * len(DECK) / unseen if unseen else 0.0

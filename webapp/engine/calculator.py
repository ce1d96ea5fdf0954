"""Values typed cards, and shows the working one ace at a time."""

from dataclasses import dataclass

from webapp.engine.cards import ACE, Cards, card_value
from webapp.engine.hand import ACE_BONUS, BEST_TOTAL, counted_values, is_natural, value_of
from webapp.engine.notation import parse_hand
from webapp.engine.rules import read_rules
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class WorkingLine:
    values: tuple[int, ...]
    total: int
    note: Text


@dataclass(frozen=True, slots=True)
class HandReport:
    cards: Cards
    total: int
    soft: bool
    blackjack: bool
    bust: bool
    card_count: int
    aces_as_eleven: int
    aces_as_one: int
    working: tuple[WorkingLine, ...]
    explanation: Text


def calculate(text: str, decks: int) -> HandReport:
    """Raises InputError for a bad card or number of decks."""
    return report_on(parse_hand(text, read_rules({"decks": decks}).decks))


def report_on(cards: Cards) -> HandReport:
    value, values = value_of(cards), counted_values(cards)
    return HandReport(
        cards=cards,
        total=value.total,
        soft=value.soft,
        blackjack=is_natural(cards),
        bust=value.bust,
        card_count=len(cards),
        aces_as_eleven=values.count(ACE + ACE_BONUS),
        aces_as_one=values.count(ACE),
        working=_working(cards),
        explanation=_explanation(cards),
    )


def _working(cards: Cards) -> tuple[WorkingLine, ...]:
    """Starts with every ace at 11, and drops those that `counted_values` counts as 1, last first."""
    values = [ACE + ACE_BONUS if card_value(card) == ACE else card_value(card) for card in cards]
    start = Text("Count each ace as 11.") if ACE + ACE_BONUS in values else Text("Add the cards.")
    lines = [WorkingLine(tuple(values), sum(values), start)]
    for place, value in reversed(list(enumerate(counted_values(cards)))):
        if value == ACE:
            note = Text(
                "%(total)s is over 21, so %(ace)s drops from 11 to 1.", total=sum(values), ace=cards[place]
            )
            values[place] = ACE
            lines.append(WorkingLine(tuple(values), sum(values), note))
    return tuple(lines)


def _explanation(cards: Cards) -> Text:
    value = value_of(cards)
    has_ace = any(card_value(card) == ACE for card in cards)
    if is_natural(cards):
        return Text("An ace and a ten-valued card as the first two cards: a blackjack.")
    if value.bust:
        return Text("Over 21 even with every ace as 1.") if has_ace else Text("Over 21, with no ace to drop.")
    if value.total == BEST_TOTAL:
        return Text("21, but no blackjack: that takes exactly two cards.")
    if value.soft:
        return Text("An ace counts 11 and can still drop to 1, so one more card cannot bust this hand.")
    if has_ace:
        return Text("Every ace already counts 1, so the hand is hard.")
    return Text("No ace counts 11, so the hand is hard.")

"""Lays out hands and their odds for the stage."""

from collections.abc import Collection, Iterable

from webapp.coach.words import PLAYS, kind_and_total
from webapp.engine.cards import RANKS, SUITS, TEN, Card, Cards, card_value, rank_of
from webapp.engine.count import HI_LO
from webapp.engine.hand import counted_values, value_of
from webapp.engine.notation import parse_cards
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.screen import CardRow, Column, Columns, Grid, GridCell
from webapp.jobs.odds import Odds
from webapp.odds.model import Action, HandOdds
from webapp.odds.positions import fresh_position
from webapp.questions.hands import hand_total
from webapp.questions.model import Label, Question
from webapp.text import InputError, Text
from webapp.text.numbers import signed

TEN_RANKS = RANKS[:TEN]
"""One rank for each value."""
_LONGEST_ROW = 10
YOU, DEALER = Text("You"), Text("Dealer")
PER_100 = Text("Chips won or lost on a bet of 100, on average")


def cards(text: str) -> Cards:
    return parse_cards(text, DEFAULT_RULES.decks)


def check_size(shown: Cards) -> None:
    """Raises InputError for a row that a phone could not show."""
    if len(shown) > _LONGEST_ROW:
        raise InputError("bad_hand", Text("One row shows at most ten cards."))


def cards_of(ranks: Iterable[str]) -> Cards:
    """The suits take turns, so that neighbours are easy to tell apart."""
    return tuple(Card(rank + SUITS[(place + 1) % len(SUITS)]) for place, rank in enumerate(ranks))


def totalled(held: Cards, label: Label = "") -> CardRow:
    return CardRow(held, label, hand_total(held), counted_values(held))


def rows_for(question: Question) -> tuple[CardRow, ...]:
    if question.up:
        return CardRow(question.cards, YOU), CardRow((question.up,), DEALER)
    return (CardRow(question.cards),) if question.cards else ()


def tagged(shown: Cards) -> CardRow:
    return CardRow(shown, tags=tuple(HI_LO.tags[card] for card in shown))


def total_name(held: Cards) -> Text:
    value = value_of(held)
    if value.bust:
        return Text("bust, with %(total)s", total=value.total)
    return kind_and_total(value)


def draws(hands: Iterable[Cards], shown: Collection[str] = TEN_RANKS) -> Grid:
    """What each hand becomes with each of the ten draws."""

    def cell(held: Cards) -> GridCell:
        value = value_of(held)
        return GridCell(
            str(value.total), "bust" if value.bust else "soft" if value.soft else "hard", total_name(held)
        )

    rows = tuple(
        (
            ",".join(map(rank_of, held)),
            tuple(cell(held + cards_of([rank])) if rank in shown else GridCell("?") for rank in TEN_RANKS),
        )
        for held in hands
    )
    return Grid(Text("Round is soft, square is hard, struck out is bust"), TEN_RANKS, rows)


def hand_odds(odds: Odds, held: Cards, up: Card) -> HandOdds:
    position = fresh_position(DEFAULT_RULES, [card_value(card) for card in held], card_value(up))
    return odds.hand(DEFAULT_RULES, position)


def worth(plays: Collection[Action], *hands: HandOdds, digits: int = 0) -> Columns:
    """What the plays are worth to each hand in turn, with its best one marked."""
    bars = tuple(
        Column(PLAYS[play], hand.ev[play], signed(100 * hand.ev[play], digits), play == hand.best)
        for hand in hands
        for play in plays
    )
    return Columns(PER_100, bars)

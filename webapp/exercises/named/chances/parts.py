"""What the exercises on chances are built from. All their cards come from one deck."""

from collections.abc import Collection

from webapp.engine.cards import Cards, composition
from webapp.engine.cards_left import cards_left, draws_to
from webapp.exercises.boards import DEALER, YOU
from webapp.exercises.kinds.asked import Asked
from webapp.exercises.screen import Board, CardRow, Reading, ShoePicture
from webapp.odds.model import VALUES
from webapp.questions.chance import Chance, deck_without
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label, Option, Question
from webapp.text import Numeral, Text
from webapp.text.numbers import percent

DEALT = Text("Dealt so far")


def right(label: Chance | Label) -> Option:
    return Option("right", _written(label), "right")


def slip(key: str, label: Chance | Label, cause: Misconception | Text) -> Option:
    """`cause` is the belief that leads to it, or else a word on what went wrong."""
    if isinstance(cause, Misconception):
        return Option(key, _written(label), misconception=cause)
    return Option(key, _written(label), remark=cause)


def _written(label: Chance | Label) -> Label:
    return str(label) if isinstance(label, Chance) else label


def ask(board: Board, prompt: Text, options: tuple[Option, ...], reveal: Board, *reasons: Text) -> Asked:
    return Asked(board, Question(prompt, options, reasons=reasons), reveal)


def worked(chance: Chance, digits: int = 1) -> Numeral:
    return Numeral(f"{chance} ≈ {percent(float(chance), digits)}")


def reading(label: Label, chance: Chance) -> Reading:
    return Reading(label, worked(chance))


def deck_picture(gone: Cards, marked: Collection[int] = (), held: Cards = ()) -> ShoePicture:
    return ShoePicture(cards_left(composition(deck_without(gone)), 1, held), tuple(marked))


def at_table(seen: Cards) -> tuple[CardRow, ...]:
    """The last card is the dealer's."""
    return CardRow(seen[:-1], YOU), CardRow(seen[-1:], DEALER)


def busting(held: Cards) -> list[int]:
    return [value for value, draw in zip(VALUES, draws_to(held), strict=True) if draw == "bust"]

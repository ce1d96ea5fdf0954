"""Decks left: judge the discard tray, and take it from the shoe."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from random import Random

from msgspec import Struct

from webapp.engine.cards import DECK
from webapp.engine.numbers import number, read_number
from webapp.engine.rules import Rules
from webapp.engine.table import Table
from webapp.engine.text import InputError, Text
from webapp.teach.drills.items import Item, Marking

_FEWEST_DISCARDS = 6


class TrayQuestion(Struct, frozen=True, tag="tray"):
    decks: int
    filled: float
    """The height of the discards, where the whole shoe would be 1."""


@dataclass(frozen=True, slots=True)
class TrayWorking:
    played: float
    left: float


def precision(decks: int) -> float:
    """In decks: how finely a counter judges a shoe of this size, and how far off an answer may be."""
    return 0.25 if decks <= 2 else 0.5


def items(rules: Rules) -> list[Item[TrayQuestion]]:
    table, step = Table(rules), precision(rules.decks)
    bands = defaultdict(list)
    for discards in range(_FEWEST_DISCARDS, table.size - table.cut + 1):
        bands[max(round(discards / len(DECK) / step), 1) * step].append(discards)
    return [
        Item(
            f"{rules.decks}:{played:g}",
            Text("Decks in the tray: about %(decks)s", decks=number(played)),
            partial(_ask, rules.decks, discards),
        )
        for played, discards in bands.items()
    ]


def mark(question: TrayQuestion, typed: str) -> Marking:
    given, decks = read_number(typed), question.decks
    if not 0 <= given <= decks:
        raise InputError("out_of_range", Text("Give the decks left, from 0 to %(decks)s.", decks=decks))
    played = round(question.filled * decks * len(DECK)) / len(DECK)
    left, tolerance = decks - played, precision(decks)
    figures = {"decks": decks, "played": number(played), "left": number(decks - round(played, 2))}
    sums = Text("Decks played: %(played)s of %(decks)s. That leaves %(left)s.", **figures)
    working = TrayWorking(played, left)
    if abs(given - left) <= tolerance:
        return Marking("right", Text("Near enough: %(left)s left", **figures), (sums,), working)
    if abs(given - played) <= tolerance:
        advice = Text("You judged the tray well, but the question is what is still to come.")
    elif given > left:
        advice = Text("The tray holds more than you thought.")
    else:
        advice = Text("The tray holds less than you thought.")
    headline = Text("It is %(answer)s, not %(given)s", answer=figures["left"], given=number(given))
    return Marking("mistake", headline, (sums, advice), working)


def _ask(decks: int, discards: list[int], dice: Random) -> TrayQuestion:
    return TrayQuestion(decks, dice.choice(discards) / (decks * len(DECK)))

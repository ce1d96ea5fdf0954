"""Plays commands through to the next choice, with the shuffles that fall due. It is handed its randomness."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from webapp.engine.cards import Cards
from webapp.engine.decide import Command, Shuffle, decide
from webapp.engine.evolve import Trail, end_of
from webapp.engine.legal import Refusal
from webapp.engine.procedure import cards_to_shuffle
from webapp.engine.table import Table
from webapp.text import InputError

Autoplay = Callable[[Table], Command | None]
"""The next command of a seat that plays by itself, or None when it is a person's turn."""


class CardOrder(Protocol):
    def order(self, cards: Cards, shoe_number: int) -> Cards:
        """The same cards, in the order in which they are to be dealt. The first shoe is number 0."""


@dataclass(frozen=True, slots=True)
class Stacked:
    """No randomness: `top` leads the first shoe, and all other cards come in a fixed order."""

    top: Cards

    def order(self, cards: Cards, shoe_number: int) -> Cards:
        top = self.top if shoe_number == 0 else ()
        return (*top, *(Counter(cards) - Counter(top)).elements())


def drive(
    table: Table, command: Command, shuffler: CardOrder, autoplay: Autoplay | None = None
) -> Trail | Refusal:
    """The command's events and all that follow, until a person must act."""
    trail: Trail = []
    while not isinstance(decided := decide(table, command), Refusal):
        trail += decided
        table = end_of(trail)
        if cards := cards_to_shuffle(table):
            command = Shuffle(shuffler.order(cards, table.shoe.number))
        elif autoplay and (move := autoplay(table)):
            command = move
        else:
            return trail
    return decided


def drive_all(
    table: Table, commands: Iterable[Command], shuffler: CardOrder, autoplay: Autoplay | None = None
) -> Trail:
    """Drives each command in turn. Raises InputError if one is refused."""
    trail: Trail = []
    for command in commands:
        driven = drive(table, command, shuffler, autoplay)
        if isinstance(driven, Refusal):
            raise InputError(driven.code, driven.text)
        trail += driven
        table = end_of(trail)
    return trail

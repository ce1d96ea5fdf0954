"""Supplies the randomness that the engine does without."""

import random
import secrets
from dataclasses import dataclass
from math import factorial

from webapp.engine.cards import Card, Cards
from webapp.engine.decide import Command, Shuffle, unfold
from webapp.engine.events import Event
from webapp.engine.evolve import Course, events_of
from webapp.engine.legal import Refusal
from webapp.engine.procedure import cards_to_shuffle
from webapp.engine.table import Table


@dataclass(frozen=True, slots=True)
class Shuffler:
    """The system's secure randomness, unless there is a seed. `stack` goes on top of the first shoe."""

    seed: str | None = None
    stack: Cards = ()

    def order(self, cards: Cards, shoe_number: int) -> Cards:
        top = self.stack if shoe_number == 0 else ()
        rest = list(cards)
        for card in top:
            rest.remove(card)
        if self.seed is None:
            return (*top, *_securely_shuffled(rest))
        # Each shoe is seeded by its number, so a restart does not disturb the series.
        random.Random(f"{self.seed}:{shoe_number}").shuffle(rest)
        return (*top, *rest)


def _securely_shuffled(cards: list[Card]) -> list[Card]:
    """One secure draw chooses among all the orders, where `shuffle` would ask the system for each card."""
    choice = secrets.randbelow(factorial(len(cards)))
    shuffled = []
    while cards:
        choice, place = divmod(choice, len(cards))
        shuffled.append(cards.pop(place))
    return shuffled


def carry_out(table: Table, command: Command, shuffler: Shuffler) -> list[Event] | Refusal:
    course = unfold_with_shuffles(table, command, shuffler)
    return course if isinstance(course, Refusal) else events_of(course)


def unfold_with_shuffles(table: Table, command: Command, shuffler: Shuffler) -> Course | Refusal:
    """The command's events, and those of every shuffle that falls due, until a player must act."""
    course: Course = []
    while not isinstance(decided := unfold(table, command), Refusal):
        course += decided
        _event, table = course[-1]
        if not (cards := cards_to_shuffle(table)):
            return course
        command = Shuffle(shuffler.order(cards, table.shoe.number))
    return decided

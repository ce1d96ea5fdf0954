"""Supplies the randomness that the engine does without."""

import random
from dataclasses import dataclass

from webapp.engine.cards import Cards
from webapp.engine.decide import Command, Shuffle, decide
from webapp.engine.events import Event
from webapp.engine.evolve import replay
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
        # Each shoe is seeded by its number, so a restart does not disturb the series.
        source = random.SystemRandom() if self.seed is None else random.Random(f"{self.seed}:{shoe_number}")
        source.shuffle(rest)
        return (*top, *rest)


def carry_out(table: Table, command: Command, shuffler: Shuffler) -> list[Event] | Refusal:
    """The command's events, and those of every shuffle that falls due, until a player must act."""
    happened: list[Event] = []
    while not isinstance(decided := decide(table, command), Refusal):
        happened += decided
        table = replay(table, decided)
        if not (cards := cards_to_shuffle(table)):
            return happened
        command = Shuffle(shuffler.order(cards, table.shoe.number))
    return decided

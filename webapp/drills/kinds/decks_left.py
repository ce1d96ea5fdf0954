"""Decks left: judge the discard tray, and take it from the shoe."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from webapp.drills.drill import Drill, Marking, Obstacle, Posed, marking_of, nothing_to_count
from webapp.drills.setup import DrillSetup
from webapp.engine.cards import DECK
from webapp.engine.table import Table
from webapp.jobs.odds import Odds
from webapp.questions.items import Item
from webapp.questions.kinds.decks_left import DecksLeft, precision
from webapp.questions.marking import mark
from webapp.store.codec import Codec
from webapp.text import Text
from webapp.text.numbers import number

_FEWEST_DISCARDS = 6


@dataclass(frozen=True, slots=True)
class TrayWorking:
    played: float
    left: float


class DecksLeftDrill(Drill[DecksLeft]):
    name = "decks-left"
    place = 4
    title = Text("Decks left")
    about = Text("Look at the discard tray, and judge how much of the shoe is still to come.")
    emblem = "- -"
    scene = "tray"
    house_rules = "shoe"
    codec = Codec(DecksLeft, DecksLeft)

    def obstacle(self, setup: DrillSetup) -> Obstacle | None:
        return nothing_to_count(setup)

    def plain_items(self, setup: DrillSetup) -> list[Item[DecksLeft]]:
        table, decks = Table(setup.rules), setup.rules.decks
        bands, step = defaultdict(list), precision(decks)
        for discards in range(_FEWEST_DISCARDS, table.size - table.cut + 1):
            bands[max(round(discards / len(DECK) / step), 1) * step].append(discards)
        label = Text("Decks in the tray: about %(decks)s")
        return [
            Item(f"{decks}:{played:g}", label.filled(decks=number(played)), partial(_ask, decks, discards))
            for played, discards in bands.items()
        ]

    def pose(self, task: DecksLeft) -> Posed:
        if precision(task.decks) < 0.5:
            hint = Text(
                "The tray holds the cards already played. Judge the rest, to within a quarter of a deck."
            )
        else:
            hint = Text("The tray holds the cards already played. Judge the rest, to within half a deck.")
        return Posed(task, task.question.prompt, hint)

    def mark(self, task: DecksLeft, given: str, odds: Odds) -> Marking:
        question, working = task.question, TrayWorking(task.played, task.decks - task.played)
        option = mark(question, given)
        marking = marking_of(question, option, (*question.reasons, option.remark), working)
        near_enough = Text("Near enough: %(left)s left", left=question.answer.label)
        return replace(marking, headline=near_enough) if option.is_right else marking


def _ask(decks: int, discards: list[int], dice: Random) -> DecksLeft:
    return DecksLeft(decks, dice.choice(discards) / (decks * len(DECK)))

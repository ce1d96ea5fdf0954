"""Deals cards to count: a run of cards from somewhere in a real shoe, or a whole deck against the clock."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, combinations_with_replacement, islice
from random import Random

from msgspec import Struct

from webapp.drills.rounds import rounds
from webapp.drills.setup import Deal
from webapp.engine.cards import DECK, Cards
from webapp.engine.count import SYSTEMS, SystemName
from webapp.engine.rules import Rules
from webapp.engine.table import Table
from webapp.odds.model import Chart
from webapp.questions.items import Item
from webapp.text import Text
from webapp.text.numbers import signed

Showing = tuple[Cards, ...]
"""The hands that are on the table together."""
Fit = Callable[[Sequence[float], Sequence[float]], bool]
"""Whether a run suits an item, from its tags and the count after each."""

HELD_BACK = 6
"""A whole deck always ends on the same count, so a countdown leaves these cards out."""
_ROUNDS = 3
_RUN_LENGTH = {"singles": 10, "pairs": 12, "rounds": 24}
_SMALLEST_ROUND = 4
_TRIES_A_SHOE = 30
_PATTERNS: dict[str, tuple[Text, Fit]] = {
    "rising": (Text("A count that climbs"), lambda tags, counts: sum(tags) >= 3),
    "falling": (Text("A count that falls"), lambda tags, counts: sum(tags) <= -3),
    "negative": (Text("Counting below zero"), lambda tags, counts: max(counts) < 0),
    "crossing": (Text("Counting through zero"), lambda tags, counts: min(counts) < 0 < max(counts)),
}


class CardRun(Struct, frozen=True, tag="count"):
    system: SystemName
    start: float
    showings: tuple[Showing, ...]
    fresh: bool
    """The cards are the first after a shuffle."""
    held_back: int = 0

    @property
    def cards(self) -> Cards:
        return tuple(card for showing in self.showings for hand in showing for card in hand)


def runs_to_count(rules: Rules, system: SystemName, deal: Deal, chart: Chart | None) -> list[Item[CardRun]]:
    """Only whole rounds need the chart."""
    if deal not in _RUN_LENGTH:
        return [Item(f"{system}:{deal}", Text("Counting down a deck"), partial(_ask_countdown, system, deal))]
    tags = list(SYSTEMS[system].tags.values())
    kinds: dict[str, tuple[Text, Fit | None]] = {"fresh": (Text("Starting a new shoe"), None), **_PATTERNS}
    for tag in sorted(set(tags)):
        label = Text("Cards that count %(tag)s", tag=signed(tag))
        kinds[f"tag {tag:g}"] = (label, partial(_rich_in, tag, tags.count(tag) / len(tags)))
    return [
        Item(
            f"{system}:{deal}:{key}", label, partial(_ask, rules, system, deal, chart, fit), 1 if fit else 99
        )
        for key, (label, fit) in kinds.items()
    ]


def _ask(
    rules: Rules, name: SystemName, deal: Deal, chart: Chart | None, fit: Fit | None, dice: Random
) -> CardRun:
    """Without `fit`, the run is from the top of the shoe."""
    system, length, table = SYSTEMS[name], _RUN_LENGTH[deal], Table(rules)

    def suits(start: float, cards: Cards) -> bool:
        tags = [system.tags[card] for card in cards]
        return fit is None or fit(tags, counts_after(start, tags))

    depths = range(_SMALLEST_ROUND, table.size - table.cut - length + 1) if fit else ()
    while True:
        shoe = tuple(dice.sample(DECK * rules.decks, table.size))
        for depth in dice.sample(depths, min(len(depths), _TRIES_A_SHOE)) or [0]:
            start, run = system.running(shoe[:depth], rules.decks), shoe[depth : depth + length]
            if not suits(start, run):
                continue
            showings = _rounds_from(rules, chart, shoe, depth) if deal == "rounds" else _grouped(run, deal)
            task = CardRun(name, start, tuple(showings), fresh=depth == 0)
            if task.showings and suits(start, task.cards):
                return task


def _ask_countdown(name: SystemName, deal: Deal, dice: Random) -> CardRun:
    tags, deck = SYSTEMS[name].tags, dice.sample(DECK, len(DECK))
    for tag in _held_back_tags(name, dice):
        deck.remove(next(card for card in deck if tags[card] == tag))
    showings = tuple(_grouped(tuple(dice.sample(deck, len(deck))), deal))
    return CardRun(name, SYSTEMS[name].start(decks=1), showings, fresh=True, held_back=HELD_BACK)


def _held_back_tags(name: SystemName, dice: Random) -> tuple[float, ...]:
    """Each sum is as likely as any other, so no guess at the final count is a good one."""
    in_deck, by_sum = Counter(SYSTEMS[name].tags.values()), defaultdict(list)
    for tags in combinations_with_replacement(in_deck, HELD_BACK):
        if Counter(tags) <= in_deck:
            by_sum[sum(tags)].append(tags)
    return dice.choice(dice.choice(list(by_sum.values())))


def _grouped(cards: Cards, deal: Deal) -> Iterator[Showing]:
    size = 2 if deal.endswith("pairs") else 1
    return ((cards[at : at + size],) for at in range(0, len(cards), size))


def _rounds_from(rules: Rules, chart: Chart | None, shoe: Cards, depth: int) -> Iterator[Showing]:
    """The engine wants a whole shoe, so the cards already dealt go to its back, and are never reached."""
    assert chart
    left = len(shoe) - depth
    for hands in islice(rounds(rules, chart, shoe[depth:] + shoe[:depth]), _ROUNDS):
        used = sum(map(len, hands))
        if left < max(Table(rules).cut, used):
            return
        left -= used
        yield hands


def counts_after(start: float, tags: Sequence[float]) -> list[float]:
    return list(accumulate(tags, initial=start))[1:]


def _rich_in(tag: float, share: float, tags: Sequence[float], counts: Sequence[float]) -> bool:
    return tags.count(tag) >= share * len(tags) + 1

"""Running count: a run of cards from somewhere in a real shoe, or a whole deck against the clock."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, combinations_with_replacement, islice
from random import Random
from typing import Literal

from msgspec import Struct

from webapp.engine.cards import DECK, Card, Cards, card_value
from webapp.engine.count import SYSTEMS, SystemName
from webapp.engine.numbers import read_number, signed
from webapp.engine.rules import Rules
from webapp.engine.table import Table
from webapp.engine.text import Text
from webapp.odds.model import Chart
from webapp.teach.drills.items import Item, Marking, marked
from webapp.teach.drills.rounds import rounds

Deal = Literal["singles", "pairs", "rounds", "countdown", "countdown-pairs"]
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
_SHAPES: dict[str, tuple[Text, Fit]] = {
    "rising": (Text("A count that climbs"), lambda tags, counts: sum(tags) >= 3),
    "falling": (Text("A count that falls"), lambda tags, counts: sum(tags) <= -3),
    "negative": (Text("Counting below zero"), lambda tags, counts: max(counts) < 0),
    "crossing": (Text("Counting through zero"), lambda tags, counts: min(counts) < 0 < max(counts)),
}


class CountQuestion(Struct, frozen=True, tag="count"):
    system: SystemName
    start: float
    showings: tuple[Showing, ...]
    fresh: bool
    """The cards are the first after a shuffle."""
    held_back: int = 0

    @property
    def cards(self) -> Cards:
        return tuple(card for showing in self.showings for hand in showing for card in hand)


@dataclass(frozen=True, slots=True)
class CountedCard:
    card: Card
    tag: float
    count: float


def items(rules: Rules, system: SystemName, deal: Deal, chart: Chart | None) -> list[Item[CountQuestion]]:
    """Only whole rounds need the chart."""
    if deal not in _RUN_LENGTH:
        return [Item(f"{system}:{deal}", Text("Counting down a deck"), partial(_ask_countdown, system, deal))]
    tags = list(SYSTEMS[system].tags.values())
    kinds: dict[str, tuple[Text, Fit | None]] = {"fresh": (Text("Starting a new shoe"), None), **_SHAPES}
    for tag in sorted(set(tags)):
        label = Text("Cards that count %(tag)s", tag=signed(tag))
        kinds[f"tag {tag:g}"] = (label, partial(_rich_in, tag, tags.count(tag) / len(tags)))
    return [
        Item(
            f"{system}:{deal}:{key}", label, partial(_ask, rules, system, deal, chart, fit), 1 if fit else 99
        )
        for key, (label, fit) in kinds.items()
    ]


def tag_key(system: SystemName) -> list[tuple[float, list[Text | str]]]:
    """Each tag, highest first, with the cards that wear it."""
    tags = SYSTEMS[system].tags
    key: dict[float, list[Text | str]] = {tag: [] for tag in sorted(set(tags.values()), reverse=True)}
    for rank in (*map(str, range(2, 11)), "A"):
        red, black = Card(f"{rank}H"), Card(f"{rank}S")
        if tags[red] == tags[black]:
            key[tags[red]].append("10 J Q K" if card_value(red) == 10 else rank)
        else:
            key[tags[red]].append(Text("red %(rank)s", rank=rank))
            key[tags[black]].append(Text("black %(rank)s", rank=rank))
    return list(key.items())


def mark(question: CountQuestion, typed: str) -> Marking:
    given, system = read_number(typed), SYSTEMS[question.system]
    tags = [system.tags[card] for card in question.cards]
    counts = _counts(question.start, tags)
    sums = Text(
        "The count began at %(start)s. The plus cards make %(up)s, and the minus cards %(down)s.",
        start=signed(question.start),
        up=signed(sum(tag for tag in tags if tag > 0)),
        down=signed(sum(tag for tag in tags if tag < 0)),
    )
    reasons = [sums]
    if question.start and given == sum(tags):
        reasons.append(Text("You counted the cards well, but started from 0."))
    elif given == question.start - sum(tags) != counts[-1]:
        reasons.append(Text("Check your signs: low cards count plus, and tens minus."))
    elif given != counts[-1]:
        reasons.append(Text("Find your slip: under each card are its tag and the count so far."))
    working = tuple(map(CountedCard, question.cards, tags, counts))
    return marked(given == counts[-1], signed(counts[-1]), signed(given), reasons, working)


def _ask(
    rules: Rules, name: SystemName, deal: Deal, chart: Chart | None, fit: Fit | None, dice: Random
) -> CountQuestion:
    """Without `fit`, the run is from the top of the shoe."""
    system, length, table = SYSTEMS[name], _RUN_LENGTH[deal], Table(rules)

    def suits(start: float, cards: Cards) -> bool:
        tags = [system.tags[card] for card in cards]
        return fit is None or fit(tags, _counts(start, tags))

    depths = range(_SMALLEST_ROUND, table.size - table.cut - length + 1) if fit else ()
    while True:
        shoe = tuple(dice.sample(DECK * rules.decks, table.size))
        for depth in dice.sample(depths, min(len(depths), _TRIES_A_SHOE)) or [0]:
            start, run = system.running(shoe[:depth], rules.decks), shoe[depth : depth + length]
            if not suits(start, run):
                continue
            showings = _rounds_from(rules, chart, shoe, depth) if deal == "rounds" else _grouped(run, deal)
            question = CountQuestion(name, start, tuple(showings), fresh=depth == 0)
            if question.showings and suits(start, question.cards):
                return question


def _ask_countdown(name: SystemName, deal: Deal, dice: Random) -> CountQuestion:
    tags, deck = SYSTEMS[name].tags, dice.sample(DECK, len(DECK))
    for tag in _held_back_tags(name, dice):
        deck.remove(next(card for card in deck if tags[card] == tag))
    showings = tuple(_grouped(tuple(dice.sample(deck, len(deck))), deal))
    return CountQuestion(name, SYSTEMS[name].start(decks=1), showings, fresh=True, held_back=HELD_BACK)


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


def _counts(start: float, tags: Sequence[float]) -> list[float]:
    return list(accumulate(tags, initial=start))[1:]


def _rich_in(tag: float, share: float, tags: Sequence[float], counts: Sequence[float]) -> bool:
    return tags.count(tag) >= share * len(tags) + 1

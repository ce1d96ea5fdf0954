"""Running count: keep it through a run of cards, or through a whole deck against the clock."""

from dataclasses import dataclass

from msgspec.structs import replace

from webapp.drills.card_runs import CardRun, counts_after, runs_to_count
from webapp.drills.drill import Drill, Marking, Obstacle, Posed, marking_of, nothing_to_count
from webapp.drills.setup import SYSTEM_FIELD, DrillSetup, OptionField
from webapp.engine.cards import Card, card_value
from webapp.engine.count import SYSTEMS, SystemName
from webapp.jobs.odds import Odds
from webapp.questions.items import Item
from webapp.questions.kinds.running_count import RunningCount
from webapp.questions.marking import mark
from webapp.store.codec import Codec
from webapp.text import Plural, Text
from webapp.text.numbers import signed

_DEALS = (
    ("singles", Text("Single cards")),
    ("pairs", Text("Two at a time")),
    ("rounds", Text("Whole rounds")),
    ("countdown", Text("Timed deck")),
    ("countdown-pairs", Text("Timed deck, in twos")),
)
_PACES = (
    ("own", Text("Your own pace")),
    ("slow", Text("Slow")),
    ("steady", Text("Steady")),
    ("quick", Text("Quick")),
    ("fast", Text("Very fast")),
)


class PosedRun(Posed):
    question: CardRun
    key: list[tuple[float, list[Text | str]]]


@dataclass(frozen=True, slots=True)
class CountedCard:
    card: Card
    tag: float
    count: float


class RunningCountDrill(Drill[CardRun]):
    name = "running-count"
    place = 3
    title = Text("Running count")
    about = Text("Keep count of single cards, pairs and whole rounds. Then race through a deck.")
    emblem = "5H KS"
    scene = "count"
    options = (
        OptionField("deal", Text("Cards"), _DEALS),
        OptionField("pace", Text("Pace"), _PACES),
        SYSTEM_FIELD,
    )
    house_rules = "shoe"
    codec = Codec(CardRun, CardRun)

    def obstacle(self, setup: DrillSetup) -> Obstacle | None:
        return nothing_to_count(setup)

    def items(self, setup: DrillSetup, odds: Odds) -> list[Item[CardRun]]:
        chart = odds.chart(setup.rules) if setup.options.deal == "rounds" else None
        return runs_to_count(setup.rules, setup.options.system, setup.options.deal, chart)

    def label(self, setup: DrillSetup, key: str) -> Text:
        runs = runs_to_count(setup.rules, setup.options.system, setup.options.deal, chart=None)
        return next((run.label for run in runs if run.key == key), self.title)

    def is_timed(self, task: CardRun) -> bool:
        return task.held_back > 0

    def pose(self, task: CardRun) -> PosedRun:
        # A timed deck's cards are given out as its clock starts, so that none is seen off the clock.
        shown = replace(task, showings=()) if self.is_timed(task) else task
        return PosedRun(shown, Text("What is the running count?"), _hint(task), tag_key(task.system))

    def mark(self, task: CardRun, given: str, odds: Odds) -> Marking:
        question = RunningCount(task.system, task.start, task.cards).question
        option, tags = mark(question, given), [SYSTEMS[task.system].tags[card] for card in task.cards]
        sums = Text(
            "The count began at %(start)s. The plus cards make %(up)s, and the minus cards %(down)s.",
            start=signed(task.start),
            up=signed(sum(tag for tag in tags if tag > 0)),
            down=signed(sum(tag for tag in tags if tag < 0)),
        )
        remark = option.remark or Text("Find your slip: under each card are its tag and the count so far.")
        working = tuple(map(CountedCard, task.cards, tags, counts_after(task.start, tags)))
        return marking_of(question, option, (sums, None if option.is_right else remark), working)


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


def _hint(task: CardRun) -> Text:
    system = SYSTEMS[task.system]
    if task.held_back:
        hint: Text = Plural(
            "One deck against the clock, with %(count)s card held back. Start at %(start)s.",
            "One deck against the clock, with %(count)s cards held back. Start at %(start)s.",
        )
    elif not task.fresh:
        hint = Text("You join a shoe where the count is %(start)s. Add each card’s tag to that.")
    elif system.balanced:
        hint = Text(
            "A new shoe starts at %(start)s. Every card has a tag, such as +1. Add them up in your head."
        )
    else:
        hint = Text(
            "%(system)s is unbalanced, and starts this shoe at %(start)s. Add each card’s tag to that."
        )
    return hint.filled(start=signed(task.start), count=task.held_back, system=system.title)

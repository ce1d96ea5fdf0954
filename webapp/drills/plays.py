"""What the drills on plays share: how a hand is put, and how the answer is explained."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from webapp.coach.explanations import explain
from webapp.coach.moves import Standard
from webapp.coach.words import VERBS
from webapp.drills.drill import Drill, HouseRules, Marking, Posed, marked
from webapp.drills.index_list import ready_list
from webapp.drills.index_reasons import CountRow, by_index
from webapp.drills.setup import DrillSetup
from webapp.engine.count import SYSTEMS
from webapp.engine.hand import counted_values
from webapp.engine.legal import Action
from webapp.jobs.odds import Odds
from webapp.odds.indices import list_name
from webapp.odds.lookup import basic_action
from webapp.odds.model import Chart, value_name
from webapp.odds.published_indices import list_to_name
from webapp.questions.chart_hands import INSURANCE, UPCARDS, ChartPlace, DealtHand
from webapp.questions.controls import Controls, action_keys
from webapp.questions.hands import HandTotal, hand_total
from webapp.questions.kinds.play import BestPlay
from webapp.questions.marking import mark
from webapp.store.codec import Codec
from webapp.store.shapes.progress import DealtHandV1
from webapp.text import Text
from webapp.text.numbers import signed

_PLAYS: tuple[Action, ...] = ("hit", "stand", "double", "split", "surrender")
_ON_INSURANCE: tuple[Action, ...] = ("insure", "decline")


class NamedList(Struct):
    name: Text
    is_published: bool


class PosedPlay(Posed):
    question: DealtHand
    hand: HandTotal
    values: tuple[int, ...]
    why_not: dict[Action, Text]
    standard: Standard
    count_is_running: bool
    index_list: NamedList | None


@dataclass(frozen=True, slots=True)
class ChartRow:
    """How this very hand is played against each upcard."""

    plays: dict[str, Action]
    up: str


class PlayDrill(Drill[DealtHand]):
    scene = "play"
    house_rules: ClassVar[HouseRules] = "play"
    codec = Codec(DealtHand, DealtHandV1)

    def asks_insurance(self, setup: DrillSetup) -> bool:
        return INSURANCE in setup.chosen_cells

    def controls(self, setup: DrillSetup) -> Controls:
        shown = (*_PLAYS, *_ON_INSURANCE) if self.asks_insurance(setup) else _PLAYS
        return Controls("choices", action_keys(shown, shown))

    def label(self, setup: DrillSetup, key: str) -> Text:
        hand, up, *_play = key.split(":")
        return INSURANCE.label if hand == INSURANCE.hand else ChartPlace(hand, up).label

    def count_of(self, task: DealtHand) -> int | None:
        return task.count

    def at_count(self, task: DealtHand, count: int) -> DealtHand:
        return replace(task, count=count)

    def pose(self, task: DealtHand) -> PosedPlay:
        system = SYSTEMS[task.system]
        if task.short_of_chips:
            hint = Text("You have too few chips left to double or split.")
        elif task.standard == "exact":
            hint = Text(
                "You were playing to the exact shoe. Choose the best play with the cards that were left."
            )
        elif task.standard == "index" and system.balanced:
            hint = Text(
                "Some plays change at a certain %(system)s true count, called their index.",
                system=system.title,
            )
        elif task.standard == "index":
            hint = Text(
                "Some plays change at a certain running count, called their index. "
                "In %(system)s, this shoe starts at %(start)s.",
                system=system.title,
                start=signed(system.start(task.rules.decks)),
            )
        else:
            hint = Text("Choose the play that does best in the long run. A miss comes back soon.")
        prompt = Text("Do you take insurance?") if task.insurance else Text("What is your play?")
        hand, values = hand_total(task.cards), counted_values(task.cards)
        return PosedPlay(
            task,
            prompt,
            hint,
            hand,
            values,
            task.why_not,
            task.standard,
            not system.balanced,
            _named_list(task),
        )

    def mark(self, task: DealtHand, given: str, odds: Odds) -> Marking:
        chosen, chart = task.read_action(given), odds.chart(task.rules)
        indices = ready_list(odds, task.rules, task.system) if task.standard == "index" else None
        case = BestPlay.of(task.decision(task.rules.min_bet), task.standard, odds)
        option = mark(case.question, chosen)
        verdict = option.verdict
        argued = replace(case.decision, chosen=chosen if verdict == "mistake" else None)
        told = explain(argued, case.figures, task.standard)
        advised = VERBS[told.advised]
        working: ChartRow | CountRow | None
        if indices:
            reasons, working = by_index(task, indices, chart)
        else:
            reasons, working = told.reasons, None if task.at_table else _chart_row(task, chart)
        if verdict == "mistake":
            return marked(option, Text("The play is to %(answer)s", answer=advised), reasons, working)
        if verdict == "close":
            reasons = (Text("It is a near tie, and a hair better to %(best)s.", best=advised), *reasons)
        elif verdict == "better":
            reasons = (
                Text("The chart says %(basic)s, but these very cards are an exception.", basic=advised),
            )
        return marked(option, Text("Right: %(answer)s", answer=VERBS[chosen]), reasons, working)


def _named_list(task: DealtHand) -> NamedList | None:
    if task.standard != "index":
        return None
    indices = list_to_name(task.rules, task.system)
    return NamedList(list_name(indices), indices.is_published)


def _chart_row(task: DealtHand, chart: Chart) -> ChartRow:
    held = task.position.player
    plays: dict[str, Action] = {
        name: basic_action(chart, held, up, task.legal_against(up)) for name, up in UPCARDS.items()
    }
    return ChartRow(plays, value_name(task.position.up))

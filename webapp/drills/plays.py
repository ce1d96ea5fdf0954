"""What the drills on plays share: how a hand is put, and how the answer is explained."""

from dataclasses import dataclass

from msgspec.structs import replace

from webapp.coach.explanations import explain
from webapp.coach.moves import Standard
from webapp.coach.words import VERBS
from webapp.drills.drill import Drill, Marking, Posed, marked
from webapp.drills.setup import DrillSetup
from webapp.engine.hand import counted_values
from webapp.engine.legal import Action
from webapp.jobs.odds import Odds
from webapp.odds.indices import indexed_action
from webapp.odds.lookup import basic_action
from webapp.odds.model import Chart, value_name
from webapp.odds.published_indices import published_list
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
_WHY = {
    "stand": Text("The higher the count, the more tens are left to bust whoever draws."),
    "double": Text("The higher the count, the likelier one card is to make a strong total."),
    "split": Text("The higher the count, the likelier each ten is to make 20 or 21."),
    "surrender": Text("The higher the count, the likelier a draw is to bust you."),
    "insure": Text("It gains only when over a third of the unseen cards count ten, whatever you hold."),
}


class PosedPlay(Posed):
    question: DealtHand
    hand: HandTotal
    values: tuple[int, ...]
    why_not: dict[Action, Text]
    standard: Standard


@dataclass(frozen=True, slots=True)
class ChartRow:
    """How this very hand is played against each upcard."""

    plays: dict[str, Action]
    up: str


@dataclass(frozen=True, slots=True)
class Threshold:
    index: int
    above: Action
    below: Action


class PlayDrill(Drill[DealtHand]):
    scene = "play"
    house_rules = "play"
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
        return task.true_count

    def at_count(self, task: DealtHand, count: int) -> DealtHand:
        return replace(task, true_count=count)

    def pose(self, task: DealtHand) -> PosedPlay:
        if task.short_of_chips:
            hint = Text("You have too few chips left to double or split.")
        elif task.standard == "exact":
            hint = Text(
                "You were playing to the exact shoe. Choose the best play with the cards that were left."
            )
        elif task.standard == "index":
            hint = Text("Some plays change at a certain Hi-Lo true count, called their index.")
        else:
            hint = Text("Choose the play that does best in the long run. A miss comes back soon.")
        prompt = Text("Do you take insurance?") if task.insurance else Text("What is your play?")
        hand, values = hand_total(task.cards), counted_values(task.cards)
        return PosedPlay(task, prompt, hint, hand, values, task.why_not, task.standard)

    def mark(self, task: DealtHand, given: str, odds: Odds) -> Marking:
        chosen, chart = task.read_action(given), odds.chart(task.rules)
        case = BestPlay.of(task.decision(task.rules.min_bet), task.standard, odds)
        option = mark(case.question, chosen)
        verdict = option.verdict
        argued = replace(case.decision, chosen=chosen if verdict == "mistake" else None)
        told = explain(argued, case.figures, task.standard)
        advised = VERBS[told.advised]
        working: ChartRow | Threshold | None
        if task.standard == "index" and (case.figures.indexed or not task.insurance):
            reasons, working = _by_index(task, chart)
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


def _chart_row(task: DealtHand, chart: Chart) -> ChartRow:
    held, legal = task.position.player, task.legal
    plays: dict[str, Action] = {name: basic_action(chart, held, up, legal) for name, up in UPCARDS.items()}
    return ChartRow(plays, value_name(task.position.up))


def _by_index(task: DealtHand, chart: Chart) -> tuple[tuple[Text, ...], Threshold | None]:
    indices = published_list(task.rules)
    assert indices
    if task.insurance and (insurance := indices.insurance):
        rule = Text("Insure at %(index)s or above.", index=signed(insurance.index))
        return (rule, _WHY["insure"]), Threshold(insurance.index, "insure", "decline")
    position, legal = task.position, task.legal
    assert task.true_count is not None
    answer, play = indexed_action(chart, indices, position.player, position.up, legal, task.true_count)
    if play is None:
        return (_why_no_index(answer),), None
    rule = Text(
        "At %(index)s or above, %(above)s; below that, %(below)s. Without a count you would %(basic)s.",
        index=signed(play.index),
        above=VERBS[play.action],
        below=VERBS[play.otherwise],
        basic=VERBS[basic_action(chart, position.player, position.up, legal)],
    )
    return (rule, _WHY[play.action]), Threshold(play.index, play.action, play.otherwise)


def _why_no_index(answer: Action) -> Text:
    if answer == "surrender":
        return Text("Surrender comes first. The stand index is for when you can no longer surrender.")
    if answer == "split":
        return Text("An index on a total is not for a pair that should be split.")
    return Text("An index on a total is for hard hands only. This hand is soft, so basic strategy holds.")

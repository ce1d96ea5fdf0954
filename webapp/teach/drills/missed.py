"""Mistakes made at a table, asked again under their own rules, standard and count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from webapp.engine.count import whole_count
from webapp.engine.numbers import signed
from webapp.engine.rules import Rules
from webapp.engine.text import Text
from webapp.odds.indices import indexed_action
from webapp.odds.model import Chart
from webapp.teach.drills import strategy
from webapp.teach.drills.hands import INSURANCE, AtTable, Cell, PlayQuestion
from webapp.teach.drills.items import Item, Marking
from webapp.teach.figures import Figures
from webapp.teach.history import Mark
from webapp.teach.lessons import lesson
from webapp.teach.moves import Decision
from webapp.teach.words import VERBS


@dataclass(frozen=True, slots=True)
class Miss:
    decision: Decision
    mark: Mark
    count_hidden: bool
    """Its shoe is still in play, at a table that hides the count."""


@dataclass(frozen=True, slots=True)
class Revision:
    items: list[Item[PlayQuestion]]
    held_back: bool
    """Some mistakes cannot be asked yet, as they would show a hidden count."""


def revision(misses: Sequence[Miss], chart_of: Callable[[Rules], Chart]) -> Revision:
    """`misses` come oldest first, and the latest stands for those that are alike."""
    items: list[Item[PlayQuestion]] = []
    held_back = False
    for miss in misses:
        rules, cell = miss.decision.rules, Cell(miss.mark.hand, miss.mark.up)
        if _turns_on_count(miss.decision, chart_of(rules)):
            held_back |= miss.count_hidden
            items += [] if miss.count_hidden else [_at_its_count(miss, cell)]
        elif cell == INSURANCE:
            question = _question(miss.decision, None, AtTable("basic", miss.decision.legal))
            items.append(_item(f"{cell.key}:decline", cell.label, question))
        else:
            items += strategy.items(rules, chart_of(rules), only=[cell])
    return Revision(list({item.key: item for item in items}.values()), held_back)


def decision_of(question: PlayQuestion, given: str) -> Decision:
    """Raises InputError, which means ask again."""
    at_table, rules, chosen = question.at_table, question.rules, question.read_action(given)
    assert at_table
    hand = question.cards, question.up, at_table.hands, rules.min_bet
    return Decision(rules, at_table.unseen, 0, *hand, at_table.legal, chosen, standard=at_table.standard)


def mark(decision: Decision, figures: Figures) -> Marking:
    """As the coach marks it. An index play is marked in `index_plays`."""
    assert decision.chosen
    taught = lesson(decision, figures, decision.standard)
    if taught.verdict == "close":
        headline = Text("Close, but it is better to %(answer)s", answer=VERBS[taught.advised])
        return Marking("close", headline, taught.reasons, None)
    answer = decision.chosen if taught.verdict == "better" else taught.advised
    return strategy.mark_play(decision.chosen, answer, taught.reasons, None)


def _turns_on_count(decision: Decision, chart: Chart) -> bool:
    if decision.standard == "exact":
        return decision.unseen is not None
    if decision.standard != "index" or decision.true_count is None:
        return False
    hand, count = decision.position, whole_count(decision.true_count)
    return decision.about_insurance or bool(
        indexed_action(chart, decision.rules, hand.player, hand.up, decision.legal, count)[1]
    )


def _at_its_count(miss: Miss, cell: Cell) -> Item[PlayQuestion]:
    decision, standard = miss.decision, miss.decision.standard
    assert decision.true_count is not None
    count, at_table = whole_count(decision.true_count), AtTable(standard, decision.legal, decision.hands)
    label = Text("%(cell)s, at a count of %(count)s", cell=cell.label, count=signed(count))
    if standard == "exact":
        at_table = replace(at_table, unseen=decision.unseen)
    # Apart from the chart's own item, whose answer may be the opposite.
    key = f"{cell.key}:{miss.mark.advised}:{standard}:{count}"
    return _item(key, label, _question(decision, count, at_table))


def _question(decision: Decision, count: int | None, at_table: AtTable) -> PlayQuestion:
    hand = decision.rules, decision.cards, decision.up
    return PlayQuestion(*hand, true_count=count, insurance=decision.about_insurance, at_table=at_table)


def _item(key: str, label: Text, question: PlayQuestion) -> Item[PlayQuestion]:
    return Item(key, label, lambda _dice: question)

"""Mistakes made at a table, asked again under their own rules, standard and count."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from webapp.coach.marks import Mark
from webapp.coach.moves import Decision
from webapp.engine.count import whole_count
from webapp.jobs.odds import Odds
from webapp.odds.indices import indexed_action
from webapp.odds.published_indices import published_list
from webapp.questions.chart_hands import INSURANCE, AtTable, ChartPlace, DealtHand
from webapp.questions.chart_items import chart_items
from webapp.questions.items import Item
from webapp.text import Text
from webapp.text.numbers import signed


@dataclass(frozen=True, slots=True)
class Miss:
    decision: Decision
    mark: Mark
    count_hidden: bool
    """Its shoe is still in play, at a table that hides the count."""


@dataclass(frozen=True, slots=True)
class Revision:
    items: list[Item[DealtHand]]
    held_back: bool
    """Some mistakes cannot be asked yet, as they would show a hidden count."""


def revision(misses: Sequence[Miss], odds: Odds) -> Revision:
    """`misses` come oldest first, and the latest stands for those that are alike."""
    items: list[Item[DealtHand]] = []
    held_back = False
    for miss in misses:
        rules, cell = miss.decision.rules, ChartPlace(miss.mark.hand, miss.mark.up)
        if _turns_on_count(miss, odds):
            held_back |= miss.count_hidden
            items += [] if miss.count_hidden else [_at_its_count(miss, cell)]
        elif cell == INSURANCE:
            hand = _dealt_again(miss.decision, None, AtTable("basic", miss.decision.legal))
            items.append(_item(f"{cell.key}:decline", cell.label, hand))
        else:
            items += chart_items(rules, odds.chart(rules), only=[cell])
    return Revision(list({item.key: item for item in items}.values()), held_back)


def _turns_on_count(miss: Miss, odds: Odds) -> bool:
    decision = miss.decision
    if decision.standard == "exact":
        return decision.unseen is not None
    if decision.standard != "index" or decision.count is None:
        return False
    if decision.about_insurance or miss.mark.indexed:
        return True
    # Its mark may be from when there was only the published list, and no mark kept its index play.
    if not (published := published_list(decision.rules, decision.system)):
        return False
    chart, hand, count = odds.chart(decision.rules), decision.position, whole_count(decision.count)
    return bool(indexed_action(chart, published, hand.player, hand.up, decision.legal, count)[1])


def _at_its_count(miss: Miss, cell: ChartPlace) -> Item[DealtHand]:
    decision, standard = miss.decision, miss.decision.standard
    assert decision.count is not None
    count, at_table = whole_count(decision.count), AtTable(standard, decision.legal, decision.hands)
    label = Text("%(cell)s, at a count of %(count)s", cell=cell.label, count=signed(count))
    if standard == "exact":
        at_table = replace(at_table, unseen=decision.unseen)
    # Apart from the chart's own item, whose answer may be the opposite.
    key = f"{cell.key}:{miss.mark.advised}:{standard}:{count}"
    if decision.system != "hi-lo":
        key += f":{decision.system}"
    return _item(key, label, _dealt_again(decision, count, at_table))


def _dealt_again(decision: Decision, count: int | None, at_table: AtTable) -> DealtHand:
    hand = decision.rules, decision.cards, decision.up
    return DealtHand(
        *hand, count=count, insurance=decision.about_insurance, at_table=at_table, system=decision.system
    )


def _item(key: str, label: Text, hand: DealtHand) -> Item[DealtHand]:
    return Item(key, label, lambda _dice: hand)

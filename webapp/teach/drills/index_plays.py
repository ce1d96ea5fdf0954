"""Index plays: the play for a hand at a Hi-Lo true count."""

from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random

from webapp.engine.cards import ACE
from webapp.engine.hand import value_of
from webapp.engine.legal import Action
from webapp.engine.numbers import signed
from webapp.engine.rules import Rules
from webapp.engine.text import Text
from webapp.odds.indices import INSURANCE_INDEX, IndexPlay, index_plays, indexed_action
from webapp.odds.model import VALUES, Chart, basic_action, legal_actions, value_name
from webapp.teach.drills.hands import (
    Cell,
    PlayQuestion,
    Values,
    deal,
    first_choices,
    three_card_hands,
    two_card_hands,
)
from webapp.teach.drills.items import Item, Marking
from webapp.teach.drills.strategy import mark_play
from webapp.teach.words import VERBS

# Either side is as likely, and most counts sit at the edge, where the index has to be known exactly.
_AROUND = (-3, -2, -1, -1, 0, 0, 1, 2)
_HIGH_COUNTS = (0, 1, 2, 3)
_WHY = {
    "stand": Text("The higher the count, the more tens are left to bust whoever draws."),
    "double": Text("The higher the count, the likelier one card is to make a strong total."),
    "split": Text("The higher the count, the likelier each ten is to make 20 or 21."),
    "surrender": Text("The higher the count, the likelier a draw is to bust you."),
    "insure": Text("It gains only when over a third of the unseen cards count ten, whatever you hold."),
}


@dataclass(frozen=True, slots=True)
class Threshold:
    index: int
    above: Action
    below: Action


def items(rules: Rules, chart: Chart) -> list[Item[PlayQuestion]]:
    """Only for rules where `offers_indices` holds."""
    insurance = Item(f"insurance:{INSURANCE_INDEX}", Text("Insurance"), partial(_ask_insurance, rules), 4)
    plays = [_item(rules, chart, play) for play in index_plays(rules)]
    # Hands that look like hard 16 against 10, and do not take its stand index.
    rows = ("soft 16", "hard 16" if rules.surrender == "late" else "pair 8")
    lookalikes = [
        Item(cell.key, cell.label, partial(_ask, rules, cell, two_card_hands()[cell.hand], _HIGH_COUNTS), 0.3)
        for cell in (Cell(row, "T") for row in rows if row != "pair 8" or rules.max_hands > 1)
    ]
    return [insurance, *plays, *lookalikes]


def mark(question: PlayQuestion, given: str, chart: Chart) -> Marking:
    chosen, count = question.read_action(given), question.true_count
    assert count is not None
    if question.insurance:
        answer: Action = "insure" if count >= INSURANCE_INDEX else "decline"
        rule = Text("Insure at %(index)s or above.", index=signed(INSURANCE_INDEX))
        threshold = Threshold(INSURANCE_INDEX, "insure", "decline")
        return mark_play(chosen, answer, (rule, _WHY["insure"]), threshold)
    position, legal = question.position, question.legal
    answer, play = indexed_action(chart, question.rules, position.player, position.up, legal, count)
    if play and "surrender" in legal:
        # Where a hand has two indices, a player who may surrender never reaches the one for standing.
        rivals = [
            rival for rival in index_plays(question.rules) if (rival.hand, rival.up) == (play.hand, play.up)
        ]
        play = next((rival for rival in rivals if rival.action == "surrender"), play)
    if play is None:
        return mark_play(chosen, answer, (_why_no_index(question, answer),), working=None)
    rule = Text(
        "At %(index)s or above, %(above)s; below that, %(below)s. Without a count you would %(basic)s.",
        index=signed(play.index),
        above=VERBS[play.action],
        below=VERBS[play.below],
        basic=VERBS[basic_action(chart, position.player, position.up, legal)],
    )
    threshold = Threshold(play.index, play.action, play.below)
    return mark_play(chosen, answer, (rule, _WHY[play.action]), threshold)


def _item(rules: Rules, chart: Chart, play: IndexPlay) -> Item[PlayQuestion]:
    cell = Cell(play.hand, value_name(play.up))
    hands, label = two_card_hands()[cell.hand], cell.label
    if indexed_action(chart, rules, hands[0], play.up, legal_actions(rules, hands[0]), play.index)[1] != play:
        # Two cards would be surrendered, so the stand index comes up only after a draw.
        hands = three_card_hands(first_choices(chart), cell)
        label = Text("%(cell)s, on three cards", cell=label)
    counts = tuple(play.index + offset for offset in _AROUND)
    return Item(f"{cell.key}:{play.action}:{play.index}", label, partial(_ask, rules, cell, hands, counts))


def _ask(
    rules: Rules, cell: Cell, hands: list[Values], counts: tuple[int, ...], dice: Random
) -> PlayQuestion:
    return PlayQuestion(rules, *deal(dice, hands, cell.up), true_count=dice.choice(counts))


def _ask_insurance(rules: Rules, dice: Random) -> PlayQuestion:
    cards, up = deal(dice, list(product(VALUES, repeat=2)), value_name(ACE))
    return PlayQuestion(rules, cards, up, true_count=INSURANCE_INDEX + dice.choice(_AROUND), insurance=True)


def _why_no_index(question: PlayQuestion, answer: Action) -> Text:
    if answer == "surrender":
        return Text("Surrender comes first. The stand index is for when you can no longer surrender.")
    if answer == "split":
        return Text("An index on a total is not for a pair that should be split.")
    assert value_of(question.cards).soft
    return Text("An index on a total is for hard hands only. This hand is soft, so basic strategy holds.")

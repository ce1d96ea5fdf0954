"""One or two plain sentences on why the best action is best. Each rests on the figures beside it."""

from collections.abc import Mapping

from webapp.engine.cards import ACE
from webapp.engine.hand import HandValue, value_of
from webapp.engine.legal import Action
from webapp.engine.text import Text
from webapp.odds.model import DealerOutcomes
from webapp.teach.figures import Figures, Values
from webapp.teach.moves import Decision

VERBS: Mapping[Action, Text] = {
    "hit": Text("hit"),
    "stand": Text("stand"),
    "double": Text("double"),
    "split": Text("split"),
    "surrender": Text("surrender"),
    "insure": Text("insure"),
    "decline": Text("decline insurance"),
}

_AGAINST: Mapping[Action, Text] = {
    "double": Text("Doubling would stake twice as much, with exactly one more card."),
    "split": Text("Splitting would stake a second bet, and the two hands together are worth less."),
    "surrender": Text("Playing on is worth more than giving up half the bet."),
}


def reasons(decision: Decision, figures: Figures, values: Values) -> tuple[Text, ...]:
    if values.ten_chance is not None:
        return _insurance(values.ten_chance, from_full_shoe=values is figures.full_shoe)
    best, ranked = values.best, sorted(values.ev, key=values.ev.__getitem__, reverse=True)
    passed_over = [action for action in (decision.chosen, *ranked[1:2]) if action and action != best]
    against = _AGAINST.get(passed_over[0]) if passed_over else None
    softness = _softness(value_of(decision.cards), figures, best)
    second = (against or softness) if decision.chosen in passed_over else (softness or against)
    return (_case_for(decision, values), *filter(None, [second]))


def _case_for(decision: Decision, values: Values) -> Text:
    assert values.dealer
    assert values.bust_chance is not None
    hand = value_of(decision.cards)
    wins, loses = _standing_chances(hand.total, values.dealer)
    facts = {
        "total": hand.total,
        "bust": _percent(values.bust_chance),
        "dealer": _percent(values.dealer.bust),
        "wins": _percent(wins),
        "loses": _percent(loses),
    }
    match values.best:
        case "stand":
            sentence = _for_standing(hand)
        case "hit":
            sentence = _for_hitting(hand)
        case "double":
            sentence = Text(
                "With just one more card this hand wins more often than it loses: worth a second bet."
            )
        case "split":
            sentence = _for_splitting(decision, values)
        case _:
            sentence = Text(
                "Played on, this hand loses more than half its bet on average, so half is cheaper."
            )
    return Text(sentence.message, **facts)


def _for_standing(hand: HandValue) -> Text:
    if hand.soft:
        return Text(
            "Standing wins %(wins)s of the time and loses %(loses)s; one card cannot bust a soft %(total)s, "
            "but can make it worse."
        )
    if hand.total < 17:
        return Text("One more card busts you %(bust)s of the time; stand, and the dealer busts %(dealer)s.")
    return Text("Standing wins %(wins)s of the time and loses %(loses)s; one more card busts you %(bust)s.")


def _for_hitting(hand: HandValue) -> Text:
    if hand.soft:
        return Text(
            "Standing wins only %(wins)s of the time, and one card cannot bust a soft %(total)s, "
            "though it can make it worse."
        )
    if hand.total <= 11:
        return Text("No card can bust %(total)s, and standing wins only when the dealer busts: %(dealer)s.")
    return Text("One more card busts you %(bust)s of the time, but standing loses %(loses)s.")


def _for_splitting(decision: Decision, values: Values) -> Text:
    if decision.position.player[0] == ACE:
        return Text("Together two aces make only a soft 12; apart, each starts a hand at 11.")
    if values.ev["split"] < 0:
        return Text("Every play loses here on average, but two new hands lose less than one %(total)s.")
    return Text("The dealer busts %(dealer)s of the time, and two new hands gain more than one %(total)s.")


def _softness(hand: HandValue, figures: Figures, best: Action) -> Text | None:
    twin = figures.twin_basic
    if twin is None or twin == best or best != figures.basic or best == "split":
        return None
    if hand.soft:
        sentence = Text("Soft makes the difference: on a hard %(total)s you would %(action)s.")
    else:
        sentence = Text("Hard makes the difference: on a soft %(total)s you would %(action)s.")
    return Text(sentence.message, total=hand.total, action=VERBS[twin])


def _insurance(ten_chance: float, from_full_shoe: bool) -> tuple[Text, ...]:
    share = f"{ten_chance:.1%}"
    return (
        Text("Insurance gains only if more than a third of the unseen cards count ten."),
        Text("From a full shoe, %(share)s would.", share=share)
        if from_full_shoe
        else Text("Here %(share)s do.", share=share),
    )


def _standing_chances(total: int, dealer: DealerOutcomes) -> tuple[float, float]:
    """Of winning and of losing."""
    totals = dict(enumerate((dealer.p17, dealer.p18, dealer.p19, dealer.p20, dealer.p21), start=17))
    wins = dealer.bust + sum(chance for theirs, chance in totals.items() if theirs < total)
    loses = dealer.blackjack + sum(chance for theirs, chance in totals.items() if theirs > total)
    return wins, loses


def _percent(chance: float) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if 1e-12 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"

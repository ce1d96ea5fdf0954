"""All that the coach has to say about one decision, before it is taken or after."""

from msgspec import Struct

from webapp.coach.figures import DEAD_HEAT, Figures, Indexed, Values
from webapp.coach.grading import NEAR_TIE, Verdict, advised, grade, values_for
from webapp.coach.moves import Decision, Standard
from webapp.coach.reasons import reasons
from webapp.coach.words import VERBS
from webapp.engine.cards import Card, Cards
from webapp.engine.count import SYSTEMS
from webapp.engine.hand import is_natural, value_of
from webapp.engine.legal import Action
from webapp.odds.model import DealerOutcomes
from webapp.text import Text
from webapp.text.numbers import signed


class Explanation(Struct, frozen=True):
    round: int
    cards: Cards
    total: int
    soft: bool
    blackjack: bool
    up: Card
    bet: int
    ev: dict[Action, float]
    from_full_shoe: bool
    bust_chance: float | None
    dealer: DealerOutcomes | None
    advised: Action
    disagreement: Text | None
    reasons: tuple[Text, ...]
    by_index: bool
    chosen: Action | None
    verdict: Verdict | None
    cost: float
    """In hundredths of a chip."""
    spot: int | None
    """None for insurance, which covers all of the `spots`."""
    spots: int


def explain(
    decision: Decision, figures: Figures, standard: Standard, count_hidden: bool = False
) -> Explanation:
    values, hand = values_for(figures, standard), value_of(decision.cards)
    graded = grade(figures, decision.chosen, standard) if decision.chosen else None
    advice = advised(figures, standard)
    explained, indexed = advice, figures.indexed if standard == "index" else None
    disagreement = _against_index(indexed, values) if indexed else _disagreement(decision, figures, values)
    if decision.chosen and graded and graded.by_real_cards:
        disagreement = right_for_real_cards(decision.chosen)
    elif decision.chosen and graded and graded.verdict == "better":
        explained = decision.chosen
    return Explanation(
        round=decision.round,
        cards=decision.cards,
        total=hand.total,
        soft=hand.soft,
        blackjack=decision.hands == 1 and is_natural(decision.cards),
        up=decision.up,
        bet=decision.bet,
        ev=values.ev,
        from_full_shoe=values is figures.full_shoe,
        bust_chance=values.bust_chance,
        dealer=values.dealer,
        advised=advice,
        disagreement=disagreement,
        reasons=_index_reasons(indexed, count_hidden)
        if indexed
        else reasons(decision, figures, values, explained),
        by_index=indexed is not None,
        chosen=decision.chosen,
        verdict=graded.verdict if graded else None,
        cost=graded.cost * decision.bet if graded else 0.0,
        spot=None if decision.about_insurance else decision.spot,
        spots=decision.spots,
    )


def right_for_real_cards(play: Action) -> Text:
    """It gives no figure, since the count is hidden."""
    sentence = Text("With the cards really left, it was right to %(play)s. The figures are for a full shoe.")
    return sentence.filled(play=VERBS[play])


def _index_reasons(indexed: Indexed, count_hidden: bool) -> tuple[Text, ...]:
    if SYSTEMS[indexed.system].balanced:
        rule = Text("The index: %(action)s at a true count of %(index)s or above.")
        fact = Text("Rounded down, the true count is %(count)s.", count=signed(indexed.count))
    else:
        rule = Text("The index: %(action)s at a running count of %(index)s or above.")
        fact = Text("The running count is %(count)s.", count=signed(indexed.count))
    rule = rule.filled(action=VERBS[indexed.at_or_above], index=signed(indexed.index))
    if indexed.below:
        rule = Text("%(rule)s Below that, %(action)s.", rule=rule, action=VERBS[indexed.below])
    if count_hidden:
        reached = indexed.count >= indexed.index
        fact = Text("The count has reached the index.") if reached else Text("The count is below the index.")
    return rule, fact


def _against_index(indexed: Indexed, values: Values) -> Text | None:
    if values.ev[values.best] <= values.ev[indexed.play] + DEAD_HEAT:
        return None
    sentence = Text("A count is an estimate. With the very cards left, it is better to %(best)s.")
    return sentence.filled(best=VERBS[values.best])


def _disagreement(decision: Decision, figures: Figures, values: Values) -> Text | None:
    basic, best = figures.basic, values.best
    gain = values.ev[best] - values.ev[basic]
    gain_from_hand = figures.full_shoe.ev[best] - figures.full_shoe.ev[basic]
    if gain <= DEAD_HEAT:
        return None
    if gain <= NEAR_TIE:
        sentence = Text("Basic strategy says %(basic)s. Here it is a hair better to %(best)s: a near tie.")
    elif gain_from_hand >= gain / 2 or decision.rules.reshuffle_below == 1:
        sentence = Text("Basic strategy says %(basic)s, but with these very cards it is better to %(best)s.")
    else:
        sentence = Text(
            "Basic strategy says %(basic)s, but with the cards left in this shoe it is better to %(best)s. "
            "That is what counting is for."
        )
    return sentence.filled(basic=VERBS[basic], best=VERBS[best])

"""What is the best play? Each is worth its exact value, and is graded as the coach would grade it."""

from random import Random
from typing import Self

from webapp.coach.explanations import explain, right_for_real_cards
from webapp.coach.figures import DEAD_HEAT, Figures, figures_of
from webapp.coach.grading import grade
from webapp.coach.moves import Decision, Standard
from webapp.coach.words import PLAYS
from webapp.engine.cards import Cards
from webapp.engine.chips import in_chips
from webapp.engine.hand import value_of
from webapp.engine.legal import Action
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.questions import misconceptions
from webapp.questions.chart_hands import DealtHand
from webapp.questions.chart_items import chart_items
from webapp.questions.hands import aces_in, in_play
from webapp.questions.items import any_of
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Option, Question, QuickCase
from webapp.store.shapes.questions import BestPlayV1
from webapp.text import Text

_BY_PLAY_CHOSEN = {
    "double": misconceptions.RASH_DOUBLE,
    "split": misconceptions.SPLIT_ANYTHING,
    "surrender": misconceptions.EARLY_SURRENDER,
    "insure": misconceptions.INSURANCE_PROTECTS,
}
_BY_PLAY_MISSED = {
    "double": misconceptions.TIMID_DOUBLE,
    "split": misconceptions.PAIR_AS_TOTAL,
    "surrender": misconceptions.NEVER_GIVE_UP,
    "stand": misconceptions.NEAR_21,
}
_DEALER_STANDS = 17


class BestPlay(QuickCase, frozen=True, tag="play"):
    """It keeps its figures, so that a later fix to the odds cannot change what a class was shown."""

    title = Text("Best play")
    place = 3
    shape = BestPlayV1

    decision: Decision
    figures: Figures
    standard: Standard

    @classmethod
    def of(cls, decision: Decision, standard: Standard, odds: Odds) -> Self:
        indices = odds.indices.in_force(decision.rules, decision.system) if standard == "index" else None
        return cls(decision, figures_of(decision, odds, indices), standard)

    @classmethod
    def check_cards(cls, cards: Cards) -> None:
        in_play(cards[:-1])

    @classmethod
    def made_up(cls, rules: Rules, odds: Odds, dice: Random, cards: Cards | None) -> Self:
        if cards is None:
            hand = any_of(chart_items(rules, odds.chart(rules)), dice)
        else:
            hand = DealtHand(rules, in_play(cards[:-1]), cards[-1])
        return cls.of(hand.decision(rules.usual_bet), "blind", odds)

    def ask(self) -> Question:
        decision, figures, bet = self.decision, self.figures, self.decision.bet
        told = explain(decision, figures, self.standard, count_hidden=self.standard == "blind")
        options, exceptions = [], []
        for action in decision.legal:
            graded = grade(figures, action, self.standard)
            verdict = graded.verdict
            if verdict == "close" and told.ev[action] >= told.ev[told.advised] - DEAD_HEAT:
                verdict = "better"
            belief = behind_mistake(decision, figures, action) if verdict == "mistake" else None
            options.append(Option(action, PLAYS[action], verdict, belief, value=told.ev[action] * bet))
            exceptions += [right_for_real_cards(action)] if graded.by_real_cards else []
        if told.from_full_shoe:
            values_are = Text("Average on a bet of %(bet)s, full shoe", bet=in_chips(bet))
        else:
            values_are = Text("Average on a bet of %(bet)s, this shoe", bet=in_chips(bet))
        return Question(
            Text("Take insurance?") if decision.about_insurance else Text("What is the best play?"),
            tuple(options),
            cards=decision.cards,
            up=decision.up,
            reasons=(*exceptions, *filter(None, [told.disagreement]), *told.reasons),
            values_are=values_are,
            from_shoe=not told.from_full_shoe,
            usual=figures.basic,
        )


def behind_mistake(decision: Decision, figures: Figures, chosen: Action) -> Misconception | None:
    if chosen == figures.basic:
        # Only the count or the cards left overrule the chart, so no belief about the hand is behind it.
        return None
    hand = value_of(decision.cards)
    if chosen == "stand" and hand.soft and hand.total == 18:
        return misconceptions.SOFT_18_STANDS
    if chosen == "hit" and hand.soft and figures.basic == "stand":
        return misconceptions.NO_BUST_NO_HARM
    if chosen == figures.twin_basic and figures.basic != "split":
        if hand.soft:
            return misconceptions.SOFT_AS_HARD
        if aces_in(decision.cards):
            return misconceptions.HARD_AS_SOFT
    if chosen == "stand" and figures.basic == "hit" and not hand.soft and hand.total < _DEALER_STANDS:
        return misconceptions.NEVER_BUST
    return _BY_PLAY_CHOSEN.get(chosen) or _BY_PLAY_MISSED.get(figures.basic)

"""Puts a decision to the class, with the exact value of each play and the misconception behind a bad one."""

from msgspec.structs import replace

from webapp.classroom import slips
from webapp.classroom.question import Kind, Option, Question, Slip
from webapp.engine.chips import in_chips
from webapp.engine.hand import value_of
from webapp.engine.legal import Action
from webapp.engine.text import Text
from webapp.jobs.odds import Odds
from webapp.live.reviewer import figures_of
from webapp.teach import misconceptions
from webapp.teach.figures import Figures
from webapp.teach.grading import grade
from webapp.teach.lessons import lesson, right_for_real_cards
from webapp.teach.moves import Decision, Standard
from webapp.teach.words import PLAYS

_BY_PLAY_CHOSEN = {
    "double": slips.RASH_DOUBLE,
    "split": slips.SPLIT_ANYTHING,
    "surrender": slips.EARLY_SURRENDER,
    "insure": slips.INSURANCE_PROTECTS,
}
_BY_PLAY_MISSED = {
    "double": slips.TIMID_DOUBLE,
    "split": slips.PAIR_AS_TOTAL,
    "surrender": slips.NEVER_GIVE_UP,
    "stand": slips.NEAR_21,
}
_DEALER_STANDS = 17


def blind_figures(decision: Decision, odds: Odds) -> Figures:
    """From a full shoe, so that they tell nothing of the count."""
    return figures_of(replace(decision, unseen=None, true_count=None), odds)


def play_question(kind: Kind, decision: Decision, odds: Odds, count_shown: bool) -> Question:
    figures = figures_of(decision, odds)
    standard: Standard = "basic" if count_shown else "blind"
    taught = lesson(decision, figures, standard, not count_shown)
    grades = {action: grade(figures, action, standard) for action in decision.legal}
    exceptions = [right_for_real_cards(action) for action, graded in grades.items() if graded.by_real_cards]
    options = []
    for action, graded in grades.items():
        right = graded.verdict != "mistake"
        slip = None if right else slip_behind(decision, figures, action)
        options.append(Option(action, PLAYS[action], right, slip, taught.ev[action] * decision.bet))
    if taught.from_full_shoe:
        values_are = Text("Average on a bet of %(bet)s, full shoe", bet=in_chips(decision.bet))
    else:
        values_are = Text("Average on a bet of %(bet)s, this shoe", bet=in_chips(decision.bet))
    return Question(
        kind,
        Text("Take insurance?") if decision.about_insurance else Text("What is the best play?"),
        tuple(options),
        cards=decision.cards,
        up=decision.up,
        reasons=(*exceptions, *filter(None, [taught.disagreement]), *taught.reasons),
        values_are=values_are,
        from_shoe=not taught.from_full_shoe,
        usual=figures.basic,
    )


def slip_behind(decision: Decision, figures: Figures, chosen: Action) -> Slip | None:
    """`chosen` is a mistake."""
    hand = value_of(decision.cards)
    if chosen == "stand" and hand.soft and hand.total == 18:
        return slips.slip_of(misconceptions.SOFT_18_STANDS)
    if chosen == "hit" and hand.soft and figures.basic == "stand":
        return slips.slip_of(misconceptions.NO_BUST_NO_HARM)
    if chosen == figures.twin_basic and figures.basic != "split":
        if hand.soft:
            return slips.SOFT_AS_HARD
        if any(card.startswith("A") for card in decision.cards):
            return slips.HARD_AS_SOFT
    if chosen == "stand" and figures.basic == "hit" and not hand.soft and hand.total < _DEALER_STANDS:
        return slips.NEVER_BUST
    return _BY_PLAY_CHOSEN.get(chosen) or _BY_PLAY_MISSED.get(figures.basic)

"""Is this hand soft or hard?"""

from random import Random
from typing import Self

from webapp.engine.cards import Cards
from webapp.engine.hand import value_of
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.questions import hands
from webapp.questions.items import any_of
from webapp.questions.marking import choices
from webapp.questions.model import Question, QuickCase
from webapp.text import Text


class SoftOrHard(QuickCase, frozen=True, tag="soft-or-hard"):
    title = Text("Soft or hard?")
    place = 1

    cards: Cards

    @classmethod
    def check_cards(cls, cards: Cards) -> None:
        hands.in_play(cards)

    @classmethod
    def made_up(cls, rules: Rules, odds: Odds, dice: Random, cards: Cards | None) -> Self:
        return any_of(hands.hands_to_name(cls), dice) if cards is None else cls(hands.in_play(cards))

    def ask(self) -> Question:
        right = "soft" if value_of(self.cards).soft else "hard"
        labels = {"soft": Text("Soft"), "hard": Text("Hard")}
        options = choices(labels, right, dict.fromkeys(labels, hands.behind_wrong_kind(self.cards)))
        prompt = Text("Is this hand soft or hard?")
        return Question(prompt, options, cards=self.cards, reasons=hands.working(self.cards))

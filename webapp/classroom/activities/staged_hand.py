"""A question on cards that the teacher chose. It has no field for an answer, so its key cannot be wrong."""

from collections.abc import Iterator
from random import Random
from typing import Literal, get_args

from webapp.classroom.activity import FieldFault
from webapp.classroom.lesson import LessonStep
from webapp.classroom.one_question import CARD_LABELS, OneQuestion
from webapp.engine.cards import Cards
from webapp.engine.hand import BEST_TOTAL, value_of
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.questions.catalogue import QUICK_KINDS
from webapp.questions.model import Case
from webapp.text import InputError, Text

_Ask = Literal["play", "total", "soft-or-hard"]


class StagedHand(OneQuestion, frozen=True, kw_only=True, tag="hand"):
    labels = {"ask": Text("What to ask")} | CARD_LABELS

    ask: _Ask = "play"

    @classmethod
    def choices_for(cls, field: str) -> dict[str, Text]:
        return {kind: QUICK_KINDS[kind].title for kind in get_args(_Ask)} if field == "ask" else {}

    def on_its_own(self) -> LessonStep:
        return LessonStep(QUICK_KINDS[self.ask].title, self)

    def check_held(self, held: Cards) -> None:
        if len(held) < 2 or value_of(held).total >= BEST_TOTAL:
            raise InputError("bad_hand", Text("Give a hand of two cards or more, under 21."))

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        if self.ask == "play" and not any(map(str.isalnum, self.up)):
            yield "up", Text("The best play depends on the dealer’s card. Give one.")

    def case(self, rules: Rules, odds: Odds) -> Case:
        shown = (*self.held, self.upcard) if self.ask == "play" and self.upcard else self.held
        return QUICK_KINDS[self.ask].made_up(rules, odds, Random(0), shown)

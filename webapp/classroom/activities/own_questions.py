"""Questions in a teacher's own words, which take the key that the teacher gives."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from webapp.classroom.activity import FieldFault
from webapp.classroom.lesson import LessonStep, Sentence
from webapp.classroom.one_question import CARD_LABELS, OneQuestion
from webapp.engine.cards import Cards
from webapp.engine.rules import Rules
from webapp.exercises.boards import check_size
from webapp.jobs.odds import Odds
from webapp.questions.kinds.written import Written
from webapp.questions.marking import NumberEntry, choices
from webapp.questions.model import Option, Question
from webapp.text import Text, Words

_MOST_DECIMALS = 6
_PROMPT, _WHY = {"prompt": Text("Question")}, {"why": Text("The reason, shown with the answer")}


class _OwnQuestion(OneQuestion, frozen=True, kw_only=True):
    prompt: Sentence = ""
    why: Sentence = ""

    def check_held(self, held: Cards) -> None:
        check_size(held)

    def faults(self) -> Iterator[FieldFault]:
        if not self.prompt.strip():
            yield "prompt", Text("Write the question.")
        yield from super().faults()
        if self.up.strip() and not self.cards.strip():
            yield "cards", Text("Give the player’s cards too, or take the dealer’s away.")

    def _written(self, options: tuple[Option, ...], entry: NumberEntry | None = None) -> Written:
        reasons = (Words(self.why),) if self.why.strip() else ()
        question = Question(Words(self.prompt), options, entry, self.held, self.upcard, reasons)
        return Written.of(str(self.__struct_config__.tag), question)


class OwnChoice(_OwnQuestion, frozen=True, kw_only=True, tag="choice"):
    labels = _PROMPT | {"choices": Text("Choices"), "right": Text("The right choice")} | _WHY | CARD_LABELS

    choices: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=6)] = ()
    right: Annotated[int, Meta(ge=1, le=6)] | None = None
    """Counted from 1."""

    def on_its_own(self) -> LessonStep:
        return LessonStep(Text("Multiple choice"), self)

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        worded = [" ".join(choice.split()) for choice in self.choices]
        if len(worded) < 2:
            yield "choices", Text("Give two choices or more.")
        elif not all(worded):
            yield "choices", Text("Choice %(number)s is empty.", number=worded.index("") + 1)
        elif len(set(worded)) < len(worded):
            yield "choices", Text("Two of the choices are the same.")
        if not self.right:
            yield "right", Text("Say which choice is right.")
        elif self.right > len(worded):
            yield "right", Text("There is no choice %(number)s.", number=self.right)

    def case(self, rules: Rules, odds: Odds) -> Written:
        labels = {str(number): Words(choice) for number, choice in enumerate(self.choices, start=1)}
        return self._written(choices(labels, str(self.right), traps={}))


class OwnNumber(_OwnQuestion, frozen=True, kw_only=True, tag="number"):
    labels = _PROMPT | {"answer": Text("The right number")} | _WHY | CARD_LABELS

    answer: Annotated[float, Meta(ge=-999_999, le=999_999)] | None = None

    def on_its_own(self) -> LessonStep:
        return LessonStep(Text("Number question"), self)

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        if self.answer is None:
            yield "answer", Text("Give the right number.")
        elif round(self.answer, _MOST_DECIMALS) != self.answer:
            yield "answer", Text("Give it with at most six decimals.")

    def case(self, rules: Rules, odds: Odds) -> Written:
        assert self.answer is not None
        entry = NumberEntry(with_sign=False)
        return self._written((entry.option(self.answer, "right"),), entry)

"""A question that is kept in its own words, because no facts alone could bring them back."""

from typing import Self

from msgspec import Struct

from webapp.coach.grading import Verdict
from webapp.engine.cards import Card, Cards
from webapp.questions.marking import NumberEntry
from webapp.questions.misconceptions import BY_KEY
from webapp.questions.model import Case, Label, Option, Pairing, Question, Recount
from webapp.store.shapes.questions import WrittenV1
from webapp.text import Text


class WrittenOption(Struct, frozen=True):
    key: str
    label: Text
    verdict: Verdict | None
    misconception: str | None = None
    value: float | None = None


class Written(Case, frozen=True, omit_defaults=True, tag="written"):
    shape = WrittenV1

    was: str
    """The kind that it was asked as."""
    prompt: Text
    options: tuple[WrittenOption, ...]
    entry: NumberEntry | None = None
    cards: Cards = ()
    up: Card | None = None
    reasons: tuple[Text, ...] = ()
    values_are: Text | None = None
    from_shoe: bool = False
    recount: Recount | None = None
    pairing: Pairing | None = None
    usual: str | None = None

    @property
    def kind(self) -> str:
        return self.was

    @classmethod
    def of(cls, was: str, asked: Question) -> Self:
        """For a question that is answered by a choice or by a plain number."""
        if not isinstance(asked.read, NumberEntry | None):
            raise TypeError("Only a NumberEntry can be stored")
        options = tuple(
            WrittenOption(
                each.key,
                _as_text(each.label),
                each.verdict,
                each.misconception.key if each.misconception else None,
                each.value,
            )
            for each in asked.options
        )
        shown = asked.cards, asked.up, asked.reasons, asked.values_are, asked.from_shoe
        return cls(was, asked.prompt, options, asked.read, *shown, asked.recount, asked.pairing, asked.usual)

    def ask(self) -> Question:
        options = tuple(
            Option(each.key, each.label, each.verdict, BY_KEY.get(each.misconception or ""), value=each.value)
            for each in self.options
        )
        return Question(
            self.prompt,
            options,
            self.entry,
            self.cards,
            self.up,
            self.reasons,
            self.values_are,
            self.from_shoe,
            self.recount,
            self.pairing,
            self.usual,
        )


def _as_text(label: Label) -> Text:
    return label if isinstance(label, Text) else Text("%(label)s", label=label)

"""A question that is kept in its own words, because no facts alone could bring them back."""

from dataclasses import fields
from typing import Any, Self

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
        return cls(was=was, options=options, entry=asked.read, **_kept_as_they_are(asked))

    def ask(self) -> Question:
        options = tuple(
            Option(each.key, each.label, each.verdict, BY_KEY.get(each.misconception or ""), value=each.value)
            for each in self.options
        )
        return Question(options=options, read=self.entry, **_kept_as_they_are(self))


def _kept_as_they_are(source: Question | Written) -> dict[str, Any]:
    """By `Question`'s own fields, so that one added there alone is an error and is not dropped."""
    names = (field.name for field in fields(Question) if field.name not in ("options", "read"))
    return {name: getattr(source, name) for name in names}


def _as_text(label: Label) -> Text:
    return label if isinstance(label, Text) else Text("%(label)s", label=label)

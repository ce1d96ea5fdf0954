"""Marks an answer, and builds the options that it is marked against."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from msgspec import Struct

from webapp.coach.grading import Verdict
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label, Option, Question
from webapp.text import InputError, Text
from webapp.text.numbers import number, plain_signs, read_number, signed

_BELIEVABLE = range(-99, 100)
_IN_THOUSANDS = re.compile(r"\+?(-?[1-9]\d{0,2})[.,' ](\d{3}(?:[.,]\d+)?)")


def mark(question: Question, given: str) -> Option:
    """`given` is a choice's key or typed text. Raises InputError, which means ask again."""
    known = {option.key: option for option in question.options}
    if question.read:
        # 1,500 may mean one and a half, but not where the answer is shown as 1,500.
        grouped = _IN_THOUSANDS.fullmatch(plain_signs(given))
        if grouped and (meant := known.get(grouped[1] + grouped[2].replace(",", "."))):
            return meant
        typed = question.read(given)
        return known.get(typed.key, typed)
    if given not in known:
        raise InputError("bad_answer", Text("Choose one of the answers."))
    return known[given]


def choices(
    labels: Mapping[str, Label], right: str, traps: Mapping[str, Misconception]
) -> tuple[Option, ...]:
    """`traps` has the misconception that lies behind a wrong choice, where one is known."""
    return tuple(
        Option(key, label, "right") if key == right else Option(key, label, misconception=traps.get(key))
        for key, label in labels.items()
    )


def known_answers(right: Option, wrong: Iterable[Option]) -> tuple[Option, ...]:
    """Where two errors lead to one answer, the first misconception and the first remark are given."""
    known: dict[str, Option] = {}
    for option in wrong:
        first = known.get(option.key, option)
        known[option.key] = replace(
            first,
            misconception=first.misconception or option.misconception,
            remark=first.remark or option.remark,
        )
    return right, *(option for option in known.values() if option.key != right.key)


class NumberEntry(Struct, frozen=True):
    """Reads an answer that is typed as a number."""

    whole: bool = False
    with_sign: bool = True

    def __call__(self, typed: str) -> Option:
        value = read_number(typed)
        if self.whole and not (value.is_integer() and int(value) in _BELIEVABLE):
            raise InputError("bad_answer", Text("Give a whole number of one or two digits."))
        option = self.option(value)
        # A room reads its stored keys again, and 999999.999999999999 rounds to one that is too long to read.
        read_number(option.key)
        return option

    def option(
        self,
        value: float,
        verdict: Verdict = "mistake",
        misconception: Misconception | None = None,
        remark: Text | None = None,
    ) -> Option:
        key = f"{value:z.12f}".rstrip("0").rstrip(".")
        label = (
            signed(value) if self.with_sign else number(value, len(f"{value:f}".rstrip("0").split(".")[1]))
        )
        return Option(key, label, verdict, misconception, remark)

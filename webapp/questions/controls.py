"""The ways to answer that a page is sent. static/js/components/answer/ draws them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from webapp.coach.words import PLAYS
from webapp.engine.legal import Action
from webapp.questions.model import Label, Question
from webapp.text import Text

_LABELS = {**PLAYS, "bet": Text("Deal")}
_SHORTCUTS: dict[Action, str] = {
    "insure": "I",
    "decline": "N",
    "double": "D",
    "split": "P",
    "surrender": "R",
    "bet": "B",
    "hit": "H",
    "stand": "S",
}
"""In the order in which the buttons lie."""


@dataclass(frozen=True, slots=True)
class Key:
    move: str
    label: Label
    enabled: bool = True
    used: bool = False
    shortcut: str = ""
    """Without one, the page picks its own."""


@dataclass(frozen=True, slots=True)
class Controls:
    kind: Literal["choices", "keypad", "table", "number"]
    keys: tuple[Key, ...] = ()
    """Beside a number, each sends what was typed and then its own move, as in "17 soft"."""


def controls_for(question: Question) -> Controls:
    if question.read:
        return Controls("number")
    return Controls("choices", tuple(Key(option.key, option.label) for option in question.options))


def action_keys(shown: Collection[Action], legal: Collection[Action]) -> tuple[Key, ...]:
    return tuple(
        Key(action, _LABELS[action], action in legal, shortcut=shortcut)
        for action, shortcut in _SHORTCUTS.items()
        if action in shown
    )

"""A thing to learn, which can be asked in many ways."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from webapp.text import Text

Dealt_co = TypeVar("Dealt_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Item(Generic[Dealt_co]):
    key: str
    """Progress is stored under it, so it never changes its meaning."""
    label: Text
    ask: Callable[[Random], Dealt_co]
    weight: float = 1
    """How soon it should be met for the first time."""


def any_of(items: Sequence[Item[Dealt_co]], dice: Random) -> Dealt_co:
    return dice.choices(items, [item.weight for item in items])[0].ask(dice)

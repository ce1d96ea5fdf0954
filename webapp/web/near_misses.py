"""Tells a typing error in one of our names from a name that somebody else added to a link."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from webapp.engine.rules import RULE_TYPES

_LEAST_LIKENESS = 0.75
_SHORT_WORD = 5


def meant_by(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` just misses, if any. Case, hyphens and underscores make no difference."""
    # Trackers' names often start so, as `_ke` does, and none of ours.
    if typed.startswith("_"):
        return None
    likeness = {name: _likeness(_letters(typed), name) for name in names}
    closest = max(likeness, key=likeness.__getitem__)
    return closest if likeness[closest] >= _LEAST_LIKENESS else None


def _likeness(typed: str, name: str) -> float:
    ours = _letters(name)
    is_about_as_long = abs(len(typed) - len(ours)) <= max(1, len(ours) // 4)
    has_a_word_more_or_less = len(typed) > 3 and (typed in ours or ours in typed)
    if not (is_about_as_long or has_a_word_more_or_less) or _is_another_word(typed, name):
        return 0
    return SequenceMatcher(None, typed[: 2 * len(ours)], ours).ratio()


def _is_another_word(typed: str, name: str) -> bool:
    """With another first letter, a short everyday word is no typing error: "mode" is not meant as "code"."""
    is_everyday = len(name) <= _SHORT_WORD and name not in RULE_TYPES
    return is_everyday and not typed.startswith(name[0]) and sorted(typed) != sorted(name)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))

"""The house rules, and the one place that checks them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from typing import Any, Literal, get_args

from webapp.engine.chips import CHIP, MAX_AMOUNT
from webapp.engine.text import InputError, Text, quoted

DoubleOn = Literal["any", "9-11", "10-11"]
Surrender = Literal["none", "late"]
HoleCard = Literal["peek", "none"]
BlackjackPays = Literal["3:2", "6:5", "1:1"]

CHOICES: Mapping[str, tuple[str, ...]] = {
    "double_on": get_args(DoubleOn),
    "surrender": get_args(Surrender),
    "hole_card": get_args(HoleCard),
    "blackjack_pays": get_args(BlackjackPays),
}
RANGES: Mapping[str, tuple[float, float]] = {
    "decks": (1, 8),
    "reshuffle_below": (0.1, 1),
    "max_hands": (1, 4),
    "min_bet": (CHIP, MAX_AMOUNT),
    "max_bet": (CHIP, MAX_AMOUNT),
}
_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """Build these with `read_rules` from anything that comes from outside."""

    decks: int = 6
    reshuffle_below: float = 0.25
    hit_soft_17: bool = False
    double_on: DoubleOn = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Surrender = "none"
    hole_card: HoleCard = "peek"
    blackjack_pays: BlackjackPays = "3:2"
    min_bet: int = 1 * CHIP
    max_bet: int = 500 * CHIP

    @property
    def blackjack_odds(self) -> tuple[int, int]:
        """(3, 2) where a blackjack wins 3 for every 2 bet."""
        won, staked = self.blackjack_pays.split(":")
        return int(won), int(staked)

    def allows_double_on(self, total: int, soft: bool) -> bool:
        if self.double_on == "any":
            return True
        lowest, highest = map(int, self.double_on.split("-"))
        return not soft and lowest <= total <= highest


DEFAULT_RULES = Rules()
RULE_TYPES: Mapping[str, type] = {field.name: type(field.default) for field in fields(Rules)}


def read_rules(given: Mapping[str, object], base: Rules = DEFAULT_RULES) -> Rules:
    """`base` with the given rules changed. Raises InputError for an unknown rule or a bad value."""
    changes: dict[str, Any] = {name: _checked(name, value) for name, value in given.items()}
    rules = replace(base, **changes)
    if rules.surrender == "late" and rules.hole_card != "peek":
        problem = Text("Late surrender comes after the dealer's peek, so it needs a hole card.")
        raise InputError("bad_rule", problem)
    if rules.min_bet > rules.max_bet:
        raise InputError("bad_rule", Text("The minimum bet cannot be above the maximum bet."))
    return rules


def read_rules_text(given: Mapping[str, str]) -> Rules:
    """Rules as they are written in a link or on the command line."""
    return read_rules({name: _from_text(RULE_TYPES.get(name), text.strip()) for name, text in given.items()})


def _from_text(kind: type | None, text: str) -> object:
    """The value that `text` spells, or else the text itself, for `_checked` to complain about."""
    if kind is bool:
        return _SWITCH_WORDS.get(text.lower(), text)
    try:
        return kind(text) if kind is int or kind is float else text.lower()
    except ValueError:
        return text


def _checked(name: str, value: object) -> object:
    if name not in RULE_TYPES:
        raise InputError("unknown_rule", _unknown(name))
    kind = RULE_TYPES[name]
    if kind is float and type(value) is int and abs(value) <= MAX_AMOUNT:
        value = float(value)
    if type(value) is kind and _within_bounds(name, value):
        return value
    shown = quoted(_as_written(value))
    problem = Text(
        "%(rule)s must be %(allowed)s, not %(value)s.", rule=name, allowed=_allowed(name), value=shown
    )
    raise InputError("bad_rule", problem)


def _as_written(value: object) -> str:
    # A container may be nested too deeply to write out.
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    return value if isinstance(value, str) else json.dumps(value)


def _within_bounds(name: str, value: Any) -> bool:  # noqa: ANN401
    if name in CHOICES:
        return value in CHOICES[name]
    if name in RANGES:
        lowest, highest = RANGES[name]
        return bool(lowest <= value <= highest and (not name.endswith("_bet") or value % CHIP == 0))
    return True


def _allowed(name: str) -> Text:
    if name in CHOICES:
        return Text("one of %(choices)s", choices=", ".join(CHOICES[name]))
    if name not in RANGES:
        return Text("true or false")
    low, high = RANGES[name]
    if name.endswith("_bet"):
        return Text(
            "whole chips in hundredths (a multiple of 100) from %(low)s to %(high)s", low=low, high=high
        )
    if RULE_TYPES[name] is int:
        return Text("a whole number from %(low)s to %(high)s", low=low, high=high)
    return Text("a number from %(low)s to %(high)s", low=low, high=high)


def _unknown(name: str) -> Text:
    if close := get_close_matches(name[:40].lower(), RULE_TYPES, n=1):
        return Text("There is no rule %(name)s. Did you mean %(rule)s?", name=quoted(name), rule=close[0])
    return Text(
        "There is no rule %(name)s. The rules are %(rules)s.", name=quoted(name), rules=", ".join(RULE_TYPES)
    )

"""The house rules, and the one place that checks them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from typing import Any, Literal, assert_never, get_args

from webapp.engine.cards import ACE
from webapp.engine.chips import CHIP, MAX_AMOUNT, in_chips
from webapp.engine.field_errors import FieldError, whole_number
from webapp.engine.rule_fields import RULE_FIELDS, RuleField
from webapp.engine.rule_sets import RULE_SETS
from webapp.text import InputError, Text, quoted
from webapp.text.numbers import percent

DoubleOn = Literal["any", "9-11", "10-11"]
Surrender = Literal["none", "late", "early", "early-ten"]
HoleCard = Literal["peek", "none"]
BlackjackPays = Literal["3:2", "6:5", "1:1"]

_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}
_LATE_WITHOUT_PEEK = Text("Late surrender comes after the dealer's peek, so it needs a hole card.")
_EARLY_WITH_PEEK = Text(
    "Early surrender comes before the dealer's second card, so the hole card must be none."
)


# Without slots, which pickle fills in slowly. Every job for a worker carries the rules.
@dataclass(frozen=True)
class Rules:
    """Build these with `read_rules` from anything that comes from outside.

    Other modules ask the methods, and never compare a choice with its spelling. Each rule has an
    entry in `RULE_FIELDS`.
    """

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

    @property
    def dealer_peeks(self) -> bool:
        """The dealer takes a hole card, and checks it for a blackjack before anyone plays."""
        match self.hole_card:
            case "peek":
                return True
            case "none":
                return False
        assert_never(self.hole_card)

    @property
    def offers_surrender(self) -> bool:
        """As a first decision, against some upcard at least."""
        return self.surrender != "none"

    @property
    def surrenders_early(self) -> bool:
        """Before the dealer's second card, so half the bet comes back even from a blackjack."""
        match self.surrender:
            case "early" | "early-ten":
                return True
            case "late" | "none":
                return False
        assert_never(self.surrender)

    @property
    def surrender_fits_hole_card(self) -> bool:
        """Late surrender needs the peek, and early surrender needs there to be none."""
        return not self.offers_surrender or self.surrenders_early != self.dealer_peeks

    @property
    def usual_bet(self) -> int:
        """Ten chips, or as near as the limits allow."""
        return min(max(10 * CHIP, self.min_bet), self.max_bet)

    @property
    def doubling_totals(self) -> str:
        """Such as "9–11", where only some hard totals may double."""
        return self.double_on.replace("-", "–")

    def allows_double_on(self, total: int, soft: bool) -> bool:
        if self.double_on == "any":
            return True
        lowest, highest = map(int, self.double_on.split("-"))
        return not soft and lowest <= total <= highest

    def allows_surrender_against(self, up: int) -> bool:
        return self.offers_surrender and (up != ACE or self.surrender != "early-ten")


DEFAULT_RULES = Rules()
RULE_TYPES: Mapping[str, type] = {field.name: type(field.default) for field in fields(Rules)}
CHOICES: Mapping[str, tuple[Any, ...]] = {
    field.name: get_args(field.type) for field in fields(Rules) if get_args(field.type)
}


def read_rules(given: Mapping[str, object], base: Rules = DEFAULT_RULES) -> Rules:
    """`base` with the given rules changed. Raises InputError for an unknown rule or a bad value."""
    changes: dict[str, Any] = {name: _checked(name, value) for name, value in given.items()}
    rules = replace(base, **changes)
    if not rules.surrender_fits_hole_card:
        raise InputError("bad_rule", _EARLY_WITH_PEEK if rules.surrenders_early else _LATE_WITHOUT_PEEK)
    if rules.min_bet > rules.max_bet:
        problem = Text("In chips, the table minimum is %(low)s, which is above the maximum of %(high)s.")
        raise InputError(
            "bad_rule", problem.filled(low=in_chips(rules.min_bet), high=in_chips(rules.max_bet))
        )
    return rules


def read_rules_text(given: Mapping[str, str]) -> Rules:
    """Rules as they are written in a link or on the command line, where `rules` names a set to start from."""
    texts = dict(given)
    base = _named_set(texts.pop("rules", "default"))
    try:
        return read_rules(
            {name: _from_text(RULE_TYPES.get(name), text.strip()) for name, text in texts.items()}, base
        )
    except FieldError as error:
        raise _bad_rule(error.key, given[error.key]) from error


def _named_set(written: str) -> Rules:
    if rule_set := RULE_SETS.get("-".join(written.lower().replace("_", " ").split())):
        return read_rules(rule_set.changes)
    problem = Text("There is no rule set %(name)s. The sets are %(sets)s.", sets=", ".join(RULE_SETS))
    raise InputError("bad_rule", problem.filled(name=quoted(written)))


def _from_text(kind: type | None, text: str) -> object:
    """The value that `text` spells, or else the text itself, for `_checked` to complain about."""
    if kind is bool:
        return _SWITCH_WORDS.get(text.lower(), text)
    try:
        if kind is float and text.endswith("%"):
            # Dividing by 100 would leave dust.
            return float(f"{text[:-1].strip()}e-2")
        return kind(text) if kind is int or kind is float else text.lower()
    except ValueError:
        return text


def _checked(name: str, value: object) -> object:
    if name not in RULE_TYPES:
        raise InputError("unknown_rule", _unknown(name))
    kind = RULE_TYPES[name]
    if kind is float and type(value) is int and abs(value) <= MAX_AMOUNT:
        value = float(value)
    if type(value) is kind and _is_offered(RULE_FIELDS[name], value):
        return value
    raise _bad_rule(name, _as_written(value))


def _bad_rule(name: str, written: str) -> FieldError:
    field = RULE_FIELDS[name]
    return FieldError("bad_rule", field.label, name, _allowed(field), written)


def _as_written(value: object) -> str:
    # A container may be nested too deeply to write out.
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    return value if isinstance(value, str) else json.dumps(value)


def _is_offered(field: RuleField, value: Any) -> bool:  # noqa: ANN401
    if not field.bounds:
        return value in field.offered
    lowest, highest = field.bounds
    return bool(lowest <= value <= highest and (field.kind != "chips" or value % CHIP == 0))


def _allowed(field: RuleField) -> Text:
    if field.kind == "switch":
        return Text("true or false")
    if not field.bounds:
        return Text("one of %(choices)s", choices=", ".join(map(str, field.offered)))
    low, high = field.bounds
    if field.kind == "chips":
        chips = Text("whole chips from %(low)s to %(high)s (written in hundredths: 500 for 5 chips)")
        return chips.filled(low=in_chips(int(low)), high=in_chips(int(high)))
    if field.kind == "choice":
        return whole_number(int(low), int(high))
    # As plain strings, since a link has a decimal point in every language.
    share = Text("from %(low)s to %(high)s (written %(least)s to %(most)s)", least=str(low), most=str(high))
    return share.filled(low=percent(low), high=percent(high))


def _unknown(name: str) -> Text:
    if close := get_close_matches(name[:40].lower(), RULE_TYPES, n=1):
        return Text("There is no rule %(name)s. Did you mean %(rule)s?", name=quoted(name), rule=close[0])
    return Text(
        "There is no rule %(name)s. The rules are %(rules)s.", name=quoted(name), rules=", ".join(RULE_TYPES)
    )

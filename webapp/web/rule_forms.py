"""Hands the description of the rules to templates and scripts."""

from dataclasses import replace
from typing import NamedTuple

from flask import Flask

from webapp.engine.rule_fields import RULE_FIELDS
from webapp.engine.rule_sets import RULE_SETS, RuleSet
from webapp.engine.rules import CHOICES, DEFAULT_RULES, RULE_TYPES
from webapp.text import Numeral, Text
from webapp.text.numbers import percent
from webapp.web.language import translated

# A summary opens with the dealer's rule, as a felt does.
_SUMMARY_ORDER = sorted(RULE_TYPES, key=lambda name: name != "hit_soft_17")
_PEEKING = [each for each in CHOICES["hole_card"] if replace(DEFAULT_RULES, hole_card=each).dealer_peeks]
_USUAL_PLAY = {
    name: getattr(DEFAULT_RULES, name) for name, field in RULE_FIELDS.items() if field.affects_play
}
_GIVES_WAY = {
    "surrender": ("hole_card", Text("The hole card was changed to suit this kind of surrender.")),
    "hole_card": (
        "surrender",
        Text("Surrender was switched off, as that kind does not suit this hole card."),
    ),
}
"""For a rule that has just been chosen: the one that it can clash with, and what is said on changing that."""


class _ListedSet(NamedTuple):
    key: str
    name: Text
    rules: dict[str, object]
    house_edge: Numeral
    terms: list[Text]


def register(app: Flask) -> None:
    app.jinja_env.globals.update(
        rule_fields=RULE_FIELDS,
        rules_for_scripts=_for_scripts,
        clashing_rules=_GIVES_WAY,
        rule_clash=_clash,
        listed_rule_sets=[_listed(key, each) for key, each in RULE_SETS.items()],
    )


def _listed(key: str, rule_set: RuleSet) -> _ListedSet:
    """The default is told by its main rules, and each of the others by how it differs from that."""
    rules = _USUAL_PLAY | dict(rule_set.changes)
    terms = [
        each.term
        for name in rule_set.changes or _USUAL_PLAY
        for each in RULE_FIELDS[name].values
        if each.term and each.value == rules[name]
    ]
    return _ListedSet(key, rule_set.name, rules, percent(rule_set.house_edge, 2), terms)


def _clash(chosen: str) -> dict[str, object]:
    """For `components/rules/clashes.js`. `mends` goes from a clashing pair to the other's new value."""
    other, note = _GIVES_WAY[chosen]
    mends = {}
    for mine in CHOICES[chosen]:
        fitting = [
            theirs
            for theirs in CHOICES[other]
            if replace(DEFAULT_RULES, **{chosen: mine, other: theirs}).surrender_fits_hole_card
        ]
        mends[mine] = {theirs: fitting[0] for theirs in CHOICES[other] if theirs not in fitting}
    return {"chosen": chosen, "other": other, "mends": mends, "says": translated(note)}


def _for_scripts() -> dict[str, object]:
    """What `static/js/lib/rule-terms.js` looks up."""
    terms = [
        (name, each.value, translated(each.term))
        for name in _SUMMARY_ORDER
        for each in RULE_FIELDS[name].values
        if each.term
    ]
    return {"terms": terms, "peeking": _PEEKING}

"""Hands the description of the rules to templates and scripts."""

from dataclasses import replace

from flask import Flask

from webapp.engine.rule_fields import RULE_FIELDS
from webapp.engine.rules import CHOICES, DEFAULT_RULES, RULE_TYPES
from webapp.web.language import translated

# A summary opens with the dealer's rule, as a felt does.
_SUMMARY_ORDER = sorted(RULE_TYPES, key=lambda name: name != "hit_soft_17")
_PEEKING = [each for each in CHOICES["hole_card"] if replace(DEFAULT_RULES, hole_card=each).dealer_peeks]


def register(app: Flask) -> None:
    app.jinja_env.globals.update(rule_fields=RULE_FIELDS, rules_for_scripts=_for_scripts)


def _for_scripts() -> dict[str, object]:
    """What `static/js/lib/rule-terms.js` looks up."""
    terms = [
        (name, each.value, translated(each.term))
        for name in _SUMMARY_ORDER
        for each in RULE_FIELDS[name].values
        if each.term
    ]
    return {"terms": terms, "peeking": _PEEKING}

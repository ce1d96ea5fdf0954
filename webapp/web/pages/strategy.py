"""The page of strategy charts, and its index plays."""

from dataclasses import asdict

from flask import Blueprint, Response, render_template

from webapp.engine.count import SYSTEMS, read_system
from webapp.engine.field_errors import FieldError
from webapp.engine.rules import DEFAULT_RULES, read_rules_text
from webapp.odds.index_sheets import generated_sheet, published_sheet
from webapp.odds.published_indices import published_list
from webapp.text import Text
from webapp.web.api.odds import IndicesBody
from webapp.web.identity import give_cookie
from webapp.web.json_io import json_response, read_body
from webapp.web.services import lane, pace_call
from webapp.web.staging import link_arguments

blueprint = Blueprint("strategy", __name__)

_WHICH = ("false", "true", "10", "20", "all")
"""`true` is the list that the coach grades by. The last three are of the generated list."""


@blueprint.get("/strategy")
def page() -> str:
    # The page's calls are limited by cookie, and without one by address.
    give_cookie()
    arguments = dict(link_arguments())
    system = read_system(arguments.pop("system", "hi-lo"))
    which = _read_which(arguments.pop("indices", "false"))
    return render_template(
        "strategy/page.html",
        rules=asdict(read_rules_text(arguments)),
        usual_rules=asdict(DEFAULT_RULES),
        systems=[(name, each.title) for name, each in SYSTEMS.items()],
        system=system,
        which=which,
    )


@blueprint.post("/api/page/indices/published")
def published() -> Response:
    """Null where it does not apply. It starts no list."""
    pace_call()
    rules, system = read_body(IndicesBody).game()
    indices = published_list(rules, system)
    return json_response(indices and published_sheet(lane().odds.chart(rules), indices))


@blueprint.post("/api/page/indices/generated")
def generated() -> Response:
    pace_call()
    rules, system = read_body(IndicesBody).game()
    odds = lane().odds
    return json_response(generated_sheet(odds.chart(rules), rules, odds.indices.generated(rules, system)))


def _read_which(typed: str) -> str:
    if (which := typed.strip().lower()) not in _WHICH:
        allowed = Text("one of %(choices)s", choices=", ".join(_WHICH))
        raise FieldError("bad_link", Text("Index plays"), "indices", allowed, typed)
    return which

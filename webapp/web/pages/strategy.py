"""The page of strategy charts, and its index plays."""

from dataclasses import asdict

from flask import Blueprint, Response, render_template

from webapp.engine.rules import DEFAULT_RULES, read_rules_text
from webapp.odds.queries import indices_answer
from webapp.web.api.odds import RulesBody
from webapp.web.identity import give_cookie
from webapp.web.json_io import json_response, read_body
from webapp.web.staging import link_arguments

blueprint = Blueprint("strategy", __name__)


@blueprint.get("/strategy")
def page() -> str:
    # The page's calls are limited by cookie, and without one by address.
    give_cookie()
    rules = read_rules_text(link_arguments())
    return render_template("strategy.html", rules=asdict(rules), usual_rules=asdict(DEFAULT_RULES))


@blueprint.post("/api/page/indices")
def indices() -> Response:
    return json_response(indices_answer(read_body(RulesBody).house_rules()))

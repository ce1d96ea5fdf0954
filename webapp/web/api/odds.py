"""The JSON API for odds. Tables have other workers, so no request here queues in front of one."""

from typing import Any

from flask import Blueprint, Response
from msgspec import Struct

from webapp.engine.count import SystemName, read_system
from webapp.engine.rules import Rules, read_rules
from webapp.odds.queries import ChartAnswer, EdgeAnswer, indices_answer, odds_answer, read_position
from webapp.web.json_io import json_response, read_body
from webapp.web.services import lane

blueprint = Blueprint("odds", __name__)


class RulesBody(Struct, forbid_unknown_fields=True):
    rules: dict[str, Any] | None = None

    def house_rules(self) -> Rules:
        return read_rules(self.rules or {})


class OddsBody(RulesBody):
    player: str = ""
    up: str = ""
    unseen: list[int] | None = None


class IndicesBody(RulesBody):
    system: str = "hi-lo"

    def game(self) -> tuple[Rules, SystemName]:
        return self.house_rules(), read_system(self.system)


@blueprint.post("/odds")
def odds() -> Response:
    body = read_body(OddsBody)
    rules = body.house_rules()
    position = read_position(rules, body.player, body.up, body.unseen)
    return json_response(odds_answer(position, lane().odds.hand(rules, position)))


@blueprint.post("/edge")
def edge() -> Response:
    return json_response(EdgeAnswer(lane().odds.edge(read_body(RulesBody).house_rules())))


@blueprint.post("/chart")
def chart() -> Response:
    return json_response(ChartAnswer(lane().odds.chart(read_body(RulesBody).house_rules()).cells))


@blueprint.post("/indices")
def indices() -> Response:
    rules, system = read_body(IndicesBody).game()
    return json_response(indices_answer(rules, lane().odds.indices.generated(rules, system)))

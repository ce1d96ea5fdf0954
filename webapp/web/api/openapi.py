"""The OpenAPI description, generated from the types that the routes read and write."""

from dataclasses import fields
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple, get_args

import msgspec
from flask import Blueprint, Response

from webapp.engine.calculator import HandReport
from webapp.engine.rule_fields import RULE_FIELDS
from webapp.engine.rules import Rules
from webapp.lab.estimates import Estimate
from webapp.lab.ramp_figures import RampBands
from webapp.live.messages import Message, Request
from webapp.live.settings import Settings
from webapp.odds.queries import ChartAnswer, EdgeAnswer, IndicesAnswer, OddsAnswer
from webapp.sim.answer import ListUsed
from webapp.sim.report import CountRow, RunReport
from webapp.sim.search import RampReport, SearchForm
from webapp.text import Text
from webapp.web.api import odds, simulations, tables
from webapp.web.errors import ErrorAnswer
from webapp.web.json_io import json_response
from webapp.web.pages import teaching
from webapp.web.pages.classes import home

blueprint = Blueprint("openapi", __name__)

_Json = dict[str, Any]


class Route(NamedTuple):
    summary: str
    takes: type
    gives: type


def _fields_but(dropped: str, kind: type) -> list[tuple[str, Any]]:
    return [(field.name, field.type) for field in fields(kind) if field.name != dropped]


def _rows_by(count: str) -> tuple[str, Any]:
    name = f"{count.title().replace('_', '')}Row"
    row = msgspec.defstruct(name, [(count, int), *_fields_but("count", CountRow)])
    return f"by_{count}", list[row]  # type: ignore[valid-type]


# As `sim.answer.answer_of` lays a report out.
_Simulation = msgspec.defstruct(
    "Simulation",
    [
        *_fields_but("by_count", RunReport),
        ("index_list", ListUsed),
        _rows_by("true_count"),
        _rows_by("running_count"),
    ],
)
# As `lab.ramp_figures.ramp_answer` does.
_Band = msgspec.defstruct("Band", list(Estimate.__annotations__.items()))
_Bands = msgspec.defstruct(
    "Bands", [(field.name, _Band if field.type is Estimate else _Band | None) for field in fields(RampBands)]
)
_FoundRamp = msgspec.defstruct(
    "FoundRamp", [*_fields_but("by_count", RampReport), ("bands", _Bands)], bases=(_Simulation,)
)

POSTS = {
    "hand": Route("Total a hand", tables.HandBody, HandReport),
    "tables": Route("Open a table", tables.TableBody, tables.OpenedTable),
    "odds": Route("Value each action on a hand", odds.OddsBody, OddsAnswer),
    "edge": Route("The player's expectation under some rules", odds.RulesBody, EdgeAnswer),
    "chart": Route("Basic strategy under some rules", odds.RulesBody, ChartAnswer),
    "indices": Route("Index plays for some rules and a counting system", odds.IndicesBody, IndicesAnswer),
    "simulate": Route("Play many rounds", simulations.RunBody, _Simulation),
    "ramp": Route("Find the best bets", SearchForm, _FoundRamp),
    "rooms": Route("Open a classroom", teaching.RoomBody, teaching.OpenedRoom),
    "classes": Route("Start a class", home.ClassBody, home.StartedClass),
}


@blueprint.get("/api/v1/openapi.json")
def serve() -> Response:
    return json_response(description())


@cache
def description() -> _Json:
    bodies = [kind for route in POSTS.values() for kind in (route.takes, route.gives)]
    kinds = [*bodies, *get_args(Message), Request, Rules, Settings, ErrorAnswer]
    references, schemas = msgspec.json.schema_components(
        kinds, schema_hook=_custom_schema, ref_template="#/components/schemas/{name}"
    )
    reference = dict(zip(kinds, references, strict=True))
    _complete(schemas, {"rules": reference[Rules], "settings": reference[Settings]})

    def content(kind: type) -> _Json:
        return {"content": {"application/json": {"schema": reference[kind]}}}

    failures = {status: {"description": "An error", **content(ErrorAnswer)} for status in ("4XX", "5XX")}
    paths: _Json = {
        f"/api/v1/{name}": {
            "post": {
                "operationId": name,
                "summary": route.summary,
                "requestBody": content(route.takes),
                "responses": {"200": {"description": "The answer", **content(route.gives)}, **failures},
            }
        }
        for name, route in POSTS.items()
    }
    for path, summary in ("/healthz", "Ready to deal"), ("/api/v1/openapi.json", "This description"):
        paths[path] = {"get": {"summary": summary, "responses": {"200": {"description": summary}}}}
    paths["/api/v1/tables/{table_id}/socket"] = {
        "get": {
            "summary": "Play at a table over a WebSocket",
            "security": [{"token": []}],
            "parameters": [
                {"name": "table_id", "in": "path", "required": True, "schema": {"type": "string"}}
            ],
            "responses": {"101": {"description": "The socket is open"}, **failures},
            # OpenAPI has no words of its own for what travels over a socket.
            "x-client-messages": reference[Request],
            "x-server-messages": {"oneOf": [reference[kind] for kind in get_args(Message)]},
        }
    }
    closed = "`free_play_off` on a server that is for lessons only, or another refusal"
    for operation in paths["/api/v1/tables"]["post"], paths["/api/v1/tables/{table_id}/socket"]["get"]:
        operation["responses"]["403"] = {"description": closed, **content(ErrorAnswer)}
    about = "Amounts are in hundredths of a chip. Ignore fields and message types that you do not know."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Soft 17", "version": version("soft17"), "description": about},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _custom_schema(kind: type) -> _Json:
    if kind is not Text:
        raise NotImplementedError(kind)
    return {"type": "string"}


def _complete(schemas: _Json, partial: _Json) -> None:
    """Requests take rules and settings as plain objects, which are checked later, with better messages."""
    for schema in schemas.values():
        # A docstring is written for whoever maintains the class.
        schema.pop("description", None)
        properties = schema.get("properties", {})
        for name in partial.keys() & properties.keys():
            if "anyOf" in properties[name]:
                properties[name]["anyOf"] = [partial[name], {"type": "null"}]
    for name, field in RULE_FIELDS.items():
        if field.bounds:
            schemas["Rules"]["properties"][name].update(minimum=field.bounds[0], maximum=field.bounds[1])
    # Later releases may add settings, and a state must still fit.
    del schemas["Settings"]["additionalProperties"]

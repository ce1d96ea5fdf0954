"""docs/api.md and the OpenAPI description leave nothing public out, and are true of real answers."""

import ast
import json
import re
from typing import get_args

import msgspec
import pytest

from tests.support.servers import ROOT, heard, soft17
from webapp.live.messages import Message, Request
from webapp.live.settings import Settings
from webapp.text import Text
from webapp.web import errors
from webapp.web.api.openapi import POSTS, description
from webapp.web.app import create_app

DOCS = (ROOT / "docs/api.md").read_text("utf-8")
SCHEMAS = description()["components"]["schemas"]
ROUTES = {re.sub("<[^>]+>", "*", rule.rule) for rule in create_app(None).url_map.iter_rules()}
ONLY_FOR_PAGES = re.compile(
    r"webapp/(classroom|lessons|exercises|drills|questions/(?!count_checks)|lab/(?!runs)|web/room_"
    r"|web/sockets/(room|rehearsing)|web/pages/(drills|history|joining|lab|lesson|teaching))"
)
BODIES = {
    "hand": {"cards": "AS 7D 8C"},
    "odds": {"player": "8S 8D", "up": "AH"},
    "simulate": {"rounds": 1000},
    "ramp": {"spread": 8, "rounds": 2_000_000, "rules": {"decks": 1}},
    "classes": {"name": "9b"},
}


def section(title):
    """The names that it sets as code."""
    return set(re.findall("`([^`\n]+)`", re.search(rf"(?ms)^## {title}$(.*?)(?=^## |\Z)", DOCS)[1]))


def error_codes(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        match node:
            case ast.Call(
                func=ast.Name(id="InputError" | "RequestError" | "Refusal" | "_respond" | "decode")
            ):
                constants = (each.value for each in node.args if isinstance(each, ast.Constant))
                yield from (each for each in constants if isinstance(each, str))
            case ast.Constant(value=bytes(raw)):
                yield from (code.decode() for code in re.findall(rb'"code":"(\w+)"', raw))


def as_described(answer, kind):
    """A field that the type lacks is lost on the way, and one that the answer lacks is an error."""
    typed = msgspec.convert(
        answer, kind, str_keys=True, dec_hook=lambda _, words: Text("%(words)s", words=words)
    )
    return json.loads(msgspec.json.encode(typed, enc_hook=str))


def test_every_route_is_documented_and_every_documented_route_exists():
    named = section("Routes") | section("Pages")
    documented = {
        re.sub("[A-Z]{2,}", "*", name.split()[-1]) for name in named if re.match("(GET |POST )?/", name)
    }
    assert documented - {"/api/page/"} == {route for route in ROUTES if not route.startswith("/api/page/")}


def test_the_description_is_served_with_every_route_for_programs(server):
    served = server.request("GET", "/api/v1/openapi.json").text
    paths = {re.sub("{.*}", "*", path) for path in json.loads(served)["paths"]}
    assert paths == {route for route in ROUTES if route.startswith("/api/v1/")} | {"/healthz"}
    assert set(re.findall(r'#/components/schemas/([^"]+)', served)) == set(SCHEMAS)


def test_every_action_message_and_setting_is_documented():
    actions = {action for part in get_args(Request.__annotations__["action"]) for action in get_args(part)}
    messages = {kind.__struct_config__.tag for kind in get_args(Message)}
    kinds = [kind.__name__ for kind in (Request, Settings, *get_args(Message))]
    kinds += ["View", "SeatView", "HandView", "DealerView", "ShoeView", "Company"]
    fields = {field for kind in kinds for field in SCHEMAS[kind]["properties"]}
    assert {"hit", "set_timer"} <= actions
    assert (actions | messages | fields) - section("A table's socket") == set()


def test_every_command_is_documented():
    listed = re.search(r"(?s)Commands:\n(.*)", soft17("--help").stdout)[1]
    assert set(re.findall(r"(?m)^  (\w+)", listed)) == set(re.findall(r"(?m)^soft17 \[?(\w+)", DOCS))


def test_every_error_code_is_documented():
    files = [file for file in ROOT.glob("webapp/**/*.py") if not ONLY_FOR_PAGES.search(file.as_posix())]
    codes = {code for file in files for code in error_codes(file)}
    codes |= {code for code, _ in errors._BY_STATUS.values()}
    assert {"not_a_pair", "server_full", "not_found", "bad_card"} <= codes
    assert codes - section("Errors") == set()


@pytest.mark.parametrize("name", POSTS)
def test_an_answer_is_as_described(server, name):
    status, answer = server.post(name, **BODIES.get(name, {}))
    assert (status, as_described(answer, POSTS[name].gives)) == (200, answer)


def test_a_sockets_messages_are_as_described(server):
    player = server.sit(stack="8S 9D 8H 10C", coach=True).play("bet")
    heard(player, "odds")
    player.send("insure")
    heard(player.play("stand"), "outlook")
    assert {message["type"] for message in player.heard} == {"state", "odds", "refused", "outlook"}
    assert [as_described(message, Message) for message in player.heard] == player.heard

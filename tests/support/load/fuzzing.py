"""Good input, spoilt at random from a seed. Any answer will do but a crash, a 5xx or a closed socket."""

import json
import secrets
from functools import partial
from itertools import count
from urllib.parse import parse_qsl, quote, urlencode

from tests.support.authors import Author
from tests.support.classes import Classroom
from webapp.classroom.room.codes import read_code
from webapp.drills.catalogue import DRILLS
from webapp.engine.notation import parse_cards, parse_hand
from webapp.engine.rules import RULE_TYPES, read_rules_text
from webapp.lessons.catalogue import STUDIES
from webapp.lessons.files import read_file
from webapp.odds.ramps import read_ramp
from webapp.questions.chart_items import read_cells
from webapp.text import InputError
from webapp.text.names import read_name
from webapp.text.numbers import read_number

_SIGNS = "0 1 -1 9 21 .5 1/0 1e999 nan inf - + − ½ ² ٣ , ; : . % %s %(x)s {0} \\ ' \" & = / .. <b> A AS 10 T"
_UNSEEN = ("", " ", "\n", "\x00", "\x01", "\u202e", "\u0301", "\u2028", "\ud800")
SCRAPS = (*_SIGNS.split(), *_UNSEEN, *"😀♠ßİ", "9" * 20, "9" * 400, "9" * 5000, "AS " * 500)
_NUMBERS = (0, 1, -1, 8, 0.5, 1e308, 1e-320, 2**31, 2**63, -(2**70), 10**400)
ODD_VALUES = (*_NUMBERS, None, True, False, [], {}, [[]], {"": 0})
RULES = {"decks": 1, "reshuffle_below": 0.5, "double_on": "9-11", "hit_soft_17": True, "max_bet": 9000}
RAMP = "-1:1, 2:2,3:4"
LESSON = 'title = "A"\n[[step]]\nid = "a"\ntype = "hand"\ncards = "AS 6H"\nup = "9D"\nminutes = 2'

PARSERS = (
    (lambda text: read_file(text.encode(errors="replace")), LESSON),
    (partial(parse_cards, decks=1), "AS, 10h;kd"),
    (partial(parse_hand, decks=2), "AS 6H"),
    (read_ramp, RAMP),
    (read_number, "-2,5"),
    (read_number, "1 1/2"),
    (read_name, "Zoë O'Neil"),
    (read_code, "ab c12"),
    (read_cells, "hard 16:10,pair 8:A"),
    *((lambda text, name=name: read_rules_text({name: text}), "1") for name in RULE_TYPES),
)
LINKS = (
    "/play?stack=AS+9D&seed=1&decks=2&reshuffle_below=0.5&blackjack_pays=6:5&min_bet=200&lang=de",
    "/strategy?decks=2&surrender=late",
    "/friends?max_hands=2",
    "/class?decks=2",
    "/join?code=ABCDEF",
    "/drills?drill=strategy&cells=hard+16:10&decks=2",
    "/lab?experiment=compare&a.ramp=1:1,3:8&b.decks=2&b.seats=2&seed=17&rounds=5000",
    "/lab?experiment=ruin&players=50",
)
PATHS = (
    "/table/{}",
    "/friends/{}",
    "/room/{}",
    "/class/{}",
    "/learn/{}",
    "/lessons/{}",
    "/class/moving?key={}",
    "/lessons/OWN/try?step={}",
    "/history/TABLE/rounds/{}",
    "/static/{}/x",
)
BODIES = {
    "v1/hand": {"cards": "AS 6H", "decks": 1},
    "v1/tables": {"rules": RULES, "chips": 500, "stack": "AS 9D", "seed": "x", "coach": False},
    "v1/odds": {"rules": {"decks": 1}, "player": "AS 6H", "up": "9D", "unseen": [1] * 10},
    "v1/edge": {"rules": {"decks": 1}},
    "v1/chart": {"rules": {"decks": 1}},
    "v1/simulate": {"rounds": 1000, "seed": 1, "ramp": RAMP, "seats": 1, "bankroll": 50, "sit_out_below": 1},
    "v1/rooms": {"rules": RULES, "lesson": LESSON},
    "page/lessons": {"copy_of": "counting"},
    "page/lessons/OWN/preview": {"step": "a", "question": 1},
    "page/lessons/OWN/worked-out": {"step": "a"},
    "page/lessons/OWN/sharing": {"shared": True},
    "page/rooms": {"plan": "soft-and-hard"},
    "page/join": {"code": "CODE", "name": "Al"},
    "page/friends": {"name": "Al", "rules": RULES},
    "page/history/tables": {"older_than": "x"},
    "page/history/TABLE/rounds": {"before": 2, "mistakes": True},
    "page/drills/progress": {"rules": {"decks": 1}, "options": {"system": "ko"}, "cells": "hard 16:10"},
}
IN_THE_EDITOR = (
    {"type": "add", "step": "b", "after": "a", "values": {"type": "number", "prompt": "?", "answer": 1.5}},
    {"type": "add", "step": "c", "after": None, "values": {"title": "A", "hands": ["AS"], "link": "/lab"}},
    {"type": "reword", "step": "a", "values": {"cards": "AS 7H", "minutes": 3}, "was": [{"minutes": 2}]},
    {"type": "move", "step": "a", "after": "b"},
    {"type": "remove", "step": "b", "was": {"answer": 1.5}},
    {"type": "undo", "revision": 2},
)
AT_A_TABLE = (
    {"action": "bet", "amount": 100},
    {"action": "stand"},
    {"action": "decline"},
    {"action": "set_rules", "rules": RULES},
    {"action": "set_bots", "bots": 2},
    {"action": "sit_out"},
    {"action": "bet", "amounts": [100, 200]},
    {"action": "stand"},
    {"action": "set_timer", "seconds": 5},
    {
        "action": "set_settings",
        "settings": {"hide_count": True, "ramp": RAMP, "unit": 100, "system": "halves"},
    },
    {"action": "check_count", "answer": "-2"},
    {"action": "check_count", "answer": 1.5},
)
FROM_A_TEACHER = (
    {"action": "start", "activity": {"type": "demo", "stack": "AS 9D", "rounds": 1, "skip_to": 1}},
    {"action": "start", "activity": {"type": "class-plays", "stack": "AS 9D"}},
    {"action": "start", "activity": {"type": "count-check", "checks": 1, "rounds": 1}},
    {"action": "start", "activity": {"type": "questions", "kind": "play", "hands": ["AS 6H 9D"]}},
    {"action": "start", "activity": {"type": "questions", "kind": "total", "hands": ["AS 6H"]}},
    {"action": "start", "activity": {"type": "questions", "kind": "true-count", "count": 2}},
    {"action": "start", "activity": {"type": "duplicate", "rounds": 1, "stack": "AS 9D"}},
    {"action": "start", "activity": {"type": "number", "prompt": "?", "answer": 1.5, "cards": "AS"}},
    {"action": "tally", "question": 1, "answers": [["1", "3"], ["2,5", "4"]]},
    {"action": "switch", "name": "phoneless", "on": True},
    {"action": "next"},
    {"action": "back"},
    {"action": "reopen"},
    {"action": "play", "move": "hit"},
    {"action": "follow", "plan": "soft-and-hard"},
    {"action": "go", "step": 1},
    {"action": "stage", "cards": "AS 9D"},
    {"action": "skip", "true_count": 1},
    {"action": "pace", "seconds": 60},
    {"action": "switch", "name": "count", "on": True},
    {"action": "rename", "student": 2, "name": "Bo"},
    {"action": "remove", "student": 99},
)
FROM_A_STUDENT = ({"action": "answer", "answer": "-2"}, {"action": "move", "turn": 0, "move": "bet"})


def spoil_text(dice, text):
    for _ in range(dice.choice([1, 1, 2, 4])):
        start = dice.randint(0, len(text))
        end = dice.choice([start, start + 1, len(text)])
        text = text[: dice.choice([0, start, start])] + dice.choice(SCRAPS) + text[end:]
    return text


def spoil(dice, value):
    """One part of some JSON."""
    if isinstance(value, dict | list) and value and dice.random() < 0.9:
        copy, key = value.copy(), dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy[key] = spoil(dice, value[key])
        if dice.random() < 0.05:
            del copy[key]
        return copy
    if dice.random() < (0.8 if isinstance(value, str) else 0.1):
        return spoil_text(dice, str(value))
    return dice.choice(ODD_VALUES)


def spoilt_json(dice, value):
    text = json.dumps(spoil(dice, value))
    return (spoil_text(dice, text) if dice.random() < 0.1 else text).encode(errors="replace")[:16000]


def fuzz_parsers(dice, tries):
    for parser, sample in PARSERS:
        for _ in range(tries):
            try:
                parser(spoil_text(dice, sample))
            except InputError as error:
                str(error).encode()
    return tries * len(PARSERS)


def fuzz_routes(server, dice, tries):
    table, code, asked = server.sit().play("bet").table, Classroom(server).code, count()
    own = Author(server, table["token"]).upload(LESSON)

    def ask(path, body=None, cookie=table["token"]):
        next(asked)
        method, path = "GET" if body is None else "POST", path.replace("TABLE", table["id"])[:8000]
        path = path.replace("OWN", own)
        response = server.request(method, path, body, Cookie=f"soft17={cookie}")
        assert response.status < 500, (path, body)
        return json.loads(response.text) if body and response.status == 200 else {}

    for _ in range(tries):
        for link in LINKS:
            path, query = link.split("?")
            arguments = dict(parse_qsl(query))
            name = dice.choice(list(arguments))
            arguments[name] = spoil_text(dice, arguments[name])
            ask(f"{path}?{urlencode(arguments, errors='surrogatepass')}")
        for path in PATHS:
            ask(path.format(quote(spoil_text(dice, "1"), errors="surrogatepass")))
        for route, body in BODIES.items():
            cookie = secrets.token_urlsafe(32) if route == "page/join" else table["token"]
            ask(f"/api/{route}", spoilt_json(dice, body).replace(b"CODE", code.encode()), cookie)
        for change in IN_THE_EDITOR:
            ask("/api/page/lessons/OWN/change", spoilt_json(dice, {"change": change}))
        for drill in DRILLS:
            question = ask(f"/api/page/drills/{drill}/question", "{}")
            answer = {"answer": dice.choice(["17 soft", "-2,5", "hit"])}
            answer = {
                name: spoil(dice, part) if dice.random() < 0.6 else part for name, part in answer.items()
            }
            ask(f"/api/page/drills/{drill}/answer", json.dumps({"id": question["id"], **answer})[:16000])
        for slug, lesson in STUDIES.items():
            shown = ask(f"/api/page/learn/{slug}", "{}")
            for command, value in ("go", dice.choice(lesson.steps).name), ("move", spoil_text(dice, "2")):
                body = {
                    "command": command,
                    "value": value,
                    "step": shown["step"],
                    "revision": shown["revision"],
                }
                shown = ask(f"/api/page/learn/{slug}", json.dumps(body)[:16000]) or shown
    return next(asked)


def fuzz_sockets(server, dice, tries):
    """Good messages are mixed in, so that the bad ones meet every state."""
    player, room, ids = (
        server.sit(coach=True, rules={"decks": 1}),
        Classroom(server, rules={"decks": 1}),
        count(),
    )
    teacher, student = room.teacher, room.join("Al")

    def send(person, sample, **context):
        message = {"id": str(next(ids)), **context, **sample}
        person.socket.send(json.dumps(message) if dice.random() < 0.3 else spoilt_json(dice, message))
        assert person.send("nothing")["code"] == "bad_message", message
        assert not {"storage_failed", "odds_failed"} & {reply.get("code") for reply in person.heard}, message
        person.heard.clear()

    for _ in range(tries):
        for sample in AT_A_TABLE:
            send(player, sample, seq=player.state["seq"])
        for sample in dice.sample(FROM_A_TEACHER, len(FROM_A_TEACHER)):
            send(teacher, sample, cue=teacher.next_step["cue"])
            question = student.catch_up().room["question"] or {}
            send(student, dice.choice(FROM_A_STUDENT), question=question.get("number", 1))
    return next(ids)

"""Every route and socket action, tried by everyone.

One with no permission stated here or in `CLASS_ROUTES` fails.
"""

import json
import secrets
from types import SimpleNamespace
from typing import get_args, get_type_hints

import pytest
import websocket

from tests.faults.asking import APP, attempt
from tests.faults.test_class_permissions import CLASS_ROUTES
from tests.support.challenges import Contestant
from tests.support.classes import Classroom, Person
from tests.support.faults import PATCHED
from tests.support.postgresql import sql
from tests.support.servers import Server
from webapp.classroom.room.requests import StudentRequest, TeacherRequest
from webapp.live.messages import Request

# The owner opened the room and the tables. The student is in the room, and a guest at the friends' table.
ANYONE = ("stranger", "student", "projector", "other teacher", "owner")
OWNER, STUDENT, SEATED = ("owner",), ("student",), ("student", "owner")
WHOEVER_HAS_THE_ID = ANYONE
# Of a lesson or a scorecard. To anyone else it is not there.
AUTHOR = ["owner"]

ROUTES = {
    **dict.fromkeys(
        ["static", "openapi.serve", "language.switch", "api.health", "calculator.page", "strategy.page"],
        ANYONE,
    ),
    **dict.fromkeys(
        ["api.v1.tables.hand", "api.v1.odds.odds", "api.v1.odds.edge", "api.v1.odds.chart"], ANYONE
    ),
    **dict.fromkeys(["api.v1.odds.indices", "strategy.published", "strategy.generated"], ANYONE),
    **dict.fromkeys(
        [
            "api.v1.simulations.simulate",
            "api.v1.simulations.ramp",
            "lab.page",
            "lab_sockets.lab_socket",
        ],
        ANYONE,
    ),
    # These open something new, or show the asker only what is their own.
    **dict.fromkeys(
        ["tables.home", "tables.play", "api.v1.tables.open_table", "friends.opening_page"], ANYONE
    ),
    **dict.fromkeys(["friends.open_table", "teaching.open_room", "teaching.open_lesson"], ANYONE),
    **dict.fromkeys(["teaching.index", "joining.form", "joining.join", "history.tables"], ANYONE),
    **dict.fromkeys(["learn.index", "learn.lesson_page", "learn.step", "drills.page"], ANYONE),
    **dict.fromkeys(["drills.calls.overview", "drills.calls.question", "drills.calls.answer"], ANYONE),
    **dict.fromkeys(["drills.calls.start", "waiting.reason", "waiting.index_list", "about.page"], ANYONE),
    "/history": ANYONE,
    **dict.fromkeys(["challenge.page", "challenge.table"], ANYONE),
    "challenge.calls.choose_game": ANYONE,
    "challenge.scorecard": AUTHOR,
    **{f"challenge.calls.{call}": ANYONE for call in ("start", "give_up", "look", "play", "count", "review")},
    **dict.fromkeys(["erasing.plan", "erasing.erase", "moving.page", "moving.accept"], ANYONE),
    **dict.fromkeys(["moving.new_link", "moving.withdraw", "moving.shut_out", "moving.leave"], ANYONE),
    **dict.fromkeys(["joining.rejoin", "loopback.start", "loopback.collect", "loopback.finish"], ANYONE),
    **dict.fromkeys(["loopback.forget", "loopback.erased", "cookie_check.check"], ANYONE),
    **dict.fromkeys(["friends.invitation", "friends.join", "friends.rejoin"], WHOEVER_HAS_THE_ID),
    **dict.fromkeys(["teaching.projector", "room_sockets.front_socket projector"], WHOEVER_HAS_THE_ID),
    "teaching.show_way_in": WHOEVER_HAS_THE_ID,
    **dict.fromkeys(["teaching.choose_way_in", "teaching.rename", "library.save_room"], OWNER),
    **dict.fromkeys(["tables.table", "sockets.table_socket", "history.page", "history.round_page"], OWNER),
    **dict.fromkeys(["history.export", "history.overview", "history.rounds", "history.replay"], OWNER),
    **dict.fromkeys(["teaching.console", "reports.report", "reports.roster_csv"], OWNER),
    **dict.fromkeys(["reports.questions_csv", "teaching.new_key", "teaching.delete"], OWNER),
    **dict.fromkeys(["teaching.shut_out", "room_sockets.front_socket teacher"], OWNER),
    **dict.fromkeys(["printing.worksheet_page", "printing.answers_page"], AUTHOR),
    **dict.fromkeys(["printing.worksheet", "printing.answers"], AUTHOR),
    **dict.fromkeys(["editor.page", "editor.change", "editor.work_out"], AUTHOR),
    **dict.fromkeys(["library.create", "library.upload"], ANYONE),
    **dict.fromkeys(["library.download", "library.delete"], AUTHOR),
    "rehearsal.frame": ANYONE,
    "sharing.share": AUTHOR,
    **dict.fromkeys(["rehearsal.preview_step", "rehearsal.page", "rehearsing.rehearsal_socket"], AUTHOR),
    **dict.fromkeys(["joining.room", "room_sockets.student_socket"], STUDENT),
}
TABLE_ACTIONS = {
    **dict.fromkeys(["bet", "hit", "stand", "double", "split", "surrender", "insure", "decline"], SEATED),
    **dict.fromkeys(["rebuy", "sit_out", "set_settings", "set_bots", "check_count", "make_list"], SEATED),
    **dict.fromkeys(["set_rules", "set_timer"], OWNER),
    **dict.fromkeys(["leave", "return"], SEATED),
}
ROOM_ACTIONS = {
    **dict.fromkeys(["start", "next", "back", "play", "follow", "go", "stage", "skip", "pace"], OWNER),
    **dict.fromkeys(["onward", "switch", "tally", "rename", "remove", "end", "reopen"], OWNER),
    **dict.fromkeys(["answer", "move"], STUDENT),
    "work": {*OWNER, *STUDENT},
}
ROOM_FIELDS = {"activity": {"type": "demo"}, "cue": 0, "move": "hit", "plan": None, "step": 0, "cards": ""}
ROOM_FIELDS |= {"true_count": 1, "seconds": None, "name": "count", "on": True, "student": 99}
ROOM_FIELDS |= {"question": 1, "answer": "1", "answers": [], "turn": 0}
NAME = "Zebedee"


@pytest.fixture
def world(server):
    room, other = Classroom(server), Classroom(server)
    student = room.join(NAME)
    room.teacher.catch_up().start("questions", kind="total")
    tokens = {
        "stranger": secrets.token_urlsafe(32),
        "student": student.headers["Cookie"].partition("=")[2],
        "projector": "",
        "other teacher": other.opened["token"],
        "owner": room.opened["token"],
    }
    cookies = {who: {"Cookie": f"soft17={token}"} for who, token in tokens.items()}
    table = (
        server.request("GET", "/play?stack=10S+9D+10H+9C", **cookies["owner"])
        .headers["Location"]
        .split("/")[-1]
    )
    server.sit({"socket": f"/api/v1/tables/{table}/socket", "token": tokens["owner"]}).play("bet stand")
    opened = server.request("POST", "/api/page/friends", '{"name": "Host"}', **cookies["owner"])
    friends = json.loads(opened.text)["page"].split("/")[-1]
    server.request("POST", f"/api/page/friends/{friends}", '{"name": "Guest"}', **cookies["student"])
    copied = server.request("POST", "/api/page/lessons", '{"copy_of": "counting"}', **cookies["owner"])
    key = json.loads(copied.text)["page"].split("/")[-1]
    return SimpleNamespace(
        server=server,
        room=room,
        student=student,
        tokens=tokens,
        cookies=cookies,
        table=table,
        friends=friends,
        lesson=key,
    )


def every_route(world):
    """Each with its name and a path that exists. Deleting comes last."""
    values = {"table_id": world.table, "room_id": world.room.id, "code": world.room.code, "number": 1}
    values |= {"slug": "counting", "name": "total", "key": world.lesson}
    values |= {"try_id": Contestant(world.server, world.tokens["owner"]).start().finish().id}
    values |= {"use": "rehearsal", "screen": "projector"}
    rules = [rule for rule in APP.url_map.iter_rules() if rule.endpoint not in CLASS_ROUTES]
    for rule in sorted(rules, key=lambda rule: rule.endpoint.endswith(".delete")):
        if rule.endpoint == "static":
            yield rule.endpoint, rule, APP.jinja_env.globals["static"]("css/lib/tokens.css")
            continue
        ours = values | ({"table_id": world.friends} if rule.endpoint.startswith("friends.") else {})
        for role in ("teacher", "projector") if "role" in rule.arguments else ("",):
            name = "/history" if rule.rule == "/history" else f"{rule.endpoint} {role}".strip()
            yield name, rule, rule.build({**ours, "role": role}, append_unknown=False)[1]


@pytest.mark.slow
def test_every_route_admits_whom_it_says_and_tells_nobody_else_a_secret(server, world):
    routes = list(every_route(world))
    assert {name for name, _rule, _path in routes} == set(ROUTES)
    ids = world.table, world.room.id, world.lesson
    for name, rule, path in routes:
        open_to_all = ROUTES[name] is ANYONE
        for who in ANYONE:
            # A body that is refused shows that the asker was let in, without the wait for the odds.
            body = '{"?": 0}' if path.startswith("/api/v1/") else "{}"
            bearer = {"Authorization": f"Bearer {world.tokens[who]}"}
            for proof in [world.cookies[who]] + [bearer] * (who != "owner" and who not in ROUTES[name]):
                status, text = attempt(server, rule, path, proof, body)
                # The projector has no cookie, without which nothing can be made for it.
                if who == "projector" and who in ROUTES[name] and "blocking cookies" in text:
                    continue
                if who in ROUTES[name]:
                    assert status <= (400 if open_to_all else 399), (name, who, status)
                else:
                    assert status == (404 if ROUTES[name] is AUTHOR else 403), (name, who, status)
                hidden = [world.tokens["owner"], world.tokens["student"]]
                if who != "owner":
                    hidden += [secret for secret in ids if secret not in path]
                    hidden += [NAME] * (who != "student" and "projector" not in name)
                assert not [secret for secret in hidden if secret in text], (name, who)
    assert world.room.id not in json.dumps(world.student.heard)


def test_every_action_at_a_table_is_open_to_whom_it_says(server, world):
    actions = {name for names in get_args(get_type_hints(Request)["action"]) for name in get_args(names)}
    assert actions == set(TABLE_ACTIONS)
    for who in ANYONE:
        table = {"socket": f"/api/v1/tables/{world.friends}/socket", "token": world.tokens[who]}
        if who not in SEATED:
            with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
                server.sit(table)
            continue
        player = server.sit(table)
        for action, allowed in TABLE_ACTIONS.items():
            code = player.send(action, amount=1, bots=0, seconds=0, seat=0).get("code")
            assert code not in ("bad_message", "stale")
            assert (code != "not_host") == (who in allowed), (action, who)


def test_every_action_in_a_room_is_open_to_whom_it_says(server, world):
    requests = get_args(TeacherRequest) + get_args(StudentRequest)
    assert {request.__struct_config__.tag for request in requests} == set(ROOM_ACTIONS)
    room, entries = world.room, f"SELECT count(*) FROM room_log WHERE room_id = '{world.room.id}'"
    projector = f"/api/page/rooms/{room.id}/projector/socket"
    lines = [(who, Person(server, projector, **world.cookies[who])) for who in ANYONE]
    for action, allowed in ROOM_ACTIONS.items():
        for who, person in [*lines, ("student", world.student), ("owner", room.teacher)]:
            before = sql(server.db, entries)
            code = person.send(action, **ROOM_FIELDS).get("code")
            may = who in allowed and (person is world.student) == (who == "student")
            assert (code not in ("not_your_room", "bad_message")) == may, (action, who, code)
            assert may or sql(server.db, entries) == before


def test_no_failure_puts_a_token_in_the_log(tmp_path):
    crash = f"{PATCHED}from webapp.web.pages import handover; handover.browser_owner = lambda: 1 / 0"
    with Server(tmp_path, prelude=crash) as server:
        room, player = Classroom(server), server.sit()
        tokens = room.opened["token"], player.table["token"]
        proofs = {"Cookie": f"soft17={tokens[1]}", "Authorization": f"Bearer {tokens[1]}"}
        assert server.request("GET", room.opened["teacher_url"], **proofs).status == 500
        assert (
            server.request("GET", room.opened["teacher_url"], **proofs, **{"Content-Length": "x"}).status
            == 400
        )
        for name in "aliases", "seats":
            sql(server.db, f"DROP TABLE {name}")
        assert server.request("GET", room.opened["teacher_url"], **proofs).status == 503
        assert (
            server.request(
                "GET", player.table["socket"], Upgrade="websocket", Connection="Upgrade", **proofs
            ).status
            == 503
        )
    assert "ZeroDivisionError" in server.output
    assert not [token for token in tokens if token in server.output]

"""Adds today's format to `tests/data/stored/`: `python -m tests.support.freeze NAME`. It replaces nothing."""

import json
import random
import secrets
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from tests.support.authors import Author
from tests.support.classes import Classroom, Student, Teacher
from tests.support.school.assigned import AssignedShoe
from tests.support.school.stored_class import StoredClass, database_of
from tests.support.servers import ROOT, Server, heard
from webapp.challenge.shoes import Shoes
from webapp.drills.setup import DrillSetup
from webapp.engine.hand import value_of
from webapp.lessons.files import read_file
from webapp.school.due_dates import read_due
from webapp.school.tasks import DrillTask, LessonTask, ShoeTask
from webapp.store.rooms import RoomStore
from webapp.store.school.members import MemberStore
from webapp.store.school.tries import TryStore

OWN_LESSON = """
title = "43% of <b>hands</b> {0}"
step = [
  { id = "slide", title = "Für Zoë", points = ["One"], hands = ["AS 6H"], link = "/lab", notes = ["Hush"] },
  { id = "choice", type = "choice", title = "A", prompt = "Which?", choices = ["007", "%(x)s"], right = 2 },
  { id = "number", type = "number", title = "B", prompt = "How likely?", answer = 0.375, why = "Count." },
  { id = "hand", type = "hand", title = "C", cards = "AS 7H", up = "9D", minutes = 2 },
]
"""


def hand(server):
    player = server.sit(stack="8S 9D 8H 10C 3D 10S 2C 9H QS 7D KC 6H", seed=8, coach=True, rules={"decks": 1})
    player.play("bet split double hit stand bet")
    seat = player.view["seats"][0]
    return {
        "table": player.table,
        "seq": player.state["seq"],
        "chips": seat["chips"],
        "cards": seat["hands"][0]["cards"],
        "count": player.view["count"],
        "summary": heard(player, "outlook")["summary"],
    }


def ask(server, token, path, **body):
    response = server.request("POST", path, json.dumps(body), Cookie=f"soft17={token}")
    assert response.status == 200, response.text
    return json.loads(response.text)


def long_game(server):
    """Long enough for a snapshot, and played at random, so that its history has mistakes."""
    player, dice = server.sit(seed=1, coach=True, chips=10**7), random.Random(1)
    while player.state["seq"] < 110 or player.view["phase"] != "betting":
        player.play(dice.choice(player.view["legal"]))
    table = player.table
    export = server.request("GET", f"/history/{table['id']}/rounds.csv", Cookie=f"soft17={table['token']}")
    return {
        "table": table,
        "view": only(player.view, "seats", "shoe", "count", "round"),
        "summary": heard(player, "outlook")["summary"],
        "export": export.text.splitlines(),
    }, player


def hidden_count(server):
    """Insurance is taken at a true count of +9."""
    player = server.sit(stack="2S 3S 4S 5S 6S 2H 3H 4H 5H 10S AS 9S 7D", rules={"decks": 1}, coach=True)
    player.play("bet hit hit hit stand").send("set_settings", settings={"hide_count": True})
    heard(player.play("bet insure stand"), "outlook")
    ask(server, player.table["token"], f"/api/page/history/{player.table['id']}")
    return player.table


def friends(server):
    """Two have played a round, and one has bet on the next."""
    tokens = [secrets.token_urlsafe(32) for _ in range(2)]
    table = ask(server, tokens[0], "/api/page/friends", name="Ida")["page"].rsplit("/")[-1]
    ask(server, tokens[1], f"/api/page/friends/{table}", name="Jürgen")
    seats = [{"id": table, "socket": f"/api/v1/tables/{table}/socket", "token": token} for token in tokens]
    server.sit(seats[0]).send("set_timer", seconds=0)
    for seat in seats:
        server.sit(seat).play("bet")
    while (state := server.sit(seats[0]).state)["view"]["phase"] != "betting":
        move = "decline" if state["view"]["phase"] == "insurance" else "stand"
        server.sit(seats[state["company"]["awaited"][0]]).play(move)
    server.sit(seats[0]).play("bet", bet=2500)
    states = [server.sit(seat).state for seat in seats]
    return [
        {
            "table": seat,
            "state": {
                "seq": state["seq"],
                "view": only(state["view"], "you", "phase", "seats", "shoe", "count"),
                "company": only(state["company"], "names", "host", "turn_seconds", "awaited"),
            },
        }
        for seat, state in zip(seats, states, strict=True)
    ]


def self_study(server, token):
    """One exercise is done, and the next is half built. Each call is a path, a body and what to keep."""
    path = "/api/page/learn/how-to-play"
    shown = ask(server, token, path)
    for command, value in ("go", "ace"), ("move", "18"), ("go", "reach-21"), ("move", "A"):
        shown = ask(server, token, path, command=command, value=value, **only(shown, "step", "revision"))

    def kept(reply):
        hands = [only(hand, "cards") for hand in reply["screen"]["board"]["hands"]]
        screen = only(reply["screen"], "done") | {"board": {"hands": hands}}
        return only(reply, "step", "revision", "done") | {"screen": screen}

    onward = {"command": "move", "value": "5", **only(shown, "step", "revision")}
    return [(path, {}, kept), (path, onward, kept)]


def drill(server, token):
    """Every third answer is wrong, and the last question is open."""
    path = "/api/page/drills"
    for turn in range(25):
        asked = ask(server, token, f"{path}/total/question")
        answer = named_total(asked, is_wrong=turn % 3 == 2)
        if turn < 24:
            ask(server, token, f"{path}/total/answer", **answer)
    return [
        (f"{path}/progress", {}, lambda reply: {"total": only(reply["total"], "progress")}),
        (f"{path}/total/question", {}, lambda reply: {"question": only(reply["question"], "cards")}),
        (f"{path}/total/answer", answer, lambda reply: only(reply, "progress")),
    ]


def named_total(asked, is_wrong):
    value = value_of(tuple(asked["question"]["cards"]))
    return {"id": asked["id"], "answer": f"{value.total + is_wrong} {'soft' if value.soft else 'hard'}"}


def history(table):
    path = f"/api/page/history/{table['id']}"

    def overview(reply):
        return {"course": reply["over_time"], "cells": sorted(reply["cells"], key=cell_order)}

    def replayed(reply):
        moves = [{"view": only(move["view"], "seats", "count")} for move in reply["replay"]["moves"]]
        return {"replay": {"round": reply["replay"]["round"], "moves": moves}}

    return [
        (path, {}, overview),
        (f"{path}/rounds", {"mistakes": True}, dict),
        (f"{path}/rounds/30", {}, replayed),
    ]


def cell_order(cell):
    return cell["hand"], cell["up"]


def lesson(server):
    """Something of every activity, and then a question that one student has yet to answer."""
    room = Classroom(server, rules={"decks": 2})
    teacher, students = room.teacher, [room.join(name) for name in ("Al", "Al", "Zoë")]
    teacher.do("rename", student=teacher.connect(server).room["console"]["roster"][1]["student"], name="מאיה")
    teacher.start("demo", stack="AS 9D 6H 10C 8S 5D")
    teacher.next(3)
    for action, fields in ("back", {}), ("skip", {"true_count": 2}), ("pace", {"seconds": None}), ("end", {}):
        teacher.do(action, **fields)
    teacher.do("reopen")
    for activity in "class-plays", "count-check":
        teacher.start(activity)
        while not teacher.room["question"]:
            teacher.next()
        for student in students:
            student.answer(next(iter(teacher.room["question"]["choices"]), ["1"])[0])
        teacher.next()
    teacher.do("follow", plan="soft-and-hard")
    teacher.do("switch", name="locked", on=True)
    teacher.start("questions", kind="soft-or-hard", hands=["AS 6H", "10S 7H"])
    students[0].answer("soft")
    students[1].answer("hard")
    number = teacher.room["question"]["number"]
    return room, students, {"action": "answer", "question": number, "answer": "soft"}


def duplicate(server):
    room = Classroom(server)
    students = [room.join(name) for name in ("Bo", "Cy")]
    room.teacher.start("duplicate", rounds=1, stack="10S 9D 10H 9C")
    for student, moves in zip(students, (["bet", "stand"], ["bet"]), strict=True):
        for move in moves:
            student.move(move)
    return room, students, {"action": "move", "turn": students[1].you["table"]["turn"], "move": "stand"}


def mid_plan(server):
    """The check is behind it, and the second question of a later step is open."""
    room = Classroom(server)
    teacher, students = room.teacher, [room.join(name) for name in ("Di", "Ed")]
    teacher.do("follow", plan="soft-and-hard")
    while True:
        teacher.press_until("reveal")
        step, question = teacher.room["step"], teacher.room["question"]
        choices = [key for key, _label in question["choices"]] or ["7", "17"]
        students[0].answer(choices[0])
        if (step["activity"], step["progress"][0]) == ("questions", 2):
            return room, students, {"action": "answer", "question": question["number"], "answer": choices[1]}
        students[1].answer(choices[1])
        teacher.next()


def finished_duplicate(server):
    room = Classroom(server)
    students = [room.join(name) for name in ("Flo", "Gus")]
    room.teacher.start("duplicate", rounds=1, stack="10S 9D 10H 9C 5S")
    for student, move in zip(students, ("hit", "stand"), strict=True):
        student.move("bet")
        student.move(move)
    while room.teacher.catch_up().room["board"]["open"]:
        room.teacher.next()
    return room, students, None


def own_lesson(server):
    """It has been edited since a learner began it, and its named room has a show of hands."""
    token, learner = (secrets.token_urlsafe(32) for _ in range(2))
    author = Author(server, token)
    key = author.upload(OWN_LESSON)
    lesson = f"/api/page/lessons/{key}"
    study = f"/api/page{ask(server, token, f'{lesson}/sharing', shared=True)['path']}"
    ask(server, learner, study, command="go", value="choice", step="slide", revision=0)
    room = author.open_room(key)
    ask(server, token, f"/api/page/rooms/{room}/name", name="7b, Zoë")
    ask(server, token, f"{lesson}/change", change={"type": "remove", "step": "choice"})
    ask(server, token, "/api/page/moving/link")
    teacher = author.console(room)
    teacher.do("switch", name="phoneless", on=True)
    teacher.do("tally", question=teacher.next(2)["question"]["number"], answers=[["1", "4"], ["2", "9"]])
    seen = teacher.next()
    bars = [only(bar, "label", "right", "votes") for bar in seen["question"]["results"]["bars"]]
    console = {"plan": only(seen["plan"], "title", "place"), "question": {"results": {"bars": bars}}}

    def undone(reply):
        steps = [only(step, "id", "type", "values") for step in reply["lesson"]["steps"]]
        return {"outcome": reply["outcome"], "lesson": {"head": reply["lesson"]["head"], "steps": steps}}

    calls = [
        (
            learner,
            study,
            {},
            lambda reply: {"step": reply["step"], "screen": only(reply["screen"], "prompt")},
        ),
        (token, f"{lesson}/change", {"change": {"type": "undo", "revision": 2}}, undone),
    ]
    stored = {"socket": teacher.path, "key": author.cookie, "console": console}
    return stored | {"students": [], "next_request": None}, calls


def a_class(server, group):
    """Ann has finished a late lesson and a shoe, and Ben is in the middle of one assignment of each kind."""
    ann, ben, _absent = group.add("Ann", "בן", "Zoë")
    tokens = {member: group.sign_in(member) for member in (ann, ben)}
    own = group.give(LessonTask(read_file(OWN_LESSON.encode())), read_due("2020-01-06", group.record.zone))
    totals = group.give(DrillTask("total", DrillSetup(), 5))
    shoe = group.give(ShoeTask(Shoes.of(group.database).new_code(), 1))

    def page(member, assignment):
        return f"/work/{group.begin(member, assignment).id}/{assignment.kind}"

    for member, moves in (ann, {"choice": "1", "number": "0.375", "hand": "hit"}), (ben, {"choice": "2"}):
        study = f"/api/page{page(member, own)}"
        shown = ask(server, tokens[member], study)
        for step, move in moves.items():
            for command, value in ("go", step), ("move", move):
                seen = only(shown, "step", "revision")
                shown = ask(server, tokens[member], study, command=command, value=value, **seen)
    practice = f"/api/page{page(ben, totals)}"
    for turn in range(4):
        asked = ask(server, tokens[ben], f"{practice}/question")
        answer = named_total(asked, is_wrong=turn == 1)
        if turn < 3:
            ask(server, tokens[ben], f"{practice}/answer", **answer)
    AssignedShoe(server, tokens[ann], page(ann, shoe)).finish().scorecard()
    playing = AssignedShoe(server, tokens[ben], page(ben, shoe))
    for _ in range(5):
        playing.move()

    def table(reply):
        return only(reply, "turn", "stage") | {"view": only(reply["view"], "seats")}

    calls = [
        (study, {}, lambda reply: only(reply, "step", "revision", "done")),
        (f"{practice}/question", {}, lambda reply: {"question": only(reply["question"], "cards")}),
        (f"{practice}/answer", answer, lambda reply: only(reply, "progress")),
        (f"/api/page{playing.path}/look", {"id": playing.id}, table),
    ]
    return class_room(server, group, tokens), [(tokens[ben], *call) for call in calls]


def class_room(server, group, tokens):
    """One answer is filed, one is only in the log, and one has yet to be given."""
    room_id = ask(server, group.token, f"/api/page/classes/{group.id}/rooms")["page"].split("/")[2]
    code, key = RoomStore(group.database).find(room_id).code, {"Cookie": f"soft17={group.token}"}
    teacher, students = Teacher(server, f"/api/page/rooms/{room_id}/teacher/socket", **key), []
    for member, token in tokens.items():
        ask(server, token, "/api/page/work/room", member=member.id, code=code)
        students.append(Student(server, f"/api/page/room/{code}/socket", Cookie=f"soft17={token}"))
    teacher.start("questions", kind="soft-or-hard", hands=["AS 6H", "10S 7H"])
    students[0].answer("hard")
    teacher.next(2)
    figures_of(server, group.id, group.token)
    students[0].answer("hard")
    request = {"action": "answer", "question": teacher.room["question"]["number"], "answer": "soft"}
    return SimpleNamespace(teacher=teacher, key=key), students, request


def figures_of(server, class_id, token):
    """Its teacher opens every page, which also files its rooms."""
    for page in "", "/students", "/slips", "/grades", "/grades.csv", "/settings":
        assert server.request("GET", f"/classes/{class_id}{page}", Cookie=f"soft17={token}").status == 200
    with database_of(server) as database:
        members, tries = MemberStore(database).of_class(class_id), TryStore(database).scored(class_id)
    return {
        member.name: {
            "code": member.code,
            "tries": sorted(
                [each.source, each.number, each.right, each.answered, bool(each.finished_at)]
                for each in tries
                if each.member_id == member.id
            ),
        }
        for member in members
    }


def as_it_stands(server, room, students, request):
    """Without any sentence, since those may be reworded."""
    seen = room.teacher.connect(server).room
    console = only(seen, "phase", "switches") | {"console": only(seen["console"], "roster")}
    console |= {"question": seen["question"] and only(seen["question"], "number", "kind", "cards")}
    for part, names in (
        ("plan", ("key", "place")),
        ("step", ("activity", "progress")),
        ("board", ("open", "lines")),
    ):
        console[part] = seen[part] and only(seen[part], *names)
    people = []
    for student in students:
        you = only(student.connect(server).you, "name", "score", "out_of", "answer")
        if table := student.you.get("table"):
            you["table"] = only(table, "turn", "standing") | {"view": only(table["view"], "seats", "shoe")}
        people.append({"socket": student.path, "cookie": student.headers, "you": you})
    return {
        "socket": room.teacher.path,
        "key": room.key,
        "console": console,
        "students": people,
        "next_request": request,
    }


def only(message, *names):
    return {name: message[name] for name in names if name in message}


def freeze(dump):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--no-rate-limit") as server:
        expected = hand(server) | {"friends": friends(server), "hidden_count": hidden_count(server)}
        expected["long_game"], player = long_game(server)
        token = player.table["token"]
        calls = [*self_study(server, token), *drill(server, token), *history(player.table)]
        rooms = [scene(server) for scene in (lesson, duplicate, mid_plan, finished_duplicate)]
        with database_of(server) as database:
            held, class_calls = a_class(server, group := StoredClass(database, "9b, Zoë"))
        rooms.append(held)
        expected["rooms"] = [as_it_stands(server, *room) for room in rooms]
        own_room, own_calls = own_lesson(server)
        calls = [*((token, *call) for call in calls), *own_calls, *class_calls]
        with closing(sqlite3.connect(server.db)) as database:
            for cache in "snapshots", "bookmarks", "rounds", "cells":
                assert database.execute(f"SELECT * FROM {cache}").fetchone(), cache
            statements = "\n".join(database.iterdump())

        # What follows is not in the dump. It is what must happen when each is taken up again.
        expected["class"] = {"id": group.id, "token": group.token}
        expected["class"]["students"] = figures_of(server, group.id, group.token)
        expected["calls"] = [
            {"path": path, "token": token, "body": body, "reply": kept(ask(server, token, path, **body))}
            for token, path, body, kept in calls
        ]
        expected["long_game"]["next_deal"] = only(player.play("bet").view, "seats", "dealer")
        for stored, (room, students, request) in zip(expected["rooms"], rooms, strict=True):
            if request:
                students[-1].send(**request)
                stored["roster_after"] = room.teacher.catch_up().next()["console"]["roster"]
        expected["rooms"].append(own_room)
    for file, text in (
        (dump, statements),
        (dump.with_suffix(".json"), json.dumps(expected, indent=1, ensure_ascii=False)),
    ):
        with file.open("x", encoding="utf-8", newline="\n") as new:
            new.write(text + "\n")


if __name__ == "__main__":
    freeze(ROOT / f"tests/data/stored/{sys.argv[1]}.sql")

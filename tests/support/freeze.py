"""Adds today's format to `tests/data/stored/`: `python -m tests.support.freeze NAME`. It replaces nothing."""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.classes import Classroom
from tests.support.servers import ROOT, Server, heard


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


def progress(server, token):
    def ask(path, **body):
        return json.loads(server.request("POST", path, json.dumps(body), Cookie=f"soft17={token}").text)

    lesson, drill = "/api/page/learn/soft-and-hard", "/api/page/drills/total/question"
    moved = ask(lesson, command="go", value="second-ace", step=ask(lesson)["step"], revision=0)
    return {
        lesson: only(moved, "step", "revision"),
        drill: {"question": only(ask(drill)["question"], "cards")},
    }


def lesson(server):
    """Something of every activity, and then a question that one student has yet to answer."""
    room = Classroom(server, rules={"decks": 2})
    teacher, students = room.teacher, [room.join(name) for name in ("Al", "Al", "Zoë")]
    teacher.do("rename", student=teacher.connect(server).room["console"]["roster"][1]["student"], name="מאיה")
    teacher.start("demo", stack="AS 9D 6H 10C 8S 5D")
    teacher.next(3)
    for action, fields in ("back", {}), ("skip", {"true_count": 2}), ("pace", {"seconds": None}), ("end", {}):
        teacher.do(action, **fields)
    teacher.next()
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


def as_it_stands(server, room, students, request):
    """Without any sentence, since those may be reworded."""
    seen = room.teacher.connect(server).room
    console = only(seen, "phase", "switches") | {"console": only(seen["console"], "roster")}
    console |= {"question": seen["question"] and only(seen["question"], "number", "kind", "cards")}
    people = []
    for student in students:
        you = only(student.connect(server).you, "name", "score", "out_of", "answer")
        if table := student.you.get("table"):
            you["table"] = {"turn": table["turn"], "view": only(table["view"], "seats", "shoe")}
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
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        expected, rooms = hand(server), [lesson(server), duplicate(server)]
        expected["progress"] = progress(server, expected["table"]["token"])
        expected["rooms"] = [as_it_stands(server, *room) for room in rooms]
        with closing(sqlite3.connect(server.db)) as database:
            statements = "\n".join(database.iterdump())
        for stored, (room, students, request) in zip(expected["rooms"], rooms, strict=True):
            students[-1].send(**request)
            stored["roster_after"] = room.teacher.catch_up().next()["console"]["roster"]
    for file, text in (dump, statements), (dump.with_suffix(".json"), json.dumps(expected, indent=2)):
        with file.open("x", encoding="utf-8", newline="\n") as new:
            new.write(text + "\n")


if __name__ == "__main__":
    freeze(ROOT / f"tests/data/stored/{sys.argv[1]}.sql")

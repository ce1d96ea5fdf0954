"""A room on a real server, with its teacher, projector and students on real sockets."""

import csv
import io
import json
import secrets
import uuid

from tests.support.servers import next_message
from webapp.questions.checks import CHECKS


class Person:
    """`room` and `you` are the latest messages of those types, and `heard` is everything."""

    def __init__(self, server, path, **headers):
        self.path, self.headers, self.heard = path, headers, []
        self.room = self.you = self.socket = None
        self.connect(server)

    def connect(self, server):
        if self.socket:
            self.socket.shutdown()
        self.socket = server.open_socket(self.path, self.headers, skip_utf8_validation=True)
        server.players.append(self)
        self.wait_for(lambda message: message["type"] == ("you" if "/room/" in self.path else "room"))
        return self

    def receive(self):
        message = next_message(self.socket)
        self.heard.append(message)
        if message["type"] in ("room", "you"):
            setattr(self, message["type"], message)
        return message

    def wait_for(self, wanted):
        while not wanted(message := self.receive()):
            pass
        return message

    def sees(self, wanted):
        """The first view of the room, from the latest on, that is as wanted."""
        while not wanted(self.room):
            self.receive()
        return self.room

    def send(self, action, **fields):
        """The reply."""
        request = {"id": uuid.uuid4().hex, "action": action, **fields}
        self.socket.send(json.dumps(request))
        return self.wait_for(lambda message: message.get("ack") == request["id"])

    def catch_up(self):
        """A refusal follows all that was sent before it."""
        assert self.send("nothing")["type"] == "refused"
        return self


class Teacher(Person):
    @property
    def next_step(self):
        return self.room["front"]["next"]

    def do(self, action, **fields):
        reply = self.send(action, **{"cue": self.next_step["cue"], **fields})
        assert reply["type"] == "done", reply
        return self.room

    def start(self, activity, **options):
        return self.do("start", activity={"type": activity, **options})

    def next(self, times=1):
        for _ in range(times):
            self.do("next")
        return self.room

    def press_until(self, kind):
        while self.next_step["kind"] != kind:
            self.next()
        return self.room


class Student(Person):
    def answer(self, answer):
        return self.send("answer", question=self.catch_up().room["question"]["number"], answer=answer)

    def move(self, move):
        return self.send("move", turn=self.catch_up().you["table"]["turn"], move=move)


class Classroom:
    def __init__(self, server, **wishes):
        self.server = server
        status, self.opened = server.post("rooms", **wishes)
        assert status == 200, self.opened
        self.code, self.id = self.opened["code"], self.opened["projector_url"].split("/")[2]
        self.key = {"Authorization": f"Bearer {self.opened['token']}"}
        self.teacher = Teacher(server, f"/api/page/rooms/{self.id}/teacher/socket", **self.key)

    def projector(self, server=None):
        return Person(server or self.server, f"/api/page/rooms/{self.id}/projector/socket")

    def knock(self, name, cookie=None, code=None, server=None):
        """The response to joining, and the cookie."""
        cookie = cookie or f"soft17={secrets.token_urlsafe(32)}"
        body = json.dumps({"code": code or self.code, "name": name})
        return (server or self.server).request("POST", "/api/page/join", body, Cookie=cookie), cookie

    def join(self, name, server=None):
        response, cookie = self.knock(name, server=server)
        assert response.status == 200, response.text
        return Student(server or self.server, f"/api/page/room/{self.code}/socket", Cookie=cookie)

    def fetch(self, page):
        response = self.server.request("GET", f"/class/{self.id}/{page}", **self.key)
        assert response.status == 200, response.text
        return response.text

    def rows(self, page="roster.csv", **options):
        text = self.fetch(page)
        assert text.startswith("\ufeff")
        return list(csv.DictReader(io.StringIO(text[1:]), **options))

    def run_check(self, when, right_counts, topic="soft-and-hard"):
        """Each student gets the first so many right, and the rest wrong."""
        self.teacher.start("checks", topic=topic, when=when)
        for index, pair in enumerate(CHECKS[topic]):
            check = getattr(pair, when)
            wrong = next(choice for choice in check.options if choice.misconception)
            for student, count in right_counts.items():
                student.answer((check.answer if index < count else wrong).key)
            if when == "after":
                self.teacher.next()
            if self.teacher.next_step["kind"] == "ask":
                self.teacher.next()

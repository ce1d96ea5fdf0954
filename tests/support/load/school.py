"""A school's students, all on one address and each at a human pace, and a teacher who works among them."""

import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from itertools import count

import websocket

from tests.support.servers import PATIENCE, WORKER_PATIENCE, next_message
from webapp.lab.studies import EXPERIMENTS
from webapp.lessons.catalogue import STUDIES

ARRIVAL_SECONDS = 3
THINKING_SECONDS = 2, 6
READING_SECONDS = 8, 16
REPORT_SECONDS = 0.28
"""As long as the lab's page shows each."""
ANSWERS = {"total": "17 soft", "strategy": "stand", "true-count": "2", "decks-left": "3"}


class Browser:
    """Keeps its cookie and its connection, and notes whatever is refused."""

    def __init__(self, port):
        self.port, self.headers, self.requests, self.refused = port, {}, 0, []
        self.http = HTTPConnection("127.0.0.1", port, timeout=WORKER_PATIENCE)

    def fetch(self, path, body=None):
        self.http.request("GET" if body is None else "POST", path, body and json.dumps(body), self.headers)
        response = self.http.getresponse()
        self.text = response.read().decode()
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.split(";")[0]
        self.note(response.status != 200 and f"{response.status} {path}")
        return json.loads(self.text) if body is not None and response.status == 200 else {}

    def note(self, refusal):
        self.requests += 1
        self.refused += [refusal] if refusal else []

    def socket(self, path):
        options = {"http_no_proxy": ["127.0.0.1"], "skip_utf8_validation": True, "timeout": PATIENCE}
        return websocket.create_connection(
            f"ws://127.0.0.1:{self.port}{path}", header=self.headers, **options
        )


class Student(Browser):
    def __init__(self, port, number, seconds):
        super().__init__(port)
        self.number, self.chance, self.end = number, random.Random(number), time.monotonic() + seconds

    def goes_on(self, shortest, longest):
        time.sleep(max(0, min(self.chance.uniform(shortest, longest), self.end - time.monotonic())))
        return time.monotonic() < self.end

    def drills(self, _code):
        drill = self.chance.choice(list(ANSWERS))
        self.fetch(f"/drills?drill={drill}")
        while asked := self.fetch(f"/api/page/drills/{drill}/question", {"rules": {}}):
            if not self.goes_on(*THINKING_SECONDS):
                return
            self.fetch(f"/api/page/drills/{drill}/answer", {"id": asked["id"], "answer": ANSWERS[drill]})
            time.sleep(1)

    def lessons(self, _code):
        lesson = self.chance.choice(list(STUDIES.values()))
        self.fetch(f"/learn/{lesson.slug}")
        path = f"/api/page/learn/{lesson.slug}"
        shown = self.fetch(path, {"command": "show"})
        while shown and self.goes_on(*THINKING_SECONDS):
            keys = (shown["screen"]["controls"] or {}).get("keys", [])
            moves = [key["move"] for key in keys if key["enabled"] and not shown["screen"]["done"]]
            command, values = ("move", moves) if moves else ("go", [step.name for step in lesson.steps])
            place = {"step": shown["step"], "revision": shown["revision"]}
            shown = self.fetch(path, {"command": command, "value": self.chance.choice(values), **place})

    def lab(self, _code):
        """Four in five run the class's experiment. The others compare set-ups that nobody shares."""
        experiment = list(EXPERIMENTS)[self.number // 30 % (len(EXPERIMENTS) - 2)]
        own = f"compare&rounds=10000000&a.bankroll={self.number + 1}"
        query = f"experiment={experiment if self.number % 5 else own}"
        self.fetch(f"/lab?{query}")
        while True:
            with closing(self.socket(f"/api/page/lab/socket?{query}")) as socket:
                self.note(self.watch(socket))
            if not self.goes_on(*READING_SECONDS):
                return

    def watch(self, socket):
        for text in self.messages(socket):
            # Only the start is read, or the students' own parsing would take a core from the server.
            if text.startswith('{"type":"failed"'):
                return text
            if text.startswith('{"type":"progress"'):
                report = json.loads(text[: text.index(',"link"')] + "}")
                if report["done"] == report["size"]:
                    break
            time.sleep(REPORT_SECONDS)
            socket.send("next")
        return None

    def room(self, code):
        self.fetch(f"/join?code={code}")
        self.fetch("/api/page/join", {"code": code, "name": f"Student {self.number}"})
        self.fetch(f"/room/{code}")
        seen, ids = None, count()
        with closing(self.socket(f"/api/page/room/{code}/socket")) as socket:
            for message in map(json.loads, self.messages(socket)):
                if message["type"] == "room" and message["question"]["number"] != seen:
                    # The question that was open on arrival may close at any moment.
                    is_fresh, seen = seen is not None, message["question"]["number"]
                    if is_fresh and self.goes_on(*THINKING_SECONDS):
                        answer = {"action": "answer", "question": seen, "answer": "soft"}
                        socket.send(json.dumps({"id": f"{self.number}-{next(ids)}", **answer}))
                elif message.get("ack"):
                    self.note(message["type"] == "refused" and message["code"])

    def messages(self, socket):
        """Until the student's time is up."""
        with suppress(websocket.WebSocketTimeoutException):
            while (left := self.end - time.monotonic()) > 0:
                socket.settimeout(left)
                if not (text := socket.recv()):
                    self.note("The server hung up")
                    return
                yield text


def attend(port, activity, students, seconds, code=None):
    """How many requests the students made, and those that were refused."""

    def take_part(number):
        student = Student(port, number, seconds)
        with closing(student.http):
            student.goes_on(0, ARRIVAL_SECONDS)
            getattr(student, activity)(code)
        return student

    with ThreadPoolExecutor(students) as pool:
        everyone = list(pool.map(take_part, range(students)))
    return sum(each.requests for each in everyone), [refusal for each in everyone for refusal in each.refused]


class Teacher(Browser):
    def __init__(self, port):
        super().__init__(port)
        self.fetch("/class")
        self.console = self.fetch("/api/page/rooms", {"rules": {}})["page"]
        self.fetch("/class")
        self.code = re.search(r'id="room-(\w+)"', self.text)[1]
        self.line = self.socket(f"/api/page/rooms/{self.console.split('/')[2]}/teacher/socket")
        self.room, self.turns = next_message(self.line), count()
        self.lesson = self.fetch("/api/page/learn/how-to-play", {"command": "show"})

    def close(self):
        self.line.shutdown()
        self.http.close()

    def open_the_console(self):
        self.fetch(self.console)

    def ask_the_class(self):
        self.press("start", activity={"type": "questions", "kind": "soft-or-hard"})

    def press_a_switch(self):
        self.press("pace", seconds=None)

    def press(self, action, **fields):
        request = {"id": f"press-{next(self.turns)}", "action": action, **fields}
        self.line.send(json.dumps(request | {"cue": self.room["front"]["next"]["cue"]}))
        while (message := next_message(self.line)).get("ack") != request["id"]:
            self.room = message if message["type"] == "room" else self.room
        self.note(message["type"] == "refused" and message["code"])

    def ask_for_odds(self):
        turn = next(self.turns)
        unseen = [20, 20, 20, 20, 20, 20, 20, turn % 24, turn // 24 % 24, 90]
        self.fetch("/api/v1/odds", {"player": "2S 2H", "up": "2D", "unseen": unseen})

    def take_a_lesson_step(self):
        steps, place = STUDIES["how-to-play"].steps, {key: self.lesson[key] for key in ("step", "revision")}
        step = {"command": "go", "value": steps[place["revision"] % len(steps)].name, **place}
        self.lesson = self.fetch("/api/page/learn/how-to-play", step)

    def run_an_experiment(self):
        with closing(self.socket("/api/page/lab/socket?experiment=counting&rounds=1000000")) as socket:
            while (report := next_message(socket))["type"] == "progress" and report["done"] < report["size"]:
                socket.send("next")
        self.note(report["type"] != "progress" and report["type"])

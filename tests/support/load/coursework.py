"""A class at work on a server that comes and goes. Each student keeps their own record of their answers."""

import csv
import io
import re
import secrets
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import product
from random import Random
from threading import Event

from tests.support.authors import lesson_file
from tests.support.classes import Student, Teacher
from tests.support.load.crowd import GONE
from tests.support.postgresql import sql
from tests.support.school.stored_class import Browser, StoredClass, database_of
from tests.support.servers import eventually
from webapp.classroom.reports.filing import WITHOUT_A_PLAN
from webapp.drills.setup import DrillSetup
from webapp.engine.hand import value_of
from webapp.lessons.files import read_file
from webapp.school.tasks import DrillTask, LessonTask, ShoeTask
from webapp.school.work import MOST_TRIES

STEPS, GOAL = 24, 30
_RESENDS = 100
_SIXTEEN = '[[step]]\nid = "s{}"\ntype = "hand"\ntitle = "Sixteen"\ncards = "10S 6H"\nask = "soft-or-hard"\n'
"""It needs no odds, which a server that is killed so often might never have."""
_LESSON = lesson_file(more="".join(map(_SIXTEEN.format, range(STEPS))))
_LOW_CARDS = [[rank + suit for rank in "A2345"] for suit in "SHDC"]
_HANDS = [cards for cards in product(*_LOW_CARDS) if value_of(cards).total < 21]
"""All differ, since a room does not score a question that it has asked before."""
_ATTEMPTS = """
SELECT member_id, source, tries.number, answer, verdict, role FROM tries JOIN attempts ON try_id = tries.id
ORDER BY attempts.number
"""


class Persistent(Browser):
    """It sends a request again until it is answered, and counts those that a kill `cut_off`."""

    def __init__(self, server, token, gate):
        super().__init__(server, token)
        self.answered = self.cut_off = 0
        self._gate = gate
        self._people = {}

    def get(self, path):
        response = self._again(lambda: Browser.get(self, path))
        assert response.status == 200, response.text
        return response

    def post(self, path, **body):
        return self._again(lambda: Browser.post(self, path, **body))

    def send(self, kind, path, action, **fields):
        """Over a room's socket. Gives the room as it is afterwards."""
        request = {"id": secrets.token_hex(8), "action": action, **fields}

        def ask():
            person = self._people.pop(path, None) or kind(self.server, path, Cookie=self.cookie)
            reply = person.send(**request)
            assert reply["type"] != "refused", reply
            self._people[path] = person.catch_up()
            return person.room

        return self._again(ask)

    def _again(self, ask):
        for _ in range(_RESENDS):
            self._gate.wait()
            try:
                reply = ask()
            except (*GONE, HTTPException) as error:
                self.cut_off += not isinstance(error, ConnectionRefusedError)
                time.sleep(0.1)
            else:
                self.answered += 1
                return reply
        raise AssertionError("The server never came back")


def work_lesson(browser, page, dice):
    shown, made = browser.call(f"/api/page{page}"), []
    for step in range(STEPS):
        answer = dice.choice(["soft", "hard"])
        for command, value in ("go", f"s{step}"), ("move", answer):
            seen = {"step": shown["step"], "revision": shown["revision"]}
            shown = browser.call(f"/api/page{page}", command=command, value=value, **seen)
            assert shown["revision"] == seen["revision"] + 1
        made.append((answer, answer == "hard"))
    return made


def work_drill(browser, page, dice):
    made = []
    while "reached" not in (asked := browser.call(f"/api/page{page}/question")):
        hand, is_right = value_of(tuple(asked["question"]["cards"])), dice.random() < 0.7
        answer = f"{'soft' if hand.soft else 'hard'} {hand.total + (not is_right)}"
        assert browser.call(f"/api/page{page}/answer", id=asked["id"], answer=answer)["given"] == answer
        made.append((answer, is_right))
    assert sum(is_right for _, is_right in made) == GOAL
    return made


def work_shoe(browser, page, dice):
    """Its page is closed after the last move, so that the gradebook has to grade it. No verdict is known."""
    shoe, made = re.search('data-shoe-try="(.*?)"', browser.get(page).text)[1], []
    screen = browser.call(f"/api/page{page}/look", id=shoe)
    while screen["stage"] != "over":
        at = {"id": shoe, "turn": screen["turn"]}
        if screen["stage"] == "counting":
            answer = str(dice.randrange(5))
            screen = browser.call(f"/api/page{page}/count", **at, answer=answer)
        else:
            legal = screen["view"]["legal"]
            answer = dice.choice([move for move in ("bet", "decline", "hit", "stand") if move in legal])
            screen = browser.call(f"/api/page{page}/play", **at, action=answer, stake=1000)
        assert screen["turn"] == at["turn"] + 1
        made += [] if answer == "bet" else [(answer, None)]
    return made


class Coursework:
    """Everyone has a lesson, a drill, a shoe and a room open at once, and the teacher the gradebook."""

    def __init__(self, server, size, seed):
        self.server, self.seed = server, seed
        tasks = {
            work_lesson: LessonTask(read_file(_LESSON.encode())),
            work_drill: DrillTask("total", DrillSetup(), GOAL),
            work_shoe: ShoeTask("shoe", 2),
        }
        with database_of(server) as database:
            self.group = StoredClass(database)
            members = self.group.add(*(f"Student {number}" for number in range(size)))
            self.tokens = {member: self.group.sign_in(member) for member in members}
            self.given = {work: self.group.give(task) for work, task in tasks.items()}
        self._titled = {str(task.title): self.given[work].id for work, task in tasks.items()}
        self.browsers = {kind: [] for kind in ("lesson", "drill", "shoe", "room", "gradebook")}
        self._gate, self._bell = Event(), Event()
        self.teacher = self._browser("gradebook", self.group.token)
        self.room = (
            Browser(server, self.group.token)
            .call(f"/api/page/classes/{self.group.id}/rooms")["page"]
            .split("/")[-1]
        )
        [(self.code,)] = sql(server.db, f"SELECT code FROM rooms WHERE id = '{self.room}'")
        self.record = defaultdict(list)
        """By member, source and try: each answer, and whether it was right."""
        self._shoe_pages = {}

    @property
    def cut_off(self):
        return {kind: sum(each.cut_off for each in browsers) for kind, browsers in self.browsers.items()}

    @contextmanager
    def going_on(self):
        """At the end, everyone finishes what they have begun."""
        jobs = [(self._do, member, work) for member in self.tokens for work in self.given]
        jobs += [(self._hold_room,), (self._watch_gradebook,)]
        with ThreadPoolExecutor(len(jobs)) as pool:
            running = [pool.submit(*job) for job in jobs]
            try:
                yield
            finally:
                self._bell.set()
                self._gate.set()
        for job in running:
            job.result()

    @contextmanager
    def in_full_swing(self):
        """In between the class waits, so that it does not slow the server's start."""

        def answered():
            return sum(each.answered for browsers in self.browsers.values() for each in browsers)

        enough = answered() + 15 * len(self.tokens)
        self._gate.set()
        eventually(lambda: answered() >= enough)
        yield
        self._gate.clear()

    def audit(self):
        """Holds the attempts and the gradebook to the students' own record. Gives the number of answers."""
        rows = list(csv.DictReader(io.StringIO(self._gradebook().removeprefix("\ufeff"))))
        stored = defaultdict(list)
        for member, source, number, answer, verdict, role in sql(self.server.db, _ATTEMPTS):
            assert role == "scored"
            is_shoe = (member, source, number) in self._shoe_pages
            stored[member, source, number].append((answer, None if is_shoe else verdict != "mistake"))
        assert stored == self.record, "The attempts are not the answers that were given"
        for member, row in zip(self.tokens, rows, strict=True):
            assert row.pop("name") == member.name
            for title, source in (self._titled | {str(WITHOUT_A_PLAN): self.room}).items():
                cells = [cell for head, cell in row.items() if head.startswith(title)]
                assert cells == (own := self._cells(member, source)), (title, cells, own)
        return sum(map(len, stored.values()))

    def _cells(self, member, source):
        first = self.record[member.id, source, 1]
        right = sum(bool(is_right) for _, is_right in first)
        if page := self._shoe_pages.get((member.id, source, 1)):
            scorecard = Browser(self.server, self.tokens[member]).get(page).text
            right = re.search(rf"(\d+) of {len(first)} decisions right", scorecard)[1]
        later = sum(key[:2] == (member.id, source) for key in self.record) - 1
        return [
            str(right),
            str(len(first)),
            "present" if source == self.room else "finished",
            str(later or ""),
        ]

    def _do(self, member, work):
        assignment = self.given[work]
        browser = self._browser(assignment.kind, self.tokens[member])
        dice = Random(f"{self.seed} {member.name} {assignment.kind}")
        for number in range(1, MOST_TRIES + 1):
            wish = {"member": member.id, "assignment": assignment.id, "number": str(number)}
            page, key = (
                browser.call("/api/page/work/begin", **wish)["page"],
                (member.id, assignment.id, number),
            )
            self.record[key] = work(browser, page, dice)
            if work is work_shoe:
                self._shoe_pages[key] = page
            if self._bell.is_set():
                return

    def _hold_room(self):
        dice, teacher = Random(self.seed), self._browser("room", self.group.token)
        console = Teacher, f"/api/page/rooms/{self.room}/teacher/socket"
        place = Student, f"/api/page/room/{self.code}/socket"
        students = {member: self._browser("room", token) for member, token in self.tokens.items()}
        for member, browser in students.items():
            browser.call("/api/page/work/room", member=member.id, code=self.code)
        for cards in _HANDS:
            activity = {"type": "questions", "kind": "soft-or-hard", "hands": [" ".join(cards)]}
            room = teacher.send(*console, "start", activity=activity)
            # A class that is split would be asked to talk it over.
            answer = dice.choice(["soft", "hard"])
            for member, browser in students.items():
                browser.send(*place, "answer", question=room["question"]["number"], answer=answer)
                self.record[member.id, self.room, 1].append(
                    (answer, (answer == "soft") == value_of(cards).soft)
                )
            teacher.send(*console, "next", cue=room["front"]["next"]["cue"])
            if self._bell.is_set():
                return

    def _watch_gradebook(self):
        while not self._bell.wait(0.05):
            self._gradebook()

    def _gradebook(self):
        return self.teacher.get(f"/classes/{self.group.id}/grades.csv").text

    def _browser(self, kind, token):
        self.browsers[kind].append(browser := Persistent(self.server, token, self._gate))
        return browser

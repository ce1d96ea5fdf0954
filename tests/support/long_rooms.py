"""Rooms of any length, taught in this process."""

import random
import uuid

import gevent
from sqlalchemy import delete, insert, select

from tests.support.histories import ROUGH_MATERIALS
from webapp.classroom.activities.duplicate import Duplicate
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.room import events, requests
from webapp.classroom.room.audience import Listener
from webapp.classroom.room.rooms import Rooms
from webapp.classroom.room.stored.log import ROOM_ENTRY
from webapp.engine.legal import legal_actions
from webapp.engine.rules import DEFAULT_RULES
from webapp.lessons.catalogue import BUILT_IN
from webapp.store import schema
from webapp.store.rooms import RoomStore
from webapp.text.as_json import encoder

ROUNDS_A_GAME = 6


def listener(role="teacher", student=None, heard=None):
    write = (lambda _message: None) if heard is None else heard.append
    return Listener(role, student, "en", encoder().encode, write, lambda: None)


def opened(database, record):
    """The room as a server that has just started has it, and all that it tells a console."""
    room, heard = Rooms(RoomStore(database), ROUGH_MATERIALS).running(record), []
    room.listen(console := listener(heard=heard))
    room.leave(console)
    return room, heard


class Teaching:
    def __init__(self, database, students, seed=1, materials=ROUGH_MATERIALS):
        self.database, self.dice = database, random.Random(seed)
        self.rooms = Rooms(RoomStore(database), materials)
        self.record = self.rooms.open_room(DEFAULT_RULES, "teacher")
        self.room = self.rooms.running(self.record)
        for number in range(students):
            self.room.join(f"owner {number}", f"Zebedee {number}", from_elsewhere=True)
        self.room.catch_up()

    def do(self, request, *values, **named):
        if issubclass(request, requests.Cued):
            named["cue"] = self.room.state.cue
        self.room.direct(listener(), request(uuid.uuid4().hex, *values, **named), BUILT_IN.__getitem__)

    def let_the_class_respond(self, share=1.0):
        """At random. False if nobody had anything to send."""
        wanted = {student: self._request_of(student) for student in self.room.state.names}
        sending = [
            gevent.spawn(self.room.respond, listener("student", student), student, request)
            for student, request in wanted.items()
            if request and self.dice.random() < share
        ]
        gevent.joinall(sending, raise_error=True)
        return bool(sending)

    def play_duplicate(self):
        self.do(requests.Start, Duplicate(rounds=ROUNDS_A_GAME))
        while self.let_the_class_respond():
            pass
        self.do(requests.Next)

    def ask_questions(self, count):
        self.do(requests.Start, Questions("total", count))
        for asked in range(1, count + 1):
            self.let_the_class_respond()
            for _ in range(1 if asked == count else 2):
                self.do(requests.Next)

    def repeat_the_lesson(self, times):
        """Copies all that followed the arrivals until it is there that many times. Drops the snapshot."""
        ours = {"room_id": self.record.id}
        rows = self.database.read(select(schema.room_log).filter_by(**ours).order_by("seq"))
        lesson = [row._asdict() for row in rows[1 + len(self.room.state.names) :]]
        copies = [
            {**row, "seq": row["seq"] + copy * len(lesson), "events": _asked_anew(row["events"])}
            for copy in range(1, times)
            for row in lesson
        ]
        if copies:
            self.database.write(lambda connection: connection.execute(insert(schema.room_log), copies))
        self.database.write(
            lambda connection: connection.execute(delete(schema.room_snapshots).filter_by(**ours))
        )

    def _request_of(self, student):
        poll, contest = self.room.state.poll, self.room.state.contest
        if poll and poll.open:
            return requests.Answer("a", poll.number, self.dice.choice(poll.question.options).key)
        if contest and contest.open and not contest.has_finished(student):
            move = self.dice.choice(legal_actions(contest.table_of(student), 0))
            return requests.Move("a", contest.player(student).turn, move)
        if (handout := self.room.state.handout) and handout.open:
            step, turn = self.room.state.running.number, handout.work_of(student).turn
            return requests.ExerciseMove("a", step, turn, self.dice.choice(["2", "6", "undo", None]))
        return None


def _asked_anew(entry):
    if '"heard"' not in entry:
        return entry
    return ROOM_ENTRY.encode([events.Heard(uuid.uuid4().hex), *ROOM_ENTRY.decode(entry)[1:]])

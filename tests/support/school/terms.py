"""A class with a term's work behind it, made up from a seed and written straight into the database."""

import random
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import cycle, islice

from sqlalchemy import insert, update

from tests.support.histories import ROUGH_MATERIALS
from tests.support.school.stored_class import StoredClass
from webapp.classroom.room.rooms import Rooms
from webapp.drills.setup import DrillOptions, DrillSetup
from webapp.engine.rules import DEFAULT_RULES
from webapp.lessons.catalogue import PLANS
from webapp.questions.misconceptions import BY_KEY
from webapp.school.class_rooms import open_room_for
from webapp.school.tasks import DrillTask, LessonTask
from webapp.store import schema
from webapp.store.rooms import RoomStore
from webapp.store.school.tries import Try

DAY = 86_400
FIRST_DAY = int(datetime(2025, 9, 8, 8, tzinfo=UTC).timestamp())
DRILL = DrillTask("total", DrillSetup(DEFAULT_RULES, DrillOptions()), 20)
_NAMES = ("Ada", "Ben Okafor", "Chloé", "Dmitri", "Eleonora Schwarzenberger-Rossi", "Farid", "Giulia", "Hana")
_BELIEFS = list(BY_KEY)[:12]


def moment(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


class Term(StoredClass):
    """It keeps what it stored: `sources`, oldest first, and the attempts of each of its `tries`."""

    def __init__(self, database, seed=1, **about):
        super().__init__(database, **about)
        self.dice = random.Random(f"{seed}")
        self.members, self.sources, self.rooms, self.due, self.tries = [], [], set(), {}, {}

    def enrol(self, *names, at=FIRST_DAY - DAY):
        added = self.add(*names)
        for member in added:
            self._change(schema.members, member.id, added_at=at)
        self.members += added
        return added

    def set(self, task=DRILL, at=FIRST_DAY, due_at=None):
        source = self.give(task, due_at).id
        self._change(schema.assignments, source, given_at=at)
        self.sources.append(source)
        self.due[source] = due_at
        return source

    def hold_room(self, at=FIRST_DAY):
        rooms, key = Rooms(RoomStore(self.database), ROUGH_MATERIALS), self.dice.choice(list(PLANS))
        source = open_room_for(rooms, self.record, self.record.creator, DEFAULT_RULES, key, PLANS[key]).id
        self._change(schema.rooms, source, created_at=at)
        self.sources.append(source)
        self.rooms.add(source)
        return source

    def work(self, member, source, answers, at=FIRST_DAY, number=1, is_finished=True):
        """Each answer is a verdict, a misconception and a role."""
        self._store({self._try(member, source, at, number, is_finished): answers})

    def fill(self, students, columns, questions=25, days=100):
        """Every fifth column is a room. Some work is missing, unfinished, late or done again."""
        names = islice(cycle(_NAMES), students)
        self.enrol(*(f"{name} {number:03}" for number, name in enumerate(names)))
        for column in range(columns):
            at, tries = FIRST_DAY + column * days * DAY // columns, {}
            if is_room := column % 5 == 4:
                source = self.hold_room(at)
            else:
                task = DRILL if column % 2 else LessonTask(self.dice.choice(list(PLANS.values())))
                source = self.set(task, at, self.dice.choice([None, at + 3 * DAY, at + 3 * DAY]))
            beliefs = self.dice.sample(_BELIEFS, 3)
            for member in self.members:
                count = self.dice.choices([0, 1, 2, 3], [2, 15, 2, 1])[0]
                count, begun = min(count, 1) if is_room else count, at
                for number in range(1, count + 1):
                    begun += 60 if is_room else self.dice.randrange(7 * DAY // 2)
                    is_finished = is_room or number < count or self.dice.random() < 0.93
                    asked = questions if is_finished else self.dice.randrange(questions)
                    answers = [self._answer(beliefs) for _ in range(asked)]
                    tries[self._try(member, source, begun, number, is_finished)] = answers
            self._store(tries)
        return self

    def _answer(self, beliefs):
        verdict = self.dice.choices(["right", "close", "better", "mistake"], [14, 1, 1, 4])[0]
        belief = self.dice.choice([None, *beliefs]) if verdict == "mistake" else None
        return verdict, belief, self.dice.choices(["scored", "check", "again"], [8, 1, 1])[0]

    def _try(self, member, source, at, number, is_finished):
        key = f"{self.dice.getrandbits(128):032x}{member.id[:32]}"
        return Try(key, member.id, source, number, at, at if is_finished else None)

    def _store(self, tries):
        columns = ("verdict", "misconception", "role")
        rows = [
            {"try_id": each.id, "number": number, "question": f"total#{number}", "answer": "17"}
            | {"answered_at": each.started_at, **dict(zip(columns, answer, strict=True))}
            for each, answers in tries.items()
            for number, answer in enumerate(answers, 1)
        ]

        def work(connection):
            for table, new in (schema.tries, list(map(asdict, tries))), (schema.attempts, rows):
                if new:
                    connection.execute(insert(table), new)

        self.database.write(work)
        self.tries |= tries

    def _change(self, table, key, **columns):
        change = update(table).filter_by(id=key).values(columns)
        self.database.write(lambda connection: connection.execute(change))

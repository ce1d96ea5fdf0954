"""A class's room, taught in this process."""

import random

from sqlalchemy import select

from tests.support.histories import ROUGH_MATERIALS
from tests.support.long_rooms import Teaching, listener
from tests.support.school.stored_class import StoredClass
from webapp.classroom.room import requests
from webapp.classroom.room.rooms import Rooms
from webapp.engine.rules import DEFAULT_RULES
from webapp.lessons.catalogue import BUILT_IN
from webapp.school.class_rooms import open_room_for
from webapp.school.room_results import catch_up
from webapp.store import schema
from webapp.store.rooms import RoomStore


class ClassTeaching(Teaching):
    def __init__(self, database, present=("Ada", "Bo"), absent=("Cy",), plan=None, seed=1):
        self.database, self.dice, self.group = database, random.Random(seed), StoredClass(database)
        self.members = {member.name: member for member in self.group.add(*present, *absent)}
        self.rooms, group = Rooms(RoomStore(database), ROUGH_MATERIALS), self.group.record
        self.record = open_room_for(self.rooms, group, group.creator, DEFAULT_RULES, plan, BUILT_IN.get(plan))
        self.room = self.rooms.running(self.record)
        self.places = {name: self.seat(self.members[name]) for name in present}

    def seat(self, member):
        self.room.join(member.id, member.name, from_elsewhere=True, member_id=member.id)
        return self.room.state.seq

    def answer(self, name, key):
        student, poll = self.places[name], self.room.state.poll
        self.room.respond(listener("student", student), student, requests.Answer("a", poll.number, key))

    def reported(self):
        return {
            line.name: (line.score.right, line.score.out_of) for line in self.room.reporter.report().students
        }

    def figures(self):
        """By name, as the gradebook would read them."""
        catch_up(self.rooms, self.group.id)
        names = {member.id: name for name, member in self.members.items()}
        return {names[each.member_id]: (each.right, each.answered) for each in self.group.scored()}

    def attempts(self, name):
        catch_up(self.rooms, self.group.id)
        theirs = select(schema.attempts).join(schema.tries).filter_by(member_id=self.members[name].id)
        return self.database.read(theirs.order_by(schema.attempts.c.number))

"""A class with a row in every table that classes use, and words that do not occur by chance."""

from tests.support.histories import ROUGH_MATERIALS
from tests.support.school.stored_class import StoredClass
from webapp.classroom.lesson import Lesson, LessonStep
from webapp.classroom.room.rooms import Rooms
from webapp.engine.rules import DEFAULT_RULES
from webapp.school.class_rooms import open_room_for
from webapp.school.room_results import catch_up
from webapp.school.tasks import LessonTask
from webapp.store.progress import ProgressStore
from webapp.store.rooms import RoomStore
from webapp.store.school.tries import Attempt
from webapp.text import Words
from webapp.web.callers import owner_of


def titled(title):
    return Lesson(Words(title), Words(""), (LessonStep(Words("One"), id="one"),))


class TaughtClass(StoredClass):
    """Each student is signed in, has given three answers to the assignment, and has joined the room."""

    def __init__(self, database, name="Quintana", students=("Aloysius", "Zenobia"), token=None):
        super().__init__(database, name, token=token)
        self.owner, self.rooms = owner_of(self.token), Rooms(RoomStore(database), ROUGH_MATERIALS)
        self.members = self.add(*students)
        self.tokens = [self.sign_in(member) for member in self.members]
        self.assignment = self.give(LessonTask(titled(f"{name} homework")))
        self.tries = [self.work(member) for member in self.members]
        self.room = self.open_room(self.owner)
        for member in self.members:
            self.rooms.running(self.room).join(member.id, member.name, False, member.id)
        catch_up(self.rooms, self.id)

    def work(self, member):
        answers = [Attempt(f"q{number}", f"answer of {member.id[:12]}", "right") for number in range(3)]
        begun = self.hand_in(member, self.assignment, answers, is_finished=False)
        ProgressStore(self.database, begun.id).save("lesson/set", f'"place of {member.id[:12]}"', None)
        return begun

    def open_room(self, opener):
        plan = titled(f"{self.record.name} in school")
        return open_room_for(self.rooms, self.record, opener, DEFAULT_RULES, "own", plan)

    def words_of(self, member):
        return member.name, member.code, f"answer of {member.id[:12]}", f"place of {member.id[:12]}"

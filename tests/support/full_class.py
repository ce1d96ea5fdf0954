"""A class on a running server, with something to show on each of its pages."""

from tests.support.authors import lesson_file
from tests.support.school import Browser, StoredClass
from webapp.challenge.shoes import Shoes
from webapp.drills.setup import DrillSetup
from webapp.lessons.files import read_file
from webapp.school.tasks import DrillTask, LessonTask, ShoeTask
from webapp.store.rooms import RoomStore
from webapp.store.school.tries import Attempt

ONE_HAND = '[[step]]\nid = "soft"\ntype = "hand"\ntitle = "?"\ncards = "AS 7H"\nup = "9D"\n'
ANSWERS = [Attempt("soft#0", "soft 7", "mistake", "low-is-soft"), Attempt("hard#1", "hard 12", "right")]


def _id_in(reply):
    return reply["page"].split("/")[-1]


class FullClass(StoredClass):
    """`member` has begun each kind of assignment, has handed in a late drill, and is in the class's room.

    The teacher also has an earlier room, which is in no class.
    """

    def __init__(self, server, database, name="Quintana", students=("Aloysius", "Zenobia"), title="Aces"):
        super().__init__(database, name)
        self.member, self.other_member = self.add(*students)
        self.teacher = Browser(server, self.token)
        self.student, self.classmate = (Browser(server, self.sign_in(each)) for each in self.members)
        tasks = (
            LessonTask(read_file(lesson_file(title, ONE_HAND).encode())),
            DrillTask("total", DrillSetup(), 5),
            ShoeTask(Shoes.of(database).new_code(), 1),
        )
        self.tries = {task.kind: self.begin(self.member, self.give(task)) for task in tasks}
        self.late = self.give(DrillTask("total", DrillSetup(), 1), due_at=1_700_000_000)
        self.handed_in = self.hand_in(self.member, self.late, ANSWERS)
        self.room_id = _id_in(self.teacher.call(f"/api/page/classes/{self.id}/rooms"))
        self.room_code = self._code_of(self.room_id)
        self.student.call("/api/page/join", code=self.room_code)
        self.earlier_id = _id_in(self.teacher.call("/api/page/rooms"))
        Browser(server).call("/api/page/join", code=self._code_of(self.earlier_id), name=students[1])

    @property
    def members(self):
        return self.member, self.other_member

    def pages(self):
        """By whose they are."""
        one = f"/students/{self.member.id}"
        parts = ["", "/assign", "/assign?lesson=counting", "/settings", "/students", "/slips", "/grades", one]
        parts += [f"{one}/manage", f"{one}/tries/{self.handed_in.id}", f"/rooms/{self.earlier_id}"]
        works = [f"/work/{begun.id}/{kind}" for kind, begun in self.tries.items()]
        ends = [f"/work/{self.tries['lesson'].id}/lesson/end", f"/work/{self.handed_in.id}/drill"]
        return {
            self.teacher: ["/class", *(f"/classes/{self.id}{part}" for part in parts)],
            self.student: [*works, *ends, "/work", "/join"],
        }

    def _code_of(self, room_id):
        return RoomStore(self.database).find(room_id).code

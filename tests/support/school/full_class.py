"""A class on a running server, with something to show on each of its pages."""

from tests.support.authors import Author
from tests.support.school.stored_class import Browser, StoredClass
from webapp.store.rooms import RoomStore
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.tries import Attempt, recording

ANSWERS = [Attempt("soft#0", "soft 7", "mistake", "low-is-soft"), Attempt("hard#1", "hard 12", "right")]


def one_hand(title):
    """A lesson's file."""
    step = 'id = "soft"\ntype = "hand"\ntitle = "?"\ncards = "AS 7H"\nup = "9D"\n'
    return f'title = "{title}"\n[[step]]\ntitle = "!"\n[[step]]\n{step}'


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
        key = Author(server, self.token).upload(one_hand(title))
        self.tries = {
            kind: self.begin(self.member, self._assign(kind=kind, lesson=key, drill="total", goal="5"))
            for kind in ("lesson", "drill", "shoe")
        }
        database.write(recording(self.tries["drill"].id, [], 1, 5, is_finished=False))
        self.late = self._assign(kind="drill", drill="total", goal="1")
        AssignmentStore(database).set_due(self.late.id, 1_700_000_000, "UTC")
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

    def _assign(self, **fields):
        """By the server, since a title is stored in each language that it has."""
        page = self.teacher.call(f"/api/page/classes/{self.id}/assignments", **fields)["page"]
        return AssignmentStore(self.database).find(page.split("-")[-1])

    def _code_of(self, room_id):
        return RoomStore(self.database).find(room_id).code

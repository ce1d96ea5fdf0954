"""Which edition of a shared lesson a learner gets."""

import pytest

from tests.support.lessons import MATERIALS
from webapp.classroom.stored_lessons import LESSON
from webapp.lessons.plain_form import from_plain
from webapp.lessons.sharing import shared_lesson
from webapp.lessons.study import StepRequest, advance, standing_in
from webapp.store.own_lessons.history import LessonHistory
from webapp.store.own_lessons.lessons import LessonStore
from webapp.store.own_lessons.sharing import SharingStore
from webapp.store.progress import ProgressStore
from webapp.store.schema import lesson_editions
from webapp.text import InputError


def document(title, second="two", notes=()):
    steps = [{"id": "one", "title": "One", "notes": list(notes)}, {"id": second, "title": title}]
    return LESSON.encode(from_plain({"title": title, "step": steps})[0])


class Shared:
    def __init__(self, database):
        self.database, self.history = database, LessonHistory(database)
        made = LessonStore(database).create("author", document("First"))
        self.secret = made.share
        SharingStore(database).set_shared(made.id, True)

    @property
    def course(self):
        return shared_lesson(SharingStore(self.database), self.secret)

    @property
    def editions(self):
        return [row.document for row in self.database.read(lesson_editions.select())]

    def edit(self, *words, joins_last=False, **more):
        self.history.change(self.course.record, document(*words, **more), joins_last)

    def title_for(self, learner):
        return str(standing_in(ProgressStore(self.database, learner), self.course).lesson.title)

    def ask(self, learner, *request):
        return advance(ProgressStore(self.database, learner), self.course, MATERIALS, StepRequest(*request))

    def begin(self, learner):
        return self.ask(learner, "go", "two", "one")


@pytest.fixture
def shared(store):
    return Shared(store.database)


def test_edits_and_undoing_them_disturb_no_learner_until_they_start_again(shared):
    shared.begin("early")
    shared.edit("Second")
    shared.begin("late")
    assert [shared.title_for(who) for who in ("early", "late")] == ["First", "Second"]
    assert str(shared.ask("early", "restart", "", "two", 1).title) == "One"
    shared.history.undo(shared.course.record)
    assert [shared.title_for(who) for who in ("early", "late", "new")] == ["Second", "Second", "First"]


def test_only_a_move_stores_an_edition_and_never_twice_or_with_the_notes(shared):
    for title in "abc":
        shared.edit(title)
        shared.ask(title, "show")
    assert shared.editions == []
    for learner in "xyz":
        shared.edit("c", notes=[f"For the teacher {learner}"])
        assert shared.begin(learner).carried_out
    assert shared.editions == [document("c")]


def test_while_the_draft_has_faults_newcomers_get_the_latest_version_without(shared):
    shared.edit("Second")
    shared.edit("")
    shared.edit("", "other")
    assert str(shared.begin("new").title) == "Second"


def test_with_no_such_version_in_the_history_they_get_the_newest_edition(shared):
    for title in "Second", "Third":
        shared.edit(title, joins_last=True)
        shared.course.begin()
    shared.edit("", joins_last=True)
    assert shared.title_for("new") == "Third"


def test_with_no_edition_either_they_are_told_to_come_back(shared):
    shared.edit("", joins_last=True)
    with pytest.raises(InputError, match="being changed"):
        shared.title_for("new")


def test_a_first_move_to_a_step_that_has_just_gone_is_no_error(shared):
    seen = shared.ask("new", "show")
    shared.edit("Second", "other")
    reply = shared.begin("new")
    assert (reply.carried_out, reply.step, reply.edition == seen.edition) == (False, "one", False)

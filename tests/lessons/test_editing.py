"""The editor's changes: each acts once, none overwrites another tab's, and all can be undone."""

from contextlib import closing

import gevent
import pytest

from webapp.classroom.lesson import Lesson
from webapp.lessons.catalogue import BUILT_IN
from webapp.lessons.editing.changes import Add, Move, Redo, Remove, Reword, Undo
from webapp.lessons.editing.forms import step_forms
from webapp.lessons.editing.new_steps import new_steps
from webapp.lessons.editing.saving import save
from webapp.lessons.editing.values import read_step, step_values
from webapp.lessons.editing.views import lesson_view
from webapp.lessons.faults import faults_of_step
from webapp.lessons.files import MAX_FILE_BYTES, read_file, write_file
from webapp.lessons.library import Library
from webapp.lessons.plain_form import ACTIVITIES, MOST_STEPS, from_plain
from webapp.store.opening import open_database
from webapp.store.own_lessons import history
from webapp.store.own_lessons.history import LessonHistory
from webapp.store.own_lessons.lessons import LessonStore
from webapp.text import ENGLISH, InputError, Words

AWKWARD = "43% of <b>hands</b> {0} %(x)s"


class Edited:
    def __init__(self, database, *steps):
        steps = steps or [{"id": name, "title": name.upper()} for name in "abc"]
        self.library, self.history = Library(LessonStore(database), "me"), LessonHistory(database)
        self.key = self.library.add(from_plain({"title": "Aces", "step": list(steps)})[0]).key

    @property
    def view(self):
        return lesson_view(self.library.find(self.key), self.history, ENGLISH)

    @property
    def titles(self):
        return [step.values["title"] for step in self.view.steps]

    def save(self, change):
        return save(self.library, self.key, change, ENGLISH)

    def retitle(self, step, was, title, **more):
        return self.save(Reword(step, {"title": title}, [{"title": was}], **more))

    def go(self, way):
        return self.save(way(self.view.revision))


@pytest.fixture
def edited(store):
    return Edited(store.database)


@pytest.mark.parametrize(
    ("change", "titles"),
    [
        (Reword("b", {"title": AWKWARD}, [{"title": "B"}]), ["A", AWKWARD, "C"]),
        (Add("new", {"title": "N"}, "a"), ["A", "N", "B", "C"]),
        (Add("new", {"title": "N"}, None), ["N", "A", "B", "C"]),
        (Add("new", {"title": "N"}, "gone"), ["A", "B", "C", "N"]),
        (Move("a", "c"), ["B", "C", "A"]),
        (Move("c", None), ["C", "A", "B"]),
        (Remove("b"), ["A", "C"]),
    ],
)
def test_a_change_acts_once_and_can_be_undone_and_redone(edited, change, titles):
    assert [edited.save(change), edited.save(change), edited.titles] == ["saved", "same", titles]
    assert [edited.go(Undo), edited.go(Undo), edited.titles] == ["saved", "same", ["A", "B", "C"]]
    assert [edited.go(Redo), edited.go(Redo), edited.titles] == ["saved", "same", titles]


def test_changes_that_arrive_together_all_land_in_either_database(location):
    with closing(open_database(location)) as database:
        edited = Edited(database)
        changes = [Reword(name, {"title": name * 2}, [{"title": name.upper()}]) for name in "abc"]
        changes += [Reword("a", {"minutes": 7}, [{"minutes": 0}]), *[Add("d", {"title": "dd"}, "c")] * 2]
        gevent.joinall([gevent.spawn(edited.save, change) for change in changes], raise_error=True)
        assert edited.titles == ["aa", "bb", "cc", "dd"]
        assert edited.view.steps[0].values["minutes"] == 7
        assert [edited.go(Undo) for _ in changes] == ["saved"] * 5 + ["same"]
        assert (edited.go(Redo), edited.view.revision) == ("saved", 12)


def test_a_field_that_another_tab_changed_is_not_overwritten(edited):
    edited.retitle("a", "A", "Theirs")
    edited.save(Remove("b"))
    assert [edited.retitle("a", "A", "Mine"), edited.retitle("b", "B", "Mine")] == ["clash", "gone"]
    assert edited.save(Move("c", "b")) == "same"
    assert edited.titles == ["Theirs", "C"]


def test_a_tab_does_not_clash_with_its_own_unanswered_or_tidied_words(edited):
    typed = {"notes": ["One\x07", " "]}
    edited.save(Reword("a", typed, [{"notes": []}]))
    assert edited.save(Reword("a", {"notes": ["Two"]}, [{"notes": []}, typed])) == "saved"


def test_an_undo_from_behind_or_repeated_does_nothing(edited):
    edited.retitle("a", "A", "First")
    edited.retitle("b", "B", "Second")
    assert [edited.save(Undo(2)), edited.save(Undo(3)), edited.save(Undo(3))] == ["stale", "saved", "stale"]
    assert edited.titles == ["First", "B", "C"]


def test_a_burst_of_typing_is_one_step_back_unless_another_change_came_between(edited):
    edited.retitle("a", "A", "Ac")
    edited.retitle("a", "Ac", "Ace", joins=2)
    edited.retitle("b", "B", "Theirs")
    edited.retitle("a", "Ace", "Aces", joins=3)
    firsts = [(edited.go(Undo), edited.titles[:2])[1] for _ in range(3)]
    assert firsts == [["Ace", "Theirs"], ["Ace", "B"], ["A", "B"]]


def test_the_history_is_bounded_and_a_change_ends_redo(edited, monkeypatch):
    monkeypatch.setattr(history, "MOST_UNDOS", 3)
    for minutes in range(6):
        edited.save(Reword("a", {"minutes": minutes + 1}, [{"minutes": minutes}]))
    assert [edited.go(Undo) for _ in range(4)] == ["saved"] * 3 + ["same"]
    assert edited.view.steps[0].values["minutes"] == 3
    edited.save(Remove("c"))
    assert (edited.view.ways.redo, len(edited.history.earlier(edited.key))) == (None, 1)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (Reword("a", {"minutes": 241}, []), "Give a whole number from 0 to 240."),
        (Reword("a", {"id": "b"}, []), "That cannot be changed."),
        (Reword("a", {"type": "demo"}, []), "That cannot be changed."),
        (Reword(None, {"step": []}, []), "That cannot be changed."),
        (Reword(None, {"title": "x" * 201}, []), "Give a text of at most 200 characters."),
        (Add("../x", {}, None), "An id has up to 40 letters from a to z, digits and hyphens."),
    ],
)
def test_a_bad_change_is_refused_and_changes_nothing(edited, change, problem):
    with pytest.raises(InputError) as refused:
        edited.save(change)
    assert (str(refused.value), edited.view.revision) == (problem, 1)


def test_a_lesson_never_outgrows_its_file(store):
    full = Edited(store.database, *[{"title": "T"}] * MOST_STEPS)
    with pytest.raises(InputError, match="at most 100 steps"):
        full.save(Add("more", {}, None))

    edited, long = Edited(store.database), {"title": "T", "points": ["語" * 1000] * 20}
    with pytest.raises(InputError, match="as long as its file can hold"):
        any(edited.save(Add(f"s{number}", long, None)) != "saved" for number in range(5))
    content = write_file(edited.library.find(edited.key).lesson, ENGLISH).encode()
    assert MAX_FILE_BYTES * 0.9 < len(content) <= MAX_FILE_BYTES
    assert len(read_file(content).steps) == 7


def test_what_was_filled_in_follows_the_field_that_it_comes_from(store):
    edited = Edited(store.database, {"id": "a", "type": "hand"}, {"id": "b", "link": "/l"})
    edited.save(Reword("a", {"ask": "total"}, [{"ask": "play"}]))
    edited.save(Reword("b", {"link": "/lab"}, [{"link": "/l"}]))
    hand, slide = edited.library.find(edited.key).lesson.steps
    assert (str(hand.title), str(slide.link.label)) == ("Name the total", "/lab")


def test_going_on_with_the_shoe_differs_from_a_new_one(store):
    edited = Edited(store.database, {"id": "a", "type": "demo"})
    for was, stack in (None, ""), ("", "AS"), ("AS", None):
        assert edited.save(Reword("a", {"stack": stack}, [{"stack": was}])) == "saved"
        assert edited.library.find(edited.key).lesson.steps[0].activity.stack == stack


def test_faults_are_given_by_step_and_field(store):
    edited = Edited(store.database, {"id": "a", "type": "hand", "cards": "as,7h"})
    assert [(fault.step, fault.field) for fault in edited.view.faults] == [("a", "up")]
    assert edited.view.steps[0].values["cards"] == "AS 7H"
    blank = edited.library.add(Lesson(Words(""), Words(""), ()))
    assert [fault.field for fault in lesson_view(blank, edited.history, ENGLISH).faults] == ["title", "step"]


def test_every_built_in_step_survives_its_form():
    forms = step_forms()
    for step in (step for lesson in BUILT_IN.values() for step in lesson.steps):
        values = step_values(step, ENGLISH)
        assert step_values(read_step(values), ENGLISH) == values
        assert {field.name for field in forms[values["type"]]} <= values.keys()
    assert [field.name for field in forms["exercise"]] == ["title", "minutes", "notes"]


def test_every_activity_can_be_added_and_one_that_is_ready_made_has_an_end():
    offered = new_steps(ENGLISH)
    assert {each.step.type for each in offered} == {"slide", *ACTIVITIES}
    for each in offered:
        step = read_step(each.step.values)
        assert step.minutes
        assert each.step.values.get("rounds", 1)
        assert bool(list(faults_of_step(step))) == (each.heading is None)


def test_a_step_is_not_removed_with_words_that_the_tab_has_not_seen(edited):
    seen = edited.view.steps[1].values
    edited.retitle("b", "B", "New")
    with pytest.raises(InputError, match="Another tab has just changed"):
        edited.save(Remove("b", seen))
    assert edited.titles == ["A", "New", "C"]
    assert edited.save(Remove("b", seen | {"title": "New", "points": [""]})) == "saved"


def test_aims_are_typed_like_any_field_and_outlive_other_changes(edited):
    edited.save(Reword(None, {"aims": [AWKWARD, " ", "Add"]}, [{"aims": []}]))
    edited.retitle(None, "Aces", "Tens")
    edited.save(Remove("a"))
    assert edited.view.head == {"title": "Tens", "summary": "", "aims": [AWKWARD, "Add"]}
    lesson = edited.library.find(edited.key).lesson
    assert read_file(write_file(lesson, ENGLISH).encode()).aims == (Words(AWKWARD), Words("Add"))


def test_a_step_that_shows_the_shoe_shows_the_count():
    step = read_step({"type": "demo", "show_shoe": True})
    assert (step.shoe, step.count) == (True, True)

"""A teacher's lessons and rooms, as the Teach page and the console list them."""

import json
import re
from html import escape

import pytest
from werkzeug import Request

from tests.support.authors import Author, lesson_file
from tests.support.classes import Classroom
from tests.support.postgresql import sql
from webapp.lessons import library
from webapp.lessons.catalogue import PLANS
from webapp.store.own_lessons.lessons import LessonStore
from webapp.store.rooms import RoomStore
from webapp.text import InputError
from webapp.web.callers import KnownTeachers, owner_of
from webapp.web.pages.lessons.library import file_name

AS_TYPED = "43% of <b>hands</b> {0} %(x)s"


@pytest.fixture
def author(server):
    return Author(server)


def listed(author):
    """The titles of their lessons, and then of their rooms."""
    return re.findall("<bdi>(.*?)</bdi></h3>", author.get("/class").text)


def offered(author, room_id):
    chooser = re.search('(?s)<select name="plan".*?</select>', author.get(f"/class/{room_id}").text)[0]
    return dict(re.findall('<option value="(.*?)".*?>(.*?)</option>', chooser))


def test_a_copy_is_in_the_teachers_language_and_told_apart(author):
    keys = [author.make("lessons?lang=de", '{"copy_of": "counting"}')]
    keys.append(author.make("lessons?lang=de", json.dumps({"copy_of": keys[0]})))
    first, second = map(author.download, keys)
    original = author.download("counting")
    assert first["title"].endswith(" (Kopie)")
    assert second["title"] == first["title"].replace("(Kopie)", "(Kopie 2)")
    assert [step["id"] for step in first["step"]] == [step["id"] for step in original["step"]]
    assert first["summary"] != original["summary"]


def test_a_copy_of_the_longest_title_is_still_sound(author):
    key = author.make("lessons", json.dumps({"copy_of": author.upload(lesson_file("x" * 200))}))
    assert author.download(key)["title"] == "x" * 193 + " (copy)"


def test_a_new_lesson_is_unfinished_and_opens_no_room(author):
    key = author.make("lessons")
    assert listed(author) == ["Untitled lesson"]
    assert ">Unfinished<" in author.get("/class").text
    assert author.send("rooms", json.dumps({"plan": key}))[1]["code"] == "bad_lesson"
    assert key not in offered(author, author.open_room())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_goes_up_and_comes_down_as_typed(author, encoding):
    key = author.make("lesson-files", lesson_file(AS_TYPED).replace("\n", "\r\n").encode(encoding))
    assert author.download(key)["title"] == AS_TYPED
    saved_as = author.get(f"/lessons/{key}/lesson.toml").headers["Content-Disposition"]
    assert saved_as == "attachment; filename=43-of-b-hands-b-0-x-s.toml"
    author.open_room(key)
    assert listed(author) == [escape(AS_TYPED)] * 2


def test_a_faulty_or_large_file_imports_nothing(author):
    status, error = author.send("lesson-files", lesson_file(more='hands = ["AS 1X"]\n[[step]]\n'))
    assert (status, error["code"]) == (400, "bad_lesson")
    places = [line.split(":")[0] for line in error["message"].split("\n")]
    assert places == ["Step 1 (line 2)", "Step 2 (line 6)"]
    status, error = author.send("lesson-files", lesson_file().ljust(256 * 1024 + 1))
    assert (status, error["message"]) == (413, "A lesson’s file holds at most 256 KB.")
    assert listed(author) == []
    author.upload(lesson_file().ljust(256 * 1024))
    assert listed(author) == ["Aces"]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Größe: „Asse“", "größe-asse.toml"),
        ('../a\r\n"b"', "a-b.toml"),
        ("?!", "lesson.toml"),
        ("CON", "lesson.toml"),
        ("字" * 200, "字" * 50 + ".toml"),
    ],
)
def test_a_file_is_named_after_its_lesson(title, name):
    assert file_name(title) == name


def test_a_damaged_lesson_is_listed_as_such_and_can_be_deleted(server, author):
    damaged = author.upload(lesson_file("Eights"))
    author.upload(lesson_file())
    sql(server.db, f"UPDATE lessons SET document = '{{' WHERE id = '{damaged}'")
    assert listed(author) == ["Aces"]
    assert "A damaged lesson" in author.get("/class").text
    assert "Aces" in offered(author, author.open_room()).values()
    assert author.send(f"lessons/{damaged}/delete", "{}") == (200, {"page": "/class?deleted=lesson"})
    assert "A damaged lesson" not in author.get("/class").text
    assert author.send("lessons/counting/delete", "{}")[0] == 404


def test_there_is_a_limit_to_a_teachers_lessons(store, monkeypatch):
    monkeypatch.setattr(library, "MOST_LESSONS", 1)
    own = library.Library(LessonStore(store.database), "ada")
    entry = own.add(PLANS["counting"])
    with pytest.raises(InputError, match="Delete one first"):
        own.add(PLANS["counting"])
    assert own.delete(entry.key)
    assert own.add(PLANS["counting"]).is_ready


def test_writing_a_lesson_earns_the_teachers_lane(store):
    token, database = "t" * 43, store.database
    request = Request.from_values(headers={"Cookie": f"soft17={token}"})
    assert not KnownTeachers().recognise(request, RoomStore(database))
    library.Library(LessonStore(database), owner_of(token)).add(PLANS["counting"])
    assert KnownTeachers().recognise(request, RoomStore(database))


def test_a_room_goes_by_its_name_or_else_by_the_lesson_that_it_follows(author):
    room_id = author.open_room()

    def rename(name):
        return author.send(f"rooms/{room_id}/name", json.dumps({"name": name}))[1]

    assert listed(author) == ["Without a plan"]
    author.console(room_id).do("follow", plan="counting")
    assert rename(f" \u202e{AS_TYPED}\n") == {"name": AS_TYPED}
    assert rename("x" * 61)["message"] == "A room name has at most 60 characters."
    assert listed(author) == [escape(AS_TYPED)]
    for path, page in ("", "Console"), ("/projector", "Projector"):
        assert f"<title>{escape(AS_TYPED)} · {page} ·" in author.get(f"/class/{room_id}{path}").text
    assert rename(" \u200b") == {"name": None}
    assert listed(author) == ["Why counting works"]


def test_the_console_of_a_room_opened_with_a_file_names_its_lesson(server):
    room = Classroom(server, lesson=lesson_file(AS_TYPED))
    author = Author(server, room.opened["token"])
    assert f'"lesson-title">{escape(AS_TYPED)}<' in author.get(f"/class/{room.id}").text
    room.teacher.do("follow", plan="learn/counting")
    assert offered(author, room.id)["file"] == escape(AS_TYPED)


def test_another_teacher_is_offered_only_the_lessons_that_the_room_has_followed(server, author):
    followed, private = author.upload(lesson_file()), author.upload(lesson_file("Private"))
    room_id, other = author.open_room(followed), Author(server)
    link = author.send(f"rooms/{room_id}/key", "{}")[1]["link"]
    other.get(link[link.index("/class/") :])
    assert offered(author, room_id).keys() - offered(other, room_id).keys() == {private}
    assert offered(other, room_id)[followed] == "Aces"
    assert other.console(room_id).send("follow", plan=private)["code"] == "no_such_lesson"
    assert other.get(f"/lessons/{followed}/lesson.toml").status == 404

"""A class's settings, and what Erase my data, a teacher's link and a second cookie do to it."""

import re
import time
from urllib.parse import urlsplit

import pytest

from tests.support.classes import Student, Teacher
from tests.support.histories import Browser, contents, open_lobby
from tests.support.postgresql import sql
from tests.support.school import stored_class
from tests.support.school.stored_class import StoredClass, database_of
from tests.support.school.taught_class import TaughtClass
from webapp.engine.rules import DEFAULT_RULES
from webapp.store import owners
from webapp.store.progress import ProgressStore
from webapp.store.rooms import RoomStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import MemberStore
from webapp.web.callers import owner_of
from webapp.web.identity import new_token
from webapp.web.pages.classes.settings import is_idle

DAY = 24 * 3600
CLASS_TABLES = ("classes", "members", "assignments", "class_rooms", "tries", "attempts")
TIMES = {
    "classes": "kept_at",
    "members": "added_at",
    "assignments": "given_at",
    "tries": "started_at",
    "attempts": "answered_at",
    "room_log": "played_at",
}


@pytest.fixture
def lobby(location):
    with open_lobby(location) as opened:
        yield opened


@pytest.fixture
def group(lobby):
    return TaughtClass(lobby.store.database)


@pytest.fixture
def home(lobby, group):
    return Browser(lobby, group.token)


def post(browser, path, **body):
    return browser.client.post(f"/api/page/{path}", json=body)


def bring(giver, taker):
    link = urlsplit(post(giver, "moving/link").json["link"])
    offer = taker.client.get(f"{link.path}?{link.query}", follow_redirects=True).text
    post(taker, "moving/accept")
    return offer, taker.client.get(link.path).text


def opens(browser, group, *rooms):
    paths = [f"/classes/{group.id}/settings", *(f"/class/{room.id}" for room in rooms)]
    return [browser.client.get(path).status_code == 200 for path in paths]


def plan(browser):
    groups = browser.ask("erasure-plan")["groups"]
    return {each["heading"]: [(item["name"], *item["notes"]) for item in each["items"]] for each in groups}


def class_work(database):
    stored = contents(database)
    return [stored[kind] for kind in CLASS_TABLES], {row.name for row in stored["students"]}


def add_earlier_room(group, opener, location):
    """In it, the first student's place is their browser's."""
    room = group.rooms.open_room(DEFAULT_RULES, opener)
    group.rooms.running(room).join(owner_of(group.tokens[0]), "Ally", False)
    sql(location, f"INSERT INTO class_rooms VALUES ('{room.id}', '{group.id}', '\"Earlier\"', 2)")
    sql(location, f"UPDATE students SET member_id = '{group.members[0].id}' WHERE name = 'Ally'")
    return room


def test_the_teacher_renames_and_deletes_it(home, group):
    path, store = f"classes/{group.id}", ClassStore(group.database)
    assert [post(home, f"{path}/rename", name=name).status_code for name in (" ", "x" * 61)] == [400, 400]
    post(home, f"{path}/rename", name="  10b  <i> ")
    assert store.find(group.id).name == "10b <i>"
    assert "2 students · 1 assignment · 1 room" in home.client.get(f"/{path}/settings").text
    assert post(home, f"{path}/delete").json == {"page": "/class?deleted=class"}
    assert not any(rows for kind, rows in contents(group.database).items() if kind != "chores")


def test_nobody_else_may_and_a_page_offers_the_ways_back(lobby, group):
    before = contents(group.database)
    for other in Browser(lobby), Browser(lobby, group.tokens[0]):
        for call in "rename", "keep", "delete":
            assert post(other, f"classes/{group.id}/{call}").json["error"]["code"] == "not_your_class"
        page = other.client.get(f"/classes/{group.id}/settings")
        assert page.status_code == 403
        assert all(words in page.text for words in ("Make a link", "soft17 rooms recover CODE"))
        assert group.code not in page.text
    assert contents(group.database) == before


def test_it_is_idle_after_a_year_with_no_sign_of_use(home, group, location):
    def age(kind, days):
        sql(location, f"UPDATE {kind} SET {TIMES[kind]} = {int(time.time()) - days * DAY}")

    def idle():
        with home.client.application.app_context():
            return is_idle(ClassStore(group.database).find(group.id))

    TaughtClass(group.database, "Other")
    for kind in TIMES:
        age(kind, 366)
    for kind in TIMES:
        age(kind, 364)
        assert not idle(), kind
        age(kind, 366)
        assert idle()
    TaughtClass(group.database, "In use")
    for use in lambda: post(home, f"classes/{group.id}/keep"), lambda: group.sign_in(group.members[0]):
        age("classes", 366)
        assert idle()
        use()
        assert not idle()


def test_a_students_erasure_takes_free_play_and_leaves_class_work(lobby, group):
    student, other_device = Browser(lobby, group.tokens[0]), group.sign_in(group.members[0])
    free_play = ProgressStore(group.database, student.owner)
    free_play.save("drills/total", "{}", None)
    before, listed = class_work(group.database), plan(student)
    assert listed.pop("Not erased: class work is your teacher’s to erase") == [
        ("Quintana", "Aloysius is signed out of this device"),
    ]
    assert list(listed) == ["Games and settings"]

    student.ask("erase", confirmed=True)

    assert class_work(group.database) == before
    assert ProgressStore(group.database, group.tries[0].id).topics() == ["lesson/set"]
    assert {kind for kind, rows in contents(group.database).items() if student.owner in str(rows)} <= {
        "chores"
    }
    assert len(MemberStore(group.database).signed_in(owner_of(other_device))) == 1


def test_a_teachers_erasure_deletes_only_the_classes_that_they_started(lobby, home, group, location):
    guest = Browser(lobby)
    bring(home, guest)
    rooms = group.open_room(guest.owner), add_earlier_room(group, guest.owner, location)
    before, counts = class_work(group.database), ("2 students", "1 assignment", "3 rooms")
    assert plan(home)["Your classes, with every name and result"] == [
        ("Quintana", *counts, "Other browsers lose it too")
    ]
    listed = plan(guest)
    assert listed.pop("Not erased, but no longer in this browser") == [("Quintana", *counts)]
    assert list(listed) == ["Games and settings"]

    guest.ask("erase", confirmed=True)
    assert class_work(group.database) == before
    assert opens(home, group, *rooms) == [True] * 3
    home.ask("erase", confirmed=True)
    assert not any(rows for kind, rows in contents(group.database).items() if kind != "chores")


def test_a_link_brings_the_class_and_no_sign_in(lobby, home, group):
    group.sign_in(group.members[0], group.token)
    offer, arrival = bring(home, school := Browser(lobby))
    assert "<li>1 class</li>" in offer
    assert re.search("Your classes.*Quintana.*2 students", arrival, re.DOTALL)
    assert opens(school, group, group.room, group.open_room(group.owner)) == [True] * 3
    assert MemberStore(group.database).signed_in(school.owner) == []


@pytest.mark.parametrize("way", ["shut-out", "leave"])
def test_a_guest_loses_even_the_classs_rooms_that_it_opened(lobby, home, group, location, way):
    bring(home, school := Browser(lobby))
    rooms = group.room, group.open_room(school.owner), add_earlier_room(group, school.owner, location)
    assert opens(school, group, *rooms) == [True] * 4
    post(home if way == "shut-out" else school, f"moving/{way}")
    assert (opens(school, group, *rooms), opens(home, group, *rooms)) == ([False] * 4, [True] * 4)


def test_a_class_passes_with_its_later_rooms_to_the_browser_that_it_was_brought_to(lobby, home, group):
    bring(home, heir := Browser(lobby))
    rooms = group.room, group.open_room(group.owner)
    post(home, "moving/leave")
    assert (opens(home, group, *rooms), opens(heir, group, *rooms)) == ([False] * 3, [True] * 3)
    assert ClassStore(group.database).find(group.id).creator == heir.owner


def test_two_cookies_become_one_with_their_classes_and_one_sign_in_to_each(group):
    database, new = group.database, owner_of(group.tokens[0])
    other = StoredClass(database, token=group.token)
    [elsewhere] = other.add("Cy")
    for member in group.members[1], elsewhere:
        group.sign_in(member, group.token)
    owners.merge(database, group.owner, new, combine=None)
    assert [each.creator for each in ClassStore(database).taught_by(new)] == [new, new]
    assert {each.name for each in MemberStore(database).signed_in(new)} == {"Aloysius", "Cy"}
    assert MemberStore(database).signed_in(group.owner) == ClassStore(database).taught_by(group.owner) == []


def test_a_class_alone_makes_a_teacher_and_a_sign_in_does_not(lobby):
    group, store = StoredClass(lobby.store.database), RoomStore(lobby.store.database)
    tokens = group.token, group.sign_in(*group.add("Al"))
    assert [store.is_teacher(owner_of(token)) for token in tokens] == [True, False]


def test_open_sockets_of_a_classs_room_are_closed(server):
    with database_of(server) as database:
        group = TaughtClass(database)
        ClassStore(database).admit(group.id, owner_of(guest := new_token()))
    console = Teacher(server, f"/api/page/rooms/{group.room.id}/teacher/socket", Cookie=f"soft17={guest}")
    phone = Student(server, f"/api/page/room/{group.room.code}/socket", Cookie=f"soft17={group.tokens[0]}")
    for token, path, body, socket in (
        (group.token, "moving/shut-out", {}, console),
        (group.tokens[0], "history/erase", {"confirmed": True}, phone),
    ):
        stored_class.Browser(server, token).call(f"/api/page/{path}", **body)
        assert socket.wait_for(lambda message: message["type"] == "gone")

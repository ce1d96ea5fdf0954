import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.support.histories import ROUGH_MATERIALS
from tests.support.school.stored_class import Browser, StoredClass, database_of
from webapp.classroom.room.rooms import Rooms
from webapp.store.rooms import RoomStore
from webapp.store.school.members import MemberStore
from webapp.web.callers import COOKIE


@pytest.fixture
def group(server):
    with database_of(server) as database:
        yield StoredClass(database)


@pytest.fixture
def teacher(visit, server, group):
    visitor = visit("/about", server=server)
    visitor.page.context.add_cookies([{"name": COOKIE, "value": group.token, "url": server.url}])
    return visitor


def open_room(server, group, **wishes):
    console = Browser(server, group.token).call("/api/page/rooms", **wishes)["page"]
    rooms = Rooms(RoomStore(group.database), ROUGH_MATERIALS)
    return console, rooms.running(rooms.store.find(console.split("/")[-1]))


def assert_sound(visitor):
    assert visitor.overflow()[0] == 0
    assert visitor.spilt_words() == visitor.accessibility_faults() == []


def test_the_console_shows_who_is_missing_as_the_class_changes(server, group, teacher):
    [ada] = group.add("Ada")
    console, room = open_room(server, group, **{"class": group.id})
    room.join(ada.id, ada.name, from_elsewhere=True, member_id=ada.id)
    teacher.page.goto(console)
    expect(teacher.find(".all-here")).to_be_visible()
    group.add("<b>Al</b>", "Zoë")
    expect(teacher.find(".missing")).to_have_text("Missing: <b>Al</b> · Zoë")
    expect(teacher.find(".all-here")).to_be_hidden()
    teacher.find(".roster li summary").click()
    renaming = teacher.page.get_by_role("link", name="Rename in the class")
    expect(renaming).to_have_attribute("href", f"/classes/{group.id}/students")
    expect(teacher.find(".roster li input")).to_be_hidden()
    assert teacher.accessibility_faults() == []


def test_an_earlier_room_is_added_from_its_report(server, group, teacher):
    group.add("Ada Lovelace", "Zoë")
    console, room = open_room(server, group)
    for name in "ada", "Bo":
        room.join(name, name, from_elsewhere=True)
    teacher.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    teacher.page.goto(f"{console}/report")
    teacher.page.get_by_text("Add this room to a class").click()
    teacher.page.get_by_role("link", name="9b").click()
    expect(teacher.page.get_by_label("ada").locator(":checked")).to_have_text("Ada Lovelace")
    teacher.page.get_by_label("Bo", exact=True).select_option(label="Add as a new student")
    assert_sound(teacher)
    teacher.button("Add the room").click()
    expect(teacher.page).to_have_url(f"{server.url}{console}/report")
    expect(teacher.find(".missing")).to_have_text("Missing: Zoë")
    assert_sound(teacher)
    assert len(MemberStore(group.database).of_class(group.id)) == 3

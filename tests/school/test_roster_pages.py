"""The Students tab and the slips, on a real server."""

import re

import pytest

from tests.support.classes import Student, Teacher
from tests.support.histories import ROUGH_MATERIALS
from tests.support.school.stored_class import Browser, StoredClass, database_of
from webapp.classroom.room.rooms import Rooms
from webapp.school.room_results import catch_up
from webapp.store.rooms import RoomStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import MemberStore
from webapp.web.way_in import qr_code


class Roster:
    def __init__(self, server, database):
        self.group, self.store = StoredClass(database), MemberStore(database)
        self.teacher = Browser(server, self.group.token)
        self.home, self.calls = f"/classes/{self.group.id}", f"/api/page/classes/{self.group.id}"

    def members(self):
        return self.store.of_class(self.group.id)

    def open_room(self):
        room_id = self.teacher.call(f"{self.calls}/rooms")["page"].split("/")[2]
        self.room_code = RoomStore(self.group.database).find(room_id).code
        return Teacher(
            self.teacher.server, f"/api/page/rooms/{room_id}/teacher/socket", Cookie=self.teacher.cookie
        )

    def seat(self, member):
        device = Browser(self.teacher.server)
        device.call("/api/page/join", code=self.room_code, name="", personal=member.code)
        return Student(device.server, f"/api/page/room/{self.room_code}/socket", Cookie=device.cookie)

    def scores(self):
        catch_up(Rooms(RoomStore(self.group.database), ROUGH_MATERIALS), self.group.id)
        return {each.member_id: (each.right, each.answered) for each in self.group.scored()}

    def do(self, deed, member, **body):
        self.teacher.call(f"{self.calls}/students/{member.id}/{deed}", **body)


@pytest.fixture
def roster(server):
    with database_of(server) as database:
        yield Roster(server, database)


def threes(code):
    return f"{code[:3]}-{code[3:6]}-{code[6:]}"


def test_500_students_with_further_columns_are_previewed_and_only_their_names_are_stored(roster):
    rows = [f"{n}\t{'Ž' * 30}\tN{n}\tpupil{n}@school.example\t2012-03-04" for n in range(500)]
    text = "\n".join(["No\tFirst name\tLast name\tE-mail\tBorn", *rows])
    text = re.sub(r"\tN(\d+)", lambda found: "\tN" + "".join("abcdefghij"[int(d)] for d in found[1]), text)
    markup = roster.teacher.call(f"{roster.calls}/list-preview", text=text)["markup"]
    assert "Add 500 students" in markup
    assert "school.example" not in markup
    assert roster.members() == []
    names = re.search(r'name="names" value="([^"]*)"', markup)[1]
    assert "added=500" in roster.teacher.call(f"{roster.calls}/students", names=names)["page"]
    assert "added=0" in roster.teacher.call(f"{roster.calls}/students", names=names)["page"]
    assert {member.name for member in roster.members()} == set(names.split("\n"))
    assert roster.members()[0].name == "Ž" * 30 + " Na"


@pytest.mark.parametrize("length", [100_001, 600_000])
def test_too_long_a_list_is_refused_with_the_limit(roster, length):
    status, reply = roster.teacher.post(f"{roster.calls}/list-preview", text="a" * length)
    assert (status, "100,000 characters" in reply["error"]["message"]) == (413, True)


def test_the_list_holds_no_personal_code_and_says_who_has_not_signed_in(roster):
    al, bo = roster.group.add("Al", "Bo")
    roster.group.sign_in(al)
    page = roster.teacher.get(f"{roster.home}/students").text
    assert not any(code in page for each in (al, bo) for code in (each.code, threes(each.code)))
    assert ["Not signed in yet" in row for row in re.findall(r"(?s)<li>\s*<div>.*?</li>", page)] == [
        False,
        True,
    ]
    assert "works only on this computer" in page
    assert qr_code(f"{roster.teacher.server.url}/join?code={roster.group.code}") in page


def test_each_slip_has_its_own_code_and_a_qr_code_of_it(roster):
    members = roster.group.add("Al", "Bo")
    slips = roster.teacher.get(f"{roster.home}/slips").text.split("<article")[1:]
    for member, slip in zip(members, slips, strict=True):
        assert f">{member.name}<" in slip
        assert threes(member.code) in slip
        assert qr_code(f"{roster.teacher.server.url}/join?code={member.code}") in slip
    one = roster.teacher.get(f"{roster.home}/slips?student={members[1].id}").text
    assert [threes(each.code) in one for each in members] == [False, True]


def test_the_door_is_set_and_not_toggled(roster):
    for is_open in False, False, True:
        roster.teacher.call(f"{roster.calls}/door", is_open=is_open)
        assert ClassStore(roster.group.database).find(roster.group.id).is_open is is_open


def test_nobody_but_the_teacher_gets_in_and_no_teacher_reaches_another_classs_student(server, roster):
    (al,) = roster.group.add("Al")
    other = Roster(server, roster.group.database)
    (cy,) = other.group.add("Cy")
    student = Browser(server, roster.group.sign_in(al))
    before = roster.members(), other.members()
    deeds = {"rename": {"name": "X"}, "renew": {}, "merge": {"other": cy.id}, "remove": {}}
    for stranger in student, other.teacher:
        for page in "students", "slips", f"students/{al.id}/manage":
            assert stranger.get(f"{roster.home}/{page}").status == 403
        for call in "door", "origin", "list-preview", "students", *(f"students/{al.id}/{d}" for d in deeds):
            assert stranger.post(f"{roster.calls}/{call}")[0] == 403
    for deed, body in deeds.items():
        assert other.teacher.post(f"{other.calls}/students/{al.id}/{deed}", **body)[0] == 404
    assert other.teacher.post(f"{other.calls}/students/{cy.id}/merge", other=al.id)[0] == 404
    for page in f"slips?student={al.id}", f"students/{al.id}/manage":
        assert other.teacher.get(f"{other.home}/{page}").status == 404
    assert (roster.members(), other.members()) == before


def is_gone(message):
    return message["type"] == "gone"


def test_an_open_room_hears_of_a_new_name_a_new_code_and_a_removal(roster):
    al, bo = roster.group.add("Al", "Bo")
    roster.open_room()
    at_al, at_bo = roster.seat(al), roster.seat(bo)
    roster.do("rename", al, name=" Alba ")
    assert at_al.catch_up().you["name"] == "Alba"
    roster.do("renew", al)
    assert at_al.wait_for(is_gone)
    assert at_bo.catch_up().you["name"] == "Bo"
    roster.do("remove", bo)
    assert at_bo.wait_for(is_gone)
    assert [member.name for member in roster.members()] == ["Alba"]


def test_two_entries_merged_during_a_lesson_share_one_place_and_all_their_answers(roster):
    al, ali = roster.group.add("Al", "Ali")
    console = roster.open_room()
    devices = [roster.seat(al), roster.seat(ali)]
    for device, hand in zip(devices, ("AS 6H", "AS 7H"), strict=True):
        console.start("questions", kind="soft-or-hard", hands=[hand])
        assert device.answer("soft")["type"] != "refused"
        console.next()
    assert roster.scores() == {al.id: (1, 1), ali.id: (1, 1)}
    roster.do("merge", al, other=ali.id)
    assert devices[0].wait_for(is_gone)
    assert devices[0].connect(roster.teacher.server).you["name"] == "Al"
    assert devices[1].connect(roster.teacher.server).you["name"] == "Al"
    assert roster.scores() == {al.id: (2, 2)}

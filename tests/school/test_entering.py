"""The way into a class and its rooms, and out again on a shared tablet."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.classes import Student, Teacher
from tests.support.school.stored_class import Browser, StoredClass, database_of
from webapp.school.codes import grouped
from webapp.school.entering import enrol
from webapp.store.opening import open_database
from webapp.store.rooms import RoomRecord, RoomStore
from webapp.store.school.class_rooms import belonging
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import MemberStore
from webapp.web.callers import owner_of
from webapp.web.limits import WRONG_CODES


@pytest.fixture
def group(server):
    with database_of(server) as database:
        yield StoredClass(database)


@pytest.fixture
def other(group):
    return StoredClass(group.database, "10a")


class Device(Browser):
    def join(self, code, name="", **answers):
        """The page that it leads to, the question that is asked, or the code of the error."""
        _, reply = self.post("/api/page/join", code=code, name=name, **answers)
        if "who" in reply:
            return html.unescape(re.sub("<.*?>", "", re.search("<h2.*?>(.*?)</h2>", reply["who"], re.S)[1]))
        return reply.get("page") or reply["error"]["code"]

    def names(self):
        return sorted(re.findall('data-testid="own-name">(.*?)<', self.get("/work").text))

    def sit(self, room):
        return Student(self.server, f"/api/page/room/{room.code}/socket", Cookie=self.cookie)


class ClassRoom:
    def __init__(self, server, group):
        self.console = Browser(server, group.token).call(f"/api/page/classes/{group.id}/rooms")["page"]
        self.id = self.console.split("/")[2]
        self.socket = f"/api/page/rooms/{self.id}/teacher/socket"
        self.teacher = Teacher(server, self.socket, Cookie=f"soft17={group.token}")
        self.code = RoomStore(group.database).find(self.id).code
        self.page = f"/room/{self.code}"
        self.names = lambda: RoomStore(group.database).names(self.id)


@pytest.fixture
def held(server, group):
    return ClassRoom(server, group)


@pytest.fixture
def tablet(server):
    return Device(server)


def names_in(group):
    return [member.name for member in MemberStore(group.database).of_class(group.id)]


def is_sent_away(student):
    return student.wait_for(lambda message: message["type"] == "gone")


def test_a_newcomer_joins_once_however_often_they_press(group, tablet):
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(tablet.join, [group.code.lower()] * 6, ["Ann"] * 6)) == {"/work#new-code"}
    assert tablet.join(group.code) == "/work"
    assert names_in(group) == tablet.names() == ["Ann"]


@pytest.mark.parametrize("typed", ["Zoë", " zoë ", "ZOE\u0308", "Zo\u200bë"])
def test_a_name_alone_opens_nobodys_work(group, tablet, typed):
    (zoe,) = group.add("Zoë")
    assert tablet.join(group.code, typed).endswith("is already in this class")
    assert tablet.names() == []
    assert tablet.join(group.code, typed, personal="") == "no_such_student"
    assert tablet.join(group.code, typed, personal=grouped(zoe.code).lower()) == "/work"
    assert names_in(group) == tablet.names() == ["Zoë"]


@pytest.mark.parametrize("typed", ["Zoe", "zoe muller", "Müller, Zoë"])
def test_a_listed_student_who_spells_their_name_otherwise_is_asked_for_their_code(group, tablet, typed):
    (zoe,) = group.add("Zoë Müller")
    assert tablet.join(group.code, typed) == f"{typed} is already in this class"
    assert tablet.join(group.code, typed, personal=zoe.code) == "/work"
    assert names_in(group) == tablet.names() == ["Zoë Müller"]


def test_others_whose_names_are_like_a_listed_one_still_join(server, group):
    group.add("Zoë Müller")
    for name, answers in ("Zoë Meier", {}), ("Meier", {}), ("Zo", {}), ("Zoë", {"namesake": "yes"}):
        assert Device(server).join(group.code, name, **answers) == "/work#new-code"


def test_a_namesake_joins_once_even_while_signing_somebody_out(group, tablet):
    _, ann = group.add("Al", "Ann")
    tablet.join(ann.code)
    with ThreadPoolExecutor(6) as pool:
        pages = pool.map(lambda _: tablet.join(group.code, "Al", namesake="yes", earlier="other"), range(6))
    assert set(pages) == {"/work#new-code"}
    assert (names_in(group), tablet.names()) == (["Al", "Al (2)", "Ann"], ["Al (2)"])


@pytest.mark.parametrize(
    "retyped",
    [
        grouped,
        str.lower,
        lambda code: f"\ufeff {grouped(code).replace('-', ' – ')}\n",
        lambda code: "".join(chr(ord(char) + 0xFEE0) for char in code),
    ],
)
def test_a_personal_code_needs_no_name_and_never_becomes_one(server, group, tablet, retyped):
    (ann,), phone = group.add("Ann"), Device(server)
    assert tablet.join(retyped(ann.code)) == phone.join(group.code, retyped(ann.code)) == "/work"
    assert tablet.names() == phone.names() == names_in(group) == ["Ann"]


def test_a_closed_class_takes_only_its_own_personal_codes(group, other, held, tablet):
    (ann,), (stranger,) = group.add("Ann"), other.add("Ann")
    ClassStore(group.database).change(group.id, is_open=False)
    for code in group.code, held.code:
        for name in "Ann", "Ben":
            assert tablet.join(code, name, namesake="yes") == "This class takes personal codes only"
    assert tablet.join(group.code, "Ann", personal=stranger.code) == "no_such_student"
    assert tablet.join(held.code, "Ann", personal=ann.code) == held.page
    assert names_in(group) == ["Ann"]


def test_opening_a_link_signs_nobody_in_and_says_nothing_of_its_code(group, held, tablet):
    (ann,) = group.add("Ann")
    for right in grouped(ann.code), group.code, held.code:
        wrong = re.sub(r"\w", "X", right)
        for path in "/join?code=", "/room/":
            assert tablet.get(path + right).text.replace(right, wrong) == tablet.get(path + wrong).text
    away = tablet.get("/work")
    assert (away.status, away.headers["Location"]) == (303, "/join")


def test_wrong_codes_of_every_kind_share_one_limit_which_stops_right_ones_too(own_server):
    with database_of(own_server) as database:
        group = StoredClass(database)
        (ann,), held, tablet = group.add("Ann"), ClassRoom(own_server, group), Device(own_server)
    guesses = [("X" * 6, {}), ("X" * 7, {}), ("X" * 9, {}), (group.code, {"personal": "X" * 9})]
    replies = [tablet.join(code, "Ann", **more) for code, more in guesses * (WRONG_CODES.person.burst // 2)]
    assert set(replies[: WRONG_CODES.person.burst]) == {"no_such_room", "no_such_class", "no_such_student"}
    assert replies[-4:].count("rate_limited") >= 3
    # One more try is earned every few seconds, so each right code follows a wrong one that spends it.
    for right in ann.code, group.code, held.code:
        tablet.join("X" * 9)
        assert tablet.join(right, "Eve") == "rate_limited"
    assert Device(own_server).join(ann.code) == "/work"


def test_another_name_is_asked_about_when_somebody_forgot_to_sign_out(group, tablet):
    tablet.join(group.code, "Ann")
    assert "Ann</bdi> is signed in" in tablet.get("/join").text
    for answer in "", "me":
        assert tablet.join(group.code, "Ben", earlier=answer) == "Ann is signed in. Is that you?"
    assert names_in(group) == ["Ann"]
    tablet.join(group.code, "Ben", earlier="other")
    assert tablet.names() == ["Ben"]


@pytest.mark.parametrize(("answer", "left"), [("me", ["Ann", "Anna"]), ("other", ["Anna"])])
@pytest.mark.parametrize("has_a_slip", [True, False])
def test_a_device_is_in_two_classes_only_for_one_person(group, other, tablet, answer, left, has_a_slip):
    tablet.join(group.code, "Ann")
    typed = (other.add("Anna")[0].code, "") if has_a_slip else (other.code, "Anna")
    assert tablet.join(*typed) == "Ann is signed in. Is that you?"
    tablet.join(*typed, earlier=answer)
    assert tablet.names() == left
    assert tablet.call("/api/page/work/sign-out") == {"page": "/join"}
    assert tablet.names() == []


def test_a_classmates_code_signs_the_last_student_out_of_all_their_classes(group, other, tablet):
    ann, ben = group.add("Ann", "Ben")
    group.sign_in(ann, other.sign_in(other.add("Ann")[0], tablet.token))
    assert tablet.join(ben.code) == "/work"
    assert tablet.names() == ["Ben"]


def test_a_student_has_one_place_in_a_room_on_any_device_even_once_it_is_locked(server, group, held, tablet):
    (ann,) = group.add("Ann")
    group.sign_in(ann, tablet.token)
    assert tablet.join(held.code) == held.page
    held.teacher.start("questions", kind="total", hands=["AS 6H"])
    tablet.sit(held).answer("17")
    held.teacher.do("switch", name="locked", on=True)

    phone = Device(server)
    assert phone.join(held.code, "Ann") == "Ann is already in this class"
    assert phone.join(held.code, "Ann", personal=ann.code) == held.page
    assert phone.sit(held).you["answer"] == "17"
    assert Device(server).join(held.code, "Late") == "room_locked"
    assert list(held.names().values()) == names_in(group) == ["Ann"]


def test_a_newcomer_joins_the_class_by_its_room_even_with_the_longest_name(server, group, held, tablet):
    name = "x" * 40
    assert tablet.join(held.code, name) == held.page + "#new-code"
    assert Device(server).join(held.code, name, namesake="yes") == held.page + "#new-code"
    assert list(held.names().values()) == names_in(group) == [name, name + " (2)"]


def test_a_student_who_was_removed_from_a_room_is_not_let_back_by_a_reload(group, held, tablet):
    tablet.join(held.code, "Ann")
    held.teacher.do("switch", name="locked", on=True)
    held.teacher.do("remove", student=next(iter(held.names())))
    assert (tablet.get(held.page).status, tablet.join(held.code)) == (403, "room_locked")
    assert tablet.names() == ["Ann"]


def test_signing_out_closes_that_devices_socket_and_leaves_no_trace(server, group, held, tablet):
    (ann,), phone = group.add("Ann"), Device(server)
    for device in tablet, phone:
        device.join(held.code, personal=ann.code)
    at_tablet, at_phone = tablet.sit(held), phone.sit(held)
    assert tablet.call("/api/page/work/sign-out", code=held.code) == {"page": f"/join?code={held.code}"}
    assert is_sent_away(at_tablet)
    assert at_phone.catch_up().you["name"] == "Ann"
    for path in held.page, "/join", f"/join?code={held.code}":
        assert "Ann" not in tablet.get(path).text
    assert tablet.post("/api/page/rejoin", code=held.code, number=str(next(iter(held.names()))))[0] == 400
    assert tablet.post("/api/page/work/room", code=held.code, member=ann.id)[0] == 403


def test_the_next_students_code_closes_the_last_ones_socket(group, held, tablet):
    ann, ben = group.add("Ann", "Ben")
    tablet.join(held.code, personal=ann.code)
    left_open = tablet.sit(held)
    tablet.join(held.code, personal=ben.code)
    assert is_sent_away(left_open)
    assert tablet.sit(held).you["name"] == "Ben"


@pytest.mark.parametrize("change", ["renew", "remove"])
def test_a_new_code_or_a_removal_closes_the_students_socket(server, group, held, tablet, change):
    (ann,) = group.add("Ann")
    tablet.join(held.code, personal=ann.code)
    left_open = tablet.sit(held)
    Browser(server, group.token).call(f"/api/page/classes/{group.id}/students/{ann.id}/{change}")
    assert is_sent_away(left_open)
    assert (tablet.get(held.page).status, tablet.join(ann.code)) == (403, "no_such_student")


def test_after_a_merge_both_devices_are_at_the_place_in_use(server, group, held, tablet):
    (ann, anna), phone = group.add("Ann", "Anna"), Device(server)
    tablet.join(held.code, personal=ann.code)
    phone.join(held.code, personal=anna.code)
    left_open, later = tablet.sit(held), max(held.names())
    Browser(server, group.token).call(f"/api/page/classes/{group.id}/students/{ann.id}/merge", other=anna.id)
    assert is_sent_away(left_open)
    for device in tablet, phone:
        assert f'data-student="{later}"' in device.get(held.page).text

    held.teacher.do("remove", student=later)
    assert tablet.get(tablet.join(held.code)).status == 200


def test_a_student_enters_only_their_own_classes_rooms_from_their_page(group, other, held, tablet):
    (ann,), (stranger,) = group.add("Ann"), other.add("Ann")
    group.sign_in(ann, other.sign_in(stranger, tablet.token))
    assert tablet.post("/api/page/work/room", code=held.code, member=stranger.id)[0] == 404
    assert tablet.call("/api/page/work/room", code=held.code, member=ann.id) == {"page": held.page}
    assert "Room open now" in tablet.get("/work").text
    held.teacher.do("end")
    assert "Room open now" not in tablet.get("/work").text


def test_a_teacher_of_the_class_runs_its_rooms(server, group, other, held, tablet):
    assert tablet.get(held.console).status == Browser(server, other.token).get(held.console).status == 403
    ClassStore(group.database).admit(group.id, owner_of(tablet.token))
    assert tablet.get(held.console).status == 200
    assert Teacher(server, held.socket, Cookie=tablet.cookie).do("end")["phase"] == "ended"


def test_a_browsers_own_place_in_a_classes_room_is_left_when_its_student_leaves(location):
    """Such is a place in a room that was added to the class afterwards."""
    with closing(open_database(location)) as database:
        group, rooms, store = StoredClass(database), RoomStore(database), MemberStore(database)
        rooms.create(RoomRecord("room", "CODE", 0), "teacher", lambda _: None)
        database.write(belonging("room", class_id=group.id, title='""', opener="teacher"))
        ann, cat = enrol(store, group.record, "phone", "Ann", False), group.add("Cat")[0]
        places = [("phone", ann.id), ("tablet", None), (cat.id, cat.id)]
        for number, (owner, member_id) in enumerate(places, 1):
            database.write(rooms.enrolling("room", number, owner, str(number), member_id))

        store.sign_in("phone", ann)
        store.sign_in("tablet", cat)
        assert (rooms.active_students("room"), store.seated("room")) == ({1, 3}, {("tablet", 3)})
        store.sign_out("phone", [ann])
        assert (rooms.active_students("room"), store.signed_in("phone")) == ({3}, [])

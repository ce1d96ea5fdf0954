"""Who holds a teacher's rooms and lessons as links are used and taken back, on each kind of database."""

import time
from contextlib import closing

import gevent
import pytest
from sqlalchemy import select

from tests.support.histories import ROUGH_MATERIALS, contents
from tests.support.stored_lessons import store_lesson
from webapp.classroom.room.rooms import Rooms
from webapp.engine.rules import DEFAULT_RULES
from webapp.store import owners, schema
from webapp.store.access.holdings import LESSONS, ROOMS
from webapp.store.access.moving import Moving
from webapp.store.access.teachers import Teachers
from webapp.store.opening import open_database
from webapp.store.rooms import RoomStore

HOUR = 3600


class School:
    def __init__(self, database):
        self.database = database

    def __getitem__(self, owner):
        return Moving(self.database, owner)

    def prepare(self, owner):
        """A new room's id, and a new lesson's."""
        room = Rooms(RoomStore(self.database), ROUGH_MATERIALS).open_room(DEFAULT_RULES, owner)
        return room.id, store_lesson(self.database, owner, "Aces").id

    def use(self, link, owner):
        self[owner].claim(link)
        self[owner].spend_claim()

    def bring(self, giver, owner, recovers=False):
        self[giver].offer("link", HOUR, recovers)
        self.use("link", owner)

    def hand_over(self, room_id, owner, recovers=False):
        teachers = Teachers(self.database, room_id)
        teachers.offer("key", HOUR, recovers)
        teachers.claim("key", owner)
        assert teachers.spend_claim(owner)

    def held_by(self, owner):
        return {key for kind in (ROOMS, LESSONS) for (key,) in self.database.read(kind.of(owner))}

    def erasable_by(self, owner):
        return {key for kind in (ROOMS, LESSONS) for (key,) in self.database.read(kind.created_by(owner))}


@pytest.fixture
def school(store):
    return School(store.database)


def test_a_link_brings_what_there_is_when_it_is_used_and_takes_nothing_away(school):
    early, there, _others = school.prepare("home"), school.prepare("class"), school.prepare("colleague")
    school["home"].offer("link", HOUR)
    late = school.prepare("home")
    school.use("link", "class")
    school.use("link", "latecomer")

    assert school.held_by("class") == {*early, *late, *there}
    assert school.held_by("home") == school.erasable_by("home") == {*early, *late}
    assert school.held_by("latecomer") == set()


@pytest.mark.parametrize("end", ["replaced", "withdrawn", "shut out", "too old"])
def test_a_claim_ends_with_its_link(school, monkeypatch, end):
    school.prepare("home")
    home, later = school["home"], time.time() + 2 * HOUR
    home.offer("link", HOUR)
    assert school["class"].claim("link") == "home"
    {
        "replaced": lambda: home.offer("newer", HOUR),
        "withdrawn": home.withdraw,
        "shut out": home.shut_out_others,
        "too old": lambda: monkeypatch.setattr(time, "time", lambda: later),
    }[end]()
    school["class"].spend_claim()
    assert (school.held_by("class"), school["class"].claim("link")) == (set(), None)


def test_of_browsers_that_press_together_one_wins(school, location):
    school.prepare("home")
    school["home"].offer("link", HOUR)
    with closing(open_database(location)) as second:
        servers = school.database, second if isinstance(location, str) else school.database
        rivals = [Moving(servers[number % 2], f"rival {number}") for number in range(6)]
        for rival in rivals:
            rival.claim("link")
        gevent.joinall([gevent.spawn(rival.spend_claim) for rival in rivals], raise_error=True)
    assert sorted(len(school.held_by(rival.owner)) for rival in rivals) == [0, 0, 0, 0, 0, 2]


def test_a_guest_gets_no_lessons_and_no_way_round_being_shut_out(school):
    room, lesson = school.prepare("teacher")
    school.hand_over(room, "guest")
    school.bring("guest", "guest's phone")
    assert school.held_by("guest") == school.held_by("guest's phone") == {room}
    school["guest"].shut_out_others()
    school.bring("guest", "guest's phone")
    school["guest"].offer("kept back", HOUR)
    school["guest's laptop"].claim("kept back")

    Teachers(school.database, room).shut_out_all_but("teacher")
    school["guest's laptop"].spend_claim()

    assert Teachers(school.database, room).owners() == {"teacher"}
    assert school.erasable_by("teacher") == school.held_by("teacher") == {room, lesson}


def test_shutting_out_reaches_those_that_it_was_passed_on_to_and_spares_their_own(school):
    mine, theirs = school.prepare("home"), school.prepare("class")
    school.bring("home", "class")
    school.bring("class", "pupil")
    Teachers(school.database, mine[0]).offer("unused", HOUR)
    assert school["home"].has_guests()

    school["home"].shut_out_others()

    assert school.held_by("class") == school.held_by("pupil") == set(theirs)
    assert school.held_by("home") == set(mine)
    assert not school["home"].has_guests()
    assert not Teachers(school.database, mine[0]).is_offered("unused")


def test_leaving_a_shared_computer_loses_nothing_and_gives_nothing_to_a_guest(school):
    prepared = school.prepare("home")
    school.bring("home", "class")
    brought_home = school.prepare("class")
    school.bring("class", "home")
    only_there = school.prepare("class")
    school.hand_over(only_there[0], "phone")
    assert school["class"].can_leave()

    school["class"].leave()

    assert school.held_by("class") == school.erasable_by("class") == set(only_there)
    assert school.held_by("home") == school.erasable_by("home") == {*prepared, *brought_home}
    assert not school["class"].can_leave()
    assert not school["home"].can_leave()


def test_recovery_passes_on_the_right_to_erase_but_not_a_colleagues(school):
    (room, lesson), (other_room, other_lesson) = school.prepare("lost"), school.prepare("lost")
    borrowed = school.prepare("colleague")
    school.bring("colleague", "lost")

    school.hand_over(room, "found", recovers=True)
    assert school.held_by("found") == {room, lesson, other_lesson, borrowed[1]}
    assert school.erasable_by("found") == {lesson, other_lesson}

    school.bring("lost", "found", recovers=True)
    assert school.erasable_by("found") == {room, lesson, other_room, other_lesson}


def test_two_cookies_that_become_one_keep_their_lessons_and_links(school):
    old, new = school.prepare("old"), school.prepare("new")
    for giver, owner in ("old", "new"), ("old", "class"), ("new", "class"), ("class", "old"):
        school.bring(giver, owner)
    late = school.prepare("old")
    school["old"].offer("pending", HOUR)

    owners.merge(school.database, "old", "new", combine=None)

    assert school.held_by("new") == school.erasable_by("new") == {*old, *new, *late}
    naming = {name for name, rows in contents(school.database).items() if any("old" in row for row in rows)}
    assert naming == {"aliases"}
    pairs = school.database.read(select(schema.arrivals.c.giver, schema.arrivals.c.owner))
    assert set(pairs) == {("new", "class"), ("class", "new")}
    school.use("pending", "phone")
    assert school.held_by("phone") == {*old, *new, *late}

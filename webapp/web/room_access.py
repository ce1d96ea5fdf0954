"""Who may do what in a room. A teacher has a token or a cookie; the room's id admits a projector."""

from collections.abc import Callable
from typing import TypeVar

from flask import request

from webapp.classroom.room.codes import read_code
from webapp.classroom.room.live import NO_SUCH_ROOM
from webapp.store.access.teachers import Teachers
from webapp.store.rooms import Place, RoomRecord
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import Member, MemberStore
from webapp.text import InputError, Text
from webapp.text.names import LONGEST_NAME, is_called
from webapp.web.addresses import is_own_address
from webapp.web.errors import RequestError
from webapp.web.identity import asking_owner, bearer_token, browser_owner, program_or_browser
from webapp.web.limits import WRONG_CODES
from webapp.web.services import database, limit_rate, recheck_access, services
from webapp.web.sockets.access_watch import teaches

Found = TypeVar("Found")


class NotTeacherError(RequestError):
    """On a page, it comes with the ways to get a room back."""


def room_with_id(room_id: str) -> RoomRecord:
    if not (record := services().rooms.store.find(room_id)):
        raise RequestError(404, "no_such_room", NO_SUCH_ROOM)
    return record


def teachers_of(record: RoomRecord) -> Teachers:
    return Teachers(database(), record.id)


def is_teacher(record: RoomRecord) -> bool:
    teachers, owner = teachers_of(record), program_or_browser()
    # The only token is the one that opened the room or its class. Any other way in is a browser's cookie.
    if bearer_token():
        group = ClassStore(database()).of_room(record.id)
        return teachers.opened_by(owner) or bool(group and group.creator == owner)
    return teaches(database(), record.id, owner) or teachers.spend_claim(owner)


def own_room(room_id: str) -> RoomRecord:
    """Raises RequestError for anyone but its teacher."""
    if not is_teacher(record := room_with_id(room_id)):
        problem = Text("Only this room’s teacher may open that. Use the browser that opened the room.")
        raise NotTeacherError(403, "not_your_room", problem)
    return record


def look_up(typed_code: str, find: Callable[[str], Found | None], unknown: RequestError) -> Found:
    """Only wrong codes are counted. Past the limit a right one is refused too, or guessing could go on."""
    limit_rate(WRONG_CODES, spend=False)
    found = find(read_code(typed_code))
    # Asked again either way, since other guesses may have reached the limit while this one was looked up.
    limit_rate(WRONG_CODES, spend=not found)
    if not found:
        raise unknown
    return found


def room_with_code(typed: str) -> RoomRecord:
    unknown = RequestError(404, "no_such_room", Text("No room has that code. Check it against the screen."))
    return look_up(typed, services().rooms.store.with_code, unknown)


def own_places(typed_code: str) -> list[Place]:
    """It searches only the asker's own rooms, so it helps no guess."""
    code = read_code(typed_code)
    return [place for place in services().rooms.store.places_of(asking_owner()) if place.room.code == code]


def _active_place(typed_code: str) -> Place | None:
    return next((place for place in own_places(typed_code) if place.active), None)


def place_in_use(typed_code: str) -> tuple[Place | None, Member | None]:
    """With the signed-in member whom it follows to any device, unless it is the browser's own."""
    code = read_code(typed_code)
    for member in MemberStore(database()).signed_in(asking_owner()):
        for place in services().rooms.store.places_of(member.id):
            if place.active and place.room.code == code:
                return place, member
    return _active_place(code), None


def seat_member(record: RoomRecord, member: Member) -> None:
    # In a room that was added to the class later, this browser may hold their place, or a classmate's.
    if not ((place := _active_place(record.code)) and place.member_id == member.id):
        # A namesake's number can make a name too long.
        name = member.name[:LONGEST_NAME]
        services().rooms.running(record).join(member.id, name, _is_from_elsewhere(), member.id)


def join_room(record: RoomRecord, name: str, was_asked_who: bool) -> list[Place]:
    """On a device that has joined before, a new name first gets the places there to choose from."""
    places = own_places(record.code)
    if named := next((place for place in places if name.strip() and is_called(place.name, name)), None):
        _return_to(named)
    elif places and not was_asked_who:
        return places
    else:
        services().rooms.running(record).join(browser_owner(), name, _is_from_elsewhere())
        if places:
            recheck_access(record.id)
    return []


def rejoin_room(code: str, number: str) -> RoomRecord:
    place = next((place for place in own_places(code) if str(place.student) == number), None)
    # In a class's room, a student says who they are by signing in.
    if not place or ClassStore(database()).of_room(place.room.id):
        raise InputError("not_a_student", Text("You are no longer in this room."))
    _return_to(place)
    return place.room


def _return_to(place: Place) -> None:
    if not place.active:
        services().rooms.store.choose(place.room.id, asking_owner(), place.student)
        recheck_access(place.room.id)


def _is_from_elsewhere() -> bool:
    return not is_own_address(request.remote_addr)

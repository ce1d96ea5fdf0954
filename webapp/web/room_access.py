"""Who may do what in a room. A teacher has a token or a cookie; the room's id admits a projector."""

from flask import request

from webapp.classroom.room.codes import read_code
from webapp.classroom.room.live import NO_SUCH_ROOM
from webapp.store.access.teachers import Teachers
from webapp.store.rooms import Place, RoomRecord
from webapp.text import InputError, Text
from webapp.text.names import is_called
from webapp.web.addresses import is_own_address
from webapp.web.errors import RequestError
from webapp.web.identity import asking_owner, bearer_token, browser_owner, program_or_browser
from webapp.web.limits import WRONG_CODES
from webapp.web.services import limit_rate, recheck_access, services


class NotTeacherError(RequestError):
    """On a page, it comes with the ways to get a room back."""


def room_with_id(room_id: str) -> RoomRecord:
    if not (record := services().rooms.store.find(room_id)):
        raise RequestError(404, "no_such_room", NO_SUCH_ROOM)
    return record


def teachers_of(record: RoomRecord) -> Teachers:
    return Teachers(services().rooms.store.database, record.id)


def is_teacher(record: RoomRecord) -> bool:
    teachers, owner = teachers_of(record), program_or_browser()
    # The only token is the one that opened the room. Any other way in is a browser's cookie.
    if bearer_token():
        return teachers.opened_by(owner)
    return teachers.include(owner) or teachers.spend_claim(owner)


def own_room(room_id: str) -> RoomRecord:
    """Raises RequestError for anyone but its teacher."""
    if not is_teacher(record := room_with_id(room_id)):
        problem = Text("Only this room’s teacher may open that. Use the browser that opened the room.")
        raise NotTeacherError(403, "not_your_room", problem)
    return record


def room_with_code(typed: str) -> RoomRecord:
    """Only wrong codes are counted. Past the limit a right one is refused too, or guessing could go on."""
    limit_rate(WRONG_CODES, spend=False)
    if not (record := services().rooms.store.with_code(read_code(typed))):
        limit_rate(WRONG_CODES)
        raise RequestError(404, "no_such_room", Text("No room has that code. Check it against the screen."))
    return record


def own_places(typed_code: str) -> list[Place]:
    """It searches only the asker's own rooms, so it helps no guess."""
    code = read_code(typed_code)
    return [place for place in services().rooms.store.places_of(asking_owner()) if place.room.code == code]


def active_place(typed_code: str) -> Place | None:
    return next((place for place in own_places(typed_code) if place.active), None)


def join_room(code: str, name: str, was_asked_who: bool) -> list[Place]:
    """On a device that has joined before, a new name first gets the places there to choose from."""
    places = own_places(code)
    if named := next((place for place in places if name.strip() and is_called(place.name, name)), None):
        _return_to(named)
    elif places and not was_asked_who:
        return places
    else:
        record = places[0].room if places else room_with_code(code)
        services().rooms.running(record).join(browser_owner(), name, not is_own_address(request.remote_addr))
        if places:
            recheck_access(record.id)
    return []


def rejoin_room(code: str, number: str) -> RoomRecord:
    if not (place := next((place for place in own_places(code) if str(place.student) == number), None)):
        raise InputError("not_a_student", Text("You are no longer in this room."))
    _return_to(place)
    return place.room


def _return_to(place: Place) -> None:
    if not place.active:
        services().rooms.store.choose(place.room.id, asking_owner(), place.student)
        recheck_access(place.room.id)

"""Who may do what in a room. A teacher has a token or a cookie; the room's id admits a projector."""

from webapp.classroom.codes import read_code
from webapp.classroom.live_room import NO_SUCH_ROOM
from webapp.engine.text import Text
from webapp.store.rooms import Place, RoomRecord
from webapp.store.teachers import Teachers
from webapp.web.errors import RequestError
from webapp.web.identity import asking_owner, bearer_token, program_or_browser
from webapp.web.limits import WRONG_CODES
from webapp.web.services import limit_rate, services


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

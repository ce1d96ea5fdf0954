"""Who may do what in a room. A teacher has a token or a cookie; the room's id admits a projector."""

from math import ceil

from flask import request
from werkzeug.exceptions import TooManyRequests

from webapp.classroom.codes import read_code
from webapp.classroom.live_room import NO_SUCH_ROOM
from webapp.engine.text import Text
from webapp.store.rooms import RoomRecord
from webapp.web.errors import RequestError
from webapp.web.identity import asking_owner, program_or_browser
from webapp.web.limits import WRONG_CODES
from webapp.web.services import services


def room_with_id(room_id: str) -> RoomRecord:
    if not (record := services().rooms.store.find(room_id)):
        raise RequestError(404, "no_such_room", NO_SUCH_ROOM)
    return record


def is_teacher(record: RoomRecord) -> bool:
    return services().rooms.store.teaches(record.id, program_or_browser())


def own_room(room_id: str) -> RoomRecord:
    """Raises RequestError for anyone but its teacher."""
    if not is_teacher(record := room_with_id(room_id)):
        problem = Text("Only this room’s teacher may open that. Use the browser that opened the room.")
        raise RequestError(403, "not_your_room", problem)
    return record


def room_with_code(typed: str) -> RoomRecord:
    """Only wrong codes count against an address, so a whole class behind one can join at once."""
    limiter, client = services().limiter, request.remote_addr or ""
    if wait := limiter.wait_for(WRONG_CODES, client, spend=False):
        raise TooManyRequests(retry_after=ceil(wait))
    if not (record := services().rooms.store.with_code(read_code(typed))):
        limiter.wait_for(WRONG_CODES, client)
        raise RequestError(404, "no_such_room", Text("No room has that code. Check it against the screen."))
    return record


def own_place(typed_code: str) -> tuple[RoomRecord, int] | None:
    """The room and the asker's student number. It searches only their own rooms, so it helps no guess."""
    code, places = read_code(typed_code), services().rooms.store.attended_by(asking_owner())
    return next((place for place in places.items() if place[0].code == code), None)

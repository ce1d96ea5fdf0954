"""What the routes work with. There is one set for each application."""

from dataclasses import dataclass, field
from math import ceil
from typing import cast

import gevent
from flask import current_app, g, request
from werkzeug.exceptions import TooManyRequests

from webapp.classroom.room.rooms import Rooms
from webapp.jobs.warm_up import WarmUp
from webapp.lessons.rehearsal.places import Places
from webapp.live.lobby import Lobby
from webapp.store.database import Database
from webapp.store.school.assignments import AssignmentStore
from webapp.web.callers import KnownTeachers, cookie_token
from webapp.web.lanes import Lane, Lanes
from webapp.web.limits import API_CALLS, CALL_SPACING_SECONDS, Limit, RateLimiter
from webapp.web.sockets.access_watch import AccessWatches


@dataclass(frozen=True, slots=True)
class Services:
    lobby: Lobby
    rooms: Rooms
    lanes: Lanes
    limiter: RateLimiter
    host: str
    """The address or name that the server listens on."""
    teachers: KnownTeachers = field(default_factory=KnownTeachers)
    warm_up: WarmUp = field(default_factory=WarmUp)
    access_watches: AccessWatches = field(default_factory=AccessWatches)
    rehearsals: Places = field(default_factory=Places)
    public_url: str | None = None
    """Its scheme and name from outside a proxy, with no slash at the end."""
    lessons_only: bool = False


def services() -> Services:
    return cast(Services, current_app.extensions["soft17"])


def database() -> Database:
    return services().lobby.store.database


def lane() -> Lane:
    """The one in which this request's work is done."""
    if "lane" not in g:
        lanes = services().lanes
        if services().teachers.recognise(request, services().rooms.store):
            g.lane = lanes.teachers
        else:
            g.lane = lanes.students if cookie_token(request) else lanes.programs
    return cast(Lane, g.lane)


def pace_call() -> None:
    """A cached answer or a refusal waits for nothing, so a flood of them would fill the event loop."""
    queue = lane()
    try:
        limit_rate(API_CALLS)
    except TooManyRequests:
        # So that a student who floods the server holds up no other.
        queue = services().lanes.programs
        raise
    finally:
        with queue.turnstile:
            gevent.sleep(CALL_SPACING_SECONDS)


def recheck_access(*room_ids: str) -> None:
    services().access_watches.check(services().rooms.store, *room_ids)


def recheck_class(class_id: str) -> None:
    """After a change to who is signed in to the class, or teaches it."""
    held = AssignmentStore(database()).rooms_of(class_id)
    recheck_access(*(room.id for room in held))


def limit_rate(limit: Limit, spend: bool = True) -> None:
    """Without cookies, an address's programs count as one person, and its newcomers as another."""
    address = request.remote_addr or ""
    nameless = f"{'programs' if request.path.startswith('/api/v1/') else 'newcomers'} at {address}"
    buckets = [(limit.person, cookie_token(request) or nameless)]
    # A lesson goes on whatever else comes from the school's address. Making things stays limited.
    if not (limit is API_CALLS and lane() is services().lanes.teachers):
        buckets.append((limit.address, address))
    if wait := services().limiter.wait_for_all(buckets, spend):
        raise TooManyRequests(retry_after=ceil(wait))

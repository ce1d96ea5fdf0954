"""What the routes work with. There is one set for each application."""

from dataclasses import dataclass, field
from math import ceil
from typing import cast

import gevent
from flask import current_app, request
from gevent.lock import Semaphore
from werkzeug.exceptions import TooManyRequests

from webapp.classroom.rooms import Rooms
from webapp.jobs.odds import Odds
from webapp.jobs.simulator import Simulator
from webapp.live.lobby import Lobby
from webapp.web.doors import Doors
from webapp.web.limits import API_CALLS, SUM_SPACING_SECONDS, Rate, RateLimiter


@dataclass(frozen=True, slots=True)
class Services:
    lobby: Lobby
    rooms: Rooms
    odds: Odds
    """For the API and the strategy page. Tables have workers of their own."""
    simulator: Simulator
    limiter: RateLimiter
    host: str
    """The address or name that the server listens on."""
    turnstile: Semaphore = field(default_factory=Semaphore)
    doors: Doors = field(default_factory=Doors)
    public_url: str | None = None
    """Its scheme and name from outside a proxy, with no slash at the end."""


def services() -> Services:
    return cast(Services, current_app.extensions["soft17"])


def pace_call() -> None:
    """A cached answer or a refusal waits for nothing, so a flood of them would fill the event loop."""
    with services().turnstile:
        gevent.sleep(SUM_SPACING_SECONDS)
    limit_rate(API_CALLS)


def check_doors(room_id: str) -> None:
    services().doors.check(services().rooms.store, room_id)


def limit_rate(rate: Rate) -> None:
    if wait := services().limiter.wait_for(rate, request.remote_addr or ""):
        raise TooManyRequests(retry_after=ceil(wait))

"""What the routes work with. There is one set for each application."""

from dataclasses import dataclass
from math import ceil
from typing import cast

from flask import current_app, request
from werkzeug.exceptions import TooManyRequests

from webapp.jobs.odds import Odds
from webapp.live.lobby import Lobby
from webapp.web.limits import Rate, RateLimiter


@dataclass(frozen=True, slots=True)
class Services:
    lobby: Lobby
    odds: Odds
    """For the API and the strategy page. Tables have workers of their own."""
    limiter: RateLimiter
    host: str
    """The address or name that the server listens on."""


def services() -> Services:
    return cast(Services, current_app.extensions["soft17"])


def limit_rate(rate: Rate) -> None:
    if wait := services().limiter.wait_for(rate, request.remote_addr or ""):
        raise TooManyRequests(retry_after=ceil(wait))

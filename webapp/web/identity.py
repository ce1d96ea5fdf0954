"""Who is asking: a program's bearer token or a browser's cookie. Only a token's hash is ever stored."""

import hashlib
import re
import secrets
from datetime import timedelta

from flask import Response, after_this_request, request

from webapp.engine.text import Text
from webapp.store.progress import ProgressStore
from webapp.store.tables import TableRecord
from webapp.web.errors import RequestError
from webapp.web.services import services

NO_SUCH_TABLE = Text("There is no such table on this server.")
_COOKIE = "soft17"
_COOKIE_LIFE = timedelta(days=400)
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def owner_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def browser_owner() -> str:
    """Gives the browser a cookie, or renews the one that it has."""
    token = request.cookies.get(_COOKIE, "")
    if not _TOKEN.fullmatch(token):
        token = new_token()

    @after_this_request
    def remember(response: Response) -> Response:
        response.set_cookie(
            _COOKIE, token, _COOKIE_LIFE, secure=request.is_secure, httponly=True, samesite="Lax"
        )
        return response

    return owner_of(token)


def asking_owner() -> str:
    """Gives no cookie. A browser without one owns nothing."""
    return owner_of(request.cookies.get(_COOKIE, ""))


def program_or_browser() -> str:
    """The owner of the bearer token, or else of the cookie."""
    bearer = request.authorization.token if request.authorization else None
    return owner_of(bearer) if bearer else asking_owner()


def forget_browser(response: Response) -> None:
    response.delete_cookie(_COOKIE, httponly=True, samesite="Lax")


def own_progress() -> ProgressStore:
    return ProgressStore(services().lobby.store.database, browser_owner())


def own_seat(table_id: str) -> tuple[TableRecord, int]:
    """The table and the asker's seat at it. Raises RequestError for anyone else."""
    store = services().lobby.store
    record = store.find(table_id)
    if record is None:
        raise RequestError(404, "no_such_table", NO_SUCH_TABLE)
    seat = store.seat_of(table_id, program_or_browser())
    if seat is None:
        problem = Text("This table belongs to another player. To share a staged hand, share its /play link.")
        raise RequestError(403, "not_your_table", problem)
    return record, seat

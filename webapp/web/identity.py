"""Who is asking: a program's bearer token or a browser's cookie. Only a token's hash is ever stored."""

import secrets
from datetime import timedelta

from flask import Response, after_this_request, request

from webapp.store import owners
from webapp.store.progress import ProgressStore
from webapp.store.tables import TableRecord
from webapp.text import Text
from webapp.web.callers import COOKIE, cookie_token, owner_of
from webapp.web.errors import RequestError
from webapp.web.services import database, services

NO_SUCH_TABLE = Text("There is no such table on this server.")
NO_COOKIE = Text(
    "This browser is blocking cookies, and Soft 17 needs one to know who you are. "
    "Allow cookies for this site, and reload the page."
)
COOKIE_LIFE = timedelta(days=400)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def holder_of(token: str) -> str:
    """Its own owner, or the one that it has been merged into."""
    return owners.resolve(database(), owner_of(token))


def hashed_cookie() -> str | None:
    return owner_of(token) if (token := cookie_token(request)) else None


def browser_owner() -> str:
    return holder_of(give_cookie())


def give_cookie() -> str:
    """Gives the browser a cookie, or renews the one that it has, and returns its token.

    Raises RequestError for a page's call that has none. The page gave one, so the browser did not keep it,
    and could never come back to what the call would make.
    """
    if request.method == "POST" and not hashed_cookie():
        raise RequestError(403, "no_cookie", NO_COOKIE)
    token = cookie_token(request) or new_token()

    @after_this_request
    def remember(response: Response) -> Response:
        response.set_cookie(
            COOKIE, token, COOKIE_LIFE, secure=request.is_secure, httponly=True, samesite="Lax"
        )
        return response

    return token


def gives_cookie(response: Response) -> bool:
    return any(line.startswith(f"{COOKIE}=") for line in response.headers.getlist("Set-Cookie"))


def asking_owner() -> str:
    """Gives no cookie. A browser without one owns nothing."""
    return holder_of(request.cookies.get(COOKIE, ""))


def bearer_token() -> str | None:
    return request.authorization.token if request.authorization else None


def program_or_browser() -> str:
    """The owner of the bearer token, or else of the cookie."""
    return holder_of(token) if (token := bearer_token()) else asking_owner()


def forget_browser(response: Response) -> None:
    """Clear-Site-Data could do the cookies too, but would take those of other programs on this host."""
    for name in {COOKIE, *(name for name in request.cookies if name.startswith(f"{COOKIE}_"))}:
        response.delete_cookie(name, httponly=True, samesite="Lax")
    response.headers["Clear-Site-Data"] = '"storage"'


def own_progress() -> ProgressStore:
    return ProgressStore(database(), browser_owner())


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

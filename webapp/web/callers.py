"""Tells callers apart by their tokens. It needs no running application, so the transport can ask too."""

import hashlib
import re
from contextlib import suppress
from wsgiref.types import WSGIEnvironment

from werkzeug import Request

from webapp.store import owners
from webapp.store.errors import StorageError
from webapp.store.rooms import RoomStore

COOKIE = "soft17"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_MOST_TEACHERS = 10_000


def owner_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def cookie_token(request: Request) -> str | None:
    token = request.cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


class KnownTeachers:
    """Those found to have a class, room or lesson. It only decides who waits, and never grants a right."""

    def __init__(self) -> None:
        self._hashes: dict[str, None] = {}

    def sent(self, environ: WSGIEnvironment) -> bool:
        """Without asking the database."""
        return _hashed_token(Request(environ, populate_request=False)) in self._hashes

    def recognise(self, request: Request, store: RoomStore) -> bool:
        if not (hashed := _hashed_token(request)):
            return False
        # The charts and the calculator work without the database.
        with suppress(StorageError):
            if hashed not in self._hashes and store.is_teacher(owners.resolve(store.database, hashed)):
                self._hashes[hashed] = None
        if len(self._hashes) > _MOST_TEACHERS:
            del self._hashes[next(iter(self._hashes))]
        return hashed in self._hashes


def _hashed_token(request: Request) -> str | None:
    token = (request.authorization and request.authorization.token) or cookie_token(request)
    return owner_of(token) if token else None

"""Every failure becomes JSON for a program, or a page for a person, and never a traceback."""

import logging

from flask import Flask, Response, make_response, render_template, request
from msgspec import Struct
from werkzeug.exceptions import HTTPException
from wsproto.handshake import WEBSOCKET_VERSION
from wsproto.utilities import RemoteProtocolError

from webapp.jobs.worker import BusyError, WorkerError
from webapp.store.errors import StorageError
from webapp.text import InputError, Plural, Text
from webapp.web.json_io import json_response
from webapp.web.limits import MAX_BODY_BYTES

logger = logging.getLogger(__name__)

_BAD_REQUEST = ("bad_request", Text("That request could not be understood."))
_BY_STATUS = {
    404: ("not_found", Text("There is nothing at this address.")),
    405: ("wrong_method", Text("This address does not take that method.")),
    413: (
        "too_large",
        Plural(
            "A request may hold at most %(count)s byte, or a lesson of 256 KB.",
            "A request may hold at most %(count)s bytes, or a lesson of 256 KB.",
            count=MAX_BODY_BYTES,
        ),
    ),
    429: ("rate_limited", Text("Too many requests at once. Wait a moment and try again.")),
    500: ("internal_error", Text("Something went wrong in the server. Your game is saved.")),
}


class Problem(Struct):
    code: str
    message: Text


class ErrorAnswer(Struct):
    error: Problem


class RequestError(InputError):
    """Bad input whose status is not 400."""

    def __init__(self, status: int, code: str, text: Text) -> None:
        super().__init__(code, text)
        self.status = status


def register(app: Flask) -> None:
    app.register_error_handler(InputError, _bad_input)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(StorageError, _storage_error)
    app.register_error_handler(WorkerError, _worker_error)
    app.register_error_handler(RemoteProtocolError, _bad_handshake)


def _bad_input(error: InputError) -> Response:
    usual = 413 if error.code == "too_large" else 400
    return _respond(error.status if isinstance(error, RequestError) else usual, error.code, error.text)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = _respond(status, *_BY_STATUS.get(status, _BAD_REQUEST))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _bad_handshake(error: RemoteProtocolError) -> Response:
    response = _respond(400, *_BAD_REQUEST)
    # RFC 6455, section 4.4: a client that asked for another version is told which one is spoken.
    response.headers["Sec-WebSocket-Version"] = WEBSOCKET_VERSION.decode()
    return response


def _storage_error(error: StorageError) -> Response:
    logger.error("The database failed: %s", error)
    problem = Text("The server could not use its database. Its window says why.")
    return _respond(503, "storage_failed", problem)


def _worker_error(error: WorkerError) -> Response:
    if isinstance(error, BusyError):
        response = _respond(429, "busy", Text("Too many odds are being worked out. Try again in a moment."))
        response.headers["Retry-After"] = "1"
        return response
    return _respond(503, "odds_failed", Text("The odds could not be worked out. Try again."))


def _respond(status: int, code: str, text: Text) -> Response:
    if request.path.startswith("/api/"):
        return json_response(ErrorAnswer(Problem(code, text)), status)
    return make_response(render_template("error.html", status=status, code=code, problem=text), status)

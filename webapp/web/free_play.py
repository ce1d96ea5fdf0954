"""Free play is a table outside any lesson or room. `serve --lessons-only` turns it off, here alone."""

from collections.abc import Callable
from urllib.parse import unquote, urljoin, urlsplit

from flask import Flask, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from webapp.classroom.lesson import Link
from webapp.classroom.room.messages import RoomView, StepView
from webapp.lessons.rehearsal.preview import Moment, Preview
from webapp.lessons.study import StepReply
from webapp.text import Text
from webapp.web import links
from webapp.web.addresses import is_local_only, origins
from webapp.web.errors import RequestError
from webapp.web.services import services

_HOME = "tables.home"
_ENDPOINTS = ("tables.", "friends.", "challenge.", "sockets.table_socket", "api.v1.tables.open_table")
"""How their names start, so that a new route of a table is closed with the rest."""
_OFF = Text("This server is for lessons only, so free play at a table is turned off.")


def register(app: Flask) -> None:
    app.jinja_env.globals.update(free_play=is_on)
    app.before_request(_keep_out)


def is_on() -> bool:
    return not services().lessons_only


def link_remover() -> Callable[[object], object]:
    """Takes a slide's link out of a message, if it would be refused. The lesson itself keeps it.

    Make it within the request. It then works from any greenlet.
    """
    if is_on():
        return lambda message: message
    routes, here = current_app.url_map, request.host_url
    own_hosts = {request.host.lower(), *(urlsplit(origin.url).netloc for origin in origins())}

    def is_refused(link: Link) -> bool:
        address = urljoin(here, link.path)
        parts = urlsplit(address)
        if parts.netloc.lower() not in own_hosts and not is_local_only(address):
            return False
        page = links.page_at(routes, unquote(parts.path))
        return page is not None and _is_free_play(page[0].endpoint, parts.query)

    def without(message: object) -> object:
        match message:
            case StepView(link=Link() as link) | StepReply(link=Link() as link) if is_refused(link):
                return replace(message, link=None)
            case RoomView():
                return replace(message, step=without(message.step))
            case Moment():
                return replace(message, projector=without(message.projector), phone=without(message.phone))
            case Preview():
                return replace(message, moments=[without(moment) for moment in message.moments])
        return message

    return without


def _keep_out() -> ResponseReturnValue | None:
    """Runs before a socket's upgrade, and before a page's link is checked or its cookie tried."""
    if is_on():
        return None
    if _is_free_play(request.endpoint or "", request.query_string.decode(errors="replace")):
        raise RequestError(403, "free_play_off", _OFF)
    if request.endpoint == _HOME:
        return redirect(url_for("learn.index", lang=request.args.get("lang")), 303)
    return None


def _is_free_play(endpoint: str, query: str) -> bool:
    return links.stages_a_table(query) if endpoint == _HOME else endpoint.startswith(_ENDPOINTS)

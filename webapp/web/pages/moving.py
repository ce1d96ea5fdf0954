"""A link that brings a teacher's classes, rooms and lessons to another browser, and the ways to undo it."""

import re
import secrets
from collections.abc import Callable

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webapp.store.access.holdings import HOLDINGS
from webapp.store.access.moving import Moving
from webapp.text import InputError, Text
from webapp.web import limits
from webapp.web.addresses import is_local_only, origins
from webapp.web.callers import owner_of
from webapp.web.identity import asking_owner, browser_owner
from webapp.web.inventory import brought_by, rooms_open_to
from webapp.web.json_io import json_response
from webapp.web.language import day
from webapp.web.pages.entry import NextPage
from webapp.web.pages.handover import answer_to_a_preview, refuse
from webapp.web.room_access import NotTeacherError
from webapp.web.services import database, limit_rate, recheck_access
from webapp.web.way_in import qr_code

blueprint = Blueprint("moving", __name__)
blueprint.app_errorhandler(NotTeacherError)(refuse)

LINK_DAYS = 7
_PAGE, _ARRIVING = "/class/moving", "class/arriving.html"
_ARRIVAL_SHOWN_SECONDS = 600
# Mail and chat programs cut a dash off the end of a link, and add a full stop to it.
_KEY = re.compile("[0-9a-f]*")


class MovingStatus(Struct):
    has_anything: bool
    has_guests: bool
    can_leave: bool
    pending: Text | None
    """Says how long the unused link lasts, if there is one."""
    days: int = LINK_DAYS


class MovingLink(Struct):
    link: str
    qr: str
    local_only: bool
    status: MovingStatus


@blueprint.before_request
def limit_calls() -> None:
    limit_rate(limits.API_CALLS)


def offer_everything(moving: Moving, seconds: int, recovers: bool = False) -> str:
    """A path that works once, within that time."""
    key = secrets.token_hex(16)
    moving.offer(owner_of(key), seconds, recovers)
    return f"{_PAGE}?key={key}"


@blueprint.app_template_global()
def moving_status() -> MovingStatus:
    moving, pending = _moving(asking_owner()), None
    if until := moving.offered_until():
        pending = Text("Your link has not been used yet. It runs out on %(day)s.", day=day(until))
    return MovingStatus(moving.has_anything(), moving.has_guests(), moving.can_leave(), pending)


@blueprint.post("/api/page/moving/link")
def new_link() -> Response:
    if not (moving := _moving(browser_owner())).has_anything():
        raise InputError("nothing_to_bring", Text("This browser has no classes, rooms or lessons yet."))
    limit_rate(limits.NEW_ROOMS)
    link = origins()[0].url + offer_everything(moving, LINK_DAYS * 24 * 3600)
    return json_response(MovingLink(link, qr_code(link), is_local_only(link), moving_status()))


@blueprint.post("/api/page/moving/withdraw")
def withdraw() -> Response:
    _moving(asking_owner()).withdraw()
    return json_response(moving_status())


@blueprint.post("/api/page/moving/shut-out")
def shut_out() -> Response:
    return _take_back(Moving.shut_out_others)


@blueprint.post("/api/page/moving/leave")
def leave() -> Response:
    return _take_back(Moving.leave)


@blueprint.get(_PAGE)
def page() -> ResponseReturnValue:
    """Only a press spends the link, since some mail scanners keep cookies and follow every redirect."""
    if "key" in request.args:
        return answer_to_a_preview() or _claim(_KEY.findall(request.args["key"].strip().lower())[0])
    if "own" in request.args:
        return render_template(_ARRIVING, stage="own")
    moving = _moving(asking_owner())
    if giver := moving.claimed_from():
        counts = {kind.heads.name: len(moving.database.read(kind.of(giver))) for kind in HOLDINGS}
        return render_template(_ARRIVING, stage="offered" if any(counts.values()) else "empty", **counts)
    if giver := moving.arrived_from(_ARRIVAL_SHOWN_SECONDS):
        return render_template(_ARRIVING, stage="arrived", groups=brought_by(giver, moving.owner))
    return render_template(_ARRIVING, stage="spent")


@blueprint.post("/api/page/moving/accept")
def accept() -> Response:
    """The page then says what came of it, so a press that is sent twice does no harm."""
    _moving(browser_owner()).spend_claim()
    return json_response(NextPage(_PAGE))


def _claim(key: str) -> ResponseReturnValue:
    moving = _moving(browser_owner())
    if not (giver := moving.claim(owner_of(key))):
        return render_template(_ARRIVING, stage="spent"), 410
    # The key must not stay in the address bar, where a class could read it.
    return redirect(
        url_for(".page", own=1 if giver == moving.owner else None, lang=request.args.get("lang")), 303
    )


def _take_back(change: Callable[[Moving], None]) -> Response:
    moving = _moving(asking_owner())
    entered = rooms_open_to(moving.owner)
    change(moving)
    recheck_access(*entered)
    return json_response(moving_status())


def _moving(owner: str) -> Moving:
    return Moving(database(), owner)

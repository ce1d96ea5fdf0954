"""Makes a browser one person under `localhost` and under the loopback address, whose cookies it keeps apart.

Pages live at the address. A browser that comes there for the first time, or that asks for `localhost`, is led
through three steps, which add what it owns under the name to what it owns under the address. Only cookies
prove anything, and no token enters a link.
"""

import hmac
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, render_template, request, url_for
from werkzeug.urls import iri_to_uri

from webapp.challenge.challenger import RECORD_TOPIC
from webapp.challenge.record import RECORD, merged_challenges
from webapp.drills.record import DRILL_RECORD, merged_record
from webapp.lessons.progress import LESSON_PROGRESS, merged_progress
from webapp.store import owners
from webapp.web import language
from webapp.web.addresses import EVERYWHERE, is_localhost_shared
from webapp.web.identity import (
    COOKIE_LIFE,
    browser_owner,
    forget_browser,
    gives_cookie,
    hashed_cookie,
    new_token,
)
from webapp.web.inventory import rooms_open_to
from webapp.web.limits import NEW_TABLES
from webapp.web.services import limit_rate, recheck_access, services

blueprint = Blueprint("loopback", __name__, url_prefix="/loopback")

_ADDRESSES = {"127.0.0.1": "127.0.0.1", "localhost": "127.0.0.1", "::1": "[::1]"}
_NOT_PAGES = ("/api/", "/static/", "/healthz", "/loopback/")
_FROM_A_PROXY = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto")
_NONCE = "soft17_nonce"
_NONCE_LIFE = timedelta(minutes=1)
_FOUND, _NOTHING_FOUND = "found", "nothing"
_SECRET = secrets.token_bytes(32)


@dataclass(frozen=True, slots=True)
class _Origins:
    name: str
    address: str
    mark: str
    """The cookie that says what was found under the name. Servers on other ports share cookies."""


def _origins() -> _Origins | None:
    """None if the browser might not reach us under both, as through a proxy or a tunnel to another port."""
    host, port = services().host.lower(), request.environ["SERVER_PORT"]
    address = _ADDRESSES.get(EVERYWHERE.get(host, host))
    if not address or services().public_url or any(name in request.headers for name in _FROM_A_PROXY):
        return None
    end = "" if port == "80" else f":{port}"
    origins = _Origins(f"http://localhost{end}", f"http://{address}{end}", f"soft17_localhost_{port}")
    return origins if _asked() in (origins.name, origins.address) else None


@blueprint.before_app_request
def lead_to_the_address() -> Response | None:
    if not (is_opening_a_page() and (origins := _origins())):
        return None
    arriving = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    if _asked() == origins.name or (arriving and origins.mark not in request.cookies):
        return _go(origins.address + url_for("loopback.start", to=asked_page()))
    return None


@blueprint.after_app_request
def leave_no_mark_on_a_stranger(response: Response) -> Response:
    """Otherwise a reload after an erasure would bring a cookie back."""
    stranger = not (hashed_cookie() or gives_cookie(response) or response.location)
    origins = _origins() if stranger and is_opening_a_page() else None
    if origins and request.cookies.get(origins.mark) == _NOTHING_FOUND:
        response.delete_cookie(origins.mark)
    return response


@blueprint.get("/start")
def start() -> Response:
    """At the address. The nonce ties the steps to this browser, so a forged link plants and takes nothing."""
    origins, nonce = _origins() or abort(404), request.cookies.get(_NONCE) or new_token()
    if is_localhost_shared(origins.address):
        # The other program would be sent the cookie and the nonce.
        response = _go(origins.address + url_for(".finish", to=destination()))
    else:
        response = _go(origins.name + url_for(".collect", nonce=nonce, to=destination()))
        response.set_cookie(_NONCE, nonce, _NONCE_LIFE, httponly=True, samesite="Lax")
    # Marked now, so that a browser that cannot reach the name is not sent there again.
    _mark(response, origins, request.cookies.get(origins.mark, _NOTHING_FOUND))
    return response


@blueprint.get("/collect")
def collect() -> Response:
    """At the name. Its cookie stays, since another server on this machine may know the browser by it."""
    origins, held = _origins() or abort(404), hashed_cookie() or ""
    seal = _seal(held, request.args.get("nonce", ""))
    step = url_for(".finish", held=held, seal=seal, language=language.remembered(), to=destination())
    return _go(origins.address + step)


@blueprint.get("/finish")
def finish() -> Response:
    """At the address."""
    origins, held = _origins() or abort(404), request.args.get("held", "")
    response = _go(origins.address + destination())
    if origins.mark not in request.cookies:
        # A browser that keeps no cookies would start again after a redirect, but not after a refresh.
        return Response(headers={"Refresh": f"0; url={response.location}"}, mimetype="text/plain")
    nonce, seal = request.cookies.get(_NONCE), request.args.get("seal", "")
    if not (nonce and hmac.compare_digest(seal.encode(), _seal(held, nonce).encode())):
        return response
    response.delete_cookie(_NONCE)
    if held:
        _take_over(held)
    if (spoken := request.args.get("language")) and not language.remembered():
        language.remember(response, spoken)
    if held or spoken:
        _mark(response, origins, _FOUND)
    return response


def way_to_forget(erased: list[str]) -> str | None:
    """Where a browser must go after those owners are erased, if it keeps anything under the name."""
    origins = _origins()
    if origins and request.cookies.get(origins.mark) == _FOUND:
        return origins.name + url_for("loopback.forget", erased=erased)
    return None


@blueprint.get("/forget")
def forget() -> Response:
    """At the name. Only the erasure knew the cookie's hash, so no other link can take a cookie away."""
    response = _go((_origins() or abort(404)).address + url_for(".erased"))
    if hashed_cookie() in (None, *request.args.getlist("erased")):
        forget_browser(response)
    return response


@blueprint.get("/erased")
def erased() -> str:
    return render_template("erased.html")


def _take_over(held: str) -> None:
    limit_rate(NEW_TABLES)
    store, owner = services().rooms.store, browser_owner()
    if (old := owners.resolve(store.database, held)) != owner:
        entered = rooms_open_to(old)
        owners.merge(store.database, old, owner, merge_progress)
        # A console that is open under the name has to reload, as its socket speaks for the old owner.
        recheck_access(*entered)


def _asked() -> str:
    return request.host_url.rstrip("/").lower()


def is_opening_a_page() -> bool:
    return (
        request.method == "GET"
        and "text/html" in request.accept_mimetypes.values()
        and "Authorization" not in request.headers
        and not request.path.startswith(_NOT_PAGES)
    )


def asked_page() -> str:
    return urlsplit(request.url)._replace(scheme="", netloc="").geturl()


def destination() -> str:
    """It follows an origin, which only a slash keeps it from changing."""
    path = request.args.get("to", "")
    return path if path.startswith("/") and path.isprintable() else "/"


def _seal(held: str, nonce: str) -> str:
    return hmac.new(_SECRET, f"{held} {nonce}".encode(), "sha256").hexdigest()


def _mark(response: Response, origins: _Origins, finding: str) -> None:
    response.set_cookie(origins.mark, finding, COOKIE_LIFE, httponly=True, samesite="Lax")


def _go(address: str) -> Response:
    """Not a page, which would remember a `lang` under the name."""
    return Response(status=303, headers={"Location": iri_to_uri(address)}, mimetype="text/plain")


def merge_progress(topic: str, one: str, other: str) -> str:
    """Of two stored documents. If they cannot be read or merged, the first stays."""
    with suppress(ValueError):
        if topic.startswith("lesson/"):
            return LESSON_PROGRESS.encode(merged_progress(*map(LESSON_PROGRESS.decode, (one, other))))
        if topic.startswith("drills/"):
            return DRILL_RECORD.encode(merged_record(*map(DRILL_RECORD.decode, (one, other))))
        if topic == RECORD_TOPIC:
            return RECORD.encode(merged_challenges(*map(RECORD.decode, (one, other))))
    return one

"""Finds out whether a browser keeps cookies, before a page opens a table or spends a link for it."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.web.identity import NO_COOKIE, give_cookie, hashed_cookie
from webapp.web.loopback import asked_page, destination, is_opening_a_page

blueprint = Blueprint("cookie_check", __name__)

_PATH = "/cookie-check"


@blueprint.before_app_request
def try_a_cookie() -> ResponseReturnValue | None:
    """Other pages only give the cookie, and the first call that comes without it is refused."""
    makes_something = request.endpoint in ("tables.home", "tables.play") or (
        request.endpoint in ("teaching.console", "moving.page") and "key" in request.args
    )
    if not (makes_something and is_opening_a_page()) or hashed_cookie():
        return None
    give_cookie()
    return redirect(f"{_PATH}?{urlencode({'to': asked_page()})}", 303)


@blueprint.get(_PATH)
def check() -> ResponseReturnValue:
    # A browser takes two slashes, or a backslash, as the start of another site's name.
    page = "/" + destination().lstrip("/\\")
    if hashed_cookie():
        return redirect(page, 303)
    return render_template("no_cookies.html", problem=NO_COOKIE, page=page), 403

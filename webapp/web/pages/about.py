"""The page for a head teacher or a parent. What it says is of this very server."""

import time

from flask import Blueprint, render_template

from webapp.lessons.library import PLAN_ENTRIES
from webapp.store.sqlite.database import SqliteDatabase
from webapp.web.addresses import origins
from webapp.web.identity import COOKIE_LIFE
from webapp.web.services import database, services

blueprint = Blueprint("about", __name__)


@blueprint.get("/about")
def page() -> str:
    return render_template(
        "about.html",
        plans=PLAN_ENTRIES,
        address=origins()[0].url,
        now=int(time.time()),
        is_one_file=isinstance(database(), SqliteDatabase),
        is_behind_proxy=bool(services().public_url),
        cookie_days=COOKIE_LIFE.days,
    )

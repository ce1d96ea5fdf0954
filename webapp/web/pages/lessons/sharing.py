"""Gives a lesson's link for self-study, and takes it back."""

from flask import Blueprint, Response, url_for
from msgspec import Struct

from webapp.lessons.catalogue import STUDY_SLUGS
from webapp.lessons.library import Entry
from webapp.lessons.sharing import SharedLesson
from webapp.store.own_lessons.sharing import SharingStore
from webapp.text import InputError, Text
from webapp.web import limits
from webapp.web.addresses import follows_networks, is_local_only, origins
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.lessons.access import lesson_at
from webapp.web.services import database, limit_rate
from webapp.web.way_in import qr_code

blueprint = Blueprint("sharing", __name__)


class _Wish(Struct, forbid_unknown_fields=True):
    shared: bool | None = None
    """None changes nothing."""


class StudyLink(Struct):
    network: str
    address: str
    qr: str


class Sharing(Struct):
    is_shared: bool
    path: str
    links: list[StudyLink]
    """One for each network, the likeliest first."""
    warning: Text | None


@blueprint.app_template_global()
def study_slug(entry: Entry) -> str | None:
    """None for a built-in plan, which is for a class."""
    if entry.record:
        return entry.record.share
    return STUDY_SLUGS.get(entry.key)


@blueprint.post("/api/page/lessons/<key>/sharing")
def share(key: str) -> Response:
    limit_rate(limits.API_CALLS)
    entry, wish = lesson_at(key), read_body(_Wish).shared
    if not (slug := study_slug(entry)):
        raise InputError("not_for_study", Text("Make a copy of this plan, and share that."))
    is_shared = entry.record.is_shared if entry.record else True
    if entry.record and wish is not None:
        store, is_shared = SharingStore(database()), wish
        if wish:
            entry.ready()
            # So that there is always an edition, whatever becomes of the draft.
            SharedLesson(store, entry.record).begin()
        store.set_shared(entry.record.id, wish)
    path, offered = url_for("learn.lesson_page", slug=slug), origins()
    links = [StudyLink(each.label, each.url + path, qr_code(each.url + path)) for each in offered]
    return json_response(Sharing(is_shared, path, links, _warning(offered[0].url)))


def _warning(origin: str) -> Text | None:
    if not is_local_only(origin):
        return None
    if follows_networks():
        return Text("This computer is on no network, so the link works only here. Join a Wi-Fi first.")
    return Text("Only this computer can reach it. For other devices, start the server with --lan.")

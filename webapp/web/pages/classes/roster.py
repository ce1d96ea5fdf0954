"""The list of a class’s students, and their slips."""

from flask import Blueprint, Response, render_template, request, url_for
from msgspec import Struct

from webapp.school import pasted_list
from webapp.school.erasing import remove_member
from webapp.school.roster import add_names, merge_members, rename_member, renew_code, sort_out
from webapp.store.pacing import paced
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import Member, MemberStore
from webapp.store.school.roster import RosterStore
from webapp.text import InputError
from webapp.web.addresses import follows_networks
from webapp.web.json_io import json_response, read_body
from webapp.web.limits import MAX_LIST_BODY_BYTES, PREVIEWS, PRINTS
from webapp.web.pages.classes.access import member_of, own_class
from webapp.web.pages.entry import NextPage
from webapp.web.services import database, limit_rate, recheck_class, services
from webapp.web.way_in import choose_origin, qr_code, way_in

blueprint = Blueprint("roster", __name__)
_CALLS = "/api/page/classes/<class_id>"


class ListBody(Struct, forbid_unknown_fields=True):
    text: str
    columns: list[int] | None = None
    is_across: bool | None = None
    is_swapped: bool = False


class ListPreview(Struct):
    markup: str


class NamesBody(Struct, forbid_unknown_fields=True):
    names: str
    """One to a line, as the preview found them."""


class DoorBody(Struct, forbid_unknown_fields=True):
    is_open: bool


class OriginBody(Struct, forbid_unknown_fields=True):
    origin: str


class NameBody(Struct, forbid_unknown_fields=True):
    name: str


class MergeBody(Struct, forbid_unknown_fields=True):
    other: str


@blueprint.get("/classes/<class_id>/students")
def students(class_id: str) -> str:
    group = own_class(class_id)
    return render_template(
        "classes/roster/students.html",
        group=group,
        members=MemberStore(database()).of_class(group.id),
        way=way_in(group),
        follows_networks=follows_networks(),
        added=request.args.get("added", type=int),
        longest_list=pasted_list.LONGEST_LIST,
        too_long=pasted_list.TOO_LONG,
    )


@blueprint.get("/classes/<class_id>/students/<member_id>/manage")
def manage(class_id: str, member_id: str) -> str:
    group = own_class(class_id)
    member = member_of(group, member_id)
    others = [each for each in MemberStore(database()).of_class(group.id) if each.id != member.id]
    done = request.args.get("done")
    return render_template("classes/roster/manage.html", group=group, member=member, others=others, done=done)


@blueprint.get("/classes/<class_id>/slips")
def slips(class_id: str) -> str:
    group, only = own_class(class_id), request.args.get("student")
    limit_rate(PRINTS)
    listed = [member_of(group, only)] if only else MemberStore(database()).of_class(group.id)
    way = way_in(group)
    made = [(each, qr_code(way.origin + url_for("joining.form", code=each.code))) for each in paced(listed)]
    return render_template(
        "classes/roster/slips.html", group=group, way=way, follows_networks=follows_networks(), slips=made
    )


@blueprint.post(f"{_CALLS}/door")
def set_door(class_id: str) -> Response:
    group = own_class(class_id)
    ClassStore(database()).change(group.id, is_open=read_body(DoorBody).is_open)
    return json_response({})


@blueprint.post(f"{_CALLS}/origin")
def set_origin(class_id: str) -> Response:
    choose_origin(own_class(class_id), read_body(OriginBody).origin)
    return _to_the_list(class_id, "origin")


@blueprint.post(f"{_CALLS}/list-preview")
def preview(class_id: str) -> Response:
    group = own_class(class_id)
    limit_rate(PREVIEWS)
    _make_room_for_a_list()
    body = read_body(ListBody)
    choices = pasted_list.ListChoices(body.columns, body.is_across, body.is_swapped)
    reading = pasted_list.read_list(body.text, choices)
    new, known = sort_out(reading.names, MemberStore(database()).of_class(group.id))
    shown = {"group": group, "reading": reading, "choices": choices, "new": new, "known": known}
    return json_response(ListPreview(render_template("classes/roster/preview.html", **shown)))


@blueprint.post(f"{_CALLS}/students")
def add(class_id: str) -> Response:
    group = own_class(class_id)
    _make_room_for_a_list()
    added = add_names(MemberStore(database()), group.id, read_body(NamesBody).names.splitlines())
    return json_response(NextPage(url_for(".students", class_id=group.id, added=len(added), _anchor="news")))


@blueprint.post(f"{_CALLS}/students/<member_id>/rename")
def rename(class_id: str, member_id: str) -> Response:
    member = member_of(own_class(class_id), member_id)
    rename_member(services().rooms, member, read_body(NameBody).name)
    return _to_the_student(member, "renamed")


@blueprint.post(f"{_CALLS}/students/<member_id>/renew")
def renew(class_id: str, member_id: str) -> Response:
    member = member_of(own_class(class_id), member_id)
    renew_code(RosterStore(database()), member)
    recheck_class(class_id)
    return _to_the_student(member, "renewed")


@blueprint.post(f"{_CALLS}/students/<member_id>/merge")
def merge(class_id: str, member_id: str) -> Response:
    group = own_class(class_id)
    kept = member_of(group, member_id)
    merge_members(services().rooms, kept, member_of(group, read_body(MergeBody).other))
    recheck_class(class_id)
    return _to_the_student(kept, "merged")


@blueprint.post(f"{_CALLS}/students/<member_id>/remove")
def remove(class_id: str, member_id: str) -> Response:
    remove_member(services().rooms, member_of(own_class(class_id), member_id))
    recheck_class(class_id)
    return _to_the_list(class_id, "list")


def _make_room_for_a_list() -> None:
    """Call it before the request's body is read."""
    if (request.content_length or 0) > MAX_LIST_BODY_BYTES:
        raise InputError("too_large", pasted_list.TOO_LONG)
    request.max_content_length = MAX_LIST_BODY_BYTES


def _to_the_list(class_id: str, focus: str) -> Response:
    return json_response(NextPage(url_for(".students", class_id=class_id, _anchor=focus)))


def _to_the_student(member: Member, done: str) -> Response:
    page = url_for(".manage", class_id=member.class_id, member_id=member.id, done=done, _anchor="news")
    return json_response(NextPage(page))

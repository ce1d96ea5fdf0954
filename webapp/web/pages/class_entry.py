"""Finds out which student of a class is at this device, and signs them in. A device is one person's."""

from typing import Literal

from flask import render_template
from msgspec import Struct

from webapp.classroom.room.codes import ALPHABET, read_code
from webapp.school.codes import PERSONAL_CODE_LENGTH
from webapp.school.entering import enrol
from webapp.store.errors import ConflictError
from webapp.store.rooms import RoomRecord
from webapp.store.school.classes import ClassRecord
from webapp.store.school.members import Member, MemberStore
from webapp.text import Text
from webapp.text.names import is_called, read_name
from webapp.web.errors import RequestError
from webapp.web.identity import browser_owner
from webapp.web.pages.entry import WhoIsThis
from webapp.web.pages.work.access import sign_out, signed_in, signed_in_classes
from webapp.web.room_access import look_up
from webapp.web.services import database, recheck_class, services

_NO_SUCH_STUDENT = Text("That personal code does not work. Check it, or ask your teacher for it.")


class Joining(Struct, forbid_unknown_fields=True):
    """After the code and the name come the answers to what the page has asked."""

    code: str = ""
    name: str = ""
    asked_for: str = ""
    """The code of the room without a class for which the page has asked who this is."""
    found: str = ""
    """The ids of those who were signed in when the form was shown, so not by an earlier press of it."""
    personal: str | None = None
    earlier: Literal["", "me", "other"] = ""
    """Who it is that was signed in already."""
    namesake: Literal["", "yes"] = ""


def personal_code_in(body: Joining) -> str | None:
    """One that was typed as the name must not become a name, which the whole class would see."""
    as_name = read_code(body.name)
    is_a_code = len(as_name) == PERSONAL_CODE_LENGTH and set(as_name) <= set(ALPHABET)
    return as_name if is_a_code and body.personal is None else body.personal


def member_with_code(typed: str, group: ClassRecord | None = None) -> Member:
    """Raises RequestError."""

    def find(code: str) -> Member | None:
        member = MemberStore(database()).with_code(code)
        return member if member and (not group or member.class_id == group.id) else None

    return look_up(typed, find, RequestError(404, "no_such_student", _NO_SUCH_STUDENT))


def already_in(group: ClassRecord, body: Joining) -> Member | None:
    """Whoever is signed in to the class, unless a name has been typed that could be somebody else's."""
    member = next((each for each in signed_in() if each.class_id == group.id), None)
    if not member or not body.name.strip():
        return member
    return member if member.id not in body.found.split() and is_called(member.name, body.name) else None


def enter_as(member: Member, body: Joining) -> Member | WhoIsThis:
    """For one who has given their personal code."""
    owner, earlier = browser_owner(), signed_in()
    if any(each.id == member.id for each in earlier):
        return member
    if body.earlier == "other" or any(each.class_id == member.class_id for each in earlier):
        sign_out(earlier)
    elif earlier and not body.earlier:
        return _ask_about_earlier(body, member.name, is_classmate=False)
    try:
        MemberStore(database()).sign_in(owner, member)
    except ConflictError:
        raise RequestError(404, "no_such_student", _NO_SUCH_STUDENT) from None
    recheck_class(member.class_id)
    return member


def enter_by_name(group: ClassRecord, body: Joining, record: RoomRecord | None) -> Member | WhoIsThis:
    """`record` is the class's room, if it was its code that was typed."""
    owner, earlier, name = browser_owner(), signed_in(), read_name(body.name)
    # The first half of a double click may have signed them in by now.
    if member := already_in(group, body):
        return member
    is_classmate = any(each.class_id == group.id for each in earlier)
    if body.earlier == "other":
        sign_out(earlier)
    elif is_classmate or (earlier and not body.earlier):
        return _ask_about_earlier(body, name, is_classmate)
    room = services().rooms.running(record) if record else None
    if not (member := enrol(MemberStore(database()), group, owner, name, bool(body.namesake), room)):
        return WhoIsThis(render_template("class/ask_code.html", body=body, name=name, group=group))
    recheck_class(group.id)
    return member


def _ask_about_earlier(body: Joining, name: str, is_classmate: bool) -> WhoIsThis:
    classes = signed_in_classes()
    facts = {"body": body, "name": name, "is_classmate": is_classmate, "classes": classes}
    facts["is_same_name"] = is_called(classes[0][0].name, name) if is_classmate and classes else False
    return WhoIsThis(render_template("class/ask_earlier.html", **facts))

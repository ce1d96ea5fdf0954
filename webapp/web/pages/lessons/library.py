"""Adds lessons to a teacher's library, hands them out as files, and deletes them."""

import re
import unicodedata
from io import BytesIO

from flask import Blueprint, Response, request, send_file, url_for
from msgspec import Struct

from webapp.classroom.lesson import NO_SUCH_LESSON, Lesson
from webapp.lessons.files import write_file
from webapp.lessons.improvised import lesson_of
from webapp.text import Text, Words
from webapp.web import limits
from webapp.web.errors import RequestError
from webapp.web.identity import browser_owner, program_or_browser
from webapp.web.json_io import json_response, read_body
from webapp.web.language import day, translator
from webapp.web.pages.entry import NextPage
from webapp.web.pages.lessons.access import lesson_at, library_of, make_room_for_a_lesson, read_sent_file
from webapp.web.room_access import own_room
from webapp.web.services import limit_rate, services

blueprint = Blueprint("library", __name__)

_LONGEST_FILE_NAME = 50
"""In characters, of up to four bytes each. File systems allow 255 bytes."""
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\w")


class _NewLesson(Struct, forbid_unknown_fields=True):
    copy_of: str | None = None


@blueprint.before_request
def limit_calls() -> None:
    limit_rate(limits.API_CALLS)


@blueprint.post("/api/page/lessons")
def create() -> Response:
    key, library = read_body(_NewLesson).copy_of, library_of(browser_owner())
    limit_rate(limits.NEW_LESSONS)
    if key:
        entry = library.add_copy(lesson_at(key).lesson, translator())
    else:
        entry = library.add(Lesson(Words(""), Words(""), ()))
    return json_response(NextPage(entry.address))


@blueprint.post("/api/page/lesson-files")
def upload() -> Response:
    """The body is the file itself, so that its encoding is ours to find."""
    make_room_for_a_lesson()
    library = library_of(browser_owner())
    limit_rate(limits.NEW_LESSONS)
    return json_response(NextPage(library.add(read_sent_file(request.get_data())).address))


@blueprint.post("/api/page/rooms/<room_id>/lesson")
def save_room(room_id: str) -> Response:
    record, library = own_room(room_id), library_of(program_or_browser())
    limit_rate(limits.NEW_LESSONS)
    untitled = Text("Lesson of %(day)s", day=day(record.created_at))
    lesson = lesson_of(services().rooms.store, record, untitled)
    return json_response(NextPage(library.add_copy(lesson, translator()).address))


@blueprint.get("/lessons/<key>/lesson.toml")
def download(key: str) -> Response:
    lesson, language = lesson_at(key).lesson, translator()
    content, name = write_file(lesson, language).encode(), file_name(lesson.title.render(language))
    return send_file(BytesIO(content), "application/toml", as_attachment=True, download_name=name)


@blueprint.post("/api/page/lessons/<key>/delete")
def delete(key: str) -> Response:
    if not library_of(program_or_browser()).delete(key):
        raise RequestError(404, "no_such_lesson", NO_SUCH_LESSON)
    return json_response(NextPage(url_for("teaching.index", deleted="lesson")))


def file_name(title: str) -> str:
    """The title's words, in any script, and nothing that a file system or a header could trip over."""
    spaced = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in title.lower())
    stem = "-".join(spaced.split())[:_LONGEST_FILE_NAME].rstrip("-")
    return f"{stem}.toml" if stem and not _WINDOWS_DEVICE.fullmatch(stem) else "lesson.toml"

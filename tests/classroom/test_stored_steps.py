"""A room keeps its own copy of a lesson, which nothing that happens to the original can change."""

import hashlib
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.long_rooms import Teaching, listener, opened
from webapp import paths
from webapp.classroom.lesson import no_lesson
from webapp.classroom.room import requests
from webapp.classroom.room.state import Room
from webapp.classroom.room.stored import upgrades
from webapp.classroom.room.stored.log import ROOM_ENTRY
from webapp.lessons.catalogue import PLANS
from webapp.lessons.plain_form import to_plain
from webapp.text import Language, Words
from webapp.text.catalogues import offers

PLAN = PLANS["soft-and-hard"]
EDITED = replace(PLAN, title=Words("Edited"), steps=PLAN.steps[:0:-1])
RELEASED = {
    "soft-and-hard": "checks - demo questions questions - demo class-plays class-plays duplicate checks -",
    "counting": "checks - - demo count-check - questions demo class-plays checks -",
}
DIGESTS = {"soft-and-hard": "f6e0309d76c7", "counting": "aa7507838736"}


def follow(teaching, key, find):
    teaching.room.direct(listener(), requests.Follow(f"follow {teaching.room.state.seq}", key), find)
    return teaching.room.state.lesson


def test_a_lesson_is_taken_afresh_until_it_is_begun_and_then_stays(store):
    teaching = Teaching(store.database, students=0)
    follow(teaching, "mine", lambda _: EDITED)
    assert str(follow(teaching, "mine", no_lesson).title) == "Edited"
    begun = follow(teaching, "mine", lambda _: PLAN)
    teaching.do(requests.Go, 1)
    assert follow(teaching, None, no_lesson) is None
    assert follow(teaching, "mine", lambda _: EDITED) == begun
    again, _heard = opened(store.database, teaching.record)
    assert (again.state.lesson, str(again.state.running.step.title)) == (begun, "An ace is 11 or 1")


def test_the_copy_of_a_built_in_lesson_needs_no_catalogue(store):
    teaching = Teaching(store.database, students=0)
    teaching.do(requests.Follow, "soft-and-hard")
    copy = opened(store.database, teaching.record)[0].state.lesson
    for code, offered in offers(paths.TRANSLATIONS).items():
        assert to_plain(copy, Language(code=code)) == to_plain(PLAN, offered.language)


@pytest.mark.parametrize("key", RELEASED)
def test_a_room_that_kept_no_copy_gets_the_plan_of_its_day(key):
    room = Room()
    room.apply(ROOM_ENTRY.decode(f'[{{"type": "followed", "plan": "{key}"}}]'))
    room.apply(ROOM_ENTRY.decode(f'[{{"type": "began/2", "plan": "{key}", "place": 1, "activity": null}}]'))
    kinds = [step.activity.__struct_config__.tag if step.activity else "-" for step in room.lesson.steps]
    assert (kinds, room.running.step) == (RELEASED[key].split(), room.lesson.steps[1])
    frozen = (Path(upgrades.__file__).with_name("released_plans") / f"{key}.json").read_text("utf-8")
    assert hashlib.sha256(frozen.encode()).hexdigest()[:12] == DIGESTS[key]

"""The kind of question and the activity that the manual shows each work as one new file."""

import re

import pytest

from tests.support.classes import Classroom
from tests.support.servers import ROOT, Server

KIND, ACTIVITY = re.findall(r"(?ms)^```python\n(.*?)^```", (ROOT / "docs/architecture.md").read_text("utf-8"))
IMPORTS = """
from __future__ import annotations
from msgspec import Struct
from webapp.engine.cards import DECK, Cards
from webapp.engine.dealer import must_draw
from webapp.engine.hand import value_of
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.boards import cards
from webapp.questions.hands import working
from webapp.questions.kinds.soft_or_hard import SoftOrHard
from webapp.questions.marking import choices
from webapp.questions.model import Question, QuickCase
from webapp.text import Text
"""
ROOM_IMPORTS = """
from webapp.classroom.activity import Activity, Offer, Press
from webapp.classroom.room import events
from webapp.classroom.lesson import LessonStep
"""


@pytest.fixture
def room(tmp_path):
    prelude = ["from gevent import monkey; monkey.patch_all()"]
    for package, source in ("questions.kinds", KIND), ("classroom.activities", ROOM_IMPORTS + ACTIVITY):
        (folder := tmp_path / package).mkdir()
        (folder / "example.py").write_text(IMPORTS + source, "utf-8")
        prelude.append(f"import webapp.{package}; webapp.{package}.__path__.append({str(folder)!r})")
    with Server(tmp_path, prelude="\n".join(prelude)) as server:
        yield Classroom(server)
    assert "Traceback" not in server.output


def test_both_are_offered_asked_marked_stored_and_reported(room):
    ada, teacher = room.join("Ada"), room.teacher
    console = room.server.request("GET", f"/class/{room.id}", **room.key).text
    assert "Does the dealer draw?" in console
    assert "Two 17s" in console

    teacher.start("questions", kind="dealer-draws", hands=["10S 6H"])
    ada.answer("yes")
    teacher.next()
    teacher.start("two-seventeens")
    for _ in range(2):
        ada.answer("soft")
        teacher.next(2)

    room.server.kill()
    room.server.start()
    assert [(row["prompt"], row["answer"], row["right"]) for row in room.rows("questions.csv")] == [
        ("Does the dealer draw?", "Yes", "1"),
        ("Is this hand soft or hard?", "Soft", "1"),
        ("Is this hand soft or hard?", "Hard", "0"),
    ]

"""The editor's routes. tests/lessons/test_editing.py has what each change does."""

import pytest

from tests.support.devices import Device


@pytest.fixture
def teacher(server):
    return Device(server).under("127.0.0.1")


def test_a_built_in_lesson_cannot_be_changed(teacher):
    answer = teacher.post("lessons/counting/change", change={"type": "remove", "step": "before"})
    assert answer["error"]["code"] == "built_in"


def test_a_long_step_fits_a_request_and_a_staged_hand_is_worked_out(teacher):
    lesson = teacher.post("lessons")["page"].lstrip("/")
    values = {"type": "hand", "ask": "total", "cards": "AS 6H KD", "notes": ["x" * 1000] * 20}
    added = teacher.post(
        f"{lesson}/change", change={"type": "add", "step": "a", "values": values, "after": None}
    )
    assert (added["outcome"], added["lesson"]["ways"]) == ("saved", {"undo": 1, "redo": None})
    worked = teacher.post(f"{lesson}/worked-out", step="a")["worked"]
    assert worked["answer"] == "17"
    assert [option["label"] for option in worked["options"] if option["belief"]] == ["27", "20"]
    assert teacher.post(f"{lesson}/worked-out", step="gone") == {"worked": None}

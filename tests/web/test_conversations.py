"""What a release answered, every later one answers. These recordings are never made again."""

import json

import pytest

from tests.support.conversations import assert_honours, converse
from tests.support.servers import ROOT

RECORDINGS = sorted((ROOT / "tests/data/conversations").glob("*.jsonl"))


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda recording: recording.stem)
def test_a_recorded_conversation_is_honoured(server, recording):
    steps = [json.loads(line) for line in recording.read_text("utf-8").splitlines()]
    for line, (step, reply) in enumerate(zip(steps, converse(server, steps), strict=True), 1):
        assert_honours(reply, step["reply"], f"line {line}")


@pytest.mark.parametrize(
    "reply", [{}, {"a": [1]}, {"a": [1, 2.1]}, {"a": [True, 2.0]}, {"a": [1, 2.0], "id": 1}]
)
def test_a_reply_that_has_lost_or_changed_anything_is_noticed(reply):
    recorded = {"a": [1, 2.0], "id": "x"}
    assert_honours({"a": [1, 2.0], "id": "y", "new": 0}, recorded)
    with pytest.raises(AssertionError):
        assert_honours({"id": "x", **reply}, recorded)

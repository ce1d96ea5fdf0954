"""Holds a recorded conversation with the API again. Later releases may add to a reply, and reword it."""

import json

import pytest

from tests.support.servers import heard

# Their values are sentences, or are new each time.
FREE = {
    "message",
    "explanation",
    "note",
    "reason",
    "reasons",
    "why_not",
    "disagreement",
    "id",
    "socket",
    "token",
}
FREE |= {"join_url", "projector_url", "teacher_url", "roster_csv_url"}


def converse(server, steps):
    """Each step's reply. A step is a `post`, a `connect` to the newest table, a `send`, or a `hear`."""
    for step in steps:
        if "post" in step:
            status, body = server.post(step["post"], **step["body"])
            if "socket" in body:
                table = body
            # A room's code is new each time, and an error's is not.
            yield {"status": status, "body": body | ({"code": bool(body["code"])} if "code" in body else {})}
        elif "connect" in step:
            player = server.sit(table)
            yield player.state
        elif "hear" in step:
            yield heard(player, step["hear"])
        else:
            player.socket.send(json.dumps(step["send"]))
            yield player.wait_for(lambda message: "ack" in message)


def assert_honours(reply, recorded, at="reply"):
    if isinstance(recorded, dict):
        assert recorded.keys() <= reply.keys(), at
        for name, part in recorded.items():
            if name in FREE:
                assert type(reply[name]) is type(part), f"{at}.{name}"
            else:
                assert_honours(reply[name], part, f"{at}.{name}")
    elif isinstance(recorded, list):
        assert len(reply) == len(recorded), at
        for place, part in enumerate(recorded):
            assert_honours(reply[place], part, f"{at}[{place}]")
    elif isinstance(recorded, float):
        assert reply == pytest.approx(recorded, abs=1e-9), at
    else:
        assert (reply, type(reply)) == (recorded, type(recorded)), at

"""Asks any route of the application."""

import websocket

from webapp.web.app import create_app

APP = create_app(services=None)
BODIES = {
    **{name: {"name": "Renamed"} for name in ("roster.rename", "class_settings.rename", "teaching.rename")},
    **{name: {"name": "New"} for name in ("classes.start", "classes.start_for_a_program")},
    "assigning.assign": {"kind": "drill", "drill": "total", "goal": "3"},
    "assigning.move_due_date": {"due": "2031-05-06", "zone": "UTC"},
    "roster.set_door": {"is_open": False},
    "roster.set_origin": {"origin": "http://gone.test"},
    "roster.preview": {"text": "Newcomer"},
    "roster.add": {"names": "Newcomer"},
    **{
        f"work_{call}": {"id": "old"}
        for call in ("drill.calls.start", "shoe.calls.look", "shoe.calls.review")
    },
    **{f"work_{call}": {"id": "old", "answer": "1"} for call in ("drill.calls.answer", "shoe.calls.count")},
    "work_shoe.calls.play": {"id": "old", "action": "stand"},
}
"""For the calls about a class that take no empty body. Ids are added by the caller."""


def attempt(server, rule, path, headers, body):
    """The status and the text."""
    if not rule.websocket:
        [method] = rule.methods - {"HEAD", "OPTIONS"}
        response = server.request(method, path, body if method == "POST" else None, **headers)
        return response.status, response.text
    try:
        connection = server.open_socket(path, headers)
    except websocket.WebSocketBadStatusException as refusal:
        return refusal.status_code, ""
    first = connection.recv()
    connection.shutdown()
    return 101, first

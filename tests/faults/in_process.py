"""The application without a server around it, for a test that makes thousands of requests."""

import json
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import Mock, patch

from simple_websocket import ConnectionClosed

from tests.support import histories
from webapp.web.transport.http_server import GUARD_KEY


class Line:
    """In the place of a websocket. It says its messages, keeps what it hears, and hangs up."""

    unread_messages = 0

    def __init__(self, messages):
        self.messages, self.heard = list(messages), []

    def start(self, _protocol):
        pass

    def hang_up(self, *_reason):
        self.messages.clear()

    def send_text(self, text):
        self.heard.append(text.decode())

    def receive(self):
        if not self.messages:
            raise ConnectionClosed
        return json.dumps(self.messages.pop(0))


class InProcess:
    """It takes requests as `Server` does."""

    def __init__(self, lobby):
        self.database = lobby.store.database
        self.app = histories.Browser(lobby).client.application
        self.client = self.app.test_client(use_cookies=False)

    def request(self, method, path, body=None, **headers):
        response = self.client.open(path, "http://127.0.0.1", method=method, data=body, headers=headers)
        return SimpleNamespace(status=response.status_code, headers=response.headers, text=response.text)

    def talk(self, path, *messages, **headers):
        """The text is a refusal's, or else all that the socket heard."""
        line, upgrade = Line(messages), {"Connection": "Upgrade", "Upgrade": "websocket"}
        response = self.client.get(
            path, "http://127.0.0.1", headers=headers | upgrade, environ_overrides={GUARD_KEY: line}
        )
        text = response.text + "\n".join(line.heard)
        return SimpleNamespace(status=response.status_code, headers=response.headers, text=text)


@contextmanager
def in_process(location):
    with (
        patch("flask_sock.Server", Mock(return_value=Mock(mode="werkzeug"))),
        patch("webapp.web.services.CALL_SPACING_SECONDS", 0),
        histories.open_lobby(location) as lobby,
    ):
        yield InProcess(lobby)

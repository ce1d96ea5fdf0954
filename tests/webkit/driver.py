"""Debian's WebKitGTK on a virtual screen, driven over WebDriver. Playwright drives only its own WebKit."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from tests.support.servers import PATIENCE, eventually, free_port

IS_INSTALLED = all(shutil.which(name) for name in ("WebKitWebDriver", "Xvfb"))
ESCAPE = "\ue00c"

_SHOWN = "return [...document.querySelectorAll(arguments[0])].filter((node) => node.getClientRects().length)"


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, ""
        self.session = "/" + self.call("POST", "", capabilities={})["sessionId"]

    def call(self, method, path, **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, f"/session{self.session}{path}", json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def run(self, script, *arguments):
        return self.call("POST", "/execute/sync", script=script, args=arguments)

    def goto(self, address):
        self.call("POST", "/url", url=address)

    def texts(self, selector):
        """Of the matches that are on show."""
        return self.run(f"{_SHOWN}.map((node) => node.textContent.trim())", selector)

    def sees(self, selector, text=""):
        eventually(lambda: any(text in each for each in self.texts(selector)))

    def click(self, selector):
        [element] = eventually(lambda: self.run(_SHOWN, selector))[0].values()
        self.call("POST", f"/element/{element}/click")

    def type(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("POST", "/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])


@contextmanager
def webkit(home):
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True)
        display, port = screen.stdout.readline().strip(), free_port()
        # A bare environment keeps the user's proxy, language and desktop out of it.
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": f":{display}"}
        start(
            "WebKitWebDriver", f"--port={port}", env={**environment, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        )
        eventually(lambda: _listens(port))
        browser = WebKit(port)
        stack.callback(browser.call, "DELETE", "")
        yield browser


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

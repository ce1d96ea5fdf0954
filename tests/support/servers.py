"""A real server in its own process, and a program that plays against it over real sockets."""

import itertools
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import websocket

from tests.support.selection import skip_if_quick

ROOT = Path(__file__).resolve().parents[2]
SOFT17 = (sys.executable, "-m", "webapp")
PATIENCE = 90  # seconds
WORKER_PATIENCE = 330
"""A request may wait for a worker, which on a busy machine is the last to get the processor."""


_OWN_PORTS = itertools.cycle(range(11_000 + os.getpid() % 200 * 100, 32_000)[:100])


def free_port():
    """From below the ports that the system hands out, so that no parallel test takes it during a restart."""
    for port in itertools.islice(_OWN_PORTS, 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("No port is free")


def eventually(probe):
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
    return found


def next_message(connection):
    """The server's pings would keep a socket's own time-out from ever running out."""
    deadline = time.monotonic() + PATIENCE
    while (frame := connection.recv_data(control_frame=True))[0] == websocket.ABNF.OPCODE_PING:
        assert time.monotonic() < deadline, "Nothing came"
    if frame[0] == websocket.ABNF.OPCODE_CLOSE:
        raise ConnectionError("The server closed the socket")
    return json.loads(frame[1])


def soft17(*arguments):
    skip_if_quick()
    return subprocess.run([*SOFT17, *arguments], capture_output=True, encoding="utf-8", timeout=PATIENCE)


_PATCHED = "from gevent import monkey; monkey.patch_all()\n"
# `del` fails if the name has gone, where setting it would do nothing.
_REPLACE = "import {0} as module; del module.{1}; module.{1} = {2}\n"
_NO_WARM_UP = _REPLACE.format("webapp.jobs.warm_up", "WarmUp.run", "lambda *parts: None")
# A test's client reads one socket at a time, and on a slow machine these would end the others meanwhile.
_WAITS_FOR_CLIENTS = {
    "PING_SECONDS": "webapp.web.transport.http_server",
    "_UNWATCHED_SECONDS": "webapp.web.sockets.lab_run",
}
# Preludes, after which a list of index plays takes its first step and is never finished.
ENDLESS_LIST_IN_A_SERVER = """from gevent import monkey, sleep; monkey.patch_all()
import webapp.jobs.index_lists as lists
ask = lists.Worker._ask
def ask_for_ever(worker, job):
    return sleep(9999) if job[0] == "take_step" and job[1][-1] == 1 else ask(worker, job)
lists.Worker._ask = ask_for_ever
"""
ENDLESS_LIST_IN_A_COMMAND = """import time, webapp.odds.generator.steps as steps
steps.take_step = lambda rules, system, step: time.sleep(9999 * step)
"""


class Server:
    is_for_tests = False
    """Then it waits for its clients, and starts a worker only for a job. Benchmarks get the plain product."""

    def __init__(self, folder, *flags, prelude="", db=None, warm=False, code=None):
        """`prelude` is Python that runs in its process first. A `warm` one starts all its workers at once.

        `code` is a folder with another version's `webapp`.
        """
        self._place = {"cwd": code, "env": os.environ | {"PYTHONPATH": str(code)}} if code else {"cwd": ROOT}
        if self.is_for_tests:
            waits = [(module, name) for name, module in _WAITS_FOR_CLIENTS.items() if name not in prelude]
            prelude += "\n" + _PATCHED + "".join(_REPLACE.format(*wait, 9999) for wait in waits)
            prelude += "" if warm else _NO_WARM_UP
        folder.mkdir(exist_ok=True)
        self.db, self.log, self.port = db or folder / "soft17.db", folder / "server.log", 0
        launch = (sys.executable, "-c", f"{prelude}\nfrom webapp.cli import main; main()")
        self.command = [*(launch if prelude else SOFT17), "--no-browser", "--db", self.db, *flags]
        self.players = []

    def __enter__(self):
        skip_if_quick()
        self.start()
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        for player in self.players:
            player.socket.shutdown()
        self.kill()

    def start(self):
        earlier = len(self.output)
        with self.log.open("ab") as log:
            command = [*self.command, "--port", str(self.port or free_port())]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._place)
        eventually(lambda: "Ctrl+C" in self.output[earlier:] or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.port = int(re.search(r":(\d+)/", self.output[earlier:])[1])

    def wait_until_warm(self):
        eventually(lambda: not json.loads(self.request("GET", "/api/page/waiting").text)["warming_up"])

    def tick(self):
        """For a prelude that has put `gevent.signal_handler(SIGUSR1, ...)` in the place of a timer."""
        self.process.send_signal(signal.SIGUSR1)

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8") if self.log.exists() else ""

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def http(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=WORKER_PATIENCE)

    def request(self, method, path, body=None, **headers):
        """The response, with its text in `.text`."""
        with closing(self.http()) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def post(self, route, **body):
        response = self.request("POST", f"/api/v1/{route}", json.dumps(body))
        return response.status, json.loads(response.text)

    def new_table(self, **wishes):
        status, table = self.post("tables", **wishes)
        assert status == 200, table
        return table

    def sit(self, table=None, **wishes):
        self.players.append(Player(self, table or self.new_table(**wishes)))
        return self.players[-1]

    def connect(self, table, headers=(), **options):
        proof = {"Authorization": f"Bearer {table['token']}", **dict(headers)}
        return self.open_socket(table["socket"], proof, **options)

    def open_socket(self, path, headers, **options):
        address = f"ws://127.0.0.1:{self.port}{path}"
        return websocket.create_connection(
            address, header=headers, http_no_proxy=["127.0.0.1"], timeout=PATIENCE, **options
        )


class Player:
    def __init__(self, server, table):
        self.table = table
        self.socket = server.connect(table)
        self.heard = []
        self.state = self.receive()

    @property
    def view(self):
        return self.state["view"]

    def receive(self):
        message = next_message(self.socket)
        self.heard.append(message)
        if message["type"] == "state":
            self.state = message
        return message

    def wait_for(self, wanted):
        while not wanted(message := self.receive()):
            pass
        return message

    def send(self, action, **fields):
        """The reply."""
        request = {"id": uuid.uuid4().hex, "seq": self.state["seq"], "action": action, **fields}
        self.socket.send(json.dumps(request))
        return self.wait_for(lambda message: message.get("ack") == request["id"])

    def play(self, actions, bet=1000):
        for action in actions.split():
            reply = self.send(action, amount=bet) if action == "bet" else self.send(action)
            assert reply["type"] == "state", reply
        return self


def heard(player, kind):
    """The coach's message on the position as it stands."""

    def wanted(message):
        return message["type"] == kind and message["seq"] == player.state["seq"]

    since = player.heard[max(at for at, message in enumerate(player.heard) if message is player.state) :]
    return next(filter(wanted, since), None) or player.wait_for(wanted)

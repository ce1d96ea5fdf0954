"""A class answers at once, beside a bare echo: `python benchmarks/classroom.py`. It stays on loopback."""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls, follow-imports=silent

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from websocket import ABNF, WebSocket, create_connection

from tests.support.classes import Classroom, Person
from tests.support.servers import Server

STUDENTS = 300
BURSTS = 15
SLOWEST_ALLOWED = 5.0


@contextmanager
def echo_clients() -> Iterator[list[WebSocket]]:
    command = [sys.executable, str(Path(__file__).with_name("echo.py"))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as echo, ExitStack() as opened:
        opened.callback(echo.kill)
        assert echo.stdout
        address = f"ws://127.0.0.1:{re.findall(r':([0-9]+)/', echo.stdout.readline())[0]}/echo"
        clients = [
            create_connection(address, http_no_proxy=["127.0.0.1"], skip_utf8_validation=True)
            for _ in range(STUDENTS)
        ]
        for client in clients:
            opened.callback(client.shutdown)
            client.recv()
        yield clients


def burst(clients: Sequence[WebSocket], question: int, projector: Person | None = None) -> float:
    """Milliseconds until each client has its reply, and the projector shows them all."""
    request = json.dumps({"id": f"q{question}", "action": "answer", "question": question, "answer": "soft"})
    frame = ABNF.create_frame(request, ABNF.OPCODE_TEXT).format()
    start = time.perf_counter()
    for client in clients:
        assert client.sock
        client.sock.sendall(frame)
    replies = [client.recv() for client in clients]
    if projector:
        projector.sees(lambda room: room["front"]["answered"] == len(clients))
    elapsed = time.perf_counter() - start
    assert all(json.loads(reply).get("answer") == "soft" for reply in replies)
    return 1000 * elapsed


def compare(room: Classroom, students: list[Any], echoes: list[WebSocket]) -> tuple[float, float]:
    """The medians for the room and for the echo, whose bursts take turns."""
    projector, ours, bare = room.projector(), [], []
    for _ in range(BURSTS):
        question = room.teacher.start("questions", kind="soft-or-hard")["question"]["number"]
        for person in *students, projector:
            person.catch_up()
        ours.append(burst([student.socket for student in students], question, projector))
        time.sleep(0.1)
        bare.append(burst(echoes, question))
    return statistics.median(ours), statistics.median(bare)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, echo_clients() as echoes:
        room = Classroom(server)
        students = [room.join(f"Student {number}") for number in range(STUDENTS)]
        results = {f"{STUDENTS} answer at once": compare(room, students, echoes)}
        # It neither reads nor answers, so the projector's last update has to wait for the merge.
        room.join("Stalled")
        results["The same, with one more phone stalled"] = compare(room, students, echoes)
    for case, (ours, bare) in results.items():
        print(f"{case}: {ours:.0f} ms, or {ours / bare:.1f} times the echo ({bare:.0f} ms)")
    return any(ours / bare > SLOWEST_ALLOWED for ours, bare in results.values())


if __name__ == "__main__":
    sys.exit(main())

"""How much a flood of odds requests slows a table: `python benchmarks/flood.py`. It stays on loopback."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from typing import Any

from websocket import create_connection

CLIENTS = 50
SECONDS = 4
SLOWEST_ALLOWED = 3.0


def post(connection: HTTPConnection, route: str, body: object, **headers: str) -> Any:  # noqa: ANN401
    connection.request("POST", f"/api/v1/{route}", json.dumps(body), headers)
    return json.loads(connection.getresponse().read())


def flood(port: int, route: str, fresh: bool) -> None:
    """Fresh questions keep the worker busy, and repeated ones the server itself."""
    end = time.monotonic() + SECONDS + 1
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        teacher = {"Authorization": f"Bearer {post(connection, 'rooms', {})['token']}"}
    # As programs, as students and as a teacher, so that every lane is full.
    callers = [{}, {"Cookie": f"soft17={'a' * 43}"}, teacher]

    def client(number: int) -> None:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            for turn in count():
                unseen = [20, 20, 20, 20, 20, 20, 20, turn % 24, number % 24, 90 - number // 24]
                hand = {"player": "2S 2H", "up": "2D", "unseen": unseen if fresh else None}
                post(connection, route, hand if route == "odds" else {}, **callers[number % len(callers)])
                if time.monotonic() > end:
                    return

    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(client, range(CLIENTS)))


def median_move(port: int) -> float:
    """In milliseconds, from sending a move to its acknowledgement."""
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        table = post(connection, "tables", {"seed": 1})
    proof = {"Authorization": f"Bearer {table['token']}"}
    address = f"ws://127.0.0.1:{port}{table['socket']}"
    with closing(create_connection(address, header=proof, http_no_proxy=["127.0.0.1"])) as socket:
        state, waits, end = json.loads(socket.recv()), list[float](), time.monotonic() + SECONDS
        while time.monotonic() < end:
            action = next(
                action for action in ("bet", "decline", "stand") if action in state["view"]["legal"]
            )
            sent = time.perf_counter()
            socket.send(
                json.dumps({"id": str(len(waits)), "seq": state["seq"], "action": action, "amount": 100})
            )
            state = json.loads(socket.recv())
            waits.append(time.perf_counter() - sent)
            time.sleep(0.02)
    return 1000 * statistics.median(waits)


def measure(port: int) -> bool:
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        post(connection, "chart", {})
    # The first flood would otherwise spend its time starting workers.
    flood(port, "odds", fresh=True)
    quiet, slowest = median_move(port), 0.0
    print(f"Median move on a quiet server: {quiet:.1f} ms")
    with ProcessPoolExecutor(1) as elsewhere:
        for route, fresh in ("odds", True), ("odds", False), ("chart", False):
            flooding = elsewhere.submit(flood, port, route, fresh)
            time.sleep(0.5)
            ratio = median_move(port) / quiet
            flooding.result()
            slowest = max(slowest, ratio)
            print(
                f"{CLIENTS} clients asking {'fresh' if fresh else 'repeated'} {route}: {ratio:.1f} times that"
            )
    return slowest <= SLOWEST_ALLOWED


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--no-browser", "--no-rate-limit", "--port", "0", "--db", f"{folder}/flood.db"]
        with subprocess.Popen([sys.executable, "-m", "webapp", *flags], stdout=subprocess.PIPE) as server:
            assert server.stdout
            try:
                return 0 if measure(int(server.stdout.readline().split(b":")[-1].strip(b"/\r\n"))) else 1
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main())

"""What the load benchmarks measure, and the yardstick that they measure it against."""

import statistics
import sys
import tempfile
from pathlib import Path

import psutil

from tests.support.servers import ROOT, Server


class EchoServer(Server):
    def __init__(self, folder):
        super().__init__(folder)
        self.command = [sys.executable, ROOT / "benchmarks/echo.py"]


class Echoer:
    """Sends what a Gambler might."""

    place, pending = ("/echo", {}), None

    def greeted(self, message):
        return True

    def request(self):
        return {"id": "100-move", "seq": 101, "action": "stand"}

    def hear(self, message):
        return True


class Verdicts:
    def __init__(self):
        self.missed = False

    def at_most(self, limit, figure, text):
        self.missed |= figure > limit
        print(f"{text} (at most {limit}: {'MISSED' if figure > limit else 'holds'})", flush=True)


def run_parts(parts, chosen):
    """Runs those with the chosen names, or all, each in a folder of its own. Gives the exit code."""
    verdicts, named = Verdicts(), {part.__name__: part for part in parts}
    if unknown := set(chosen) - named.keys():
        sys.exit(f"There is no part {min(unknown)!r}. The parts are {', '.join(named)}.")
    for name in chosen or named:
        with tempfile.TemporaryDirectory() as folder:
            named[name](Path(folder), verdicts)
    return int(verdicts.missed)


def cpu_seconds(server, children=False):
    """Of every thread, in the program and in the system on its behalf. Children that have ended count too."""
    times = _by_process(server, children, lambda each: each.cpu_times()[: 4 if children else 2])
    return sum(map(sum, times.values()))


def megabytes(server):
    return megabytes_by_process(server)[server.process.pid]


def megabytes_by_process(server):
    return _by_process(server, children=True, read=lambda each: each.memory_info().rss / 1e6)


def _by_process(server, children, read):
    """Starts again if a child ends meanwhile, since its time has then passed to the server."""
    process = psutil.Process(server.process.pid)
    while True:
        try:
            return {each.pid: read(each) for each in (process, *(process.children() if children else []))}
        except psutil.NoSuchProcess as gone:
            if gone.pid == process.pid:
                raise


def wait_until_quiet(crowd, server, seconds=1):
    """Until it and its workers have been all but idle for that long."""

    def is_quiet():
        before = cpu_seconds(server, children=True)
        crowd.play([], seconds)
        return cpu_seconds(server, children=True) - before < 0.03 * seconds

    any(is_quiet() for _ in range(300))


def cpu_an_action(crowd, sides, turns, seconds):
    """In microseconds, for each server with its players. They take turns, so a busy spell slows all."""
    spent, actions = [0.0] * len(sides), [0] * len(sides)
    for _ in range(turns):
        for side, (server, players) in enumerate(sides):
            before = cpu_seconds(server)
            actions[side] += len(crowd.play(players, seconds))
            spent[side] += cpu_seconds(server) - before
    return [1e6 * total / count for total, count in zip(spent, actions, strict=True)]


def percentiles(waits):
    median, slow = (1000 * statistics.quantiles(waits, n=100)[place] for place in (49, 98))
    return f"median {median:.1f} ms, 99th percentile {slow:.1f} ms"

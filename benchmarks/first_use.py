"""From `scripts/start` on a new machine to the first advice: `python benchmarks/first_use.py [TURNS]`.

Exits 1 if that takes over two thirds as long as in the release. Each turn has a new copy of the code, with no
.venv, no uv on the path, and empty caches and data. So it downloads the packages, about 120 MB, as a first
start does. The copy is then started again. The sides take turns, and the quickest turn of each counts.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
import websocket
from release import CHECKOUT, release_folder

MOST_OF_THE_RELEASE = 2 / 3
TURNS = 3
PATIENCE_SECONDS = 600
HARD_16_AGAINST_A_9 = "10S+9D+6H+8C"
# The files that a page links to, and the modules that a script imports.
_LINKS = re.compile(r'(?:href=|src=|from |^import )"((?:/static|\.\.?)/[^"#]+)', re.MULTILINE)


class Moment(NamedTuple):
    seconds: float
    cpu: float
    """Of the server and of all the processes that it, or the set-up before it, has started."""


Stages = dict[str, Moment]


@contextmanager
def checkout_folder() -> Iterator[Path]:
    """The files as they are, whether or not they are committed."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=CHECKOUT, text=True).split("\0")
    with TemporaryDirectory() as folder:
        for name in names:
            if (CHECKOUT / name).is_file():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(CHECKOUT / name, Path(folder, name))
        yield Path(folder)


def new_machine(home: Path) -> dict[str, str]:
    """The environment. What tells pip and uv where packages come from is left as it is."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "SOFT17"))}
    path = os.pathsep.join(folder for folder in os.get_exec_path() if not shutil.which("uv", path=folder))
    folders = "PIP_CACHE_DIR", "UV_CACHE_DIR", "XDG_CACHE_HOME", "XDG_DATA_HOME"
    return kept | {"PATH": path} | {name: str(home / name) for name in folders}


def cpu_seconds(process: psutil.Process) -> float:
    seconds = 0.0
    for each in process, *process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(each.cpu_times()[:4])
    return seconds


class Player:
    """Does what a new player's page does. Their coach speaks after a decision."""

    def __init__(self, url: str) -> None:
        self._url, self._cookies = url, CookieJar()
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))
        self._loaded: set[str] = set()

    def load(self, url: str) -> str:
        self._loaded.add(url)
        with self._browser.open(url, timeout=PATIENCE_SECONDS) as response:
            text: str = response.read().decode(errors="replace")
        for link in _LINKS.findall(text):
            if urljoin(url, link) not in self._loaded:
                self.load(urljoin(url, link))
        return text

    def play(self, page: str) -> dict[str, Any]:
        """Bets, stands, and gives what the coach says about that."""
        table = re.findall(r'data-table="(.+?)"', page)[0]
        connection = websocket.create_connection(
            f"{self._url.replace('http', 'ws')}api/v1/tables/{table}/socket",
            cookie="; ".join(f"{cookie.name}={cookie.value}" for cookie in self._cookies),
            http_no_proxy=["127.0.0.1"],
            timeout=PATIENCE_SECONDS,
        )
        moves: list[dict[str, object]] = [
            {"id": "1", "action": "bet", "amount": 1000},
            {"id": "2", "action": "stand"},
        ]
        with closing(connection):
            while not (message := json.loads(connection.recv())).get("review"):
                if message["type"] in ("refused", "coach_failed"):
                    sys.exit(f"No advice came: {message}")
                if message["type"] == "state" and moves:
                    connection.send(json.dumps(moves.pop(0) | {"seq": message["seq"]}))
        return dict(message["review"])


def start(copy: Path, home: Path) -> Stages:
    """When each stage ended."""
    said, log, stamp = home / "said.txt", copy / ".venv/setup.log", copy / ".venv/setup.stamp"
    command = [
        "sh",
        str(copy / "scripts/start"),
        "--no-browser",
        "--port",
        "0",
        "--db",
        str(home / "games.db"),
    ]
    stages: Stages = {}
    began = time.perf_counter()
    with said.open("w") as output:
        server = psutil.Popen(command, cwd=copy, env=new_machine(home), stdout=output, stderr=output)

    def wait_for(happened: Callable[[], object]) -> None:
        while not happened():
            if server.poll() is not None or time.perf_counter() > began + PATIENCE_SECONDS:
                sys.exit(f"It did not start: {said.read_text()}")
            time.sleep(0.02)

    def note(stage: str) -> None:
        stages[stage] = Moment(time.perf_counter() - began, cpu_seconds(server))

    try:
        wait_for(lambda: log.exists() and " sync " in log.read_text())
        note("installer")
        wait_for(stamp.exists)
        note("packages")
        wait_for(lambda: "Ctrl+C" in said.read_text())
        url = re.findall(r"http://\S+", said.read_text())[0]
        player = Player(url)
        page = player.load(f"{url}play?stack={HARD_16_AGAINST_A_9}")
        note("first page")
        review = player.play(page)
        note("first advice")
    finally:
        server.terminate()
        server.wait()
    if review["advised"] != "hit":
        sys.exit(f"The advice is wrong: {review}")
    return stages


def show(name: str, stages: Stages) -> None:
    print(f"{name}: {stages['first advice'].seconds:.1f} s, and {stages['first advice'].cpu:.1f} s of CPU")
    before = Moment(0, 0)
    for stage, moment in stages.items():
        print(f"  {stage:14}{moment.seconds - before.seconds:5.1f} s{moment.cpu - before.cpu:7.1f} s of CPU")
        before = moment


def main(turns: int) -> int:
    sides = {"The release": release_folder, "This checkout": checkout_folder}
    firsts: dict[str, list[Stages]] = {name: [] for name in sides}
    seconds: dict[str, list[Stages]] = {name: [] for name in sides}
    for _ in range(turns):
        for name, copied in sides.items():
            with copied() as copy, TemporaryDirectory() as home:
                firsts[name].append(start(copy, Path(home)))
                seconds[name].append(start(copy, Path(home)))

    def total(stages: Stages) -> float:
        return stages["first advice"].seconds

    for name in sides:
        show(name, min(firsts[name], key=total))
        print(f"  Every turn: {', '.join(f'{total(turn):.1f} s' for turn in firsts[name])}")
        again = min(seconds[name], key=total)
        print(f"  A second start: {total(again):.1f} s, and {again['first advice'].cpu:.1f} s of CPU")
    release, checkout = (min(map(total, firsts[name])) for name in sides)
    print(f"Ratio: {checkout / release:.2f} (at most {MOST_OF_THE_RELEASE:.2f})")
    return int(checkout / release > MOST_OF_THE_RELEASE)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else TURNS))

"""Soft 17 plays when it is installed away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import time
import venv
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
import websocket
from uv import find_uv_bin

from tests.support.servers import PATIENCE, ROOT, free_port

# These could lead Python back to the checkout, or git to the checkout's own repository.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def uv(*arguments, cwd):
    """Setting up the checkout has usually cached the build backend, so try without the network first."""
    try:
        run(find_uv_bin(), *arguments, "--offline", cwd=cwd)
    except AssertionError:
        run(find_uv_bin(), *arguments, cwd=cwd)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("soft17-*.whl"))


def git_url(folder):
    """A new repository of the files as they are now, so that uncommitted work is tested too."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    repository = folder / "soft17.git"
    run("git", "init", "--bare", repository, cwd=folder)
    git = ["git", "--git-dir", repository, "--work-tree", ROOT]
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    run(*git, "add", ".", cwd=ROOT)
    run(*git, *author, "commit", "--no-gpg-sign", "--no-verify", "--message", "Snapshot", cwd=ROOT)
    return f"soft17 @ git+{repository.as_uri()}"


def install(source, folder):
    """Install into a new environment that borrows our dependencies, and return its `soft17`."""
    home = folder / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python = shutil.which("python", path=paths["scripts"])
    uv("pip", "install", "--no-deps", "--python", python, source, cwd=folder)

    # Python reads no .pth file in a folder added this way, so the editable checkout stays out.
    borrowed = {sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(borrowed), encoding="utf-8")
    package = run(python, "-c", "import webapp; print(webapp.__file__)", cwd=folder)
    assert Path(package).resolve().is_relative_to(home.resolve())
    return shutil.which("soft17", path=paths["scripts"])


def fetch(url, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(url, data, {"Content-Type": "application/json"} if data else {})
    with build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(request, timeout=PATIENCE) as response:
        return response.read()


@contextmanager
def serving(soft17, folder):
    port = free_port()
    command = [soft17, "serve", "--no-browser", "--port", str(port), "--db", folder / "soft17.db"]
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT) as server:
        try:
            wait_until_ready(server, f"http://127.0.0.1:{port}/healthz")
            yield f"127.0.0.1:{port}"
        finally:
            server.kill()


def wait_until_ready(server, health_url):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            fetch(health_url)
            return
        time.sleep(0.05)
    pytest.fail("The installed server did not start")


def reply_to(connection, **message):
    connection.send(json.dumps(message))
    while (reply := json.loads(connection.recv())).get("ack") != message["id"]:
        pass
    assert reply["type"] == "state", reply
    return reply


@pytest.fixture(scope="module", params=[wheel, git_url])
def address(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    with serving(install(request.param(folder), folder), folder) as address:
        yield address


def test_the_table_page_comes_with_its_static_files(address):
    page = fetch(f"http://{address}/").decode()
    static_files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)

    assert "Deal" in page
    assert static_files
    for path in static_files:
        assert fetch(f"http://{address}{path}")


def test_a_hand_is_played_over_the_socket(address):
    table = json.loads(fetch(f"http://{address}/api/v1/tables", {"stack": "AS 9D 9H 10C", "chips": 5000}))
    connection = websocket.create_connection(
        f"ws://{address}{table['socket']}",
        header={"Authorization": f"Bearer {table['token']}"},
        http_no_proxy=["127.0.0.1"],
        timeout=PATIENCE,
    )
    with closing(connection):
        seated = json.loads(connection.recv())
        dealt = reply_to(connection, id="1", seq=seated["seq"], action="bet", amount=1000)
        settled = reply_to(connection, id="2", seq=dealt["seq"], action="stand")

    assert dealt["view"]["seats"][0]["hands"][0]["cards"] == ["AS", "9H"]
    assert settled["view"]["dealer"]["total"] == 19
    assert settled["view"]["seats"][0]["chips"] == 6000

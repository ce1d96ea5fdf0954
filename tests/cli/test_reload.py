"""`soft17 serve --reload`, on a copy of the product that the tests may edit."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.support.servers import PATIENCE, ROOT, Server, eventually, soft17

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")]
OPENING = "A browser opens"


@pytest.fixture
def reloading(tmp_path, monkeypatch):
    copy = tmp_path / ".venv" / "site-packages"
    for folder in "webapp", "templates", "static":
        shutil.copytree(ROOT / folder, copy / folder)
    (copy / "webbrowser.py").write_text(f"open({str(tmp_path / 'server.log')!r}, 'a').write({OPENING!r})")
    monkeypatch.setenv("PYTHONPATH", str(copy))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    server = Server(tmp_path)
    server.copy = copy
    command = [sys.executable, "-m", "webapp", "serve", "--reload", "--db", server.db, "--port", "0"]
    with server.log.open("ab") as log:
        server.process = subprocess.Popen(command, cwd=copy, stdout=log, stderr=log, process_group=0)
    try:
        eventually(lambda: "Ctrl+C" in server.output)
        server.port = int(server.output.split("127.0.0.1:")[1].split("/")[0])
        yield server
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.process.pid, signal.SIGKILL)
        server.process.wait()


def edit(server, file, old, new, awaited="Ctrl+C"):
    path, earlier = server.copy / file, len(server.output)
    text = path.read_text("utf-8")
    assert old in text
    # Written elsewhere first, so that it is one change however slow the machine.
    (draft := server.copy / "draft").write_text(text.replace(old, new), "utf-8")
    draft.replace(path)
    eventually(lambda: awaited in server.output[earlier:])


def family_of(server):
    """The server and at least one worker."""

    def once_a_worker_runs():
        children = psutil.Process(server.process.pid).children(recursive=True)
        with suppress(psutil.NoSuchProcess):
            return any("webapp.jobs" in child.cmdline() for child in children) and children

    return eventually(once_a_worker_runs)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_every_kind_of_edit_is_served_at_the_same_address_and_a_syntax_error_is_outlived(reloading):
    def page(path):
        return reloading.request("GET", path).text

    first = family_of(reloading)
    edit(reloading, "templates/base.html", "<body>", "<body data-edited>")
    assert "<body data-edited>" in page("/hand")
    eventually(lambda: all(map(has_ended, first)))

    edit(reloading, "static/img/favicon.svg", "<svg", "<!-- Edited --><svg")
    version = page("/hand").split("/static/")[1].split("/")[0]
    assert "<!-- Edited -->" in page(f"/static/{version}/img/favicon.svg")

    edit(reloading, "webapp/text/catalogues/de/messages.po", 'msgstr "Menü"', 'msgstr "Speisekarte"')
    assert "Speisekarte" in page("/hand?lang=de")

    edit(reloading, "webapp/web/errors.py", '"not_found"', '"mislaid', awaited="SyntaxError")
    edit(reloading, "webapp/web/errors.py", '"mislaid', '"mislaid"')
    assert json.loads(page("/api/nowhere"))["error"]["code"] == "mislaid"
    assert eventually(lambda: reloading.output.count(OPENING)) == 1


@pytest.mark.parametrize(("send", "number"), [("killpg", signal.SIGINT), ("kill", signal.SIGTERM)])
def test_stopping_leaves_no_process_and_no_traceback(reloading, send, number):
    family = family_of(reloading)
    getattr(os, send)(reloading.process.pid, number)
    assert reloading.process.wait(PATIENCE) == 0
    eventually(lambda: all(map(has_ended, family)))
    assert "Traceback" not in reloading.output


def test_a_port_that_is_taken_ends_it_with_one_line(server, tmp_path):
    done = soft17("serve", "--reload", "--port", str(server.port), "--db", tmp_path / "soft17.db")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "is in use" in done.stderr

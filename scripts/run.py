"""Set up this checkout, then serve the game (`start`) or run the tests (`test`).

This runs before anything is installed, so it uses only the standard library, and it must load on
a Python that is too old in order to say so.
"""

from __future__ import annotations

import hashlib
import io
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
CHECK_PYTHON = str(ROOT / "scripts" / "check_python.py")
VENV = ROOT / ".venv"
LOG = VENV / "setup.log"
STAMP = VENV / "setup.stamp"
# Not among the programs, where the test tools put their own copy: Windows cannot replace one that is running.
DOWNLOADED_UV = VENV / ("uv.exe" if WINDOWS else "uv")
UV_WHEELS = {
    ("linux", "x86_64"): r"manylinux\w+_x86_64",
    ("linux", "aarch64"): r"manylinux\w+_aarch64",
    ("darwin", "x86_64"): r"macosx\w+_x86_64",
    ("darwin", "arm64"): r"macosx\w+_arm64",
    ("win32", "AMD64"): "win_amd64",
    ("win32", "ARM64"): "win_arm64",
}
PATIENCE_SECONDS = 10
USAGE = "Usage: run.py start [options for soft17 serve] | run.py test [options for pytest]"


class SetupError(Exception):
    """Its message is one line that says what to do."""


def start(arguments: list[str]) -> NoReturn:
    install_packages(for_tests=False)
    hand_over(program("soft17"), "serve", *arguments)


def test(arguments: list[str]) -> NoReturn:
    install_packages(for_tests=True)
    if "--quick" not in arguments:
        install_browser()
        if not succeeds(program("python"), "-m", "tests.support.programs"):
            say("PostgreSQL or nginx is missing, so their tests are skipped. .ci/run fetches both.")
    os.chdir(ROOT)
    hand_over(program("python"), "-m", "pytest", *arguments)


def install_packages(*, for_tests: bool) -> None:
    """Bring .venv in line with uv.lock. Once it is, this needs no network."""
    if not environment_works():
        create_environment()
    stamp = read_stamp()
    needed = [str(ROOT), recipe_digest(), *(["tests"] if for_tests else [])]
    if stamp[: len(needed)] == needed and Path(program("soft17")).exists():
        return

    say("Installing the test tools..." if for_tests else "Installing Soft 17. This happens only once...")
    # --inexact leaves alone what is not asked for, so that starting never removes the test tools.
    sync = ["sync", "--frozen", "--inexact", "--python", program("python")]
    sync += ["--group", "dev"] if for_tests else ["--no-dev"]
    if not succeeds(find_uv(), *sync):
        raise SetupError(f"Could not install the packages. Check the network, or see {LOG}")
    STAMP.write_text("\n".join(needed), encoding="utf-8")


def read_stamp() -> list[str]:
    """The last install: where the checkout was, its recipe, and "tests" if their tools came too."""
    return STAMP.read_text(encoding="utf-8", errors="replace").splitlines() if STAMP.exists() else []


def recipe_digest() -> str:
    recipe = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "uv.lock").read_bytes()
    return hashlib.sha256(recipe).hexdigest()


def environment_works() -> bool:
    """An environment breaks when the checkout or its Python moves, and may be of a Python that is unfit."""
    stamp = read_stamp()
    if stamp and not (Path(stamp[0]).exists() and ROOT.samefile(stamp[0])):
        return False
    try:
        return subprocess.run([program("python"), CHECK_PYTHON], capture_output=True).returncode == 0
    except OSError:
        return False


def create_environment() -> None:
    venv.create(VENV, clear=True, symlinks=not WINDOWS)


def find_uv() -> str:
    for own in Path(program("uv")), DOWNLOADED_UV:
        if own.exists():
            return str(own)
    return shutil.which("uv") or download_uv() or install_uv()


def download_uv() -> str | None:
    """From where uv.lock says, like every other package. pip takes seconds to find the same file."""
    # Imported here, since later starts do not need them.
    from http.client import HTTPException
    from urllib.request import urlopen
    from zipfile import ZipFile

    if not (wheel := locked_wheel(sys.platform, platform.machine())):
        return None
    try:
        with urlopen(wheel[1], timeout=PATIENCE_SECONDS) as response:
            content = response.read()
    except (OSError, HTTPException, ValueError):
        # pip may know better: on a Mac, for one, Python may have no certificates of its own.
        return None
    if hashlib.sha256(content).hexdigest() != wheel[2]:
        return None
    with ZipFile(io.BytesIO(content)) as files:
        name = next(name for name in files.namelist() if name.endswith(f"/scripts/{DOWNLOADED_UV.name}"))
        unfinished = DOWNLOADED_UV.with_suffix(".part")
        unfinished.write_bytes(files.read(name))
    unfinished.chmod(0o755)
    return str(unfinished.replace(DOWNLOADED_UV))


def install_uv() -> str:
    python = program("python")
    # A pip that is there already comes first, since ensurepip is slow and Debian's Python has none.
    pip = [sys.executable, "-m", "pip", "--python", python]
    if not succeeds(*pip, "--version"):
        pip = [python, "-m", "pip"]
        if not succeeds(python, "-m", "ensurepip"):
            raise SetupError(
                "This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv"
            )
    if not succeeds(*pip, "install", locked_uv()):
        raise SetupError(f"Could not download the installer, uv. Check the network, or see {LOG}")
    return program("uv")


def locked_wheel(system: str, processor: str) -> re.Match[str] | None:
    """The address and the hash of uv for this machine."""
    if not (tag := UV_WHEELS.get((system, processor))):
        return None
    lock = (ROOT / "uv.lock").read_text(encoding="utf-8")
    return re.search(rf'url = "([^"]+/uv-[^"/]+{tag}[^"/]*\.whl)", hash = "sha256:(\w+)"', lock)


def locked_uv() -> str:
    """Any other version would have to replace itself while running, which Windows forbids."""
    lock = (ROOT / "uv.lock").read_text(encoding="utf-8")
    entry = re.search(r'^name = "uv"\nversion = "(.+)"$', lock, re.MULTILINE)
    return f"uv=={entry[1]}" if entry else "uv"


def install_browser() -> None:
    if browser_starts():
        return
    if chosen := os.environ.get("SOFT17_CHROMIUM"):
        raise SetupError(f"SOFT17_CHROMIUM is {chosen}, which does not start. Correct it or unset it.")
    say("Downloading a browser for the tests...")
    succeeds(program("python"), "-m", "playwright", "install", "--only-shell", "chromium")
    if not browser_starts():
        raise SetupError(f"No browser starts. Install Chromium or Chrome, or add --quick. See {LOG}")


def browser_starts() -> bool:
    return succeeds(program("python"), "-m", "tests.browser.chromium")


def program(name: str) -> str:
    return str(VENV / "Scripts" / f"{name}.exe" if WINDOWS else VENV / "bin" / name)


def succeeds(*command: str) -> bool:
    """Run a step of the set-up, keeping its output in the log and off the screen."""
    environment = {**os.environ, "VIRTUAL_ENV": str(VENV), "UV_PROJECT_ENVIRONMENT": str(VENV)}
    with LOG.open("a", encoding="utf-8") as log:
        print("$", *command, file=log, flush=True)
        try:
            return subprocess.call(command, cwd=ROOT, env=environment, stdout=log, stderr=log) == 0
        except OSError as error:
            print(error, file=log)
            return False


def hand_over(*command: str) -> NoReturn:
    """Become the command, so that signals reach it and its exit status is ours."""
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows has no true exec. Ctrl+C reaches the child too, so wait while it shuts down.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def main(arguments: list[str]) -> int:
    if subprocess.call([sys.executable, CHECK_PYTHON]):
        return 1
    commands = {"start": start, "test": test}
    if not arguments or arguments[0] not in commands:
        say(USAGE)
        return 2
    try:
        commands[arguments[0]](arguments[1:])
    except SetupError as error:
        say(str(error))
    except PermissionError as error:
        say(f"No permission to use {error.filename or VENV}. Copy Soft 17 to a folder of your own.")
    except (OSError, ValueError) as error:
        say(f"Could not set up Soft 17: {error}")
    except KeyboardInterrupt:
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

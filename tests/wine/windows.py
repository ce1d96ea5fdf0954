"""Windows' own Python under Wine, with a wheel of this checkout and the locked packages."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from tests.support.servers import ROOT, WORKER_PATIENCE, Server

HOME = Path(sys.prefix, "wine")
PYTHON = HOME / "python"
# Later ones call a function that Wine 8 lacks.
VERSION = "3.11"
SOFT17 = ("wine", PYTHON / "python.exe", "-P", "-m", "webapp")


def as_seen_from_windows(path):
    return "Z:" + str(path).replace("/", "\\")


SETTINGS = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # Neither .NET nor a browser is offered for download, and the C library is Microsoft's.
    "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
    "WINEPATH": as_seen_from_windows(PYTHON / "Library/bin"),
}


def install(folder):
    """Python and Wine's own folder are kept for the next run."""
    for program in "wine", "micromamba":
        assert shutil.which(program), f"Install {program} first"
    if not (PYTHON / "python.exe").exists():
        for_windows = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        _run("micromamba", "create", "--yes", "--prefix", PYTHON, *for_windows, f"python={VERSION}")
    _run("wine", "winecfg", "-v", "win10")

    uv, locked = find_uv_bin(), folder / "pylock.toml"
    _run(uv, "export", "--frozen", "--no-dev", "--no-emit-project", "--output-file", locked)
    _run(uv, "build", "--wheel", "--out-dir", folder)
    machine = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
    add = [uv, "pip", "install", "--target", PYTHON / "Lib/site-packages", "--only-binary", ":all:", *machine]
    _run(*add, "-r", locked)
    _run(*add, "--no-deps", "--reinstall", *folder.glob("*.whl"))


def _run(*command):
    subprocess.run(command, cwd=ROOT, env=os.environ | SETTINGS, check=True)


def attempt(*arguments):
    """Into a pipe, Windows writes in its code page."""
    command = [*SOFT17, *arguments]
    return subprocess.run(command, input="", capture_output=True, encoding="cp1252", timeout=WORKER_PATIENCE)


def soft17(*arguments):
    """What it printed. It must succeed, with no warning."""
    done = attempt(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


class WindowsServer(Server):
    def __init__(self, folder, db, *flags):
        super().__init__(folder)
        # Under Wine, Python can print to a pipe but not to a Linux file.
        piped = ["bash", "-c", 'exec "$@" </dev/null > >(cat) 2>&1', "bash"]
        self.command = [*piped, *SOFT17, "serve", "--no-browser", "--db", db, *flags]

    def press_ctrl_c(self):
        """Wine makes that of the signal."""
        self.process.send_signal(signal.SIGINT)

    @property
    def output(self):
        return self.log.read_text(encoding="cp1252") if self.log.exists() else ""


class ConsoleServer(WindowsServer):
    """In a terminal, which it shares with its workers."""

    def __init__(self, folder, db, *flags):
        super().__init__(folder, db, *flags)
        self._keys = folder / "keys"
        os.mkfifo(self._keys)
        serve = shlex.join(map(str, [*SOFT17, "serve", "--no-browser", "--db", db, *flags, "--port", "0"]))
        typed = f'exec script --quiet --return --command "$1" /dev/null <> {shlex.quote(str(self._keys))}'
        self.command = ["bash", "-c", typed, "bash", f"stty cols 500; exec {serve}"]

    def press_ctrl_c(self):
        self._keys.write_bytes(b"\x03")

    @property
    def output(self):
        """Without the codes that move the cursor, and the echo of the key."""
        shown = self.log.read_bytes().decode(errors="replace") if self.log.exists() else ""
        return re.sub(r"\x1b\[[?\d;]*\w|\r|\^C", "", re.sub(r"\x1b\[\d*C", " ", shown)).strip()

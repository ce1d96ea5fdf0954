"""`scripts/start` chooses a Python that everything has wheels for, or says which one to install."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

ROOT = Path(__file__).resolve().parents[2]
INTEL_MAC, ARM_MAC, LINUX = ("darwin", "x86_64"), ("darwin", "arm64"), ("linux", "x86_64")
TOO_OLD = "Soft 17 needs Python 3.11 or newer. Install it from python.org and try again.\n"
NOT_FOR_INTEL = (
    "On an Intel Mac, Soft 17 needs Python 3.11 to 3.13. Install 3.13 from python.org and try again.\n"
)
PRETENDER = """#!{real}
import platform, runpy, sys
sys.platform, sys.version_info, platform.machine = {system!r}, (3, {minor}, 0), lambda: {processor!r}
runpy.run_path(sys.argv[1], run_name="__main__")
"""


@pytest.mark.parametrize(
    ("machine", "pythons", "said"),
    [
        (INTEL_MAC, {"python3": 14}, NOT_FOR_INTEL),
        (INTEL_MAC, {"python3": 9}, NOT_FOR_INTEL),
        (INTEL_MAC, {"python3": 14, "python3.14": 14, "python3.13": 13}, "Started on 13\n"),
        (INTEL_MAC, {"python3": 11}, "Started on 11\n"),
        (ARM_MAC, {"python3": 14}, "Started on 14\n"),
        (LINUX, {"python3": 14}, "Started on 14\n"),
        (LINUX, {"python3": 10}, TOO_OLD),
        (LINUX, {}, TOO_OLD),
    ],
)
def test_start_finds_a_python_or_says_in_one_line_what_to_do(tmp_path, machine, pythons, said):
    scripts = shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (scripts / "run.py").write_text("import sys; print('Started on', sys.version_info[1])")
    (programs := tmp_path / "bin").mkdir()
    for name in "sh", "dirname":
        (programs / name).symlink_to(shutil.which(name))
    for name, minor in pythons.items():
        pretender = PRETENDER.format(
            real=sys.executable, system=machine[0], processor=machine[1], minor=minor
        )
        (programs / name).write_text(pretender)
        (programs / name).chmod(0o755)

    done = subprocess.run([scripts / "start"], env={"PATH": str(programs)}, capture_output=True, text=True)

    assert done.stdout + done.stderr == said
    assert done.returncode == (0 if said.startswith("Started") else 1)

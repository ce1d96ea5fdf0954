"""Every supported machine installs with no compiler. uv can tell from here, since it only reads lists."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).resolve().parents[2]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
WINDOWS_ON_ARM = "aarch64-pc-windows-msvc"
SUPPORTED = {
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
    "x86_64-pc-windows-msvc": PYTHONS,
    WINDOWS_ON_ARM: PYTHONS[1:],
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-apple-darwin": PYTHONS[:-1],
}


def uv(*arguments):
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "12.0"}
    # Unless it is given a Python, uv downloads one of the version that it resolves for.
    command = [find_uv_bin(), *arguments, "--python", sys.executable]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stderr


def locked(file, machine, extras):
    """What `scripts/start` installs."""
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--output-file", file, *extras)


def newest(file, machine, extras):
    """What `pip install .` takes, with a wheel or without. If one has none, bound it in pyproject.toml."""
    uv("pip", "compile", "pyproject.toml", "--output-file", file, *machine, *extras)
    # uv would hold this line against the Python that runs the tests.
    file.write_text(re.sub("(?m)^requires-python.*", "", file.read_text("utf-8")), "utf-8")


@pytest.mark.parametrize("choose", [locked, newest])
@pytest.mark.parametrize(
    ("platform", "python"), [(platform, python) for platform in SUPPORTED for python in SUPPORTED[platform]]
)
def test_everything_comes_as_a_wheel(choose, platform, python, tmp_path):
    machine = ["--python-platform", platform, "--python-version", python]
    # psycopg has no wheels for most Pythons on Windows on ARM.
    extras = [] if platform == WINDOWS_ON_ARM else ["--extra", "postgresql"]
    choose(packages := tmp_path / "pylock.toml", machine, extras)
    nowhere = ["--dry-run", "--offline", "--target", tmp_path / "empty"]
    plan = uv("pip", "install", "--only-binary", ":all:", "-r", packages, *machine, *nowhere)
    assert {"gevent", "numba"} <= set(re.findall(r"\+ ([\w-]+)", plan))


def test_the_lock_names_only_the_public_index():
    hosts = set(re.findall(r'"(\w+://[^/"]*)', (ROOT / "uv.lock").read_text("utf-8")))
    assert hosts == {"https://pypi.org", "https://files.pythonhosted.org"}

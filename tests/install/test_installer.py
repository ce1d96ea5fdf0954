"""`scripts/start` fetches uv as uv.lock describes it, and turns to pip if it cannot."""

import hashlib
import os
import sys
import zipfile
from pathlib import Path

import pytest

from scripts import run

PROGRAM = b"the installer"


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """The only one in the lock of a new checkout, on a machine without uv."""
    file = tmp_path / "uv-1.2.3-py3-none-win_amd64.whl"
    with zipfile.ZipFile(file, "w") as files:
        for name in "uvx", "uv", "uvx.exe", "uv.exe":
            files.writestr(f"uv-1.2.3.data/scripts/{name}", b"another" if "x." in f"{name}." else PROGRAM)
    digest = hashlib.sha256(file.read_bytes()).hexdigest()
    entry = f'{{ url = "{file.as_uri()}", hash = "sha256:{digest}" }}'
    (tmp_path / "uv.lock").write_text(f'name = "uv"\nversion = "1.2.3"\nwheels = [{entry}]\n')
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "DOWNLOADED_UV", tmp_path / run.DOWNLOADED_UV.name)
    monkeypatch.setattr(run, "UV_WHEELS", {(sys.platform, run.platform.machine()): "win_amd64"})
    monkeypatch.setenv("PATH", str(tmp_path / "nowhere"))
    return file


def commands_run(monkeypatch, failing=()):
    """Notes each command in place of running it. It fails if it has one of these words."""
    commands = []
    monkeypatch.setattr(run, "succeeds", lambda *words: commands.append(words) or not {*words} & {*failing})
    return commands


@pytest.mark.parametrize(
    ("system", "processor", "ending"),
    [
        ("linux", "x86_64", "manylinux_2_17_x86_64.whl"),
        ("linux", "aarch64", "aarch64.whl"),
        ("darwin", "x86_64", "macosx_10_12_x86_64.whl"),
        ("darwin", "arm64", "macosx_11_0_arm64.whl"),
        ("win32", "AMD64", "win_amd64.whl"),
        ("win32", "ARM64", "win_arm64.whl"),
    ],
)
def test_the_lock_has_uv_for_each_kind_of_machine(system, processor, ending):
    address = run.locked_wheel(system, processor)[1]
    assert f"/{run.locked_uv().replace('==', '-')}-" in address
    assert address.endswith(ending)


def test_uv_is_downloaded_once_and_without_pip(wheel, monkeypatch):
    commands = commands_run(monkeypatch)
    uv = run.find_uv()
    wheel.unlink()
    assert run.find_uv() == uv
    assert Path(uv).read_bytes() == PROGRAM
    assert os.access(uv, os.X_OK)
    assert not commands


@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        lambda wheel: wheel.write_bytes(wheel.read_bytes() + b" "),
        lambda _: run.UV_WHEELS.clear(),
    ],
    ids=["out of reach", "altered", "another machine"],
)
def test_pip_installs_a_uv_that_cannot_be_downloaded(wheel, monkeypatch, spoil):
    commands = commands_run(monkeypatch)
    spoil(wheel)
    assert run.find_uv() == run.program("uv")
    assert commands[-1] == (
        sys.executable,
        "-m",
        "pip",
        "--python",
        run.program("python"),
        "install",
        "uv==1.2.3",
    )
    assert not run.DOWNLOADED_UV.exists()


def test_a_python_without_pip_gets_one(wheel, monkeypatch):
    commands, python = commands_run(monkeypatch, failing=["--version"]), run.program("python")
    wheel.unlink()
    run.find_uv()
    assert commands[1:] == [(python, "-m", "ensurepip"), (python, "-m", "pip", "install", "uv==1.2.3")]


@pytest.mark.parametrize(
    ("failing", "advice"),
    [(["--version", "ensurepip"], "sudo apt install python3-venv"), (["install"], "Check the network")],
)
def test_it_says_what_to_do_if_pip_fails_too(wheel, monkeypatch, failing, advice):
    commands_run(monkeypatch, failing)
    wheel.unlink()
    with pytest.raises(run.SetupError, match=advice):
        run.find_uv()

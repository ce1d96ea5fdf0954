"""The cache of compiled kernels. A small kernel stands in for the real ones, which compile slowly."""

import runpy
import subprocess
import sys

import numba
import pytest

from webapp.odds.kernels import jit

pytestmark = pytest.mark.slow

SCRIPT = """
import pathlib
from webapp.odds.kernels import jit

jit.user_cache_path = lambda *names, **options: pathlib.Path(__file__).parent / "cache"
jit.cache_folder.cache_clear()

@jit.kernel
def doubled(bet):
    return 2 * bet

assert doubled(21) == 42
"""


@pytest.fixture
def script(tmp_path, monkeypatch):
    # Running the script in this process replaces the function, and this puts it back.
    monkeypatch.setattr(jit, "user_cache_path", jit.user_cache_path)
    path = tmp_path / "small.py"
    path.write_text(SCRIPT)
    yield path
    jit.cache_folder.cache_clear()


def cached_files(script):
    return {file: file.stat().st_mtime_ns for file in script.parent.rglob("*.nb?")}


def test_an_edit_to_any_kernel_source_changes_the_key(tmp_path):
    (tmp_path / "caller.py").write_text("from callee import LIMIT")
    (tmp_path / "callee.py").write_text("LIMIT = 21")
    before = jit.sources_key(tmp_path)
    (tmp_path / "callee.py").write_text("LIMIT = 22")
    assert jit.sources_key(tmp_path) != before


def test_processes_that_start_together_leave_one_cache_that_the_next_one_loads(script):
    processes = [subprocess.Popen([sys.executable, "-W", "error", script]) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    written = cached_files(script)

    runpy.run_path(str(script))

    assert sorted(file.suffix for file in written) == [".nbc", ".nbi"]
    assert all(file.is_relative_to(jit.cache_folder()) for file in written)
    assert cached_files(script) == written


def test_nothing_is_cached_anywhere_if_the_folder_cannot_be_made(script):
    (script.parent / "cache").write_text("a file in the way")
    runpy.run_path(str(script))
    assert not cached_files(script)


def test_nothing_is_cached_anywhere_if_the_folder_is_read_only(script, monkeypatch):
    # Permissions would not stop a test that runs as root.
    monkeypatch.setattr(jit.os, "access", lambda path, mode: False)
    runpy.run_path(str(script))
    assert not cached_files(script)


@pytest.mark.parametrize("suffix", [".nbc", ".nbi"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_cache_file_cut_short_is_dropped(script, suffix, kept):
    runpy.run_path(str(script))
    (file,) = (file for file in cached_files(script) if file.suffix == suffix)
    file.write_bytes(file.read_bytes()[:kept])
    runpy.run_path(str(script))
    assert not cached_files(script)


def test_a_helper_is_compiled_once_whatever_constants_it_is_given():
    @jit.helper
    def doubled(bet):
        return 2 * bet

    assert numba.njit(lambda bet: doubled(5) + doubled(7) + doubled(bet))(9) == 42
    assert len(doubled.signatures) == 1

"""The benchmarks' yardstick, on a server whose children come and go, as PostgreSQL's do."""

import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from tests.support.load.measures import cpu_seconds


def test_a_child_that_ends_as_it_is_measured_counts_once(monkeypatch):
    child = subprocess.Popen([sys.executable, "-c", ""])
    ended, real = [], psutil.Process.cpu_times

    def cpu_times(process):
        if process.pid == os.getpid():
            return 1, 0, sum(ended), 0
        if process.pid != child.pid:
            return 0, 0, 0, 0
        child.wait()
        ended.append(2)
        return real(process)

    monkeypatch.setattr(psutil.Process, "cpu_times", cpu_times)
    server = SimpleNamespace(process=psutil.Process())
    assert cpu_seconds(server, children=True) == 3


def test_a_server_that_has_gone_is_an_error():
    (process := subprocess.Popen([sys.executable, "-c", ""])).wait()
    with pytest.raises(psutil.NoSuchProcess):
        cpu_seconds(SimpleNamespace(process=process))


def test_a_dead_server_that_is_still_listed_is_an_error(monkeypatch):
    def as_on_macos(process):
        raise psutil.ZombieProcess(process.pid)

    monkeypatch.setattr(psutil.Process, "cpu_times", as_on_macos)
    with pytest.raises(psutil.NoSuchProcess):
        cpu_seconds(SimpleNamespace(process=psutil.Process()))

import os
import signal
import sys
from contextlib import closing

import gevent
import pytest

from tests.support import programs
from tests.support.background import finish, greenlets_started
from tests.support.files import empty_database
from tests.support.postgresql import Cluster
from tests.support.servers import ROOT, Server
from webapp.store.opening import open_database
from webapp.store.tables import TableStore

# A shell makes a background job ignore Ctrl+C, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Containers often forbid bytecode files. Every server and worker would then compile its libraries anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

UNNICED = str(ROOT / "tests" / "support" / "unniced")
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [UNNICED, os.environ.get("PYTHONPATH")]))

Server.is_for_tests = True


@pytest.fixture(autouse=True)
def nothing_left_running():
    """Work that outlives its database or its table is a leak, and would fail some later test in its place."""
    with greenlets_started() as started:
        yield
        left = finish(started, patience=30)
    names = list(map(repr, left))
    gevent.killall(left, block=False)
    assert names == []


@pytest.fixture(scope="session", autouse=True)
def shared_lists(tmp_path_factory):
    """A run's processes share their lists of index plays with each other, and with nobody else."""
    own = tmp_path_factory.getbasetemp()
    os.environ["SOFT17_LISTS"] = str((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "indices")


@pytest.fixture
def own_lists(tmp_path, monkeypatch):
    """The test, and the processes that it starts from now on, begin with no list kept."""
    monkeypatch.setenv("SOFT17_LISTS", str(folder := tmp_path / "indices"))
    return folder


@pytest.fixture
def store(tmp_path):
    with closing(open_database(empty_database(tmp_path))) as database:
        yield TableStore(database)


@pytest.fixture(scope="session")
def postgresql():
    if not programs.find("postgres"):
        pytest.skip("PostgreSQL is not installed")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """A new database of each kind."""
    if request.param == "sqlite":
        return tmp_path / "soft17.db"
    return request.getfixturevalue("postgresql").new_database()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by every test that does not stop it. Whatever they send, it must print no traceback."""
    with closing(Server(tmp_path_factory.mktemp("server"), "--no-rate-limit")) as running:
        running.start()
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def own_server(tmp_path, request):
    with Server(tmp_path, **getattr(request, "param", {})) as running:
        yield running
    assert "Traceback" not in running.output

"""A system that fails to list its networks."""

import pytest

from tests.support.classes import Classroom
from tests.support.servers import Server

PRELUDE = """
from gevent import monkey; monkey.patch_all()
import psutil
from webapp.web import server
def fail(): raise {error}
psutil.net_if_stats = fail
server.listen = lambda host, port, listen=server.listen: listen("127.0.0.1", port)
"""


@pytest.mark.parametrize("error", ["OSError", "RuntimeError"])
def test_the_projector_is_served_all_the_same(tmp_path, error):
    with Server(tmp_path, "--lan", prelude=PRELUDE.format(error=error)) as server:
        assert server.request("GET", Classroom(server).opened["projector_url"]).status == 200
    assert "Traceback" not in server.output

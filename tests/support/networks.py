"""A server that takes itself to be on the networks that a test names. It listens on loopback only."""

import json

from tests.support.servers import Server

_PRELUDE = """
from gevent import monkey; monkey.patch_all()
import json, pathlib, socket, types, psutil
from webapp.web import interfaces, server
def read(): return json.loads(pathlib.Path({file!r}).read_text())
def entry(address):
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    return types.SimpleNamespace(family=family, address=address)
psutil.net_if_addrs = lambda: {{name: list(map(entry, text.split())) for name, text in read().items()}}
psutil.net_if_stats = lambda: {{name: types.SimpleNamespace(isup=name != "unplugged") for name in read()}}
interfaces._FRESH_SECONDS = 0.01
server.listen = lambda host, port, listen=server.listen: listen("127.0.0.1", port)
"""


class NetworkedServer(Server):
    def __init__(self, folder, networks, *flags):
        self._file = folder / "networks.json"
        super().__init__(folder, "--lan", *flags, prelude=_PRELUDE.format(file=str(self._file)))
        self.move_to(networks)

    def move_to(self, networks):
        """Each name with its addresses, parted by spaces. The one called `unplugged` is down."""
        (draft := self._file.with_suffix(".new")).write_text(json.dumps(networks))
        draft.replace(self._file)

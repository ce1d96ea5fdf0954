"""A real nginx on `deploy/nginx.conf`, with only its ports and paths changed. It is used like a server."""

import socket
import ssl
import subprocess
from contextlib import suppress
from http.client import HTTPConnection

import trustme
import websocket

from tests.support import programs
from tests.support.servers import PATIENCE, ROOT, Server, eventually, free_port

NAME = "blackjack.example.org"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Proxy(Server):
    def __init__(self, folder, connections=512, changes=()):
        """`changes` are further replacements in the file."""
        super().__init__(folder)
        self._changes = dict(changes)
        self._events = f"worker_connections {connections};"
        self.folder, self.port, self.plain_port, self.behind = folder, free_port(), free_port(), []
        self.source = "127.0.0.1"
        """The loopback address that clients come from."""
        authority, self._tls = trustme.CA(), ssl.create_default_context()
        authority.configure_trust(self._tls)
        certificate = authority.issue_cert(NAME)
        certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
        certificate.private_key_pem.write_to_path(folder / "privkey.pem")

    @property
    def url(self):
        return f"https://{NAME}:{self.port}"

    def start(self):
        site = (ROOT / "deploy/nginx.conf").read_text("utf-8")
        for theirs, ours in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            ":8017 ": f":{self.behind[0].port} ",
            ":8018 ": f":{self.behind[1].port} ",
            "/etc/soft17": str(self.folder),
            "/var/log/nginx": str(self.folder),
            **self._changes,
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        paths = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in _TEMPORARY)
        process = f"daemon off; master_process off; pid {self.folder}/nginx.pid; error_log {self.log};"
        (self.folder / "nginx.conf").write_text(
            f"{process} events {{ {self._events} }} http {{ access_log off; {paths} {site} }}"
        )
        command = [programs.find("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", self.log]
        self.process = subprocess.Popen(command, env=programs.environment())
        eventually(self._is_ready)

    def http(self):
        connection = HTTPConnection(NAME, self.port)
        connection.sock = self._line()
        return connection

    def open_socket(self, path, headers, **options):
        address = f"wss://{NAME}:{self.port}{path}"
        return websocket.create_connection(address, header=headers, socket=self._line(), **options)

    def _line(self):
        """The name is never looked up."""
        line = socket.create_connection(("127.0.0.1", self.port), PATIENCE, (self.source, 0))
        return self._tls.wrap_socket(line, server_hostname=NAME)

    def _is_ready(self):
        assert self.process.poll() is None, self.output
        with suppress(OSError), self._line():
            return True
        return False

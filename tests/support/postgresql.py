"""A real PostgreSQL of the tests' own, on loopback."""

import os
import secrets
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import psycopg
import trustme

from tests.support import programs
from tests.support.selection import skip_if_quick
from tests.support.servers import eventually, free_port


class Cluster:
    def __init__(self, durable=False, tls=False):
        """Unless it is `durable` it does not wait for the disk, which only a power cut would show."""
        skip_if_quick()
        self.password, self.port, self._durable = secrets.token_hex(8), free_port(), durable
        self._folder = Path(tempfile.mkdtemp(prefix="soft17-postgresql-"))
        self._programs, self._user = programs.UNPACKED, {}
        (self._folder / "password").write_text(self.password)
        self._tls = {}
        if tls:
            pem = self._folder / "tls.pem"
            trustme.CA().issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(pem)
            pem.chmod(0o600)
            self._tls = {"ssl": True, "ssl_cert_file": pem, "ssl_key_file": pem}
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            self._become_nobody()

    def __enter__(self):
        flags = "--no-sync", "--username=soft17", "--pwfile=password", "--auth=password", "--encoding=UTF8"
        assert self._run("initdb", *flags, "data").wait() == 0, self.output
        self.start()
        return self

    def __exit__(self, *error):
        self.stop(crash=True)
        shutil.rmtree(self._folder)

    def start(self):
        settings = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
        settings |= {"fsync": self._durable, "jit": False, **self._tls}
        flags = [f"--{name}={value}" for name, value in settings.items()]
        self.process = self._run("postgres", "-D", "data", *flags)
        eventually(self._is_ready)

    def stop(self, crash=False):
        """After a crash it has to recover from its write-ahead log."""
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait()

    def url(self, name):
        return f"postgresql://soft17:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"test_{secrets.token_hex(4)}"
        sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    @property
    def output(self):
        return (self._folder / "log").read_text()

    def _become_nobody(self):
        """PostgreSQL refuses to run as root, and nobody else may be able to read root's checkout."""
        self._user = {"user": "nobody", "extra_groups": []}
        for path in self._folder, *self._folder.iterdir():
            shutil.chown(path, "nobody")
        if programs.UNPACKED.exists():
            needless = shutil.ignore_patterns("libLLVM*", "libz3*", "bitcode", "doc", "man", "locale")
            self._programs = self._folder / "programs"
            shutil.copytree(programs.UNPACKED, self._programs, symlinks=True, ignore=needless)

    def _run(self, name, *arguments):
        command, environment = programs.find(name, self._programs), programs.environment(self._programs)
        with (self._folder / "log").open("ab") as log:
            return subprocess.Popen(
                [command, *arguments], cwd=self._folder, env=environment, stdout=log, stderr=log, **self._user
            )

    def _is_ready(self):
        assert self.process.poll() is None, self.output
        with suppress(psycopg.OperationalError):
            return sql(self.url("postgres"), "SELECT 1")
        return False


def sql(location, statement):
    """Behind the server's back, on either kind of database."""
    if isinstance(location, Path):
        opened = sqlite3.connect(location, timeout=30, isolation_level=None)
    else:
        opened = psycopg.connect(location, autocommit=True)
    with closing(opened) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []

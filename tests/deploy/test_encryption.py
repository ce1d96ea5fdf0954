"""The line to PostgreSQL does not fall back to plain text."""

import re
from pathlib import PurePosixPath

import pytest

from tests.support import programs
from tests.support.postgresql import Cluster, sql
from tests.support.servers import ROOT, Server, soft17
from webapp.store.postgresql.connections import connect
from webapp.store.postgresql.encryption import defaults_for

ENCRYPTED = "SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'soft17'"


def elsewhere(url):
    """The name is never looked up."""
    return f"{url.replace('127.0.0.1', 'db.example.org')}?hostaddr=127.0.0.1"


def test_the_unit_has_a_home_in_its_own_folder():
    unit = (ROOT / "deploy/soft17@.service").read_text("utf-8")
    [home] = re.findall(r"(?m)^Environment=.*\bHOME=(\S+)", unit)
    [state] = re.findall("(?m)^StateDirectory=(.*)", unit)
    assert PurePosixPath(home) == PurePosixPath("/var/lib", state)


@pytest.mark.skipif(not programs.find("postgres"), reason="needs PostgreSQL")
def test_a_home_that_cannot_be_read_costs_no_encryption(tmp_path, monkeypatch):
    # A link to itself shuts out root too.
    (home := tmp_path / "home").symlink_to(home)
    with Cluster(tls=True) as cluster:
        url = cluster.new_database()
        with monkeypatch.context() as hidden:
            hidden.setenv("HOME", str(home))
            assert sql(url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()") == [(False,)]
            with Server(tmp_path, db=elsewhere(url)), connect(url):
                assert set(sql(url, ENCRYPTED)) == {(True,)}


def test_another_machine_without_tls_is_refused_unless_the_url_allows_it(postgresql):
    url = elsewhere(postgresql.new_database())
    refused = soft17("--no-browser", "--port", "0", "--db", url)
    assert refused.returncode == 2
    assert "sslmode=disable" in refused.stderr
    with connect(f"{url}&sslmode=disable") as connection:
        assert not connection.pgconn.ssl_in_use


@pytest.mark.parametrize(
    ("parts", "variables", "required"),
    [
        ({"host": "10.0.0.5"}, {}, True),
        ({"host": "localhost,db"}, {}, True),
        ({}, {"PGHOST": "db"}, True),
        ({}, {}, False),
        ({"host": "localhost,::1,/run/postgresql"}, {}, False),
        ({"host": "db"}, {"PGSSLMODE": "verify-full"}, False),
        ({"host": "db", "sslrootcert": "system"}, {}, False),
        ({"host": "db", "service": "school"}, {}, False),
    ],
)
def test_tls_is_required_only_of_another_machine_and_weakens_no_choice(
    parts, variables, required, monkeypatch
):
    monkeypatch.setattr("os.environ", variables)
    assert defaults_for(parts).get("sslmode") == ("require" if required else None)

import re
import socket

import pytest

from tests.support.servers import ROOT
from webapp.web.guards import answers_to
from webapp.web.limits import Rate, RateLimiter

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def upgrade_status(server, table, **headers):
    headers = {**UPGRADE, "Authorization": f"Bearer {table['token']}", **headers}
    return server.request("GET", table["socket"], **headers).status


def test_a_socket_opens_for_its_owner_from_its_own_origin(server):
    assert upgrade_status(server, server.new_table(), Origin=server.url) == 101


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "evil.example", "Origin": "http://evil.example"},
        {"Authorization": "Bearer wrong"},
        {"Authorization": ""},
    ],
)
def test_strangers_are_refused_before_the_upgrade(server, headers):
    assert upgrade_status(server, server.new_table(), **headers) == 403


def test_a_token_opens_only_its_own_table(server):
    assert upgrade_status(server, server.new_table() | {"token": server.new_table()["token"]}) == 403


def test_another_site_cannot_post(server):
    assert server.request("POST", "/api/v1/tables", Origin="http://evil.example").status == 403


@pytest.mark.parametrize(
    ("name", "on_loopback", "on_lan"),
    [
        ("localhost", True, True),
        ("::1", True, True),
        ("192.168.1.20", False, True),
        ("laptop.local", False, True),
        ("laptop", False, True),
        ("evil.example", False, False),
        ("127.0.0.1.evil.example", False, False),
        ("", False, False),
    ],
)
def test_which_names_the_server_answers_to(name, on_loopback, on_lan):
    assert (answers_to(name, "127.0.0.1"), answers_to(name, "0.0.0.0")) == (on_loopback, on_lan)


def test_it_listens_on_loopback_unless_told_otherwise(server):
    assert "http://127.0.0.1:" in server.output
    assert "On this network" not in server.output
    with pytest.raises(OSError):  # noqa: PT011
        socket.create_connection(("127.0.0.2", server.port), timeout=1).close()


@pytest.mark.parametrize("path", ["/", "/hand", "/nowhere"])
def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(server, path):
    policy = server.request("GET", path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r" ([^ ;]+)(?:;|$)", policy)) == {"'self'", "'none'"}


def test_no_page_needs_the_internet():
    files = [file for folder in ("static", "templates") for file in (ROOT / folder).rglob("*.*")]
    hosts = {host for file in files for host in re.findall(r"https?://([\w.]+)", file.read_text("utf-8"))}
    assert hosts == {"www.w3.org"}


def test_tokens_are_stored_only_as_hashes(own_server):
    table = own_server.new_table()
    stored = b"".join(file.read_bytes() for file in own_server.db.parent.glob("soft17.db*"))
    assert table["id"].encode() in stored
    assert table["token"].encode() not in stored


def test_a_bucket_allows_its_burst_and_then_its_rate():
    now, rate = [0.0], Rate(per_second=2, burst=3)
    limiter = RateLimiter(clock=lambda: now[0])
    assert [limiter.wait_for(rate, "a") for _ in range(4)] == [0, 0, 0, 0.5]
    assert limiter.wait_for(rate, "b") == 0
    now[0] = 0.5
    assert [limiter.wait_for(rate, "a") for _ in range(2)] == [0, 0.5]


def test_two_limits_with_the_same_figures_do_not_share_their_tokens():
    limiter, rates = RateLimiter(clock=lambda: 0), [Rate(per_second=1, burst=1) for _ in range(2)]
    assert [limiter.wait_for(rate, "me") for rate in (*rates, *rates)] == [0, 0, 1, 1]

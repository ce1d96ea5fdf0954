"""No request takes a server out of `deploy/nginx.conf`, and nginx's own errors are those of the API."""

import json
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPResponse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from tests.support import programs
from tests.support.proxy import NAME, Proxy
from tests.support.servers import Server, free_port

pytestmark = pytest.mark.skipif(not programs.find("nginx"), reason="needs nginx")


class Unreliable(BaseHTTPRequestHandler):
    """Fails in the way that the path names. Otherwise it answers with its port."""

    def do_GET(self):
        fault = self.path.rpartition("/")[2]
        if fault == "stall":
            self.rfile.read()
        elif fault == "garble":
            self.wfile.write(b"HTTP/1.1 200 OK\r\nNo header\r\n\r\n")
        elif fault != "close":
            self.send_response(200)
            self.send_header("Port", self.server.server_address[1])
            self.send_header("Filler", "x" * (200_000 if fault == "overflow" else 1))
            with suppress(OSError):
                self.end_headers()

    def log_message(self, *details):
        pass


@contextmanager
def unreliable():
    with ThreadingHTTPServer(("127.0.0.1", 0), Unreliable) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield SimpleNamespace(port=server.server_address[1])
        finally:
            server.shutdown()


def dead():
    return SimpleNamespace(port=free_port())


@pytest.fixture
def nginx_before(tmp_path):
    with ExitStack() as running:

        def start(*servers):
            proxy = Proxy(tmp_path, changes={"proxy_read_timeout 330s": "proxy_read_timeout 1s"})
            proxy.behind = servers
            return running.enter_context(proxy)

        yield start


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One real server, and one that is dead."""
    folder = tmp_path_factory.mktemp("awkward")
    proxy = Proxy(folder)
    with Server(folder / "a", "--proxy", "127.0.0.1", "--public-url", proxy.url) as server:
        proxy.behind = server, dead()
        with proxy:
            yield proxy
    assert "Traceback" not in server.output


def answer_to(site, line, headers="", body=b""):
    """The request goes exactly as it is given."""
    with closing(site.http()) as connection:
        connection.sock.sendall(f"{line}\r\nHost: {NAME}\r\n{headers}\r\n".encode() + body)
        with HTTPResponse(connection.sock) as response:
            response.begin()
            response.text = response.read().decode()
            return response


def error_in(response):
    assert response.headers["Content-Type"] == "application/json"
    code = json.loads(response.text)["error"]["code"]
    return response.status, code


@pytest.mark.parametrize(
    ("fault", "status"), [("overflow", 502), ("close", 502), ("garble", 502), ("stall", 504)]
)
def test_a_request_that_fails_in_a_server_fails_alone(nginx_before, fault, status):
    with unreliable() as a, unreliable() as b:
        site = nginx_before(a, b)
        failed = site.request("GET", f"/api/v1/{fault}")
        assert {site.request("GET", "/").headers["Port"] for _ in range(4)} == {str(a.port), str(b.port)}
    assert error_in(failed) == (status, "server_unreachable")


@pytest.mark.parametrize("query", ["x" * 4000, "x" * 8100, "é" * 4050], ids=["long", "longest", "escaped"])
def test_a_long_address_is_redirected(site, query):
    for _ in range(2):
        response = answer_to(site, f"GET /play/?seed={query} HTTP/1.1")
        assert response.status == 308
        assert len(response.headers["Location"]) > len(query)
    assert site.request("GET", "/healthz").status == 200


def test_the_way_back_to_a_long_address_is_given_after_a_change_of_language(site):
    response = answer_to(
        site, "GET /language?lang=de HTTP/1.1", f"Referer: https://{NAME}/?x={'é' * 4050}\r\n"
    )
    assert response.status == 303
    assert len(response.headers["Location"]) > 8100


def test_a_dead_server_is_passed_over_for_pages_posts_and_sockets(site):
    for _ in range(4):
        assert site.request("GET", "/healthz").status == 200
        site.sit().play("bet")


def test_a_lesson_of_256_kb_gets_through(site):
    lesson = 'title = "Long"\n[[step]]\ntitle = "One"\n#' + "ü" * 131_000
    assert site.request("POST", "/api/v1/rooms", json.dumps({"lesson": lesson})).status == 200


@pytest.mark.parametrize("size", [20_000, 1_100_000])
@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_gets_the_answer_that_the_server_gives(site, size, chunked):
    response = site.request("POST", "/api/v1/hand", iter([bytes(size)]) if chunked else bytes(size))
    assert error_in(response) == (413, "too_large")
    assert response.text == site.behind[0].request("POST", "/api/v1/hand", bytes(size)).text
    assert response.headers["Strict-Transport-Security"]


@pytest.mark.parametrize(
    ("line", "headers", "error"),
    [
        (f"GET /api/v1/hand?{'x' * 9000} HTTP/1.1", "", (414, "too_large")),
        ("GET /api/v1/hand HTTP/1.1", f"Long: {'x' * 9000}\r\n", (400, "bad_request")),
        ("GET /api/v1/hand HTTP/1.1", "Many: x\r\n" * 200, (400, "bad_request")),
        ("GET /api/v1/%zz HTTP/1.1", "", (400, "bad_request")),
        ("POST /api/v1/hand HTTP/1.1", "Content-Length: some\r\n", (400, "bad_request")),
        ("POST /api/v1/hand HTTP/1.1", "Transfer-Encoding: gzip\r\n", (400, "bad_request")),
        ("GET /api/v1/hand HTTP/3.0", "", (400, "bad_request")),
        ("TRACE /api/v1/hand HTTP/1.1", "", (405, "wrong_method")),
    ],
    ids=["address", "header", "headers", "escape", "length", "encoding", "version", "method"],
)
def test_a_request_that_cannot_be_read_gets_a_documented_error(site, line, headers, error):
    assert error_in(answer_to(site, line, headers)) == error


def test_with_every_server_dead_programs_get_json_and_people_a_sentence(nginx_before):
    site = nginx_before(dead(), dead())
    assert error_in(site.request("POST", "/api/v1/hand", "{}")) == (502, "server_unreachable")
    for path in "/join", "/api/page/join":
        response = site.request("GET", path)
        assert (response.status, response.headers["Content-Type"]) == (502, "text/plain")
        assert response.text == "The server cannot be reached. Try again in a moment."

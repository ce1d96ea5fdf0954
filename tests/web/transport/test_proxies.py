from ipaddress import ip_network

import pytest

from webapp.web.transport.proxies import believe_proxy


@pytest.mark.parametrize(
    ("peer", "proxies", "believed"),
    [
        ("127.0.0.1", [], False),
        ("127.0.0.2", ["127.0.0.1"], False),
        ("127.0.0.2", ["::1", "127.0.0.0/24"], True),
        ("::ffff:127.0.0.1", ["127.0.0.1"], True),
    ],
)
def test_only_a_named_proxy_is_believed_and_only_in_what_it_added(peer, proxies, believed):
    claims = {"HTTP_X_FORWARDED_FOR": "127.6.6.6, 127.0.9.9", "HTTP_X_FORWARDED_PROTO": "https"}
    environ = {"REMOTE_ADDR": peer, "wsgi.url_scheme": "http", **claims}
    believe_proxy(environ, [ip_network(proxy) for proxy in proxies])
    assert (environ["REMOTE_ADDR"], environ["wsgi.url_scheme"]) == (
        ("127.0.9.9", "https") if believed else (peer, "http")
    )

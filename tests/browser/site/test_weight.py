"""What a page costs to load, as the browser counts it."""

import pytest

from tests.browser.pages import EVERY_PAGE, PHONE
from webapp import paths
from webapp.text.catalogues import offers

MOST_BYTES = 200_000


def load(visitor, path):
    """The bytes on the wire for each address, with their headers, and for the socket's messages."""
    addresses, sizes = {}, {}
    network = visitor.page.context.new_cdp_session(visitor.page)

    def count(event, size):
        address = addresses.get(event["requestId"], "socket")
        sizes[address] = sizes.get(address, 0) + size

    network.on(
        "Network.requestWillBeSent",
        lambda sent: addresses.update({sent["requestId"]: sent["request"]["url"]}),
    )
    network.on("Network.loadingFinished", lambda done: count(done, done["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived", lambda got: count(got, len(got["response"]["payloadData"].encode()))
    )
    network.send("Network.enable")
    visitor.page.goto(path, wait_until="networkidle")
    visitor.ready()
    network.detach()
    return sizes


@pytest.mark.parametrize("code", offers(paths.TRANSLATIONS))
def test_the_table_is_light_and_then_comes_from_the_cache(visit, code):
    visitor = visit("about:blank", PHONE)
    first, second = load(visitor, f"/?lang={code}"), load(visitor, "/")
    print(f"{code}: {sum(first.values()):,} bytes at first, and then {sum(second.values()):,}")
    assert sum(first.values()) <= MOST_BYTES
    scripts = [address for address in first if address.endswith((".js", ".css"))]
    assert scripts
    assert all(first[address] > 0 == second[address] for address in scripts)


@pytest.mark.parametrize("path", EVERY_PAGE)
def test_no_page_logs_an_error_or_asks_another_host(visit, path):
    page, logged, asked = visit("about:blank").page, [], []
    page.on("console", lambda line: line.type in ("error", "warning") and logged.append(line.text))
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    assert page.goto(path, wait_until="networkidle").ok
    assert logged == []
    assert {address.split("/")[2] for address in asked} == {page.url.split("/")[2]}

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.pages import LAPTOP, Visitor
from tests.browser.translation import bracketing_server
from tests.support.servers import PATIENCE, Server

expect.set_options(timeout=PATIENCE * 1000)


# Playwright runs an event loop, so it must be gone before the tests of gevent code start.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def lan_server(tmp_path_factory):
    """It listens on loopback, but answers to phone.test, which browsers do not treat as secure."""
    prelude = (
        "from gevent import monkey; monkey.patch_all()\nfrom webapp.web import addresses, guards\n"
        "guards.is_loopback = lambda name: name in ('phone.test', '127.0.0.1')"
    )
    with Server(tmp_path_factory.mktemp("lan"), prelude=prelude) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture(scope="package")
def bracketed(tmp_path_factory):
    """With ?lang=eo, it brackets every marked text."""
    with bracketing_server(tmp_path_factory.mktemp("translations")) as running:
        yield running


@pytest.fixture
def visit(browser, lan_server):
    """Opens a page in a new browser profile. No page may throw an error or break its security policy."""
    contexts, faults = [], []

    def open_page(path, size=LAPTOP, moving=False, server=None, locale="en-US"):
        context = browser.new_context(
            base_url=server.url if server else f"http://phone.test:{lan_server.port}",
            viewport={"width": size[0], "height": size[1]},
            reduced_motion="no-preference" if moving else "reduce",
            # Chromium has no number formats for the made-up language, and falls back on these.
            locale="fr-FR" if "lang=eo" in path else locale,
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        page = context.new_page()
        page.goto(path)
        return Visitor(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []

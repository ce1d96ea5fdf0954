"""The page for a head teacher, and a server that is for lessons only."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import EVERY_PAGE, PHONE
from tests.browser.translation import unmarked
from tests.support.servers import Server
from webapp import paths
from webapp.lessons.catalogue import STUDIES
from webapp.text.catalogues import offers

TO_FREE_PLAY = """() => [...document.querySelectorAll("a[href]:not(.skip)")]
  .map((link) => link.pathname)
  .filter((path) => /^\\/(play|table\\/.*|friends.*|challenge.*)?$/.test(path))"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("school"), "--lessons-only") as running:
        yield running
    assert "Traceback" not in running.output


@pytest.mark.parametrize("code", offers(paths.TRANSLATIONS))
def test_the_page_prints_on_one_sheet(visit, school, code):
    for server in None, school:
        page = visit(f"/about?lang={code}", server=server).page
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


@pytest.mark.parametrize("start", ["/class", "/learn"])
def test_the_page_is_one_tap_away_and_leads_to_the_erasure(visit, start):
    parent = visit(start, PHONE)
    parent.page.get_by_role("link", name="For head teachers and parents").click()
    expect(parent.page.get_by_test_id("free-play")).to_contain_text("Free play is on here")
    assert parent.accessibility_faults() == []
    parent.page.get_by_role("link", name="Erase my data").click()
    expect(parent.button("Erase my data")).to_be_in_viewport()


def test_the_bar_has_no_play_and_keeps_the_history(visit, school):
    visitor = visit("/learn", server=school)
    expect(visitor.find("#pages :is(a, button):visible > span")).to_have_text(
        ["Learn", "Tools", "Teach", "Join"]
    )
    expect(visitor.go_to("History").find("#pages [aria-current] > span")).to_have_text(["Tools", "History"])


def test_the_page_is_marked_for_translation(visit, bracketed):
    assert unmarked(visit("/about?lang=eo", server=bracketed)) == []


def test_no_script_makes_a_link_to_free_play(visit, school):
    visitor = visit("/", server=school)
    page = visitor.page
    expect(page).to_have_url("/learn")
    for path in EVERY_PAGE:
        assert page.goto(path, wait_until="networkidle").status == (
            403 if path in ("/friends", "/challenge") else 200
        )
        assert page.evaluate(TO_FREE_PLAY) == [], path

    page.goto("/strategy?decks=2")
    visitor.find(".chart tbody button").first.click()
    expect(visitor.find(".cell-detail .values tr").first).to_be_visible()
    assert page.evaluate(TO_FREE_PLAY) == []

    for slug, lesson in STUDIES.items():
        page.goto(f"/learn/{slug}?step={lesson.steps[-1].name}")
        expect(visitor.find(".ways-on")).to_be_visible()
        assert page.evaluate(TO_FREE_PLAY) == [], slug


def test_an_old_link_to_a_table_leads_on_to_the_lessons(visit, school):
    visitor = visit("/play?stack=AS+9D", PHONE, server=school)
    assert visitor.accessibility_faults() == []
    visitor.page.get_by_role("link", name="Go to the lessons").click()
    expect(visitor.page).to_have_url("/learn")

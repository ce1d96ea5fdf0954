"""What holds for every page of the site, on the pages that need a class."""

import re

import pytest
from babel.dates import get_month_names

from tests.browser.pages import THREE_SCREENS
from tests.browser.site.test_access import ZOOMED_FOUR_TIMES, ZOOMED_TWICE, focus_faults, is_painted, resize
from tests.browser.site.test_school import TO_FREE_PLAY
from tests.browser.site.test_small_screens import faults_of
from tests.browser.translation import unmarked
from tests.support.school.full_class import FullClass
from tests.support.school.stored_class import database_of
from tests.support.servers import Server


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("school"), "--lessons-only") as running:
        yield running
    assert "Traceback" not in running.output


def every_page(visitor, server, **names):
    """Opens each in turn, as the teacher or the student, and gives its path."""
    with database_of(server) as database:
        group = FullClass(server, database, **names)
    for person, paths in group.pages().items():
        visitor.page.context.add_cookies([{"name": "soft17", "value": person.token, "url": server.url}])
        for path in paths:
            assert visitor.page.goto(path, wait_until="networkidle").ok
            yield path


def test_each_is_accessible_fits_in_german_and_leads_to_no_free_play(visit, school):
    visitor, logged, faults = visit("/join?lang=de", server=school), [], []
    visitor.page.on("console", lambda line: line.type in ("error", "warning") and logged.append(line.text))
    for path in every_page(visitor, school):
        found = visitor.accessibility_faults() + visitor.page.evaluate(TO_FREE_PLAY) + faults_of(visitor, "")
        for size in ZOOMED_TWICE, ZOOMED_FOUR_TIMES, *THREE_SCREENS:
            resize(visitor, size)
            found += visitor.spilt_words() + [("scrolls", size)] * (visitor.overflow()[0] > 0)
            if size == ZOOMED_FOUR_TIMES:
                found += focus_faults(visitor)
        faults += [(path, fault) for fault in found]
    assert faults + logged == []


def test_each_is_marked_for_translation(visit, bracketed):
    visitor = visit("/join?lang=eo", server=bracketed)
    names = {"name": "9", "students": ("Ä", "Ž"), "title": "T"}
    found = {(path, word) for path in every_page(visitor, bracketed, **names) for word in unmarked(visitor)}
    # Dates come from the language's own calendar.
    months = " ".join(
        name for width in ("wide", "abbreviated") for name in get_month_names(width, locale="eo").values()
    )
    assert [(path, word) for path, word in found if word not in re.findall("[A-Za-z]+", months)] == []


def test_forced_colours_keep_the_bars(visit, school):
    with database_of(school) as database:
        group = FullClass(school, database)
    visitor = visit(f"/classes/{group.id}?key={group.token}", server=school)
    visitor.page.emulate_media(forced_colors="active")
    for person, path, bar in (
        (group.teacher, f"/classes/{group.id}/grades", ".shares td:has(svg)"),
        (group.student, "/work", ".gauge"),
    ):
        visitor.page.context.add_cookies([{"name": "soft17", "value": person.token, "url": school.url}])
        visitor.page.goto(path)
        assert is_painted(visitor, bar), path

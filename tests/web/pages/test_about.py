"""The page for a head teacher is true of the server that shows it."""

import html
import re

from tests.support.servers import Server
from webapp.lessons.catalogue import PLANS
from webapp.store import schema

TOLD_AS = {
    "the name that a student types": "students room_log room_snapshots",
    "progress in lessons and drills": "progress",
    "each student’s name and personal code": "members",
    "where they are signed in": "sign_ins",
    "their answers, with times": "tries attempts",
    "own lessons and assignments": "assignments",
    "games of free play": "tables seats homes log snapshots bookmarks rounds erasures",
    "the coach’s grades": "reviews totals cells",
    "A teacher’s own lessons": "lessons lesson_history lesson_editions",
    "the names of classes and rooms": "classes class_rooms rooms",
    "recognise a browser": "class_teachers teachers authors aliases handovers moving_links arrivals",
}


def words(server):
    return html.unescape(re.sub("<[^>]*>", "", server.request("GET", "/about").text))


def test_it_gives_every_plan_with_its_aims(server):
    page = words(server)
    assert all(plan.aims for plan in PLANS.values())
    wanted = [str(text) for plan in PLANS.values() for text in (plan.title, *plan.aims)]
    assert [text for text in wanted if text not in page] == []


def test_it_tells_of_everything_that_the_database_holds(server):
    page = words(server)
    assert [phrase for phrase in TOLD_AS if phrase not in page] == []
    assert set(" ".join(TOLD_AS.values()).split()) == set(schema.metadata.tables) - {"chores"}


def test_it_says_how_long_cookies_last(server):
    assert "for 400 days" in words(server)
    for path in "/learn", "/about?lang=de":
        assert f"Max-Age={400 * 24 * 3600};" in server.request("GET", path).getheader("Set-Cookie")


def test_it_says_how_to_turn_free_play_off(server):
    page = words(server)
    assert "Free play is on here" in page
    assert "soft17 serve --lessons-only" in page
    assert "may log network addresses" not in page


def test_it_describes_a_schools_own_server_without_giving_away_its_database(tmp_path, location):
    with Server(
        tmp_path, "--lessons-only", "--public-url", "https://maths.example.org", db=location
    ) as school:
        page = words(school)
    assert "Free play is off here" in page
    assert "the server at https://maths.example.org" in page
    assert "may log network addresses" in page
    is_postgresql = str(location).startswith("postgresql")
    assert ("PostgreSQL" in page, "within a minute" in page) == (is_postgresql, not is_postgresql)
    assert str(location) not in page

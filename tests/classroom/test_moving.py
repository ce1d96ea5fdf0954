"""The link that brings a teacher's rooms and lessons to another browser, as browsers and previews meet it."""

from urllib.parse import urlsplit

import pytest
from markupsafe import escape

from tests.support.devices import OPENING_A_PAGE, Device
from tests.support.files import files_holding
from tests.support.postgresql import sql
from tests.support.stored_lessons import AWKWARD, document
from webapp.web.callers import owner_of


@pytest.fixture
def home(server):
    device = Device(server).under("127.0.0.1")
    device.room, device.lesson = device.open_room(), add_lesson(device, AWKWARD)
    return device


def add_lesson(device, title):
    key = device.post("lessons")["page"].split("/")[-1]
    sql(device.server.db, f"UPDATE lessons SET document = '{document(title)}' WHERE id = '{key}'")
    return key


def new_link(device):
    link = urlsplit(device.post("moving/link")["link"])
    return f"{link.path}?{link.query}"


def accept(device):
    return device.open(device.post("moving/accept")["page"]).text


def bring(giver, device):
    device.open(new_link(giver))
    accept(device)
    return device


def reach(device, home):
    """The statuses of the console and of the lesson."""
    return [
        device.open(path).status for path in (f"/class/{home.room}", f"/lessons/{home.lesson}/lesson.toml")
    ]


def plan_of(device):
    groups = device.post("history/erasure-plan")["groups"]
    return {group["heading"]: [[item["name"], *item["notes"]] for item in group["items"]] for group in groups}


def test_one_browser_gets_them_and_is_told_what_came(server, home):
    home.open("/play")
    table = urlsplit(home.visited[-1]).path
    link, school, rival = new_link(home), Device(server), Device(server)
    for device in rival, school:
        offer = device.open(link).text
        assert device.visited[-1].endswith("/class/moving")
        assert ("1 lesson" in offer, "1 room" in offer, "hands" in offer.split("<main")[1]) == (
            True,
            True,
            False,
        )
    assert reach(school, home) == [403, 404]

    for _press in range(2):
        arrived = accept(school)
        assert all(f"<bdi>{name}</bdi>" in arrived for name in (escape(AWKWARD), "Without a plan"))
    assert "no longer works" in accept(rival)
    assert [reach(device, home) for device in (home, school, rival)] == [[200, 200], [200, 200], [403, 404]]
    assert [device.open(table).status for device in (home, school)] == [200, 403]
    used = Device(server).open(link)
    assert (used.status, "no longer works" in used.text) == (410, True)


def test_no_preview_nor_its_maker_nor_a_browser_without_cookies_uses_it_up(server, home):
    link = new_link(home)
    assert [Device(server).send("HEAD", link).status, server.request("GET", link).status] == [204, 303]
    assert Device(server).send("GET", link, **{"Sec-Purpose": "prefetch"}).status == 412
    assert Device(server).open(link).status == 200
    check = server.request("GET", link, **{"Accept": OPENING_A_PAGE["Accept"]}).getheader("Location")
    assert "Cookies are blocked" in server.request("GET", check).text
    assert server.request("POST", "/api/page/moving/accept", "{}").status == 403
    assert "The link still works" in home.open(link).text
    assert "key" not in home.visited[-1]
    accept(home)

    path, _, key = link.partition("=")
    (school := Device(server)).open(f"{path}={key.upper()}).")
    accept(school)
    assert reach(school, home) == [200, 200]


def test_its_key_is_not_stored_and_lasts_seven_days(server, home):
    link = new_link(home)
    key = link.partition("key=")[2]
    assert files_holding(server.db.parent, key) == []
    for hours, status in (7 * 24 - 1, 200), (1, 410):
        earlier = f"expires_at = expires_at - {hours * 3600}"
        sql(server.db, f"UPDATE moving_links SET {earlier} WHERE link = '{owner_of(key)}'")
        assert Device(server).open(link).status == status


@pytest.mark.parametrize("key", ["", "%00", "zzz", "0" * 4000])
def test_a_wrong_key_gets_the_same_page(server, key):
    assert Device(server).open(f"/class/moving?key={key}").status == 410


def test_a_browser_with_nothing_makes_no_link(server):
    assert Device(server).under("127.0.0.1").post("moving/link")["error"]["code"] == "nothing_to_bring"


@pytest.mark.parametrize("way", ["shut-out", "leave"])
def test_taking_them_back_closes_the_console_that_is_open(server, home, way):
    school = bring(home, Device(server))
    console = school.teach(home.room)
    status = (home if way == "shut-out" else school).post(f"moving/{way}")
    assert (status["has_guests"], status["can_leave"]) == (False, False)
    console.wait_for(lambda message: message["type"] == "gone")
    assert [reach(device, home) for device in (home, school)] == [[200, 200], [403, 404]]


def test_the_list_before_an_erasure_says_what_goes_and_what_is_only_lost(server, home):
    [(code,)] = sql(server.db, f"SELECT code FROM rooms WHERE id = '{home.room}'")
    sql(server.db, f"UPDATE rooms SET name = 'Period 3' WHERE id = '{home.room}'")
    sql(server.db, f"UPDATE lessons SET is_shared = 1 WHERE id = '{home.lesson}'")
    school = bring(home, Device(server))
    add_lesson(school, "")
    school.post("join", code=code, name="Ann")
    school.open("/play")
    new_link(home)
    room = ["Period 3", f"Room {code}", "1 student"]
    cookie, too = ["This browser’s cookie and preferences"], "Other browsers lose it too"

    assert plan_of(home) == {
        "Your lessons": [[AWKWARD, "Its link for self-study stops working", too]],
        "Your rooms, with every name and answer": [[*room, too]],
        "Games and settings": [["Your link for another browser"], cookie],
    }
    assert plan_of(school) == {
        "Your lessons": [["Untitled lesson"]],
        "Names in rooms that this browser joined": [["Ann", f"Room {code}"]],
        "Games and settings": [["1 table, with its chips, rounds and grades"], cookie],
        "Not erased, but no longer in this browser": [[AWKWARD], room],
    }

    school.post("history/erase", confirmed=True)
    assert reach(home, home) == [200, 200]
    phone, link = bring(home, Device(server)), new_link(home)
    home.post("history/erase", confirmed=True)
    assert (reach(phone, home), phone.open(link).status) == ([404, 404], 410)

"""A browser is one person under localhost and 127.0.0.1."""

import json
import secrets
import socket
from urllib.parse import urlencode

import pytest

from tests.support.classes import Classroom
from tests.support.devices import OPENING_A_PAGE, Device
from tests.support.servers import Server

NAME, ADDRESS = "localhost", "127.0.0.1"


def at(server, host, path):
    return f"http://{host}:{server.port}{path}"


def home_of(device):
    return device.send("GET", "/").text.partition('data-table="')[2].partition('"')[0]


@pytest.mark.parametrize("held_under", [NAME, ADDRESS])
@pytest.mark.parametrize("opened_under", [NAME, ADDRESS])
def test_a_room_opens_under_either_name(server, held_under, opened_under):
    teacher = Device(server).under(held_under)
    room, cookie = teacher.open_room(), teacher.headers
    assert teacher.open(at(server, opened_under, f"/class/{room}?lang=de")).status == 200
    assert teacher.visited[-1] == at(server, ADDRESS, f"/class/{room}?lang=de")
    assert not [link for link in teacher.visited if cookie["Cookie"].partition("=")[2] in link]

    assert server.request("GET", f"/class/{room}", **cookie).status == 200
    assert teacher.open("/class", hops=1).status == 200
    assert Device(server).open(at(server, opened_under, f"/class/{room}")).status == 403


def test_a_console_that_is_open_under_the_name_reloads_and_goes_on(server):
    teacher = Device(server).under(NAME)
    room = teacher.open_room()
    console = teacher.teach(room)
    teacher.open(f"/class/{room}/projector")
    console.wait_for(lambda message: message["type"] == "gone")
    assert console.connect(server).send("switch", name="locked", on=True)["type"] == "done"


def test_with_a_cookie_under_each_name_nothing_is_lost(location, tmp_path):
    with Server(tmp_path, db=location) as server:
        device, lesson = Device(server), Classroom(server)
        rooms = [device.under(host).open_room() for host in (NAME, ADDRESS)]
        homes = [home_of(device.under(host)) for host in (NAME, ADDRESS)]
        device.under(NAME).sit(homes[0]).play("bet")
        for host, name in (NAME, "Ann"), (ADDRESS, "Ben"):
            device.under(host).post("join", code=lesson.code, name=name)
            device.send("GET", lesson.opened["teacher_url"])
            device.post("learn/how-to-play")
        place = device.under(NAME).post("learn/how-to-play")
        moved = {
            "step": place["step"],
            "revision": place["revision"],
            "command": "go",
            "value": place["step"],
        }
        assert device.post("learn/how-to-play", **moved)["carried_out"]
        assert device.post("learn/how-to-play", **moved | {"revision": 1})["revision"] == 2
        assert device.under(ADDRESS).post("learn/how-to-play", **moved)["revision"] == 1
        device.jars[NAME]["soft17_language"] = "it"

        listed = device.open("/class").text
        assert 'lang="it"' in listed.splitlines()[1]
        assert all(f"/class/{room}" in listed for room in [*rooms, lesson.id])
        assert [table["id"] for table in device.post("history/tables")["tables"]] == homes
        assert device.post("learn/how-to-play")["revision"] == 2
        assert all(name in device.open(lesson.opened["join_url"]).text for name in ("Ann", "Ben"))

        assert device.open(device.post("history/erase", confirmed=True)["page"]).status == 200
        assert not any(device.jars.values())
        assert [device.open(f"/class/{room}").status for room in rooms] == [404, 404]


@pytest.mark.parametrize("hops", [1, 2, 3])
def test_a_step_taken_from_another_browser_neither_plants_nor_takes_anything(server, hops):
    teacher, other = Device(server), Device(server)
    own = [teacher.under(host).open_room() for host in (NAME, ADDRESS)]
    foreign = [other.under(host).open_room() for host in (NAME, ADDRESS)]
    teacher.open("/class")
    other.open(at(server, NAME, "/class"), hops)
    teacher.open(other.visited[-1])
    other.open(other.visited[-1])

    assert [teacher.open(f"/class/{room}").status for room in own + foreign] == [200, 200, 403, 403]
    assert [other.open(f"/class/{room}").status for room in own + foreign] == [403, 403, 200, 200]


def test_no_link_takes_a_cookie_away_or_leads_to_another_site(server):
    device = Device(server).under(NAME)
    held = dict(device.jars[NAME])
    device.open(at(server, NAME, "/loopback/forget?erased=x"))
    assert device.jars[NAME] == held
    for odd in "@example.org", ".example.org", "https://example.org", "/\r\nX: y":
        device.open(f"/loopback/start?{urlencode({'to': odd})}")
        assert device.visited[-1] == at(server, ADDRESS, "/")


def test_a_browser_that_keeps_no_cookies_is_not_led_in_circles(server):
    link, response = at(server, NAME, "/hand"), None
    for _ in range(4):
        device = Device(server)
        response, link = device.open(link, hops=1), device.visited[-1]
    assert (response.status, response.getheader("Refresh")) == (200, f"0; url={at(server, ADDRESS, '/hand')}")
    assert server.request("GET", "/hand", **OPENING_A_PAGE | {"Sec-Fetch-Site": "same-origin"}).status == 200


def test_programs_are_not_led_anywhere(server):
    host, room = {"Host": f"{NAME}:{server.port}"}, Classroom(server)
    assert server.request("GET", "/hand", **host, Accept="*/*").status == 200
    for path in "/healthz", "/api/v1/openapi.json":
        assert server.request("GET", path, **host, **OPENING_A_PAGE).status == 200
    csv = server.request("GET", room.opened["roster_csv_url"], **host, **OPENING_A_PAGE, **room.key)
    assert csv.status == 200
    table = json.loads(server.request("POST", "/api/v1/tables", "{}", **host, **OPENING_A_PAGE).text)
    line = server.connect(table, host=host["Host"], suppress_origin=True)
    assert json.loads(line.recv())["type"] == "state"
    line.shutdown()


def test_nor_is_a_browser_behind_a_tunnel_or_a_proxy(server, tmp_path):
    for headers in {"Host": f"{NAME}:1"}, {"Host": f"[::1]:{server.port}"}, {"X-Forwarded-For": "192.0.2.7"}:
        assert server.request("GET", "/hand", **OPENING_A_PAGE, **headers).status == 200
    with Server(tmp_path, "--public-url", "https://blackjack.example.org") as behind:
        assert behind.request("GET", "/hand", **OPENING_A_PAGE).status == 200


@pytest.mark.parametrize("under", [[], [NAME], [ADDRESS], [NAME, ADDRESS]])
def test_erasing_leaves_no_cookie_even_after_a_reload(server, under):
    device, token = Device(server), secrets.token_urlsafe(32)
    for host in under:
        device.jars[host] |= {"soft17": token, "soft17_language": "it"}
    device.open(at(server, NAME, "/?lang=de"))
    device.open(device.post("history/erase", confirmed=True)["page"] or "/history")
    assert not any(device.jars.values())
    assert device.open("/history").status == 200
    assert not any(device.jars.values())


def test_nobody_is_sent_to_localhost_if_another_program_may_answer_there(server):
    try:
        other_program = socket.create_server(("::1", server.port), family=socket.AF_INET6)
    except OSError:
        pytest.skip("There is no IPv6 loopback")
    with other_program:
        device = Device(server)
        assert device.open("/class").status == 200
    assert not [link for link in device.visited if NAME in link]

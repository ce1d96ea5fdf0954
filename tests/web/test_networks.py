"""A machine on several networks offers its address on each."""

import json
import re

import pytest
import segno

from tests.support.classes import Classroom
from tests.support.networks import NetworkedServer
from tests.support.servers import eventually

LAPTOP = {
    "lo": "127.0.0.1 ::1",
    "docker0": "172.17.0.1",
    "Ethernet 3": "169.254.3.4",
    "Ethernet 2": "192.168.56.1",
    "utun3": "10.8.0.6",
    "unplugged": "10.9.9.9",
    "Ethernet": "10.1.2.3",
    "Wi-Fi": "172.20.10.2 fe80::1%3",
}
HOTSPOT = {"LAN-Verbindung* 2": "192.168.137.1"}


@pytest.fixture(scope="module")
def shared_laptop(tmp_path_factory):
    flags = "--no-rate-limit", "--proxy", "127.0.0.1"
    with NetworkedServer(tmp_path_factory.mktemp("laptop"), LAPTOP, *flags) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def laptop(shared_laptop):
    shared_laptop.move_to(LAPTOP)
    return shared_laptop


def printed(server):
    return re.findall(rf"On this network: http://(.+):{server.port}/ \((.+)\)", server.output)


def test_the_terminal_names_each_network_that_is_up_and_one_that_is_joined_later(laptop):
    assert printed(laptop)[:6] == [
        ("172.20.10.2", "Wi-Fi"),
        ("10.1.2.3", "Ethernet"),
        ("192.168.56.1", "Ethernet 2"),
        ("10.8.0.6", "utun3"),
        ("172.17.0.1", "docker0"),
        ("169.254.3.4", "Ethernet 3"),
    ]
    laptop.move_to(LAPTOP | {"wlan1": "192.168.43.7"})
    eventually(lambda: ("192.168.43.7", "wlan1") in printed(laptop))


def way_in(room, **headers):
    return json.loads(room.server.request("GET", f"/api/page/rooms/{room.id}/way-in", **headers).text)


def call(room, route, **body):
    path = f"/api/page/rooms/{room.id}/{route}"
    return json.loads(room.server.request("POST", path, json.dumps(body), **room.key).text)


def test_the_projector_and_the_link_to_the_teachers_phone_follow_the_rooms_choice(laptop):
    room, other, cable = Classroom(laptop), Classroom(laptop), f"http://10.1.2.3:{laptop.port}"
    eventually(lambda: len(way_in(room)["origins"]) == 6)
    assert (
        f'<option value="{cable}" >10.1.2.3 · Ethernet</option>'
        in laptop.request("GET", f"/class/{room.id}", **room.key).text
    )

    call(room, "way-in", origin=cable)

    code = segno.make_qr(f"{cable}/join?code={room.code}", error="m").svg_inline(border=3)
    projector = laptop.request("GET", f"/class/{room.id}/projector").text
    assert f">10.1.2.3:{laptop.port}/join<" in projector
    assert re.search(r' d="(.+?)"', code)[1] in projector
    assert call(room, "key")["link"].startswith(f"{cable}/class/")
    assert way_in(other)["address"] == f"172.20.10.2:{laptop.port}/join"
    assert call(room, "way-in", origin="http://10.9.9.9")["error"]["code"] == "no_such_network"

    laptop.move_to({"Wi-Fi": "172.20.10.2"} | HOTSPOT)
    eventually(lambda: way_in(room)["address"] == f"192.168.137.1:{laptop.port}/join")
    laptop.move_to({"lo": "127.0.0.1"})
    eventually(lambda: way_in(room)["local_only"])


def test_under_a_name_of_its_own_the_server_offers_only_that(laptop):
    assert way_in(Classroom(laptop), Host="school.lan")["origins"] == [["http://school.lan", "school.lan"]]


@pytest.mark.parametrize(
    ("client", "reached"), [("10.1.2.3", False), ("10.8.0.6", False), ("10.1.2.4", True)]
)
def test_joining_from_any_of_its_own_addresses_does_not_show_that_phones_can(laptop, client, reached):
    room = Classroom(laptop)
    eventually(lambda: len(way_in(room)["origins"]) == 6)
    headers = {"Cookie": f"soft17={'a' * 43}", "X-Forwarded-For": client}
    laptop.request("POST", "/api/page/join", json.dumps({"code": room.code, "name": "Ann"}), **headers)
    assert room.teacher.sees(lambda view: view["console"]["roster"])["console"]["reached"] is reached

"""A machine on several networks offers its address on each."""

import re

import pytest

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

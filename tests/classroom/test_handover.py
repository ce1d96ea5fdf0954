"""Moving the console to another device, and taking it back."""

import hashlib
import secrets
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.support.classes import Classroom
from tests.support.devices import Device
from tests.support.postgresql import sql
from tests.support.servers import Server


@pytest.fixture
def laptop(server):
    device = Device(server)
    device.open("/class")
    device.room = device.open_room()
    return device


def new_link(device, room_id):
    link = urlsplit(device.post(f"rooms/{room_id}/key")["link"])
    return f"{link.path}?{link.query}"


def test_the_link_works_for_one_device(server, laptop):
    link, phone, onlooker = new_link(laptop, laptop.room), Device(server), Device(server)
    onlooker.send("GET", link)
    for _ in range(2):
        assert phone.open(link).status == 200
        assert phone.visited[-1].endswith(f"/class/{laptop.room}")
    assert onlooker.open(f"/class/{laptop.room}").status == 403
    refusal = onlooker.open(link)
    assert (refusal.status, "soft17 rooms recover" in refusal.text) == (403, True)


def test_a_preview_does_not_use_it_up_and_its_key_is_no_token(server, laptop):
    link, preview = new_link(laptop, laptop.room), Device(server)
    preview.send("HEAD", link)
    preview.send("GET", link, **{"Sec-Purpose": "prefetch"})
    assert preview.open(f"/class/{laptop.room}").status == 403
    assert server.request("GET", server.request("GET", link).getheader("Location")).status == 403
    key = link.partition("key=")[2]
    for proof in {"Authorization": f"Bearer {key}"}, {"Cookie": f"soft17={key}"}:
        assert server.request("GET", f"/class/{laptop.room}", **proof).status == 403
    assert laptop.open(link).status == Device(server).open(link).status == 200


def test_it_runs_out_within_minutes(server, laptop):
    link = new_link(laptop, laptop.room)
    sql(server.db, f"UPDATE handovers SET expires_at = expires_at - 120 WHERE room_id = '{laptop.room}'")
    assert Device(server).open(link).status == 403


def test_a_key_from_the_first_release_opens_nothing_and_its_phone_stays_in(server, laptop):
    key, phone = secrets.token_urlsafe(32), Device(server).under("127.0.0.1")
    for token in key, phone.jars[phone.host]["soft17"]:
        sql(
            server.db,
            f"INSERT INTO teachers VALUES ('{laptop.room}', '{hashlib.sha256(token.encode()).hexdigest()}')",
        )
    assert Device(server).open(f"/class/{laptop.room}?key={key}").status == 403
    assert server.request("GET", f"/class/{laptop.room}", Authorization=f"Bearer {key}").status == 403
    assert phone.open(f"/class/{laptop.room}").status == 200


def test_other_devices_are_shut_out_at_once_on_every_server(location, tmp_path):
    with Server(tmp_path / "a", db=location) as here, ExitStack() as started:
        there = (
            started.enter_context(Server(tmp_path / "b", db=location)) if isinstance(location, str) else here
        )
        room, laptop, phone = Classroom(here), Device(here), Device(there)
        ann = room.join("Ann", there)
        laptop.open(room.opened["teacher_url"])
        phone.open(new_link(laptop, room.id))
        own, lines = laptop.teach(room.id), [phone.teach(room.id, role) for role in ("teacher", "projector")]
        unused = new_link(phone, room.id)

        assert laptop.post(f"rooms/{room.id}/shut-out") == {}
        for line in lines:
            line.wait_for(lambda message: message["type"] == "gone")
        assert phone.open(f"/class/{room.id}").status == phone.open(unused).status == 403
        assert phone.teach(room.id, "projector").send("end")["code"] == "not_your_room"
        own.do("switch", name="locked", on=True)
        room.teacher.do("switch", name="locked", on=False)
        assert ann.catch_up()
        assert Device(there).open(room.opened["teacher_url"]).status == 200


def test_no_guest_can_shut_out_whoever_opened_the_room(server, laptop):
    guest = Device(server)
    guest.open(new_link(laptop, laptop.room))
    assert guest.post(f"rooms/{laptop.room}/shut-out") == {}
    assert laptop.open(f"/class/{laptop.room}").status == 200

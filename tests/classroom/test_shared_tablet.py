"""Several people on one browser, in a room and at a friends' table."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.devices import Device
from tests.support.servers import next_message


def roster(room):
    return {
        line["name"]: line["student"] for line in room.teacher.connect(room.server).room["console"]["roster"]
    }


@pytest.fixture
def tablet(room):
    """Ann has joined on it."""
    device = Device(room.server)
    device.open("/join")
    assert device.post("join", code=room.code, name="Ann") == {"page": f"/room/{room.code}"}
    return device


def test_every_way_in_asks_who_it_is_and_a_reload_does_not(room, tablet):
    asked = [
        tablet.open(room.opened["join_url"]).text,
        tablet.post("join", code=room.code, name="Ben")["who"],
    ]
    assert all("Who is this?" in page and ">Ann<" in page for page in asked)
    assert "Who is this?" not in tablet.open(f"/room/{room.code}").text
    assert tablet.attend(room.code).you["name"] == "Ann"
    assert list(roster(room)) == ["Ann"]


def test_the_second_pupil_has_a_place_of_their_own_and_the_first_keeps_hers(room, teacher, tablet):
    ann = tablet.attend(room.code)
    teacher.start("questions", kind="total", hands=["AS 6H"])
    ann.answer("17")
    tablet.post("join", code=room.code, name="Ben", asked_for=room.code)
    assert ann.wait_for(lambda message: message["type"] == "gone")
    ben = tablet.attend(room.code)
    assert (ben.you["name"], ben.you.get("answer")) == ("Ben", None)
    ben.answer("7")
    teacher.next()
    assert (ben.catch_up().you["score"], ben.you["out_of"]) == (0, 1)

    numbers = roster(room)
    anns_page = room.server.open_socket(f"{ann.path}?student={numbers['Ann']}", tablet.headers)
    assert next_message(anns_page)["type"] == "gone"
    anns_page.shutdown()
    tablet.post("rejoin", code=room.code, number=str(numbers["Ann"]))
    assert (ann.connect(room.server).you["name"], ann.you["score"]) == ("Ann", 1)
    assert all(name in room.fetch("roster.csv") for name in numbers)
    assert "error" in Device(room.server).post("rejoin", code=room.code, number=str(numbers["Ann"]))


def test_a_double_join_or_a_name_typed_again_adds_nobody(room, tablet):
    room.join("Ben")
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda name: tablet.post("join", code=room.code, name=name, asked_for=room.code), ["Ben"] * 4
            )
        )
    tablet.post("join", code=room.code, name=" ann", asked_for=room.code)
    assert list(roster(room)) == ["Ann", "Ben", "Ben (2)"]
    assert tablet.attend(room.code).you["name"] == "Ann"


def test_a_newcomer_who_is_refused_or_removed_does_not_become_the_first_pupil(room, teacher, tablet):
    teacher.do("switch", name="locked", on=True)
    assert (
        tablet.post("join", code=room.code, name="Ben", asked_for=room.code)["error"]["code"] == "room_locked"
    )
    teacher.do("switch", name="locked", on=False)
    tablet.post("join", code=room.code, name="Ben", asked_for=room.code)
    teacher.do("remove", student=roster(room)["Ben"])
    page = tablet.open(f"/room/{room.code}")
    assert (page.status, "Who is this?" in page.text) == (403, True)


def test_erasing_takes_everyone_who_joined_on_the_browser(room, tablet):
    room.join("Cy")
    tablet.post("join", code=room.code, name="Ben", asked_for=room.code)
    tablet.post("history/erase", confirmed=True)
    assert list(roster(room)) == ["Cy"]


def test_a_second_friend_gets_a_seat_of_their_own(server):
    tablet = Device(server)
    tablet.open("/friends")
    table = tablet.post("friends", name="Ann")["page"].split("/")[-1]
    ann = tablet.sit(table)
    assert "Who is this?" in tablet.open(f"/friends/{table}").text
    assert ">Ann<" in tablet.post(f"friends/{table}", name="Ben")["who"]
    assert tablet.sit(table).state["company"]["names"] == ["Ann"]

    for _ in range(2):
        tablet.post(f"friends/{table}", name="Ben", asked_for=table)
    with pytest.raises(ConnectionError):
        ann.wait_for(lambda message: False)
    ben = tablet.sit(table)
    assert (ben.view["you"], ben.state["company"]["names"]) == (1, ["Ann", "Ben"])
    assert [seat["away"] for seat in ben.view["seats"]] == [True, False]
    assert len(tablet.post("history/tables")["tables"]) == 1

    tablet.post(f"friends/{table}/rejoin", number="0")
    view = tablet.sit(table).view
    assert (view["you"], [seat["away"] for seat in view["seats"]]) == (0, [False, True])
    assert "error" in Device(server).post(f"friends/{table}/rejoin", number="0")

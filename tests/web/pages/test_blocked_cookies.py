"""A browser that keeps no cookies is told so, and nothing is made for it."""

import pytest

from tests.support.classes import Classroom
from tests.support.devices import OPENING_A_PAGE, Device
from tests.support.histories import contents

CAUSE = "This browser is blocking cookies"


@pytest.fixture
def blocking(me):
    return me.client.application.test_client(use_cookies=False)


def open_page(client, path):
    """As from within the site, so that it is not first led to `localhost` and back."""
    headers = OPENING_A_PAGE | {"Sec-Fetch-Site": "same-origin"}
    return client.get(path, base_url="http://127.0.0.1", headers=headers, follow_redirects=True)


def test_no_call_makes_anything(me, lobby, blocking):
    me.client.post("/api/page/rooms", json={})
    [room] = me.rooms.store.every_room()
    table = me.client.post("/api/page/friends", json={"name": "Host"}).json["page"].split("/")[-1]
    before = contents(lobby.store.database)
    for path, body in {
        "join": {"code": room.code, "name": "Ann"},
        "rooms": {},
        "friends": {"name": "Ann"},
        f"friends/{table}": {"name": "Ann"},
        "learn/how-to-play": {},
        "drills/progress": {},
        "drills/total/question": {},
    }.items():
        response = blocking.post(f"/api/page/{path}", json=body)
        assert (response.status_code, response.json["error"]["code"]) == (403, "no_cookie"), path
        assert CAUSE in response.json["error"]["message"]
    assert contents(lobby.store.database) == before


def test_no_page_opens_a_table_or_spends_the_link_to_a_console(me, lobby, blocking):
    room = me.client.post("/api/page/rooms", json={}).json["page"].split("/")[-1]
    link = (
        me.client.post(f"/api/page/rooms/{room}/key", json={}).json["link"].removeprefix("http://localhost")
    )
    before = contents(lobby.store.database)
    for path in "/", "/play?decks=2", link:
        response = open_page(blocking, path)
        assert (response.status_code, len(response.history)) == (403, 1)
        assert CAUSE in response.text
        assert f'id="again" href="{path}"' in response.text
    assert contents(lobby.store.database) == before
    assert open_page(me.client.application.test_client(), link).request.path == f"/class/{room}"


@pytest.mark.parametrize("odd", ["//example.org", "/\\example.org", "https://example.org", "/\t/example.org"])
def test_the_check_leads_to_no_other_site(me, odd):
    assert me.client.get("/cookie-check", query_string={"to": odd}).location in ("/", "/example.org")


def test_a_script_with_a_cookie_jar_joins_and_a_program_is_not_checked(server):
    room, script = Classroom(server), Device(server)
    script.send("GET", room.opened["join_url"])
    assert script.post("join", code=room.code, name="Ann") == {"page": f"/room/{room.code}"}
    assert server.request("GET", "/play?decks=2").getheader("Location").startswith("/table/")

"""Two real servers on one real PostgreSQL."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import websocket

from tests.support.classes import Classroom
from tests.support.load.crowd import next_move
from tests.support.postgresql import sql
from tests.support.servers import Server, eventually, heard

SOFT_17 = "AS 9D 6H 10C 8S 2D"


def at_seq(player, seq):
    while player.state["seq"] < seq:
        player.receive()
    return player.state


def friend(server, name, table_id=""):
    token = secrets.token_urlsafe(32)
    path, body = f"/api/page/friends/{table_id}".rstrip("/"), json.dumps({"name": name})
    response = server.request("POST", path, body, Cookie=f"soft17={token}")
    assert response.status == 200, response.text
    table_id = json.loads(response.text)["page"].split("/")[-1]
    return {"id": table_id, "socket": f"/api/v1/tables/{table_id}/socket", "token": token}


def test_a_move_on_one_is_shown_on_the_other_with_its_steps(servers):
    a, b = servers
    here = a.sit(stack=SOFT_17)
    there = b.sit(here.table)
    assert at_seq(there, here.play("bet").state["seq"]) | {"ack": here.state["ack"]} == here.state


@pytest.mark.parametrize("ids", [("one", "two"), ("same", "same")])
def test_two_clicks_at_once_play_one_card(servers, ids):
    for _ in range(10):
        first = servers[0].sit(stack=SOFT_17).play("bet")
        tabs = first, servers[1].sit(first.table)
        for tab, action_id in zip(tabs, ids, strict=True):
            tab.socket.send(json.dumps({"id": action_id, "seq": 2, "action": "hit"}))
        replies = [tab.wait_for(lambda message: message.get("ack")).get("code", "played") for tab in tabs]

        assert sorted(replies) == ["played", "played" if ids[0] == ids[1] else "stale"]
        assert [tab.view["seats"][0]["hands"][0]["cards"] for tab in tabs] == [["AS", "6H", "8S"]] * 2


def test_a_move_of_which_no_news_came_is_found_in_the_log(servers):
    a, b = servers
    ahead, behind = a.sit(stack=SOFT_17, seed=1).play("bet"), b.sit(stack=SOFT_17, seed=1)
    copied = f"'{behind.table['id']}', seq, seat, action_id, events, played_at"
    sql(a.db, f"INSERT INTO log SELECT {copied} FROM log WHERE table_id = '{ahead.table['id']}' AND seq = 2")
    assert at_seq(behind, 2)["view"] == ahead.view


def test_a_count_hidden_on_one_is_hidden_on_the_other(servers):
    here = servers[0].sit()
    there = servers[1].sit(here.table)
    here.send("set_settings", settings={"hide_count": True})
    assert there.receive()["view"]["count"] is None


def test_two_coaches_keep_the_same_totals_as_one(servers):
    a, b = servers
    alone, here = (a.sit(seed=3, coach=True, rules={"decks": 1}) for _ in range(2))
    tabs = here, b.sit(here.table)
    for turn in range(8):
        alone.play(move := next_move(alone.view))
        at_seq(tabs[turn % 2 - 1], tabs[turn % 2].play(move).state["seq"])
    expected = heard(alone, "outlook")["summary"]
    assert expected["decisions"] > 2
    assert [heard(tab, "outlook")["summary"] for tab in tabs] == [pytest.approx(expected)] * 2


def test_an_erasure_on_one_ends_the_game_on_the_other(servers):
    a, b = servers
    player = b.sit().play("bet")
    cookie = f"soft17={player.table['token']}"
    assert a.request("POST", "/api/page/history/erase", '{"confirmed": true}', Cookie=cookie).status == 200
    assert player.socket.recv_frame().opcode == websocket.ABNF.OPCODE_CLOSE
    assert sql(a.db, f"SELECT * FROM log WHERE table_id = '{player.table['id']}'") == []


def test_friends_join_through_both_at_once_and_two_clocks_time_a_turn_out_once(servers):
    a, b = servers
    host = a.sit(friend(a, "Host"))
    with ThreadPoolExecutor(4) as pool:
        seats = list(pool.map(lambda n: friend(servers[n % 2], f"Guest {n}", host.table["id"]), range(4)))
    guest = b.sit(seats[0])
    assert sorted(at_seq(host, 5)["company"]["names"]) == [*(f"Guest {n}" for n in range(4)), "Host"]

    host.send("set_timer", seconds=1)
    host.play("bet")
    for player in host, guest:
        player.wait_for(
            lambda state: "view" in state and state["view"]["round"] and not state["company"]["awaited"]
        )
    assert (host.view["round"], host.view["seats"]) == (1, guest.view["seats"])
    assert (
        len(
            sql(
                a.db,
                f"SELECT 1 FROM log WHERE table_id = '{host.table['id']}' AND events LIKE '%round_started%'",
            )
        )
        == 1
    )


def test_a_read_that_waits_for_the_database_holds_up_no_table(servers):
    a = servers[0]
    player = a.sit(stack=SOFT_17)
    with ThreadPoolExecutor(1) as pool, psycopg.connect(a.db) as intruder:
        intruder.execute("LOCK TABLE rooms")
        page = pool.submit(a.request, "GET", "/class")
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
        eventually(lambda: sql(a.db, waiting))
        player.play("bet")
        assert sql(a.db, waiting)
    assert page.result().status == 200


def test_teacher_student_and_projector_are_each_on_a_server_of_their_own(servers, tmp_path):
    a, b = servers
    with Server(tmp_path, db=a.db) as c:
        room = Classroom(a)
        student, projector = room.join("Al", b), room.projector(c)
        room.teacher.start("questions", kind="soft-or-hard", hands=["AS 6H"])
        student.sees(lambda seen: seen["question"])
        student.answer("soft")
        projector.sees(lambda seen: seen["front"]["answered"] == 1)
        room.teacher.next()
        assert student.wait_for(lambda message: message.get("score"))["score"] == 1

        assert a.request("POST", f"/api/page/rooms/{room.id}/delete", **room.key).status == 200
        for person in student, projector:
            person.wait_for(lambda message: message["type"] == "gone")


def test_servers_that_start_together_on_an_empty_database_all_come_up(postgresql, tmp_path):
    url = postgresql.new_database()
    several = [Server(tmp_path / name, db=url) for name in "abc"]
    try:
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(Server.start, several))
        assert [server.request("GET", "/healthz").status for server in several] == [200] * 3
    finally:
        for server in several:
            server.kill()

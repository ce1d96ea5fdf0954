"""A table that is shared with friends, on a real server."""

import json

import pytest

from tests.support.games import sit_down
from tests.support.servers import Server
from webapp.engine.decide import Deal, SetAway, Share
from webapp.live.turns import SITTING_OUT_SECONDS, Awaited, awaited
from webapp.web.identity import new_token

# Every table deals these first: a pair of eights to the host, then a hard 12 and a 20, against a 9.
STAGED = (
    "from gevent import monkey; monkey.patch_all()\nfrom webapp.live import lobby, table\n"
    "real = lobby.Shuffler\n"
    "lobby.Shuffler = lambda *_: real('friends', '8S 10H KD 9C 8H 2H QD 10C 3S 2S'.split())"
)


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("friends"), prelude=STAGED) as running:
        yield running
    assert "Traceback" not in running.output


def ask_for_seat(server, name, table_id="", token=None):
    token = token or new_token()
    path = f"/api/page/friends/{table_id}".rstrip("/")
    answer = json.loads(
        server.request("POST", path, json.dumps({"name": name}), Cookie=f"soft17={token}").text
    )
    if "error" in answer:
        return answer["error"]["code"]
    table_id = answer["page"].rsplit("/")[-1]
    return {"id": table_id, "socket": f"/api/v1/tables/{table_id}/socket", "token": token}


def gather(server, count):
    host = ask_for_seat(server, "Host")
    return [
        server.sit(seat)
        for seat in [host, *(ask_for_seat(server, f"P{n}", host["id"]) for n in range(1, count))]
    ]


def until(player, holds):
    if not holds(player.state):
        player.wait_for(lambda message: message["type"] == "state" and holds(message))
    return player.view


def test_friends_bet_together_and_play_in_turn_from_one_shoe(staged):
    players = host, second, third = gather(staged, 3)
    for player in third, host, second:
        assert player.view["phase"] == "betting"
        player.play("bet")
    assert second.send("hit")["code"] == "not_your_turn"
    assert second.send("leave")["code"] == "round_in_progress"
    for player in players:
        player.play("stand")

    for index, player in enumerate(players):
        view = until(player, lambda state: state["seq"] == third.state["seq"])
        assert (view["you"], [seat["chips"] for seat in view["seats"]]) == (index, [99000, 99000, 101000])
    assert host.state["company"]["names"] == ["Host", "P1", "P2"]


def test_an_absent_player_is_stood_on_every_hand_and_a_late_move_is_not_played(staged):
    host, second, third = players = gather(staged, 3)
    for player in players:
        player.play("bet")
    host.play("split").send("set_timer", seconds=1)
    second.send("set_settings", settings={})

    view = until(third, lambda state: state["view"]["phase"] == "betting" and state["view"]["round"])

    assert [hand["cards"] for hand in view["seats"][0]["hands"]] == [["8S", "3S"], ["8H", "2S"]]
    assert view["seats"][2]["chips"] == 101000
    assert host.send("hit")["code"] == "stale"


def test_the_deal_does_not_wait_for_ever_and_one_who_misses_it_loses_nothing(staged):
    host, absent = gather(staged, 2)
    assert absent.send("set_timer", seconds=0)["code"] == "not_host"
    assert absent.send("set_rules", rules={"decks": 1})["code"] == "not_host"
    host.send("set_timer", seconds=1)
    assert host.state["company"]["seconds_left"] is None
    absent.socket.shutdown()
    assert host.play("bet").state["company"]["awaited"] == [1]

    view = until(host, lambda state: state["view"]["round"])

    assert [(len(seat["hands"]), seat["chips"]) for seat in view["seats"]] == [(1, 99000), (0, 100000)]


def test_one_who_missed_the_last_round_is_given_little_time_and_one_who_is_alone_is_not_hurried():
    game = sit_down("10S 9D 10H 9C", seats=2)
    game.attempt(Share(30))
    assert awaited(game.bet(10).table) == Awaited((1,), 30)
    game.attempt(Deal())
    assert awaited(game.table) == Awaited((0,), 30)
    assert awaited(game.act("stand").bet(10).table) == Awaited((1,), SITTING_OUT_SECONDS)
    game.attempt(Share(300))
    assert awaited(game.table) == Awaited((1,), 50)
    game.attempt(SetAway(1, True))
    assert (game.table.round_number, awaited(game.table).seconds) == (2, None)


def test_a_lost_connection_or_a_restart_loses_neither_seat_nor_stake(tmp_path):
    with Server(tmp_path, prelude=STAGED) as server:
        seats = [player.play("bet").table for player in gather(server, 3)]
        server.kill()
        server.start()
        assert ask_for_seat(server, "P1", seats[1]["id"], seats[1]["token"]) == seats[1]
        host, second = server.sit(seats[0]), server.sit(seats[1])
        host.play("stand")
        hand = second.play("hit").view["seats"][1]["hands"][0]
        assert (hand["cards"], hand["bet"], len(second.view["seats"])) == (["10H", "2H", "3S"], 1000, 3)
        assert second.state["company"]["seconds_left"] > 0


def test_seven_can_sit_and_a_seat_that_is_given_up_keeps_its_chips(staged):
    host, *others = gather(staged, 7)
    table_id = host.table["id"]
    assert ask_for_seat(staged, "Eighth", table_id) == "table_full"
    assert host.send("set_bots", bots=0)["code"] == "table_full"
    host.send("leave")
    eighth = staged.sit(ask_for_seat(staged, "Eighth", table_id))

    assert (eighth.view["you"], eighth.state["company"]["host"]) == (7, 1)
    assert [host.send(action, amount=100)["code"] for action in ("bet", "return")] == ["away", "table_full"]
    others[0].send("leave")
    assert host.send("return")["view"]["legal"] == ["bet"]


def test_a_full_table_gives_a_newcomer_the_seat_that_has_long_been_idle(tmp_path):
    with Server(tmp_path, prelude=f"{STAGED}\ntable.SEAT_KEPT_SECONDS = -1") as server:
        host, *_ = gather(server, 7)
        newcomer = server.sit(ask_for_seat(server, "Eighth", host.play("bet").table["id"]))
        assert [index for index, seat in enumerate(newcomer.view["seats"]) if seat["away"]] == [1]


def test_a_table_of_ones_own_cannot_be_joined(staged):
    player = staged.sit()
    assert ask_for_seat(staged, "Guest", player.table["id"]) == "no_such_table"
    assert staged.request("GET", f"/friends/{player.table['id']}").status == 404
    assert player.send("set_timer", seconds=30)["code"] == "not_shared"
    assert "company" not in player.state


def test_the_first_turn_allows_for_the_dealing_and_the_next_does_not(staged):
    host, second, third = gather(staged, 3)
    host.play("bet")
    second.play("bet")
    # Eight cards at half a second each.
    assert 30 < third.play("bet").state["company"]["seconds_left"] <= 34
    assert host.play("stand").state["company"]["seconds_left"] <= 30

"""A real server over real sockets."""

import json
import sqlite3
from contextlib import closing

import pytest

SOFT_17 = "AS 9D 6H 10C 8S 2D"


def cards(player):
    return player.view["seats"][0]["hands"][0]["cards"]


def test_a_bet_deals_and_the_reply_is_the_next_decision(server):
    view = server.sit(stack="AS 9D 6H 7C").play("bet").view

    assert (view["phase"], view["legal"], view["you"]) == ("playing", ["hit", "stand", "double"], 0)
    assert view["seats"][0]["chips"] == 99000
    hand = {"cards": ["AS", "6H"], "total": 17, "soft": True, "bet": 1000}
    assert view["seats"][0]["hands"][0].items() >= hand.items()
    assert view["dealer"].items() >= {"cards": ["9D", None], "total": 9, "soft": False}.items()
    assert view["shoe"].items() >= {"size": 312, "left": 308, "unseen": 309}.items()
    assert (view["count"], view["staged"]) == ({"running": 0, "true": 0.0}, True)


def test_the_hole_card_and_the_next_cards_are_never_sent(server):
    player = server.sit(stack=SOFT_17, seed="hush", coach=True).play("bet")
    assert not any(secret in json.dumps(player.heard) for secret in ('"10C"', '"8S"', '"2D"', "hush"))


def test_an_illegal_action_is_refused_and_changes_nothing(server):
    player = server.sit(stack=SOFT_17).play("bet")
    assert player.send("split")["code"] == "not_a_pair"
    again = server.sit(player.table)
    assert (again.state["seq"], again.view) == (player.state["seq"], player.view)


def test_a_repeated_id_is_acknowledged_and_not_played_again(server):
    player = server.sit(stack=SOFT_17).play("bet")
    first, second = player.send("hit", id="same"), player.send("hit", id="same")
    assert (second["type"], second["seq"], second["steps"]) == ("state", first["seq"], [])
    assert cards(player) == ["AS", "6H", "8S"]


@pytest.mark.parametrize("offset", [-1, 1])
def test_a_click_on_another_position_is_stale(server, offset):
    player = server.sit(stack=SOFT_17).play("bet")
    assert player.send("hit", seq=player.state["seq"] + offset)["code"] == "stale"


def test_two_tabs_that_click_at_once_play_one_card_and_both_see_it(server):
    first = server.sit(stack=SOFT_17).play("bet")
    tabs = [first, server.sit(first.table)]
    for number, tab in enumerate(tabs):
        tab.socket.send(json.dumps({"id": f"tab{number}", "seq": first.state["seq"], "action": "hit"}))

    replies = [tab.wait_for(lambda message: message.get("ack")) for tab in tabs]

    assert sorted(reply.get("code", "played") for reply in replies) == ["played", "stale"]
    assert cards(tabs[0]) == cards(tabs[1]) == ["AS", "6H", "8S"]


@pytest.mark.parametrize(
    ("text", "ack"),
    [
        ("", None),
        ("{", None),
        ("[]", None),
        ('{"x":' + "[" * 5000, None),
        ('{"id": "\\ud800", "seq": 1, "action": "hit"}', None),
        (b"\xff\x00", None),
        ('{"seq": 1, "action": "hit"}', None),
        ('{"id": "a", "action": "hit"}', "a"),
        ('{"id": 7, "seq": 1, "action": "hit"}', 7),
        ('{"id": "a", "seq": 1, "action": "cheat"}', "a"),
        ('{"id": "a", "seq": 1, "action": "bet"}', "a"),
        ('{"id": "a", "seq": 1, "action": "bet", "amount": 10.5}', "a"),
        ('{"id": "a", "seq": 1, "action": "bet", "amount": true}', "a"),
        ('{"id": "a", "seq": 1, "action": "set_settings", "settings": {"hide_count": 3}}', "a"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_malformed_message_is_refused_and_the_socket_stays_open(server, text, ack):
    player = server.sit(stack=SOFT_17)
    player.socket.send_bytes(text) if isinstance(text, bytes) else player.socket.send(text)
    reply = player.receive()
    assert (reply["type"], reply["code"], reply["ack"]) == ("refused", "bad_message", ack)
    assert cards(player.play("bet")) == ["AS", "6H"]


def test_a_hidden_count_stays_hidden_in_another_tab(server):
    player = server.sit(stack=SOFT_17)
    player.send("set_settings", settings={"hide_count": True})
    assert server.sit(player.play("bet").table).view["count"] is None


def test_kill_9_in_mid_hand_resumes_the_same_hand_and_the_same_shoe(own_server):
    undisturbed = own_server.sit(stack=SOFT_17, seed=5).play("bet hit hit stand bet")
    player = own_server.sit(stack=SOFT_17, seed=5).play("bet")
    last = player.send("hit", id="before the crash")

    own_server.kill()
    own_server.start()

    player = own_server.sit(player.table)
    assert (player.state["seq"], player.view) == (last["seq"], last["view"])
    assert player.send("hit", id="before the crash")["seq"] == last["seq"]
    assert player.play("hit stand bet").view == undisturbed.view


def test_a_move_that_cannot_be_saved_is_not_played(own_server):
    player = own_server.sit(stack=SOFT_17).play("bet")
    with closing(sqlite3.connect(own_server.db, isolation_level=None)) as intruder:
        intruder.execute("CREATE TRIGGER full BEFORE INSERT ON log BEGIN SELECT abs(-1 << 63); END")
        assert player.send("hit")["code"] == "storage_failed"
        intruder.execute("DROP TRIGGER full")
    assert cards(player.play("hit")) == ["AS", "6H", "8S"]

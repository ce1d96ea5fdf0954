import json

import pytest

from tests.support.servers import soft17


def test_the_command_takes_cards_without_suits(server):
    printed = soft17("odds", "10", "6", "--up", "10", "--json").stdout
    assert json.loads(printed) == server.post("odds", player="10S 6H", up="10D")[1]


@pytest.mark.parametrize(
    ("player", "up", "suited"),
    [("t, 6", "k", "10S 6H KD"), ("a 7h", "9", "AS 7H 9D"), ("8 8", "8", "8S 8H 8D")],
)
def test_suits_make_no_difference_even_with_one_deck(server, player, up, suited):
    held, _, upcard = suited.rpartition(" ")
    status, answer = server.post("odds", rules={"decks": 1}, player=player, up=up)
    assert (status, answer) == (200, server.post("odds", rules={"decks": 1}, player=held, up=upcard)[1])


@pytest.mark.parametrize(
    ("player", "up", "code", "words"),
    [
        ("2 2 2S 2", "2", "too_many_copies", "rank 2: the shoe holds 4"),
        ("2S 2S", "3", "too_many_copies", "one too many"),
        ("11 6", "3", "bad_card", "The ace is written A,"),
        ("10 6", "10 6", "bad_card", "exactly one upcard"),
        ("", "10", "no_cards", "No cards"),
    ],
)
def test_cards_that_no_shoe_holds_are_refused(server, player, up, code, words):
    status, answer = server.post("odds", rules={"decks": 1}, player=player, up=up)
    assert (status, answer["error"]["code"]) == (400, code)
    assert words in answer["error"]["message"]


def test_the_hand_calculator_still_asks_for_suits(server):
    assert "Add a suit" in server.post("hand", cards="10 6")[1]["error"]["message"]

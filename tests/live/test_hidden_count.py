"""What a table and its history say while the count is hidden."""

import csv
import json

import pytest

from tests.support.servers import heard

# Nine low cards, and then an ace up at a true count of +9.
LOW_CARDS_GONE = "2S 3S 4S 5S 6S 2H 3H 4H 5H"
TENS_GONE = "10H KS QS JS"
ONE_DECK = {"decks": 1}


def counter(server, first_round, plays, then="10S AS 9S 7D"):
    player = server.sit(stack=f"{first_round} {then}", rules=ONE_DECK, coach=True).play(plays)
    player.send("set_settings", settings={"hide_count": True})
    return player


def history(server, player, path=""):
    def ask(path):
        address, cookie = f"/api/page/history/{player.table['id']}{path}", f"soft17={player.table['token']}"
        return json.loads(server.request("POST", address, "{}", Cookie=cookie).text)

    # The export waits until every round is indexed.
    exported(server, player)
    return ask(path)


def exported(server, player):
    path, cookie = f"/history/{player.table['id']}/rounds.csv", f"soft17={player.table['token']}"
    return list(csv.DictReader(server.request("GET", path, Cookie=cookie).text.splitlines()))


def test_insurance_is_judged_by_the_real_cards_and_priced_from_a_full_shoe(server):
    rich = counter(server, LOW_CARDS_GONE, "bet hit hit hit stand")
    poor = counter(server, TENS_GONE, "bet stand")
    before = heard(rich, "outlook")["summary"]
    advice = [heard(player.play("bet"), "odds")["advice"] for player in (rich, poor)]
    assert advice[0] == advice[1]
    assert advice[0]["advised"] == "decline"

    right, wrong = (heard(player.play("insure"), "odds")["review"] for player in (rich, poor))
    assert (right["verdict"], right["cost"]) == ("better", 0)
    assert "right to insure" in right["disagreement"]
    assert (wrong["verdict"], wrong["cost"]) == ("mistake", pytest.approx(1000 * (1 - 3 * 15 / 49) / 2))
    verdict = {"verdict": None, "cost": None, "disagreement": None}
    assert right | verdict == wrong | verdict

    after = heard(rich.play("stand"), "outlook")["summary"]
    assert (after["mistakes"], after["mistakes_cost"]) == (before["mistakes"], before["mistakes_cost"])
    assert exported(server, rich)[1]["grades"] == "better | right"
    assert history(server, rich, "/rounds/2")["replay"]["moves"][1]["explanation"]["verdict"] == "better"


def test_history_hides_the_count_of_the_shoe_in_play_and_of_no_other(server):
    player = counter(server, LOW_CARDS_GONE, "bet hit hit hit stand")
    player.send("set_settings", settings={"ramp": "1:1,2:2"})
    player.play("bet decline stand")

    def counts():
        replays = [history(server, player, f"/rounds/{number}")["replay"] for number in (1, 2)]
        moves = [move for replay in replays for move in replay["moves"]]
        rounds = [*history(server, player, "/rounds")["rounds"], *(replay["round"] for replay in replays)]
        return {
            "felt": any(each.get("count") for move in moves for each in (move["view"], *move["steps"])),
            "tags": any(hand["tags"] for move in moves for hand in move["view"]["seats"][0]["hands"]),
            "values": any(
                move["explanation"] and not move["explanation"]["from_full_shoe"] for move in moves
            ),
            "ramp": "+10" in replays[1]["bet"]["reason"],
            "list": any(played["running_count"] or played["true_count"] for played in rounds),
            "export": any(row["running_count"] or row["true_count"] for row in exported(server, player)),
        }

    assert not any(counts().values()), counts()
    player.send("set_settings", settings={"hide_count": False})
    assert all(counts().values()), counts()
    player.send("set_settings", settings={"hide_count": True})
    player.send("set_rules", rules={"decks": 2})
    assert all(counts().values()), counts()


def test_the_cards_that_are_left_are_sent_only_while_the_count_is_shown(server):
    def sent(state):
        return [part["cards_left"] for part in (state["view"], *state["steps"]) if part["cards_left"]]

    player = server.sit(stack="10S 9D 6H 7C 2S", rules=ONE_DECK)
    assert sent(player.state) == [], "A program has no use for them."
    player.socket.close()
    player.socket = server.open_socket(player.table["socket"], {"Cookie": f"soft17={player.table['token']}"})
    assert sent(player.send("bet", amount=1000))[0]["unseen"] == [4, 4, 4, 4, 4, 3, 4, 4, 3, 15]
    assert sent(player.send("set_settings", settings={"hide_count": True})) == []
    assert sent(player.send("hit")) == []
    assert sum(sent(player.send("set_settings", settings={"hide_count": False}))[0]["unseen"]) == 48

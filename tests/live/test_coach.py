"""The coach of a real server."""

import sys
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from tests.support.postgresql import sql
from tests.support.servers import Server, heard

SOFT_18 = "AS 9D 7H 10C"
# Workers that never answer, in place of workers that are still compiling.
ASLEEP = (
    "from gevent import monkey; monkey.patch_all()\nfrom webapp.jobs import worker\n"
    "from gevent.event import Event\nreal = worker.Worker._ask\n"
    "worker.Worker._ask = lambda self, job: Event().wait() if {when} else real(self, job)"
)


def test_advice_follows_the_deal_and_equals_the_odds_route(server):
    player = server.sit(stack=SOFT_18, coach=True).play("bet")
    advice = heard(player, "odds")["advice"]
    assert advice["ev"] == server.post("odds", player="AS 7H", up="9D")[1]["ev"]
    assert (advice["advised"], advice["verdict"]) == ("hit", None)


def test_the_coach_cannot_see_the_hole_card_or_the_next_card(server):
    players = [server.sit(stack=f"AS 9D 7H {rest}", coach=True).play("bet") for rest in ("10C 3S", "2C KS")]
    assert heard(players[0], "odds") == heard(players[1], "odds")


def test_after_mode_holds_its_advice_and_grading_does_not_advance_seq(server):
    player = server.sit(stack=SOFT_18, coach=True)
    player.send("set_settings", settings={"coach": "after"})
    assert heard(player.play("bet"), "odds")["advice"] is None
    assert heard(player.play("stand"), "odds")["review"]["verdict"] == "mistake"
    assert server.sit(player.table).state["seq"] == 3


def test_a_table_without_a_coach_hears_only_states(server):
    player = server.sit(stack=SOFT_18).play("bet stand")
    assert player.send("set_settings", settings={"coach": "after"})["code"] == "no_coach"
    assert [message["type"] for message in player.heard] == ["state"] * 3 + ["refused"]


def test_the_edge_follows_the_count_and_starts_again_with_the_shoe(server):
    rules = {"decks": 1, "reshuffle_below": 0.85}
    player = server.sit(stack="5S 6D 5H 4C 4S 3D KS KD QS QD", rules=rules, coach=True)
    outlook = heard(player.play("bet stand"), "outlook")
    first, second = outlook["trend"]
    assert (first["dealt"], first["true_count"], first["edge"]) == (0, 0, outlook["full_shoe_edge"])
    assert (second["dealt"], second["true_count"]) == (6, player.view["count"]["true"])
    assert outlook["edge"] == second["edge"] > 0.03

    outlook = heard(player.play("bet stand"), "outlook")
    assert outlook["trend"] == [first]
    assert outlook["summary"]["worth"] == pytest.approx(1000 * (first["edge"] + second["edge"]))


def test_while_the_count_is_hidden_the_cards_already_played_change_no_message(server):
    def told_after(first_round):
        player = server.sit(stack=f"{first_round} {SOFT_18}", coach=True)
        player.send("set_settings", settings={"hide_count": True, "standard": "exact"})
        player.play("bet stand bet")
        before = heard(player, "odds")["advice"]
        player.play("stand")
        return before, heard(player, "odds"), heard(player, "outlook"), player.view

    low, high = told_after("10S 6D 9H 4C 9S"), told_after("10S 6D 9H QC 3S")
    assert low == high
    assert (low[2]["edge"], low[2]["trend"]) == (None, None)


def test_play_never_waits_for_a_worker_and_its_grades_survive_a_crash(tmp_path, server):
    undisturbed = server.sit(stack=SOFT_18, coach=True).play("bet stand")
    with Server(tmp_path, prelude=ASLEEP.format(when=True)) as asleep:
        table = asleep.sit(stack=SOFT_18, coach=True).play("bet stand").table
    for _ in range(2):
        with Server(tmp_path) as restarted:
            summary = heard(restarted.sit(table), "outlook")["summary"]
        assert summary == heard(undisturbed, "outlook")["summary"]
    assert (summary["result"], summary["mistakes"]) == (-1000, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no signal for a clean stop")
def test_a_clean_stop_writes_the_grades_that_were_in_memory(tmp_path):
    with Server(tmp_path) as server:
        player = server.sit(stack=SOFT_18, coach=True)
        for action in "bet", "stand":
            heard(player, "outlook")
            player.play(action)
        heard(player, "outlook")
        server.process.terminate()
        server.process.wait()
    assert sql(server.db, "SELECT tallied FROM reviews") == [(1,), (1,)]
    assert "could not" not in server.output


def test_a_flood_of_odds_is_turned_away_and_never_reaches_a_table(tmp_path):
    prelude = (
        ASLEEP.format(when="self._max_waiting")
        + "\nfrom webapp.web import limits; limits.MAX_WAITING_ODDS = 2"
    )
    with ThreadPoolExecutor(3) as clients, Server(tmp_path, prelude=prelude) as server:
        flood = [clients.submit(server.post, "edge", rules={"decks": decks}) for decks in (1, 2, 3)]
        status, refused = next(as_completed(flood)).result()
        assert (status, refused["error"]["code"]) == (429, "busy")
        assert heard(server.sit(stack=SOFT_18, coach=True).play("bet"), "odds")["advice"]


def test_the_server_never_imports_numba(tmp_path):
    watch = "event == 'import' and details[0] in ('numba', 'numpy') and print('LOADED', flush=True)"
    with Server(tmp_path, prelude=f"import sys; sys.addaudithook(lambda event, details: {watch})") as server:
        assert heard(server.sit(coach=True).play("bet"), "outlook")
        assert server.post("chart")[0] == 200
    assert "LOADED" not in server.output

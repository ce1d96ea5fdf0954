"""The drill on the mistakes in a history."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.coaching import LocalOdds
from tests.support.drills import Learner
from tests.support.servers import ROOT, Player, Server
from webapp.engine.rules import DEFAULT_RULES
from webapp.text.numbers import signed

# A low round, and then 16 against a 10 at a true count of 0.
SIXTEEN = "stack=5S+6D+6H+5C+9S+6C+10S+10D+6S+7C+KS"
# Nine low cards from one deck, and then an ace up at +9.
RICH = "decks=1&stack=2S+3S+4S+5S+6S+2H+3H+4H+5H+10S+AS+9S+7D"


class Gambler(Learner):
    def __init__(self, server, link, **settings):
        super().__init__(server, "strategy")
        self.table = self.get(f"/play?{link}").getheader("Location").split("/")[-1]
        self.player = Player(server, {"socket": f"/api/v1/tables/{self.table}/socket", "token": self.token})
        server.players.append(self.player)
        self.set(**settings)

    def set(self, **settings):
        self.player.send("set_settings", settings=settings)

    def play(self, actions):
        self.player.play(actions)
        return self

    def drill_on(self, cells):
        return self.setup_at(f"drill=strategy&cells={cells}&table={self.table}")

    def verdicts(self, setup, *plays):
        return [self.answer(self.question(**setup), play)["marking"]["verdict"] for play in plays]


def test_a_missed_index_play_keeps_its_count_and_its_index(server):
    gambler = Gambler(server, SIXTEEN, standard="index").play("bet double bet hit")
    gambler.set(standard="basic")
    setup = gambler.drill_on("hard+16:T")
    asked = gambler.question(**setup)
    assert (asked["question"]["count"], asked["standard"]) == (0, "index")
    assert gambler.verdicts(setup, "stand", "hit") == ["right", "mistake"]
    assert gambler.question(**setup)["progress"]["weakest"] == ["Hard 16 against 10, at a count of 0"]

    chart = gambler.setup_at("cells=hard+16:T")
    assert gambler.question(**chart)["progress"]["met"] == 0
    assert gambler.verdicts(chart, "hit") == ["right"]


@pytest.mark.parametrize(
    ("link", "standard", "actions", "count", "right", "wrong"),
    [
        (RICH, "exact", "bet hit hit hit stand bet decline stand", 9, "insure", "decline"),
        ("stack=10S+AS+9S+7D", "index", "bet insure stand", -1, "decline", "insure"),
        ("stack=10S+AS+9S+7D", "basic", "bet insure stand", None, "decline", "insure"),
    ],
)
def test_insurance_is_drilled_as_it_was_missed(server, link, standard, actions, count, right, wrong):
    gambler = Gambler(server, link, standard=standard).play(actions)
    setup = gambler.drill_on("insurance:A")
    assert gambler.question(**setup)["question"]["count"] == count
    assert gambler.verdicts(setup, right, wrong) == ["right", "mistake"]


def test_mistakes_on_several_spots_are_drilled(server):
    gambler = Gambler(server, "stack=10S+AH+8S+AD+6H+KH+8H+7C", standard="exact")
    gambler.player.send("bet", amounts=[1000, 2000, 3000])
    gambler.play("insure stand stand")
    assert gambler.verdicts(gambler.drill_on("insurance:A"), "decline", "insure") == ["right", "mistake"]
    assert gambler.verdicts(gambler.drill_on("pair+8:A"), "split", "stand") == ["right", "mistake"]


def test_a_miss_of_the_exact_shoe_shows_the_cards_left_and_is_marked_by_them(server):
    link = RICH.replace("AS+9S+7D", "10D+6D+7D+KS")
    gambler = Gambler(server, link, standard="exact").play("bet hit hit hit stand bet hit")
    setup = gambler.drill_on("hard+16:T")
    assert gambler.question(**setup)["question"]["at_table"]["unseen"] == [4, 2, 2, 2, 2, 2, 4, 4, 4, 14]
    assert gambler.verdicts(setup, "stand", "hit") == ["right", "mistake"]


def test_a_miss_offers_only_the_plays_that_were_open(server):
    gambler = Gambler(server, "surrender=late&stack=8S+10D+8H+7C+7S+KS", standard="index")
    gambler.play("bet split stand stand")
    setup = gambler.drill_on("hard+15:T")
    assert "not open to you" in gambler.answer(gambler.question(**setup), "surrender")["error"]["message"]
    assert gambler.verdicts(setup, "hit") == ["right"]


def test_a_miss_keeps_its_rules_when_the_table_changes_them(server):
    gambler = Gambler(server, "hit_soft_17=true&stack=6S+AD+5H+7C").play("bet decline stand")
    gambler.player.send("set_rules", rules={"hit_soft_17": False})
    assert gambler.player.view["rules"]["hit_soft_17"] is False
    asked = gambler.question(**gambler.drill_on("hard+11:A"))
    assert (asked["question"]["rules"]["hit_soft_17"], asked["question"]["count"]) == (True, None)


def test_a_hidden_count_is_not_shown_until_its_shoe_is_over(server):
    gambler = Gambler(server, SIXTEEN, standard="index").play("bet stand bet hit")
    both, one = gambler.drill_on("hard+16:T,hard+11:6"), gambler.drill_on("hard+16:T")
    shown = gambler.question(**one)
    gambler.set(hide_count=True)
    assert "hidden count" in gambler.question(**one)["obstacle"]["reason"]
    assert gambler.answer(shown, "hit")["progress"]["weakest"] == []
    for _ in range(4):
        asked = gambler.question(**both)
        assert (asked["question"]["count"], "hidden count" in asked["notice"]) == (None, True)
        assert "at a count" not in str(gambler.answer(asked, "stand"))

    gambler.player.send("set_rules", rules={"decks": 8})
    assert gambler.question(**one)["question"]["count"] == 0


def test_a_shoe_that_began_in_mid_round_keeps_its_hidden_count_too(server):
    gambler = Gambler(server, "decks=1&reshuffle_below=0.1&hole_card=none&seed=107", standard="exact")
    player, plays = gambler.player, ("decline", "split", "hit", "bet")
    # The deck runs out under split nines, and the second hand then hits 19 against a 2.
    while player.view["shoe"]["number"] == 1 or "hit" in player.view["legal"]:
        gambler.play(next(play for play in plays if play in player.view["legal"]))
    setup = gambler.drill_on("hard+19:2")
    assert gambler.question(**setup)["question"]["cards"] == ["9S", "2H", "8C"]
    gambler.set(hide_count=True)
    assert "hidden count" in gambler.question(**setup)["obstacle"]["reason"]


def test_the_mistakes_of_a_stored_game_are_drilled_as_they_are_graded_today(tmp_path):
    dump = ROOT / "tests/data/stored/0008-full.sql"
    table = json.loads(dump.with_suffix(".json").read_text("utf-8"))["hidden_count"]
    with closing(sqlite3.connect(tmp_path / "soft17.db")) as database:
        database.executescript(dump.read_text("utf-8"))
    with Server(tmp_path) as server:
        learner = Learner(server, "strategy")
        learner.token = table["token"]
        missed, insured = (
            learner.question(**learner.setup_at(f"cells={cell}&table={table['id']}"))
            for cell in ("hard+14:3", "insurance:A")
        )
        assert learner.answer(missed, "stand")["marking"]["verdict"] == "right"
        assert "no mistake" in insured["obstacle"]["reason"]


def test_only_its_player_can_drill_a_table(server):
    gambler = Gambler(server, SIXTEEN, standard="index").play("bet double bet hit")
    stranger = Learner(server, "strategy")
    assert stranger.get(f"/drills?cells=hard+16:T&table={gambler.table}").status == 403
    assert stranger.question(**gambler.drill_on("hard+16:T"))["error"]["code"] == "not_your_table"


def test_a_miss_in_the_index_drill_comes_back_at_its_count(server):
    learner, missed = Learner(server, "index-plays"), None
    while not missed:
        asked = learner.question()
        marked = learner.answer(asked, "insure" if asked["question"]["insurance"] else "stand")
        missed = marked["marking"]["verdict"] == "mistake" and asked["question"]
    for _ in range(2):
        asked = learner.question()
        learner.answer(asked, "insure" if asked["question"]["insurance"] else "stand")
    assert learner.question()["question"]["count"] == missed["count"]


def test_a_miss_in_another_system_is_asked_at_its_own_count_by_its_own_list(server):
    index = LocalOdds.indices.in_force(DEFAULT_RULES, "ko").governing("hard 16", 10, "stand", 0).index
    gambler = Gambler(server, "stack=10S+10D+6S+7C", system="ko", standard="index")
    while gambler.post("/api/page/indices/progress", system="ko")["progress"] < 1:
        pass
    setup = gambler.play("bet stand").drill_on("hard+16:T")
    asked = gambler.question(**setup)
    # Six decks start at −20, and two tens and a 6 have been seen.
    assert (asked["question"]["count"], asked["question"]["system"]) == (-21, "ko")
    assert (asked["count_is_running"], asked["index_list"]["is_published"]) == (True, False)
    assert f"At {signed(index)} or above, stand" in gambler.answer(asked, "hit")["marking"]["reasons"][0]
    assert gambler.verdicts(setup, "hit", "stand") == ["right", "mistake"]

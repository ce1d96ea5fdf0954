"""Count checks, index plays and ramps at a real table."""

from itertools import pairwise

import pytest

from tests.support.servers import heard

# Five low cards a round: the player stands on 11, and the dealer makes 17.
LOW_ROUND = "5S 6D 6H 5C 6S"
HIGH_ROUND = "KS KD QH QC"
FOUR_DECKS = {"decks": 4}


def seated(server, stack, rules=None, **settings):
    player = server.sit(stack=stack, coach=True, rules=rules or {})
    assert player.send("set_settings", settings=settings)["type"] == "state"
    return player


def test_the_table_asks_now_and_then_and_replays_only_the_cards_since_the_count_was_known(server):
    player = seated(server, f"{LOW_ROUND} {HIGH_ROUND} {LOW_ROUND} {HIGH_ROUND} {HIGH_ROUND}").play(
        "bet stand"
    )
    player.send("set_settings", settings={"hide_count": True})
    assert "ask_count" not in player.play("bet stand").state
    assert player.play("bet stand").state["ask_count"]
    assert server.sit(player.table).state["ask_count"]

    assert player.send("check_count", answer="six")["code"] == "not_a_number"
    marking = player.send("check_count", answer=" −6 ")["marking"]

    assert (marking["start"], marking["running"], marking["answer"]) == (5, 6, -6)
    assert marking["cards"] == f"{HIGH_ROUND} {LOW_ROUND}".split()
    assert marking["tags"] == [-1] * 4 + [1] * 5
    assert player.send("check_count", answer="6")["marking"] == marking
    assert "ask_count" not in server.sit(player.table).state

    again = player.play("bet stand").send("check_count", answer=2)["marking"]
    assert (again["start"], len(again["cards"]), again["right"], again["asked"]) == (6, 4, 1, 2)


@pytest.mark.parametrize("answers", [True, False], ids=["answered", "skipped"])
@pytest.mark.parametrize(("decks", "bots"), [(1, 6), (1, 3), (1, 0), (2, 6), (6, 6)])
@pytest.mark.slow
def test_a_shuffle_puts_a_question_off_by_one_round_at_most(server, decks, bots, answers):
    player, asked = server.sit(rules={"decks": decks}, seed="b"), [0]
    player.send("set_bots", bots=bots)
    player.send("set_settings", settings={"hide_count": True})
    while player.view["round"] < 30:
        player.play(next(action for action in ("bet", "decline", "stand") if action in player.view["legal"]))
        if "ask_count" in player.state:
            asked.append(player.view["round"])
            assert not answers or player.send("check_count", answer=0)["marking"]["cards"]
    gaps = [later - earlier for earlier, later in pairwise(asked)]
    assert asked[-1] >= 24
    assert max(gaps) <= 6
    assert not answers or min(gaps) >= 2


@pytest.mark.parametrize(
    ("system", "decks", "start"),
    [("ko", 6, -20), ("ko", 2, -4), ("ko", 1, 0), ("red-7", 6, -12), ("zen", 6, 0)],
)
def test_a_hidden_count_is_told_where_it_starts(server, system, decks, start):
    player = seated(server, "", {"decks": decks}, hide_count=True, system=system)
    assert player.play("bet").state.get("count_start", 0) == start


def test_a_check_cannot_be_used_to_see_the_count_in_mid_round(server):
    player = seated(server, LOW_ROUND, hide_count=True).play("bet")
    assert player.send("check_count", answer="0")["code"] == "not_asked"


@pytest.mark.parametrize(
    ("rules", "settings"),
    [({"reshuffle_below": 1}, {}), ({}, {"count_checks": False}), ({}, {"hide_count": False})],
)
def test_nothing_is_asked_when_there_is_nothing_to_count_or_no_wish_to(server, rules, settings):
    player = server.sit(rules=rules, seed="quiet")
    player.send("set_settings", settings={"hide_count": True} | settings)
    while player.view["round"] < 8:
        player.play(next(action for action in ("bet", "decline", "stand") if action in player.view["legal"]))
        assert "ask_count" not in player.state


def test_an_unbalanced_count_is_checked_from_its_own_start(server):
    player = seated(server, f"{LOW_ROUND} 7H 7D 10S 10H", hide_count=True, system="ko").play(
        "bet stand bet stand"
    )
    marking = player.send("check_count", answer="-15")["marking"]
    assert (marking["start"], marking["running"], marking["right"]) == (-20, -15, 1)


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(("action", "verdict"), [("stand", "right"), ("hit", "mistake")])
def test_a_correct_deviation_is_not_an_error_and_missing_it_is(server, hidden, action, verdict):
    stack = f"{LOW_ROUND} {LOW_ROUND} {LOW_ROUND} 10S 2D 2H 9C"
    player = seated(server, stack, FOUR_DECKS, standard="index", hide_count=hidden)
    review = heard(player.play("bet stand " * 3 + f"bet {action}"), "odds")["review"]
    assert (review["advised"], review["verdict"], review["by_index"]) == ("stand", verdict, True)
    assert ("+4" in " ".join(review["reasons"])) is not hidden


@pytest.mark.parametrize(("low_rounds", "advice"), [(2, "decline"), (3, "insure")])
def test_insurance_follows_the_index_whatever_the_hand(server, low_rounds, advice):
    player = seated(server, f"{LOW_ROUND} " * low_rounds + "9S AD 7H 9C", FOUR_DECKS, standard="index")
    assert heard(player.play("bet stand " * low_rounds + "bet"), "odds")["advice"]["advised"] == advice


def test_a_bet_is_graded_on_the_count_before_the_deal(server):
    player = seated(
        server, f"{LOW_ROUND} {HIGH_ROUND}", {"decks": 2}, ramp="1:1, 2:4", unit=500, coach="after"
    )
    first = heard(player.play("bet", bet=500), "odds")["bet"]
    assert player.play("stand").view["count"]["true"] > 2
    second = heard(player.play("bet", bet=500), "odds")["bet"]
    assert player.view["count"]["true"] < 2

    assert (first["advised"], first["verdict"]) == (500, "right")
    assert (second["advised"], second["verdict"]) == (2000, "mistake")
    outlook = heard(player, "outlook")
    assert (outlook["ramp_bets"], outlook["ramp_misses"]) == (2, 1)


@pytest.mark.parametrize(
    ("settings", "advised"),
    [
        ({"ramp": "-20:2,-19:9", "system": "ko"}, 2000),
        ({"ramp": "0:0,1:4"}, 100),
        ({"ramp": "0:900"}, 50000),
        ({"ramp": "0:1.5", "unit": 100}, 200),
    ],
)
def test_the_advised_bet_is_one_that_can_be_placed(server, settings, advised):
    player = seated(server, "", **settings)
    assert player.wait_for(lambda said: said.get("bet"))["bet"]["advised"] == advised
    assert player.send("bet", amount=advised)["type"] == "state"


@pytest.mark.parametrize(
    ("settings", "code"),
    [({"ramp": "1:x"}, "bad_ramp"), ({"system": "x"}, "bad_message"), ({"unit": 150}, "bad_message")],
)
def test_bad_settings_change_nothing(server, settings, code):
    player = server.sit()
    assert player.send("set_settings", settings={"hide_count": True} | settings)["code"] == code
    assert server.sit(player.table).state["settings"] == player.state["settings"]

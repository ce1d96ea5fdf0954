"""Several spots and sitting out on a real server: the socket, the clock and the coach."""

import json
import random

import pytest

from tests.live.test_friends import gather, until
from tests.support.games import sit_down
from tests.support.servers import heard
from webapp.engine.chips import CHIP
from webapp.engine.decide import Act, ChangeRules, Deal, SetAway, Share, Sit
from webapp.engine.evolve import replay
from webapp.engine.legal import Refusal, legal_actions
from webapp.engine.rules import read_rules
from webapp.engine.table import Table
from webapp.engine.view import Viewer
from webapp.engine.view import view as view_of
from webapp.live.turns import Awaited, after_time_out, awaited
from webapp.store.table_events import decode_events, encode_events

# For one bot: 11 doubled to 20 against a dealer's 17, which takes the count to +5.
LOW_ROUND = "5S 6D 6H 5C 9S 6C"


def coached(server, stack="", bots=0, rules=(), **settings):
    player = server.sit(stack=stack, seed="spots", coach=True, rules=dict(rules))
    player.send("set_bots", bots=bots)
    player.send("set_settings", settings=settings)
    return player


def test_two_bets_outlive_a_restart(own_server):
    player = own_server.sit(stack="10S 9S 7D 9H 8H 10C")
    player.send("bet", amounts=[1000, 2000])
    player.play("stand")
    own_server.kill()
    own_server.start()
    seat = own_server.sit(player.table).play("stand").view["seats"][0]
    assert [(hand["spot"], hand["net"]) for hand in seat["hands"]] == [(0, 1000), (1, 0)]
    assert (seat["chips"], seat["last_bets"]) == (101_000, [1000, 2000])


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"amounts": []}, "bad_bet"),
        ({"amounts": [100] * 4}, "bad_bet"),
        ({"amounts": [100, 10**18]}, "bad_bet"),
        ({"amounts": [100], "amount": 100}, "bad_message"),
        *(
            ({"amounts": odd}, "bad_message")
            for odd in (None, 100, "100", {"0": 100}, ["100"], [100.5], [True], [None], [[100]])
        ),
    ],
)
def test_bad_amounts_are_refused_and_change_nothing(server, fields, code):
    player = server.sit()
    assert player.send("bet", **fields)["code"] == code
    assert player.send("bet", amounts=[100])["seq"] == 2


def test_bots_play_a_round_that_is_sat_out_and_its_cards_count(server):
    player = server.sit(stack=LOW_ROUND)
    assert player.send("sit_out")["code"] == "no_others"
    assert "sit_out" in player.view["why_not"]
    assert "sit_out" not in player.send("set_bots", bots=1)["view"]["why_not"]
    view = player.play("sit_out").view
    assert (view["phase"], view["round"], view["count"]["running"]) == ("betting", 1, 5)
    assert [(seat["chips"], len(seat["hands"])) for seat in view["seats"]] == [(100_000, 0), (100_200, 1)]
    assert not view["seats"][0]["sitting_out"]


def test_a_page_finds_sitting_out_among_the_legal_actions(server):
    player = server.sit()
    player.send("set_bots", bots=1)
    page = server.open_socket(player.table["socket"], {"Cookie": f"soft17={player.table['token']}"})
    assert json.loads(page.recv())["view"]["legal"] == ["bet", "sit_out"]
    page.close()


def test_sitting_out_twice_over_passes_one_round(server):
    player = server.sit()
    seq = player.send("set_bots", bots=2)["seq"]
    player.send("sit_out", id="once", seq=seq)
    assert player.send("sit_out", id="once", seq=seq)["view"]["round"] == 1
    assert player.send("sit_out", seq=seq)["code"] == "stale"


def test_the_count_is_checked_on_rounds_that_were_sat_out(server):
    player = coached(server, f"{LOW_ROUND} {LOW_ROUND}", bots=1, hide_count=True)
    assert player.play("sit_out sit_out").state["ask_count"]
    marking = player.send("check_count", answer=10)["marking"]
    assert (marking["running"], marking["right"], len(marking["cards"])) == (10, 1, 12)


def test_the_deal_does_not_wait_for_a_friend_who_sits_out_and_that_is_no_time_out(server):
    host, watching, late = gather(server, 3)
    host.send("set_timer", seconds=1)
    assert watching.play("sit_out").state["company"]["seconds_left"] is None
    assert host.send("bet", amounts=[100, 200])["company"]["awaited"] == [2]
    for player, timed_out in (watching, None), (late, "bet"):
        until(player, lambda state: state["view"]["round"])
        assert player.state["company"]["timed_out"] == timed_out
    view = until(host, lambda state: state["view"]["round"] and state["view"]["phase"] == "betting")
    assert {hand["spot"] for hand in view["seats"][0]["hands"] if hand["outcome"]} == {0, 1}


def test_one_who_sat_out_has_the_whole_time_for_the_next_bet():
    game = sit_down("10S 9D 10H 9C", seats=2)
    game.attempt(Share(30))
    assert awaited(game.act("sit_out", 1).bet(10).act("stand").bet(10).table) == Awaited((1,), 30)


def coming_going_or_playing(table, dice):
    """None if the seat that was drawn has nothing to do."""
    seat, luck = dice.randrange(len(table.seats)), dice.random()
    if luck < 0.04:
        return Sit(30 * CHIP)
    if luck < 0.2:
        return SetAway(seat, away=dice.random() < 0.4)
    if luck < 0.22:
        return ChangeRules(read_rules({"min_bet": dice.choice([1, 10, 50]) * CHIP}))
    if luck < 0.3:
        return after_time_out(table, awaited(table).seats)
    seen = view_of(table, Viewer(seat))
    return (
        Act(seat, dice.choice(seen.legal), (table.rules.min_bet,) * seen.most_spots) if seen.legal else None
    )


@pytest.mark.parametrize("seed", range(10))
def test_however_friends_come_and_go_there_are_seven_spots_and_somebody_can_move(seed):
    dice, game = random.Random(seed), sit_down(chips=30, seats=4, seed=str(seed))
    game.attempt(Share(30))
    for _ in range(400):
        if command := coming_going_or_playing(game.table, dice):
            outcome, table = game.attempt(command), game.table
            assert not (isinstance(command, (Act, Deal)) and isinstance(outcome, Refusal)), outcome
            assert sum(len(seat.next_bets) for seat in table.seats) <= 7
            assert awaited(table).seats or not (table.in_round or table.bets_placed)
            assert not table.present or any(legal_actions(table, seat) for seat in table.present)
    assert game.table.round_number > 3
    assert replay(Table(), decode_events(encode_events(game.history))) == game.table


def test_the_coach_values_each_spot_as_a_hand_of_its_own(server):
    player = coached(server, "9S AH 8S 7D 9H KH 8H 10C 10S 10H", rules={"max_hands": 2})
    player.send("bet", amounts=[1000, 2000, 3000])
    said = heard(player.play("split stand stand"), "odds")
    advice, review = said["advice"], said["review"]
    assert (review["spot"], review["bet"], review["verdict"]) == (0, 1000, "right")
    assert (advice["spot"], advice["spots"], advice["bet"], advice["advised"]) == (2, 3, 3000, "split")
    seen = [1, 0, 0, 0, 0, 0, 1, 2, 2, 3]
    unseen = [whole - gone for whole, gone in zip([24] * 9 + [96], seen, strict=True)]
    _, alone = server.post("odds", rules={"max_hands": 2}, player="8 8", up="7", unseen=unseen)
    assert advice["ev"] == pytest.approx(alone["ev"])


def test_insurance_and_the_summary_are_priced_on_all_the_spots(server):
    player = coached(server, "10S AH AD 10H KH 7C")
    player.send("bet", amounts=[1000, 2000])
    review = heard(player.play("insure"), "odds")["review"]
    # Three of the five cards on show are tens, and the stake is half of 3000.
    cost = 1500 * (1 - 3 * 93 / 307)
    assert (review["spot"], review["bet"], review["cost"]) == (None, 3000, pytest.approx(cost))
    assert "your blackjack changes nothing" in review["reasons"][-1]
    summary = heard(player.play("stand"), "outlook")["summary"]
    worth = 3000 * server.post("edge")[1]["player_ev"]
    assert (summary["rounds"], summary["decisions"], summary["result"]) == (1, 2, 2500)
    assert (summary["worth"], summary["luck"]) == pytest.approx((worth, 2500 - worth + cost))


def test_the_trend_goes_on_while_sitting_out_and_the_summary_does_not(server):
    outlook = heard(coached(server, LOW_ROUND, bots=1, ramp="1:1").play("sit_out"), "outlook")
    trend = [(point["dealt"], point["true_count"]) for point in outlook["trend"]]
    assert trend == [(0, 0), (6, pytest.approx(5 * 52 / 306))]
    assert (set(outlook["summary"].values()), outlook["ramp_bets"]) == ({0}, 0)


@pytest.mark.parametrize(
    ("ramp", "amounts", "advised", "verdict"),
    [
        ("0:3", [1000, 2000], 3000, "right"),
        ("0:3", [3000, 3000], 3000, "mistake"),
        ("0:80", [40_000, 40_000], 80_000, "right"),
        ("0:80", [25_000, 25_000], 50_000, "right"),
        ("0:0,1:4", [100], 0, "mistake"),
    ],
)
def test_a_ramp_grades_the_sum_of_the_bets(server, ramp, amounts, advised, verdict):
    player = coached(server, bots=1, ramp=ramp, coach="after")
    player.send("bet", amounts=amounts)
    bet = heard(player, "odds")["bet"]
    assert (bet["advised"], bet["chosen"], bet["verdict"]) == (advised, sum(amounts), verdict)


@pytest.mark.parametrize(("ramp", "verdict"), [("0:0,1:4", "right"), ("0:1", None)])
def test_sitting_out_is_never_a_mistake(server, ramp, verdict):
    bet = heard(coached(server, bots=1, ramp=ramp, coach="after").play("sit_out"), "odds")["bet"]
    assert (bet and bet["verdict"]) == verdict

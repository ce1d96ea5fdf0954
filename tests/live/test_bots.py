import random
from functools import partial

import pytest

from tests.support.coaching import LocalOdds
from tests.support.games import random_rules, sit_down
from webapp.engine import events
from webapp.engine.cards import card_value
from webapp.engine.decide import Act, SeatBots
from webapp.engine.driver import drive
from webapp.engine.evolve import evolve
from webapp.engine.legal import legal_actions
from webapp.live.bots import bot_move
from webapp.odds.lookup import basic_action

PLAYS = {events.Hit: "hit", events.Doubled: "double", events.Split: "split"}


def play_in(event):
    if isinstance(event, events.Stood) and event.by_choice:
        return "stand"
    return "surrender" if getattr(event, "outcome", None) == "surrender" else PLAYS.get(type(event))


@pytest.mark.parametrize("seed", range(8))
def test_bots_play_legal_basic_strategy_and_always_hand_back_to_the_person(seed):
    dice = random.Random(seed)
    game = sit_down(seed=str(seed), min_bet=100 * dice.choice([1, 400]), **random_rules(dice))
    game.attempt(SeatBots(dice.randint(3, 6)))
    table, plays = game.table, 0
    chart = LocalOdds.chart(table.rules)
    for _ in range(60):
        move = Act(0, dice.choice(legal_actions(table, 0)), table.rules.min_bet)
        for event, _after in drive(table, move, game.shuffler, partial(bot_move, LocalOdds.chart)):
            if (played := play_in(event)) and event.seat:
                cards = [card_value(card) for card in table.seats[event.seat].hands[event.hand].cards]
                up = card_value(table.dealer.cards[0])
                assert played == basic_action(chart, cards, up, legal_actions(table, event.seat))
                plays += 1
            table = evolve(table, event)
            assert not any(seat.insurance for seat in table.seats[1:])
    assert plays > 30


def test_bots_are_seated_between_rounds_and_stay_through_a_restart(own_server):
    player = own_server.sit(stack="10S 9H 8C 7D 10H 9C 3C 10C KS")
    assert player.send("set_bots", bots=7)["code"] == "table_full"
    assert player.send("set_bots")["code"] == "bad_message"
    player.send("set_bots", bots=2)
    assert player.play("bet").send("set_bots", bots=0)["code"] == "round_in_progress"
    own_server.kill()
    own_server.start()

    player = own_server.sit(player.table).play("stand")

    hands = [
        (seat["bot"], seat["hands"][0]["total"], seat["hands"][0]["doubled"]) for seat in player.view["seats"]
    ]
    assert hands == [(False, 20, False), (True, 18, False), (True, 21, True)]
    assert player.view["count"]["running"] == -3
    assert player.send("set_rules", rules={"decks": 2})["type"] == "state"
    assert len(player.send("set_bots", bots=0)["view"]["seats"]) == 1


@pytest.mark.parametrize("count", [-1, 7])
def test_a_number_of_bots_that_does_not_fit_is_refused(count):
    assert str(sit_down().attempt(SeatBots(count)).text) == "There is room for 0 to 6 bots."

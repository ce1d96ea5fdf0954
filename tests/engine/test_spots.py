"""Several spots for one seat, and sitting out."""

import random
from collections import Counter

import pytest

from tests.support.games import play, random_move, random_rules, sit_down, with_cards_left
from webapp.engine.chips import CHIP
from webapp.engine.decide import Act, Deal, SeatBots, SetAway, Sit, decide
from webapp.engine.evolve import replay
from webapp.engine.legal import Refusal, legal_actions
from webapp.engine.table import Table
from webapp.engine.view import Viewer, view


def held(game, seat=0):
    return [(hand.spot, " ".join(hand.cards), hand.net) for hand in game.view.seats[seat].hands]


def most_spots(game):
    return [view(game.table, Viewer(seat)).most_spots for seat in range(len(game.table.seats))]


def refused(game, action, seat=0, amount=0):
    return game.attempt(Act(seat, action, amount)).code


def test_two_spots_are_dealt_and_paid_in_turn():
    game = play("10S 9S 7D 9H 8H 10C", "stand stand", [10, 20])
    assert held(game) == [(0, "10S 9H", 1000), (1, "9S 8H", 0)]
    assert (game.view.dealer.cards, game.net) == (("7D", "10C"), 10)
    seat = game.view.seats[0]
    assert (seat.last_bets, seat.last_bet, seat.next_bets, seat.next_bet) == ((1000, 2000), 3000, (), 0)


@pytest.mark.parametrize(("hole_card", "hole"), [("peek", "10C"), ("none", "")])
def test_each_spot_may_be_split_into_the_most_hands(hole_card, hole):
    game = play(f"8S 8H 7D 8C 8D {hole} 8S 3S 8H 4S 10C", "split", [10, 20], max_hands=2, hole_card=hole_card)
    assert refused(game, "split") == "too_many_hands"
    game.act("stand stand split")
    assert refused(game, "split") == "too_many_hands"
    assert held(game.act("stand stand")) == [
        (0, "8S 8S", -1000),
        (0, "8C 3S", -1000),
        (1, "8H 8H", -2000),
        (1, "8D 4S", -2000),
    ]


def test_a_later_spot_may_surrender_after_an_earlier_one_has_split():
    game = play("9S 10H 10D 9C 6D 7C 10S 10C", "split stand stand surrender", [10, 20], surrender="late")
    assert held(game) == [(0, "9S 10S", 1000), (0, "9C 10C", 1000), (1, "10H 6D", -1000)]


def test_a_blackjack_on_a_later_spot_needs_no_decision_and_is_paid_as_one():
    game = play("10S AH 9H 7D 9S KH 9D 10C", "stand", [10, 20, 30])
    assert game.view.turn.hand == 2
    assert [net for *_, net in held(game.act("stand"))] == [1000, 3000, 3000]


@pytest.mark.parametrize(("hole", "actions", "net"), [("KC", "insure", 0), ("7C", "insure stand stand", -5)])
def test_one_insurance_covers_every_spot(hole, actions, net):
    game = play(f"10S 9S AD 9H 9D {hole}", "", [10, 20])
    assert game.view.seats[0].insurance_price == 1500
    assert game.act(actions).net == net


@pytest.mark.parametrize(("chips", "phase"), [(45, "insurance"), (44, "playing")])
def test_insurance_is_offered_only_to_a_seat_that_can_cover_all_its_spots(chips, phase):
    seen = play("10S 9S AD 9H 9D 7C", "", [10, 20], chips=chips).view
    assert (seen.phase, seen.seats[0].short_of_insurance) == (phase, phase == "playing")


@pytest.mark.parametrize(
    ("stakes", "code"),
    [
        ((), "bad_bet"),
        ((100,) * 4, "bad_bet"),
        ((100, 0), "bad_bet"),
        ((200, -100), "bad_bet"),
        ((150, 150), "bad_bet"),
        ((100, 50_100), "bad_bet"),
        ((50_000, 50_000, 100), "not_enough_chips"),
    ],
)
def test_each_bet_is_within_the_limits_and_all_are_within_the_chips(stakes, code):
    assert refused(sit_down(), "bet", amount=stakes) == code


def test_the_maximum_is_for_each_spot():
    assert play("10S 9S 7D 9H 8H 10C", "", [500, 500]).view.seats[0].chips == 0


@pytest.mark.parametrize(
    ("bots", "chips", "most"), [(0, 9, 3), (4, 9, 3), (5, 9, 2), (6, 9, 1), (0, 2.5, 2), (0, 0.5, 0)]
)
def test_bots_and_chips_limit_the_spots(bots, chips, most):
    game = sit_down(chips=chips)
    game.attempt(SeatBots(bots))
    assert game.view.most_spots == most
    assert isinstance(game.attempt(Act(0, "bet", (CHIP,) * (most + 1))), Refusal)


def test_bots_may_take_the_spots_of_the_last_round():
    game = play("10S 9S 9C 7D 9H 8H 9D 10C", "stand stand stand", [1, 1, 1])
    game.attempt(SeatBots(6))
    refusal = game.attempt(Act(0, "bet", (CHIP,) * 3))
    assert (refusal.code, str(refusal.text)) == ("table_full", "The table has room for you on only 1 spot.")


def test_a_spot_is_kept_for_each_friend_until_they_bet_or_sit_out():
    game = sit_down(seats=4).bet([1, 1, 1])
    assert most_spots(game) == [0, 2, 2, 2]
    assert most_spots(game.act("sit_out", 1)) == [0, 2, 3, 3]
    assert most_spots(game.bet([1, 1, 1], 2)) == [0, 0, 0, 1]
    assert refused(game, "bet", 1, CHIP) == "table_full"
    assert [len(seat.hands) for seat in game.bet(1, 3).table.seats] == [3, 0, 3, 1]


@pytest.mark.parametrize("arrival", [Sit(1000), SetAway(0, False)])
def test_whoever_comes_when_every_spot_is_taken_is_seated_for_the_next_round(arrival):
    game = sit_down(seats=4)
    game.attempt(SetAway(0, True))
    game.bet([1, 1, 1], 1).bet([1, 1, 1], 2).attempt(arrival)
    late = getattr(arrival, "seat", 4)
    assert game.table.seats[late].sitting_out
    assert refused(game, "bet", late, CHIP) == "table_full"
    game.bet(1, 3)
    assert (game.table.round_number, len(game.table.hands)) == (1, 7)
    assert game.table.seats[late].undecided


def test_sitting_out_is_an_answer_and_may_be_taken_back_before_the_deal():
    game = sit_down("10S 9S 7D 9H 8H 10C", seats=3).act("sit_out").act("sit_out", 1)
    assert (refused(game, "sit_out"), refused(game, "sit_out", 2)) == ("sitting_out", "no_others")
    assert refused(game.bet(10), "sit_out") == "already_bet"
    assert [seat.sitting_out for seat in game.view.seats] == [False, True, False]
    assert refused(game.bet(10, 2), "sit_out", 1) == "round_in_progress"
    assert [(len(seat.hands), seat.sitting_out) for seat in game.view.seats] == [(1, 0), (0, 0), (1, 0)]


def test_nobody_sits_out_alone_and_one_who_is_left_alone_can_still_bet():
    assert refused(sit_down(), "sit_out") == "no_others"
    game = sit_down(seats=2).act("sit_out")
    game.attempt(SetAway(1, True))
    assert game.bet(10).table.round_number == 1


def test_seven_spots_get_their_bets_back_when_the_cards_run_out():
    game = with_cards_left(sit_down(seats=3, decks=1, reshuffle_below=0.1), 6, keep_discards=False)
    game.bet([1, 2, 3]).bet([4, 5, 6], 1).bet(7, 2)
    assert [hand.outcome for hand in game.table.hands] == ["void"] * 7
    assert [seat.chips for seat in game.table.seats] == [1000 * CHIP] * 3


@pytest.mark.parametrize("seed", range(20))
def test_spots_play_just_as_seats_of_their_own_would(seed):
    """Seats are held to the simulator's kernels, so this holds spots to them too."""
    dice = random.Random(seed)
    same = {"chips": 10**6, "seed": str(seed), **random_rules(dice)}
    spots = dice.choice([[2], [3], [1, 3], [3, 2], [3, 1, 3], [2, 3, 2]])
    together, apart = sit_down(seats=len(spots), **same), sit_down(seats=sum(spots), **same)
    owners = [seat for seat, count in enumerate(spots) for _ in range(count)]
    for _ in range(25):
        bets = [dice.randint(1, 50) for _ in owners]
        for place, chips in enumerate(bets):
            apart.bet(chips, place)
        for seat in range(len(spots)):
            together.bet([chips for chips, owner in zip(bets, owners, strict=True) if owner == seat], seat)
        while together.table.in_round:
            move = random_move(together.table, dice)
            places = [place for place, owner in enumerate(owners) if owner == move.seat]
            for place in places if together.table.phase == "insurance" else apart.table.turn[:1]:
                assert legal_actions(apart.table, place) == legal_actions(together.table, move.seat)
                apart.act(move.action, place)
            together.act(move.action, move.seat)
        won = Counter()
        for owner, seat in zip(owners, apart.table.seats, strict=True):
            won[owner] += seat.result
        assert [seat.result for seat in together.table.seats] == list(won.values())
        assert together.table.shoe == apart.table.shoe


@pytest.mark.parametrize("seed", range(20))
def test_whoever_comes_and_goes_there_are_seven_spots_and_the_deal_waits_only_for_those_who_can_bet(seed):
    dice = random.Random(seed)
    game = sit_down(chips=10**4, seats=3, seed=str(seed), **random_rules(dice))
    for _ in range(400):
        table = game.table
        if table.present and dice.random() < 0.7:
            assert not isinstance(game.attempt(random_move(table, dice)), Refusal)
        else:
            coming_or_going = SetAway(dice.randrange(len(table.seats)), dice.random() < 0.6)
            game.attempt(dice.choice([Sit(10**6), Deal(), *[coming_or_going] * 8]))
        table = game.table
        assert sum(not hand.from_split for hand in table.hands) <= 7
        waited_for = [index for index, seat in enumerate(table.seats) if seat.undecided]
        assert sum(len(seat.next_bets) for seat in table.seats) + len(waited_for) <= 7
        if not table.in_round:
            assert waited_for or not table.bets_placed
            assert not any(isinstance(decide(table, Act(seat, "bet", CHIP)), Refusal) for seat in waited_for)
    assert game.table.round_number > 10
    assert replay(Table(), game.history) == game.table

"""Several spots for one seat, and sitting out."""

from tests.support.games import sit_down


def test_two_spots_are_dealt_and_paid_in_turn():
    game = sit_down("10S 9S 7D 9H 8H 10C").act("bet", amount=(1000, 2000)).act("stand stand")
    hands = game.view.seats[0].hands
    assert [(hand.spot, hand.cards, hand.net) for hand in hands] == [
        (0, ("10S", "9H"), 1000),
        (1, ("9S", "8H"), 0),
    ]
    assert (game.view.dealer.cards, game.net) == (("7D", "10C"), 10)

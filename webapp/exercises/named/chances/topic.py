"""Exercises on working out chances, by name."""

from webapp.exercises.model import Named
from webapp.exercises.named.chances import one_card, peek, two_cards
from webapp.exercises.named.chances.own_deals import OWN_DEALS
from webapp.text import Text

EXERCISES: dict[str, Named] = {
    "tens": Named(Text("Count the outcomes"), one_card.tens, on_paper=one_card.tens_on_paper),
    "second-ace": Named(
        Text("A card is not put back"), one_card.second_ace, on_paper=one_card.second_ace_on_paper
    ),
    "ten-after-ace": Named(
        Text("What about the other cards?"), one_card.ten_after_ace, on_paper=one_card.ten_after_ace_on_paper
    ),
    "bust": Named(Text("Will you bust?"), one_card.bust, on_paper=one_card.bust_on_paper),
    "branches": Named(Text("A tree for two cards"), two_cards.branches, on_paper=two_cards.branches_on_paper),
    "one-path": Named(
        Text("One card, then another"), two_cards.one_path, on_paper=two_cards.one_path_on_paper
    ),
    "blackjack": Named(
        Text("The chance of a blackjack"), two_cards.blackjack, on_paper=two_cards.blackjack_on_paper
    ),
    "own-deals": OWN_DEALS,
    "hole-card": Named(Text("The dealer peeks"), peek.hole_card, on_paper=peek.hole_card_on_paper),
    "three-cards": Named(Text("A very small deck"), peek.three_cards, on_paper=peek.three_cards_on_paper),
    "next-card": Named(Text("And your next card?"), peek.next_card, on_paper=peek.next_card_on_paper),
}

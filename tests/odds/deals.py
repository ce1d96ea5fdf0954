"""Seeded rules and small shoes."""

from webapp.engine.rules import CHOICES, Rules
from webapp.odds.model import VALUES

DECK = (*range(1, 10), 10, 10, 10, 10) * 4
SWITCHES = ("hit_soft_17", "double_after_split", "resplit_aces", "hit_split_aces")


def random_rules(random):
    chosen = {name: random.choice(choices) for name, choices in CHOICES.items()}
    chosen |= {name: random.random() < 0.5 for name in SWITCHES}
    rules = Rules(decks=8, max_hands=random.choice((1, 2, 3, 4, 4)), **chosen)
    return rules if rules.surrender_fits_hole_card else random_rules(random)


def random_shoe(random, size, exhausted=()):
    return tuple(sorted(random.sample([card for card in DECK if card not in exhausted], size)))


def counts(shoe):
    return tuple(shoe.count(value) for value in VALUES)

"""Plays the engine without a server, so that a test reads like the hand it plays."""

import random
from dataclasses import dataclass, field

from msgspec.structs import replace

from webapp.engine.chips import CHIP
from webapp.engine.decide import Act, Open, Sit
from webapp.engine.driver import drive
from webapp.engine.evolve import end_of, events_of
from webapp.engine.legal import Refusal, legal_actions, most_spots
from webapp.engine.notation import parse_cards
from webapp.engine.rules import CHOICES, Rules, read_rules
from webapp.engine.table import Table
from webapp.engine.view import Viewer, view
from webapp.live.shuffling import Shuffler


@dataclass
class Game:
    shuffler: Shuffler
    table: Table = field(default_factory=Table)
    history: list = field(default_factory=list)

    def attempt(self, command):
        """The events, or the refusal."""
        trail = drive(self.table, command, self.shuffler)
        if isinstance(trail, Refusal):
            return trail
        self.table, happened = end_of(trail), events_of(trail)
        self.history += happened
        return happened

    def act(self, actions, seat=0, amount=0):
        for action in actions.split():
            outcome = self.attempt(Act(seat, action, amount))
            assert not isinstance(outcome, Refusal), outcome
        return self

    def bet(self, chips, seat=0):
        """`chips` is one bet, or a list with one for each spot."""
        stakes = tuple(each * CHIP for each in chips) if isinstance(chips, list) else chips * CHIP
        return self.act("bet", seat, stakes)

    @property
    def view(self):
        return view(self.table, Viewer(0))

    @property
    def net(self):
        seat = self.table.seats[0]
        return (seat.chips - seat.bought) / CHIP


def sit_down(stack="", chips=1000, seats=1, seed="tests", **rules):
    house = read_rules(rules)
    game = Game(Shuffler(seed, parse_cards(stack, house.decks)))
    for command in Open(house), *[Sit(round(chips * CHIP))] * seats:
        game.attempt(command)
    return game


def play(stack, actions="", bet=10, **options):
    return sit_down(stack, **options).bet(bet).act(actions)


def with_cards_left(game, left, keep_discards=True):
    shoe = game.table.shoe
    discards = shoe.undealt[left:] if keep_discards else ()
    game.table = replace(
        game.table, shoe=replace(shoe, order=shoe.order[: shoe.drawn + left], discards=discards)
    )
    return game


def random_rules(dice):
    rules = {name: dice.choice(choices) for name, choices in CHOICES.items()}
    for switch in "hit_soft_17", "double_after_split", "resplit_aces", "hit_split_aces":
        rules[switch] = dice.random() < 0.5
    if not Rules(**rules).surrender_fits_hole_card:
        return random_rules(dice)
    return rules | {
        "decks": dice.choice([1, 1, 2, 6]),
        "reshuffle_below": dice.choice([0.1, 0.1, 0.25, 1]),
        "max_hands": dice.randint(1, 4),
    }


def random_move(table, dice):
    seat, legal = dice.choice(
        [(seat, legal) for seat in range(len(table.seats)) if (legal := legal_actions(table, seat))]
    )
    action = "split" if "split" in legal and dice.random() < 0.8 else dice.choice(legal)
    if action != "bet":
        return Act(seat, action)
    spots = dice.randint(1, most_spots(table, table.seats[seat]))
    most = min(15, table.seats[seat].chips // CHIP // spots)
    return Act(seat, action, tuple(dice.randint(1, most) * CHIP for _ in range(spots)))


def random_game(seed, moves=150, seats=None):
    """Yields the game and its next move, under random rules. The caller need not play the move."""
    dice = random.Random(seed)
    game = sit_down(chips=40, seats=seats or dice.randint(1, 7), seed=str(seed), **random_rules(dice))
    for _ in range(moves):
        move = random_move(game.table, dice)
        yield game, move
        game.act(move.action, move.seat, move.amount)

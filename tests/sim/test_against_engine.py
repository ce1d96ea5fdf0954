"""Given the same cards, the kernels equal the engine round for round."""

import dataclasses
import random
from collections import Counter, defaultdict

import numba
import numpy as np
import pytest
from msgspec.structs import replace

from tests.sim.plain_shuffle import coming_order
from tests.support.coaching import LocalLists
from tests.support.games import random_rules
from webapp.engine.cards import ACE, DECK, card_value
from webapp.engine.chips import CHIP
from webapp.engine.count import SYSTEMS, whole_count
from webapp.engine.dealer import must_draw
from webapp.engine.decide import Act, Open, Shuffle, Sit, decide
from webapp.engine.evolve import end_of
from webapp.engine.hand import value_of
from webapp.engine.legal import Refusal, legal_actions
from webapp.engine.procedure import cards_to_shuffle
from webapp.engine.rule_sets import RULE_SETS
from webapp.engine.rules import DEFAULT_RULES
from webapp.engine.table import Table
from webapp.engine.view import Viewer, count_view
from webapp.odds.exact import chart
from webapp.odds.indices import INSURANCE, PRECEDENCE, IndexList, IndexPlay, indexed_action
from webapp.odds.lookup import basic_action
from webapp.odds.model import VALUES, value_name
from webapp.sim.kernels.layout import BET, EVEN
from webapp.sim.kernels.round import PLENTY, play_round
from webapp.sim.kernels.rounds import logged_round, play_stretch
from webapp.sim.kernels.shoe import count_slot
from webapp.sim.model import COUNTS, SetupForm, read_setup
from webapp.sim.records import game_for, kinds_of, shoe_for

pytestmark = pytest.mark.slow

RICH = 1000 * CHIP


@numba.njit
def kernel_stretch(game, shoe, spare, rounds):
    """Fills in the count's slot and the result of each round. With `spare`, it plays only one."""
    if spare >= 0:
        rounds[0, 0] = count_slot(game, shoe.dealt, shoe.running)
        shoe.refilled = False
        rounds[0, 1] = play_round(game, shoe, spare)
        return 1
    logged = play_stretch(game, shoe)
    for entry in range(logged):
        slot, result = logged_round(game, shoe, np.uint64(entry))
        rounds[entry, 0], rounds[entry, 1] = slot, result - EVEN
    return logged


class Twins:
    """A kernel's shoe and an engine's table that are given the same cards."""

    def __init__(self, setup, dice, stack=list):
        self.setup, self.dice, self.stack = setup, dice, stack
        self.chart, self.system = chart(setup.rules), SYSTEMS[setup.system]
        self.kinds = kinds_of(self.system)
        self.shoe = shoe_for(setup, dice.getrandbits(32), 0)
        self.table = Table()
        self.seen = Counter()
        for command in Open(setup.rules), *[Sit(RICH)] * setup.seats:
            self.send(command)

    def compare(self, rounds, spares=(-1,)):
        while self.seen["rounds"] < rounds:
            assert bool(cards_to_shuffle(self.table)) == (self.shoe["shuffled"] == 0 or self.past_the_cut)
            if cards_to_shuffle(self.table):
                self.new_shoe()
            spare, log = self.dice.choice(spares), np.zeros((200, 2), np.int64)
            logged = kernel_stretch(game_for(self.setup), self.shoe, spare, log)
            for slot, result in log[:logged]:
                assert (COUNTS[slot], result) == self.engine_round(spare), self.table
            assert self.shoe["size"] - self.shoe["dealt"] == len(self.table.shoe.undealt)
        return self.seen

    @property
    def past_the_cut(self):
        return self.shoe["dealt"] > game_for(self.setup)["last_start"]

    def new_shoe(self):
        order = self.stack(self.dice.sample(DECK * self.setup.rules.decks, self.table.size))
        self.send(Shuffle(tuple(order)))
        self.shoe["dealt"] = self.shoe["shuffled"] = 0
        # The kernel shuffles as it plays, so each card is laid where that shuffle will fetch it from.
        self.shoe["cards"][coming_order(self.shoe)] = [self.kinds[card] for card in order]
        self.shoe["running"] = self.shoe["starting_count"]

    def send(self, command):
        happened = decide(self.table, command)
        assert not isinstance(happened, Refusal), happened
        self.table = end_of(happened)

    def count(self):
        count = count_view(self.table, Viewer(0, system=self.system))
        return min(
            max(whole_count(count.running if count.true is None else count.true), COUNTS[0]), COUNTS[-1]
        )

    def engine_round(self, spare):
        count, chips = self.count(), RICH if spare < 0 else CHIP + spare * CHIP // BET
        self.insured = False
        *others, ours = self.table.seats
        self.table = replace(self.table, seats=(*others, replace(ours, chips=chips)))
        for seat in range(self.setup.seats):
            self.send(Act(seat, "bet", CHIP))
        while self.table.in_round:
            self.send(self.refill() if cards_to_shuffle(self.table) else self.move())
        self.seen.update(["rounds", *(hand.outcome for hand in self.table.seats[-1].hands)])
        if self.insured and all(hand.outcome in ("bust", "surrender") for hand in self.table.seats[-1].hands):
            self.seen["only the insurance left"] += 1
        self.seen[f"{len(self.table.seats[-1].hands)} hands"] += 1
        return count, (self.table.seats[-1].chips - chips) * BET / CHIP

    def refill(self):
        """The discards, in the order in which the kernel deals them. The engine checks that they are."""
        self.seen["refills"] += 1
        discards, size = defaultdict(list), self.table.size
        for card in self.table.shoe.discards:
            discards[self.kinds[card]].append(card)
        order = self.shoe["cards"][coming_order(self.shoe)][size - len(self.table.shoe.discards) : size]
        return Shuffle(tuple(discards[kind].pop() for kind in order))

    def move(self):
        table, last = self.table, self.setup.seats - 1
        if table.phase == "insurance":
            seat = next(index for index, seat in enumerate(table.seats) if seat.offered_insurance)
            insurance = seat == last and self.setup.indices and self.setup.index_list.insurance
            action = insurance.at(self.count()) if insurance else "decline"
        else:
            seat, hand = table.turn
            action = self.choice(
                seat == last, table.seats[seat].hands[hand].cards, legal_actions(table, seat)
            )
        self.insured |= action == "insure"
        self.seen[action] += seat == last
        return Act(seat, action)

    def choice(self, ours, cards, legal):
        setup, values, value = self.setup, [card_value(card) for card in cards], value_of(cards)
        up = card_value(self.table.dealer.cards[0])
        basic = basic_action(self.chart, values, up, legal)
        if ours and setup.indices:
            action, _ = indexed_action(self.chart, setup.index_list, values, up, legal, self.count())
            self.seen["departures"] += action != basic
            return action
        if ours and setup.strategy == "copy-dealer":
            return "hit" if must_draw(value, setup.rules) else "stand"
        if ours and setup.strategy == "soft-as-hard" and value.soft and basic != "split":
            return basic_action(self.chart, [value.total - 10, 10], up, set(legal) - {"split"})
        return basic


def random_setup(dice, rules=(), **form):
    form = {
        "seats": dice.choice([1, 1, 1, 1, *range(2, 8)]),
        "system": dice.choice(list(SYSTEMS)),
        "strategy": dice.choice(["basic"] * 4 + ["soft-as-hard", "copy-dealer"]),
    } | form
    return read_setup(SetupForm(random_rules(dice) | dict(rules), **form))


def index_setup(dice, **form):
    rules = {"decks": dice.randint(4, 8), "hole_card": "peek", "reshuffle_below": 0.1}
    rules["surrender"] = dice.choice(["none", "late"])
    return random_setup(dice, rules, system="hi-lo", strategy="basic", indices=True, **form)


def odd_list(dice, system, decks, plays):
    """Any two actions on any row, at counts that often occur. It insures about half the time."""
    start = round(SYSTEMS[system].start(decks))

    def index():
        return dice.randint(start - 4, SYSTEMS[system].pivot + 4)

    insurance = IndexPlay(INSURANCE, ACE, index(), "insure", "decline")
    cells = dice.choices(list(chart(DEFAULT_RULES).at), k=plays)
    ups = {value_name(value): value for value in VALUES}
    odd = (IndexPlay(hand, ups[up], index(), *dice.sample(PRECEDENCE, 2)) for hand, up in cells)
    return IndexList(system, (insurance, *odd))


def odd_setup(dice, rules=(), plays=300, **form):
    setup = random_setup(dice, rules, strategy="basic", **form)
    return dataclasses.replace(setup, indices=odd_list(dice, setup.system, setup.rules.decks, plays))


def whole_list(setup):
    generated = LocalLists.generated(setup.rules, setup.system)
    return IndexList(setup.system, tuple(each.play for each in generated.ranked))


def in_clumps(dice):
    """Like cards lie together, which makes for resplits, long hands and extreme counts."""

    def stack(cards):
        places = dice.sample(range(11), 11)
        return sorted(cards, key=lambda card: places[card_value(card)] + dice.gauss(0, 1.5))

    return stack


def compared(name, tables, rounds, setup_from, spares=(-1,)):
    seen = Counter()
    for number in range(tables):
        dice = random.Random(f"{name} {number}")
        twins = Twins(setup_from(dice), dice, in_clumps(dice) if number % 2 else list)
        seen += twins.compare(rounds // twins.setup.seats, spares)
    return seen


def assert_seen(seen, *happenings):
    assert [name for name in happenings if not seen[name]] == []


def test_under_random_rules_seats_systems_and_strategies():
    seen = compared("any", 40, 250, random_setup)
    assert_seen(seen, "blackjack", "bust", "surrender", "double", "2 hands", "3 hands", "4 hands", "refills")


@pytest.mark.parametrize("seats", [1, 3])
@pytest.mark.parametrize("surrender", ["early", "early-ten"])
def test_with_early_surrender(surrender, seats):
    rules = {"hole_card": "none", "surrender": surrender}
    seen = compared("early", 4, 900, lambda dice: random_setup(dice, rules, seats=seats, strategy="basic"))
    assert_seen(seen, "surrender", "decline", "blackjack", "split")


@pytest.mark.parametrize("seats", [1, 5])
def test_with_index_plays_and_insurance(seats):
    seen = compared("indices", 8, 600, lambda dice: index_setup(dice, seats=seats))
    assert_seen(seen, "insure", "decline", "departures", "surrender", "split")


@pytest.mark.parametrize("seats", [1, 4])
@pytest.mark.parametrize(
    ("rule_set", "system"), [("european", "hi-lo"), ("default", "ko"), ("two-decks", "zen")]
)
def test_with_a_whole_generated_list(rule_set, system, seats):
    setup = read_setup(SetupForm(dict(RULE_SETS[rule_set].changes), seats, system=system))
    setup = dataclasses.replace(setup, indices=whole_list(setup))
    assert_seen(compared("whole", 4, 500, lambda _: setup), "insure", "decline", "departures", "split")


@pytest.mark.parametrize(
    ("hole_card", "surrender"), [("peek", "late"), ("none", "none"), ("none", "early"), ("none", "early-ten")]
)
@pytest.mark.parametrize("system", ["hi-lo", "ko", "red-7", "halves"])
def test_with_any_two_actions_in_a_play(system, hole_card, surrender):
    rules = {"hole_card": hole_card, "surrender": surrender}
    seen = compared(f"odd {system}", 4, 500, lambda dice: odd_setup(dice, rules, system=system))
    assert_seen(seen, "insure", "decline", "departures", "split", "only the insurance left")


def test_with_more_plays_than_the_state_machine_has_room_for():
    rules = {"hole_card": "peek", "surrender": "late", "double_on": "any", "decks": 2}
    setup = odd_setup(random.Random(1), rules, plays=3000, seats=1)
    assert game_for(setup)["state_forks"][-1]["above"]
    assert_seen(compared("full", 2, 500, lambda _: setup), "departures")


@pytest.mark.parametrize("setup_from", [random_setup, odd_setup])
@pytest.mark.parametrize("seats", [1, 7])
def test_when_one_deck_runs_dry_in_mid_round(seats, setup_from):
    rules = {"decks": 1, "reshuffle_below": 0.1}
    assert compared("dry", 6, 400, lambda dice: setup_from(dice, rules, seats=seats))["refills"] > 15


@pytest.mark.parametrize("setup_from", [random_setup, index_setup, odd_setup])
def test_when_the_player_is_short_of_chips(setup_from):
    seen = compared("short", 8, 300, setup_from, spares=(0, 4, 5, 9, 10, 14, 15, 20, 30))
    assert_seen(seen, "double", "split")


def using_every_card(setup, dice, ace_up):
    """Chance would never get there, so cards are swapped for as long as the round gets no shorter."""
    kinds, shoe, log = kinds_of(SYSTEMS[setup.system]), shoe_for(setup, 0, 0), np.zeros((1, 2), np.int64)

    def cards_wanted(cards):
        shoe["cards"][: len(cards)] = [kinds[card] for card in cards]
        shoe["dealt"], shoe["shuffled"] = 0, len(cards)
        kernel_stretch(game_for(setup), shoe, PLENTY, log)
        return shoe["dealt"] + shoe["void"]

    def stack(cards):
        most, up = 0, setup.seats
        if ace_up:
            cards.insert(up, cards.pop(cards.index("AS")))
        for _ in range(20_000):
            changed = cards.copy()
            here, there = dice.sample([place for place in range(52) if place != up or not ace_up], 2)
            changed[here], changed[there] = changed[there], changed[here]
            if (wanted := cards_wanted(changed)) >= most - (dice.random() < 0.005):
                cards, most = changed, wanted
            if most > len(cards):
                break
        return cards

    return stack


@pytest.mark.parametrize(("hole_card", "insures"), [("peek", False), ("peek", True), ("none", False)])
def test_when_every_card_is_on_the_table_and_the_round_is_void(hole_card, insures):
    """Without a hole card nobody splits against an ace, so an insured round never takes every card."""
    rules = {"decks": 1, "reshuffle_below": 1, "resplit_aces": True, "hit_split_aces": True}
    rules["hit_soft_17"] = insures  # With an ace up, the cards last otherwise.
    setup, dice = read_setup(SetupForm(rules | {"hole_card": hole_card}, seats=7)), random.Random(1)
    if insures:
        always = IndexPlay(INSURANCE, ACE, COUNTS[0], "insure", "decline")
        setup = dataclasses.replace(setup, indices=IndexList("hi-lo", (always,)))
    seen = Twins(setup, dice, using_every_card(setup, dice, ace_up=insures)).compare(8)
    assert seen["void"] >= 3
    assert seen["insure"] == 8 * insures

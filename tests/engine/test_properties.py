"""What holds in every position of seeded random games, with any rules, seats, spots and sitting out."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.support.games import random_game
from webapp.engine import events
from webapp.engine.cards import DECK
from webapp.engine.chips import CHIP
from webapp.engine.count import HI_LO
from webapp.engine.decide import Act, decide
from webapp.engine.evolve import evolve, replay
from webapp.engine.hand import is_natural
from webapp.engine.legal import ACTIONS, Refusal
from webapp.engine.steps import steps
from webapp.engine.table import Table
from webapp.engine.view import Viewer, count_view, view
from webapp.store.table_events import decode_events, encode_events
from webapp.text.as_json import encoder

seeds = pytest.mark.parametrize("seed", range(20))


@seeds
def test_cards_are_conserved(seed):
    for game, _ in random_game(seed):
        table = game.table
        on_table = [card for hand in (*table.hands, table.dealer) for card in hand.cards if table.in_round]
        everywhere = [*table.shoe.undealt, *table.shoe.discards, *on_table]
        assert Counter(everywhere) == Counter(DECK * table.rules.decks)


@seeds
def test_chips_change_only_by_the_results_on_show(seed):
    banked = Counter()
    for game, move in random_game(seed):
        for index, seat in enumerate(game.view.seats):
            results = [*seat.hands, *filter(None, [seat.insurance])]
            banked[index, game.view.round] = sum(result.net or 0 for result in results)
            won = sum(net for (place, _), net in banked.items() if place == index)
            books = game.table.seats[index]
            assert books.chips >= 0, move
            assert books.chips + books.staked == books.bought + won


def test_every_kind_of_surrender_costs_half_and_leaves_no_insurance_open():
    met = set()
    for seed in range(20):
        for game, _ in random_game(seed):
            table = game.table
            assert table.in_round or not any(seat.open_insurance for seat in table.seats)
            for hand in (hand for seat in game.view.seats for hand in seat.hands):
                if hand.outcome == "surrender":
                    assert (len(hand.cards), 2 * hand.net) == (2, -hand.bet)
                    met.add((table.rules.surrender, table.dealer.cards[0].startswith("A")))
    assert {kind for kind, _ in met} == {"late", "early", "early-ten"}
    assert {kind for kind, against_ace in met if against_ace} == {"late", "early"}


@seeds
def test_replaying_the_stored_log_gives_the_live_table(seed):
    *_, (game, _) = random_game(seed)
    assert replay(Table(), decode_events(encode_events(game.history))) == game.table


@seeds
def test_a_table_can_be_viewed_after_any_event_as_a_room_does_card_by_card(seed):
    *_, (game, _) = random_game(seed, moves=40)
    table = Table()
    for event in game.history:
        table = evolve(table, event)
        if table.seats:
            assert len(view(table, Viewer(0)).dealer.cards) == len(table.dealer.cards)


@seeds
def test_an_action_is_accepted_exactly_when_it_is_listed(seed):
    for game, _ in random_game(seed, moves=60):
        for seat in range(len(game.table.seats)):
            seen = view(game.table, Viewer(seat))
            for action in ACTIONS:
                accepted = not isinstance(decide(game.table, Act(seat, action, CHIP)), Refusal)
                assert accepted == (action in seen.legal) == (action not in seen.why_not)


@seeds
def test_the_count_is_the_sum_of_the_cards_shown_since_the_shuffle(seed):
    *_, (game, _) = random_game(seed)
    table, shown = Table(), []
    for event in game.history:
        table = evolve(table, event)
        match event:
            case events.Shuffled() | events.RulesChanged():
                shown = []
            case events.CardDealt(card=card) | events.DealerDrew(card=card, face_down=False):
                shown.append(card)
            case events.HoleTurned():
                shown.append(table.dealer.cards[1])
        assert count_view(table, Viewer(0)).running == sum(HI_LO.tags[card] for card in shown)


@pytest.mark.parametrize("seats", [3, 7])
def test_shoes_that_run_dry_recover(seats):
    refills = 0
    for seed in range(8):
        *_, (game, _) = random_game(seed, moves=300, seats=seats)
        refills += sum(step.kind == "refill" for step in steps(Table(), game.history, Viewer(0)))
        assert game.table.round_number > 10
    assert refills > 5


def with_other_secrets(history, dice):
    """The same story with another hole card that peeks the same, and the undealt cards in another order."""
    table = replay(Table(), history)
    shuffle_at = max(at for at, event in enumerate(history) if isinstance(event, events.Shuffled))
    order, changed = list(history[shuffle_at].order), list(history)
    dealt, undealt = order[: len(order) - len(table.shoe.undealt)], list(table.shoe.undealt)
    dice.shuffle(undealt)
    if table.dealer.hole_down:
        up, hole = table.dealer.cards
        hole_at = max(at for at, event in enumerate(history) if isinstance(event, events.DealerDrew))
        alike = [card for card in undealt if not (table.dealer.peeked and is_natural((up, card)))]
        if alike and hole_at > shuffle_at:
            undealt[undealt.index(alike[0])] = hole
            changed[hole_at] = replace(history[hole_at], card=alike[0])
            drawn = events.CardDealt | events.DealerDrew
            dealt[sum(isinstance(event, drawn) for event in history[shuffle_at:hole_at])] = alike[0]
    changed[shuffle_at] = events.Shuffled((*dealt, *undealt))
    return changed


def everything_sent(history):
    return encoder().encode([steps(Table(), history, Viewer(0)), view(replay(Table(), history), Viewer(0))])


@seeds
def test_nothing_hidden_reaches_a_view(seed):
    dice = random.Random(seed)
    for game, _ in random_game(seed, moves=25):
        other = with_other_secrets(game.history, dice)
        assert replay(Table(), other) != game.table or len(game.table.shoe.undealt) < 4
        assert everything_sent(other) == everything_sent(game.history)


def test_a_hidden_count_is_in_no_view_and_no_step():
    *_, (game, _) = random_game(1)
    blind = Viewer(0, sees_count=False)
    sent = encoder().encode([steps(Table(), game.history, blind), view(game.table, blind)])
    assert b'"running"' not in sent
    assert b'"tags":[' not in sent

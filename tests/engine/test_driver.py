import pytest

from webapp.engine.cards import DECK
from webapp.engine.chips import CHIP
from webapp.engine.decide import Act, Open, Sit
from webapp.engine.driver import Stacked, drive, drive_all
from webapp.engine.evolve import end_of, events_of, replay
from webapp.engine.notation import parse_cards
from webapp.engine.rules import Rules
from webapp.engine.table import Table
from webapp.text import InputError

STACK = Stacked(parse_cards("10S 9S 8S 10H", 1))
OPENING = (Open(Rules(decks=1, reshuffle_below=1)), Sit(10 * CHIP))


def test_a_stack_leads_the_first_shoe_and_no_other():
    assert STACK.order(DECK, 0)[:4] == STACK.top
    assert sorted(STACK.order(DECK, 0)) == sorted(DECK)
    assert STACK.order(DECK, 1) == DECK


def test_the_driver_stops_where_a_person_must_act():
    table = end_of(drive_all(Table(), [*OPENING, Act(0, "bet", CHIP)], STACK))
    assert (table.turn, table.shoe.number) == ((0, 0), 1)


def test_the_driver_makes_the_automatic_moves_and_the_shuffles_that_fall_due():
    def stand(table):
        return Act(0, "stand") if table.in_round else None

    trail = drive_all(Table(), [*OPENING, Act(0, "bet", CHIP)], STACK, stand)
    assert (end_of(trail).seats[0].chips, end_of(trail).shoe.number) == (9 * CHIP, 2)
    assert replay(Table(), events_of(trail)) == end_of(trail)


def test_a_refusal_is_returned_for_one_command_and_raised_for_many():
    table = end_of(drive_all(Table(), OPENING, STACK))
    with pytest.raises(InputError) as raised:
        drive_all(table, [Act(0, "hit")], STACK)
    assert raised.value.code == drive(table, Act(0, "hit"), STACK).code

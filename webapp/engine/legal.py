"""Why an action is refused. The legal list, the buttons and the enforcement all come from `refusals`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from webapp.engine.cards import ACE, card_value
from webapp.engine.chips import CHIP, in_chips
from webapp.engine.hand import value_of
from webapp.engine.rules import Rules
from webapp.engine.table import MAX_SPOTS_A_SEAT, Hand, Seat, Table
from webapp.text import Plural, Text

Action = Literal[
    "bet", "hit", "stand", "double", "split", "surrender", "insure", "decline", "rebuy", "sit_out"
]
ACTIONS: tuple[Action, ...] = get_args(Action)


@dataclass(frozen=True, slots=True)
class Refusal:
    code: str
    text: Text


ROUND_IN_PROGRESS = Refusal("round_in_progress", Text("Finish this round first."))
_NO_ROUND = Refusal("no_round", Text("No hand is in play. Deal first."))
_INSURANCE_FIRST = Refusal("insurance_first", Text("Insurance has to be answered first."))
_NO_INSURANCE = Refusal("no_insurance", Text("Insurance is not on offer."))
_SHORT_OF_INSURANCE = Refusal("no_insurance", Text("Too few chips were left for insurance."))
_AWAY = Refusal("away", Text("You have no seat. Take one to play."))
_NOT_YOUR_TURN = Refusal("not_your_turn", Text("It is not your turn."))
_HAS_CHIPS = Refusal("has_chips", Text("You can rebuy once you cannot cover the minimum bet."))
_ALREADY_BET = Refusal("already_bet", Text("Your bet is already placed."))
_NO_SPOT = Refusal("table_full", Text("Every spot is taken for this round. You can bet in the next."))
_SITTING_OUT = Refusal("sitting_out", Text("You are already sitting out this round."))
_NO_OTHERS = Refusal("no_others", Text("You can sit out only while somebody else plays."))
_NOT_TWO_CARDS = Refusal("not_two_cards", Text("You can double only on exactly two cards."))
_NOT_A_PAIR = Refusal("not_a_pair", Text("You can split only two cards of equal value."))
_NO_SURRENDER = Refusal("house_rule", Text("This table does not offer surrender."))


def legal_actions(table: Table, seat: int) -> tuple[Action, ...]:
    return tuple([action for action, refused in refusals(table, seat).items() if not refused])


def refusal(table: Table, seat: int, action: Action) -> Refusal | None:
    """None when the seat may take the action now."""
    return refusals(table, seat)[action]


def refusals(table: Table, seat_index: int) -> dict[Action, Refusal | None]:
    """For every action, in the order of `ACTIONS`."""
    seat = table.seats[seat_index]
    why: dict[Action, Refusal | None]
    if seat.away:
        return dict.fromkeys(ACTIONS, _AWAY)
    if table.phase != "playing":
        why = dict.fromkeys(ACTIONS, _INSURANCE_FIRST if table.in_round else _NO_ROUND)
    else:
        why = dict.fromkeys(ACTIONS, _NOT_YOUR_TURN)
        if (turn := table.turn) and turn[0] == seat_index:
            for action, rule in _PLAYS.items():
                why[action] = rule(table, seat, seat.hands[turn[1]])
    no_insurance = _SHORT_OF_INSURANCE if seat.short_of_insurance else _NO_INSURANCE
    why["insure"] = why["decline"] = None if seat.offered_insurance else no_insurance
    if table.in_round or seat.next_bets:
        why["bet"] = why["rebuy"] = why["sit_out"] = ROUND_IN_PROGRESS if table.in_round else _ALREADY_BET
    else:
        why["bet"], why["rebuy"] = _bet_and_rebuy(table, seat)
        why["sit_out"] = _sit_out(table, seat)
    return why


def not_offered(rules: Rules) -> tuple[Action, ...]:
    """The plays that these rules allow on no hand at all."""
    offered: dict[Action, bool] = {"split": rules.max_hands > 1, "surrender": rules.offers_surrender}
    return tuple([action for action, is_offered in offered.items() if not is_offered])


def most_spots(table: Table, seat: Seat) -> int:
    """For a seat that may bet: as many as the table has room for, and its chips can cover."""
    return min(MAX_SPOTS_A_SEAT, table.free_spots + seat.spots, seat.chips // table.rules.min_bet)


def stakes_refusal(table: Table, seat: Seat, stakes: tuple[int, ...]) -> Refusal | None:
    """For a seat that may bet."""
    if not 1 <= len(stakes) <= MAX_SPOTS_A_SEAT:
        return Refusal("bad_bet", Text("Bet on 1 to %(most)s spots.", most=MAX_SPOTS_A_SEAT))
    for stake in stakes:
        if refused := _outside_limits(table.rules, stake):
            return refused
    if len(stakes) > 1 and len(stakes) > (room := table.free_spots + seat.spots):
        problem = Plural(
            "The table has room for you on only %(count)s spot.",
            "The table has room for you on only %(count)s spots.",
            count=room,
        )
        return Refusal("table_full", problem)
    if sum(stakes) > seat.chips:
        return Refusal(
            "not_enough_chips", Text("You have only %(chips)s to bet.", chips=in_chips(seat.chips))
        )
    return None


def _outside_limits(rules: Rules, stake: int) -> Refusal | None:
    if stake % CHIP:
        return Refusal("bad_bet", Text("Bet a whole number of chips."))
    if stake < rules.min_bet:
        return Refusal("bad_bet", Text("The minimum bet is %(chips)s.", chips=in_chips(rules.min_bet)))
    if stake > rules.max_bet:
        return Refusal("bad_bet", Text("The maximum bet is %(chips)s.", chips=in_chips(rules.max_bet)))
    return None


def _bet_and_rebuy(table: Table, seat: Seat) -> tuple[Refusal | None, Refusal | None]:
    if seat.chips < table.rules.min_bet:
        return Refusal("not_enough_chips", Text("You cannot cover the minimum bet. Rebuy to play on.")), None
    return _NO_SPOT if seat.sitting_out and not table.free_spots else None, _HAS_CHIPS


def _sit_out(table: Table, seat: Seat) -> Refusal | None:
    if seat.sitting_out:
        return _SITTING_OUT
    return None if sum([each.spots for each in table.seats]) > seat.spots else _NO_OTHERS


def _hit(table: Table, seat: Seat, hand: Hand) -> Refusal | None:
    if hand.split_ace and not table.rules.hit_split_aces:
        return Refusal("split_aces", Text("Split aces take one card each."))
    return None


def _double(table: Table, seat: Seat, hand: Hand) -> Refusal | None:
    rules, value = table.rules, value_of(hand.cards)
    if len(hand.cards) != 2:
        return _NOT_TWO_CARDS
    if hand.split_ace:
        return Refusal("split_aces", Text("Split aces never double."))
    if hand.from_split and not rules.double_after_split:
        return Refusal("house_rule", Text("This table does not allow doubling after a split."))
    if not rules.allows_double_on(value.total, value.soft):
        totals = rules.doubling_totals
        return Refusal(
            "house_rule", Text("This table allows doubling only on hard %(totals)s.", totals=totals)
        )
    return _matching_bet(seat, hand)


def _split(table: Table, seat: Seat, hand: Hand) -> Refusal | None:
    rules, values = table.rules, [card_value(card) for card in hand.cards]
    if len(values) != 2 or values[0] != values[1]:
        return _NOT_A_PAIR
    if rules.max_hands == 1:
        return Refusal("house_rule", Text("This table does not allow splitting."))
    if sum(held.spot == hand.spot for held in seat.hands) >= rules.max_hands:
        return Refusal(
            "too_many_hands",
            Plural(
                "This table allows at most %(count)s hand.",
                "This table allows at most %(count)s hands.",
                count=rules.max_hands,
            ),
        )
    if values[0] == ACE and hand.from_split and not rules.resplit_aces:
        return Refusal("split_aces", Text("This table does not allow aces to be split again."))
    return _matching_bet(seat, hand)


def _surrender(table: Table, seat: Seat, hand: Hand) -> Refusal | None:
    if not table.rules.offers_surrender:
        return _NO_SURRENDER
    # This comes first, since a room also views a table in mid-deal, before there is an upcard.
    if hand.from_split or len(hand.cards) != 2:
        return Refusal("not_first_decision", Text("You can surrender only as your first decision."))
    if not table.rules.allows_surrender_against(card_value(table.dealer.cards[0])):
        return Refusal("house_rule", Text("This table does not allow surrender against an ace."))
    return None


def _matching_bet(seat: Seat, hand: Hand) -> Refusal | None:
    if seat.chips < hand.bet:
        problem = Text(
            "Matching your bet takes %(bet)s, and you have %(chips)s.",
            bet=in_chips(hand.bet),
            chips=in_chips(seat.chips),
        )
        return Refusal("not_enough_chips", problem)
    return None


_PLAYS: Mapping[Action, Callable[[Table, Seat, Hand], Refusal | None]] = {
    "hit": _hit,
    "stand": lambda table, seat, hand: None,
    "double": _double,
    "split": _split,
    "surrender": _surrender,
}

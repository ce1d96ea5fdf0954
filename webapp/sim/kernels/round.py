"""One round, under any rules and at any number of seats, in the engine's order."""

from webapp.odds.kernels.jit import helper
from webapp.sim.kernels.layout import BET, BUST, DOUBLE, FORKED, HIT, NATURAL, SPLIT, STAND, SURRENDER, Record
from webapp.sim.kernels.shoe import draw, reaches, show

PLENTY = 10 * BET
"""More spare chips than a round can use."""
_ACE, _TEN = 1, 10
_HALF_BET = BET // 2


@helper
def play_round(game: Record, shoe: Record, spare: int) -> int:
    """The result for the last seat, which has `spare` tenths of its bet to insure, double and split with."""
    shoe.discarded = shoe.dealt
    shoe.void = False
    up = _deal(game, shoe)
    dealer, hole_tag = up, 0
    if game.peek:
        hole = draw(shoe)
        dealer, hole_tag = game.after[up, hole], shoe.tags[hole]
    insured = False
    if up == _ACE and game.insures and spare >= _HALF_BET and _reaches(game, shoe, game.insurance_index):
        insured, spare = True, spare - _HALF_BET

    any_natural = any_total = False
    # Apart from ours, so that their copy of `_play_seat` is compiled without the count and the money.
    for seat in range(game.seats - 1):
        if _either_is_natural(game, shoe.openings[seat], dealer):
            any_natural = True
        else:
            any_total |= _play_seat(game, shoe, shoe.openings[seat], up, False, PLENTY)[0] > 0
    hand, lost = shoe.openings[game.seats - 1], 0
    if _either_is_natural(game, hand, dealer):
        shoe.scores[0], shoe.stakes[0] = game.scores[hand], BET
        standing, any_natural = 1, True
    else:
        standing, lost = _play_seat(game, shoe, hand, up, True, spare)
        any_total |= standing > 0
    net = -lost

    shoe.running += hole_tag
    # Without a hole card, the dealer's second card settles insurance, and may tie a blackjack.
    second_card_matters = insured or (any_natural and (up == _ACE or up == _TEN))  # noqa: SIM109
    while game.dealer_draws[dealer] and (any_total or (second_card_matters and dealer == up)):
        dealer = game.after[dealer, show(shoe)]
    if insured and (game.peek or not shoe.void):
        net += BET if game.scores[dealer] == NATURAL else -_HALF_BET
    return net if shoe.void else net + _settle(game, shoe, standing, game.scores[dealer])


@helper
def _deal(game: Record, shoe: Record) -> int:
    """Two cards for each seat. Returns the upcard's value."""
    for seat in range(game.seats):
        shoe.openings[seat] = game.after[0, show(shoe)]
    up: int = game.after[0, show(shoe)]
    for seat in range(game.seats):
        shoe.openings[seat] = game.after[shoe.openings[seat], show(shoe)]
    return up


@helper
def _either_is_natural(game: Record, hand: int, dealer: int) -> bool:
    return bool(game.scores[hand] == NATURAL or game.scores[dealer] == NATURAL)


@helper
def _reaches(game: Record, shoe: Record, index: int) -> bool:
    return reaches(game, shoe.running, shoe.size - shoe.dealt, index)


@helper
def _play_seat(game: Record, shoe: Record, hand: int, up: int, ours: bool, spare: int) -> tuple[int, int]:
    """How many hands it leaves standing (ours in `shoe.scores` and `shoe.stakes`), and what it lost."""
    hands, finished, standing, lost = 1, 0, 0, 0
    half, stake = game.halves[hand], BET
    while finished < hands:
        if hand == half or stake > BET:
            hand = game.after[hand, show(shoe)]
        can_match = not ours or spare >= BET
        play = STAND if stake > BET else game.plays[int(ours), hands - 1, int(can_match), hand, up]
        while ours and play >= FORKED:
            fork = game.play_forks[play - FORKED]
            play = fork.above if _reaches(game, shoe, fork.index) else fork.below
        if play == HIT:
            hand = game.after[hand, show(shoe)]
        elif play == DOUBLE:
            spare, stake = spare - BET, 2 * BET
        elif play == SPLIT:
            spare, hands, hand = spare - BET, hands + 1, half
        else:
            score = game.scores[hand]
            if play != SURRENDER and score != BUST:
                if ours:
                    # After a split, an ace and a ten are only 21.
                    shoe.scores[standing], shoe.stakes[standing] = min(score, NATURAL - 1), stake
                standing += 1
            elif not shoe.void:
                lost += _HALF_BET if play == SURRENDER else stake
            finished, hand, stake = finished + 1, half, BET
    return standing, lost


@helper
def _settle(game: Record, shoe: Record, standing: int, dealer: int) -> int:
    net = 0
    for hand in range(standing):
        score, stake = shoe.scores[hand], shoe.stakes[hand]
        prize = game.natural_pays if score == NATURAL else stake
        net += prize * (score > dealer) - stake * (score < dealer)
    return net

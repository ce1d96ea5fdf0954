"""One or two plain sentences that make the case for a play. Each is true of the figures beside it."""

from webapp.coach.figures import DEAD_HEAT, Figures, Values
from webapp.coach.moves import Decision
from webapp.coach.words import VERBS
from webapp.engine.cards import ACE
from webapp.engine.hand import HandValue, is_natural, value_of
from webapp.engine.legal import Action
from webapp.odds.model import DealerOutcomes
from webapp.text import Text
from webapp.text.numbers import percent


def reasons(decision: Decision, figures: Figures, values: Values, play: Action) -> tuple[Text, ...]:
    """`play` may be basic strategy's, and so fall short of the best on these values."""
    if values.ten_chance is not None:
        return _insurance(decision, values.ten_chance, from_full_shoe=values is figures.full_shoe)
    runner_up = max(
        (action for action in values.ev if action != play), key=values.ev.__getitem__, default=play
    )
    lead = values.ev[play] - values.ev[runner_up]
    if runner_up != play and abs(lead) <= DEAD_HEAT:
        tie = Text("With these cards left, to %(one)s and to %(other)s are worth exactly the same.")
        return (tie.filled(one=VERBS[play], other=VERBS[runner_up]),)
    aside = _escape(values, play) or _softness(value_of(decision.cards), figures, play)
    if decision.chosen and decision.chosen != play:
        second = _against(values, decision.chosen, play) or aside
    elif play in ("hit", "stand"):
        second = aside or _against(values, runner_up, play)
    else:
        second = aside
    return (_case_for(decision, values, play, is_best=lead >= 0), *filter(None, [second]))


def _case_for(decision: Decision, values: Values, play: Action, is_best: bool) -> Text:
    assert values.dealer
    assert values.bust_chance is not None
    hand = value_of(decision.cards)
    wins, loses = _standing_chances(hand.total, values.dealer)
    if play == "stand":
        sentence = _for_standing(hand)
    elif play == "hit":
        sentence = _for_hitting(hand, values.bust_chance)
    elif not is_best:
        sentence = Text("Over all the cards that a full shoe may bring, it pays best to %(play)s here.")
    elif play == "double":
        sentence = Text(
            "With just one more card this hand wins more often than it loses: worth a second bet."
        )
    elif play == "split":
        sentence = _for_splitting(decision, values)
    else:
        sentence = Text("Played on, this hand loses more than half its bet on average, so half is cheaper.")
    chances = {"bust": values.bust_chance, "dealer": values.dealer.bust, "wins": wins, "loses": loses}
    percents = {name: percent(chance) for name, chance in chances.items()}
    return sentence.filled(total=hand.total, play=VERBS[play], **percents)


def _for_standing(hand: HandValue) -> Text:
    if hand.soft:
        return Text(
            "Standing wins %(wins)s of the time and loses %(loses)s; one card cannot bust a soft %(total)s, "
            "but can make it worse."
        )
    if hand.total < 17:
        return Text("One more card busts you %(bust)s of the time; stand, and the dealer busts %(dealer)s.")
    return Text("Standing wins %(wins)s of the time and loses %(loses)s; one more card busts you %(bust)s.")


def _for_hitting(hand: HandValue, bust_chance: float) -> Text:
    if hand.soft:
        return Text(
            "Standing loses %(loses)s of the time, and one card cannot bust a soft %(total)s, "
            "though it can make it worse."
        )
    if bust_chance <= DEAD_HEAT:
        return Text("No card in the shoe can bust %(total)s, and standing loses %(loses)s of the time.")
    return Text("One more card busts you %(bust)s of the time, but standing loses %(loses)s.")


def _for_splitting(decision: Decision, values: Values) -> Text:
    if decision.position.player[0] == ACE:
        return Text("Together two aces make only a soft 12; apart, each starts a hand at 11.")
    if values.ev["split"] < -DEAD_HEAT:
        return Text("Every play loses here on average, but two new hands lose less than one %(total)s.")
    return Text("The dealer busts %(dealer)s of the time, and two new hands do better than one %(total)s.")


def _against(values: Values, rival: Action, play: Action) -> Text | None:
    if rival in ("hit", "stand") or values.ev[rival] >= values.ev[play] - DEAD_HEAT:
        return None
    if rival == "surrender":
        return Text("Playing on is worth more than giving up half the bet.")
    if _blackjack_to_come(values):
        return Text("With no hole card, a dealer blackjack would take a second bet too.")
    if rival == "split":
        return Text("Splitting would stake a second bet, and the two hands together are worth less.")
    if values.ev["double"] < -DEAD_HEAT:
        return Text("Doubled, with just one more card, this hand loses more often than it wins.")
    return {
        "hit": Text("Doubling would give up the chance to draw again."),
        "stand": Text("Doubling would force a card on a hand that is better left alone."),
    }.get(play)


def _escape(values: Values, play: Action) -> Text | None:
    """Why early surrender pays even on a hand that no card can bust."""
    if play != "surrender" or not (chance := _blackjack_to_come(values)):
        return None
    sentence = Text("The dealer gets a blackjack %(chance)s of the time, and half comes back even then.")
    return sentence.filled(chance=percent(chance))


def _blackjack_to_come(values: Values) -> float:
    """The dealer's chance of one, which is 0 after a peek."""
    return values.dealer.blackjack if values.dealer else 0.0


def _softness(hand: HandValue, figures: Figures, play: Action) -> Text | None:
    twin = figures.twin_basic
    if twin is None or twin == play or play != figures.basic or play == "split":
        return None
    if hand.soft:
        sentence = Text("Soft makes the difference: on a hard %(total)s you would %(action)s.")
    else:
        sentence = Text("Hard makes the difference: on a soft %(total)s you would %(action)s.")
    return sentence.filled(total=hand.total, action=VERBS[twin])


def _insurance(decision: Decision, ten_chance: float, from_full_shoe: bool) -> tuple[Text, ...]:
    if from_full_shoe:
        sentence = Text(
            "Insurance gains only if over a third of the cards count ten; in a full shoe %(share)s do."
        )
    else:
        sentence = Text(
            "Insurance gains only if over a third of the unseen cards count ten; here %(share)s do."
        )
    threshold = sentence.filled(share=percent(ten_chance, 1))
    if is_natural(decision.cards):
        return threshold, Text("It is a bet of its own, so your blackjack changes nothing.")
    return (threshold,)


def _standing_chances(total: int, dealer: DealerOutcomes) -> tuple[float, float]:
    """Of winning and of losing."""
    wins = dealer.bust + sum(chance for theirs, chance in dealer.by_total.items() if theirs < total)
    loses = dealer.blackjack + sum(chance for theirs, chance in dealer.by_total.items() if theirs > total)
    return wins, loses

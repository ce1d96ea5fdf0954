"""Blackjack by plain recursion, to check the engine. It shares no code and no shortcut with it.

The hole card is dealt, split hands are played one after another, and the dealer draws last.
A shoe is a sorted tuple of card values, the hole card among them.
"""

from collections import Counter
from functools import cache

DRY = "dry"


def less(shoe, *cards):
    rest = list(shoe)
    for card in cards:
        rest.remove(card)
    return tuple(rest)


def plus(hand, card):
    """Keeps the first card first, as it tells a split ace from a 2 that drew one."""
    return (hand[0], *sorted((*hand[1:], card)))


def total(hand):
    return sum(hand) + 10 if 1 in hand and sum(hand) <= 11 else sum(hand)


def any_card(shoe):
    return {card: count / len(shoe) for card, count in Counter(shoe).items()}


def mix(weighted):
    mixed = Counter()
    for weight, chances in weighted:
        for outcome, chance in chances.items():
            mixed[outcome] += weight * chance
    return mixed


class Plain:
    def __init__(self, rules, up, if_dry):
        """`if_dry`: what a bet pays when the cards run out."""
        self.rules, self.up, self.if_dry = rules, up, if_dry
        self.peek = rules.hole_card == "peek"
        for name in ("next_card", "dealer", "dealer_from", "plays", "after_split"):
            setattr(self, name, cache(getattr(self, name)))

    def hole_card(self, shoe):
        return any_card([card for card in shoe if total((self.up, card)) != 21])

    def next_card(self, shoe):
        if not self.peek:
            return any_card(shoe)
        return mix((chance, any_card(less(shoe, hole))) for hole, chance in self.hole_card(shoe).items())

    def dealer(self, shoe):
        return self.dealer_from((self.up,), shoe)

    def dealer_from(self, hand, shoe):
        points = total(hand)
        if points > 21:
            return {"bust": 1}
        if points > 17 or (points == 17 and not (self.rules.hit_soft_17 and sum(hand) == 7)):
            return {"blackjack" if points == 21 and len(hand) == 2 else points: 1}
        cards = self.hole_card(shoe) if self.peek and len(hand) == 1 else any_card(shoe)
        ends = [(p, self.dealer_from(plus(hand, card), less(shoe, card))) for card, p in cards.items()]
        return mix(ends) or {DRY: 1}

    def settle(self, hand, dealer):
        if total(hand) > 21:
            return -1
        pays = {"bust": 1, "blackjack": -1, DRY: self.if_dry}
        pays |= {points: (total(hand) > points) - (total(hand) < points) for points in range(17, 22)}
        return sum(chance * pays[outcome] for outcome, chance in dealer.items())

    def may_double(self, hand, was_split):
        totals = {"any": range(21), "9-11": (9, 10, 11), "10-11": (10, 11)}[self.rules.double_on]
        barred = was_split and (hand[0] == 1 or not self.rules.double_after_split)
        return len(hand) == 2 and total(hand) in totals and not barred

    def plays(self, hand, shoe, was_split):
        """The values of standing, hitting and doubling, where allowed."""
        ev = {"stand": -1 if total(hand) > 21 else self.settle(hand, self.dealer(shoe))}
        if total(hand) >= 21 or (was_split and hand[0] == 1 and not self.rules.hit_split_aces):
            return ev
        draws = [
            (chance, self.plays(plus(hand, card), less(shoe, card), was_split))
            for card, chance in self.next_card(shoe).items()
        ]
        ev["hit"] = sum(chance * max(then.values()) for chance, then in draws) if draws else self.if_dry
        if self.may_double(hand, was_split):
            ev["double"] = 2 * (
                sum(chance * then["stand"] for chance, then in draws) if draws else self.if_dry
            )
        return ev

    def split(self, pair, shoe, spare):
        """Splits, and splits again whenever it can until `spare` more hands have been made."""
        return self.after_split(shoe, (pair,), shoe, 1, spare)[0]

    def after_split(self, at_split, hand, shoe, waiting, spare, doubled=False):
        """The value of this hand and those waiting, and how the dealer ends once they have all played."""
        if spare and hand == (hand[0], hand[0]):
            return self.after_split(at_split, hand[:1], shoe, waiting + 1, spare - 1)
        play = "stand" if doubled else self.split_play(hand, at_split)
        if play == "stand":
            later, dealer = 0, self.dealer(shoe)
            if waiting:
                later, dealer = self.after_split(at_split, hand[:1], shoe, waiting - 1, spare)
            return (1 + doubled) * self.settle(hand, dealer) + later, dealer
        draws = [
            (
                p,
                self.after_split(
                    at_split, plus(hand, card), less(shoe, card), waiting, spare, play == "double"
                ),
            )
            for card, p in self.next_card(shoe).items()
        ]
        if not draws:
            return self.if_dry, {DRY: 1}
        return sum(p * value for p, (value, _) in draws), mix((p, dealer) for p, (_, dealer) in draws)

    def split_play(self, hand, at_split):
        """A split hand is played for its own cards alone. Of equal plays it takes the first."""
        if len(hand) == 1:
            return "hit"
        ev = self.plays(hand, less(at_split, *hand[1:]), True)
        return next(play for play in ev if ev[play] > max(ev.values()) - 1e-12)

    def values(self, hand, shoe, hands=1):
        if hands == 1 and len(hand) == 2 and total(hand) == 21:
            pays = {"3:2": 1.5, "6:5": 1.2, "1:1": 1}[self.rules.blackjack_pays]
            return {"stand": pays * (1 - self.dealer(shoe).get("blackjack", 0))}
        ev = dict(self.plays(hand, shoe, hands > 1))
        barred = self.rules.surrender == "none" or (self.rules.surrender == "early-ten" and self.up == 1)
        if not barred and hands == 1 and len(hand) == 2:
            ev["surrender"] = -0.5
        may_resplit = hand[0] != 1 or self.rules.resplit_aces
        if hand == (hand[0], hand[0]) and hands < self.rules.max_hands and (hands == 1 or may_resplit):
            spare = self.rules.max_hands - hands - 1 if may_resplit else 0
            ev["split"] = max(self.split(hand[0], shoe, 0), self.split(hand[0], shoe, spare))
        return ev


def round_value(rules, shoe, if_dry):
    value = 0
    for up, up_chance in any_card(shoe).items():
        plain = Plain(rules, up, if_dry)
        for first, first_chance in any_card(less(shoe, up)).items():
            for second, second_chance in any_card(less(shoe, up, first)).items():
                hand, rest = (first, second), less(shoe, up, first, second)
                ended = sum(total((up, card)) == 21 for card in rest) / len(rest) if plain.peek else 0
                played = max(plain.values(hand, rest).values()) if ended < 1 else 0
                worth = (1 - ended) * played - ended * (total(hand) != 21)
                value += up_chance * first_chance * second_chance * worth
    return value

"""Questions that tell whether a misconception is held. Each is asked on one hand before and another after.

Keys may be stored. A question whose meaning changes needs a new one.
"""

from collections.abc import Callable
from dataclasses import dataclass

from webapp.engine.cards import ACE, Card, Cards, card_value
from webapp.engine.count import HI_LO
from webapp.engine.hand import ACE_BONUS, value_of
from webapp.engine.notation import parse_cards
from webapp.engine.numbers import signed
from webapp.engine.text import Text
from webapp.teach import misconceptions as wrong
from webapp.teach.misconceptions import Misconception


@dataclass(frozen=True, slots=True)
class Choice:
    key: str
    label: Text | str
    misconception: Misconception | None = None
    """None for the right choice."""


@dataclass(frozen=True, slots=True)
class Check:
    cards: Cards
    prompt: Text
    choices: tuple[Choice, ...]
    up: Card | None = None

    @property
    def right(self) -> Choice:
        return next(choice for choice in self.choices if choice.misconception is None)


@dataclass(frozen=True, slots=True)
class CheckPair:
    key: str
    topic: Text
    before: Check
    after: Check


def _soft(total: int, misconception: Misconception | None = None) -> Choice:
    return Choice(f"soft-{total}", Text("Soft %(total)s", total=total), misconception)


def _hard(total: int, misconception: Misconception | None = None) -> Choice:
    return Choice(f"hard-{total}", Text("Hard %(total)s", total=total), misconception)


def _bust(total: int, misconception: Misconception) -> Choice:
    return Choice("bust", Text("Bust (%(total)s)", total=total + ACE_BONUS), misconception)


def _ace_as_one(cards: Cards) -> Check:
    total = value_of(cards).total
    return Check(cards, Text("What is this hand?"), (_soft(total, wrong.ANY_ACE_IS_SOFT), _hard(total)))


def _two_aces(cards: Cards) -> Check:
    total = value_of(cards).total
    return Check(cards, Text("What is this hand?"), (_soft(total), _bust(total, wrong.TWO_ELEVENS)))


def _turns_hard(cards: Cards) -> Check:
    total = value_of(cards).total
    prompt = Text("This hand was soft until its last card came. What is it now?")
    choices = (_soft(total, wrong.SOFT_STAYS_SOFT), _hard(total), _bust(total, wrong.SOFT_STAYS_SOFT))
    return Check(cards, prompt, choices)


def _turns_soft(cards: Cards) -> Check:
    total, mistake = value_of(cards).total, wrong.HARD_STAYS_HARD
    prompt = Text("This hand was hard until its last card came. What is it now?")
    return Check(cards, prompt, (_hard(total - ACE_BONUS, mistake), _hard(total, mistake), _soft(total)))


def _harm(cards: Cards) -> Check:
    prompt = Text("No single card can bust this hand. Can one more card make it worse?")
    return Check(cards, prompt, (Choice("yes", Text("Yes")), Choice("no", Text("No"), wrong.NO_BUST_NO_HARM)))


def _plain_21(cards: Cards) -> Check:
    choices = (Choice("yes", Text("Yes"), wrong.ANY_21_IS_BLACKJACK), Choice("no", Text("No")))
    return Check(cards, Text("Is this hand a blackjack?"), choices)


def _soft_18(cards: Cards) -> Check:
    choices = (Choice("hit", Text("Hit")), Choice("stand", Text("Stand"), wrong.SOFT_18_STANDS))
    return Check(cards[:-1], Text("Which is the better play?"), choices, up=cards[-1])


def _cards_gone(cards: Cards) -> Check:
    helps, backwards = HI_LO.running(cards, 1) > 0, wrong.HIGH_CARDS_SEEN_ARE_GOOD
    choices = (
        Choice("better", Text("Better"), None if helps else backwards),
        Choice("same", Text("The same"), wrong.NO_MEMORY),
        Choice("worse", Text("Worse"), backwards if helps else None),
    )
    prompt = Text("These were the first cards dealt after a shuffle. How are your chances in the next round?")
    return Check(cards, prompt, choices)


def _running_count(cards: Cards) -> Check:
    count = HI_LO.running(cards, 1)
    aces = sum(card_value(card) == ACE for card in cards)
    answers = {count: None, -count: wrong.HIGH_CARDS_SEEN_ARE_GOOD, count + 2 * aces: wrong.ACE_IS_LOW}
    choices = tuple(Choice(f"{each:g}", signed(each), answers[each]) for each in sorted(answers))
    return Check(cards, Text("A card counter sees these cards. What is the running count?"), choices)


def _depth(cards: Cards) -> Check:
    choices = (
        Choice("six", Text("With six decks left"), wrong.DEPTH_IS_NOTHING),
        Choice("one", Text("With one deck left")),
        Choice("same", Text("No difference"), wrong.DEPTH_IS_NOTHING),
    )
    return Check(
        cards, Text("These cards have just been dealt. When does that change your chances more?"), choices
    )


def _machine(cards: Cards) -> Check:
    mistake = wrong.COUNT_OUTLIVES_SHUFFLE
    choices = (
        Choice("better", Text("Better"), mistake),
        Choice("same", Text("The same")),
        Choice("worse", Text("Worse"), mistake),
    )
    prompt = Text("A machine shuffles these cards straight back in. How are your chances in the next round?")
    return Check(cards, prompt, choices)


def _sure_thing(cards: Cards) -> Check:
    choices = (
        Choice("nearly-always", Text("Nearly always"), wrong.COUNTERS_ALWAYS_WIN),
        Choice("mostly", Text("About three times in four"), wrong.COUNTERS_ALWAYS_WIN),
        Choice("half", Text("A little under half the time")),
    )
    prompt = Text("After these cards, an expert counter bets big. How often does such a bet win?")
    return Check(cards, prompt, choices)


def _pair(key: str, topic: Text, ask: Callable[[Cards], Check], before: str, after: str) -> CheckPair:
    return CheckPair(key, topic, ask(parse_cards(before, 1)), ask(parse_cards(after, 1)))


SOFT_AND_HARD = (
    _pair("ace-as-one", Text("An ace as 1"), _ace_as_one, "9C 5H AD", "8D 6S AH"),
    _pair("two-aces", Text("Two aces"), _two_aces, "AS AH 5C", "AD 3S AC"),
    _pair("turns-hard", Text("Soft to hard"), _turns_hard, "AC 4D 8S", "AH 7C 6D"),
    _pair("turns-soft", Text("Hard to soft"), _turns_soft, "4S 3H AC", "5D 4C AS"),
    _pair("harm", Text("The risk in a draw"), _harm, "AD 9S", "AS 3D 5C"),
    _pair("plain-21", Text("21 or blackjack"), _plain_21, "AH 2S 8D", "AC 4H 6S"),
    _pair("soft-18", Text("Soft 18"), _soft_18, "AH 7S 10C", "AD 2C 5H 9S"),
)

COUNTING = (
    _pair("cards-gone", Text("Which cards help"), _cards_gone, "4S 6H 2D 5C 3H", "KD AS 10H QC JS"),
    _pair("running-count", Text("Running count"), _running_count, "5H AS 3D 8C 6S", "KC 4D AH 9S QD"),
    _pair("depth", Text("Decks left"), _depth, "2S 5D 6C 4H", "QH 10S AC KD"),
    _pair("machine", Text("Shuffling machines"), _machine, "JD KS 10C AH", "3S 6D 5H 2C"),
    _pair("sure-thing", Text("Edge and luck"), _sure_thing, "6H 3C 5S 4D 2H 5D", "4C 2D 6S 5C 3D 6D"),
)

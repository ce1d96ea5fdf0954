"""Questions that tell whether a misconception is held. Each is asked on one hand before and another after.

Keys may be stored. A question whose meaning changes needs a new one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from webapp.engine.cards import Card, Cards
from webapp.engine.count import HI_LO
from webapp.engine.hand import ACE_BONUS, value_of
from webapp.engine.notation import parse_cards
from webapp.questions import misconceptions as wrong
from webapp.questions.kinds.running_count import RunningCount
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label, Option, Pairing, Question
from webapp.text import Text

CheckTopic = Literal["soft-and-hard", "counting"]
CHECK_TITLES: dict[CheckTopic, Text] = {
    "soft-and-hard": Text("Soft and hard hands"),
    "counting": Text("Why counting works"),
}


@dataclass(frozen=True, slots=True)
class CheckPair:
    key: str
    topic: Text
    before: Question
    after: Question


def _choice(key: str, label: Label, misconception: Misconception | None = None) -> Option:
    """Each wrong choice has a misconception behind it, and the right one has none."""
    return Option(key, label, "mistake" if misconception else "right", misconception)


def _check(cards: Cards, prompt: Text, options: tuple[Option, ...], up: Card | None = None) -> Question:
    corrections = dict.fromkeys(option.misconception.correction for option in options if option.misconception)
    return Question(prompt, options, cards=cards, up=up, reasons=tuple(corrections))


def _soft(total: int, misconception: Misconception | None = None) -> Option:
    return _choice(f"soft-{total}", Text("Soft %(total)s", total=total), misconception)


def _hard(total: int, misconception: Misconception | None = None) -> Option:
    return _choice(f"hard-{total}", Text("Hard %(total)s", total=total), misconception)


def _bust(total: int, misconception: Misconception) -> Option:
    return _choice("bust", Text("Bust (%(total)s)", total=total + ACE_BONUS), misconception)


def _ace_as_one(cards: Cards) -> Question:
    total = value_of(cards).total
    return _check(cards, Text("What is this hand?"), (_soft(total, wrong.ANY_ACE_IS_SOFT), _hard(total)))


def _two_aces(cards: Cards) -> Question:
    total = value_of(cards).total
    return _check(cards, Text("What is this hand?"), (_soft(total), _bust(total, wrong.TWO_ELEVENS)))


def _turns_hard(cards: Cards) -> Question:
    total = value_of(cards).total
    prompt = Text("This hand was soft until its last card came. What is it now?")
    choices = (_soft(total, wrong.SOFT_STAYS_SOFT), _hard(total), _bust(total, wrong.SOFT_STAYS_SOFT))
    return _check(cards, prompt, choices)


def _turns_soft(cards: Cards) -> Question:
    total, mistake = value_of(cards).total, wrong.HARD_STAYS_HARD
    prompt = Text("This hand was hard until its last card came. What is it now?")
    return _check(cards, prompt, (_hard(total - ACE_BONUS, mistake), _hard(total, mistake), _soft(total)))


def _harm(cards: Cards) -> Question:
    prompt = Text("No single card can bust this hand. Can one more card make it worse?")
    return _check(
        cards, prompt, (_choice("yes", Text("Yes")), _choice("no", Text("No"), wrong.NO_BUST_NO_HARM))
    )


def _plain_21(cards: Cards) -> Question:
    choices = (_choice("yes", Text("Yes"), wrong.ANY_21_IS_BLACKJACK), _choice("no", Text("No")))
    return _check(cards, Text("Is this hand a blackjack?"), choices)


def _soft_18(cards: Cards) -> Question:
    choices = (_choice("hit", Text("Hit")), _choice("stand", Text("Stand"), wrong.SOFT_18_STANDS))
    return _check(cards[:-1], Text("Which is the better play?"), choices, up=cards[-1])


def _cards_gone(cards: Cards) -> Question:
    helps, backwards = HI_LO.running(cards, 1) > 0, wrong.HIGH_CARDS_SEEN_ARE_GOOD
    choices = (
        _choice("better", Text("Better"), None if helps else backwards),
        _choice("same", Text("The same"), wrong.NO_MEMORY),
        _choice("worse", Text("Worse"), backwards if helps else None),
    )
    prompt = Text("These were the first cards dealt after a shuffle. How are your chances in the next round?")
    return _check(cards, prompt, choices)


def _running_count(cards: Cards) -> Question:
    options = RunningCount("hi-lo", 0, cards).question.options
    choices = tuple(sorted(options, key=lambda option: float(option.key)))
    return _check(cards, Text("A card counter sees these cards. What is the running count?"), choices)


def _depth(cards: Cards) -> Question:
    choices = (
        _choice("six", Text("With six decks left"), wrong.DEPTH_IS_NOTHING),
        _choice("one", Text("With one deck left")),
        _choice("same", Text("No difference"), wrong.DEPTH_IS_NOTHING),
    )
    return _check(
        cards, Text("These cards have just been dealt. When does that change your chances more?"), choices
    )


def _machine(cards: Cards) -> Question:
    mistake = wrong.COUNT_OUTLIVES_SHUFFLE
    choices = (
        _choice("better", Text("Better"), mistake),
        _choice("same", Text("The same")),
        _choice("worse", Text("Worse"), mistake),
    )
    prompt = Text("A machine shuffles these cards straight back in. How are your chances in the next round?")
    return _check(cards, prompt, choices)


def _sure_thing(cards: Cards) -> Question:
    choices = (
        _choice("nearly-always", Text("Nearly always"), wrong.COUNTERS_ALWAYS_WIN),
        _choice("mostly", Text("About three times in four"), wrong.COUNTERS_ALWAYS_WIN),
        _choice("half", Text("A little under half the time")),
    )
    prompt = Text("After these cards, an expert counter bets big. How often does such a bet win?")
    return _check(cards, prompt, choices)


def _pair(key: str, topic: Text, ask: Callable[[Cards], Question], before: str, after: str) -> CheckPair:
    first, last = ask(parse_cards(before, 1)), ask(parse_cards(after, 1))
    first = replace(first, pairing=Pairing(key, topic, "before"))
    return CheckPair(key, topic, first, replace(last, pairing=Pairing(key, topic, "after")))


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

CHECKS: dict[CheckTopic, tuple[CheckPair, ...]] = {"soft-and-hard": SOFT_AND_HARD, "counting": COUNTING}
TOPICS = {pair.key: topic for topic, pairs in CHECKS.items() for pair in pairs}
"""By the key of a pair, which no two topics share."""

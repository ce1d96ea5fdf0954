"""The checks on soft and hard hands."""

from webapp.engine.cards import Cards
from webapp.engine.hand import ACE_BONUS, value_of
from webapp.questions import misconceptions as wrong
from webapp.questions.check_topics.pairs import check, choice, pair
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Option, Question
from webapp.text import Text


def _soft(total: int, misconception: Misconception | None = None) -> Option:
    return choice(f"soft-{total}", Text("Soft %(total)s", total=total), misconception)


def _hard(total: int, misconception: Misconception | None = None) -> Option:
    return choice(f"hard-{total}", Text("Hard %(total)s", total=total), misconception)


def _bust(total: int, misconception: Misconception) -> Option:
    return choice("bust", Text("Bust (%(total)s)", total=total + ACE_BONUS), misconception)


def _ace_as_one(cards: Cards) -> Question:
    total = value_of(cards).total
    return check(cards, Text("What is this hand?"), (_soft(total, wrong.ANY_ACE_IS_SOFT), _hard(total)))


def _two_aces(cards: Cards) -> Question:
    total = value_of(cards).total
    return check(cards, Text("What is this hand?"), (_soft(total), _bust(total, wrong.TWO_ELEVENS)))


def _turns_hard(cards: Cards) -> Question:
    total = value_of(cards).total
    prompt = Text("This hand was soft until its last card came. What is it now?")
    choices = (_soft(total, wrong.SOFT_STAYS_SOFT), _hard(total), _bust(total, wrong.SOFT_STAYS_SOFT))
    return check(cards, prompt, choices)


def _turns_soft(cards: Cards) -> Question:
    total, mistake = value_of(cards).total, wrong.HARD_STAYS_HARD
    prompt = Text("This hand was hard until its last card came. What is it now?")
    return check(cards, prompt, (_hard(total - ACE_BONUS, mistake), _hard(total, mistake), _soft(total)))


def _harm(cards: Cards) -> Question:
    prompt = Text("No single card can bust this hand. Can one more card make it worse?")
    return check(cards, prompt, (choice("yes", Text("Yes")), choice("no", Text("No"), wrong.NO_BUST_NO_HARM)))


def _plain_21(cards: Cards) -> Question:
    choices = (choice("yes", Text("Yes"), wrong.ANY_21_IS_BLACKJACK), choice("no", Text("No")))
    return check(cards, Text("Is this hand a blackjack?"), choices)


def _soft_18(cards: Cards) -> Question:
    choices = (choice("hit", Text("Hit")), choice("stand", Text("Stand"), wrong.SOFT_18_STANDS))
    return check(cards[:-1], Text("Which is the better play?"), choices, up=cards[-1])


PAIRS = (
    pair("ace-as-one", Text("An ace as 1"), _ace_as_one, "9C 5H AD", "8D 6S AH"),
    pair("two-aces", Text("Two aces"), _two_aces, "AS AH 5C", "AD 3S AC"),
    pair("turns-hard", Text("Soft to hard"), _turns_hard, "AC 4D 8S", "AH 7C 6D"),
    pair("turns-soft", Text("Hard to soft"), _turns_soft, "4S 3H AC", "5D 4C AS"),
    pair("harm", Text("The risk in a draw"), _harm, "AD 9S", "AS 3D 5C"),
    pair("plain-21", Text("21 or blackjack"), _plain_21, "AH 2S 8D", "AC 4H 6S"),
    pair("soft-18", Text("Soft 18"), _soft_18, "AH 7S 10C", "AD 2C 5H 9S"),
)

"""The checks on counting."""

from webapp.engine.cards import Cards
from webapp.engine.count import HI_LO
from webapp.questions import misconceptions as wrong
from webapp.questions.check_topics.pairs import check, choice, pair
from webapp.questions.kinds.running_count import RunningCount
from webapp.questions.model import Question
from webapp.text import Text


def _cards_gone(cards: Cards) -> Question:
    helps, backwards = HI_LO.running(cards, 1) > 0, wrong.HIGH_CARDS_SEEN_ARE_GOOD
    choices = (
        choice("better", Text("Better"), None if helps else backwards),
        choice("same", Text("The same"), wrong.NO_MEMORY),
        choice("worse", Text("Worse"), backwards if helps else None),
    )
    prompt = Text("These were the first cards dealt after a shuffle. How are your chances in the next round?")
    return check(cards, prompt, choices)


def _running_count(cards: Cards) -> Question:
    options = RunningCount("hi-lo", 0, cards).question.options
    choices = tuple(sorted(options, key=lambda option: float(option.key)))
    return check(cards, Text("A card counter sees these cards. What is the running count?"), choices)


def _depth(cards: Cards) -> Question:
    choices = (
        choice("six", Text("With six decks left"), wrong.DEPTH_IS_NOTHING),
        choice("one", Text("With one deck left")),
        choice("same", Text("No difference"), wrong.DEPTH_IS_NOTHING),
    )
    return check(
        cards, Text("These cards have just been dealt. When does that change your chances more?"), choices
    )


def _machine(cards: Cards) -> Question:
    mistake = wrong.COUNT_OUTLIVES_SHUFFLE
    choices = (
        choice("better", Text("Better"), mistake),
        choice("same", Text("The same")),
        choice("worse", Text("Worse"), mistake),
    )
    prompt = Text("A machine shuffles these cards straight back in. How are your chances in the next round?")
    return check(cards, prompt, choices)


def _sure_thing(cards: Cards) -> Question:
    choices = (
        choice("nearly-always", Text("Nearly always"), wrong.COUNTERS_ALWAYS_WIN),
        choice("mostly", Text("About three times in four"), wrong.COUNTERS_ALWAYS_WIN),
        choice("half", Text("A little under half the time")),
    )
    prompt = Text("After these cards, an expert counter bets big. How often does such a bet win?")
    return check(cards, prompt, choices)


PAIRS = (
    pair("cards-gone", Text("Which cards help"), _cards_gone, "4S 6H 2D 5C 3H", "KD AS 10H QC JS"),
    pair("running-count", Text("Running count"), _running_count, "5H AS 3D 8C 6S", "KC 4D AH 9S QD"),
    pair("depth", Text("Decks left"), _depth, "2S 5D 6C 4H", "QH 10S AC KD"),
    pair("machine", Text("Shuffling machines"), _machine, "JD KS 10C AH", "3S 6D 5H 2C"),
    pair("sure-thing", Text("Edge and luck"), _sure_thing, "6H 3C 5S 4D 2H 5D", "4C 2D 6S 5C 3D 6D"),
)

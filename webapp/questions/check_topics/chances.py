"""The checks on chances. They need no blackjack, and their choices run from least likely to most."""

from dataclasses import replace

from webapp.engine.cards import TEN, Cards, card_value, rank_of
from webapp.questions import misconceptions as wrong
from webapp.questions.chance import Chance, chance_of
from webapp.questions.check_topics.pairs import check, choice, pair
from webapp.questions.model import Option, Question
from webapp.text import Plural, Text


def _worked(cards: Cards, prompt: Text, options: tuple[Option, ...], working: Text) -> Question:
    return replace(check(cards, prompt, options), reasons=(working,))


def _outcomes(cards: Cards) -> Question:
    """The last card is a ten."""
    values = [card_value(card) for card in cards]
    right, low = chance_of(values), chance_of(values[:-1])
    choices = (
        choice(
            "ranks",
            str(Chance(len(values) * chance_of(values[:1]).ways, right.among)),
            wrong.ALL_VALUES_ALIKE,
        ),
        choice("values", str(Chance(len(values), TEN)), wrong.ALL_VALUES_ALIKE),
        choice("cards", str(right)),
    )
    prompt = Text(
        "Jacks, queens and kings are worth 10. You draw one card from a full deck of 52. "
        "What is the chance that it is worth %(low)s or 10, like these?",
        low=", ".join(map(str, values[:-1])),
    )
    working = Plural(
        "%(count)s card is worth 10, and %(low)s more will do. That makes %(ways)s of the 52.",
        "%(count)s cards are worth 10, and %(low)s more will do. That makes %(ways)s of the 52.",
        count=right.ways - low.ways,
        low=low.ways,
        ways=right.ways,
    )
    return _worked(cards, prompt, choices, working)


def _not_put_back(cards: Cards) -> Question:
    value = card_value(cards[0])
    full, right = chance_of([value]), chance_of([value], cards)
    choices = (
        choice("same-deck", str(Chance(right.ways, full.among)), wrong.DECK_STAYS_FULL),
        choice("left", str(right)),
        choice("full", str(full), wrong.DECK_STAYS_FULL),
        choice("same-ways", str(Chance(full.ways, right.among)), wrong.DECK_STAYS_FULL),
    )
    prompt = Text(
        "These cards are dealt from one deck of 52. What is the chance that the next is another %(rank)s?",
        rank=value,
    )
    working = Plural(
        "%(count)s card is left, and %(ways)s of them will do.",
        "%(count)s cards are left, and %(ways)s of them will do.",
        count=right.among,
        ways=right.ways,
    )
    return _worked(cards, prompt, choices, working)


def _one_path(cards: Cards) -> Question:
    value = card_value(cards[0])
    first, second = chance_of([value]), chance_of([value], cards[:1])
    choices = (
        choice("product", f"{first} × {second}"),
        choice("full", f"{first} × {first}", wrong.DECK_STAYS_FULL),
        choice("sum", f"{first} + {second}", wrong.ADDS_ALONG_A_PATH),
    )
    prompt = Text(
        "Two cards are dealt from a full deck. "
        "What is the chance of any %(rank)s, and then another %(rank)s, like these?",
        rank=value,
    )
    working = Text(
        "For the second card, %(ways)s of the %(among)s that are left will do.",
        ways=second.ways,
        among=second.among,
    )
    return _worked(cards, prompt, choices, working)


def _two_paths(cards: Cards) -> Question:
    one, other = map(card_value, cards)
    first, second = chance_of([one]), chance_of([other], cards[:1])
    choices = (
        choice("one-order", f"{first} × {second}", wrong.ONE_ORDER_ONLY),
        choice("full", f"2 × {first} × {chance_of([other])}", wrong.DECK_STAYS_FULL),
        choice("both-orders", f"2 × {first} × {second}"),
        choice("sum", f"{first} + {second}", wrong.ADDS_ALONG_A_PATH),
    )
    prompt = Text(
        "Two cards are dealt from a full deck. "
        "What is the chance that you hold any %(one)s and any %(other)s, like these?",
        one=one,
        other=other,
    )
    working = Text(
        "Either card can come first. Each of the two paths has the chance %(path)s.",
        path=f"{first} × {second}",
    )
    return _worked(cards, prompt, choices, working)


def _news(cards: Cards) -> Question:
    kings = {card for card in cards if rank_of(card) == "K"}
    hearts = {card for card in cards if card.endswith("H")}
    both = len(kings & hearts)
    choices = (
        choice("among-all", str(Chance(both, len(cards))), wrong.NEWS_CHANGES_NOTHING),
        choice("among-hearts", str(Chance(both, len(hearts)))),
        choice("as-before", str(Chance(len(kings), len(cards))), wrong.NEWS_CHANGES_NOTHING),
    )
    prompt = Text(
        "A friend draws one of these cards at random, and tells you that it is a heart. "
        "What is the chance that it is a king?"
    )
    working = Text(
        "Only the %(hearts)s hearts are still possible, and one of them is a king.", hearts=len(hearts)
    )
    return _worked(cards, prompt, choices, working)


PAIRS = (
    pair("outcomes", Text("Counting outcomes"), _outcomes, "5H KS", "3D 7C QH"),
    pair("not-put-back", Text("Without replacement"), _not_put_back, "7S 7H KD", "5C 9H QS 2D"),
    pair("one-path", Text("One card, then another"), _one_path, "6D 6S", "9C 9H"),
    pair("two-paths", Text("Either order"), _two_paths, "4H 9S", "7D 2C"),
    pair("news", Text("Conditional probability"), _news, "KH KS KC 4H 9H 7C", "2H KS 5H KH 8H"),
)

"""Questions that need no table: on a hand, on the true count, and the checks before and after a lesson."""

from collections.abc import Hashable, Iterator, Sequence
from math import ceil
from random import Random

from webapp.classroom import slips
from webapp.classroom.dealing import unit_of
from webapp.classroom.plays import play_question
from webapp.classroom.question import Option, Pairing, Question, Slip, number_options
from webapp.classroom.slips import slip_of
from webapp.classroom.steps import Checks, CheckTopic, Questions
from webapp.engine.calculator import calculate
from webapp.engine.cards import ACE, Cards, card_value
from webapp.engine.count import whole_count
from webapp.engine.hand import ACE_BONUS, BEST_TOTAL, value_of
from webapp.engine.notation import parse_hand
from webapp.engine.numbers import number, signed
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.text import InputError, Text
from webapp.jobs.odds import Odds
from webapp.teach import checks
from webapp.teach import misconceptions as wrong
from webapp.teach.drills import strategy, totals, true_count
from webapp.teach.drills.hands import PlayQuestion
from webapp.teach.moves import Decision

CHECKS: dict[CheckTopic, tuple[checks.CheckPair, ...]] = {
    "soft-and-hard": checks.SOFT_AND_HARD,
    "counting": checks.COUNTING,
}
_COURT_EXTRA = {"J": 1, "Q": 2, "K": 3}
_REMEMBERED = 60
"""Three of the longest sets, and few enough that every kind has plenty of other questions."""


def _read_hands(wanted: Questions, rules: Rules) -> list[Cards]:
    """Raises InputError unless each of the hands can be asked about."""
    hands = [parse_hand(text, rules.decks) for text in wanted.hands]
    for cards in hands:
        held = cards[:-1] if wanted.kind == "play" else cards
        if len(held) < 2 or value_of(held).total >= BEST_TOTAL:
            problem = Text("Give a hand of two cards or more, under 21. For the best play, add the upcard.")
            raise InputError("bad_hand", problem)
    return hands


def quick_question(
    wanted: Questions, index: int, rules: Rules, odds: Odds, dice: Random, earlier: Sequence[Question]
) -> Question:
    """Hands that are not given come from the drills, and repeat none of the latest `earlier` questions."""
    if wanted.hands:
        return _question(wanted, _read_hands(wanted, rules)[index], rules, odds, dice)
    alike = [question for question in earlier if question.kind == wanted.kind]
    asked = set(map(_gist, alike[-_REMEMBERED:]))
    while True:
        question = _question(wanted, None, rules, odds, dice)
        if _gist(question) not in asked:
            return question


def _gist(question: Question) -> Hashable:
    """Other suits, another order or a king for a ten make no new question."""
    values = tuple(sorted(map(card_value, question.cards)))
    if question.up:
        is_pair = len(values) == 2 and values[0] == values[1]
        return value_of(question.cards), is_pair, card_value(question.up)
    return str(question.prompt), values


def _question(wanted: Questions, given: Cards | None, rules: Rules, odds: Odds, dice: Random) -> Question:
    if wanted.kind == "true-count":
        # The usual shoe, since a single deck or a shuffling machine gives nothing worth dividing.
        return _true_count(dice.choice(true_count.items(DEFAULT_RULES)).ask(dice))
    if wanted.kind == "play":
        if given:
            return _play(PlayQuestion(rules, given[:-1], given[-1]), odds)
        cells = strategy.items(rules, odds.chart(rules))
        return _play(dice.choices(cells, [cell.weight for cell in cells])[0].ask(dice), odds)
    cards = given or dice.choice(totals.items()).ask(dice).cards
    return _total(cards, rules) if wanted.kind == "total" else _soft_or_hard(cards, rules)


def check_question(wanted: Checks, index: int) -> Question:
    pair = CHECKS[wanted.topic][index]
    check = pair.before if wanted.when == "before" else pair.after
    options = tuple(
        Option(
            choice.key,
            choice.label if isinstance(choice.label, Text) else Text("%(number)s", number=choice.label),
            choice is check.right,
            slip_of(choice.misconception) if choice.misconception else None,
        )
        for choice in check.choices
    )
    corrections = dict.fromkeys(option.slip.correction for option in options if option.slip)
    pairing = Pairing(pair.key, pair.topic, wanted.when)
    return Question(
        "check",
        check.prompt,
        options,
        cards=check.cards,
        up=check.up,
        reasons=(*corrections,),
        pairing=pairing,
    )


def _soft_or_hard(cards: Cards, rules: Rules) -> Question:
    soft, slip = value_of(cards).soft, _kind_slip(cards)
    options = (
        Option("soft", Text("Soft"), soft, None if soft else slip),
        Option("hard", Text("Hard"), not soft, slip if soft else None),
    )
    prompt = Text("Is this hand soft or hard?")
    return Question("soft-or-hard", prompt, options, cards=cards, reasons=_working(cards, rules))


def _kind_slip(cards: Cards) -> Slip:
    if not _aces(cards):
        return slips.LOW_IS_SOFT
    if not value_of(cards).soft:
        return slip_of(wrong.SOFT_STAYS_SOFT if value_of(cards[:-1]).soft else wrong.ANY_ACE_IS_SOFT)
    if len(cards) == 2:
        return slips.ACE_ALWAYS_ONE
    return slips.TWO_CARDS_ONLY if _aces(cards[:2]) else slip_of(wrong.HARD_STAYS_HARD)


def _total(cards: Cards, rules: Rules) -> Question:
    options = number_options("total", value_of(cards).total, _total_slips(cards))
    prompt = Text("What is this hand’s total?")
    return Question("total", prompt, options, typed=True, cards=cards, reasons=_working(cards, rules))


def _total_slips(cards: Cards) -> Iterator[tuple[int, Slip]]:
    hand = value_of(cards)
    if hand.soft:
        yield hand.total - ACE_BONUS, slips.ACE_ALWAYS_ONE
    if _aces(cards) > hand.soft:
        yield hand.total + ACE_BONUS, slip_of(wrong.TWO_ELEVENS if hand.soft else wrong.SOFT_STAYS_SOFT)
    yield hand.total + sum(_COURT_EXTRA.get(card[0], 0) for card in cards), slips.COURT_CARDS_RISE


def _working(cards: Cards, rules: Rules) -> tuple[Text, ...]:
    report = calculate(" ".join(cards), rules.decks)
    addition = " + ".join(map(str, report.working[-1].values))
    return Text("%(addition)s = %(total)s.", addition=addition, total=report.total), report.explanation


def _aces(cards: Cards) -> int:
    return sum(card_value(card) == ACE for card in cards)


def _play(hand: PlayQuestion, odds: Odds) -> Question:
    decision = Decision(hand.rules, None, 0, hand.cards, hand.up, 1, unit_of(hand.rules), hand.legal)
    return play_question("play", decision, odds, count_shown=False)


def _true_count(asked: true_count.TrueCountQuestion) -> Question:
    right = whole_count(asked.exact)
    known_slips = [
        (ceil(asked.exact), slips.ROUNDS_UP),
        (int(asked.running), slip_of(wrong.DEPTH_IS_NOTHING)),
        (int(asked.running * asked.decks_left), slips.MULTIPLIES),
    ]
    prompt = Text(
        "Running count: %(running)s. Decks left: %(decks)s. What is the true count, rounded down?",
        running=signed(asked.running),
        decks=number(asked.decks_left),
    )
    options = number_options("true-count", right, known_slips)
    return Question(
        "true-count", prompt, options, typed=True, reasons=true_count.mark(asked, str(right)).reasons
    )

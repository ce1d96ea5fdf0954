"""Exercises for a beginner: from the value of a card to the house's edge."""

from dataclasses import replace
from functools import partial

from webapp.coach.words import PLAYS
from webapp.engine.cards import RANKS, Cards
from webapp.engine.dealer import must_draw
from webapp.engine.hand import ACE_BONUS, BEST_TOTAL, HandValue, value_of
from webapp.engine.rules import DEFAULT_RULES
from webapp.engine.settlement import settle
from webapp.engine.table import Hand
from webapp.exercises.boards import DEALER, PER_100, YOU, cards, cards_of, hand_odds, totalled, worth
from webapp.exercises.kinds.builder import Builder
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.kinds.series import Series
from webapp.exercises.model import FillIn, Materials, Named
from webapp.exercises.named import first_hands, second_looks
from webapp.exercises.named.hand_builder import hand_builder
from webapp.exercises.paper import built
from webapp.exercises.screen import Board, CardRow, Column, Columns
from webapp.questions.model import Label
from webapp.text import Text
from webapp.text.numbers import number, percent, signed


def _numbers(*totals: int) -> dict[str, Label]:
    return {str(total): str(total) for total in sorted(totals)}


def _card_values(materials: Materials) -> Series:
    def part(text: str, prompt: Text, *decoys: int) -> Prediction:
        held = cards(text)
        board, total = Board((CardRow(held),)), value_of(held).total
        parts = " + ".join(map(str, totalled(held).values))
        why = Text("%(parts)s is %(total)s.", parts=parts, total=total)
        return by_choice(board, prompt, _numbers(total, *decoys), str(total), board, why)

    questions = (
        part(
            "7H 5S", Text("A number card counts its number. Suits never matter. What is this total?"), 11, 13
        ),
        part("KC 6D", Text("A jack, a queen and a king each count 10. What is this total?"), 19, 21),
        part(
            "AD 7C",
            Text("An ace counts 11, as long as the total stays at 21 or under. What is this total?"),
            8,
            17,
        ),
    )
    moral = Text("While an ace counts 11, the hand is called soft. Every other hand is called hard.")
    return Series(questions, Board((totalled(cards("AD 7C")),)), moral)


def _ace(materials: Materials) -> Prediction:
    held = cards("AD 7C 9H")
    total = value_of(held).total
    return by_choice(
        Board((totalled(held[:2]),)),
        Text("An ace can count 1 instead of 11. This hand is about to get a 9. What will its total be?"),
        _numbers(total, total + 1, total + ACE_BONUS),
        str(total),
        Board((totalled(held),)),
        Text(
            "%(high)s would be over 21, so the ace drops to 1 by itself. You never have to choose.",
            high=total + ACE_BONUS,
        ),
    )


def _reach_21(materials: Materials) -> Builder:
    return hand_builder(
        "9S 6D",
        Text("A hand that goes over 21 is bust, and loses. Tap cards to bring this one to exactly 21."),
        lambda held: value_of(held).total == BEST_TOTAL,
        Text("No total is better. In a real game you cannot pick the card, so each one is a risk."),
    )


def _reach_21_on_paper(materials: Materials) -> FillIn:
    prompt = Text(
        "A hand that goes over 21 is bust, and loses. Which cards would bring this one to exactly 21?"
    )
    return built(_reach_21(materials), prompt)


def _who_wins(materials: Materials) -> Series:
    choices = {"win": Text("You"), "lose": Text("The dealer"), "push": Text("Nobody")}

    def part(yours: str, dealers: str, why: Text) -> Prediction:
        board = Board((totalled(cards(yours), YOU), totalled(cards(dealers), DEALER)))
        outcome, _returned = settle(Hand(cards(yours), 0), cards(dealers), DEFAULT_RULES)
        return by_choice(board, Text("Both hands are finished. Who wins?"), choices, outcome, board, why)

    questions = (
        part("10S 7H", "KD 9C", Text("The higher total wins.")),
        part("9D 9S", "QH 8C", Text("Equal totals are a tie, called a push: you keep your bet.")),
        part("10H 3C", "10D 6S 8H", Text("When the dealer busts, even a low total wins.")),
    )
    return Series(
        questions, questions[-1].board, Text("So the goal is to beat the dealer. You do not need 21.")
    )


def _be_the_dealer(materials: Materials) -> Series:
    def part(dealers: str, players: str, why: Text) -> Prediction:
        board = Board((totalled(cards(dealers), DEALER), totalled(cards(players), Text("Player"))))
        prompt = Text("The dealer must draw on 16 or less, and must stand on 17 or more. You are the dealer.")
        right = "draw" if must_draw(value_of(cards(dealers)), DEFAULT_RULES) else "stand"
        labels = {"draw": Text("Draw", context="take a card"), "stand": Text("Stand")}
        return by_choice(board, prompt, labels, right, board, why)

    questions = (
        part("9H 4S", "10C 8D", Text("Under 17, the dealer draws.")),
        part("10D 6C", "9S 5H", Text("The dealer draws on 16 even when ahead.")),
        part("AC 6D", "JS 2H", Text("At this table the dealer stands on soft 17 too.")),
        part("KS 7D", "10H 9C", Text("The dealer stands on 17 even when behind.")),
    )
    return Series(
        questions, questions[-1].board, Text("The dealer never chooses. You do, and that is your advantage.")
    )


def _why_double(materials: Materials) -> Prediction:
    held, up = cards("6S 5H"), cards("6D")
    hands = (totalled(held, YOU), CardRow(up, DEALER))
    odds = hand_odds(materials.odds, held, up[0])
    return by_choice(
        Board(hands),
        Text(
            "You may also double: bet twice as much, and take exactly one more card. "
            "Which play do you think wins most here?"
        ),
        {play: PLAYS[play] for play in ("stand", "hit", "double")},
        odds.best,
        Board(hands, bars=worth(("stand", "hit", "double"), odds)),
        Text(
            "No card can bust 11, and a dealer who shows a 6 busts %(bust)s of the time. "
            "When the odds are with you, bet more.",
            bust=percent(odds.dealer.bust),
        ),
    )


def _both_bust(materials: Materials) -> Prediction:
    board = Board((totalled(cards("10S 5H 7D"), YOU), totalled(cards("QC 6H 9S"), DEALER)))
    return by_choice(
        board,
        Text(
            "You bust. The dealer goes on drawing against another player, and busts too. Who wins your bet?"
        ),
        {"win": Text("You"), "lose": Text("The dealer"), "push": Text("Nobody")},
        "lose",
        board,
        Text("You play first, and a bust loses at once. Your chips were gone before the dealer drew."),
    )


def dealer_bust_chance() -> float:
    """From a shoe so large that the cards dealt change nothing, so that equal totals have equal chances."""
    known: dict[HandValue, float] = {}

    def chance(held: Cards) -> float:
        value = value_of(held)
        if not must_draw(value, DEFAULT_RULES):
            return value.bust
        if value not in known:
            known[value] = sum(chance(held + cards_of([rank])) for rank in RANKS) / len(RANKS)
        return known[value]

    return chance(())


def _house_edge(materials: Materials) -> Prediction:
    # Two hands played by one rule are evenly matched, but for the rounds in which both bust.
    both_bust = dealer_bust_chance() ** 2
    edge = materials.odds.edge(DEFAULT_RULES)
    bonus = edge - materials.odds.edge(replace(DEFAULT_RULES, blackjack_pays="1:1"))
    parts = (
        (Text("You bust first"), -both_bust),
        (Text("Blackjack pays extra"), bonus),
        # From the rounded figures, so that they add up as they are shown.
        (Text("Your choices"), round(edge, 3) + round(both_bust, 3) - round(bonus, 3)),
        (Text("In all"), edge),
    )
    bars = tuple(Column(label, share, signed(100 * share, 1), share == edge) for label, share in parts)
    return by_choice(
        Board(bars=Columns(PER_100, (bars[0], *(Column(bar.label) for bar in bars[1:])))),
        Text(
            "If you copied the dealer, you would both bust in %(share)s of rounds, and lose them all. "
            "With perfect play, what becomes of a bet of 100, on average?",
            share=percent(both_bust),
        ),
        {
            "loses": Text("It loses several chips"),
            "loses-little": Text("It loses less than one chip"),
            "wins": Text("It wins a little"),
        },
        "wins" if edge > 0 else "loses-little" if edge > -0.01 else "loses",
        Board(bars=Columns(PER_100, bars)),
        Text(
            "Blackjacks and good choices win back nearly all of it. "
            "The %(edge)s%% that is left is the house’s edge: the casino’s average profit.",
            edge=number(-100 * edge, 1),
        ),
    )


EXERCISES = {
    "card-values": Named(Text("What cards are worth"), _card_values),
    "ace": Named(Text("The ace"), _ace),
    "reach-21": Named(Text("Up to 21"), _reach_21, on_paper=_reach_21_on_paper),
    "who-wins": Named(Text("The goal"), _who_wins),
    "first-hand": Named(
        Text("Your first hand"),
        lambda materials: first_hands.HIT_AND_STAND,
        on_paper=first_hands.hit_and_stand_on_paper,
    ),
    "be-the-dealer": Named(Text("The dealer’s rule"), _be_the_dealer),
    "wait": Named(
        Text("Let the dealer take the risk"), first_hands.waiting, on_paper=first_hands.waiting_on_paper
    ),
    "blackjack": Named(
        Text("The best hand"),
        lambda materials: first_hands.BLACKJACK,
        on_paper=first_hands.blackjack_on_paper,
    ),
    "why-double": Named(Text("A third choice"), _why_double),
    "double": Named(
        Text("Doubling"), lambda materials: first_hands.DOUBLE, on_paper=first_hands.double_on_paper
    ),
    "split": Named(
        Text("Splitting"), lambda materials: first_hands.SPLIT, on_paper=first_hands.split_on_paper
    ),
    "both-bust": Named(Text("When both bust"), _both_bust),
    "bust-first": Named(Text("Going first"), lambda materials: first_hands.BUST_FIRST),
    "house-edge": Named(Text("Why the house wins"), _house_edge, gives_away=True),
    "sixteen-against-ten": Named(Text("16 against a ten"), partial(second_looks.with_surrender, "10S 6H KD")),
    "fourteen-against-seven": Named(Text("14 against a 7"), partial(second_looks.with_surrender, "9C 5D 7H")),
}
